#pragma once

#include <string>

#include "tree/tree.hpp"

namespace zui::detail {

enum class Side : std::uint8_t { Width, Height };

/// Why a box has the length that it has.
struct Explanation {
  std::string text{};
  /// For a box that has no length because one around it has none: where that begins, and why.
  const Node* origin = nullptr;
  std::string origin_text{};
};

Explanation explain_length(const Node& node, Side side, const Tree& tree);

/// Why a box that has an area is out of sight. Empty when any of it shows.
std::string explain_absence(const Node& node, const Tree& tree);

}  // namespace zui::detail
