#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <zui/gizmo/gizmo.hpp>

/// A few boxes to select and drag, with an undo stack, in Dear ImGui.
class BoxEditor {
 public:
  BoxEditor();

  /// Call between ImGui::NewFrame and ImGui::Render.
  void frame(bool window_focused);

  const std::vector<zui::Trs>& boxes() const { return boxes_; }
  const zui::gizmo::Gizmo& gizmo() const { return gizmo_; }
  std::size_t undo_steps() const { return undo_.size(); }

 private:
  /// The transforms to swap back in. Swapping twice is a redo.
  struct Step {
    std::vector<zui::gizmo::TargetId> ids;
    std::vector<zui::Trs> transforms;
  };

  void panel();
  void run_gizmo(const zui::gizmo::View& view, bool window_focused);
  void take(const zui::gizmo::Edit& edit);
  void travel(std::vector<Step>& from, std::vector<Step>& to);
  void draw_boxes(const zui::gizmo::View& view) const;
  void draw_gizmo();

  std::vector<zui::Trs> boxes_;
  /// Indices of boxes. The last is the active one.
  std::vector<std::size_t> selection_{0, 1};
  std::vector<Step> undo_;
  std::vector<Step> redo_;
  zui::gizmo::Gizmo gizmo_;
  zui::gizmo::Settings settings_{.pivot = zui::gizmo::Pivot::Median};
  std::vector<zui::gizmo::ScreenVertex> triangles_;
};
