#pragma once

// Reads a table's cells from the boxes that the program declares for them, whatever those are.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frame/core.hpp"

namespace zui::detail {

/// While it lives, boxes go into a scratch tree, which is never laid out and gets no input. They
/// lie in copies of the boxes around the current one, so enclosing_state() works as usual.
class OffScreen {
 public:
  explicit OffScreen(Ui& ui);
  OffScreen(const OffScreen&) = delete;
  OffScreen& operator=(const OffScreen&) = delete;
  ~OffScreen();

  /// Runs `body` in a box with `key`, and returns that box. It lasts until the next call.
  const Node& declare(BoxKey key, FunctionRef<void()> body);
  static bool active(const Ui& ui);

 private:
  void swap_with_frame();

  Core& self_;
  float zoom_;
  /// From the root to the box that was current.
  std::vector<Id> ancestors_;
  // What the frame keeps by the index of a node, and what the boxes may ask of it.
  TreeBuilder builder_;
  MisuseChecks misuse_;
  PassRequests requests_;
  std::vector<std::uint32_t> open_regions_;
  const Range* out_of_view_;
  LabelColumn* label_column_ = nullptr;
};

/// Sets `text` to a closed cell's value or, if it has none, to what its widgets show.
void read_cell(const Tree& tree, const Node& cell, std::string& text);

/// The width that a closed box of the tree being declared needs for its content.
float content_width(Ui& ui, const Node& box);

/// Gives the box just declared, the node at `index`, a tooltip while the pointer is over it and its
/// text is cut off. By default, the tooltip has what read_cell() gives.
void tooltip_if_cut_off(Ui& ui, std::size_t index, std::string_view text = {});

}  // namespace zui::detail
