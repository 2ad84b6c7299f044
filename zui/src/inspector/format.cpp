#include "inspector/format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "os/paths.hpp"
#include "tree/number.hpp"

namespace zui::detail {

std::string format_number(double number) {
  std::array<char, 32> digits{};
  const double rounded = std::round(number * 100) / 100 + 0.0;
  char* const end = digits.data() + digits.size();
  return {digits.data(),
          std::to_chars(digits.data(), end, rounded, std::chars_format::general, 9).ptr};
}

std::string format_extent(Vec2 size) {
  return format_number(size.x) + " \u00D7 " + format_number(size.y);
}

std::string format_size(const Size& size) {
  const std::string value = format_number(size.value);
  std::string text;
  switch (size.rule) {
    case Size::Rule::Fit: text = "fit()"; break;
    case Size::Rule::Fixed: text = "Size(" + value + ')'; break;
    case Size::Rule::Grow: text = size.value == 1 ? "grow()" : "grow(" + value + ')'; break;
    case Size::Rule::Percent: text = "percent(" + value + ')'; break;
  }
  if (size.min != 0) text += ".at_least(" + format_number(size.min) + ')';
  if (!std::isinf(size.max)) text += ".at_most(" + format_number(size.max) + ')';
  return text;
}

std::string format_site(CallSite site) {
  const std::string_view path = file_of(site);
  return std::string(path.substr(path.find_last_of("/\\") + 1)) + ':' + std::to_string(site.line);
}

std::string_view format_flow(Flow flow) {
  switch (flow) {
    case Flow::Column: break;
    case Flow::Row: return "row";
    case Flow::Wrap: return "wrap";
    case Flow::Grid: return "grid";
    case Flow::Stack: return "stack";
  }
  return "column";
}

std::string format_text(std::string_view text) {
  constexpr std::size_t longest = 120;
  const std::string_view line =
      text.substr(0, longest).substr(0, text.substr(0, longest).find('\n'));
  if (line.size() == text.size()) return '"' + std::string(text) + '"';
  const std::size_t end = line.size() < longest ? line.size() : previous_grapheme(line, longest);
  return '"' + std::string(line.substr(0, end)) + "\u2026\"";
}

std::string title_of(const Tree& tree, const Node& node) {
  if (node.role != Role::None) {
    const std::string role(to_string(node.role));
    return node.name.size == 0 ? role : role + ' ' + format_text(tree.bytes.view(node.name));
  }
  if (node.has(Flag::Hidden)) return "hidden box";
  if (node.has(Flag::Text) && node.font == FontId::Icons) return "icon";
  if (std::string number; node.has(Flag::Text) && !node.has(Flag::Caption))
    return "text " + format_text(text_of(tree, node, number));
  return std::string(node.span == 1 ? "box" : format_flow(node.flow));
}

bool is_widget_part(const Node& node) {
  // What comes before this in the path differs from one build, and one file, to the next.
  constexpr std::string_view sources = "zui/src/";
  const std::string path = os::with_slashes(file_of(node.site));
  const std::size_t at = path.rfind(sources);
  return at != std::string_view::npos && (at == 0 || path[at - 1] == '/') &&
         path.find('/', at + sources.size()) != std::string_view::npos;
}

const Node& caller_of(const Node& node) {
  const Node* at = &node;
  while (is_widget_part(*at) && at->parent()->parent() != nullptr) at = at->parent();
  return *at;
}

}  // namespace zui::detail
