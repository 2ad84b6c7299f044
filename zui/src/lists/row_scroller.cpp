#include "lists/row_scroller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

/// `rows` as a whole number from 0 to `limit`, however large it is.
RowIndex whole_rows(double rows, RowIndex limit) {
  if (!(rows > 0)) return 0;
  return rows < static_cast<double>(limit) ? std::min(static_cast<RowIndex>(rows), limit) : limit;
}

/// Whether a box that grows has only what the content of a box around it takes.
bool lacks_room(const Node& box, Size Node::* axis, Flag scrolls) {
  for (const Node* at = &box; (at->*axis).rule == Size::Rule::Grow; at = at->parent()) {
    const Node& parent = *at->parent();
    if (at->has(Flag::Floats)) return false;
    if (parent.has(scrolls) || (parent.*axis).rule == Size::Rule::Fit) return true;
  }
  return false;
}

}  // namespace

// A list has no content to measure, so in a section or a dialog it would have no size at all.
void RowScroller::keep_usable_size(Ui& ui) {
  constexpr float usual_rows = 8;
  constexpr float usual_width = 240;
  Core& self = core(ui);
  const Node* shown = self.current_as_shown();
  const float height = usual_rows * ui.theme().row_height + chrome_.top + chrome_.bottom;
  if (shown != nullptr && !shown->has(Flag::Hidden)) {
    const bool narrow = needs_width_ ? view_.width < usual_width + 1 : view_.width < 1;
    const bool flat = needs_height_ ? shown->rect.height < height + 1 : view_.height < 1;
    needs_width_ = narrow && lacks_room(*shown, &Node::width, Flag::ScrollsX);
    needs_height_ = flat && lacks_room(*shown, &Node::height, Flag::ScrollsY);
  }
  Node& list = self.current();
  if (needs_width_) set_content_width(ui, usual_width);
  if (needs_height_) list.height.min = std::max(list.height.min, std::min(height, list.height.max));
}

Response RowScroller::begin(Ui& ui, const Rows& rows, const ListOptions& options, bool has_cursor) {
  const Vec2 size_before = std::exchange(view_, measured_box(ui).rect).size();
  view_.y += chrome_.top;
  view_.height = std::max(0.0F, view_.height - chrome_.top - chrome_.bottom);
  keep_usable_size(ui);
  // The view may take several passes to find its size, as when a scroll bar appears under it.
  if (std::exchange(frame_time_, ui.now()) != ui.now()) revealed_ = reveal_;
  if (revealed_ && view_.size() != size_before) reveal_ = revealed_;
  tab_enters_at_ends_ = !has_cursor && !options.follow_end;
  const float asked = options.row_height > 0 ? options.row_height : ui.theme().row_height;
  row_height_ = whole_pixels(ui, std::max({least_row_height, 1 / ui.scale(), asked}));
  measures_ = options.measure_rows;
  read_heights(ui);
  if (std::exchange(follows_rows_, true)) follow_keys(rows);
  if (options.follow_end && at_end_) scroll_to_end(rows.count());
  anchor_.row = std::max<RowIndex>(0, std::min(anchor_.row, rows.count() - 1));
  if (options.reveal) reveal(*options.reveal);

  const Response response = interact(ui, {.focusable = true,
                                          .keys_click = false,
                                          .focus_ring = !has_cursor,
                                          .wheel = overflows_ || chrome_.sideways});
  // In a loop, interact() may give the box a stand-in ID.
  id_ = ui.id();
  if (!chrome_.sideways || !modifiers(ui).shift) {
    scroll_by(-pointer_input(ui).wheel.y * wheel_step(ui.theme()));
  }
  return response;
}

