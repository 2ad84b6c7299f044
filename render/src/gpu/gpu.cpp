#include "gpu/gpu.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <utility>

#ifdef __linux__
#include <dlfcn.h>
#endif

namespace zui::render {
namespace {

std::string describe(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of graphics memory";
    case VK_ERROR_TOO_MANY_OBJECTS: return "the driver allows no more objects";
    case VK_ERROR_MEMORY_MAP_FAILED: return "the program has no room to map it";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver failed to start";
    case VK_ERROR_DEVICE_LOST: return device_lost;
    case VK_ERROR_LAYER_NOT_PRESENT: return "a layer is missing";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension";
    case VK_ERROR_FEATURE_NOT_PRESENT: return "the device lacks a feature";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no Vulkan driver is installed";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "the window is in use";
    default: return "error " + std::to_string(result);
  }
}

}  // namespace

void check(VkResult result, const char* action) {
  if (result < 0)
    throw Failure(std::string("Vulkan could not ") + action + ": " + describe(result));
}

PFN_vkGetInstanceProcAddr system_loader() {
#ifdef __linux__
  // The loader unloads its drivers with an instance, and NVIDIA's then takes every EGL context of
  // the process with it. So that one stays loaded, if there is one.
  [[maybe_unused]] static const void* const kept = dlopen("libGLX_nvidia.so.0", RTLD_LAZY);
#endif
  static const auto loader = volkInitialize() == VK_SUCCESS ? vkGetInstanceProcAddr : nullptr;
  if (loader == nullptr) {
    throw Failure("no Vulkan loader: libvulkan.so.1 is missing (on Debian, install libvulkan1)");
  }
  return loader;
}

InstanceFunctions instance_functions(const DeviceHandles& handles) {
  const auto loader = handles.get_instance_proc_addr;
  return {loader != nullptr ? loader : system_loader(), handles.instance};
}

VolkDeviceTable load_device_table(const DeviceHandles& handles) {
  const InstanceFunctions instance = instance_functions(handles);
  // volk fills the table through one of its globals.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  vkGetDeviceProcAddr = ZUI_INSTANCE_FUNCTION(instance, vkGetDeviceProcAddr);
  VolkDeviceTable table{};
  volkLoadDeviceTable(&table, handles.device);
  if (table.vkCmdBeginRendering == nullptr || table.vkCmdPipelineBarrier2 == nullptr) {
    throw Failure("the Vulkan instance and device must both be of version 1.3 or later");
  }
  return table;
}

VkImageAspectFlags aspect_of(VkFormat format) {
  switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_X8_D24_UNORM_PACK32:
    case VK_FORMAT_D32_SFLOAT: return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_D16_UNORM_S8_UINT:
    case VK_FORMAT_D24_UNORM_S8_UINT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
      return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default: return VK_IMAGE_ASPECT_COLOR_BIT;
  }
}

bool blends_linearly(VkFormat format) {
  switch (format) {
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
    case VK_FORMAT_A8B8G8R8_SRGB_PACK32:
    case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
    case VK_FORMAT_R16G16B16A16_SFLOAT:
    case VK_FORMAT_R32G32B32A32_SFLOAT: return true;
    default: return false;
  }
}

VkImageMemoryBarrier2 image_barrier(VkImage image, VkFormat format, const ImageState& from,
                                    const ImageState& to) {
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
          .srcStageMask = from.stages,
          .srcAccessMask = from.access,
          .dstStageMask = to.stages,
          .dstAccessMask = to.access,
          .oldLayout = from.layout,
          .newLayout = to.layout,
          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .image = image,
          .subresourceRange = {aspect_of(format), 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
}

std::string to_text(PixelVec size) {
  return std::to_string(size.x) + " x " + std::to_string(size.y);
}

void DeferredDelete::operator()(Resource* resource) const {
  gpu->retired_.push_back({gpu->frame(), std::unique_ptr<Resource>(resource)});
}

Gpu::Gpu(const DeviceHandles& device)
    : vk(load_device_table(device)), handles(device), memory_(vk, device) {
  const InstanceFunctions instance = instance_functions(device);
  ZUI_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceProperties)
  (device.physical_device, &properties_);

  VkPhysicalDeviceVulkan13Properties newer{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &newer};
  ZUI_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceProperties2)(device.physical_device, &all);
  max_buffer_size_ = newer.maxBufferSize;
  image_support_ = ZUI_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceImageFormatProperties);

  // Only the 16-bit format is sure to serve both as an attachment and for sampling.
  for (const VkFormat format : {VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D32_SFLOAT}) {
    if (supports({{1, 1}, format, VK_SAMPLE_COUNT_4_BIT},
                 VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT)) {
      depth_format_ = format;
    }
  }
}

bool Gpu::supports(const ImageDesc& desc, VkImageUsageFlags usage) const {
  VkImageFormatProperties most{};
  const VkResult result = image_support_(handles.physical_device, desc.format, VK_IMAGE_TYPE_2D,
                                         VK_IMAGE_TILING_OPTIMAL, usage, 0, &most);
  if (result == VK_ERROR_FORMAT_NOT_SUPPORTED) return false;
  check(result, "ask about an image format");
  const VkExtent2D size = to_extent(desc.size);
  return (most.sampleCounts & desc.samples) != 0 && size.width <= most.maxExtent.width &&
         size.height <= most.maxExtent.height;
}

