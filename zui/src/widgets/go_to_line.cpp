#include <array>
#include <cmath>
#include <string>

#include <zui/base/number.hpp>
#include <zui/base/text.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/go_to_line.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/edit_tracker.hpp"
#include "widgets/grouped_digits.hpp"

namespace zui {
namespace {

/// A line's number has no fraction, so a comma or a point between groups of digits only groups.
std::string without_grouping(std::string_view text) {
  constexpr auto marks = std::to_array<std::string_view>({",", ".", "'", "_", "\u2019"});
  std::string plain(text);
  for (const std::string_view mark : marks) {
    for (auto at = plain.rfind(mark); at != std::string::npos && at > 0;
         at = plain.rfind(mark, at)) {
      const std::size_t after = at + mark.size();
      if (std::min(plain.find_first_not_of("0123456789", after), plain.size()) < after + 3) break;
      plain.erase(at, mark.size());
    }
  }
  return plain;
}

std::optional<std::int64_t> parse_count(std::string_view text) {
  constexpr double most = 0x1p53;
  const double number = parse_number(without_grouping(text)).value_or(0);
  if (!(number >= 1 && number <= most) || number != std::floor(number)) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

// A compiler writes ":120:8:", and the user may copy any of those colons.
std::optional<LineNumber> parse_line_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with(':')) text.remove_prefix(1);
  if (text.ends_with(':')) text.remove_suffix(1);
  const std::size_t colon = text.find(':');
  const auto line = parse_count(text.substr(0, colon));
  const auto column = parse_count(colon == std::string_view::npos ? "1" : text.substr(colon + 1));
  if (!line || !column) return std::nullopt;
  return LineNumber{*line, *column};
}

}  // namespace

std::optional<LineNumber> go_to_line_dialog(Ui& ui, bool& open, std::int64_t line_count,
                                            CallSite site) {
  std::optional<LineNumber> chosen;
  const auto body = [&] {
    const Theme& theme = ui.theme();
    state<detail::PrivateEdits>(ui);
    auto& typed = state<std::string>(ui);
    const Response field = text_field(
        ui, "Number", typed,
        {.label = LabelPlace::Hidden, .placeholder = "Line, or line:column", .autofocus = true});
    const std::optional<LineNumber> place = parse_line_number(typed);
    const bool valid = place && place->line <= line_count;
    label(ui, line_count > 0 ? "From 1 to " + detail::grouped_digits(line_count) : "No lines",
          {.color = valid || typed.empty() ? theme.muted_text : theme.error});
    row(ui, {.width = grow(), .align_x = Align::End, .gap = theme.gap}, [&] {
      const bool go = button(ui, "Go", {.kind = ButtonKind::Primary, .disabled = !valid}).clicked;
      if ((go || field.clicked) && valid) chosen = place;
      if (button(ui, "Cancel") || field.cancelled || chosen) open = false;
    });
  };
  modal(ui, "Go to line", open, {}, body, site);
  return chosen;
}

}  // namespace zui