void RowScroller::follow_drag_and_focus(Ui& ui, RowIndex columns) {
  if (chrome_.drags_scroll) {
    scroll_by(drag_scroll(ui, Flow::Column, anchor_.row > 0 || anchor_.y < 0, !at_end_));
  }
  if (!held_.focused()) return;
  const RowIndex row = *held_.focused() / columns;
  const bool was_in_view =
      held_.focused() == held_.focused_before() && std::ranges::count(shown_, row, &Shown::row) > 0;
  const auto focused = focus_to_reveal(ui);
  if (focused && was_in_view) {
    scroll_by(std::min(focused->y - view_.y, std::max(0.0F, focused->bottom() - view_.bottom())));
  } else if (!was_in_view && (focused || tab_direction(ui) != 0)) {
    reveal_ = row;
  }
}

void RowScroller::scroll_by(double pixels) {
  if (pixels == 0 || !std::isfinite(pixels)) return;
  anchor_.y -= pixels;
  revealed_.reset();
  at_end_ = false;
}

void RowScroller::scroll_to_start() {
  anchor_ = {};
  at_end_ = false;
}

void RowScroller::scroll_to_end(RowIndex count) {
  anchor_ = {count - 1, view_.height, true};
  at_end_ = true;
}

RowIndex RowScroller::page() const { return std::max<RowIndex>(1, std::ssize(shown_) - 1); }

void RowScroller::read_heights(Ui& ui) {
  min_height_ = row_height_;
  for (Shown& shown : shown_) {
    shown.height = measures_ ? last_rect(ui, shown.id).value_or(Rect{}).height : row_height_;
    if (shown.height > 0) min_height_ = std::min(min_height_, shown.height);
  }
}

// If the anchor's row is gone, the next one that is left keeps its place instead.
void RowScroller::follow_keys(const Rows& rows) {
  auto shown = std::ranges::find(shown_, anchor_.row, &Shown::row);
  if (shown == shown_.end()) return;
  for (double y = anchor_.y - (anchor_.by_bottom ? shown->height : 0); shown != shown_.end();
       y += shown->height, ++shown) {
    const auto row = rows.find(shown->key, shown->row);
    if (!row) continue;
    anchor_ =
        shown->row == anchor_.row ? Anchor{*row, anchor_.y, anchor_.by_bottom} : Anchor{*row, y};
    return;
  }
}

std::optional<double> RowScroller::known_height(const Rows& rows, RowIndex row) const {
  if (!measures_) return row_height_;
  if (shown_.empty()) return std::nullopt;
  const RowKey key = rows.key(row);
  const auto usual = static_cast<std::size_t>(row - shown_.front().row);
  const auto shown = usual < shown_.size() && shown_[usual].key == key
                         ? shown_.begin() + static_cast<std::ptrdiff_t>(usual)
                         : std::ranges::find(shown_, key, &Shown::key);
  if (shown == shown_.end() || shown->height <= 0) return std::nullopt;
  return shown->height;
}

double RowScroller::height(const Rows& rows, RowIndex row) const {
  return known_height(rows, row).value_or(min_height_);
}

// A long scroll skips rows by arithmetic. A short one leaves them to be measured, and so is exact.
void RowScroller::bring_anchor_near(const Rows& rows) {
  const double own = height(rows, anchor_.row);
  const double top = anchor_.y - (anchor_.by_bottom ? own : 0);
  const double reach = 2.0 * view_.height;
  const RowIndex below = rows.count() - 1 - anchor_.row;
  if (top > view_.height + reach) {
    const RowIndex skip = whole_rows(top / row_height_, anchor_.row);
    anchor_ = {anchor_.row - skip,
               skip == anchor_.row
                   ? 0
                   : std::min(top - static_cast<double>(skip) * row_height_, row_height_)};
  } else if (top + own < -reach) {
    const RowIndex skip = whole_rows(-(top + own) / row_height_, below);
    const double y = std::max(top + own + static_cast<double>(skip) * row_height_, -row_height_);
    anchor_ = skip == below ? Anchor{rows.count() - 1, view_.height, true}
                            : Anchor{anchor_.row + 1 + skip, y};
  }
}

