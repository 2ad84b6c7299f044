#pragma once

#include <string>

#include <zui/ui/semantics.hpp>

namespace zui::testing {

/// The line that a script's `tree` prints.
std::string tree_json(const SemanticNode& root);

}  // namespace zui::testing
