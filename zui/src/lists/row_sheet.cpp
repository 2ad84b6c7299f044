// The part of RowScroller that declares rows: those in view, and those that must live outside it.

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "lists/row_scroller.hpp"
#include "widgets/scrolling.hpp"

namespace zui::detail {
namespace {

/// How many rows Tab passes over, beyond the view, to find one with a tab stop.
constexpr RowIndex max_rows_searched = 1000;
/// A row out of view lies no further off than this, so that its floats stay exact.
constexpr RowIndex max_rows_away = 1000;

/// Rounds the height of the current box, which fits its content, up to whole pixels. A pass follows
/// whenever that height turns out to have changed.
void fit_to_pixels(Ui& ui) {
  const float pixels = measured_box(ui).content.y * ui.scale();
  if (std::abs(pixels - std::round(pixels)) < 0.01F) return;
  core(ui).current().height.min = std::ceil(pixels) / ui.scale();
}

}  // namespace

float whole_pixels(Ui& ui, float length) { return std::round(length * ui.scale()) / ui.scale(); }

void RowScroller::show(Ui& ui, const Rows& rows, FunctionRef<void(RowIndex)> body) {
  show(ui, rows, body, [](RowKey) {});
}

void RowScroller::show(Ui& ui, const Rows& rows, FunctionRef<void(RowIndex)> body,
                       FunctionRef<void(RowKey)> gone) {
  const Size row_size =
      measures_ ? fit().at_least(least_row_height) : Size(static_cast<float>(row_height_));
  const auto line = [&](RowIndex index, const Floating* outside) {
    Shown* in_view = outside != nullptr
                         ? nullptr
                         : &declared_[static_cast<std::size_t>(index - declared_.front().row)];
    const RowKey key = in_view != nullptr ? in_view->key : rows.key(index);
    row(ui, {.key = key, .width = grow(), .height = row_size}, [&] {
      note_item(ui, key, index);
      if (!rows.has_keys()) mark_keyed_by_index(ui);
      if (outside != nullptr) {
        set_floating(ui, *outside);
      } else {
        if (measures_) fit_to_pixels(ui);
        in_view->id = ui.id();
      }
      body(index);
    });
  };
  show_lines(ui, rows, {rows, 1, {}, line, gone});
}

void RowScroller::declare_part(Ui& ui, FunctionRef<void()> part) {
  if (cut_short_ || !declares_input_target(ui, part)) return;
  cut_short_ = core(ui).identity.drop_declaration();
}

void RowScroller::show_lines(Ui& ui, const Rows& lines, const Sheet& sheet) {
  cut_short_ = false;
  held_.begin(ui, sheet.items);
  follow_drag_and_focus(ui, sheet.columns);
  declared_.clear();
  const bool overflowed = std::exchange(overflows_, false);
  if (lines.count() == 0) {
    anchor_ = {};
    at_end_ = true;
    reveal_.reset();
    // The last rows then leave like any others, and an edit in one is lost with its item.
    if (!shown_.empty()) declare_sheet(ui, lines, sheet, {});
  } else if (view_.height > 0) {
    if (const auto position = dragged_bar(ui, Flow::Column)) scroll_to_fraction(lines, *position);
    const Window window = settle(lines);
    declare_sheet(ui, lines, sheet, window);
    if (!cut_short_) declare_bar(ui, lines, window);
    if (!window.exact) ui.request_pass();
  } else if (!held_.rows().empty()) {
    declare_sheet(ui, lines, sheet, {});
  }
  allow_wheel_of(ui, id_, {.up = anchor_.row > 0 || anchor_.y < -slack, .down = !at_end_});
  if (cut_short_) {
    overflows_ = overflowed;
    for (Shown& row : declared_) {
      const auto was = std::ranges::find(shown_, row.key, &Shown::key);
      if (was != shown_.end()) row.id = was->id;
    }
  }
  if (overflows_ != overflowed) request_refresh(ui);
  std::swap(shown_, declared_);
}

// Tab enters a list at its ends, unless the user has a place in it.
void RowScroller::choose_rows_outside(Ui& ui, const Rows& lines, RowIndex columns) {
  outside_.clear();
  for (const RowIndex item : held_.rows()) outside_.push_back(item / columns);
  if (tab_enters_at_ends_ && lines.count() > 0 && held_.had_tab_stops() && !held_.focused()) {
    outside_.push_back(tab_direction(ui) > 0 ? 0 : lines.count() - 1);
  }
  std::ranges::sort(outside_);
  outside_.erase(std::unique(outside_.begin(), outside_.end()), outside_.end());
}

Floating RowScroller::place_outside(const Window& window, RowIndex row) const {
  const bool above = row < window.first;
  const RowIndex between = above ? window.first - 1 - row : row - window.end;
  const double distance = static_cast<double>(std::min(between, max_rows_away)) * row_height_;
  const double y = above ? window.top - distance : window.bottom + distance;
  return {.pivot = {0, above ? 1.0F : 0.0F}, .offset = {0, static_cast<float>(y)}};
}

void RowScroller::declare_sheet(Ui& ui, const Rows& lines, const Sheet& sheet,
                                const Window& window) {
  choose_rows_outside(ui, lines, sheet.columns);
  const auto declare_outside = [&](RowIndex row) {
    const Floating place = place_outside(window, row);
    declare_part(ui, [&] { sheet.line(row, &place); });
  };
  // Tab goes to the next stop among the declared boxes, so the nearest row with one must be there.
  const int tabs = held_.focused() ? tab_direction(ui) : 0;
  const auto search_from = [&](RowIndex first) {
    for (RowIndex row = first;
         row >= 0 && row < lines.count() && std::abs(row - first) < max_rows_searched;
         row += tabs) {
      if (std::ranges::binary_search(outside_, row)) continue;
      if (declares_tab_stop(ui, [&] { declare_outside(row); })) return;
    }
  };
  BoxOptions options = sheet.options;
  options.width = options.height = grow();
  box(ui, options, [&] {
    // Out of the flow, the rows cannot change the list's measurements, which would cost a pass. On
    // a whole pixel, their edges all round the same way.
    set_floating(ui, {.offset = {0, whole_pixels(ui, view_.y) - view_.y}});
    set_scrolling(ui, {.offset = {0, static_cast<float>(-window.top)}});
    for (RowIndex row = window.first; row < window.end; ++row) {
      declared_.push_back({lines.key(row), row});
    }
    for (const RowKey key : held_.gone()) sheet.gone(key);
    for (const RowIndex row : outside_) {
      if (row < window.first) declare_outside(row);
    }
    if (tabs < 0) search_from(window.first - 1);
    for (RowIndex row = window.first; row < window.end; ++row) {
      declare_part(ui, [&] { sheet.line(row, nullptr); });
    }
    if (tabs > 0) search_from(window.end);
    for (const RowIndex row : outside_) {
      if (row >= window.end) declare_outside(row);
    }
  });
}

}  // namespace zui::detail