Gpu::~Gpu() { finished(std::numeric_limits<std::uint64_t>::max()); }

std::int32_t Gpu::max_side() const {
  return static_cast<std::int32_t>(std::min(
      {limits().maxImageDimension2D, limits().maxFramebufferWidth, limits().maxFramebufferHeight}));
}

std::string Gpu::size_limit() const {
  return "the device's limit is " + std::to_string(max_side()) + " pixels a side";
}

Buffer Gpu::create_buffer(VkDeviceSize size, VkBufferUsageFlags usage, MemoryKind kind) {
  if (size > max_buffer_size_) {
    throw Failure("a buffer of " + std::to_string(size >> 20U) +
                  " MiB is past the device's limit of " + std::to_string(max_buffer_size_ >> 20U) +
                  " MiB");
  }
  Buffer result(std::make_unique<Resource>().release(), {this});
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
  make(result->buffer, "create a buffer", vk.vkCreateBuffer, handles.device, &info);
  VkMemoryRequirements needs{};
  vk.vkGetBufferMemoryRequirements(handles.device, result->buffer, &needs);
  result->memory = memory_.allocate(needs, kind);
  check(vk.vkBindBufferMemory(handles.device, result->buffer, result->memory.block->memory,
                              result->memory.offset),
        "bind a buffer's memory");
  return result;
}

Texture Gpu::create_texture(const ImageDesc& desc, const TextureOptions& options) {
  if (!supports(desc, options.usage)) {
    throw Failure("the device cannot make an image of " + to_text(desc.size) +
                  " pixels in format " + std::to_string(desc.format) + " with " +
                  std::to_string(desc.samples) + " samples, for the use that a pass has for it");
  }
  Texture result(std::make_unique<Resource>().release(), {this});
  result->desc = desc;
  result->levels = options.levels;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = desc.format,
                               .extent = to_extent_3d(desc.size),
                               .mipLevels = options.levels,
                               .arrayLayers = 1,
                               .samples = desc.samples,
                               .usage = options.usage};
  make(result->image, "create an image", vk.vkCreateImage, handles.device, &info);
  VkMemoryRequirements needs{};
  vk.vkGetImageMemoryRequirements(handles.device, result->image, &needs);
  result->memory = memory_.allocate(needs, MemoryKind::Image);
  check(vk.vkBindImageMemory(handles.device, result->image, result->memory.block->memory,
                             result->memory.offset),
        "bind an image's memory");

  const auto channel = options.coverage ? VK_COMPONENT_SWIZZLE_R : VK_COMPONENT_SWIZZLE_IDENTITY;
  const VkImageViewCreateInfo view{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = result->image,
      .viewType = VK_IMAGE_VIEW_TYPE_2D,
      .format = desc.format,
      .components = {channel, channel, channel, channel},
      .subresourceRange = {aspect_of(desc.format), 0, options.levels, 0, 1}};
  make(result->view, "view an image", vk.vkCreateImageView, handles.device, &view);
  return result;
}

void Gpu::barrier(VkCommandBuffer commands, const VkImageMemoryBarrier2& image) const {
  const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                              .imageMemoryBarrierCount = 1,
                              .pImageMemoryBarriers = &image};
  vk.vkCmdPipelineBarrier2(commands, &info);
}

void Gpu::barrier(VkCommandBuffer commands, VkPipelineStageFlags2 from_stages, VkAccessFlags2 from,
                  VkPipelineStageFlags2 to_stages, VkAccessFlags2 to) const {
  const VkMemoryBarrier2 memory{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, from_stages, from, to_stages, to};
  const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                              .memoryBarrierCount = 1,
                              .pMemoryBarriers = &memory};
  vk.vkCmdPipelineBarrier2(commands, &info);
}

void Gpu::set_viewport(VkCommandBuffer commands, PixelVec size, PixelRect scissor) const {
  const VkViewport viewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1};
  const VkRect2D rect = to_rect(scissor);
  vk.vkCmdSetViewport(commands, 0, 1, &viewport);
  vk.vkCmdSetScissor(commands, 0, 1, &rect);
}

void Gpu::finished(std::uint64_t frame) {
  for (; !retired_.empty() && retired_.front().frame <= frame; retired_.pop_front()) {
    const Resource& resource = *retired_.front().resource;
    vk.vkDestroyImageView(handles.device, resource.view, nullptr);
    vk.vkDestroyImage(handles.device, resource.image, nullptr);
    vk.vkDestroyBuffer(handles.device, resource.buffer, nullptr);
    if (resource.memory.block != nullptr) memory_.free(resource.memory);
  }
}

void Gpu::warn(std::string message) {
  constexpr std::size_t remembered = 64;
  if (std::ranges::find(recent_warnings_, message) != recent_warnings_.end()) return;
  if (recent_warnings_.size() == remembered) recent_warnings_.pop_front();
  recent_warnings_.push_back(std::move(message));
  new_warnings_ = std::min(new_warnings_ + 1, remembered);
}

std::vector<std::string> Gpu::take_warnings() {
  const auto count = static_cast<std::ptrdiff_t>(std::exchange(new_warnings_, 0));
  return {recent_warnings_.end() - count, recent_warnings_.end()};
}

}  // namespace zui::render
