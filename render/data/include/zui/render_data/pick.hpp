#pragma once

#include <cstdint>
#include <vector>

#include <zui/render_data/scene_view.hpp>

namespace zui {

/// Matches a result to its request. The requester chooses the value.
enum class RequestId : std::uint64_t {};

/// The value that the pick pass writes for a pixel: the index of the instance there, plus one.
enum class PickToken : std::uint32_t { Nothing };

/// A point on the renderer's timeline. Later frames have greater values.
enum class TimelineValue : std::uint64_t {};

/// Maps one frame's pick tokens to their owners, even if the scene has changed since.
class PickFrameTable {
 public:
  PickFrameTable() = default;
  explicit PickFrameTable(ChunkedArray<MeshInstance> instances);

  /// Returns InstanceOwner::None for PickToken::Nothing, and for a token that the frame lacked.
  InstanceOwner owner_of(PickToken token) const;

 private:
  ChunkedArray<MeshInstance> instances_;
};

/// Asks which instance is nearest in each pixel of `region`. It has its own scene and camera, so
/// the result matches what the user saw, even if the requesting frame is skipped.
struct PickRequest {
  RequestId id{};         ///< Repeated in PickResult::id.
  SceneSnapshot scene{};  ///< The scene to pick in.
  Camera camera{};        ///< The camera to pick with.
  PixelVec view_size{};   ///< The whole view's size, in physical pixels.
  PixelRect region{};  ///< In the view's physical pixels. Those outside it give PickToken::Nothing.
};

/// The answer to a PickRequest. Every request gets exactly one, some frames later.
struct PickResult {
  RequestId id{};                   ///< From PickRequest::id.
  std::vector<PickToken> tokens{};  ///< One for each pixel of the region, row by row.
  PickFrameTable table{};           ///< Converts the tokens to owners.
  TimelineValue drawn_at{};         ///< The frame that drew the tokens.
  TimelineValue read_at{};          ///< How far the GPU had come when the tokens were read.
};

}  // namespace zui
