#include "editor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace nodes {

using namespace zui;

namespace {

std::string add_command(const Blueprint& blueprint) { return "Add " + std::string(blueprint.name); }

/// Where `node` covers no other, as near to the middle of `area` as may be.
Vec2 free_place(const Graph& graph, const Node& node, const Rect& area) {
  constexpr int steps = 16;
  const Vec2 size = rect_of(node).size();
  const Vec2 middle = area.center() - size * 0.5F;
  const Vec2 step = (area.size() - size) * (0.5F / steps);
  std::optional<Vec2> best;
  for (int row = -steps; row <= steps; ++row) {
    for (int column = -steps; column <= steps; ++column) {
      const Vec2 away{step.x * static_cast<float>(column), step.y * static_cast<float>(row)};
      if (best && std::hypot(away.x, away.y) >= std::hypot(best->x, best->y)) continue;
      const Rect room = Rect{middle.x + away.x, middle.y + away.y, size.x, size.y}.inset(-24);
      const auto covered = [&](const Node& other) {
        return other.id != node.id && !rect_of(other).intersect(room).empty();
      };
      if (std::ranges::none_of(graph.nodes, covered)) best = away;
    }
  }
  return middle + best.value_or(Vec2{});
}

void command_items(Ui& ui, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) command_item(ui, name);
}

void top_bar(Ui& ui) {
  row(ui, {.width = grow(), .height = 40, .gap = 4, .padding = {4, 0}}, [&] {
    menu_bar(ui, [&] {
      menu(ui, "Edit", {}, [&] {
        command_items(ui, {"Undo", "Redo"});
        menu_separator(ui);
        command_items(ui, {"Select all", "Duplicate", "Disconnect", "Delete"});
      });
      menu(ui, "Add", {}, [&] {
        for (const Blueprint& blueprint : blueprints()) {
          if (menu_item(ui, blueprint.name)) run_command(ui, add_command(blueprint));
        }
      });
      menu(ui, "View", {}, [&] {
        command_items(ui, {"Frame all", "Frame selection"});
        menu_separator(ui);
        command_items(ui, {"Dark theme", "Light theme", "Command palette"});
      });
    });
    spacer(ui);
    for (const char* name : {"Undo", "Redo", "Frame all", "Command palette"})
      command_button(ui, name);
  });
}

}  // namespace

Editor::Editor(const Graph& start) : history_(start, 500) { frame(false); }

void Editor::add(Kind kind, std::optional<Vec2> position) {
  Graph& graph = history_.value;
  const Result<NodeId> added = graph.add(kind, {});
  if (!added) return toasts_.add(added.error().message, {.kind = ToastKind::Warning});
  Node& node = graph.at(*added);
  node.position = snapped(position ? *position : free_place(graph, node, visible_));
  board_.selection = {*added};
  board_.focus = *added;
  history_.commit();
}

void Editor::duplicate() {
  const Result<Selection> copies = history_.value.duplicate(board_.selection, {32, 32});
  if (!copies) return toasts_.add(copies.error().message, {.kind = ToastKind::Warning});
  board_.selection = *copies;
  board_.focus = *copies->begin();
  history_.commit();
}

void Editor::frame(bool only_selected) {
  std::optional<Rect> bounds;
  for (const Node& node : history_.value.nodes) {
    if (only_selected && !board_.selection.contains(node.id)) continue;
    const Rect rect = rect_of(node).inset(-32);
    const Rect rest = bounds.value_or(rect);
    const Vec2 corner{std::min(rect.x, rest.x), std::min(rect.y, rest.y)};
    bounds = {corner.x, corner.y, std::max(rect.right(), rest.right()) - corner.x,
              std::max(rect.bottom(), rest.bottom()) - corner.y};
  }
  board_.frame = bounds;
}

