#include "dock/layout.hpp"

#include <algorithm>
#include <utility>

namespace zui {
namespace {

template <class Node>
auto tab_in(Node& group, std::string_view name) {
  return std::ranges::find(group.tabs, name, &DockTab::name);
}

template <class Node>
Node* find_group(Node& node, std::string_view name) {
  if (node.children.empty()) return tab_in(node, name) != node.tabs.end() ? &node : nullptr;
  for (Node& child : node.children) {
    if (Node* found = find_group(child, name)) return found;
  }
  return nullptr;
}

template <class Layout>
auto* find_group_anywhere(Layout& layout, std::string_view name) {
  for (auto& window : layout.windows) {
    if (auto* found = find_group(window.group, name)) return found;
  }
  return find_group(layout.root, name);
}

bool is_empty(const DockNode& node) { return node.children.empty() && node.tabs.empty(); }

/// The group that takes the most room as the window grows.
DockNode& main_group(DockNode& node) {
  if (node.children.empty()) return node;
  const auto claim = [](const DockNode& child) {
    return std::pair(!detail::is_fixed(child), child.length.value);
  };
  return main_group(*std::ranges::max_element(node.children, {}, claim));
}

// A split that is left with one child hands its own length down, so the room goes back.
void prune(DockNode& node) {
  for (DockNode& child : node.children) prune(child);
  std::erase_if(node.children, is_empty);
  if (node.children.size() != 1) return;
  DockNode only = std::move(node.children.front());
  only.length = node.length;
  node = std::move(only);
}

void step_back(DockNode& group, std::vector<DockTab>::iterator tab) {
  if (group.active != tab->name) return;
  const auto open = [](const DockTab& other) { return other.open; };
  const auto after = std::find_if(tab + 1, group.tabs.end(), open);
  const auto before = std::find_if(std::reverse_iterator(tab), group.tabs.rend(), open);
  if (after != group.tabs.end()) {
    group.active = after->name;
  } else if (before != group.tabs.rend()) {
    group.active = before->name;
  }
}

bool is_torn_off(const DockWindow& window) { return window.placement.has_value(); }

/// Takes the panel out, and returns a group of it alone.
DockNode extract(DockLayout& layout, std::string_view name) {
  DockNode alone = dock_tabs({name});
  if (DockNode* group = find_group_anywhere(layout, name)) {
    const auto tab = tab_in(*group, name);
    alone.tabs.front().least = tab->least;
    step_back(*group, tab);
    group->tabs.erase(tab);
    prune(layout.root);
    std::erase_if(layout.windows, [](const DockWindow& window) { return is_empty(window.group); });
    if (std::ranges::none_of(layout.windows, is_torn_off)) layout.home = {};
  }
  return alone;
}

/// Makes `node` a split of what it was, now `own_length` long, and `added`.
void split_with(DockNode& node, Size own_length, DockNode added, Flow flow, bool after) {
  DockNode split{.length = std::exchange(node.length, own_length), .flow = flow};
  split.children.push_back(std::move(node));
  split.children.insert(after ? split.children.end() : split.children.begin(), std::move(added));
  node = std::move(split);
}

bool splits_along(const DockNode& node, Flow flow) {
  return !node.children.empty() && node.flow == flow;
}

void add_at_edge(DockNode& node, Size own_length, DockNode added, Flow flow, bool after) {
  if (splits_along(node, flow)) {
    node.children.insert(after ? node.children.end() : node.children.begin(), std::move(added));
  } else {
    split_with(node, own_length, std::move(added), flow, after);
  }
}

Size plain(Size length) {
  if (length.rule == Size::Rule::Fixed) return Size(length.value).at_least(length.min);
  return grow(length.rule == Size::Rule::Fit ? 1 : length.value).at_least(length.min);
}

void for_each_tab(DockNode& node, FunctionRef<void(DockTab&)> visit) {
  for (DockTab& tab : node.tabs) visit(tab);
  for (DockNode& child : node.children) for_each_tab(child, visit);
}

// A child's limit passes to its panels, so that it goes with them when they move. That of a split
// in the same direction is for its children together, and stays.
DockNode make_split(std::vector<DockNode> children, Size length, Flow flow) {
  for (DockNode& child : children) {
    if (splits_along(child, flow)) continue;
    const float limit = std::exchange(child.length.min, 0);
    for_each_tab(child, [&](DockTab& tab) {
      float& least = flow == Flow::Row ? tab.least.x : tab.least.y;
      least = std::max(least, limit);
    });
  }
  return {.length = plain(length), .flow = flow, .children = std::move(children)};
}

// Placing the panels that a stored layout lacks

std::size_t count_shared(const DockNode& node, const DockNode& other) {
  std::size_t count = 0;
  for (const DockTab& tab : node.tabs) count += find_group(other, tab.name) != nullptr ? 1U : 0U;
  for (const DockNode& child : node.children) count += count_shared(child, other);
  return count;
}

/// Puts `added` beside the smallest part of `root` that has all it can of `neighbour`'s panels.
bool place_beside(DockNode& root, const DockNode& neighbour, const DockNode& added, Flow flow,
                  bool after) {
  const std::size_t shared = count_shared(neighbour, root);
  if (shared == 0) return false;
  const auto has_all = [&](const DockNode& node) {
    return count_shared(neighbour, node) == shared;
  };
  DockNode* node = &root;
  for (;;) {
    const auto child = std::ranges::find_if(node->children, has_all);
    if (child == node->children.end()) break;
    if (node->flow == flow && std::ranges::none_of(child->children, has_all)) {
      node->children.insert(after ? child + 1 : child, added);
      return true;
    }
    node = &*child;
  }
  add_at_edge(*node, neighbour.length, added, flow, after);
  return true;
}

/// Tries the neighbours that the panel has within `model`, from the nearest outward.
bool place_like(DockNode& root, const DockNode& model, DockNode& added) {
  const auto holds = [&](const DockNode& node) { return find_group(node, added.active); };
  const auto own = std::ranges::find_if(model.children, holds);
  if (own == model.children.end()) return false;
  if (place_like(root, *own, added)) return true;
  added.length = own->length;
  for (auto before = own; before != model.children.begin();) {
    if (place_beside(root, *--before, added, model.flow, true)) return true;
  }
  return std::any_of(own + 1, model.children.end(), [&](const DockNode& next) {
    return place_beside(root, next, added, model.flow, false);
  });
}

bool join_fellow_tabs(DockLayout& layout, const DockNode& model, const DockTab& tab) {
  const auto join = [&](const DockTab& fellow, bool after) {
    DockNode* group = find_group_anywhere(layout, fellow.name);
    if (group == nullptr) return false;
    group->tabs.insert(tab_in(*group, fellow.name) + (after ? 1 : 0), tab);
    return true;
  };
  const auto own = tab_in(model, tab.name);
  return std::any_of(std::reverse_iterator(own), model.tabs.rend(),
                     [&](const DockTab& fellow) { return join(fellow, true); }) ||
         std::any_of(own + 1, model.tabs.end(),
                     [&](const DockTab& fellow) { return join(fellow, false); });
}

/// Adds the missing panels of `model`, and calls `place` for each that needs a group of its own.
void add_missing(DockLayout& layout, const DockNode& model, FunctionRef<void(DockNode&)> place) {
  for (const DockNode& child : model.children) add_missing(layout, child, place);
  for (const DockTab& tab : model.tabs) {
    if (DockNode* group = find_group_anywhere(layout, tab.name)) {
      tab_in(*group, tab.name)->least = tab.least;
      continue;
    }
    if (join_fellow_tabs(layout, model, tab)) continue;
    DockNode added{.tabs = {tab}, .active = tab.name};
    place(added);
  }
}

/// Adds a tab to `root`, next to the neighbours that it has in `home`.
void return_tab(DockNode& root, const DockNode& home, const DockTab& tab) {
  DockLayout docked{std::move(root)};
  const DockNode* fellows = find_group(home, tab.name);
  DockNode added{.tabs = {tab}, .active = tab.name};
  const bool placed = fellows != nullptr && (join_fellow_tabs(docked, *fellows, tab) ||
                                             place_like(docked.root, home, added));
  if (!placed) main_group(docked.root).tabs.push_back(tab);
  DockNode& group = *find_group(docked.root, tab.name);
  if (fellows != nullptr && fellows->active == tab.name && tab.open) group.active = tab.name;
  root = std::move(docked.root);
}

/// The docked panels, with those of every OS window among them again.
DockNode with_all_docked(const DockLayout& layout) {
  DockNode root = layout.root;
  for (const DockWindow& window : layout.windows) {
    if (!is_torn_off(window)) continue;
    for (const DockTab& tab : window.group.tabs) return_tab(root, layout.home, tab);
  }
  return root;
}

}  // namespace

void detail::number_windows(DockLayout& layout) {
  for (auto window = layout.windows.begin(); window != layout.windows.end(); ++window) {
    const auto clashes = [&](const DockWindow& other) {
      return &other != &*window && is_torn_off(other) && other.number == window->number;
    };
    if (!is_torn_off(*window) || std::none_of(layout.windows.begin(), window, clashes)) continue;
    window->number = 0;
    while (std::ranges::any_of(layout.windows, clashes)) ++window->number;
  }
}

void detail::dock_again(DockLayout& layout, std::uint32_t number) {
  const auto window = std::ranges::find_if(
      layout.windows, [&](const DockWindow& at) { return is_torn_off(at) && at.number == number; });
  if (window == layout.windows.end()) return;
  const DockNode group = std::move(window->group);
  layout.windows.erase(window);
  for (const DockTab& tab : group.tabs) return_tab(layout.root, layout.home, tab);
  if (std::ranges::none_of(layout.windows, is_torn_off)) layout.home = {};
}

DockNode* detail::group_of(DockLayout& layout, std::string_view name) {
  return find_group_anywhere(layout, name);
}

DockWindow* detail::window_of(DockLayout& layout, std::string_view name) {
  for (DockWindow& window : layout.windows) {
    if (find_group(window.group, name) != nullptr) return &window;
  }
  return nullptr;
}

void detail::adopt_panel(DockLayout& layout, std::string_view name) {
  if (group_of(layout, name) != nullptr) return;
  main_group(layout.root).tabs.push_back({std::string(name)});
}

void detail::dock_next_to_tab(DockLayout& layout, std::string_view name, std::string_view target,
                              bool after) {
  if (group_of(layout, target) == nullptr) return;
  if (name == target) return show_panel(layout, name);
  // Either name may point into the layout, which is about to change.
  const std::string neighbour(target);
  if (const DockWindow* window = window_of(layout, target);
      window != nullptr && is_torn_off(*window)) {
    layout.home = with_all_docked(layout);
  }
  const DockNode moved = extract(layout, name);
  DockNode& group = *group_of(layout, neighbour);
  group.tabs.insert(tab_in(group, neighbour) + (after ? 1 : 0), moved.tabs.front());
  show_panel(layout, moved.active);
}

void detail::raise_window(DockLayout& layout, std::string_view name) {
  if (DockWindow* window = window_of(layout, name)) {
    std::rotate(window, window + 1, layout.windows.data() + layout.windows.size());
  }
}

DockNode dock_tabs(std::initializer_list<std::string_view> names, Size length) {
  DockNode group{.length = plain(length)};
  for (const std::string_view name : names) group.tabs.push_back({std::string(name)});
  if (!group.tabs.empty()) group.active = group.tabs.front().name;
  return group;
}

DockNode dock_row(std::vector<DockNode> children, Size length) {
  return make_split(std::move(children), length, Flow::Row);
}

DockNode dock_column(std::vector<DockNode> children, Size length) {
  return make_split(std::move(children), length, Flow::Column);
}

bool is_panel_open(const DockLayout& layout, std::string_view name) {
  const DockNode* group = find_group_anywhere(layout, name);
  return group != nullptr && tab_in(*group, name)->open;
}

void show_panel(DockLayout& layout, std::string_view name) {
  detail::adopt_panel(layout, name);
  DockNode& group = *detail::group_of(layout, name);
  tab_in(group, name)->open = true;
  group.active = name;
  detail::raise_window(layout, name);
}

void close_panel(DockLayout& layout, std::string_view name) {
  if (DockNode* group = detail::group_of(layout, name)) {
    const auto tab = tab_in(*group, name);
    tab->open = false;
    step_back(*group, tab);
  }
}

void dock_panel(DockLayout& layout, std::string_view name, DockSide side, std::string_view target) {
  const Flow flow = side == DockSide::Left || side == DockSide::Right ? Flow::Row : Flow::Column;
  const bool after = side == DockSide::Right || side == DockSide::Bottom;
  if (target.empty()) {
    DockNode moved = extract(layout, name);
    if (side == DockSide::Center || is_empty(layout.root)) return show_panel(layout, moved.active);
    moved.length = detail::edge_length(side);
    return add_at_edge(layout.root, grow(), std::move(moved), flow, after);
  }
  const DockNode* group = detail::group_of(layout, target);
  if (group == nullptr) return;
  if (side == DockSide::Center || detail::window_of(layout, target) != nullptr) {
    return detail::dock_next_to_tab(layout, name, group->tabs.back().name, true);
  }
  // The group is found again, once the panel is out of the layout, by a tab that stays in it.
  const auto stays = std::ranges::find_if(group->tabs, [&](auto& tab) { return tab.name != name; });
  if (stays == group->tabs.end()) return show_panel(layout, name);
  const std::string anchor = stays->name;
  DockNode moved = extract(layout, name);
  split_with(*detail::group_of(layout, anchor), grow(), std::move(moved), flow, after);
}

void float_panel(DockLayout& layout, std::string_view name, const Rect& rect) {
  DockWindow window{.rect = rect};
  window.group = extract(layout, name);
  layout.windows.push_back(std::move(window));
}

void tear_off_panel(DockLayout& layout, std::string_view name, const WindowPlacement& placement) {
  DockWindow window{.rect = {48, 48, placement.size.x, placement.size.y}, .placement = placement};
  // After every number in use, even that of a window that this empties.
  for (const DockWindow& other : layout.windows) {
    if (is_torn_off(other)) window.number = std::max(window.number, other.number + 1);
  }
  DockNode home = with_all_docked(layout);
  window.group = extract(layout, name);
  layout.windows.push_back(std::move(window));
  layout.home = std::move(home);
}

void add_missing_panels(DockLayout& layout, const DockLayout& defaults) {
  add_missing(layout, defaults.root, [&](DockNode& added) {
    if (place_like(layout.root, defaults.root, added)) return;
    main_group(layout.root).tabs.push_back(added.tabs.front());
  });
  for (const DockWindow& window : defaults.windows) {
    add_missing(layout, window.group, [&](DockNode& added) {
      layout.windows.push_back({added, window.rect, window.placement, window.number});
    });
  }
  detail::number_windows(layout);
}

}  // namespace zui
