#include "dock/arrange.hpp"

#include <algorithm>
#include <cmath>

#include <zui/ui/widgets/os_window.hpp>

#include "dock/layout.hpp"

namespace zui::detail {
namespace {

constexpr Vec2 least_group{96, 64};
/// Beside panels of a fixed length, what takes the rest keeps this much before they shrink.
constexpr Vec2 least_rest{200, 120};

float along(Vec2 v, Flow flow) { return flow == Flow::Row ? v.x : v.y; }

float usable(float number) { return std::isfinite(number) ? number : 0; }

float sum(std::span<const Share> shares, const auto& value) {
  float total = 0;
  for (const Share& share : shares) total += value(share);
  return total;
}

/// Turns the weights of the growing shares into lengths that add up to `room`.
void grow_into(std::span<Share> shares, float room) {
  // Each round holds the shares that would fall short at their least, which lowers the unit.
  float unit = std::numeric_limits<float>::infinity();
  for (std::size_t round = 0; round <= shares.size(); ++round) {
    const auto free = [&](const Share& s) { return s.grows && s.length * unit > s.least; };
    const float held = sum(shares, [&](auto& s) { return s.grows && !free(s) ? s.least : 0; });
    const float weight = sum(shares, [&](auto& s) { return free(s) ? s.length : 0; });
    const float next = weight > 0 ? (room - held) / weight : 0;
    if (next >= unit) break;
    unit = next;
  }
  for (Share& share : shares) {
    if (share.grows) share.length = std::max(share.least, share.length * unit);
  }
}

/// Each share comes with its length or its weight, and leaves with its part of `room`.
void distribute(std::span<Share> shares, float room) {
  const float least = sum(shares, [](auto& s) { return s.least; });
  const float wanted = sum(shares, [](auto& s) { return s.grows ? s.least : s.length; });
  const float needed = sum(shares, [](auto& s) { return s.needed; });
  if (room <= needed) {
    for (Share& share : shares) share.length = share.needed * std::max(0.0F, room) / needed;
  } else if (room <= least) {
    const float kept = (room - needed) / (least - needed);
    for (Share& share : shares) share.length = share.needed + (share.least - share.needed) * kept;
  } else if (room < wanted) {
    const float kept = (room - least) / (wanted - least);
    for (Share& share : shares) {
      share.length = share.least + (share.grows ? 0 : (share.length - share.least) * kept);
    }
  } else {
    grow_into(shares, room - sum(shares, [](auto& s) { return s.grows ? 0 : s.length; }));
  }
}

}  // namespace

Rect window_within(const Rect& rect, Vec2 size) {
  const float width = std::min(std::max(usable(rect.width), min_window_size.x), size.x);
  const float height = std::min(std::max(usable(rect.height), min_window_size.y), size.y);
  return {std::clamp(usable(rect.x), 0.0F, size.x - width),
          std::clamp(usable(rect.y), 0.0F, size.y - height), width, height};
}

float Arrangement::snap(float length) const { return std::round(length * scale_) / scale_; }

const DockPanel* Arrangement::panel_for(const DockTab& tab) const {
  const auto found = std::ranges::find(declared_, tab.name, &DockPanel::name);
  return tab.open && found != declared_.end() ? &*found : nullptr;
}

bool Arrangement::shows(const DockNode& node) const {
  if (node.children.empty()) {
    return std::ranges::any_of(node.tabs, [&](auto& tab) { return panel_for(tab) != nullptr; });
  }
  return std::ranges::any_of(node.children, [&](auto& child) { return shows(child); });
}

float Arrangement::min_length(const DockNode& node, Flow flow) const {
  float least = 0;
  for (const DockTab& tab : node.tabs) {
    if (!node.children.empty() || panel_for(tab) == nullptr) continue;
    const float own = usable(along(tab.least, flow));
    least = std::max(least, std::max(own, along(least_group, flow)));
  }
  for (const DockNode& child : node.children) {
    float own = min_length(child, flow);
    if (own > 0 && node.flow == flow) own = std::max(own, usable(child.length.min));
    const bool adds = node.flow == flow && least > 0 && own > 0;
    least = adds ? least + gutter_ + own : std::max(least, own);
  }
  return least;
}

Run Arrangement::distribute_length(const DockNode& split, float length) {
  const std::size_t first = shares.size();
  for (std::size_t index = 0; index < split.children.size(); ++index) {
    const DockNode& child = split.children[index];
    float least = min_length(child, split.flow);
    if (least == 0) continue;
    least = std::max(least, usable(child.length.min));
    const float wanted = std::max(usable(child.length.value), is_fixed(child) ? least : 1e-4F);
    shares.push_back({index, !is_fixed(child), least, wanted, least});
  }
  const std::span own = std::span(shares).subspan(first);
  // With nothing to take the rest, the longest does.
  if (std::ranges::none_of(own, &Share::grows)) {
    std::ranges::max_element(own, {}, &Share::length)->grows = true;
  } else if (!std::ranges::all_of(own, &Share::grows)) {
    for (Share& share : own) {
      if (share.grows) share.least = std::max(share.least, along(least_rest, split.flow));
    }
  }
  distribute(own, length - gutter_ * static_cast<float>(own.size() - 1));
  return {first, own.size()};
}

/// Returns a group that touches the far edge of `rect` along `outer`.
std::size_t Arrangement::place(const DockNode& node, const Rect& rect, Flow outer) {
  if (node.children.empty()) {
    add_group(node, rect, false);
    return groups.size() - 1;
  }
  const auto slice = [&](float from, float to) {
    const float start = snap(from);
    const float length = std::max(0.0F, snap(to) - start);
    return node.flow == Flow::Row ? Rect{start, rect.y, length, rect.height}
                                  : Rect{rect.x, start, rect.width, length};
  };
  const Run run = distribute_length(node, along(rect.size(), node.flow));
  const std::size_t first_group = groups.size();
  float at = along(rect.origin(), node.flow);
  for (std::size_t index = 0; index < run.count; ++index) {
    const Share share = shares[run.first + index];
    const float end = at + share.length;
    const std::size_t touching = place(node.children[share.child], slice(at, end), node.flow);
    at = end + gutter_;
    if (index + 1 < run.count) dividers.push_back({slice(end, at), &node, run, index, touching});
  }
  const auto far_edge = [outer](const ShownGroup& group) {
    return std::round(along(group.rect.origin() + group.rect.size(), outer));
  };
  const std::span own = std::span(groups).subspan(first_group);
  return static_cast<std::size_t>(&*std::ranges::max_element(own, {}, far_edge) - groups.data());
}

void Arrangement::add_group(const DockNode& node, const Rect& rect, bool floats) {
  ShownGroup group{.rect = rect, .tabs = {panels.size()}, .floats = floats};
  std::uint64_t key = 0;
  for (const DockTab& tab : node.tabs) {
    key += BoxKey(tab.name).hash();
    const DockPanel* shown = panel_for(tab);
    if (shown == nullptr) continue;
    if (tab.name == node.active) group.active = group.tabs.count;
    ++group.tabs.count;
    panels.push_back(shown);
    labels.push_back(
        {title_of(*shown), shown->icon, shown->name, shown->closable, false, shown->unsaved});
  }
  group.key = key;
  groups.push_back(group);
}

void Arrangement::arrange(const Ui& ui, const DockLayout& layout,
                          std::span<const DockPanel> declared, Vec2 size) {
  declared_ = declared;
  scale_ = ui.scale();
  gutter_ = snap(ui.theme().gutter);
  groups.clear();
  panels.clear();
  labels.clear();
  dividers.clear();
  shares.clear();
  if (shows(layout.root)) place(layout.root, {0, 0, size.x, size.y}, Flow::Row);
  const auto is_shown = [&](const DockWindow& window, bool torn_off) {
    return (window.placement && can_open_windows(ui)) == torn_off &&
           window.group.children.empty() && shows(window.group);
  };
  for (const DockWindow& window : layout.windows) {
    if (!is_shown(window, false)) continue;
    const Rect rect = window_within(window.rect, size);
    add_group(window.group, {snap(rect.x), snap(rect.y), snap(rect.width), snap(rect.height)},
              true);
  }
  for (const DockWindow& window : layout.windows) {
    if (!is_shown(window, true)) continue;
    add_group(window.group, {}, false);
    groups.back().torn_off = &window;
  }
}

const ShownGroup* Arrangement::group_with(std::string_view name) const {
  for (const ShownGroup& group : groups) {
    for (std::size_t tab = 0; tab < group.tabs.count; ++tab) {
      if (panel(group, tab).name == name) return &group;
    }
  }
  return nullptr;
}

}  // namespace zui::detail
