#pragma once

#include "tree/tree.hpp"

namespace zui::detail {

/// For a box that `before` lacks, such as a field in a row that has just come into view: the box at
/// the same place in a sibling row of `before`, or null. `node` may be in a tree that is still
/// open.
const Node* find_lookalike(const Node& node, const Tree& before);

}  // namespace zui::detail
