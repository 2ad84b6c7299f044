#pragma once

#include "tree/loops.hpp"

namespace zui::detail {

/// Whether an item that has kept its ID shows signs of being another. They are too weak to take its
/// state away, but a click is better lost than given to the wrong item.
bool may_be_another(Loop& before, std::size_t was, Loop& after, std::size_t now);

}  // namespace zui::detail
