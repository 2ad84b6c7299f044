#pragma once

#include <string_view>
#include <vector>

#include <zui/render_data/pick.hpp>
#include <zui/render_data/scene_view.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// Options for viewport().
struct ViewportOptions {
  BoxKey key{};                   ///< Identity among siblings. Default: from the call site.
  Size width = grow();            ///< Default: fills the available width.
  Size height = grow();           ///< Default: fills the available height.
  Cursor cursor = Cursor::Arrow;  ///< The pointer's shape over the viewport.
};

/// A viewport's place and input in this pass. Before the first layout, in a pass that is never
/// painted, `bounds` and `pixels` are empty.
struct Viewport {
  Rectd bounds{};          ///< In logical window pixels: exactly `pixels` divided by `scale`.
  PixelRect pixels{};      ///< In physical window pixels.
  float scale = 1;         ///< Physical pixels per logical pixel.
  Response response{};     ///< From interact().
  PointerInput pointer{};  ///< From pointer_input().

  /// Converts a position in logical window pixels to a pixel of the viewport's image.
  PixelVec texel_at(Vec2d position) const;
};

/// A focusable area for a 3D view, which takes all pointer buttons and the wheel. `body` runs with
/// it as the current box, to read input, show an image and declare overlays, which are clipped.
///
///     viewport(ui, "Scene", {}, [&](const Viewport& area) { show_scene(ui, area, scene_view); });
void viewport(Ui& ui, std::string_view name, const ViewportOptions& options,
              FunctionRef<void(const Viewport&)> body, CallSite site = CallSite::current());
inline void viewport(Ui& ui, std::string_view name, FunctionRef<void(const Viewport&)> body,
                     CallSite site = CallSite::current()) {
  viewport(ui, name, {}, body, site);
}

/// Renders `view` into the viewport, which must be the current box. It fills in the view's texture,
/// size and scale. Call it before painting anything over the scene.
void show_scene(Ui& ui, const Viewport& viewport, SceneView view);

/// Asks the renderer which objects are under some pixels. See take_pick_results().
///
///     request_pick(ui, {.scene = scene_view.scene, .camera = scene_view.camera,
///                       .view_size = {800, 600}, .region = {400, 300, 1, 1}});
void request_pick(Ui& ui, PickRequest request);
/// Returns the results that have arrived for the current box's earlier request_pick() calls.
///
///     for (const PickResult& result : take_pick_results(ui)) choice = result.tokens.size();
std::vector<PickResult> take_pick_results(Ui& ui);

}  // namespace zui
