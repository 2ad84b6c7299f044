#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <zui/base/result.hpp>

// Splits a script's line into words.
namespace zui::testing::detail {

/// Removes the next run of characters up to a blank, and returns it. Empty at a comment or the end.
std::string_view take_bare_word(std::string_view& line);

Result<std::vector<std::string>> split_words(std::string_view line);

/// One quoted word, or else all before a comment as one word; none if the line is empty.
Result<std::vector<std::string>> as_text(std::string_view line);

}  // namespace zui::testing::detail
