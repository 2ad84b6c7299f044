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
#include <zui/base/owned_text.hpp>
#include <zui/base/result.hpp>
#include <zui/gizmo/drawing.hpp>
#include <zui/gizmo/settings.hpp>
#include <zui/gizmo/target.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo {

/// The state of the pointer and the keys, for one frame or one event.
struct Input {
  Vec2d pointer{};  ///< In logical pixels. During a drag it may be outside the window.
  /// Something else has the pointer, such as a popup. Ignored during a drag.
  bool blocked = false;
  bool pressed = false;          ///< The left button went down since the last update.
  bool down = false;             ///< The left button is held. A drag ends as soon as this is false.
  bool ctrl = false;             ///< Ctrl is held, which inverts Snap::enabled.
  bool shift = false;            ///< Shift is held, which slows the drag.
  bool snap_to_vertex = false;   ///< V is held; see HostScene::nearest_vertex().
  bool snap_to_surface = false;  ///< C is held; see HostScene::surface_hit().
  /// UTF-8 typed since the last update, with U+0008 for each Backspace. Letters are ignored until a
  /// number has begun.
  OwnedText typed{};
  bool confirm = false;  ///< Enter was pressed.
  bool cancel = false;   ///< Escape or the right button was pressed, or focus or capture was lost.
  /// Another update follows in this frame. The drag then tracks the pointer but leaves the targets
  /// to that update, so the cost of a large selection does not grow with the mouse's report rate.
  bool more_follows = false;
};

/// What one call did to the selection's roots (the targets with no selected ancestor). On
/// `changed`, store `after`. On `committed`, record one undo step. A drag that ends where it began
/// is `cancelled`. The spans are parallel, and valid until the next update, cancel or apply.
struct Edit {
  EditPhases phases{};              ///< All false if nothing happened.
  Handle handle = Handle::MoveX;    ///< The dragged handle, if any phase is set.
  std::span<const TargetId> ids{};  ///< The roots.
  std::span<const Trs> before{};    ///< Their local transforms at the press.
  std::span<const Trs> after{};  ///< Their local transforms now. After a cancel, exactly `before`.
  /// Why a press on a handle started no drag, or why a drag ended with no effect. Otherwise empty.
  std::string_view refusal{};
};

/// One number of a Measurement.
struct Reading {
  std::string label{};  ///< "X", "XY", "XYZ", "U", "View" or "Free".
  Color color{};        ///< The colour to show the label in.
  double value = 0;     ///< Metres, degrees or a ratio, depending on Measurement::motion.
  std::string text{};   ///< "+1.500 m", "-45.0°" or "×2.000".
};

/// How far the current drag has moved, rotated or scaled.
struct Measurement {
  Motion motion = Motion::Move;  ///< What the drag does.
  /// Two for a plane move, three for a free move, and otherwise one.
  std::vector<Reading> readings{};
  std::string text{};                   ///< All the readings on one line: "X +1.500 m".
  std::string typed{};                  ///< The text that the user has typed so far.
  std::vector<std::string> warnings{};  ///< Sentences to show to the user.
};

/// A hint for a status bar about a key that applies now.
struct KeyHint {
  std::string_view key{};     ///< For example "Ctrl". Empty for advice that involves no key.
  std::string_view action{};  ///< For example "snap".
};

/// A transform gizmo, which moves, rotates and scales the caller's objects. It needs no UI or GPU.
/// Keep one for each viewport; gizmos share no state.
class Gizmo {
 public:
  Gizmo();
  ~Gizmo();
  Gizmo(Gizmo&& other) noexcept;
  Gizmo& operator=(Gizmo&& other) noexcept;

  /// Copies the selection, whose last target is the active one. Call it every frame, or only when
  /// the selection, a transform or a bound has changed, as after a commit. During a drag, the same
  /// IDs have no effect, and different IDs make the next update cancel. It fails and clears the
  /// selection on a repeated ID, a cycle, a grid with other targets, or a non-finite number.
  Result<> set_targets(std::span<const Target> targets, const HostScene& scene = {});
  /// For a selection too large to list. `target` may be called twice for each index.
  Result<> set_targets(std::size_t count, FunctionRef<Target(std::size_t)> target,
                       const HostScene& scene = {});

  /// Hovers, begins, continues or ends a drag. An idle update takes the same time for any number
  /// of targets, and a pointer move allocates nothing.
  Edit update(const View& view, const Input& input, const Settings& settings = {},
              const HostScene& scene = {});

  /// Cancels any drag, and returns the original transforms. Call it before an undo, a save, a load
  /// or a change of mode. With no drag, the edit has no phases.
  Edit cancel();

  /// Makes a whole edit, as if `value` had been typed during a drag of `handle`. It fails during a
  /// drag, for a plane move, a free move or the trackball, and wherever a drag would be refused.
  Result<Edit> apply(Handle handle, double value, const Settings& settings = {});

  // The rest describe the gizmo as the last update left it.

  /// The handle under the pointer, or the dragged one. While there is one, do not pick objects.
  std::optional<Handle> hovered() const;
  /// The dragged handle. While there is one, capture the pointer and do not move the camera.
  std::optional<Handle> active() const;
  /// The gizmo's position in the world, or nothing when there is no selection.
  std::optional<glm::dvec3> pivot() const;
  /// The current drag's measurement, or nothing when there is no drag.
  std::optional<Measurement> measurement() const;
  /// The keys that apply to the live drag or the hovered handle.
  std::vector<KeyHint> key_hints() const;
  /// A pointer position that grabs `handle`, well away from other handles, if there is one.
  std::optional<Vec2d> grab_point(Handle handle) const;

  /// Fills `instances` with the handles and a drag's guides, in drawing order.
  void draw(std::vector<Instance>& instances) const;
  /// Fills `triangles` with the same picture in 2D, three vertices for each triangle. Blend them in
  /// order, without culling, clipped to the viewport. Edges fade out over one physical pixel.
  /// `scale` is physical pixels per logical pixel.
  void draw(std::vector<ScreenVertex>& triangles, double scale = 1) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zui::gizmo