/// The anchor's row and all from it to both edges of the view, with no gap left at either end.
RowScroller::Window RowScroller::plan(const Rows& rows) const {
  Window window{.first = anchor_.row, .end = anchor_.row + 1};
  const auto take = [&](RowIndex row) {
    const auto known = known_height(rows, row);
    window.exact = window.exact && known;
    return known.value_or(min_height_);
  };
  const auto fill_down = [&] {
    while (window.bottom < view_.height - slack && window.end < rows.count()) {
      window.bottom += take(window.end++);
    }
  };
  const auto shift = [&](double by) {
    window.top += by;
    window.bottom += by;
  };
  const double own = take(anchor_.row);
  window.top = anchor_.y - (anchor_.by_bottom ? own : 0);
  window.bottom = window.top + own;

  fill_down();
  if (window.bottom < view_.height - slack) shift(view_.height - window.bottom);
  while (window.top > slack && window.first > 0) window.top -= take(--window.first);
  if (window.top > 0) shift(-window.top);
  fill_down();
  return window;
}

/// Returns whether the anchor had to move.
bool RowScroller::anchor_to_reveal(const Rows& rows, const Window& window) {
  const RowIndex row = std::clamp<RowIndex>(*reveal_, 0, rows.count() - 1);
  bool above = row < window.first;
  if (!above && row < window.end) {
    double top = window.top;
    for (RowIndex at = window.first; at < row; ++at) top += height(rows, at);
    above = top < -slack;
    if (!above && top + height(rows, row) <= view_.height + slack) return false;
  }
  const bool by_top = above || height(rows, row) > view_.height;
  anchor_ = by_top ? Anchor{row, 0} : Anchor{row, view_.height, true};
  at_end_ = false;
  return true;
}

// The anchor moves to the top row only once no guess is left, so a wrong one never shows.
RowScroller::Window RowScroller::settle(const Rows& rows) {
  bring_anchor_near(rows);
  Window window = plan(rows);
  if (reveal_ && anchor_to_reveal(rows, window)) window = plan(rows);
  if (!window.exact) return window;

  while (window.end - window.first > 1 && window.top + height(rows, window.first) <= slack) {
    window.top += height(rows, window.first++);
  }
  while (window.end - window.first > 1 &&
         window.bottom - height(rows, window.end - 1) >= view_.height - slack) {
    window.bottom -= height(rows, --window.end);
  }
  anchor_ = {window.first, window.top};
  at_end_ = window.end == rows.count() && window.bottom <= view_.height + slack;
  reveal_.reset();
  return window;
}

// The bar counts rows rather than pixels, as it knows no heights beyond the view.
void RowScroller::declare_bar(Ui& ui, const Rows& rows, const Window& window) {
  const double cut_above = -window.top / height(rows, window.first);
  const double overhang = window.bottom - view_.height;
  const double cut_below = overhang > slack ? overhang / height(rows, window.end - 1) : 0;
  const double above = static_cast<double>(window.first) + cut_above;
  hidden_rows_ = above + static_cast<double>(rows.count() - window.end) + cut_below;
  overflows_ = hidden_rows_ > 0;
  if (!overflows_) return;
  double position = above / hidden_rows_;
  const double visible = 1 - hidden_rows_ / static_cast<double>(rows.count());
  if (!scroll_bar(ui, Flow::Column, position, visible)) return;
  scroll_to_fraction(rows, position);
  request_refresh(ui);
}

void RowScroller::scroll_to_fraction(const Rows& rows, double position) {
  const double target = position * hidden_rows_;
  const RowIndex row = whole_rows(target, rows.count() - 1);
  const double into = std::clamp(target - static_cast<double>(row), 0.0, 1.0) * height(rows, row);
  anchor_ = {row, -into};
  at_end_ = false;
  if (position >= 1) scroll_to_end(rows.count());
}

}  // namespace zui::detail
