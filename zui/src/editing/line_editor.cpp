#include "editing/line_editor.hpp"

#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>

namespace zui::detail {
namespace {

using Reach = TextEdit::Reach;

constexpr Seconds blink{0.53};
/// The caret then stays lit, so that a focused field lets the program sleep.
constexpr int blinks_until_rest = 18;
constexpr float caret_width = 1;

SizedFont field_font(Ui& ui) { return {FontId::Regular, ui.theme().font_size * ui.scale()}; }

// Text copied from a terminal or a spreadsheet ends in a line break, which nobody means to paste.
std::string on_one_line(std::string_view text) {
  while (!text.empty() && (text.back() == '\n' || text.back() == '\r')) text.remove_suffix(1);
  std::string line;
  for (const char c : text) {
    if (c == '\n' || c == '\t') {
      line += ' ';
    } else if (static_cast<unsigned char>(c) >= ' ' && c != '\x7F') {
      line += c;
    }
  }
  return line;
}

void fill_span(Painter& painter, float left, float right, bool underline) {
  const Rect& line = painter.rect();
  if (underline) {
    painter.fill({line.x + left, line.bottom() - 1, right - left, 1}, painter.theme().text);
  } else {
    painter.fill({line.x + left, line.y, right - left, line.height}, painter.theme().active_row);
  }
}

}  // namespace

void LineEditor::begin(Ui& ui, std::string_view text) {
  edit_.forget_history();
  edit_.select(0, text.size());
  scroll_ = 0;
  last_activity_ = ui.now();
}

/// Returns whether the key is the editor's.
bool LineEditor::take_editing_key(Ui& ui, std::string& text, Chord chord, bool& changed) {
  const auto [ctrl, shift, alt, super] = chord.modifiers;
  if (alt || super) return false;
  const Reach reach = ctrl ? Reach::Word : Reach::Grapheme;
  const TextRange selected = edit_.selection();
  const bool cut = chord == Chord("ctrl+x") || chord == Chord("shift+delete");
  if (cut || chord == Chord("ctrl+c") || chord == Chord("ctrl+insert")) {
    if (selected.begin != selected.end) ui.set_clipboard(selected.of(text));
    changed = cut && edit_.replace(text, {}, false);
  } else if (chord == Chord("ctrl+v") || chord == Chord("shift+insert")) {
    const std::string pasted = on_one_line(ui.clipboard());
    changed = !pasted.empty() && edit_.replace(text, pasted, false);
  } else if (chord == Chord("ctrl+a")) {
    edit_.select(0, text.size());
  } else if (chord == Chord("ctrl+z")) {
    return changed = edit_.undo(text);
  } else if (chord == Chord("ctrl+shift+z") || chord == Chord("ctrl+y")) {
    return changed = edit_.redo(text);
  } else if (chord.key == Key::Left || chord.key == Key::Right) {
    edit_.move(text, reach, chord.key == Key::Right, shift);
  } else if (chord.key == Key::Home || chord.key == Key::End) {
    edit_.move(text, Reach::Line, chord.key == Key::End, shift);
  } else if (chord.key == Key::Backspace || chord.key == Key::Delete) {
    changed = edit_.erase(text, reach, chord.key == Key::Delete);
  } else {
    return false;
  }
  return true;
}

bool LineEditor::take_keys(Ui& ui, std::string& text) {
  edit_.fit(text);
  bool changed = false;
  if (const auto chord = pending_key(ui); chord && take_editing_key(ui, text, *chord, changed)) {
    take_key(ui, *chord);
    last_activity_ = ui.now();
  }
  if (const std::string typed = on_one_line(typed_text(ui)); !typed.empty()) {
    changed = edit_.replace(text, typed, true);
    last_activity_ = ui.now();
  }
  return changed;
}

float LineEditor::x_of(std::size_t offset, float scale) const {
  const auto stop = std::ranges::lower_bound(stops_, offset, {}, &CaretStop::offset);
  return (stop != stops_.end() ? stop->x : stops_.back().x) / scale;
}

void LineEditor::apply_pointer(Ui& ui, std::string_view text, const PointerInput& pointer,
                               float left, const Options& options) {
  const bool pressed = pointer.pressed == PointerButton::Left;
  if (pointer.button != PointerButton::Left || (!pressed && pointer.path.empty())) return;
  const auto x = static_cast<float>(pointer.position.x - left) * ui.scale();
  const auto distance = [x](const CaretStop& stop) { return std::abs(stop.x - x); };
  const CaretStop nearest = *std::ranges::min_element(stops_, {}, distance);

  TextRange range{nearest.offset, nearest.offset};
  if (pointer.clicks == 3 || (pointer.clicks == 2 && options.one_word)) {
    range = {0, text.size()};
  } else if (pointer.clicks == 2) {
    range = word_at(text, nearest.x > x ? previous_grapheme(text, nearest.offset) : nearest.offset);
  }
  if (pressed) pressed_ = modifiers(ui).shift ? TextRange{edit_.anchor(), edit_.anchor()} : range;
  if (range.begin < pressed_.begin) {
    edit_.select(pressed_.end, range.begin);
  } else {
    edit_.select(pressed_.begin, std::max(range.end, pressed_.end));
  }
  edit_.fit(text);
  last_activity_ = ui.now();
}

bool LineEditor::caret_lit(Ui& ui) const {
  if (!ui.window_focused()) return false;
  const double blinks = std::floor((ui.now() - last_activity_) / blink + 1e-6);
  if (blinks >= blinks_until_rest || ui.theme().reduced_motion) return true;
  ui.wake_at(last_activity_ + blink * (blinks + 1));
  return std::fmod(blinks, 2) == 0;
}

void LineEditor::show_line(Ui& ui, std::string_view text, TextRange marked, bool composing,
                           float caret_x) {
  set_text(ui, text, {.overflow = Overflow::Clip});
  if (marked.begin != marked.end) {
    // With mixed directions, one range of text can be several stretches on the screen.
    text_engine(ui).grapheme_boxes(text, field_font(ui), boxes_);
    std::erase_if(boxes_, [&](const GraphemeBox& box) {
      return box.range.begin < marked.begin || box.range.end > marked.end;
    });
    std::ranges::sort(boxes_, {}, &GraphemeBox::left);
    for (auto first = boxes_.begin(); first != boxes_.end();) {
      auto last = first;
      while (last + 1 != boxes_.end() && (last + 1)->left <= last->right + 0.5F) ++last;
      paint(
          ui, [](Painter& painter, auto... values) { fill_span(painter, values...); },
          first->left / ui.scale(), last->right / ui.scale(), composing);
      first = last + 1;
    }
  }
  if ((composing || marked.begin == marked.end) && caret_lit(ui)) {
    paint(
        ui,
        [](Painter& painter, float x) {
          const Rect& line = painter.rect();
          painter.fill({line.x + x, line.y, caret_width, line.height}, painter.theme().text);
        },
        caret_x);
  }
}

void LineEditor::show(Ui& ui, std::string_view text, const Options& options) {
  const PointerInput pointer = pointer_input(ui);
  const std::string_view composed = composition(ui);
  edit_.fit(text);
  std::string with_composition;
  if (!composed.empty()) {
    const TextRange selected = edit_.selection();
    with_composition.assign(text).replace(selected.begin, selected.end - selected.begin, composed);
    text = with_composition;
  }

  box(ui,
      {.key = "line",
       .width = grow().at_least(options.least_width),
       .height = grow(),
       .clip = true},
      [&] {
        const Rect area = measured(ui).rect;
        const float spare = area.width - measure_text(ui, text).x - caret_width;
        const float indent = options.align == Align::End ? std::max(0.0F, spare) : 0;
        text_engine(ui).caret_stops(text, field_font(ui), stops_);
        if (composed.empty()) apply_pointer(ui, text, pointer, area.x + indent - scroll_, options);

        TextRange marked = edit_.selection();
        if (!composed.empty()) marked.end = marked.begin + composed.size();
        const float caret_x = x_of(composed.empty() ? edit_.caret() : marked.end, ui.scale());
        if (!area.empty()) {
          scroll_ = std::min(caret_x, std::max(scroll_, caret_x + caret_width - area.width));
          scroll_ = std::clamp(scroll_, 0.0F, std::max(0.0F, -spare));
        }
        set_caret_rect(ui, {area.x + indent - scroll_ + caret_x, area.y, caret_width, area.height});

        if (text.empty()) set_text(ui, options.placeholder, {.color = ui.theme().muted_text});
        box(ui, {}, [&] {
          set_floating(ui,
                       {.anchor = {0, 0.5F}, .pivot = {0, 0.5F}, .offset = {indent - scroll_, 0}});
          show_line(ui, text, marked, !composed.empty(), caret_x);
        });
      });
}

}  // namespace zui::detail
