#pragma once

#include <set>
#include <span>
#include <vector>

#include <zui/render_data/scene_view.hpp>

namespace zui::render {

/// The slots that a snapshot highlights. Following the next costs what changed and what is
/// highlighted, whatever the scene's size.
class Highlighted {
 public:
  void follow(const ChunkedArray<Highlight>& highlights);

  /// Both ascend.
  std::span<const std::uint32_t> selected() const { return selected_; }
  std::span<const std::uint32_t> active() const { return active_; }

 private:
  ChunkedArray<Highlight> highlights_;
  /// The first slot of each chunk that may hold a highlight.
  std::set<std::size_t> chunks_;
  std::vector<std::uint32_t> selected_;
  std::vector<std::uint32_t> active_;
};

}  // namespace zui::render
