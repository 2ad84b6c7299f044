#pragma once

#include "tree/tree.hpp"

namespace zui::detail {

/// For a floating box whose parent has its width.
void size_floating_width(const Tree& tree, Node& node);
/// For a floating box whose parent has its rectangle.
void place_floating(const Tree& tree, Node& node);
/// Enters a box into the tree's layers, above those of its own layer that came before.
void add_layer(Tree& tree, const Node& node);

}  // namespace zui::detail
