#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/detail/copy_transaction.hpp>
#include <zui/gizmo/viewport_gizmo.hpp>

namespace zui::gizmo::detail {

/// Puts a viewport's gizmo on the session's selection, and makes each drag one transaction.
/// Dropping it cancels the drag.
class Editing {
 public:
  /// Runs one pass. The session has the outcome when it returns.
  Edit update(Ui& ui, EditorSession& session, const Viewport& viewport, const Camera& camera);

  ViewportGizmo& bridge() { return bridge_; }
  const Gizmo& gizmo() const { return bridge_.gizmo(); }
  bool dragging() const { return gizmo().active().has_value(); }
  /// The live drag's step: "Move Crate 2".
  const std::string& label() const { return label_; }
  /// Why the selection has no gizmo, or empty.
  const std::string& fault() const { return fault_; }

 private:
  /// What the targets depend on.
  struct Stamp {
    Revision epoch = 0;
    Revision selection = 0;
    SceneRevisions scene{};
    bool with_bounds = false;

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  void refresh_targets(const EditorSession& session, const Settings& settings,
                       const HostScene& scene);
  bool begin(EditorSession& session, const Edit& edit, bool copy);
  Result<> preview(const Edit& edit);
  Transaction& transaction();

  ViewportGizmo bridge_;
  std::optional<Stamp> stamp_;
  TransformTransaction entities_;
  GridTransaction grid_;
  CopyTransaction copies_;
  std::string label_;
  std::string fault_;
};

}  // namespace zui::gizmo::detail
