#pragma once

#include <span>

#include <zui/render_data/texture.hpp>

#include "gpu/gpu.hpp"

namespace zui::render {

/// Part of a buffer.
struct Slice {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  VkDeviceSize size = 0;
};

enum class Alpha : std::uint8_t { Keep, Premultiply };

/// Carries one frame's data to the device. Copies wait in a queue until flush records them.
class Uploader {
 public:
  explicit Uploader(Gpu& gpu);

  /// Lets go of the staging memory so far, which then lasts until the current frame has finished.
  void release() { block_.reset(); }

  /// Data that shaders read in place, during this frame only.
  Slice stream(std::span<const std::byte> bytes);
  template <class T>
  Slice stream_value(const T& value) {
    return stream(std::as_bytes(std::span(&value, 1)));
  }

  /// The writes of one frame must not overlap.
  void write(const Resource& buffer, VkDeviceSize offset, std::span<const std::byte> bytes);
  /// Fills a new texture and its mipmaps. Between flushes, textures are ready to sample.
  void fill(const Resource& texture, const Image& image, Alpha alpha);
  void patch(const Resource& texture, PixelVec offset, const Image& image, Alpha alpha);

  bool pending() const { return !buffer_copies_.empty() || !image_copies_.empty(); }
  void flush(VkCommandBuffer commands);

 private:
  struct Staged {
    Slice slice;
    std::byte* data = nullptr;
  };
  struct BufferCopy {
    VkBuffer from = VK_NULL_HANDLE;
    VkBuffer to = VK_NULL_HANDLE;
    VkBufferCopy region{};
  };
  struct ImageCopy {
    Slice from;
    const Resource* to = nullptr;
    PixelRect region{};
    bool fresh = false;
  };

  Staged stage(std::span<const std::byte> bytes, VkDeviceSize alignment);
  Slice stage_pixels(const Image& image, Alpha alpha);
  void record(VkCommandBuffer commands, const ImageCopy& copy) const;
  void record_mipmaps(VkCommandBuffer commands, const Resource& texture) const;

  Gpu& gpu_;
  VkDeviceSize binding_alignment_;
  Buffer block_;
  VkDeviceSize block_used_ = 0;
  std::vector<BufferCopy> buffer_copies_;
  std::vector<ImageCopy> image_copies_;
};

}  // namespace zui::render
