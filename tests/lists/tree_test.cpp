#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/tree.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

using testing::Harness;
using Numbers = std::vector<std::size_t>;

/// Nodes named by their numbers, of which 0 is the root. It counts the questions that it is asked.
class Model final : public TreeModel {
 public:
  /// `parents` has the parent of node 1, of node 2, and so on.
  explicit Model(const Numbers& parents) {
    for (const std::size_t parent : parents) add(parent, children[parent].size());
  }
  void add(std::size_t parent, std::size_t index) {
    Numbers& family = children[parent];
    family.insert(family.begin() + static_cast<std::ptrdiff_t>(index), places_.size());
    places_.emplace_back();
    for (; index < family.size(); ++index) {
      places_[family[index]] = {TreeKey{parent}, static_cast<RowIndex>(index)};
    }
    children.emplace_back();
  }

  std::uint64_t revision() const override { return places_.size(); }
  RowIndex child_count(TreeKey parent) const override { return std::ssize(children[ask(parent)]); }
  TreeKey child(TreeKey parent, RowIndex index) const override {
    return TreeKey{children[ask(parent)].at(static_cast<std::size_t>(index))};
  }
  std::optional<TreePlace> place(TreeKey node) const override {
    return ask(node) < places_.size() ? std::optional(places_[ask(node)]) : std::nullopt;
  }
  ListItem item(TreeKey node) const override {
    return {.text = text_ = std::to_string(ask(node)), .selected = selected.contains(ask(node))};
  }

  std::vector<Numbers> children{1};
  std::set<std::size_t> selected;
  mutable int questions = 0;

 private:
  std::size_t ask(TreeKey node) const {
    ++questions;
    return static_cast<std::size_t>(node);
  }

  std::vector<TreePlace> places_{1};
  mutable std::string text_;
};

struct Tree {
  explicit Tree(const Numbers& parents, double height = 240) : model(parents), size{300, height} {}

  void declare(Ui& ui) {
    const TreeResponse asked =
        tree(ui, "Tree", model, expanded, {.reveal = std::exchange(to_reveal, std::nullopt)});
    if (asked.action == SelectAction::Replace) model.selected.clear();
    for (const TreeKey key : asked.nodes) {
      const auto node = static_cast<std::size_t>(key);
      const bool added = model.selected.insert(node).second;
      if (!added && asked.action == SelectAction::Toggle) model.selected.erase(node);
    }
    button(ui, "After");
  }
  void reveal(std::size_t node) {
    to_reveal = TreeKey{node};
    harness.settle();
  }
  Numbers selected() const { return {model.selected.begin(), model.selected.end()}; }
  Numbers rows() const {
    Numbers shown;
    for (const auto& row : harness.find_all(Role::TreeItem)) shown.push_back(std::stoul(row.name));
    return shown;
  }
  void click_with(Key modifier, const char* name) {
    harness.key_down(modifier);
    harness.click(name);
    harness.key_up(modifier);
  }

  Model model;
  Vec2d size;
  ExpandedNodes expanded;
  std::optional<TreeKey> to_reveal;
  Harness harness{[this](Ui& ui) { declare(ui); }, {.size = size}};
};

// 1 holds 4 and 5, 4 holds 6, and 2 and 3 are leaves.
Numbers small() { return {0, 0, 0, 1, 1, 4}; }

TEST_CASE("a tree's arrows expand and collapse it without selecting") {
  Tree view(small());
  CHECK(view.rows() == Numbers{1, 2, 3});
  CHECK(view.harness.find("1").expanded == false);
  CHECK_FALSE(view.harness.find("2").expanded.has_value());
  view.harness.click("1/Expand");
  view.harness.click("4/Expand");
  CHECK(view.rows() == Numbers{1, 4, 6, 5, 2, 3});
  CHECK(view.harness.find("1").expanded == true);
  CHECK(view.harness.rect("4/Collapse").x == view.harness.rect("1/Collapse").x + 16);
  CHECK(view.harness.rect("6").width == 300);
  CHECK(view.selected().empty());

  view.harness.click("6");
  view.harness.click("1/Collapse");
  CHECK(view.rows() == Numbers{1, 2, 3});
  view.harness.key("down");
  CHECK(view.selected() == Numbers{2});
}

