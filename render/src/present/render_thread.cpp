#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include <zui/render/presenter.hpp>
#include <zui/render/render_thread.hpp>

#include "gpu/vulkan.hpp"
#include "present/results.hpp"

namespace zui::render {

struct RenderThread::State {
  struct NewPass {
    PassStage stage{};
    std::shared_ptr<Pass> pass;
  };

  Device device;
  Presenter presenter;
  std::function<void()> wake;

  // Guards the members below. It is never held across a call into Vulkan.
  mutable std::mutex mutex{};
  std::condition_variable changed{};
  std::optional<Frame> queued{};
  /// The newest picture, while the window lacks it: the display had no image, or there is an error.
  std::optional<Frame> unshown{};
  std::vector<NewPass> new_passes{};
  bool drawing = false;
  bool stopping = false;
  DrawList spare{};
  FrameResults results{};
  std::vector<std::string> warnings{};
  RenderStats stats{};
  std::optional<Error> error{};
  std::thread thread{};

  State(Device&& owned, Presenter&& frames, std::function<void()>&& callback)
      : device(std::move(owned)), presenter(std::move(frames)), wake(std::move(callback)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    {
      const std::lock_guard lock(mutex);
      stopping = true;
    }
    changed.notify_all();
    if (thread.joinable()) thread.join();
  }

  bool idle() const { return !queued && !drawing; }

  std::optional<Frame> next_frame() {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return queued || stopping || (unshown && !error); });
    // Newer frames take the queued one's place meanwhile.
    changed.wait_for(lock, presenter.time_until_ready(), [&] { return stopping; });
    if (stopping) return std::nullopt;
    if (!queued) queued = std::exchange(unshown, std::nullopt);
    for (NewPass& added : new_passes) {
      presenter.recorder().add_pass(added.stage, std::move(added.pass));
    }
    new_passes.clear();
    drawing = true;
    return std::exchange(queued, std::nullopt);
  }

  // Recording ahead pays only on a real GPU with another frame ready. On a CPU it only adds lag.
  bool should_run_ahead() const {
    const std::lock_guard lock(mutex);
    return queued && !device.software();
  }

  void keep_unshown(Frame& frame) {
    if (frame.ui.size.x <= 0 || frame.ui.size.y <= 0) return;
    unshown = Frame{.ui = std::move(frame.ui), .views = std::move(frame.views)};
  }

  void report(Frame& frame, const Result<>& outcome) {
    FrameResults answers = presenter.take_results();
    std::vector<std::string> remarks = presenter.recorder().take_warnings();
    RenderStats totals = presenter.recorder().stats();
    const bool news =
        !outcome || !answers.picks.empty() || !answers.screenshots.empty() || !remarks.empty();
    {
      const std::lock_guard lock(mutex);
      append(results, std::move(answers));
      append(warnings, std::move(remarks));
      stats = std::move(totals);
      if (!outcome || presenter.picture_pending()) {
        keep_unshown(frame);
      } else {
        unshown.reset();
        spare = std::move(frame.ui);
      }
      drawing = false;
      if (!outcome) {
        error = outcome.error();
        if (queued) keep_unshown(*queued);
        queued.reset();
      }
    }
    changed.notify_all();
    if (news && wake) wake();
  }

  void run() {
    while (std::optional<Frame> frame = next_frame()) {
      Result<> outcome = presenter.draw(*frame);
      if (outcome && !should_run_ahead()) outcome = presenter.finish();
      report(*frame, outcome);
    }
  }
};

Result<RenderThread> RenderThread::create(RenderThreadOptions options) {
  auto& refresh_interval = options.device.window.refresh_interval;
  if (!refresh_interval) refresh_interval = [] { return Seconds(0); };
  Result<Device> device = Device::create(options.device);
  if (!device) return fail(device.error());
  Result<Presenter> presenter = Presenter::create(*device, {.vsync = options.vsync});
  if (!presenter) return fail(presenter.error());
  auto state =
      std::make_unique<State>(std::move(*device), std::move(*presenter), std::move(options.wake));
  state->thread = std::thread(&State::run, state.get());
  return RenderThread(std::move(state));
}

RenderThread::RenderThread(std::unique_ptr<State> state) : state_(std::move(state)) {}
RenderThread::RenderThread(RenderThread&&) noexcept = default;
RenderThread& RenderThread::operator=(RenderThread&&) noexcept = default;
RenderThread::~RenderThread() = default;

void RenderThread::publish(Frame frame) {
  {
    const std::lock_guard lock(state_->mutex);
    if (state_->error) return state_->keep_unshown(frame);
    if (state_->queued) {
      state_->spare = std::move(state_->queued->ui);
      frame.absorb(std::move(*state_->queued));
    }
    state_->queued = std::move(frame);
  }
  state_->changed.notify_all();
}

DrawList RenderThread::recycled_draw_list() {
  const std::lock_guard lock(state_->mutex);
  DrawList& spare = state_->spare;
  spare.quads.clear();
  spare.shapes.clear();
  spare.batches.clear();
  return {.quads = std::move(spare.quads),
          .shapes = std::move(spare.shapes),
          .batches = std::move(spare.batches)};
}

FrameResults RenderThread::take_results() {
  const std::lock_guard lock(state_->mutex);
  return std::exchange(state_->results, {});
}

std::vector<std::string> RenderThread::take_warnings() {
  const std::lock_guard lock(state_->mutex);
  return std::exchange(state_->warnings, {});
}

std::optional<Error> RenderThread::error() const {
  const std::lock_guard lock(state_->mutex);
  return state_->error;
}

std::optional<Frame> RenderThread::picture_after_device_loss() const {
  const std::lock_guard lock(state_->mutex);
  if (!state_->error || !state_->error->message.ends_with(device_lost)) return std::nullopt;
  return state_->unshown.value_or(Frame{});
}

bool RenderThread::idle() const {
  const std::lock_guard lock(state_->mutex);
  return state_->idle();
}

Result<> RenderThread::wait_idle() {
  std::unique_lock lock(state_->mutex);
  state_->changed.wait(lock, [&] { return state_->idle(); });
  if (state_->error) return fail(*state_->error);
  return {};
}

void RenderThread::add_pass(PassStage stage, std::shared_ptr<Pass> pass) {
  const std::lock_guard lock(state_->mutex);
  state_->new_passes.push_back({stage, std::move(pass)});
}

RenderStats RenderThread::stats() const {
  const std::lock_guard lock(state_->mutex);
  return state_->stats;
}

const DeviceHandles& RenderThread::device() const { return state_->device.handles(); }
const std::string& RenderThread::device_name() const { return state_->device.name(); }
bool RenderThread::software() const { return state_->device.software(); }

}  // namespace zui::render
