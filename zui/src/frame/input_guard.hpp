#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "input/router.hpp"
#include "tree/item_change.hpp"

namespace zui::detail {

class Core;
struct Subject;

/// Keeps input from a box that may now stand for another item, until Identity has seen the whole
/// tree. The pass is then declared again, with the input that was held back.
class InputGuard {
 public:
  void begin_frame() {
    settled_ = used_in_frame_ = false;
    value_.edited.reset();
  }
  void begin_pass(const Core& self);
  /// Call it before the current box, which has the focus or some input, reads any of it. A box that
  /// is probably another item gets a stand-in ID, under which it has no input, focus or state.
  void check(Core& self, const Subject& subject);
  /// Notes the bytes that the current box leaves in the caller's variable.
  void note_value(const Core& self, std::string_view bytes);
  /// Notes that a box follows the captured pointer, and so may act on it in any pass.
  void note_pointer_reader(Id box) { pointer_reader_ = box; }

  /// Takes the stand-in IDs back. Returns whether a click, a key or the like was delivered.
  bool end_declaration(Core& self);
  /// Returns whether the pass must be declared again, and readies its input if so. With `last`,
  /// nothing more is held back.
  bool prepare_repeat(Core& self, bool ids_changed, bool last);

  /// Whether the box has the focus, as far as it has been told.
  bool has_focus(const Router& router, Id box) const {
    return held_back_.commit == box || (router.focus().id == box && held_back_.focus_gained != box);
  }
  /// Whether all that this declaration delivered was a character for a draft.
  bool only_drafted() const { return drafted_ != Id::None; }
  bool may_click(Id box) const { return box != no_click_; }
  bool holds_back_release() const;
  bool is_stand_in(Id box) const;
  /// The ID that a box had before it got a stand-in, or else `box`.
  Id real_id(Id box) const;
  /// The boxes that this pass has input for, apart from the focus.
  const std::array<Id, 4>& targets() const { return targets_; }
  /// The box that took input in this frame, or whose value is being dragged.
  const Node* recent_box(const Tree& tree) const;
  bool was_edited(const Tree& tree) const;
  /// Whether this declaration gave the box in use a variable with the result of this frame's edit.
  bool found_edit() const { return found_edit_; }
  /// Whether a drag has changed a variable, which still holds what the drag left there.
  bool is_dragging() const { return value_.dragged && !value_.swapped; }
  /// The pressed box, if it is in no loop and both its label and its variable have been swapped.
  const Node* replaced_lone_item(const Core& self);
  /// Gives up the click of the pressed box if its item of a loop may have been replaced.
  void check_pressed_item(const Core& self);

 private:
  enum class Verdict : std::uint8_t { Deliver, Wait, StandIn };

  /// The caller's variable, as the box in use last left it.
  struct Value {
    Id box = Id::None;
    std::size_t hash = 0;
    bool just_changed = false;
    bool dragged = false;
    bool swapped = false;
    /// It was once found changed although its item had not moved.
    bool live = false;
    /// The hash that an edit in this frame gave it.
    std::optional<std::size_t> edited{};
  };

  Verdict judge(Core& self, const Node& was, const Subject& subject, bool event);
  void hold_back(Router& router, Id box);

  /// An earlier pass of this frame has seen the program's data, and no input has come since.
  bool settled_ = false;
  /// This declaration repeats one in which no item had moved.
  bool confirmed_ = false;
  bool repeating_ = false;
  std::array<Id, 4> targets_{};
  Id drafted_ = Id::None;
  Id used_ = Id::None;
  bool used_in_frame_ = false;
  bool found_edit_ = false;
  Id pointer_reader_ = Id::None;
  Id no_click_ = Id::None;
  Value value_;

  /// The boxes in use that this declaration has had, and those of them whose input is held back.
  std::vector<Id> checked_;
  std::vector<Id> waiting_;
  /// The indices of the boxes with stand-in IDs, and their real ones.
  std::vector<NodeRef> stand_ins_;
  PassInput held_back_;
  std::vector<PointerSample> held_path_;
  /// During a repeat, the input of the first declaration, and the boxes whose part it lacks.
  PassInput whole_input_;
  std::vector<Id> repeated_for_;

  ItemChange change_;
};

}  // namespace zui::detail