TEST_CASE("a tree is selected by click, Ctrl and Shift") {
  Tree view(small());
  view.reveal(6);
  view.harness.click("4");
  CHECK(view.harness.find("4").selected == true);
  view.click_with(Key::Shift, "2");
  CHECK(view.selected() == Numbers{2, 4, 5, 6});
  view.click_with(Key::Shift, "1");
  CHECK(view.selected() == Numbers{1, 4});
  view.click_with(Key::Ctrl, "3");
  view.click_with(Key::Ctrl, "1");
  CHECK(view.selected() == Numbers{3, 4});
  view.harness.click("4", PointerButton::Right);
  CHECK(view.selected() == Numbers{3, 4});
  view.harness.click("3");
  CHECK(view.selected() == Numbers{3});
  view.harness.click("5", PointerButton::Right);
  CHECK(view.selected() == Numbers{5});
  view.harness.click(Vec2d{100, 200});
  CHECK(view.selected().empty());
}

TEST_CASE("a tree is one tab stop, and the keys walk it") {
  Tree view(small());
  view.harness.key("tab");
  CHECK(view.harness.focused().role == Role::Tree);
  for (const Key key : {Key::Down, Key::Right, Key::Right, Key::Right, Key::Right, Key::Right}) {
    view.harness.key(key);
  }
  CHECK(view.selected() == Numbers{6});
  view.harness.key("shift+down");
  CHECK(view.selected() == Numbers{5, 6});
  view.harness.key("left");
  CHECK(view.selected() == Numbers{1});
  view.harness.key("left");
  view.harness.key("left");
  CHECK(view.rows() == Numbers{1, 2, 3});
  view.harness.key("tab");
  CHECK(view.harness.focused().name == "After");
}

TEST_CASE("a node with 100,000 children costs only the rows in view") {
  Numbers parents(100'001, 1);
  parents[0] = 0;
  Tree view(parents);
  view.model.questions = 0;
  view.harness.click("1/Expand");
  view.harness.key("end");
  CHECK(view.selected() == Numbers{100'001});
  CHECK(view.rows().back() == 100'001);
  view.reveal(50'000);
  view.harness.key("up");
  CHECK(view.selected() == Numbers{49'999});
  view.harness.key("left");
  CHECK(view.rows().front() == 1);
  CHECK(view.model.questions < 5000);
}

TEST_CASE("a chain 100,000 deep is revealed, and its rows keep room for their text") {
  Numbers parents(100'000);
  for (std::size_t node = 0; node < parents.size(); ++node) parents[node] = node;
  Tree view(parents);
  view.reveal(100'000);
  CHECK(view.rows().back() == 100'000);
  CHECK(300 - view.harness.rect("99999/Collapse").x >= 128);
  view.model.questions = 0;
  view.harness.key("tab");
  view.harness.key("left");
  CHECK(view.selected() == Numbers{99'999});
  CHECK(view.model.questions < 2000);
}

TEST_CASE("nodes added above keep a tree's rows and its cursor in place") {
  Tree view(Numbers(1000, 0));
  view.reveal(500);
  view.harness.click("498");
  const Rect before = view.harness.rect("498");
  for (int added = 0; added < 100; ++added) view.model.add(0, 0);
  view.harness.settle();
  CHECK(view.harness.rect("498") == before);
  view.harness.key("shift+down");
  CHECK(view.selected() == Numbers{498, 499});
}

void add_rows(const Tree& view, std::size_t parent, Numbers& rows) {
  for (const std::size_t node : view.model.children[parent]) {
    rows.push_back(node);
    if (view.expanded.contains(TreeKey{node})) add_rows(view, node, rows);
  }
}

TEST_CASE("a tree's rows are those of a plain recursive walk") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  Numbers parents;
  for (std::size_t node = 0; node < 60; ++node) parents.push_back(random() % (node + 1));
  Tree view(parents, 1600);
  view.harness.key("tab");
  for (int turn = 0; turn < 60; ++turn) {
    view.expanded.set(TreeKey{random() % 70}, random() % 3 != 0);
    const std::size_t node = 1 + random() % 60;
    view.reveal(node);
    view.harness.key("space");
    REQUIRE(view.selected() == Numbers{node});
    Numbers expected;
    add_rows(view, 0, expected);
    REQUIRE(view.rows() == expected);
    view.expanded.set(TreeKey{parents[node - 1]}, false);
  }
}

}  // namespace
}  // namespace zui
