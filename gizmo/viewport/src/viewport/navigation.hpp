#pragma once

#include <cstdint>

#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/view_camera.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/ui/widgets/viewport.hpp>

namespace zui::gizmo::detail {

/// Moves a viewport's camera with the pointer and the keys.
class Navigation {
 public:
  /// Runs one pass. While `locked`, nothing moves the camera.
  void update(Ui& ui, const Viewport& viewport, ViewCamera& camera, bool locked);
  bool active() const { return gesture_ != Gesture::None; }
  /// Of the live gesture.
  Status status() const;

 private:
  enum class Gesture : std::uint8_t { None, Orbit, Pan, Fly };

  void drag_to(Vec2d position, const Viewport& viewport, ViewCamera& camera);
  void fly(Ui& ui, ViewCamera& camera);

  Gesture gesture_ = Gesture::None;
  Vec2d pointer_{};
  /// In distances to the target for each second, since `flown_at_`.
  glm::dvec3 velocity_{0};
  Seconds flown_at_{};
  double speed_ = 0.75;
};

/// Declares the commands that frame the scene and choose a side or a projection.
void view_commands(Ui& ui, const EditorSession& session, const Viewport& viewport,
                   ViewCamera& camera, bool locked);

/// Declares the six balls in the viewport's corner. A click on one looks from that side.
void axis_ball(Ui& ui, ViewCamera& camera, const Palette& palette, bool locked);

}  // namespace zui::gizmo::detail
