#include "code/viewport.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/widgets/containers.hpp>

#include "editing/line_paint.hpp"
#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

/// Between the border and the first row, and before each line.
constexpr float text_inset = 3;
/// The thickness of a scroll bar. The rows scroll clear of the horizontal one, shown or not.
constexpr float bar_room = 10;

RowIndex as_row(std::size_t line) { return static_cast<RowIndex>(line); }

std::size_t digit_count(std::size_t number) {
  return number < 10 ? 1 : 1 + digit_count(number / 10);
}

}  // namespace

void CodeViewport::adopt(const CodeText& text) {
  syntax_ = {};
  layouts_.clear();
  revision_ = text.lines().revision();
  scroll_ = text.scroll;
  scroller_.set_top(as_row(scroll_.line), scroll_.cut);
  reveal_.reset();
}

void CodeViewport::measure(Ui& ui, const CodeOptions& options) {
  constexpr std::string_view sample = "00000000000000000000000000000000";
  const Theme& theme = ui.theme();
  TextEngine& engine = text_engine(ui);
  scale_ = ui.scale();
  const SizedFont font = sized_font(theme, FontId::Mono, options.font_size, scale_);
  const TextExtent extent = engine.measure(sample, font);
  font_ = {&engine, font, std::max(0.25, static_cast<double>(extent.width) / sample.size()),
           static_cast<std::size_t>(std::clamp(options.tab_size, 1, 16)),
           engine.atlas_generation()};
  row_pixels_ = static_cast<float>(extent.metrics.line_height) + std::max(1.0F, std::round(scale_));

  const std::size_t digits = std::max<std::size_t>(2, digit_count(text_->lines().line_count()));
  const auto numbers = static_cast<float>(font_.cell * static_cast<double>(digits + 1));
  mark_width_ = options.line_numbers ? std::min(row_pixels_ / scale_, theme.icon_size + 2) + 2 : 0;
  gutter_width_ = whole_pixels(ui, options.line_numbers ? mark_width_ + numbers / scale_ : 4);
}

Response CodeViewport::begin(Ui& ui, CodeText& text, const CodeOptions& options, float footer) {
  text_ = &text;
  footer_ = footer;
  measure(ui, options);
  syntax_.begin(text.lines(), options.lexer, core(ui).output.passes == 0);
  if (revision_ != text.lines().revision()) keeps_to_range_ = true;
  follow_edits();
  const bool sideways = range_ > 0 || scroll_.left > 0;
  scroller_.set_chrome({.top = text_inset + 1,
                        .bottom = bar_room + 1 + footer,
                        .sideways = sideways,
                        .drags_scroll = false});
  const Response response = scroller_.begin(ui, as_row(text.lines().line_count()),
                                            {.row_height = row_pixels_ / scale_}, options.border);
  const auto rows = static_cast<std::size_t>(scroller_.view().height * scale_ / row_pixels_) + 8;
  if (layouts_.size() < rows) layouts_.resize(rows);
  const Vec2d wheel = pointer_input(ui).wheel;
  const double notches = sideways && modifiers(ui).shift ? wheel.x + wheel.y : wheel.x;
  scroll_by({-notches * wheel_step(ui.theme()), 0});
  return response;
}

// The top line stays at the top when lines come or go above it.
void CodeViewport::follow_edits() {
  const LineStore& lines = text_->lines();
  const std::uint64_t seen = std::exchange(revision_, lines.revision());
  std::size_t top = scroll_.line;
  for (const auto& change : lines.changes_since(lines.remembers(seen) ? seen : revision_)) {
    const auto [first, removed, added] = change.lines;
    if (top <= first) continue;
    top = top >= first + removed - 1 ? top + added - removed : std::min(top, first + added - 1);
  }
  top = std::min(top, lines.line_count() - 1);
  if (std::exchange(scroll_.line, top) != top ||
      scroller_.top_row() >= as_row(lines.line_count())) {
    scroller_.set_top(as_row(top), scroll_.cut);
  }
}

CodeLine& CodeViewport::layout(const StoredLine& line, std::optional<std::string_view> shown) {
  CodeLine& layout = layouts_[line.index % layouts_.size()];
  const auto spans = shown ? syntax_.spans(line, *shown) : syntax_.spans(line);
  layout.update(font_, shown.value_or(line.text), spans, syntax_.last_version());
  return layout;
}

double CodeViewport::x_of(TextPlace place) {
  const StoredLine line = text_->lines().line_at(place.offset);
  const std::size_t column = place.offset - line.begin;
  CodeLine& laid_out = layout(line);
  // What may come into view before it must have its true width first.
  laid_out.segments({column - std::min(column, LineStore::block_bytes), column});
  return laid_out.x_of({column, place.upstream});
}

void CodeViewport::scroll_by(Vec2d logical_pixels) {
  scroller_.scroll_by(logical_pixels.y);
  if (logical_pixels.x == 0 || !std::isfinite(logical_pixels.x)) return;
  scroll_.left = std::clamp(scroll_.left + logical_pixels.x, 0.0, std::max(range_, scroll_.left));
}

void CodeViewport::scroll_by_lines(RowIndex lines) {
  scroller_.scroll_by(static_cast<double>(lines) * (row_pixels_ / scale_));
}

void CodeViewport::reveal(TextPlace caret, bool jump) { reveal_ = {caret, jump}; }

double CodeViewport::room() const { return width() - std::round(text_inset * scale_); }

