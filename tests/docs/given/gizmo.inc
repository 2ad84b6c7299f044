#include <zui/gizmo/gizmo.hpp>

struct Given {
  std::vector<zui::gizmo::Target> targets;
  std::vector<zui::gizmo::ScreenVertex> triangles;
  zui::Camera camera;
  zui::Rectd viewport;
  zui::Vec2d mouse;
  bool clicked, held;
  using Ids = std::span<const zui::gizmo::TargetId>;
  void store(Ids, std::span<const zui::Trs>);
  void push_undo(Ids, std::span<const zui::Trs>, std::span<const zui::Trs>);
};
