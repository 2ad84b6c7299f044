#include "code/indenting.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <zui/base/text.hpp>

namespace zui::detail {
namespace {

constexpr std::size_t lines_sampled = 500;
/// How far back typing a closing bracket looks for its partner.
constexpr std::size_t partner_reach = 16384;

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, indentation_size(line));
}

/// The bytes that Shift+Tab takes from the end of a line's indentation.
TextRange outdented(const StoredLine& line, const IndentStyle& style) {
  std::string_view kept = indentation_of(line.text);
  const std::size_t end = kept.size();
  if (end == 0) return {line.begin, line.begin};
  const std::size_t stop = (style.columns(kept) - 1) / style.width * style.width;
  // Only a tab that is wider than a level can overshoot the stop.
  for (std::size_t left = style.width; left > 0 && style.columns(kept) > stop; --left) {
    kept.remove_suffix(1);
  }
  return {line.begin + kept.size(), line.begin + end};
}

/// The opening bracket that is the last code before `offset` on its line, or else 0.
char opener_before(const StoredLine& line, Syntax& syntax, std::size_t offset) {
  std::string_view code = line.text.substr(0, offset - line.begin);
  for (const CodeSpan& span : syntax.spans(line)) {
    if (span.token == CodeToken::Comment && span.begin < code.size() && span.end >= code.size()) {
      code = code.substr(0, span.begin);
    }
  }
  const std::size_t last = code.find_last_not_of(" \t");
  const bool opens = last != std::string_view::npos && is_opener(code[last]) &&
                     syntax.is_bracket(line.begin + last);
  return opens ? code[last] : '\0';
}

}  // namespace

std::size_t IndentStyle::columns(std::string_view text) const {
  std::size_t column = 0;
  for (const char c : text) {
    if (c == '\t') column += tab_size - column % tab_size;
    if (c != '\t' && (static_cast<unsigned char>(c) & 0xC0U) != 0x80) ++column;
  }
  return column;
}

// The commonest step inward wins. A step of one is a comment's star, or a label.
IndentStyle indent_style(const LineStore& text, CodeIndent asked, std::size_t tab_size) {
  IndentStyle style{asked == CodeIndent::Tabs, tab_size, tab_size};
  if (asked != CodeIndent::Auto) return style;
  std::array<std::size_t, 9> steps{};
  std::size_t with_tabs = 0;
  std::size_t with_spaces = 0;
  std::size_t before = 0;
  for (std::size_t index = 0; index < std::min(text.line_count(), lines_sampled); ++index) {
    const std::string_view line = text.line(index).text;
    const std::size_t size = indentation_size(line);
    with_tabs += line.starts_with('\t') ? 1U : 0U;
    if (size == line.size() || line[size] == '*' || line.starts_with('\t')) continue;
    with_spaces += size > 1 ? 1U : 0U;
    if (size > before + 1 && size - before < steps.size()) ++steps[size - before];
    before = size;
  }
  style.tabs = with_tabs > with_spaces;
  if (const auto best = std::ranges::max_element(steps); !style.tabs && *best > 0) {
    style.width = static_cast<std::size_t>(best - steps.begin());
  }
  return style;
}

std::string_view line_ending_at(const LineStore& text, std::size_t offset) {
  const StoredLine line = text.line_at(offset);
  const std::string_view above = line.index > 0 ? text.line(line.index - 1).ending : "\n";
  // An LF right after a CR would only join it, and start no line.
  const bool leads = offset <= line.begin + indentation_size(line.text);
  if (leads && above == "\r" && line.ending == "\n") return "\r\n";
  return line.ending.empty() ? above : line.ending;
}

