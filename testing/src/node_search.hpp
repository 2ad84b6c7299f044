#pragma once

#include <string_view>
#include <vector>

#include <zui/ui/semantics.hpp>

namespace zui::testing {

/// Whether two values are the same text, or the same number: "1.5" and "1.500".
bool same_value(std::string_view a, std::string_view b);
/// The nodes from the root down to the one with that ID, or none.
std::vector<const SemanticNode*> ancestry(const SemanticNode& root, Id id);

/// The innermost ancestor that is in view and of a kind that scrolls, or null.
const SemanticNode* scroller_around(const SemanticNode& root, const SemanticNode& node);

}  // namespace zui::testing
