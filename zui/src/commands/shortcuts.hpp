#pragma once

#include "core/tree.hpp"

namespace zui::detail {

/// The enabled command that `chord` should run, given the focused and hovered boxes (or null).
const CommandRecord* match_shortcut(const Tree& tree, Chord chord, const Node* focused,
                                    const Node* hovered);

/// Changes whenever anything that a menu would show of the tree's commands does.
std::uint64_t hash_commands(const Tree& tree);

}  // namespace zui::detail
