#pragma once

#include <vector>

#include <zui/render_data/draw_list.hpp>
#include <zui/render_data/pick.hpp>
#include <zui/render_data/scene_view.hpp>
#include <zui/render_data/texture.hpp>

namespace zui {

/// Everything that the renderer needs for one picture, as plain values.
struct Frame {
  DrawList ui{};                                 ///< The UI's shapes and text.
  std::vector<SceneView> views{};                ///< The 3D views, which the UI shows as images.
  std::vector<TextureUpdate> texture_updates{};  ///< Applied in order, before drawing.
  std::vector<PickRequest> picks{};              ///< Answered in FrameResults::picks.
  std::vector<RequestId> screenshots{};          ///< Each requests a copy of the finished picture.

  /// Takes over the updates and requests of an older frame that will not be drawn, and puts them
  /// before this frame's own. Superseded updates are dropped, so a backlog stays small.
  void absorb(Frame&& skipped);
};

/// A copy of a finished picture.
struct Screenshot {
  RequestId id{};  ///< The entry of Frame::screenshots that requested it.
  Image image{};   ///< The pixels.
};

/// The results of earlier frames' requests.
struct FrameResults {
  std::vector<PickResult> picks{};
  std::vector<Screenshot> screenshots{};
};

}  // namespace zui
