#pragma once

#include "tree/tree.hpp"

namespace zui::detail {

/// Whether text may follow the key.
bool may_type(Chord chord);
/// Whether `node` is one in which typing may find a row.
bool is_list(const Node* node);

/// The enabled command that `chord` should run, given the focused and hovered boxes (or null).
/// With `pointer_first`, the focus has only the shortcuts that nothing else has.
const CommandRecord* match_shortcut(const Tree& tree, Chord chord, const Node* focused,
                                    const Node* hovered, bool pointer_first);

/// Whether a box around `hovered` that does not hold `focused` has a shortcut that works under the
/// pointer: `chord`, or with none, any. A disabled one counts, so that a key keeps one meaning.
bool has_pointer_shortcut(const Tree& tree, std::optional<Chord> chord, const Node* focused,
                          const Node* hovered);

/// Changes whenever anything that a menu would show of the tree's commands does.
std::uint64_t hash_commands(const Tree& tree);

}  // namespace zui::detail
