#include "gpu/uploader.hpp"

#include <algorithm>
#include <cstring>

#include <zui/render_data/detail/images.hpp>

namespace zui::render {
namespace {

constexpr VkDeviceSize block_size = VkDeviceSize{1} << 20U;
constexpr VkBufferUsageFlags staging_usage =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;

constexpr ImageState sampled{VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                             VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, VK_ACCESS_2_SHADER_READ_BIT};
constexpr ImageState copy_target{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                 VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr ImageState copy_source{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                 VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT};

VkOffset3D level_end(PixelVec size, std::uint32_t level) {
  return {std::max(size.x >> level, 1), std::max(size.y >> level, 1), 1};
}

}  // namespace

Uploader::Uploader(Gpu& gpu)
    : gpu_(gpu),
      binding_alignment_(std::max({VkDeviceSize{16}, gpu.limits().minUniformBufferOffsetAlignment,
                                   gpu.limits().minStorageBufferOffsetAlignment})) {}

Uploader::Staged Uploader::stage(std::span<const std::byte> bytes, VkDeviceSize alignment) {
  const auto copy_into = [&](const Resource& buffer, VkDeviceSize offset) {
    std::memcpy(buffer.mapped() + offset, bytes.data(), bytes.size());
    return Staged{{buffer.buffer, offset, bytes.size()}, buffer.mapped() + offset};
  };
  if (bytes.size() > block_size / 2) {
    // Dropped at once, and so kept for just this frame.
    return copy_into(*gpu_.create_buffer(bytes.size(), staging_usage, MemoryKind::Upload), 0);
  }
  VkDeviceSize offset = align_up(block_used_, alignment);
  if (!block_ || offset + bytes.size() > block_size) {
    block_ = gpu_.create_buffer(block_size, staging_usage, MemoryKind::Upload);
    offset = 0;
  }
  block_used_ = offset + bytes.size();
  return copy_into(*block_, offset);
}

Slice Uploader::stream(std::span<const std::byte> bytes) {
  gpu_.stats.streamed_bytes += bytes.size();
  return stage(bytes, binding_alignment_).slice;
}

void Uploader::write(const Resource& buffer, VkDeviceSize offset,
                     std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  gpu_.stats.uploaded_bytes += bytes.size();
  const Slice from = stage(bytes, 4).slice;
  if (!buffer_copies_.empty()) {
    BufferCopy& last = buffer_copies_.back();
    if (last.from == from.buffer && last.to == buffer.buffer &&
        last.region.srcOffset + last.region.size == from.offset &&
        last.region.dstOffset + last.region.size == offset) {
      last.region.size += from.size;
      return;
    }
  }
  buffer_copies_.push_back({from.buffer, buffer.buffer, {from.offset, offset, from.size}});
}

Slice Uploader::stage_pixels(const Image& image, Alpha alpha) {
  gpu_.stats.uploaded_bytes += image.pixels.size();
  const Staged staged = stage(std::as_bytes(std::span(image.pixels)), 16);
  if (alpha == Alpha::Premultiply && image.format == PixelFormat::Rgba8) {
    detail::premultiply_copy(image.pixels, staged.data);
  }
  return staged.slice;
}

void Uploader::fill(const Resource& texture, const Image& image, Alpha alpha) {
  image_copies_.push_back({stage_pixels(image, alpha), &texture, whole(image.size), true});
}

void Uploader::patch(const Resource& texture, PixelVec offset, const Image& image, Alpha alpha) {
  const PixelRect region{offset.x, offset.y, image.size.x, image.size.y};
  image_copies_.push_back({stage_pixels(image, alpha), &texture, region, false});
}

void Uploader::flush(VkCommandBuffer commands) {
  for (const ImageCopy& copy : image_copies_) record(commands, copy);
  image_copies_.clear();
  if (buffer_copies_.empty()) return;

  constexpr VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_TRANSFER_BIT;
  constexpr VkPipelineStageFlags2 vertices = VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT;
  constexpr VkAccessFlags2 written = VK_ACCESS_2_TRANSFER_WRITE_BIT;
  gpu_.barrier(commands, vertices | transfer, written, transfer, written);
  std::vector<VkBufferCopy> regions;
  for (auto copy = buffer_copies_.begin(); copy != buffer_copies_.end(); ++copy) {
    regions.push_back(copy->region);
    const auto next = copy + 1;
    if (next != buffer_copies_.end() && next->from == copy->from && next->to == copy->to) continue;
    gpu_.vk.vkCmdCopyBuffer(commands, copy->from, copy->to, count_of(regions), regions.data());
    regions.clear();
  }
  gpu_.barrier(commands, transfer, written, vertices,
               VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_INDEX_READ_BIT);
  buffer_copies_.clear();
}

void Uploader::record(VkCommandBuffer commands, const ImageCopy& copy) const {
  const Resource& texture = *copy.to;
  const auto transition = [&](const ImageState& from, const ImageState& to) {
    gpu_.barrier(commands, image_barrier(texture.image, texture.desc.format, from, to));
  };
  transition(copy.fresh ? ImageState{} : sampled, copy_target);
  const VkBufferImageCopy region{.bufferOffset = copy.from.offset,
                                 .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageOffset = {copy.region.x, copy.region.y, 0},
                                 .imageExtent = to_extent_3d(copy.region.size())};
  gpu_.vk.vkCmdCopyBufferToImage(commands, copy.from.buffer, texture.image, copy_target.layout, 1,
                                 &region);
  if (texture.levels > 1) record_mipmaps(commands, texture);
  transition(texture.levels > 1 ? copy_source : copy_target, sampled);
}

// Leaves every level as a copy source.
void Uploader::record_mipmaps(VkCommandBuffer commands, const Resource& texture) const {
  for (std::uint32_t level = 0; level < texture.levels; ++level) {
    auto barrier = image_barrier(texture.image, texture.desc.format, copy_target, copy_source);
    barrier.subresourceRange.baseMipLevel = level;
    barrier.subresourceRange.levelCount = 1;
    gpu_.barrier(commands, barrier);
    if (level + 1 == texture.levels) break;
    const VkImageBlit blit{{VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                           {{}, level_end(texture.desc.size, level)},
                           {VK_IMAGE_ASPECT_COLOR_BIT, level + 1, 0, 1},
                           {{}, level_end(texture.desc.size, level + 1)}};
    gpu_.vk.vkCmdBlitImage(commands, texture.image, copy_source.layout, texture.image,
                           copy_target.layout, 1, &blit, VK_FILTER_LINEAR);
  }
}

}  // namespace zui::render
