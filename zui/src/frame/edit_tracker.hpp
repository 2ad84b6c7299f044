#pragma once

#include <optional>
#include <vector>

#include <zui/ui/interact.hpp>

#include "tree/tree.hpp"

namespace zui::detail {

class Core;

/// Knows which edits are under way, ends them for whatever is about to hide them, and reports a
/// `began` that does not get exactly one end. It costs nothing while no box is in use.
class EditTracker {
 public:
  /// Call it once the router has made the pass's input. Returns whether it added to that.
  bool begin_pass(Core& self);
  /// Call it while `self.tree` is still the tree before `self.shown`, and its state is not yet
  /// swept. Returns whether another pass is needed.
  bool end_pass(Core& self);

  /// Call it before the pass is declared again.
  void repeat_pass() { popup_claims_.clear(); }

  /// Takes the phases that the current box returns.
  void note(Core& self, Response& response);
  bool idle(const Core& self) const;
  /// Ends any edit in `root`, a box of the last tree: in this pass, or in the next if its widget
  /// has already run. Returns whether there is one.
  bool end_within(Core& self, const Node& root, bool with_root = true);
  /// Between frames: has the next pass end any edit. Returns whether there is one.
  bool end_all(const Core& self);
  bool take_lost(Core& self);
  /// Notes a call that may have declared `popup`. Returns whether the last pass had no rival call.
  bool claim_popup(Id popup);

 private:
  /// What an edit cannot outlast. After a release, it may wait for a deadline, as for a second
  /// click.
  enum class Source : std::uint8_t { Unknown, Capture, Deadline, Focus };

  struct Edit {
    NodeRef box{};
    CallSite site{};
    Source source = Source::Unknown;
    bool told_to_end = false;
    /// Those of its box and the boxes around it that have a key.
    std::vector<Id> keyed{};
  };
  struct LostEdit {
    CallSite site{};
    /// The nearest box around the widget that is still declared.
    NodeRef around{};
    /// The widget that the same call now declares for another key.
    Id successor = Id::None;
    /// It went with its item, which is no mistake of the program's.
    bool item_removed = false;
  };

  const Node* typed_into(const Core& self) const;
  const Node* edited_in(const Core& self, const Node& root, bool with_root) const;
  void interrupt(Core& self);
  void drop_typing(Core& self);
  void follow_typing(Core& self);
  void lose(Core& self, const Edit& edit);
  static bool overdue(const Core& self, Edit& edit, const Node& box);

  std::vector<Edit> open_;
  /// Lost in the pass before.
  std::vector<LostEdit> lost_;
  /// The field with text that it may not have reported yet, as a number field has until Enter.
  NodeRef typing_;
  std::vector<Id> typing_keyed_;
  bool typing_ends_ = false;
  bool end_next_ = false;
  std::vector<Id> popup_claims_;
  std::vector<Id> last_popup_claims_;
};

/// A number field at rest is no text input, but a digit makes it one.
inline bool takes_typing(const Node& box) {
  return box.has(Flag::TextInput) || box.role == Role::NumberField || box.role == Role::Slider;
}

/// The state that marks a box whose edits the program never sees, such as a combo's search field.
struct PrivateEdits {};

/// Takes the current box, which runs only to end an edit, out of the layout at its last size.
void set_aside(Ui& ui);

/// Ends any edit in the popup that this call showed in the last pass, if it is not `open` any more.
/// Returns whether to declare the popup.
bool popup_runs(Ui& ui, bool open, std::string_view name, CallSite site);

}  // namespace zui::detail
