// A dialog ignores input that began before it showed, and so does what a dialog uncovers.

#include "input/router.hpp"
#include "tree/hash.hpp"

namespace zui::detail {

void Router::check_dialog(const Tree& tree) {
  std::uint64_t dialog = 0;
  for (const FocusTrap& trap : tree.focus_traps) {
    const Node& node = tree.nodes[trap.node];
    if (!node.has(Flag::Modal)) continue;
    // One call may ask several questions in turn.
    const BoxKey title(tree.bytes.view(node.name));
    dialog = combine(static_cast<std::uint64_t>(node.id), title.hash());
  }
  if (std::exchange(dialog_, dialog) == dialog) return;
  // Another window may lie over the one that shows it.
  raise_wanted_ |= dialog != 0 && !tree.windows.empty();
  held_at_dialog_ = held_;
  queued_at_dialog_ = dialog != 0 ? queue_.popped() + queue_.size() : 0;
}

bool Router::ignores_press(PointerButton button, Seconds time) {
  const bool goes_on = follows_press(button, time) && press_.dialog.value_or(dialog_) != dialog_;
  // A third click is no more meant for it than the second.
  if (goes_on) press_.time = time;
  return goes_on || queued_before_dialog();
}

// Text that is typed ahead is never lost, so of the keys that were waiting, only those that would
// answer the dialog are ignored.
bool Router::ignores_key(Key key, Key physical, bool repeat) {
  const auto bit = static_cast<std::size_t>(physical);
  if (repeat && held_at_dialog_.test(bit)) return true;
  const bool answers = key == Key::Enter || key == Key::Space || key == Key::Escape;
  held_at_dialog_.set(bit, answers && queued_before_dialog());
  return held_at_dialog_.test(bit);
}

}  // namespace zui::detail
