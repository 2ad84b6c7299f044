#pragma once

#include "tree/tree.hpp"

namespace zui::detail {

SemanticNode build_semantic_tree(const Tree& tree, Id focus, Id window = Id::None);

/// A node's semantic value, or for a password, a bullet for each character.
std::string shown_value(const Tree& tree, const Node& node);

}  // namespace zui::detail
