#pragma once

#include <array>
#include <bit>
#include <vector>

#include <zui/render/recorder.hpp>

namespace zui::test {

/// A host's command buffer and images, made by calling libvulkan directly.
class Host {
 public:
  struct Target {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
  };
  static constexpr PixelVec size{16, 16};

  explicit Host(const render::Device& owner) : device(owner.handles().device), owner_(owner) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = owner.queue_family()};
    vkCreateCommandPool(device, &pool, nullptr, &pool_);
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                           pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    vkAllocateCommandBuffers(device, &info, &commands);
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    vkBeginCommandBuffer(commands, &begin);
  }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() {
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyFramebuffer(device, framebuffer_, nullptr);
    vkDestroyRenderPass(device, render_pass_, nullptr);
    for (const Target& target : targets_) {
      vkDestroyImageView(device, target.view, nullptr);
      vkDestroyImage(device, target.image, nullptr);
    }
    for (VkDeviceMemory memory : memories_) vkFreeMemory(device, memory, nullptr);
  }

  Target make_target(VkFormat format, VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT) {
    Target& target = targets_.emplace_back();
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = format,
                                  .extent = {16, 16, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = samples,
                                  .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                           VK_IMAGE_USAGE_SAMPLED_BIT |
                                           VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    vkCreateImage(device, &image, nullptr, &target.image);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, target.image, &needs);
    const VkMemoryAllocateInfo memory{
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
        static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
    vkAllocateMemory(device, &memory, nullptr, &memories_.emplace_back());
    vkBindImageMemory(device, target.image, memories_.back(), 0);
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = target.image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCreateImageView(device, &view, nullptr, &target.view);
    return target;
  }

  // Begins a multisampled render pass that resolves into `resolved` and leaves it ready to sample.
  render::HostRendering begin_render_pass(VkFormat format, const Target& resolved) {
    constexpr auto samples = VK_SAMPLE_COUNT_4_BIT;
    constexpr auto drawing = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const std::array<VkAttachmentDescription, 2> attachments{
        {{.format = format,
          .samples = samples,
          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .finalLayout = drawing},
         {.format = format,
          .samples = VK_SAMPLE_COUNT_1_BIT,
          .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}}};
    const VkAttachmentReference color{0, drawing};
    const VkAttachmentReference resolve{1, drawing};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pResolveAttachments = &resolve};
    const VkSubpassDependency after{0,
                                    VK_SUBPASS_EXTERNAL,
                                    VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                    VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                    VK_ACCESS_SHADER_READ_BIT};
    const VkRenderPassCreateInfo pass{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      nullptr,
                                      0,
                                      2,
                                      attachments.data(),
                                      1,
                                      &subpass,
                                      1,
                                      &after};
    vkCreateRenderPass(device, &pass, nullptr, &render_pass_);
    const std::array views{make_target(format, samples).view, resolved.view};
    const VkFramebufferCreateInfo framebuffer{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              nullptr,
                                              0,
                                              render_pass_,
                                              2,
                                              views.data(),
                                              16,
                                              16,
                                              1};
    vkCreateFramebuffer(device, &framebuffer, nullptr, &framebuffer_);
    const VkClearValue clear{{{0, 0, 0, 1}}};
    const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      nullptr,
                                      render_pass_,
                                      framebuffer_,
                                      {{0, 0}, {16, 16}},
                                      1,
                                      &clear};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    return {.color = {size, format, samples}, .render_pass = render_pass_};
  }

  void submit_and_wait() {
    vkEndCommandBuffer(commands);
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands};
    vkQueueSubmit(owner_.queue(), 1, &submit, VK_NULL_HANDLE);
    vkQueueWaitIdle(owner_.queue());
  }

  VkDevice device;
  VkCommandBuffer commands = VK_NULL_HANDLE;

 private:
  const render::Device& owner_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkRenderPass render_pass_ = VK_NULL_HANDLE;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
  std::vector<Target> targets_;
  std::vector<VkDeviceMemory> memories_;
};

}  // namespace zui::test
