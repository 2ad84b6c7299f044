#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <utility>

#include <zui/render/presenter.hpp>

#include "present/output.hpp"
#include "present/results.hpp"

namespace zui::render {
namespace {

struct FrameSlot {
  VkCommandPool pool = VK_NULL_HANDLE;
  VkCommandBuffer commands = VK_NULL_HANDLE;
  VkSemaphore acquired = VK_NULL_HANDLE;
  std::uint64_t last_frame = 0;
};

VkSemaphoreSubmitInfo at(VkSemaphore semaphore, VkPipelineStageFlags2 stages,
                         std::uint64_t value = 0) {
  return {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, semaphore, value, stages};
}

}  // namespace

struct Presenter::State {
  // The presenter's own resources; the recorder keeps its apart.
  Gpu gpu;
  VkQueue queue;
  Recorder recorder;
  std::unique_ptr<Output> output;
  DamageTracker pictures;
  VkSemaphore timeline = VK_NULL_HANDLE;
  std::array<FrameSlot, 2> slots{};
  std::uint64_t submitted = 0;
  bool picture_pending = false;
  FrameResults results;
  std::optional<Error> error;

  State(const Device& device, Recorder&& frames)
      : gpu(device.handles()), queue(device.queue()), recorder(std::move(frames)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    gpu.vk.vkQueueWaitIdle(queue);
    // First, since after a failure it may still be about to signal an acquire semaphore.
    output.reset();
    for (const FrameSlot& slot : slots) {
      gpu.vk.vkDestroyCommandPool(gpu.handles.device, slot.pool, nullptr);
      gpu.vk.vkDestroySemaphore(gpu.handles.device, slot.acquired, nullptr);
    }
    gpu.vk.vkDestroySemaphore(gpu.handles.device, timeline, nullptr);
  }

  void create_slots(std::uint32_t queue_family) {
    VkDevice device = gpu.handles.device;
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo counting{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    const VkSemaphoreCreateInfo binary{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    make(timeline, "create a timeline", gpu.vk.vkCreateSemaphore, device, &counting);
    for (FrameSlot& slot : slots) {
      make(slot.acquired, "create a semaphore", gpu.vk.vkCreateSemaphore, device, &binary);
      const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                         VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, queue_family};
      make(slot.pool, "create a command pool", gpu.vk.vkCreateCommandPool, device, &pool);
      const VkCommandBufferAllocateInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               nullptr, slot.pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                               1};
      check(gpu.vk.vkAllocateCommandBuffers(device, &buffer, &slot.commands),
            "allocate a command buffer");
    }
  }

  // Once anything has failed, the semaphores' states are unknown, so nothing more is tried.
  template <class Body>
  Result<> attempt(Body body) {
    if (error) return fail(*error);
    Result<> result = guarded<void>([&] {
      body();
      return Result<>{};
    });
    if (!result) error = result.error();
    return result;
  }

  void wait_for(std::uint64_t frame) {
    const VkSemaphoreWaitInfo info{
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &frame};
    check(gpu.vk.vkWaitSemaphores(gpu.handles.device, &info,
                                  std::numeric_limits<std::uint64_t>::max()),
          "finish a frame");
    gpu.finished(frame);
    append(results, recorder.finished(TimelineValue{frame}));
  }

  void poll() {
    std::uint64_t reached = 0;
    check(gpu.vk.vkGetSemaphoreCounterValue(gpu.handles.device, timeline, &reached),
          "read the timeline");
    // The wait returns at once, but only a wait orders the device's writes before our reads.
    wait_for(reached);
  }

  std::optional<Redraw> choose_redraw(const FrameSlot& slot, const Frame& frame,
                                      std::span<const TextureId> redrawn) {
    for (const TextureUpdate& update : frame.texture_updates) pictures.invalidate(update);
    for (const TextureId texture : redrawn) pictures.invalidate(texture);
    const PixelVec size = frame.ui.size;
    if (area_of(size) == 0 || !gpu.fits(size)) return std::nullopt;
    return output->begin(pictures, pictures.advance(frame.ui), size, slot.acquired);
  }

