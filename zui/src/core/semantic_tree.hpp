#pragma once

#include "core/tree.hpp"

namespace zui::detail {

SemanticNode build_semantic_tree(const Tree& tree, Id focus);

}  // namespace zui::detail
