// Both toolkits draw the inspector into one render pass of one host, between two timestamps.

#include <array>
#include <cmath>
#include <string>

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_impl_vulkan.h>

#include <zui/render/recorder.hpp>

#include "gpu.hpp"
#include "hosts.hpp"
#include "inspector.hpp"

namespace zui::bench {
namespace {

constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkExtent2D extent{screen.x, screen.y};

void check(VkResult result) {
  if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

class TimingHost {
 public:
  explicit TimingHost(const render::Device& owner)
      : owner_(owner), device_(owner.handles().device) {
    create_target();
    create_pass();
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                       owner.queue_family()};
    check(vkCreateCommandPool(device_, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             nullptr, pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(device_, &buffer, &commands));
    const VkQueryPoolCreateInfo queries{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0,
                                        VK_QUERY_TYPE_TIMESTAMP, 2};
    check(vkCreateQueryPool(device_, &queries, nullptr, &queries_));
  }
  TimingHost(const TimingHost&) = delete;
  TimingHost& operator=(const TimingHost&) = delete;
  ~TimingHost() {
    vkDestroyQueryPool(device_, queries_, nullptr);
    vkDestroyCommandPool(device_, pool_, nullptr);
    vkDestroyFramebuffer(device_, framebuffer_, nullptr);
    vkDestroyRenderPass(device_, pass, nullptr);
    vkDestroyImageView(device_, view_, nullptr);
    vkDestroyImage(device_, image_, nullptr);
    vkFreeMemory(device_, memory_, nullptr);
  }

  /// The device's milliseconds for what `before` records, the clear, and what `inside` draws.
  double time(FunctionRef<void()> before, FunctionRef<void()> inside) {
    check(vkResetCommandPool(device_, pool_, 0));
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &begin));
    vkCmdResetQueryPool(commands, queries_, 0, 2);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, queries_, 0);
    before();
    const VkClearValue clear{};
    const VkRenderPassBeginInfo rendering{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                          nullptr,
                                          pass,
                                          framebuffer_,
                                          {{}, extent},
                                          1,
                                          &clear};
    vkCmdBeginRenderPass(commands, &rendering, VK_SUBPASS_CONTENTS_INLINE);
    inside();
    vkCmdEndRenderPass(commands);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, queries_, 1);
    check(vkEndCommandBuffer(commands));
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands};
    check(vkQueueSubmit(owner_.queue(), 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(owner_.queue()));

    std::array<std::uint64_t, 2> ticks{};
    check(vkGetQueryPoolResults(device_, queries_, 0, 2, sizeof(ticks), ticks.data(),
                                sizeof(ticks[0]),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(owner_.handles().physical_device, &properties);
    return static_cast<double>(ticks[1] - ticks[0]) * properties.limits.timestampPeriod / 1e6;
  }

  VkCommandBuffer commands = VK_NULL_HANDLE;
  VkRenderPass pass = VK_NULL_HANDLE;

 private:
  void create_target() {
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = format,
                                  .extent = {extent.width, extent.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    check(vkCreateImage(device_, &image, nullptr, &image_));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, image_, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(owner_.handles().physical_device, &memory);
    // Vulkan promises every image a type of this kind.
    std::uint32_t type = 0;
    while (((needs.memoryTypeBits >> type) & 1U) == 0 ||
           (memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) == 0) {
      ++type;
    }
    const VkMemoryAllocateInfo block{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                     type};
    check(vkAllocateMemory(device_, &block, nullptr, &memory_));
    check(vkBindImageMemory(device_, image_, memory_, 0));
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image_,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    check(vkCreateImageView(device_, &view, nullptr, &view_));
  }

  void create_pass() {
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentDescription attachment{.format = format,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             .finalLayout = color.layout};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkRenderPassCreateInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass};
    check(vkCreateRenderPass(device_, &info, nullptr, &pass));
    const VkFramebufferCreateInfo framebuffer{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              nullptr,
                                              0,
                                              pass,
                                              1,
                                              &view_,
                                              extent.width,
                                              extent.height,
                                              1};
    check(vkCreateFramebuffer(device_, &framebuffer, nullptr, &framebuffer_));
  }

  const render::Device& owner_;
  VkDevice device_;
  VkImage image_ = VK_NULL_HANDLE;
  VkDeviceMemory memory_ = VK_NULL_HANDLE;
  VkImageView view_ = VK_NULL_HANDLE;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkQueryPool queries_ = VK_NULL_HANDLE;
};

void start_imgui(const render::Device& device, const TimingHost& host) {
  ImGui_ImplVulkan_InitInfo info{
      .ApiVersion = VK_API_VERSION_1_3,
      .Instance = device.handles().instance,
      .PhysicalDevice = device.handles().physical_device,
      .Device = device.handles().device,
      .QueueFamily = device.queue_family(),
      .Queue = device.queue(),
      .DescriptorPoolSize = IMGUI_IMPL_VULKAN_MINIMUM_IMAGE_SAMPLER_POOL_SIZE,
      .MinImageCount = 2,
      .ImageCount = 2,
      .RenderPass = host.pass,
      .CheckVkResultFn = check};
  ImGui_ImplVulkan_Init(&info);
}

}  // namespace

void compare_inspectors(const render::Device& device) {
  TimingHost host(device);
  render::Recorder recorder = value_of(render::Recorder::create(device.handles()));
  Context context;
  const auto zui_screen = zui_inspector_screen();
  ImGuiHost imgui(imgui_inspector_screen());
  start_imgui(device, host);

  constexpr int warm_up = 5;
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int turn = -warm_up; turn < (device.software() ? 20 : 300); ++turn) {
    if (turn == 0) ours = theirs = {};
    const Vec2d pointer{std::fmod((turn + warm_up) * 37.0, screen.x), (turn + warm_up) * 5.0};
    context.push_event({{}, PointerMoveEvent{pointer}});
    const Frame& frame = context.run_frame({.size = screen}, zui_screen).frame;
    TimelineValue recorded{};
    ours.push_back(
        host.time([&] { recorded = value_of(recorder.record(host.commands, frame)); },
                  [&] {
                    value_of(recorder.draw(host.commands, frame.ui,
                                           {.color = {screen, format}, .render_pass = host.pass}));
                  }));
    recorder.finished(recorded);

    imgui.move_pointer(pointer);
    ImGui_ImplVulkan_NewFrame();
    imgui.declare();
    theirs.push_back(host.time(
        [] {}, [&] { ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), host.commands); }));
  }
  ImGui_ImplVulkan_Shutdown();
  fmt::print("inspector: ZUI {:.3f} ms, {} {:.3f} ms, ratio {:.2f}\n", quantile(ours), imgui_name(),
             quantile(theirs), quantile(ours) / quantile(theirs));
}

}  // namespace zui::bench
