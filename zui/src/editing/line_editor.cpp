#include "editing/line_editor.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "editing/line_paint.hpp"

namespace zui::detail {
namespace {

constexpr std::string_view bullet = "\u2022";

SizedFont field_font(Ui& ui) { return {FontId::Regular, ui.theme().font_size * ui.scale()}; }

/// No byte is wider than an em, so this many stay within the engine's limits.
std::size_t window_bytes(Ui& ui) {
  constexpr float most = 2048;
  return static_cast<std::size_t>(
      std::min(most, max_line_pixels / std::max(1.0F, field_font(ui).pixels)));
}

}  // namespace

std::string_view PasswordMask::mask(std::string_view text) {
  grapheme_ends(text, ends_);
  bullets_.clear();
  for (std::size_t count = 0; count < ends_.size(); ++count) bullets_ += bullet;
  return bullets_;
}

std::size_t PasswordMask::to_shown(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(ends_, offset) - ends_.begin()) *
         bullet.size();
}

std::size_t PasswordMask::to_text(std::size_t shown) const {
  return shown < bullet.size() ? 0 : ends_[shown / bullet.size() - 1];
}

/// The window's line, and where its left edge is in the view.
struct LineEditor::Placed {
  LineView view;
  std::size_t begin;
  float left;

  std::size_t within(std::size_t offset) const {
    return std::clamp(offset, begin, begin + view.text().size()) - begin;
  }
  float x_of(TextPlace at) const { return left + view.x_of({within(at.offset), at.upstream}); }
};

void LineEditor::rewind() {
  window_ = 0;
  scroll_.reset();
}

LineEditor::Placed LineEditor::place(Ui& ui, std::string_view text, float room, Align align) {
  const std::size_t size = window_bytes(ui);
  window_ = text.size() <= size ? 0 : on_character(text, window_);
  const std::string_view part = TextRange{window_, on_character(text, window_ + size)}.of(text);
  TextEngine& engine = text_engine(ui);
  const WrappedLine& line =
      engine.break_lines(part, std::array{FontRun{.font = field_font(ui)}},
                         {.direction = direction_at(text, 0), .single_line = true})[0];
  const LineView view(engine, part, line);
  const float spare = std::floor(room - view.width() - caret_width(ui));
  const float range = std::max(0.0F, -spare);
  scroll_ = std::clamp(scroll_.value_or(line.right_to_left ? range : 0), 0.0F, range);
  return {view, window_, (align == Align::End ? std::max(0.0F, spare) : 0) - std::round(*scroll_)};
}

void LineEditor::follow_caret(Ui& ui, std::string_view text, TextPlace caret, float room,
                              Align align) {
  const std::size_t size = window_bytes(ui);
  const bool near_start = window_ > 0 && caret.offset < window_ + size / 4;
  const bool near_end = window_ + size < text.size() && caret.offset > window_ + size * 3 / 4;
  if (near_start || near_end) {
    // The caret stays where it is on the screen while the window moves under it.
    const float before = place(ui, text, room, align).x_of(caret);
    window_ = previous_grapheme(text, caret.offset - std::min(caret.offset, size / 2));
    const float after = place(ui, text, room, align).x_of(caret);
    *scroll_ += after - before;
  }
  const float x = place(ui, text, room, align).x_of(caret);
  *scroll_ += std::min(x, std::max(0.0F, x + caret_width(ui) - room));
}

TextInput::Shown LineEditor::masked(TextInput::Shown shown) {
  if (input.kind != TextKind::Password) return shown;
  shown.text = bullets.mask(shown.text);
  shown.caret.offset = bullets.to_shown(shown.caret.offset);
  shown.marked = {bullets.to_shown(shown.marked.begin), bullets.to_shown(shown.marked.end)};
  return shown;
}

void LineEditor::draw(Ui& ui, const TextInput::Shown& shown, const Rect& area, Align align) {
  const float scale = ui.scale();
  follow_caret(ui, shown.text, shown.caret, area.width * scale, align);
  const Placed placed = place(ui, shown.text, area.width * scale, align);
  const auto height = static_cast<float>(placed.view.line().metrics.line_height);
  const float top = std::round((std::round(area.height * scale) - height) / 2);
  paint_line(ui, placed.view, {placed.left, top},
             {placed.within(shown.marked.begin), placed.within(shown.marked.end)}, shown.composing);

  const float x = placed.x_of(shown.caret);
  set_caret_rect(ui, {area.x + x / scale, area.y, caret_width(ui) / scale, area.height});
  if ((shown.composing || shown.marked.begin == shown.marked.end) && input.caret_lit(ui)) {
    paint_pixels(ui, {x, top, caret_width(ui), height}, ui.theme().text);
  }
}

void LineEditor::show(Ui& ui, std::string_view text, const Options& options) {
  const PointerInput pointer = pointer_input(ui);
  const bool secret = input.kind == TextKind::Password;
  TextInput::Shown shown = masked(input.shown(ui, text));
  const bool pastes = !shown.composing && TextInput::pastes_primary(ui);
  const auto body = [&] {
    const Rect area = measured(ui).rect;
    if (area.empty()) return;
    const bool pressed = pointer.pressed == PointerButton::Left;
    const bool left = pointer.button == PointerButton::Left && !shown.composing;
    const double step = edge_.step(ui, left && pointer.captured && !pressed, pointer.position.x,
                                   area.x, area.right());
    if (pastes || (left && (pressed || step != 0 || !pointer.path.empty()))) {
      const float room = area.width * ui.scale();
      if (scroll_) *scroll_ += static_cast<float>(step) * ui.scale();
      const Placed placed = place(ui, shown.text, room, options.align);
      const float x =
          static_cast<float>(pointer.position.x) * ui.scale() - pixel_origin(area, ui.scale()).x;
      TextPlace at = placed.view.place_at(std::clamp(x, -1.0F, room) - placed.left);
      at.offset = secret ? bullets.to_text(placed.begin + at.offset) : placed.begin + at.offset;
      pastes ? input.paste_primary(ui, at) : input.point(ui, text, at, pressed, pointer.clicks);
      if (!pastes && (pointer.clicks == 3 || (pointer.clicks == 2 && (options.one_word || secret))))
        input.edit.select_all(text);
      shown = masked(input.shown(ui, text));
    }
    draw(ui, shown, area, options.align);
    if (!shown.text.empty()) return;
    box(ui, {.width = grow(), .height = grow()}, [&] {
      set_floating(ui, {});
      set_text(ui, options.placeholder, {.color = ui.theme().muted_text});
    });
  };
  box(ui,
      {.key = line_key,
       .width = grow().at_least(options.least_width),
       .height = grow(),
       .clip = true},
      body);
}

}  // namespace zui::detail
