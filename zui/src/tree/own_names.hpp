#pragma once

#include <span>
#include <vector>

#include "tree/tree.hpp"

namespace zui::detail {

/// Whether every child of `was` that holds something is in its place in `parent`, and starts with
/// the same name, which none of its siblings has, or else no text has changed. That is the usual
/// case, and needs no words read.
/// `is_held` goes by the nodes of `before`, and `names` is scratch memory.
bool keep_own_names(const Tree& before, const Node& was, const Tree& tree, const Node& parent,
                    std::span<const std::uint8_t> is_held, std::vector<std::size_t>& names);

}  // namespace zui::detail
