#pragma once

#include <cstddef>
#include <string_view>

namespace zui::detail {

/// Reads the character at `offset` and moves past it. Each ill-formed sequence is one U+FFFD.
char32_t decode_utf8(std::string_view text, std::size_t& offset);

}  // namespace zui::detail
