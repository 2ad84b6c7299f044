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

  // Begins dynamic rendering over black, which any multisampling resolves into `resolved`.
  render::HostRendering begin_rendering(VkFormat format, VkSampleCountFlagBits samples,
                                        const Target& resolved) {
    constexpr auto drawing = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const bool many = samples != VK_SAMPLE_COUNT_1_BIT;
    const Target drawn = many ? make_target(format, samples) : resolved;
    for (const Target& target : {drawn, resolved}) {
      transition(target, VK_IMAGE_LAYOUT_UNDEFINED, drawing);
    }
    const VkRenderingAttachmentInfo color{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = drawn.view,
        .imageLayout = drawing,
        .resolveMode = many ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE,
        .resolveImageView = many ? resolved.view : VK_NULL_HANDLE,
        .resolveImageLayout = drawing,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .clearValue = {{{0, 0, 0, 1}}}};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {{0, 0}, {16, 16}},
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color};
    vkCmdBeginRendering(commands, &rendering);
    return {.color = {size, format, samples}};
  }

  // Leaves `resolved` ready to sample.
  void end_rendering(const Target& resolved) const {
    vkCmdEndRendering(commands);
    transition(resolved, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
               VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  }

  // Likewise for a render pass, whose end leaves `resolved` ready to sample.
  render::HostRendering begin_render_pass(VkFormat format, VkSampleCountFlagBits samples,
                                          const Target& resolved) {
    const bool many = samples != VK_SAMPLE_COUNT_1_BIT;
    const std::uint32_t count = many ? 2 : 1;
    constexpr auto drawing = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const std::array<VkAttachmentDescription, 2> attachments{
        {{.format = format,
          .samples = samples,
          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .finalLayout = many ? drawing : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
         {.format = format,
          .samples = VK_SAMPLE_COUNT_1_BIT,
          .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}}};
    const VkAttachmentReference color{0, drawing};
    const VkAttachmentReference resolve{1, drawing};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                       .pColorAttachments = &color,
                                       .pResolveAttachments = many ? &resolve : nullptr};
    const VkSubpassDependency after{0,
                                    VK_SUBPASS_EXTERNAL,
                                    VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                    VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                    VK_ACCESS_SHADER_READ_BIT};
    const VkRenderPassCreateInfo pass{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      nullptr,
                                      0,
                                      count,
                                      attachments.data(),
                                      1,
                                      &subpass,
                                      1,
                                      &after};
    vkCreateRenderPass(device, &pass, nullptr, &render_pass_);
    const std::array views{many ? make_target(format, samples).view : resolved.view, resolved.view};
    const VkFramebufferCreateInfo framebuffer{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              nullptr,
                                              0,
                                              render_pass_,
                                              count,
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
  void transition(const Target& target, VkImageLayout from, VkImageLayout to) const {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = target.image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                         &barrier);
  }

  const render::Device& owner_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkRenderPass render_pass_ = VK_NULL_HANDLE;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
  std::vector<Target> targets_;
  std::vector<VkDeviceMemory> memories_;
};

}  // namespace zui::test
