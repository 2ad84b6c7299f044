#pragma once

#include <string_view>
#include <vector>

#include "code/annotations.hpp"

namespace zui::detail {

/// The replacements that turn `old` into `text`. They spare the lines that both have, and the
/// characters of those in which only blanks differ, so that marks and the caret stay with them.
std::vector<Replacement> differences(std::string_view old, std::string_view text);

}  // namespace zui::detail
