#pragma once

namespace zui::detail {

/// Unicode's simple case folding: two letters that differ only in case give the same code point.
char32_t fold_case(char32_t code);

}  // namespace zui::detail