void CodeViewport::reveal_x(double x) {
  const double margin = std::min(4 * font_.cell, room() / 4);
  const double left = scroll_.left * scale_;
  if (x > left + room() - margin / 4) {
    scroll_.left = (x + margin - room()) / scale_;
  } else if (x < left) {
    scroll_.left = x + margin < room() ? 0 : (x - margin) / scale_;
  }
}

void CodeViewport::apply_reveal() {
  const std::size_t line = text_->lines().line_at(reveal_->caret.offset).index;
  const auto rows = static_cast<std::size_t>(scroller_.view().height * scale_ / row_pixels_);
  if (reveal_->jump && (line + 1 < scroll_.line || line > scroll_.line + rows + 1)) {
    scroller_.set_top(as_row(line - std::min(line, rows / 2)), 0);
  }
  scroller_.reveal(as_row(line));
  if (reveal_->jump) {
    // Of a match, the start shows too if there is room.
    const std::size_t anchor = text_->selection().anchor;
    if (text_->lines().line_at(anchor).index == line) reveal_x(x_of({anchor}));
  }
  reveal_x(x_of(reveal_->caret));
  keeps_to_range_ = false;
  reveal_.reset();
}

void CodeViewport::settle(Ui& ui) {
  follow_edits();
  if (reveal_ && !text_area().empty() && scroller_.view().height > 0) apply_reveal();
  const Rows rows(as_row(text_->lines().line_count()));
  // The lines are painted, so the scroller has only to say where they are.
  const auto note_top = [&](RowIndex, const Floating*) {
    scroll_.line = static_cast<std::size_t>(scroller_.top_row());
    scroll_.cut = scroller_.top_cut();
  };
  const auto no_row_has_state = [](RowKey) {};
  box(ui, {.width = grow(), .height = grow()},
      [&] { scroller_.show_lines(ui, rows, {rows, 1, {}, note_top, no_row_has_state}); });
  box(ui, {.height = footer_});
}

void CodeViewport::finish(Ui& ui, double widest) {
  const double range_before = range_;
  range_ = std::max(0.0, (widest + font_.cell - room()) / scale_);
  const double left = scroll_.left;
  if (std::exchange(keeps_to_range_, false)) scroll_.left = std::min(left, range_);
  if (const double reach = std::max(range_, scroll_.left); reach > 0 && !text_area().empty()) {
    const Rect area = text_area();
    box(ui, {.width = area.width, .height = bar_room}, [&] {
      set_floating(ui, {.offset = {area.x, area.bottom() - bar_room}});
      double position = scroll_.left / reach;
      if (!scroll_bar(ui, Flow::Row, position, area.width / (area.width + reach))) return;
      scroll_.left = position * range_;
      keeps_to_range_ = true;
    });
  }
  allow_wheel(ui, {.left = scroll_.left > 0, .right = scroll_.left < range_});
  if (scroll_.left != left || (range_ > 0) != (range_before > 0)) request_refresh(ui);
  if (syntax_.guessed()) ui.request_frame();
  scroll_.shows = text_->show_count();
  text_->scroll = scroll_;
}

Vec2 CodeViewport::corner() const {
  return {scroller_.view().x, scroller_.view().y - text_inset - 1};
}

Rect CodeViewport::gutter_area() const {
  return {1, 1, gutter_width_, scroller_.view().height + text_inset + bar_room};
}

Rect CodeViewport::text_area() const {
  const Rect& view = scroller_.view();
  const Rect gutter = gutter_area();
  const auto lines = static_cast<double>(text_->lines().line_count());
  const float right = lines * row_pixels_ > view.height * scale_ + 0.5F ? bar_room : 1;
  return {gutter.right(), 1, std::max(0.0F, view.width - gutter.right() - right), gutter.height};
}

Rect CodeViewport::rows_in_window() const {
  const Rect area = text_area();
  return {corner().x + area.x, scroller_.view().y, area.width, scroller_.view().height};
}

Vec2 CodeViewport::text_origin() const {
  const Vec2 at = corner() + text_area().origin();
  return pixel_origin({at.x, at.y, 1, 1}, scale_);
}

float CodeViewport::y_of(std::size_t line) const {
  const auto below = static_cast<float>(as_row(line) - as_row(scroll_.line));
  return std::round(text_inset * scale_) - static_cast<float>(std::round(scroll_.cut * scale_)) +
         below * row_pixels_;
}

std::size_t CodeViewport::first_line() const {
  return scroll_.line > 0 && y_of(scroll_.line) > 0 ? scroll_.line - 1 : scroll_.line;
}

std::size_t CodeViewport::end_line() const {
  const float height = std::max(0.0F, text_area().height * scale_ - y_of(scroll_.line));
  return std::min(text_->lines().line_count(),
                  scroll_.line + static_cast<std::size_t>(std::ceil(height / row_pixels_)));
}

double CodeViewport::shift() const {
  return std::round(text_inset * scale_) - std::round(scroll_.left * scale_);
}

RowIndex CodeViewport::line_at(double y) const {
  const double rows = (y * scale_ - text_origin().y - y_of(scroll_.line)) / row_pixels_;
  return as_row(scroll_.line) + static_cast<RowIndex>(std::floor(rows));
}

TextPlace CodeViewport::place_at(const StoredLine& line, double x) {
  const TextPlace place = layout(line).place_at(x * scale_ - text_origin().x - shift());
  return {line.begin + place.offset, place.upstream};
}

}  // namespace zui::detail
