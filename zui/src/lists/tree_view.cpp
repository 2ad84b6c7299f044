#include <algorithm>
#include <cmath>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/tree.hpp>

#include "frame/core.hpp"
#include "frame/edit_tracker.hpp"
#include "lists/list_controller.hpp"
#include "lists/tree_rows.hpp"

namespace zui {
namespace {

constexpr float left_margin = 4;
constexpr float right_margin = 8;
constexpr float arrow_width = 22;
/// Indentation leaves at least this much of a row for its arrow, icon and text.
constexpr float least_content_width = 128;

/// One pass over one tree, whose box is the current one.
class TreePass {
 public:
  TreePass(Ui& ui, const TreeModel& model, ExpandedNodes& expanded, float indent)
      : ui_(ui),
        model_(model),
        expanded_(expanded),
        indent_(std::max(1.0F, indent)),
        index_(state<detail::TreeRows>(ui)),
        controller_(state<detail::ListController>(ui)) {}

  TreeResponse run(std::optional<TreeKey> reveal, FunctionRef<void(const TreeRow&)> row_end) {
    if (reveal) expand_ancestors(*reveal);
    index_.update(model_, expanded_);
    const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(node_at(row)); };
    const auto row_of = [&](RowKey key) { return index_.find(model_, static_cast<TreeKey>(key)); };
    const Rows rows(index_.count(), key_of, row_of);

    const Response list = controller_.begin(
        ui_, rows, {.reveal = reveal ? index_.find(model_, *reveal) : std::nullopt});
    if (pending_key(ui_) && controller_.cursor()) read_side_keys(rows, *controller_.cursor());
    controller_.scroller().show(
        ui_, rows, [&](RowIndex row) { declare_row(rows, row, row_end); },
        [&](RowKey key) { end_edits_under_collapsed(key, row_end); });

    TreeResponse response = to_nodes(controller_.response());
    if (list.clicked && list.released && modifiers(ui_) == Modifiers{}) {
      response.action = SelectAction::Replace;
    }
    return response;
  }

 private:
  TreeKey node_at(RowIndex row) const { return index_.at(model_, row).node; }

  void expand_ancestors(TreeKey node) {
    if (node == TreeKey::Root) return;
    for (auto place = model_.place(node); place && place->parent != TreeKey::Root;
         place = model_.place(place->parent)) {
      expanded_.set(place->parent, true);
    }
  }

  // The rows follow in the next pass, so that this one sees a single numbering throughout.
  void set_expanded(TreeKey node, RowIndex row, bool open) {
    expanded_.set(node, open);
    if (!open) controller_.fall_back_to(row);
    ui_.request_pass();
  }

  void read_side_keys(const Rows& rows, RowIndex cursor) {
    const auto entry = index_.at(model_, cursor);
    const bool branch = model_.child_count(entry.node) > 0;
    const bool open = branch && expanded_.contains(entry.node);
    if (take_key(ui_, "right")) {
      if (open) return controller_.choose(rows, cursor + 1);
      if (branch) set_expanded(entry.node, cursor, true);
      controller_.scroller().reveal(cursor);
    } else if (take_key(ui_, "left")) {
      const auto parent = index_.find(model_, entry.parent);
      if (!open && parent) return controller_.choose(rows, *parent);
      if (open) set_expanded(entry.node, cursor, false);
      controller_.scroller().reveal(cursor);
    }
  }

  float indent_of(RowIndex depth) {
    const float room = controller_.scroller().view().width - least_content_width;
    const float levels = std::max(0.0F, std::floor(room / indent_));
    return std::min(static_cast<float>(depth), levels) * indent_;
  }

  void declare_arrow(TreeKey node, RowIndex row, bool open, bool selected) {
    const Theme& theme = ui_.theme();
    const Response response = interact(ui_, {.has_shortcut = true});
    if (response.pressed || (response.clicked && !response.released))
      set_expanded(node, row, !open);
    set_icon(ui_, open ? Icon::ChevronDown : Icon::ChevronRight,
             response.hovered || selected ? theme.text : theme.muted_text);
    semantics(ui_, {.role = Role::Button, .name = open ? "Collapse" : "Expand"});
  }

  void describe_place(const detail::TreeRows::Entry& entry) {
    const detail::Core& self = detail::core(ui_);
    SemanticDetails details = self.tree.details_of(self.current());
    details.level = static_cast<int>(entry.depth) + 1;
    details.position = model_.place(entry.node).value_or(TreePlace{}).index + 1;
    details.siblings = model_.child_count(entry.parent);
    semantic_details(ui_, details);
  }

  void declare_row(const Rows& rows, RowIndex row, FunctionRef<void(const TreeRow&)> row_end) {
    const auto entry = index_.at(model_, row);
    const bool branch = model_.child_count(entry.node) > 0;
    const bool open = branch && expanded_.contains(entry.node);
    const ListItem item = model_.item(entry.node);
    const Response response = controller_.interact_row(ui_, rows, row, item);
    semantics(ui_, {.role = Role::TreeItem,
                    .name = item.text,
                    .selected = item.selected,
                    .expanded = branch ? std::optional(open) : std::nullopt});
    if (ui_.assisted()) describe_place(entry);
    if (dragging_ && branch && !open && drag_rests(ui_)) set_expanded(entry.node, row, true);
    box(ui_, {.width = left_margin + indent_of(entry.depth)});
    box(ui_, {.width = arrow_width, .height = grow(), .align_x = Align::Center}, [&] {
      if (branch) declare_arrow(entry.node, row, open, item.selected);
    });
    detail::item_content(ui_, item);
    row_end({entry.node, response});
    box(ui_, {.width = right_margin});
  }

  void end_edits_under_collapsed(RowKey key, FunctionRef<void(const TreeRow&)> row_end) {
    const auto node = static_cast<TreeKey>(key);
    if (!model_.place(node) || !end_edits(ui_, key)) return;
    row(ui_, {.key = key}, [&] {
      detail::set_aside(ui_);
      row_end({node, interact(ui_)});
    });
  }

  TreeResponse to_nodes(const ListResponse& asked) const {
    TreeResponse response{.action = asked.action, .id = asked.id};
    if (asked.activated) response.activated = node_at(*asked.activated);
    if (asked.action == SelectAction::None || asked.action == SelectAction::All) return response;
    const RowIndex step = asked.to < asked.from ? -1 : 1;
    for (RowIndex row = asked.from; row != asked.to + step; row += step) {
      response.nodes.push_back(node_at(row));
    }
    return response;
  }

  Ui& ui_;
  const TreeModel& model_;
  ExpandedNodes& expanded_;
  float indent_;
  detail::TreeRows& index_;
  detail::ListController& controller_;
  bool dragging_ = pointer_captured(ui_);
};

}  // namespace

TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options, FunctionRef<void(const TreeRow&)> row_end,
                  CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::Tree, .name = name});
    return TreePass(ui, model, expanded, options.indent).run(options.reveal, row_end);
  };
  return box(ui, {.key = options.key, .width = options.width, .height = options.height}, content,
             site);
}

TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options, CallSite site) {
  return tree(ui, name, model, expanded, options, [](const TreeRow&) {}, site);
}

}  // namespace zui
