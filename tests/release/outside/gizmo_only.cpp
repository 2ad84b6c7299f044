// Drags the X arrow, with nothing of ZUI but zui::gizmo_core.

#include <array>
#include <cmath>
#include <cstdio>

#include <zui/gizmo/gizmo.hpp>

int main() {
  // The default camera is 10 m away and sees 10 m there, so a metre is 100 pixels.
  const zui::gizmo::View view{.viewport = {0, 0, 1000, 1000}};
  const std::array<zui::gizmo::Target, 1> targets{};
  zui::gizmo::Gizmo gizmo;
  if (!gizmo.set_targets(targets)) return 1;

  gizmo.update(view, {});
  const zui::Vec2d grab = gizmo.grab_point(zui::gizmo::Handle::MoveX).value();
  const zui::Vec2d drop = grab + zui::Vec2d{150, 0};
  gizmo.update(view, {.pointer = grab, .pressed = true, .down = true});
  gizmo.update(view, {.pointer = drop, .down = true});
  const zui::gizmo::Edit edit = gizmo.update(view, {.pointer = drop});
  if (!edit.phases.committed) return 1;

  const double moved = edit.after[0].translation.x;
  std::printf("moved %g m\n", moved);
  return std::abs(moved - 1.5) < 1e-9 ? 0 : 1;
}
