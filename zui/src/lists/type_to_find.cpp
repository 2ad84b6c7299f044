#include "lists/type_to_find.hpp"

#include <algorithm>
#include <utility>

#include <zui/fonts/unicode.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/core.hpp"
#include "input/shortcuts.hpp"

namespace zui::detail {
namespace {

/// A search ends after this long with no key.
constexpr Seconds search_time{1};
constexpr RowIndex rows_in_a_frame = RowIndex{1} << 16U;
constexpr std::size_t max_typed_bytes = 256;

/// Whether `text` is `part` several times over.
bool repeats(std::string_view text, std::string_view part) {
  return text.size() > part.size() && text.size() % part.size() == 0 &&
         text.starts_with(text.substr(part.size()));
}

}  // namespace

void TypeToFind::end() {
  typed_.clear();
  searched_ = 0;
  missing_ = false;
  found_ = true;
  scan_.reset();
}

void TypeToFind::read_input(Ui& ui) {
  if (const auto chord = pending_key(ui); chord && !typed_.empty()) {
    ends_ = ui.now() + search_time;
    if (take_key(ui, "backspace")) {
      std::string shorter = typed_.substr(0, previous_grapheme(typed_, typed_.size()));
      end();
      typed_ = std::move(shorter);
      searched_ = previous_grapheme(typed_, typed_.size());
    } else if (may_type(*chord)) {
      take_key(ui, *chord);
    } else {
      take_key(ui, "escape");
      end();
    }
  }
  const std::string_view text = typed_text(ui);
  if (text.empty() || static_cast<unsigned char>(text.front()) < ' ') return;
  // Space selects the cursor's row.
  if (typed_.empty() && text == " ") return;
  if (typed_.empty()) leaves_cursor_ = true;
  if (typed_.size() < max_typed_bytes) typed_ += text.substr(0, max_typed_bytes);
  ends_ = ui.now() + search_time;
}

// Where no row starts with "aaa", each further "a" goes to the next row that starts with one.
void TypeToFind::begin_scan(RowIndex count, std::optional<RowIndex> cursor) {
  const std::string_view typed = typed_;
  const std::size_t end = next_grapheme(typed, searched_);
  const std::string_view first = typed.substr(0, next_grapheme(typed, 0));
  const bool steps = missing_ && found_ && repeats(typed.substr(0, end), first);
  if (missing_ && !steps) {
    searched_ = end;
    found_ = false;
    return;
  }
  fold_for_search(steps ? first : typed.substr(0, end), wanted_);
  const bool leaves = std::exchange(leaves_cursor_, false) || steps;
  scan_ = {end, cursor ? *cursor + (leaves ? 1 : 0) : 0, std::min(count, max_rows_scanned)};
}

std::optional<RowIndex> TypeToFind::continue_scan(RowIndex count, ItemOf item) {
  // Folding drops accents, so it may need several bytes for each one of the result.
  const std::size_t enough = 8 * wanted_.size();
  // Most rows differ in a plain first letter, and need no folding. Bit 5 is a letter's case.
  const auto differs = [&](char first) {
    return static_cast<unsigned char>(first) < 0x80 && (first | 0x20) != (wanted_.front() | 0x20);
  };
  Scan& scan = *scan_;
  for (; scan.left > 0 && count > 0; --scan.left, ++scan.next) {
    if (--budget_ < 0) return std::nullopt;
    if (scan.next >= count) scan.next = 0;
    const ListItem row = item(scan.next);
    const std::size_t start = std::min(row.text.size(), row.text.find_first_not_of(' '));
    if (!wanted_.empty() && (start == row.text.size() || differs(row.text[start]))) continue;
    fold_for_search(row.text.substr(start, enough), folded_);
    if (!folded_.starts_with(wanted_)) continue;
    searched_ = scan.end;
    found_ = true;
    return std::exchange(scan_, std::nullopt)->next;
  }
  // The same letter is looked at once more, as a step.
  if (std::exchange(missing_, true)) found_ = false;
  scan_.reset();
  return std::nullopt;
}

std::optional<RowIndex> TypeToFind::run(Ui& ui, RowIndex count, std::optional<RowIndex> cursor,
                                        ItemOf item) {
  if (searched_ < typed_.size()) ends_ = ui.now() + search_time;
  if (ui.now() >= ends_) end();
  read_input(ui);
  if (typed_.empty()) return std::nullopt;

  // As in a field, keys that type now fire no shortcuts, wherever the pointer is.
  core(ui).current().set(Flag::TextInput);
  if (std::exchange(frame_time_, ui.now()) != ui.now() || !scan_) budget_ = rows_in_a_frame;
  std::optional<RowIndex> result;
  while (searched_ < typed_.size() && budget_ > 0) {
    if (!scan_) begin_scan(count, cursor);
    if (const auto row = scan_ ? continue_scan(count, item) : std::nullopt) result = cursor = row;
  }
  if (searched_ < typed_.size()) ui.request_frame();
  ui.wake_at(ends_);
  return result;
}

void TypeToFind::show(Ui& ui) const {
  if (typed_.empty()) return;
  list_notice(ui, {.role = Role::Label, .name = "Typed to find", .value = typed_}, Icon::Search,
              typed_, found_ ? ui.theme().text : ui.theme().error);
}

void list_notice(Ui& ui, const Semantics& described, Icon icon, std::string_view text,
                 Color color) {
  const Theme& theme = ui.theme();
  const BoxOptions options{.key = described.name,
                           .height = theme.row_height,
                           .gap = theme.icon_gap,
                           .padding = {theme.field_padding, 0},
                           .look = {theme.popup, theme.line, theme.control_radius}};
  row(ui, options, [&] {
    set_floating(ui, {.anchor = {1, 1},
                      .pivot = {1, 1},
                      .offset = {-14, -14},
                      .keep_inside = true,
                      .passthrough = true});
    semantics(ui, described);
    zui::icon(ui, icon, color);
    box(ui, {}, [&] { set_text(ui, text, {.color = color}); });
  });
}

}  // namespace zui::detail