void Editor::edit_commands(Ui& ui) {
  Graph& graph = history_.value;
  Selection& selection = board_.selection;
  // A gesture that is under way holds on to nodes, and has a step of its own to finish.
  const auto edit = [&](Command declared) {
    declared.disabled = declared.disabled || board_.wiring();
    return command(ui, declared) && !pointer_captured(ui);
  };
  undo_commands(ui, history_, {.disabled = board_.wiring()});
  std::erase_if(selection,
                [&](NodeId id) { return std::ranges::count(graph.nodes, id, &Node::id) == 0; });

  if (edit({"Select all", "ctrl+a"})) {
    for (const Node& node : graph.nodes) selection.insert(node.id);
  }
  if (edit({"Duplicate", "ctrl+d", {}, Icon::Copy, selection.empty()})) duplicate();
  if (edit({.name = "Disconnect", .disabled = selection.empty()})) {
    for (const NodeId id : selection) {
      graph.disconnect({id});
      for (Input& input : graph.at(id).inputs) input.source = NodeId::None;
    }
    history_.commit();
  }
  if (edit({"Delete", "delete", {}, Icon::Delete, selection.empty()})) {
    graph.remove(std::exchange(selection, {}));
    history_.commit();
  }
  for (const Blueprint& blueprint : blueprints()) {
    if (edit({.name = add_command(blueprint), .icon = Icon::Add}))
      add(blueprint.kind, std::nullopt);
  }
  if (command(ui, {.shortcut = "escape"}))
    board_.wiring() ? board_.cancel_wire() : selection.clear();
}

void Editor::view_commands(Ui& ui) {
  if (command(ui, {"Frame all", "home", {}, Icon::Frame})) frame(false);
  if (command(ui,
              {.name = "Frame selection", .shortcut = "f", .disabled = board_.selection.empty()}))
    frame(true);
  if (command(ui, {"Command palette", "ctrl+p", {}, Icon::Search})) palette_open_ = true;
}

void Editor::board_menu(Ui& ui, const CanvasResponse& response) {
  if (response.context_clicked) {
    board_.cancel_wire();
    menu_point_ = focus_visible(ui) ? std::nullopt : std::optional(response.pointer);
  }
  context_menu(ui, response, [&] {
    menu(ui, "Add", {.icon = Icon::Add}, [&] {
      for (const Blueprint& blueprint : blueprints()) {
        if (menu_item(ui, blueprint.name)) add(blueprint.kind, menu_point_);
      }
    });
    menu_separator(ui);
    command_items(ui, {"Duplicate", "Disconnect", "Delete"});
    menu_separator(ui);
    command_item(ui, "Frame all");
  });
}

void Editor::status_bar(Ui& ui) const {
  const std::size_t all = history_.value.nodes.size();
  const std::size_t selected = board_.selection.size();
  const std::string count =
      selected > 0 ? std::to_string(selected) + " of " + std::to_string(all) + " selected"
                   : std::to_string(all) + (all == 1 ? " node" : " nodes");
  const std::string_view hint =
      board_.wiring() ? "Choose the wire's other end  ·  Esc cancels"
                      : "Drag a socket to wire  ·  Right-click to add  ·  Right-drag to pan";
  row(ui, {.width = grow(), .height = 26, .gap = 16, .padding = {10, 0}}, [&] {
    semantics(ui, {.role = Role::StatusBar, .name = "Status", .value = count});
    label(ui, hint, {.width = grow(), .color = ui.theme().muted_text, .size = 12});
    label(ui, count, {.color = ui.theme().muted_text, .size = 12});
  });
}

void Editor::show(Ui& ui) {
  edit_commands(ui);
  view_commands(ui);
  column(ui, {.width = grow(), .height = grow(), .padding = {ui.theme().gutter, 0}}, [&] {
    top_bar(ui);
    const CanvasResponse response = board_.show(ui);
    visible_ = response.visible;
    board_menu(ui, response);
    status_bar(ui);
  });
  command_palette(ui, palette_open_);
  toasts(ui, toasts_);
}

}  // namespace nodes
