#pragma once

#include "tree/tree.hpp"

namespace zui::detail {

/// Orders the focus traps of a tree that has been laid out, and the layers that they hold, by when
/// they opened. `before` is the tree of the last pass.
void stack_popups(Tree& tree, const Tree& before);

}  // namespace zui::detail
