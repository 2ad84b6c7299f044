#pragma once

#include <vector>

#include <zui/render_data/draw_list.hpp>
#include <zui/render_data/pick.hpp>
#include <zui/render_data/scene_view.hpp>
#include <zui/render_data/texture.hpp>

namespace zui {

/// Everything that the renderer needs for one picture, as plain values.
struct Frame {
  DrawList ui{};
  std::vector<SceneView> views{};
  std::vector<TextureUpdate> texture_updates{};
  std::vector<PickRequest> picks{};
  /// Each asks for a copy of the finished picture.
  std::vector<RequestId> screenshots{};

  /// Takes over the updates and requests of an older frame that will never be drawn, ahead of this
  /// frame's own. Updates that a later one makes pointless are dropped, so a backlog stays small.
  void absorb(Frame&& skipped);
};

struct Screenshot {
  RequestId id{};
  Image image{};
};

/// The answers to earlier frames' requests.
struct FrameResults {
  std::vector<PickResult> picks{};
  std::vector<Screenshot> screenshots{};
};

}  // namespace zui
