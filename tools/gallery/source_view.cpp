#include "source_view.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr float font_size = 12;
constexpr float line_height = 18;
constexpr auto nowhere = std::string_view::npos;

constexpr auto keywords = std::to_array<std::string_view>(
    {"auto",   "bool",        "break",  "case",   "class", "const",    "constexpr", "double",
     "else",   "enum",        "false",  "float",  "for",   "if",       "int",       "namespace",
     "return", "static_cast", "struct", "switch", "true",  "override", "void",      "while"});

struct Token {
  std::size_t size = 0;
  Color color{};
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool in_word(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

Token first_token(std::string_view line, const Theme& theme) {
  if (line.starts_with("//") || line.starts_with('#')) return {line.size(), theme.muted_text};
  std::size_t size = 1;
  if (line[0] == '"' || line[0] == '\'') {
    while (size < line.size() && line[size] != line[0]) size += line[size] == '\\' ? 2U : 1U;
    return {std::min(size + 1, line.size()), theme.axis_y};
  }
  if (!in_word(line[0])) return {1, theme.text};
  const bool number = is_digit(line[0]);
  const auto goes_on = [&](char c) { return in_word(c) || (number && (c == '.' || c == '\'')); };
  while (size < line.size() && goes_on(line[size])) ++size;
  if (number) return {size, theme.warning};
  return {size,
          std::ranges::count(keywords, line.substr(0, size)) != 0 ? theme.axis_z : theme.text};
}

void code_line(Ui& ui, int number, std::string_view line) {
  const Theme& theme = ui.theme();
  const auto piece = [&](const BoxOptions& options, std::string_view text, Color color) {
    box(ui, options, [&] { set_text(ui, text, {color, font_size, FontId::Mono, Overflow::Clip}); });
  };
  piece({.width = 44, .align_x = Align::End, .padding = {0, 0, 14, 0}}, std::to_string(number),
        theme.muted_text);
  // Each piece takes whole cells, so that rounding cannot push the columns out of line.
  const float cell =
      measure_text(ui, "0000000000", {.size = font_size, .font = FontId::Mono}).x / 10;
  while (!line.empty()) {
    Token run = first_token(line, theme);
    while (run.size < line.size() && first_token(line.substr(run.size), theme).color == run.color) {
      run.size += first_token(line.substr(run.size), theme).size;
    }
    const std::string_view text = line.substr(0, run.size);
    // Other scripts come from other fonts, which are not monospaced.
    const bool ascii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
    piece({.width = ascii ? cell * static_cast<float>(text.size()) : fit()}, text, run.color);
    line.remove_prefix(run.size);
  }
}

}  // namespace

void source_view(Ui& ui, std::string_view file, std::string_view source) {
  row(ui, {.width = grow(), .height = 40, .gap = 6, .padding = {12, 0, 8, 0}}, [&] {
    icon(ui, Icon::File);
    label(ui, file, {.width = grow()});
    if (icon_button(ui, Icon::Copy, "Copy the source")) ui.set_clipboard(source);
  });
  separator(ui);
  scroll_area(ui, "Source", {.key = file, .padding = {0, 8, 16, 12}, .horizontal = true}, [&] {
    retained(ui, {}, 0, [&] {
      semantics(ui, {.role = Role::Label, .name = "Code", .value = source});
      std::string_view rest = source;
      for (int number = 1; !rest.empty(); ++number) {
        const std::size_t end = rest.find('\n');
        row(ui, {.height = line_height}, [&] { code_line(ui, number, rest.substr(0, end)); });
        rest.remove_prefix(end == nowhere ? rest.size() : end + 1);
      }
    });
  });
}

}  // namespace gallery