std::string with_line_ends_at(const LineStore& text, std::size_t offset, std::string_view pasted) {
  const std::string_view wanted = line_ending_at(text, offset);
  std::string converted;
  std::string_view usual;
  for (std::string_view rest = pasted; !rest.empty();) {
    const std::string_view from = rest;
    const std::string_view line = take_line(rest);
    const std::string_view ending =
        from.substr(line.size(), from.size() - line.size() - rest.size());
    converted += line;
    if (ending.empty()) break;
    if (!usual.empty() && ending != usual) return std::string(pasted);
    usual = ending;
    converted += wanted;
  }
  return converted;
}

CodeEdit line_break(const CodeText& text, Syntax& syntax, const IndentStyle& style) {
  TextRange range = text.selection().range();
  const StoredLine line = text.lines().line_at(range.begin);
  const std::string_view before = line.text.substr(0, range.begin - line.begin);
  const std::string ending(line_ending_at(text.lines(), range.begin));
  if (text.selection().empty() && indentation_size(before) == before.size()) {
    // The line goes down whole, and leaves no blanks behind.
    return {.parts = {{{line.begin, line.begin}, ending}}};
  }
  const std::string same_level = ending + std::string(indentation_of(before));
  const StoredLine last = text.lines().line_at(range.end);
  range.end += indentation_size(last.text.substr(range.end - last.begin));
  const char opener = opener_before(line, syntax, range.begin);
  if (opener == '\0') return replacing(range, same_level);
  CodeEdit edit = replacing(range, same_level + style.level());
  if (last.text.substr(range.end - last.begin).starts_with(other_bracket(opener))) {
    edit.parts.front().text += same_level;
  }
  return edit;
}

CodeEdit typing(const CodeText& text, Syntax& syntax, std::string typed) {
  TextRange range = text.selection().range();
  const StoredLine line = text.lines().line_at(range.begin);
  const bool closes = typed.size() == 1 && other_bracket(typed[0]) != '\0' && !is_opener(typed[0]);
  if (closes && range.begin > line.begin &&
      range.begin <= line.begin + indentation_size(line.text) &&
      syntax.token_at(range.begin - 1) == CodeToken::Plain) {
    const TextRange above{line.begin - std::min(line.begin, partner_reach), line.begin};
    if (const auto opener = syntax.opener_for(typed[0], above)) {
      typed.insert(0, indentation_of(text.lines().line_at(*opener).text));
      range.begin = line.begin;
    }
  }
  return replacing(range, std::move(typed), CodeEdit::Run::Typing);
}

CodeEdit indentation(const CodeText& text, const IndentStyle& style, bool outward) {
  const TextRange range = text.selection().range();
  const StoredLine first = text.lines().line_at(range.begin);
  if (!outward && text.selection().empty()) {
    const std::size_t column = style.columns(first.text.substr(0, range.begin - first.begin));
    return replacing(range,
                     style.tabs ? "\t" : std::string(style.width - column % style.width, ' '));
  }
  // A selection that ends at the start of a line leaves that line out.
  const std::size_t last =
      text.lines().line_at(range.end - (range.end > range.begin ? 1 : 0)).index;
  CodeEdit edit;
  for (std::size_t index = first.index; index <= last; ++index) {
    const StoredLine line = text.lines().line(index);
    if (outward) {
      edit.parts.push_back({outdented(line, style)});
    } else if (!line.text.empty()) {
      // Spaces go after any tabs, which would swallow them, and a tab goes before any spaces.
      const std::size_t at =
          line.begin + (style.tabs ? 0 : indentation_of(line.text).rfind('\t') + 1);
      edit.parts.push_back({{at, at}, style.level()});
    }
  }
  return edit;
}

std::size_t previous_indent_stop(const CodeText& text, const IndentStyle& style) {
  const std::size_t caret = text.selection().caret;
  const StoredLine line = text.lines().line_at(caret);
  const std::string_view before = line.text.substr(0, caret - line.begin);
  if (style.tabs || before.empty() || before.find_first_not_of(' ') != std::string_view::npos) {
    return caret;
  }
  return line.begin + (before.size() - 1) / style.width * style.width;
}

}  // namespace zui::detail
