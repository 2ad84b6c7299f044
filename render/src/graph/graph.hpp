#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gpu/pass_timer.hpp"
#include "gpu/uploader.hpp"
#include "graph/compile.hpp"

namespace zui::render {

/// Keeps transient images from one frame to the next.
class ImagePool {
 public:
  explicit ImagePool(Gpu& gpu) : gpu_(gpu) {}

  /// A distinct image for each slot. Images that have fallen out of use are dropped.
  std::vector<const Resource*> acquire(std::span<const Slot> slots);

 private:
  struct Entry {
    Slot slot;
    Texture texture;
    std::uint64_t last_frame = 0;
  };

  Gpu& gpu_;
  std::vector<Entry> entries_;
};

/// One frame's passes. Adding a pass registers it; record compiles the graph and runs it.
class Graph {
 public:
  explicit Graph(Gpu& gpu) : gpu_(gpu) {}

  ImageId create_image(const ImageDesc& desc);
  ImageId import_image(VkImage image, VkImageView view, const ImageDesc& desc,
                       VkImageLayout initial_layout, VkImageLayout final_layout);
  /// A texture that is ready to sample between frames. `fresh` says that it holds nothing yet.
  ImageId import_texture(const Resource& texture, bool fresh);

  /// Whether the pass chose to take part.
  bool add(std::shared_ptr<Pass> pass, const PassView& view = {});
  void record(VkCommandBuffer commands, ImagePool& pool, Uploader& uploader, PassTimer& timer);
  /// Within a pass's record_draw: has the device finish what was drawn before it goes on.
  void finish_draws(VkCommandBuffer commands) const;

 private:
  class Builder;
  class Context;

  struct Attachment {
    ImageId image = ImageId::None;
    std::optional<VkClearValue> clear{};
    ImageId resolve = ImageId::None;
  };
  struct Entry {
    std::shared_ptr<Pass> pass;
    PassView view{};
    std::vector<Attachment> colors{};
    std::optional<Attachment> depth{};
    std::optional<PixelRect> area{};
  };
  struct Handles {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
  };

  void record_barriers(VkCommandBuffer commands, std::span<const Barrier> barriers) const;
  void record_rendering(const Entry& entry, const Plan::Step& step, const Context& context);

  Gpu& gpu_;
  std::vector<PassNode> nodes_;
  std::vector<Entry> entries_;
  std::vector<ImageNode> images_;
  std::vector<Handles> handles_;
  /// During record_draw: what takes its rendering up again.
  const VkRenderingInfo* resumption_ = nullptr;
};

}  // namespace zui::render
