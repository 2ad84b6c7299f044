#include "lists/held_rows.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "frame/core.hpp"

namespace zui::detail {
namespace {

bool is_tab_stop(const Node& node) { return node.has(Flag::TabStop) && !node.has(Flag::Disabled); }

void find_boxes_in_use(const Core& self, std::vector<const Node*>& boxes) {
  const Router& router = self.router;
  const Tree& tree = self.shown;
  const Node* list = self.current_as_shown();
  const auto add = [&](const Node* box) {
    if (list != nullptr && list->contains(box)) boxes.push_back(box);
  };
  boxes.clear();
  add(tree.find(router.focus()));
  add(tree.find(router.pass_input.commit));
  add(router.capture() ? tree.find(router.capture()->owner)
                       : tree.find(router.pass_input.pointer_owner));
  for (const FocusTrap& trap : tree.focus_traps) add(&tree.nodes[trap.node]);
  if (!tree.focus_traps.empty()) add(tree.find(router.focus_under_popups()));
}

}  // namespace

void HeldRows::begin(Ui& ui, const Rows& rows) {
  const Core& self = core(ui);
  // A declaration that is repeated was dropped, and its rows were never shown.
  const std::uint64_t pass = self.identity.pass();
  if (std::exchange(pass_, pass) != pass) declared_.swap(declared_before_);
  declared_.clear();
  held_.clear();
  gone_.clear();
  focused_.reset();
  had_tab_stops_ = false;
  find_boxes_in_use(self, in_use_);
  const bool tabs = tab_direction(ui) != 0;
  if (in_use_.empty() && !tabs) return;

  const Node* focus = self.shown.find(self.router.focus());
  for (const Declared& was : declared_before_) {
    const Node* box = self.shown.find(was.box);
    if (box == nullptr) continue;
    if (tabs && std::any_of(box, box + box->span, is_tab_stop)) had_tab_stops_ = true;
    if (std::ranges::none_of(in_use_, [&](const Node* used) { return box->contains(used); })) {
      continue;
    }
    const std::optional<RowIndex> row = rows.find(was.key, was.row);
    if (!row) {
      gone_.push_back(was.key);
      continue;
    }
    held_.push_back(*row);
    if (!box->contains(focus)) continue;
    focused_ = row;
    focused_before_ = was.row;
  }
}

void HeldRows::note(Ui& ui, RowKey key, RowIndex row) {
  declared_.push_back({key, row, {ui.id(), core(ui).current_index()}});
}

int tab_direction(Ui& ui) {
  const std::optional<Chord>& key = core(ui).router.pass_input.key;
  if (!key) return 0;
  return static_cast<int>(*key == Chord("tab")) - static_cast<int>(*key == Chord("shift+tab"));
}

bool declares_tab_stop(Ui& ui, FunctionRef<void()> body) {
  const auto& nodes = core(ui).tree.nodes;
  const std::size_t first = nodes.size();
  body();
  return std::ranges::any_of(std::span(nodes).subspan(first), is_tab_stop);
}

bool declares_input_target(Ui& ui, FunctionRef<void()> body) {
  const Core& self = core(ui);
  const PassInput& input = self.router.pass_input;
  const std::size_t first = self.tree.nodes.size();
  const bool had_key = input.key.has_value();
  const Id commanded = input.command ? input.command->owner : Id::None;
  // Not a commit that end_edits() adds on the way, which it would add again in the repeat.
  const Id committed = input.commit;
  body();
  // The end of a drag and drop is for a target, which may be a later row.
  const bool button = !self.drag && (input.pressed || input.capture_ended == CaptureEnd::Released);
  const std::array targets{button ? input.pointer_owner : Id::None,
                           had_key && !input.key ? input.key_target : Id::None, input.activated,
                           committed, commanded};
  if (targets == decltype(targets){}) return false;
  return std::ranges::any_of(std::span(self.tree.nodes).subspan(first), [&](const Node& node) {
    return std::ranges::count(targets, node.id) != 0;
  });
}

}  // namespace zui::detail
