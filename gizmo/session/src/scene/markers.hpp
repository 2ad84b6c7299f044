#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/debug_draw.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo::detail {

/// The small wire shapes that stand for lights, cameras and empties in one viewport. A node that
/// only groups others has none.
class Markers {
 public:
  /// A scene with more shows those nearest to the camera, with lights and cameras first.
  static constexpr std::size_t max_shown = 256;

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

  void find_candidates(const zui::Scene& scene);
  void choose(const zui::Scene& scene, const View& view);

  std::optional<Stamp> stamp_;
  std::vector<EntityId> candidates_;
  std::vector<EntityId> shown_;
  DebugDraw drawing_;
};

}  // namespace zui::gizmo::detail
