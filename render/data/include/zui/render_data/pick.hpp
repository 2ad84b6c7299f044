#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <zui/render_data/scene_view.hpp>

namespace zui {

/// Chosen by whoever asks, and repeated in the answer.
enum class RequestId : std::uint64_t {};

/// What the pick pass writes for a pixel: one more than the slot of the instance there.
enum class PickToken : std::uint32_t { Nothing };

/// A point on the renderer's timeline. Later frames have greater values.
enum class TimelineValue : std::uint64_t {};

/// Says what the tokens of one frame stood for, however the scene has changed since.
class PickFrameTable {
 public:
  PickFrameTable() = default;
  explicit PickFrameTable(ChunkedArray<MeshInstance> instances)
      : instances_(std::move(instances)) {}

  /// None for PickToken::Nothing and for a token that the frame did not have.
  InstanceOwner owner_of(PickToken token) const {
    const auto number = static_cast<std::size_t>(token);
    if (number == 0 || number > instances_.size()) return InstanceOwner::None;
    return instances_[number - 1].owner;
  }

 private:
  ChunkedArray<MeshInstance> instances_;
};

/// Asks what is nearest in each pixel of `region`. It carries its own scene and camera, so the
/// answer is about what the user saw even when the frame that asked is skipped.
struct PickRequest {
  RequestId id{};
  SceneSnapshot scene{};
  Camera camera{};
  PixelVec view_size{};
  /// In the view's physical pixels. Pixels outside the view give PickToken::Nothing.
  PixelRect region{};
};

/// Every PickRequest gets exactly one, some frames later.
struct PickResult {
  RequestId id{};
  /// The request's region, row by row.
  std::vector<PickToken> tokens{};
  PickFrameTable table{};
  /// The frame that drew the tokens, and how far the GPU had come when they were read.
  TimelineValue drawn_at{};
  TimelineValue read_at{};
};

}  // namespace zui
