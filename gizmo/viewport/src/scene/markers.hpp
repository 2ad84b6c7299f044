#pragma once

#include <optional>

#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/debug_draw.hpp>
#include <zui/gizmo/view.hpp>

#include "scene/marker_choice.hpp"

namespace zui::gizmo::detail {

/// The small wire shapes that stand for lights, cameras and empties in one viewport. A node that
/// only groups others has none.
class Markers {
 public:
  /// Does nothing while the scene, the selection and the view stay the same.
  void update(const EditorSession& session, const View& view, const SceneColors& colors);
  const DebugDraw& drawing() const { return drawing_; }
  /// The pickable entity whose marker shows under `pointer`, or none.
  EntityId under(EditorSession& session, const View& view, Vec2d pointer) const;

 private:
  struct Stamp {
    SceneRevisions scene{};
    Revision selection = 0;
    bool previewing = false;
    View view{};
    SceneColors colors{};

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  std::optional<Stamp> stamp_;
  MarkerChoice choice_;
  DebugDraw drawing_;
};

}  // namespace zui::gizmo::detail
