#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <optional>

#include <zui/render/export.hpp>

#include "gpu/vulkan.hpp"

namespace zui::render {

/// Hands out aligned parts of one range, and joins them up again as they come back.
class ZUI_RENDER_API RangeAllocator {
 public:
  explicit RangeAllocator(VkDeviceSize size) : free_{{0, size}} {}

  std::optional<VkDeviceSize> allocate(VkDeviceSize size, VkDeviceSize alignment);
  void free(VkDeviceSize offset, VkDeviceSize size);

 private:
  std::map<VkDeviceSize, VkDeviceSize> free_;  // sizes by offset
};

/// Images never share a block with buffers, so bufferImageGranularity has no bearing. The mapped
/// kinds are coherent, which Vulkan guarantees to offer for buffers, so they need no flush.
enum class MemoryKind : std::uint8_t { Image, DeviceBuffer, Upload, Readback };

struct MemoryBlock {
  VkDeviceMemory memory = VK_NULL_HANDLE;
  MemoryKind kind{};
  std::uint32_t type = 0;
  VkDeviceSize size = 0;
  VkDeviceSize used = 0;
  std::byte* mapped = nullptr;
  RangeAllocator ranges;
};

struct Allocation {
  MemoryBlock* block = nullptr;
  VkDeviceSize offset = 0;
  VkDeviceSize size = 0;
};

/// Divides a few large device allocations among many resources.
class MemoryAllocator {
 public:
  MemoryAllocator(const VolkDeviceTable& vk, const DeviceHandles& handles);
  MemoryAllocator(const MemoryAllocator&) = delete;
  MemoryAllocator& operator=(const MemoryAllocator&) = delete;
  ~MemoryAllocator();

  Allocation allocate(const VkMemoryRequirements& needs, MemoryKind kind);
  void free(const Allocation& allocation);

  VkDeviceSize reserved() const { return reserved_; }
  VkDeviceSize used() const { return used_; }

 private:
  std::vector<std::uint32_t> suitable_types(std::uint32_t allowed, MemoryKind kind) const;
  /// Null when no heap has room.
  MemoryBlock* add_block(VkDeviceSize size, std::uint32_t allowed, MemoryKind kind);

  const VolkDeviceTable& vk_;
  VkDevice device_;
  VkPhysicalDeviceMemoryProperties properties_{};
  std::list<MemoryBlock> blocks_;
  VkDeviceSize reserved_ = 0;
  VkDeviceSize used_ = 0;
};

constexpr VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

}  // namespace zui::render
