#include "editing/area_editor.hpp"

#include <algorithm>
#include <cmath>

#include <zui/ui/widgets/containers.hpp>

#include "editing/line_paint.hpp"

namespace zui::detail {
namespace {

/// Round the text, inside the border. The right one leaves room for the bar.
constexpr Insets margin{7, 3, 11, 3};
/// Up to this size the bar counts rows. Past it, it counts bytes, which needs no layout.
constexpr std::size_t max_counted_bytes = 8192;

}  // namespace

/// One pass's layout. Apart from `box`, lengths are physical pixels.
struct AreaEditor::View {
  WrappedText rows;
  Rect box;
  /// Where the text starts within the box, and the height that it has.
  Vec2 origin;
  float height;
};

AreaEditor::View AreaEditor::view_of(Ui& ui, std::string_view text, FontId font) {
  const float scale = ui.scale();
  const Rect box = measured(ui).rect.inset(1);
  const float width = std::max(1.0F, std::floor((box.width - margin.left - margin.right) * scale));
  return {{text_engine(ui), text, {font, ui.theme().font_size * scale}, width},
          box,
          {std::round(margin.left * scale), std::round(margin.top * scale)},
          std::max(1.0F, std::round((box.height - margin.top - margin.bottom) * scale))};
}

AreaEditor::ScrollPosition AreaEditor::moved(const View& view, ScrollPosition from, float pixels) {
  const float step = view.rows.row_height();
  Row row = view.rows.row_at({from.offset});
  float hidden = from.hidden + pixels;
  while (hidden < 0 && view.rows.step(row, false)) hidden += step;
  while (hidden >= step && view.rows.step(row, true)) hidden -= step;
  return {row.begin(), std::clamp(hidden, 0.0F, step)};
}

AreaEditor::ScrollPosition AreaEditor::ending_with(const View& view, const Row& row) {
  return moved(view, {row.begin()}, std::min(0.0F, view.rows.row_height() - view.height));
}

void AreaEditor::scroll_by(const View& view, float pixels) {
  top_ = moved(view, top_, pixels);
  Row row = view.rows.row_at({top_.offset});
  for (float bottom = view.rows.row_height() - top_.hidden; bottom < view.height;) {
    if (!view.rows.step(row, true)) {
      top_ = ending_with(view, row);
      return;
    }
    bottom += view.rows.row_height();
  }
}

void AreaEditor::reveal(const View& view, TextPlace place) {
  const Row row = view.rows.row_at(place);
  top_ = std::min(std::max(top_, ending_with(view, row)), ScrollPosition{row.begin()});
}

void AreaEditor::move_by_rows(const View& view, int rows, bool extend) {
  const WrappedText& text = view.rows;
  const TextPlace caret = input.edit.caret();
  Row row = text.row_at(caret);
  if (!column_ || column_->caret != caret.offset) column_ = {text.x_of(row, caret)};
  int taken = 0;
  while (taken < std::abs(rows) && text.step(row, rows > 0)) ++taken;
  const TextPlace far_end{rows > 0 ? text.text().size() : 0, rows > 0};
  input.edit.move_to(taken > 0 ? text.place_at(row, column_->x) : far_end, extend);
  column_->caret = input.edit.caret().offset;
}

void AreaEditor::take_row_keys(Ui& ui, std::string_view text, FontId font) {
  const auto chord = pending_key(ui);
  if (!chord || chord->modifiers.ctrl || chord->modifiers.alt || chord->modifiers.super) return;
  const View view = view_of(ui, text, font);
  const bool extend = chord->modifiers.shift;
  const Key key = chord->key;
  input.edit.fit(text);
  if (key == Key::Up || key == Key::Down) {
    move_by_rows(view, key == Key::Down ? 1 : -1, extend);
  } else if (key == Key::PageUp || key == Key::PageDown) {
    const int page = std::max(1, static_cast<int>(view.height / view.rows.row_height()) - 1);
    const int rows = key == Key::PageDown ? page : -page;
    move_by_rows(view, rows, extend);
    scroll_by(view, static_cast<float>(rows) * view.rows.row_height());
  } else {
    column_.reset();
    if (key != Key::Home && key != Key::End) return;
    const Row row = view.rows.row_at(input.edit.caret());
    input.edit.move_to(key == Key::End ? TextPlace{row.last_stop(), true} : TextPlace{row.begin()},
                       extend);
  }
  take_key(ui, *chord);
  input.touch(ui);
}

void AreaEditor::apply_pointer(Ui& ui, const View& view) {
  const PointerInput pointer = pointer_input(ui);
  const bool left = pointer.button == PointerButton::Left;
  const bool pressed = pointer.pressed == PointerButton::Left;
  const bool dragging = left && pointer.captured;
  const double step =
      edge_.step(ui, dragging && !pressed, pointer.position.y, view.box.y, view.box.bottom()) -
      pointer.wheel.y * wheel_step(ui.theme());
  scroll_by(view, static_cast<float>(step) * ui.scale());
  const bool pastes = TextInput::pastes_primary(ui);
  if (!pastes && (!left || !(pressed || !pointer.path.empty() || (dragging && step != 0)))) return;

  const Vec2 at =
      pointer.position.as<float>() * ui.scale() - pixel_origin(view.box, ui.scale()) - view.origin;
  const ScrollPosition under = moved(view, top_, std::clamp(at.y, 0.0F, view.height - 1));
  TextPlace place = view.rows.place_at(view.rows.row_at({under.offset}), at.x);
  // Below the last row is the end, and a drag above the first reaches the start.
  if (under.hidden >= view.rows.row_height()) place = {view.rows.text().size(), true};
  if (pointer.position.y < view.box.y && top_ == ScrollPosition{}) place = {};
  if (pointer.position.y > view.box.bottom() && visible_.end == view.rows.text().size())
    place = {visible_.end, true};
  if (pastes) {
    input.paste_primary(ui, place);
  } else {
    input.point(ui, view.rows.text(), place, pressed, pointer.clicks);
  }
  column_.reset();
}

void AreaEditor::declare_bar(Ui& ui, const View& view) {
  const WrappedText& rows = view.rows;
  const std::size_t size = rows.text().size();
  const ScrollPosition last = ending_with(view, rows.row_at({size}));
  overflows_ = last != ScrollPosition{};
  if (!overflows_) return;
  const bool by_rows = size <= max_counted_bytes;
  double above = static_cast<double>(top_.offset);
  double range = static_cast<double>(std::max<std::size_t>(1, last.offset));
  double whole = static_cast<double>(size);
  if (by_rows) {
    whole = 0;
    Row row = rows.row_at({0});
    do {
      if (row.begin() == top_.offset) above = whole + top_.hidden;
      whole += rows.row_height();
    } while (rows.step(row, true));
    range = whole - view.height;
  }
  double position = above / range;
  if (scroll_bar(ui, Flow::Column, position, 1 - range / whole)) {
    const double target = position * range;
    top_ = by_rows ? moved(view, {}, static_cast<float>(target))
                   : ScrollPosition{static_cast<std::size_t>(target)};
    if (position >= 1) top_ = last;
  }
  allow_wheel(ui, {.up = top_ != ScrollPosition{}, .down = top_ != last});
}

void AreaEditor::draw(Ui& ui, const View& view, const TextInput::Shown& shown, bool focused) {
  const WrappedText& rows = view.rows;
  const float step = rows.row_height();
  const TextRange marked = focused ? shown.marked : TextRange{};
  Row row = rows.row_at({top_.offset});
  float y = view.origin.y - std::round(top_.hidden);
  if (y > 0 && rows.step(row, false)) y -= step;
  visible_.begin = row.begin();
  for (bool more = true; more && y < view.height + 2 * view.origin.y; y += step) {
    const Row here = row;
    more = rows.step(row, true);
    visible_.end = more ? row.begin() : rows.text().size();
    const LineView line = rows.view(here);
    const float left = view.origin.x + rows.left(here);
    const auto within = [&](std::size_t at) {
      return std::max(at, here.part.begin) - here.part.begin;
    };
    paint_line(ui, line, {left, y}, {within(marked.begin), within(marked.end)}, shown.composing);
    if (!shown.composing && marked.begin <= here.end() && marked.end > here.end() &&
        visible_.end > here.end()) {
      // The line end or the space at the break is selected too.
      const float stub = std::round(step / 4);
      const float x = line.line().right_to_left ? left - stub : left + std::round(line.width());
      paint_pixels(ui, {x, y, stub, step}, ui.theme().active_row);
    }
    const bool near =
        focused && shown.caret.offset >= here.begin() && shown.caret.offset <= visible_.end;
    if (!near || rows.row_at(shown.caret).begin() != here.begin()) continue;
    const Rect caret{view.origin.x + rows.x_of(here, shown.caret), y, caret_width(ui), step};
    const float unit = 1 / ui.scale();
    set_caret_rect(
        ui, {view.box.x + caret.x * unit, view.box.y + y * unit, caret.width * unit, step * unit});
    if ((shown.composing || marked.begin == marked.end) && input.caret_lit(ui)) {
      paint_pixels(ui, caret, ui.theme().text);
    }
  }
}

void AreaEditor::show(Ui& ui, std::string_view text, const Options& options) {
  TextInput::Shown shown = input.shown(ui, text);
  const View view = view_of(ui, shown.text, options.font);
  if (view.box.empty()) return;
  scroll_by(view, 0);
  if (input.take_touch()) reveal(view, shown.caret);
  if (!shown.composing) {
    apply_pointer(ui, view);
    shown = input.shown(ui, text);
  }
  box(ui, {.width = grow(), .height = grow(), .clip = true}, [&] {
    draw(ui, view, shown, options.focused);
    if (!shown.text.empty()) return;
    box(ui, {.width = grow(), .height = grow(), .align_y = Align::Start, .padding = margin}, [&] {
      set_floating(ui, {});
      set_text(ui, options.placeholder,
               {.color = ui.theme().muted_text, .font = options.font, .overflow = Overflow::Wrap});
    });
  });
  declare_bar(ui, view);
}

}  // namespace zui::detail
