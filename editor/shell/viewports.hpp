#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <zui/gizmo/scene_viewport.hpp>
#include <zui/ui/dock_layout.hpp>

#include "kit_commands.hpp"

namespace editor {

/// The panels that show the scene, each with a camera of its own. The first is always open.
class Viewports {
 public:
  static constexpr std::array<std::string_view, 4> panel_names{"Scene", "Scene 2", "Scene 3",
                                                               "Scene 4"};

  /// Two by two, with all but the first closed.
  static zui::DockNode default_node();

  /// The one that the pointer is in, or that was used last.
  zui::gizmo::SceneViewport& current() { return views.at(current_); }
  /// current() if that OS window shows it or no other, or else the first one that it shows.
  zui::gizmo::SceneViewport& current_in(zui::Id window);
  /// The OS window that showed `view` in the last pass, if any did.
  std::optional<zui::Id> window_of(const zui::gizmo::SceneViewport& view) const;
  /// Has all but the first look at `bounds` from the top, the front and the right.
  void frame_others(const zui::Bounds& bounds);

  /// Declares "One viewport" and "Four viewports". Call it in each pass, before the panels.
  void declare(zui::Ui& ui, zui::DockLayout& layout);
  /// Shows the tools for the main window's viewports, if several are open. One alone has them
  /// inside, and so has one that is torn off.
  void shared_toolbar(zui::Ui& ui, zui::EditorSession& session) const;
  /// The body of each of their panels.
  void panel(zui::Ui& ui, zui::EditorSession& session, KitCommands& kit);

  std::array<zui::gizmo::SceneViewport, panel_names.size()> views{
      zui::gizmo::SceneViewport(), zui::gizmo::SceneViewport(), zui::gizmo::SceneViewport(),
      zui::gizmo::SceneViewport()};

 private:
  std::size_t current_ = 0;
  bool several_ = false;
  bool shares_toolbar_ = false;
  std::array<std::optional<zui::Id>, panel_names.size()> windows_;
  /// One that the last pass showed; the current one, if it did.
  std::optional<std::size_t> shown_;
  std::optional<std::size_t> chosen_;
};

}  // namespace editor
