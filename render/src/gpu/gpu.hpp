#pragma once

#include <deque>
#include <memory>

#include <zui/render/pass.hpp>
#include <zui/render/stats.hpp>

#include "gpu/memory.hpp"

namespace zui::render {

class Gpu;

/// A buffer, or an image with its view, and the memory behind it.
struct Resource {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  ImageDesc desc{};
  std::uint32_t levels = 1;
  Allocation memory{};

  std::byte* mapped() const { return memory.block->mapped + memory.offset; }
};

/// Dropping a resource is always safe: it lives on until the frames recorded so far have finished.
struct DeferredDelete {
  Gpu* gpu = nullptr;
  void operator()(Resource* resource) const;
};
using Buffer = std::unique_ptr<Resource, DeferredDelete>;
using Texture = std::unique_ptr<Resource, DeferredDelete>;

struct TextureOptions {
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  std::uint32_t levels = 1;
  /// Shows the red channel in all four.
  bool coverage = false;
};

/// How an image was last used, or is about to be.
struct ImageState {
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
  VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 access = VK_ACCESS_2_NONE;

  friend bool operator==(const ImageState&, const ImageState&) = default;
};

VkImageAspectFlags aspect_of(VkFormat format);
/// Whether blending into `format` works on linear values, as opposed to sRGB-encoded ones.
bool blends_linearly(VkFormat format);
VkImageMemoryBarrier2 image_barrier(VkImage image, VkFormat format, const ImageState& from,
                                    const ImageState& to);

inline VkExtent2D to_extent(PixelVec size) {
  return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}
inline VkExtent3D to_extent_3d(PixelVec size) {
  return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), 1};
}
inline VkRect2D to_rect(PixelRect rect) { return {{rect.x, rect.y}, to_extent(rect.size())}; }
std::string to_text(PixelVec size);
inline PixelRect whole(PixelVec size) { return {0, 0, size.x, size.y}; }
inline std::size_t area_of(PixelVec size) {
  return size.x > 0 && size.y > 0
             ? static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)
             : 0;
}

/// A borrowed device, its limits, and the lifetimes of the resources on it.
class Gpu {
 public:
  explicit Gpu(const DeviceHandles& device);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  const VolkDeviceTable vk;
  const DeviceHandles handles;
  RenderStats stats{};

  const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
  bool software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  VkFormat depth_format() const { return depth_format_; }
  /// The longest side of an image that can be both sampled and drawn to.
  std::int32_t max_side() const;
  bool fits(PixelVec size) const { return size.x <= max_side() && size.y <= max_side(); }
  /// Why something does not fit, in words.
  std::string size_limit() const;
  VkDeviceSize max_buffer_size() const { return max_buffer_size_; }
  const MemoryAllocator& memory() const { return memory_; }

  Buffer create_buffer(VkDeviceSize size, VkBufferUsageFlags usage, MemoryKind kind);
  Texture create_texture(const ImageDesc& desc, const TextureOptions& options = {});

  void barrier(VkCommandBuffer commands, const VkImageMemoryBarrier2& image) const;
  void barrier(VkCommandBuffer commands, VkPipelineStageFlags2 from_stages, VkAccessFlags2 from,
               VkPipelineStageFlags2 to_stages, VkAccessFlags2 to) const;
  void set_viewport(VkCommandBuffer commands, PixelVec size, PixelRect scissor) const;

  /// The frame being recorded, or the last one that was.
  std::uint64_t frame() const { return stats.frames; }
  void begin_frame() { ++stats.frames; }
  void finished(std::uint64_t frame);

  /// Notes something that was left out of the picture. Repeats are dropped.
  void warn(std::string message);
  std::vector<std::string> take_warnings();

 private:
  friend DeferredDelete;
  struct Retired {
    std::uint64_t frame = 0;
    std::unique_ptr<Resource> resource;
  };

  bool supports(const ImageDesc& desc, VkImageUsageFlags usage) const;

  VkPhysicalDeviceProperties properties_{};
  VkDeviceSize max_buffer_size_ = 0;
  PFN_vkGetPhysicalDeviceImageFormatProperties image_support_ = nullptr;
  VkFormat depth_format_ = VK_FORMAT_D16_UNORM;
  MemoryAllocator memory_;
  std::deque<Retired> retired_;
  std::deque<std::string> recent_warnings_;
  std::size_t new_warnings_ = 0;
};

}  // namespace zui::render
