#pragma once

// The edits that keep code indented. Each acts on the text's selection.

#include <string>

#include <zui/ui/widgets/code_editor.hpp>

#include "code/code_text.hpp"
#include "code/syntax.hpp"

namespace zui::detail {

/// One level: a tab, or `width` spaces.
struct IndentStyle {
  bool tabs = false;
  std::size_t width = 4;
  std::size_t tab_size = 4;

  std::string level() const { return tabs ? "\t" : std::string(width, ' '); }
  /// How many columns `text` takes at the start of a line, at one for each character.
  std::size_t columns(std::string_view text) const;
};

IndentStyle indent_style(const LineStore& text, CodeIndent asked, std::size_t tab_size);

/// What a line that is started at `offset` ends in.
std::string_view line_ending_at(const LineStore& text, std::size_t offset);
/// `pasted` with the line ends of the text at `offset`. If its own are mixed, they stay.
std::string with_line_ends_at(const LineStore& text, std::size_t offset, std::string_view pasted);

/// Enter: the new line is indented like the last, and one level more after an opening bracket.
CodeEdit line_break(const CodeText& text, Syntax& syntax, const IndentStyle& style);
/// Typing: a closing bracket that starts its line goes under the start of its partner's line.
CodeEdit typing(const CodeText& text, Syntax& syntax, std::string typed);
/// Tab and Shift+Tab.
CodeEdit indentation(const CodeText& text, const IndentStyle& style, bool outward);
/// Where Backspace erases back to from a caret among the spaces that indent a line. Elsewhere,
/// that is the caret itself.
std::size_t previous_indent_stop(const CodeText& text, const IndentStyle& style);

}  // namespace zui::detail
