#pragma once

#include <string_view>
#include <vector>

#include <zui/render_data/pick.hpp>
#include <zui/render_data/scene_view.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

struct ViewportOptions {
  BoxKey key{};
  Size width = grow();
  Size height = grow();
  Cursor cursor = Cursor::Arrow;
};

/// A viewport as this pass finds it.
struct Viewport {
  /// In logical window pixels: exactly `pixels` over `scale`. Both are empty before the first
  /// layout, in a pass that is never painted.
  Rectd bounds{};
  PixelRect pixels{};
  float scale = 1;
  Response response{};
  PointerInput pointer{};

  /// The pixel of the viewport's image under a position in the window.
  PixelVec texel_at(Vec2d position) const;
};

/// A focusable area for a 3D view, which takes every button and the wheel. `body` runs with it as
/// the current box: it reads keys, shows an image, and declares overlays, which are clipped to it.
void viewport(Ui& ui, std::string_view name, const ViewportOptions& options,
              FunctionRef<void(const Viewport&)> body, CallSite site = CallSite::current());

/// Has the renderer draw `view` into the current box, which is `viewport`'s. The view's texture,
/// size and scale are filled in here. Call it before painting anything over it.
void show_scene(Ui& ui, const Viewport& viewport, SceneView view);

/// Sends a pick with this frame. Its answer comes back through take_pick_results() in the same box.
void request_pick(Ui& ui, PickRequest request);
std::vector<PickResult> take_pick_results(Ui& ui);

}  // namespace zui
