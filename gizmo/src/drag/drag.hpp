#pragma once

#include <optional>

#include <zui/gizmo/gizmo.hpp>

#include "drag/batch.hpp"
#include "drag/tracker.hpp"
#include "drag/typed_number.hpp"
#include "handles/picture.hpp"

namespace zui::gizmo::detail {

/// Whether one number says how far the handle is dragged.
inline bool takes_number(const HandleInfo& info) {
  return info.motion != Motion::Move || info.form == Form::Axis;
}

/// `change` with its distance, angle or ratio set to `number`.
Change with_number(Change change, const HandleInfo& info, double number);

/// One gesture on one handle: what was captured at the press, and the change it has come to.
class Drag {
 public:
  /// `source` is the vertex of the selection that snaps to the scene, in place of the pivot.
  Drag(const Layout& layout, const View& view, const Settings& settings, Handle handle,
       Vec2d pointer, const std::optional<glm::dvec3>& source);

  /// Takes in the pointer and the keys and previews the result. Says whether `batch` changed.
  bool advance(const Input& input, const HostScene& scene, Batch& batch);

  const HandleInfo& info() const { return *info_; }
  const Settings& settings() const { return settings_; }
  /// The change that is being previewed.
  const Change& change() const { return change_; }
  /// Whether the latest change asked for was more than a TRS can hold.
  bool sheared() const { return sheared_; }
  const TypedNumber& typed() const { return typed_; }
  /// Whether shear was refused, so that the preview is of an earlier change.
  bool rejected() const { return sheared_ && settings_.shear == Shear::Reject; }
  /// False while the preview is not of what has been typed.
  bool can_commit() const { return typed_.text().empty() || (typed_.value() && !rejected()); }
  /// Where the gizmo is now: a move carries it along.
  Placement placement() const;
  Marks marks() const;

 private:
  enum class Magnet : std::uint8_t { None, Vertex, Surface };

  void find_snap_point(const Input& input, bool pointer_moved, const HostScene& scene);
  Change wanted_change(bool ctrl) const;
  Change stepped(Change change) const;
  glm::dvec3 stepped_on_grid(glm::dvec3 distances) const;
  glm::dvec3 offset() const { return layout_.placement.axes * change_.distances; }

  Layout layout_;
  View view_;
  Settings settings_;
  const HandleInfo* info_;
  /// Relative to the pivot at the press, as is the snap point.
  std::optional<glm::dvec3> source_;
  Tracker tracker_;
  Vec2d press_;
  Vec2d pointer_;
  bool has_moved_ = false;
  Magnet magnet_ = Magnet::None;
  std::optional<glm::dvec3> snap_point_{};
  TypedNumber typed_;
  Change wanted_;
  Change change_;
  /// Whether the batch shows `change_`.
  bool previewed_ = true;
  bool sheared_ = false;
};

}  // namespace zui::gizmo::detail
