#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gpu/gpu.hpp"

namespace zui::render {

enum class Use : std::uint8_t { Color, Depth, Resolve, Sample, CopyFrom, CopyTo };

struct Access {
  ImageId image = ImageId::None;
  Use use = Use::Sample;
  /// For a write: whether it replaces the whole image, so that earlier writes are not needed.
  bool replaces = false;
};

struct PassNode {
  std::string_view name{};
  std::vector<Access> accesses{};
  bool keep = false;
};

struct ImageNode {
  ImageDesc desc{};
  /// An imported image outlives the frame, so whatever writes to it is needed.
  bool imported = false;
  VkImageLayout initial_layout = VK_IMAGE_LAYOUT_UNDEFINED;
  VkImageLayout final_layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

struct Barrier {
  ImageId image = ImageId::None;
  ImageState from{};
  ImageState to{};
};

/// What the pool must provide. Transient images that are never needed at once share a slot.
struct Slot {
  ImageDesc desc{};
  VkImageUsageFlags usage = 0;

  friend bool operator==(const Slot&, const Slot&) = default;
};

struct Plan {
  static constexpr std::size_t no_slot = ~std::size_t{0};

  struct Step {
    std::size_t pass = 0;
    std::vector<Barrier> barriers{};
  };

  std::vector<Step> steps{};
  /// Leaves the imported images in their final layouts.
  std::vector<Barrier> closing_barriers{};
  std::vector<Slot> slots{};
  /// By image.
  std::vector<std::size_t> slot_of{};
};

inline std::size_t index_of(ImageId image) { return static_cast<std::size_t>(image); }
ZUI_RENDER_API ImageState state_for(Use use);

/// Orders and culls passes, and works out their barriers and transient images. It needs no device.
///
/// Writes to an image keep their declared order. A read sees the last write declared before it, or
/// if the image has no contents by then, the last write of all.
ZUI_RENDER_API Result<Plan> compile(std::span<const PassNode> passes,
                                    std::span<const ImageNode> images);

}  // namespace zui::render
