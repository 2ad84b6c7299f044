#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/edit_phase.hpp>
#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>
#include <zui/gizmo/drawing.hpp>
#include <zui/gizmo/settings.hpp>
#include <zui/gizmo/target.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo {

/// The pointer and the keys, for one frame or one event.
struct Input {
  /// In logical pixels. During a drag it may be outside the viewport and the window.
  Vec2d pointer{};
  /// A panel or a popup is in the way, or the pointer is busy. A live drag ignores this.
  bool blocked = false;
  /// The left button went down since the last update.
  bool pressed = false;
  /// The left button is held. A drag ends with the first update in which it is not.
  bool down = false;
  /// Held keys: Ctrl inverts snapping, Shift slows the drag, and V and C snap to the scene.
  bool ctrl = false;
  bool shift = false;
  bool snap_to_vertex = false;
  bool snap_to_surface = false;
  /// UTF-8 typed since the last update, with 0x08 for each Backspace. Letters are ignored until a
  /// number has begun.
  std::string_view typed{};
  /// Enter was pressed.
  bool confirm = false;
  /// Escape or the right button was pressed, or focus or capture was lost.
  bool cancel = false;
  /// Another update follows in this frame. A drag follows the pointer now, and works out the
  /// targets then, so that a large selection costs the same however often the mouse reports.
  bool more_follows = false;
};

/// What one call did to the roots of the selection. On `changed`, store `after`; on `committed`,
/// record one undo step. A drag that ends where it began is `cancelled`. The spans are parallel,
/// and valid until the next update, cancel or apply.
struct Edit {
  EditPhases phases{};
  /// The handle that is dragged, whenever there is a phase.
  Handle handle = Handle::MoveX;
  std::span<const TargetId> ids{};
  /// Local transforms at the press, and now. After a cancel they are equal bit for bit.
  std::span<const Trs> before{};
  std::span<const Trs> after{};
  /// Why a press on a handle began no drag, or why a drag ended with nothing done. Otherwise empty.
  std::string_view refusal{};
};

/// One number of a measurement.
struct Reading {
  /// "X", "XY", "XYZ", "U", "View" or "Free".
  std::string label{};
  Color color{};
  /// Metres, degrees or a ratio, according to the motion.
  double value = 0;
  /// "+1.500 m", "-45.0°" or "×2.000".
  std::string text{};
};

/// How far a live drag has come.
struct Measurement {
  Motion motion = Motion::Move;
  /// Two for a plane move, three for a free move, and otherwise one.
  std::vector<Reading> readings{};
  /// All the readings in a line: "X +1.500 m".
  std::string text{};
  /// The text typed so far, or empty.
  std::string typed{};
  /// Sentences for the user.
  std::vector<std::string> warnings{};
};

/// A key that applies now, for a status bar: "Ctrl" and "snap". Plain advice has no key.
struct KeyHint {
  std::string_view key{};
  std::string_view action{};
};

/// Moves, turns and scales the caller's objects. Keep one for each viewport; they share nothing.
class Gizmo {
 public:
  Gizmo();
  ~Gizmo();
  Gizmo(Gizmo&& other) noexcept;
  Gizmo& operator=(Gizmo&& other) noexcept;

  /// Copies the selection, whose last target is the active one. Call it every frame, or only when
  /// the selection, a transform or a bound has changed, as after a commit. During a drag the same
  /// IDs change nothing, and any others make the next update cancel. It fails, leaving no
  /// selection, for a repeated ID, a cycle, a grid in company, or a number that is not finite.
  Result<> set_targets(std::span<const Target> targets, const HostScene& scene = {});
  /// The same for a selection too large to list. `target` may be asked for each index twice.
  Result<> set_targets(std::size_t count, FunctionRef<Target(std::size_t)> target,
                       const HostScene& scene = {});

  /// Hovers, begins, continues or ends a drag. An idle update takes the same time for any number
  /// of targets, and a pointer move allocates nothing.
  Edit update(const View& view, const Input& input, const Settings& settings = {},
              const HostScene& scene = {});

  /// Ends a live drag now and gives back its before-values: call it ahead of an undo, a save, a
  /// load or a change of mode. With no drag, the edit has no phases.
  Edit cancel();

  /// A whole edit in one call, as if `value` had been typed into a drag of `handle`. Fails during
  /// a drag, for a plane or free move or the trackball, and for whatever a drag would refuse.
  Result<Edit> apply(Handle handle, double value, const Settings& settings = {});

  // The rest describe the gizmo as the last update left it.

  /// The handle under the pointer, or the dragged one. While there is one, do not pick objects.
  std::optional<Handle> hovered() const;
  /// The dragged handle. While there is one, hold the pointer's capture and do not navigate.
  std::optional<Handle> active() const;
  /// Where the gizmo stands in the world, or nothing when there is no selection.
  std::optional<glm::dvec3> pivot() const;
  /// Nothing unless a drag is live.
  std::optional<Measurement> measurement() const;
  /// The keys that apply to the live drag or the hovered handle.
  std::vector<KeyHint> key_hints() const;
  /// A pointer position that grabs `handle`, well clear of the others, or nothing if none does.
  std::optional<Vec2d> grab_point(Handle handle) const;

  /// Replaces `instances` with the handles and the marks of a drag, in drawing order.
  void draw(std::vector<Instance>& instances) const;
  /// The same picture as screen triangles: see triangulate.
  void draw(std::vector<ScreenVertex>& triangles, double scale = 1) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zui::gizmo
