#include <array>
#include <limits>
#include <utility>

#include <zui/render/presenter.hpp>

#include "present/results.hpp"
#include "present/swapchain.hpp"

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
  std::optional<Swapchain> swapchain;
  Texture offscreen;
  VkSemaphore timeline = VK_NULL_HANDLE;
  std::array<FrameSlot, 2> slots{};
  std::uint64_t submitted = 0;
  FrameResults results;
  std::optional<Error> error;

  State(const Device& device, Recorder&& frames)
      : gpu(device.handles()), queue(device.queue()), recorder(std::move(frames)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    gpu.vk.vkQueueWaitIdle(queue);
    // First, since after a failure it may still be about to signal an acquire semaphore.
    swapchain.reset();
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

  // A screenshot draws the UI for itself, so a frame with one needs no other target.
  std::optional<TargetImage> offscreen_target(const Frame& frame) {
    const PixelVec size = frame.ui.size;
    if (!frame.screenshots.empty() || area_of(size) == 0 || !gpu.fits(size)) return std::nullopt;
    if (!offscreen || offscreen->desc.size != size) {
      offscreen = gpu.create_texture({size}, {.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    }
    return TargetImage{offscreen->image, offscreen->view, offscreen->desc,
                       VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  }

  void record(const FrameSlot& slot, const Frame& frame, const std::optional<TargetImage>& target) {
    check(gpu.vk.vkResetCommandPool(gpu.handles.device, slot.pool, 0), "reset a command pool");
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(gpu.vk.vkBeginCommandBuffer(slot.commands, &begin), "begin a frame");
    const Result<TimelineValue> value = recorder.record(slot.commands, frame, target);
    if (!value) throw Failure(value.error().message);
    check(gpu.vk.vkEndCommandBuffer(slot.commands), "end a frame");
  }

  void submit(FrameSlot& slot, const std::optional<Swapchain::Picture>& picture) {
    constexpr VkPipelineStageFlags2 all = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    const auto wait = at(slot.acquired, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT);
    const std::array signals{at(timeline, all, submitted + 1),
                             at(picture ? picture->drawn : VK_NULL_HANDLE, all)};
    const VkCommandBufferSubmitInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                             slot.commands};
    const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                             .waitSemaphoreInfoCount = picture ? 1U : 0U,
                             .pWaitSemaphoreInfos = &wait,
                             .commandBufferInfoCount = 1,
                             .pCommandBufferInfos = &commands,
                             .signalSemaphoreInfoCount = picture ? 2U : 1U,
                             .pSignalSemaphoreInfos = signals.data()};
    check(gpu.vk.vkQueueSubmit2(queue, 1, &info, VK_NULL_HANDLE), "submit a frame");
    slot.last_frame = ++submitted;
  }

  // False when the window changed under the picture.
  bool draw(const Frame& frame) {
    FrameSlot& slot = slots[submitted % slots.size()];
    wait_for(slot.last_frame);
    gpu.begin_frame();
    std::optional<Swapchain::Picture> picture;
    std::optional<TargetImage> target;
    if (swapchain) {
      picture = swapchain->acquire(frame.ui.size, slot.acquired);
      if (picture) target = TargetImage{picture->image, picture->view, picture->desc};
    } else {
      target = offscreen_target(frame);
    }
    record(slot, frame, target);
    submit(slot, picture);
    return !picture || swapchain->present(*picture);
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
    if (window.create) state->swapchain.emplace(state->gpu, device, window, options.vsync);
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
  });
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
