#pragma once

#include <span>
#include <vector>

#include <zui/ui/dock.hpp>

#include "dock/tab_strip.hpp"

namespace zui::detail {

/// A floating window is never smaller, unless the whole space is.
constexpr Vec2 min_window_size{160, 96};

/// A run of one of an Arrangement's arrays.
struct Run {
  std::size_t first = 0;
  std::size_t count = 0;
};

struct ShownGroup {
  Rect rect{};
  Run tabs{};
  /// Within `tabs`.
  std::size_t active = 0;
  bool floats = false;
  /// It holds while tabs are closed or reordered and windows are raised.
  BoxKey key{};
  /// For a group in an OS window of its own. Its `rect` is then measured from that window's corner,
  /// and is known, as `os_window` is, once the group has been shown in this pass.
  const DockWindow* torn_off = nullptr;
  Id os_window = Id::None;

  bool docked() const { return !floats && torn_off == nullptr; }
};

/// What one child of a split gets along its flow.
struct Share {
  std::size_t child = 0;
  bool grows = false;
  float least = 0;
  float length = 0;
  /// What its panels need. `least` may be more, for one that takes the rest.
  float needed = 0;
};

struct Divider {
  Rect rect{};
  const DockNode* split = nullptr;
  Run shares{};
  /// Within `shares`: the one on its left or above it.
  std::size_t before = 0;
  /// A group that touches it on that side.
  std::size_t group = 0;
};

/// Where a layout puts everything, from the space's top left corner. It keeps its memory.
class Arrangement {
 public:
  /// The result points into `layout` and `declared`.
  void arrange(const Ui& ui, const DockLayout& layout, std::span<const DockPanel> declared,
               Vec2 size);

  const DockPanel& panel(const ShownGroup& group, std::size_t tab) const {
    return *panels[group.tabs.first + tab];
  }
  const DockPanel& front(const ShownGroup& group) const { return panel(group, group.active); }
  /// The group that has a tab for that panel, or null.
  const ShownGroup* group_with(std::string_view name) const;

  /// The docked ones, the floating ones from back to front, and those that are torn off.
  std::vector<ShownGroup> groups;
  /// One of each for every tab.
  std::vector<const DockPanel*> panels;
  std::vector<TabLabel> labels;
  std::vector<Divider> dividers;
  std::vector<Share> shares;

 private:
  const DockPanel* panel_for(const DockTab& tab) const;
  bool shows(const DockNode& node) const;
  float min_length(const DockNode& node, Flow flow) const;
  Run distribute_length(const DockNode& split, float length);
  std::size_t place(const DockNode& node, const Rect& rect, Flow outer);
  void add_group(const DockNode& node, const Rect& rect, bool floats);
  float snap(float length) const;

  std::span<const DockPanel> declared_;
  float gutter_ = 0;
  float scale_ = 1;
};

inline std::string_view title_of(const DockPanel& panel) {
  return panel.title.empty() ? panel.name : panel.title;
}

/// `rect` made to fit a space of that size.
Rect window_within(const Rect& rect, Vec2 size);

}  // namespace zui::detail