  // Nothing when the frame has no picture to show.
  std::optional<Output::Semaphores> record(const FrameSlot& slot, const Frame& frame) {
    check(gpu.vk.vkResetCommandPool(gpu.handles.device, slot.pool, 0), "reset a command pool");
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(gpu.vk.vkBeginCommandBuffer(slot.commands, &begin), "begin a frame");
    std::optional<Redraw> redraw;
    const Result<TimelineValue> value =
        recorder.record_changes(slot.commands, frame, [&](std::span<const TextureId> redrawn) {
          return redraw = choose_redraw(slot, frame, redrawn);
        });
    if (!value) throw Failure(value.error().message);
    const auto semaphores = redraw ? std::optional(output->end(slot.commands)) : std::nullopt;
    check(gpu.vk.vkEndCommandBuffer(slot.commands), "end a frame");
    return semaphores;
  }

  void submit(FrameSlot& slot, const Output::Semaphores& image) {
    constexpr VkPipelineStageFlags2 all = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    const auto wait = at(image.wait, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT);
    const std::array signals{at(timeline, all, submitted + 1), at(image.signal, all)};
    const VkCommandBufferSubmitInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                             slot.commands};
    const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                             .waitSemaphoreInfoCount = image.wait != VK_NULL_HANDLE ? 1U : 0U,
                             .pWaitSemaphoreInfos = &wait,
                             .commandBufferInfoCount = 1,
                             .pCommandBufferInfos = &commands,
                             .signalSemaphoreInfoCount = image.signal != VK_NULL_HANDLE ? 2U : 1U,
                             .pSignalSemaphoreInfos = signals.data()};
    check(gpu.vk.vkQueueSubmit2(queue, 1, &info, VK_NULL_HANDLE), "submit a frame");
    slot.last_frame = ++submitted;
  }

  // False when the window changed under the picture.
  bool draw(const Frame& frame) {
    FrameSlot& slot = slots[submitted % slots.size()];
    wait_for(slot.last_frame);
    gpu.begin_frame();
    const std::optional<Output::Semaphores> picture = record(slot, frame);
    submit(slot, picture.value_or(Output::Semaphores{}));
    return !picture || output->show([this] { wait_for(submitted); });
  }
};

Result<Presenter> Presenter::create(const Device& device, const PresenterOptions& options) {
  const WindowSurface& window = options.window ? *options.window : device.window();
  if (window.create && !device.window().create) {
    return fail("the device was made without DeviceOptions::window, so it cannot draw to a window");
  }
  Result<Recorder> recorder = Recorder::create(device.handles());
  if (!recorder) return fail(recorder.error());
  return guarded<Presenter>([&] {
    auto state = std::make_unique<State>(device, std::move(*recorder));
    state->create_slots(device.queue_family());
    state->output = make_output(state->gpu, device, window, options.vsync);
    return Presenter(std::move(state));
  });
}

Presenter::Presenter(std::unique_ptr<State> state) : state_(std::move(state)) {}
Presenter::Presenter(Presenter&&) noexcept = default;
Presenter& Presenter::operator=(Presenter&&) noexcept = default;
Presenter::~Presenter() = default;

Result<> Presenter::draw(const Frame& frame) {
  return state_->attempt([&] {
    // An idle program sends no further frame, so a picture that was lost is drawn again now.
    constexpr int retries = 4;
    bool shown = state_->draw(frame);
    for (int retry = 0; !shown && retry < retries; ++retry) {
      shown = state_->draw({.ui = frame.ui, .views = frame.views});
    }
    if (area_of(frame.ui.size) > 0) state_->picture_pending = !shown || state_->output->starved();
  });
}

bool Presenter::picture_pending() const { return state_->picture_pending && !state_->error; }

Seconds Presenter::time_until_ready() const {
  const Seconds left = state_->output->ready_at() - std::chrono::steady_clock::now();
  return std::max(left, Seconds(0));
}

Result<> Presenter::finish() {
  return state_->attempt([&] { state_->wait_for(state_->submitted); });
}

FrameResults Presenter::take_results() {
  // A failure here is kept, and the next draw or finish reports it.
  static_cast<void>(state_->attempt([&] { state_->poll(); }));
  return std::exchange(state_->results, {});
}

Recorder& Presenter::recorder() { return state_->recorder; }

}  // namespace zui::render
