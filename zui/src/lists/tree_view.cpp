#include <algorithm>
#include <cmath>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>

#include "frame/core.hpp"
#include "frame/edit_tracker.hpp"
#include "lists/tree_pass.hpp"

namespace zui {
namespace {

constexpr float left_margin = 4;
constexpr float right_margin = 8;
constexpr float arrow_width = 22;
/// Indentation leaves at least this much of a row for its arrow, icon and text.
constexpr float least_content_width = 128;

}  // namespace

namespace detail {

TreePass::TreePass(Ui& ui, const TreeModel& model, ExpandedNodes& expanded,
                   ListController& controller, float indent, std::optional<TreeKey> reveal)
    : ui_(ui),
      model_(model),
      expanded_(expanded),
      controller_(controller),
      indent_(std::max(1.0F, indent)),
      index_(state<TreeRows>(ui)),
      dragging_(pointer_captured(ui)) {
  if (reveal && reveal != TreeKey::Root) {
    for (auto place = model.place(*reveal); place && place->parent != TreeKey::Root;
         place = model.place(place->parent)) {
      expanded.set(place->parent, true);
    }
  }
  index_.update(model, expanded);
  if (reveal) reveal_ = index_.find(model, *reveal);
}

Rows TreePass::rows() const {
  return {index_.count(), [this](RowIndex row) { return static_cast<RowKey>(node_at(row)); },
          [this](RowKey key) { return index_.find(model_, static_cast<TreeKey>(key)); }};
}

TreeRows::Entry TreePass::entry_at(RowIndex row) const {
  if (row != last_row_) last_entry_ = index_.at(model_, row);
  last_row_ = row;
  return last_entry_;
}

TreeKey TreePass::node_at(RowIndex row) const {
  return row == collapsed_row ? collapsed_ : entry_at(row).node;
}

bool TreePass::is_open(TreeKey node) const {
  return model_.child_count(node) > 0 && expanded_.contains(node);
}

// The rows follow in the next pass, so that this one sees a single numbering throughout.
void TreePass::set_expanded(TreeKey node, RowIndex row, bool open) {
  expanded_.set(node, open);
  if (!open) controller_.fall_back_to(row);
  ui_.request_pass();
}

void TreePass::read_input(const Rows& rows, const Response& list) {
  clicked_below_ = list.clicked && list.released && modifiers(ui_) == Modifiers{};
  if (!pending_key(ui_) || !controller_.cursor()) return;
  const RowIndex cursor = *controller_.cursor();
  const auto entry = entry_at(cursor);
  const bool open = is_open(entry.node);
  if (take_key(ui_, "right")) {
    if (open) return controller_.choose(rows, cursor + 1);
    if (model_.child_count(entry.node) > 0) set_expanded(entry.node, cursor, true);
    controller_.scroller().reveal(cursor);
  } else if (take_key(ui_, "left")) {
    const auto parent = index_.find(model_, entry.parent);
    if (!open && parent) return controller_.choose(rows, *parent);
    if (open) set_expanded(entry.node, cursor, false);
    controller_.scroller().reveal(cursor);
  }
}

float TreePass::indent_of(RowIndex depth) const {
  // Before the first layout, a column may already be fitted to its indented cells.
  const float width = controller_.scroller().view().width;
  const float room = (width > 0 ? width : ui_.window_size().x) - least_content_width;
  const float levels = std::max(0.0F, std::floor(room / indent_));
  return std::min(static_cast<float>(depth), levels) * indent_;
}

void TreePass::make_row_a_branch(RowIndex row) {
  Core& self = core(ui_);
  const auto entry = entry_at(row);
  if (model_.child_count(entry.node) > 0) {
    const bool open = expanded_.contains(entry.node);
    self.current().expanded = open;
    if (dragging_ && !open && drag_rests(ui_)) set_expanded(entry.node, row, true);
  }
  if (!ui_.assisted()) return;
  SemanticDetails details = self.tree.details_of(self.current());
  details.level = static_cast<int>(entry.depth) + 1;
  details.position = model_.place(entry.node).value_or(TreePlace{}).index + 1;
  details.siblings = model_.child_count(entry.parent);
  semantic_details(ui_, details);
}

void TreePass::declare_arrow(RowIndex row, bool selected, float margin, float width) {
  if (row == collapsed_row) return;
  const auto entry = entry_at(row);
  const auto arrow = [&] {
    if (model_.child_count(entry.node) <= 0) return;
    const bool open = expanded_.contains(entry.node);
    const Response response = interact(ui_, {.has_shortcut = true});
    if (response.pressed || (response.clicked && !response.released)) {
      set_expanded(entry.node, row, !open);
    }
    set_icon(ui_, open ? Icon::ChevronDown : Icon::ChevronRight,
             response.hovered || selected ? ui_.theme().text : ui_.theme().muted_text);
    semantics(ui_, {.role = Role::Button, .name = open ? "Collapse" : "Expand"});
  };
  box(ui_, {.width = margin + indent_of(entry.depth)});
  box(ui_, {.width = width, .height = grow(), .align_x = Align::Center}, arrow);
}

void TreePass::end_edits_under_collapsed(RowKey key, FunctionRef<void()> content) {
  collapsed_ = static_cast<TreeKey>(key);
  if (!model_.place(collapsed_) || !end_edits(ui_, key)) return;
  row(ui_, {.key = key}, [&] {
    set_aside(ui_);
    content();
  });
}

TreeResponse TreePass::response() const {
  const ListResponse& asked = controller_.response();
  TreeResponse response{.action = asked.action, .id = asked.id};
  if (asked.activated) response.activated = node_at(*asked.activated);
  if (clicked_below_) response.action = SelectAction::Replace;
  if (asked.action == SelectAction::None || asked.action == SelectAction::All) return response;
  const RowIndex step = asked.to < asked.from ? -1 : 1;
  for (RowIndex row = asked.from; row != asked.to + step; row += step) {
    response.nodes.push_back(node_at(row));
  }
  return response;
}

}  // namespace detail

TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options, FunctionRef<void(const TreeRow&)> row_end,
                  CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::Tree, .name = name});
    auto& controller = state<detail::ListController>(ui);
    detail::TreePass pass(ui, model, expanded, controller, options.indent, options.reveal);
    const Rows rows = pass.rows();
    const auto item_at = [&](RowIndex row) { return model.item(pass.node_at(row)); };
    const ListOptions list{.reveal = pass.row_to_reveal(),
                           .striped = options.striped,
                           .type_to_find = options.type_to_find};
    pass.read_input(rows, controller.begin(ui, rows, list, item_at));
    const auto declare_row = [&](RowIndex row) {
      const ListItem item = item_at(row);
      const Response response = controller.interact_row(ui, rows, row, item);
      semantics(ui, {.role = Role::TreeItem, .name = item.text, .selected = item.selected});
      pass.make_row_a_branch(row);
      pass.declare_arrow(row, item.selected, left_margin, arrow_width);
      detail::item_content(ui, item);
      row_end({pass.node_at(row), response});
      box(ui, {.width = right_margin});
    };
    controller.scroller().show(ui, rows, declare_row, [&](RowKey key) {
      pass.end_edits_under_collapsed(key,
                                     [&] { row_end({static_cast<TreeKey>(key), interact(ui)}); });
    });
    controller.end(ui);
    return pass.response();
  };
  return box(ui, {.key = options.key, .width = options.width, .height = options.height}, content,
             site);
}

TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options, CallSite site) {
  return tree(ui, name, model, expanded, options, [](const TreeRow&) {}, site);
}

}  // namespace zui
