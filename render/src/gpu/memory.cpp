#include "gpu/memory.hpp"

#include <algorithm>
#include <iterator>

namespace zui::render {
namespace {

constexpr VkDeviceSize block_size = VkDeviceSize{32} << 20U;
// Rounding every size to this leaves no slivers in the free lists.
constexpr VkDeviceSize granule = 256;

bool is_mapped(MemoryKind kind) {
  return kind == MemoryKind::Upload || kind == MemoryKind::Readback;
}

}  // namespace

std::optional<VkDeviceSize> RangeAllocator::allocate(VkDeviceSize size, VkDeviceSize alignment) {
  for (auto range = free_.begin(); range != free_.end(); ++range) {
    const VkDeviceSize start = align_up(range->first, alignment);
    const VkDeviceSize end = range->first + range->second;
    if (start + size > end) continue;
    if (start > range->first) {
      range->second = start - range->first;
    } else {
      free_.erase(range);
    }
    if (start + size < end) free_.emplace(start + size, end - start - size);
    return start;
  }
  return std::nullopt;
}

void RangeAllocator::free(VkDeviceSize offset, VkDeviceSize size) {
  auto next = free_.lower_bound(offset);
  if (next != free_.end() && next->first == offset + size) {
    size += next->second;
    next = free_.erase(next);
  }
  if (next != free_.begin()) {
    auto& [previous_offset, previous_size] = *std::prev(next);
    if (previous_offset + previous_size == offset) {
      previous_size += size;
      return;
    }
  }
  free_.emplace_hint(next, offset, size);
}

MemoryAllocator::MemoryAllocator(const VolkDeviceTable& vk, const DeviceHandles& handles)
    : vk_(vk), device_(handles.device) {
  const InstanceFunctions instance = instance_functions(handles);
  ZUI_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceMemoryProperties)
  (handles.physical_device, &properties_);
}

MemoryAllocator::~MemoryAllocator() {
  for (const MemoryBlock& block : blocks_) vk_.vkFreeMemory(device_, block.memory, nullptr);
}

Allocation MemoryAllocator::allocate(const VkMemoryRequirements& needs, MemoryKind kind) {
  const VkDeviceSize size = align_up(needs.size, granule);
  const auto take_from = [&](MemoryBlock& block) -> std::optional<Allocation> {
    const auto offset = block.ranges.allocate(size, needs.alignment);
    if (!offset) return std::nullopt;
    block.used += size;
    used_ += size;
    return Allocation{&block, *offset, size};
  };
  for (MemoryBlock& block : blocks_) {
    const bool suits = block.kind == kind && ((needs.memoryTypeBits >> block.type) & 1U) != 0;
    if (!suits || block.size - block.used < size) continue;
    if (const auto allocation = take_from(block)) return *allocation;
  }
  // With no room for a whole block, there may still be some for the resource itself.
  MemoryBlock* block = add_block(std::max(size, block_size), needs.memoryTypeBits, kind);
  if (block == nullptr && size < block_size) block = add_block(size, needs.memoryTypeBits, kind);
  if (block != nullptr) return *take_from(*block);
  constexpr VkDeviceSize mebibyte = VkDeviceSize{1} << 20U;
  throw Failure("out of graphics memory: the device has no room for another " +
                std::to_string(align_up(size, mebibyte) / mebibyte) + " MiB, with " +
                std::to_string(reserved_ / mebibyte) + " MiB held");
}

void MemoryAllocator::free(const Allocation& allocation) {
  MemoryBlock* block = allocation.block;
  block->ranges.free(allocation.offset, allocation.size);
  block->used -= allocation.size;
  used_ -= allocation.size;
  if (block->used > 0) return;

  // The last ordinary block of a kind stays, or every frame would allocate its staging afresh.
  const bool has_sibling = std::any_of(blocks_.begin(), blocks_.end(), [&](const auto& other) {
    return &other != block && other.kind == block->kind;
  });
  if (!has_sibling && block->size == block_size) return;
  vk_.vkFreeMemory(device_, block->memory, nullptr);
  reserved_ -= block->size;
  blocks_.remove_if([&](const MemoryBlock& other) { return &other == block; });
}

// Best first. The later ones let a full video memory spill into the system's.
std::vector<std::uint32_t> MemoryAllocator::suitable_types(std::uint32_t allowed,
                                                           MemoryKind kind) const {
  VkMemoryPropertyFlags required = 0;
  VkMemoryPropertyFlags preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  if (is_mapped(kind)) {
    required = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    preferred = kind == MemoryKind::Readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
  }
  constexpr VkMemoryPropertyFlags special =
      VK_MEMORY_PROPERTY_PROTECTED_BIT | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD;

  std::vector<std::uint32_t> types;
  for (const bool best : {true, false}) {
    for (std::uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
      const VkMemoryPropertyFlags flags = properties_.memoryTypes[type].propertyFlags;
      if (((allowed >> type) & 1U) == 0 || (flags & (required | special)) != required) continue;
      if (((flags & preferred) == preferred) == best) types.push_back(type);
    }
  }
  return types;
}

MemoryBlock* MemoryAllocator::add_block(VkDeviceSize size, std::uint32_t allowed, MemoryKind kind) {
  for (const std::uint32_t type : suitable_types(allowed, kind)) {
    if (size > properties_.memoryHeaps[properties_.memoryTypes[type].heapIndex].size) continue;
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    const VkResult result = vk_.vkAllocateMemory(device_, &info, nullptr, &memory);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) continue;
    check(result, "allocate memory");

    blocks_.push_back({memory, kind, type, size, 0, nullptr, RangeAllocator(size)});
    reserved_ += size;
    if (is_mapped(kind)) {
      void* mapped = nullptr;
      check(vk_.vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map memory");
      blocks_.back().mapped = static_cast<std::byte*>(mapped);
    }
    return &blocks_.back();
  }
  return nullptr;
}

}  // namespace zui::render
