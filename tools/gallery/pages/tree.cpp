// A tree reads your hierarchy through a model, and asks only about the nodes in view. Each folder
// here holds 100,000 meshes.

#include <array>
#include <set>
#include <string>

#include <zui/ui/widgets/tree.hpp>
#include <zui/ui/widgets/tree_table.hpp>

#include "page.hpp"

namespace gallery {
namespace {

/// A folder's key is a multiple of `stride`, and its meshes' keys follow it.
struct Library final : TreeModel {
  static constexpr RowIndex stride = 100'001;
  static RowIndex number(TreeKey node) { return static_cast<RowIndex>(node); }

  std::uint64_t revision() const override { return 0; }
  RowIndex child_count(TreeKey parent) const override {
    if (parent == TreeKey::Root) return 8;
    return number(parent) % stride == 0 ? stride - 1 : 0;
  }
  TreeKey child(TreeKey parent, RowIndex index) const override {
    const RowIndex step = parent == TreeKey::Root ? stride : 1;
    return static_cast<TreeKey>(number(parent) + (index + 1) * step);
  }
  std::optional<TreePlace> place(TreeKey node) const override {
    const RowIndex mesh = number(node) % stride;
    if (mesh == 0) return TreePlace{TreeKey::Root, number(node) / stride - 1};
    return TreePlace{static_cast<TreeKey>(number(node) - mesh), mesh - 1};
  }
  ListItem item(TreeKey node) const override {
    const RowIndex mesh = number(node) % stride;
    text = mesh == 0 ? "Folder " + std::to_string(number(node) / stride)
                     : "Mesh " + std::to_string(mesh);
    return {text, mesh == 0 ? Icon::Folder : Icon::Cube, all != exceptions.contains(node)};
  }

  void select(const TreeResponse& asked) {
    if (asked.action == SelectAction::Replace || asked.action == SelectAction::All) {
      all = asked.action == SelectAction::All;
      exceptions.clear();
    }
    for (const TreeKey node : asked.nodes) {
      const bool selected = asked.action != SelectAction::Toggle || !item(node).selected;
      exceptions.erase(node);
      if (selected != all) exceptions.insert(node);
    }
  }

  bool all = false;
  std::set<TreeKey> exceptions;
  mutable std::string text;
};

void library_table(Ui& ui) {
  constexpr std::array<TableColumn, 3> columns{
      {{.name = "Name", .sortable = false, .stretch = 1},
       {.name = "Kind", .sortable = false, .fit = true},
       {.name = "Meshes", .align = Align::End, .sortable = false, .fit = true}}};
  auto& library = state<Library>(ui);
  const auto cell = [&](const TreeCell& at) {
    const RowIndex meshes = library.child_count(at.node);
    if (at.column == 0) cell_text(ui, at, library.item(at.node).text);
    if (at.column == 1) cell_text(ui, at, meshes > 0 ? "Folder" : "Mesh");
    if (at.column == 2 && meshes > 0) cell_text(ui, at, std::to_string(meshes));
  };
  library.select(tree_table(ui, "Contents", library, state<ExpandedNodes>(ui), columns,
                            state<TableLayout>(ui), {.height = 216, .striped = true}, cell));
}

}  // namespace

void tree_page(Ui& ui) {
  auto& library = state<Library>(ui);
  auto& expanded = state<ExpandedNodes>(ui);
  example(ui, "800,000 nodes", [&] {
    TreeOptions options{.height = 360};
    if (button(ui, "Reveal the last mesh of folder 3")) {
      options.reveal = static_cast<TreeKey>(4 * Library::stride - 1);
      library.select({.action = SelectAction::Replace, .nodes = {*options.reveal}});
    }
    box(ui, {.width = grow(), .padding = 1, .look = {.border = ui.theme().line}},
        [&] { library.select(tree(ui, "Library", library, expanded, options)); });
    note(ui, "Right opens a folder. Left closes it, or goes to the parent. Type to find a row.");
  });
  example(ui, "With columns", [&] {
    box(ui, {.width = grow(), .padding = 1, .look = {.border = ui.theme().line}},
        [&] { library_table(ui); });
  });
}

}  // namespace gallery
