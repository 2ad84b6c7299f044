#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <zui/base/edit_phase.hpp>
#include <zui/ui/commands.hpp>

namespace zui {

/// A document with undo and redo. The document is a plain value with `==`, and a step is a copy of
/// it, so keep large parts that seldom change behind a `std::shared_ptr<const ...>`.
///
///     static UndoStack<float> gain(1);
///     undo_commands(ui, gain);
///     gain.track(slider(ui, "Gain", gain.value));
template <class T>
class UndoStack {
 public:
  UndoStack() : UndoStack(T{}) {}
  /// Beyond `limit` steps, the oldest is forgotten.
  explicit UndoStack(T initial, std::size_t limit = 1000)
      : value(std::move(initial)), states_(1, State{value, true}), limit_(limit) {}

  /// Takes a widget's response and returns it. When the edit ends, any change becomes one step.
  template <std::derived_from<EditPhases> Edit>
  Edit track(Edit edit) {
    // A widget that went away in mid-drag is cancelled, and yet has not restored its value.
    if (edit.committed || (edit.cancelled && pending())) commit();
    return edit;
  }
  /// Makes all changes since the last step one step. Returns false if there were none.
  bool commit() {
    if (value == settled()) return false;
    states_.erase(states_.begin() + static_cast<std::ptrdiff_t>(current_ + 1), states_.end());
    states_.push_back({value});
    if (states_.size() - 1 > limit_) states_.erase(states_.begin());
    current_ = states_.size() - 1;
    return true;
  }
  /// Drops all changes since the last step.
  void revert() { value = settled(); }
  /// Whether there are such changes. A value that holds a NaN equals nothing, and gives false.
  bool pending() const {
    const T& last = settled();
    return !(value == last) && last == settled();
  }

  /// Goes one step back, if there is one. Pending changes first become a step, so none is lost.
  bool undo() {
    if (pending()) commit();
    return undo_count() > 0 && go_to(current_ - 1);
  }
  /// Goes one step forward, if there is one. Pending changes rule that out, as any new step does.
  bool redo() {
    if (pending()) commit();
    return redo_count() > 0 && go_to(current_ + 1);
  }
  std::size_t undo_count() const { return current_; }                       ///< Without pending().
  std::size_t redo_count() const { return states_.size() - 1 - current_; }  ///< Without pending().

  /// Notes that the document, as it is now, is saved. A new one counts as saved.
  void mark_saved() {
    if (pending()) commit();
    for (State& state : states_) state.saved = false;
    states_[current_].saved = true;
  }
  /// Whether the document has changed since it was saved. Undoing back to there makes it false.
  bool modified() const { return !states_[current_].saved || pending(); }

  T value;  ///< The document, for widgets and your own code to change.

 private:
  struct State {
    T value;
    bool saved = false;
  };

  const T& settled() const { return states_[current_].value; }
  bool go_to(std::size_t state) {
    current_ = state;
    revert();
    return true;
  }

  std::vector<State> states_;
  std::size_t current_ = 0;
  std::size_t limit_;
};

/// Options for undo_commands().
struct UndoOptions {
  CommandScope scope = CommandScope::Global;  ///< Where the shortcuts work.
  bool disabled = false;                      ///< Disables both commands.
};

namespace detail {
enum class UndoRequest : std::uint8_t { None, Undo, Redo };
UndoRequest declare_undo(Ui& ui, bool can_undo, bool can_redo, const UndoOptions& options,
                         CallSite site);
}  // namespace detail

/// Declares the commands "Undo" (Ctrl+Z) and "Redo" (Ctrl+Shift+Z and Ctrl+Y), and runs them. They
/// do nothing during a drag. Returns true if one has replaced the document, so call it before you
/// take references into that.
///
///     static UndoStack<std::string> title;
///     if (undo_commands(ui, title)) save();
template <class T>
bool undo_commands(Ui& ui, UndoStack<T>& stack, const UndoOptions& options = {},
                   CallSite site = CallSite::current()) {
  const detail::UndoRequest request =
      detail::declare_undo(ui, stack.undo_count() > 0 || stack.pending(),
                           stack.redo_count() > 0 && !stack.pending(), options, site);
  return (request == detail::UndoRequest::Undo && stack.undo()) ||
         (request == detail::UndoRequest::Redo && stack.redo());
}

}  // namespace zui
