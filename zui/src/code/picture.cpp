#include "code/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <zui/base/text.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "code/colors.hpp"
#include "editing/line_paint.hpp"
#include "editing/text_edit.hpp"

namespace zui::detail {
namespace {

/// A bracket's partner is highlighted only if it is in view, and no further off in a long line.
constexpr std::size_t bracket_reach = 32768;
constexpr std::size_t max_inline_message = 256;

void paint_outline(Ui& ui, const Rect& pixels, Color color) {
  paint(
      ui,
      [](Painter& painter, const Rect& part, Color line) {
        const Vec2 at = in_window(painter, part.origin());
        const Vec2 size = part.size() * (1 / painter.scale());
        painter.outline({at.x, at.y, size.x, size.y}, {line}, 2);
      },
      pixels, color);
}

void draw_wave(Painter& painter, const Rect& pixels, Color color) {
  constexpr float step = 2.5F;
  const Vec2 start = in_window(painter, {pixels.x, pixels.bottom()}) - Vec2{0, 1};
  const auto steps = static_cast<int>(std::round(pixels.width / painter.scale() / step));
  std::array<Vec2, 64> points;
  for (int done = 0; done < steps;) {
    const int count = std::min<int>(steps - done, points.size() - 1);
    for (int at = 0; at <= count; ++at) {
      points[static_cast<std::size_t>(at)] =
          start + Vec2{static_cast<float>(done + at) * step, (done + at) % 2 == 0 ? 0.0F : -2.0F};
    }
    painter.polyline(std::span(points).first(static_cast<std::size_t>(count) + 1), {color, 1.1F});
    done += count;
  }
}

void draw_mark(Painter& painter, Icon icon, Color color) {
  const Rect& cell = painter.rect();
  if (icon == Icon::None) return painter.circle(cell.center(), cell.height * 0.27F, color);
  painter.icon(cell.center(), icon, color, std::min(cell.height - 2, painter.theme().icon_size));
}

/// Draws one pass's lines.
class CodePainter {
 public:
  CodePainter(Ui& ui, const CodeText& text, CodeViewport& view, const CodePicture& picture)
      : ui_(ui),
        theme_(ui.theme()),
        text_(text),
        view_(view),
        picture_(picture),
        caret_line_(text.lines().line_at(picture.caret.offset).index),
        first_(view.first_line()),
        end_(view.end_line()),
        in_view_{text.lines().line(first_).begin, text.lines().line(end_ - 1).end()},
        text_drop_(
            std::floor((view.row_height() -
                        static_cast<float>(text_engine(ui).metrics(view.font().font).line_height)) /
                       2)) {
    for (std::size_t token = 0; token < colors_.size(); ++token) {
      colors_[token] = code_color(theme_, static_cast<CodeToken>(token));
    }
  }

  void gutter() {
    const float scale = ui_.scale();
    const float width = std::round(view_.gutter_area().width * scale);
    for (std::size_t line = first_; line < end_; ++line) {
      const bool current = picture_.marks_current_line && line == caret_line_;
      if (current && text_.selection().empty()) {
        paint_pixels(ui_, {0, view_.y_of(line), width, view_.row_height()},
                     current_line_fill(theme_));
      }
      if (!picture_.line_numbers) continue;
      const std::string number = std::to_string(line + 1);
      const auto cells = static_cast<double>(number.size() + 1);
      const Vec2 at{width - static_cast<float>(cells * view_.font().cell),
                    view_.y_of(line) + text_drop_};
      paint_piece(ui_, number, {.font = view_.font().font}, at,
                  current ? theme_.text : theme_.muted_text);
    }
    if (picture_.line_numbers) marks();
  }

  DrawnCode lines() {
    find_brackets();
    problems_ = text_.notes.problems();
    for (std::size_t line = first_; line < end_; ++line) draw_line(text_.lines().line(line));
    if (text_.lines().size() == 0 && picture_.composition.empty()) {
      remark(picture_.placeholder, 0, view_.y_of(0), theme_.muted_text);
    }
    return drawn_;
  }

 private:
  /// A line as it shows.
  struct Row {
    const StoredLine& line;
    CodeLine& layout;
    float y;
    /// The bytes of the line that are in view.
    TextRange visible;

    /// The part of a range of the text that is among them.
    TextRange clipped(TextRange range) const {
      const auto within = [&](std::size_t offset) {
        return std::clamp(offset - std::min(offset, line.begin), visible.begin, visible.end);
      };
      return {within(range.begin), within(range.end)};
    }
  };

  /// A box at a place that is given in physical pixels.
  void place(const Rect& pixels, FunctionRef<void()> body) {
    const float unit = 1 / ui_.scale();
    box(ui_, {.key = ++boxes_, .width = pixels.width * unit, .height = pixels.height * unit}, [&] {
      set_floating(ui_, {.offset = pixels.origin() * unit});
      body();
    });
  }

  void marks() {
    const auto cell_of = [&](std::size_t line) {
      return Rect{0, view_.y_of(line), view_.mark_width() * ui_.scale(), view_.row_height()};
    };
    const auto draw = [&](Icon icon, Color color) {
      paint(
          ui_, [](Painter& painter, auto... values) { draw_mark(painter, values...); }, icon,
          color);
    };
    bool is_vacant = picture_.hovered_mark.has_value();
    for (const Annotations::Entry& mark : text_.notes.marks()) {
      if (mark.range.begin < in_view_.begin || mark.range.begin > in_view_.end) continue;
      const std::size_t line = text_.lines().line_at(mark.range.begin).index;
      is_vacant = is_vacant && line != picture_.hovered_mark;
      place(cell_of(line), [&] {
        const Annotations::Label& label = *mark.label;
        semantics(ui_,
                  {.role = Role::Image, .name = label.text, .value = std::to_string(line + 1)});
        draw(label.icon, label.color == Color{} ? theme_.error : label.color);
        tooltip(ui_, label.text);
      });
    }
    if (is_vacant) {
      place(cell_of(*picture_.hovered_mark), [&] { draw(Icon::None, theme_.error.faded(0.35F)); });
    }
  }

  void find_brackets() {
    const std::size_t caret = picture_.caret.offset;
    if (!picture_.focused || !text_.selection().empty() || !picture_.composition.empty() ||
        caret < in_view_.begin || caret > in_view_.end) {
      return;
    }
    const std::optional<std::size_t> own = bracket_beside(view_.syntax(), caret);
    if (!own) return;
    const TextRange nearby{std::max(in_view_.begin, *own - std::min(*own, bracket_reach)),
                           std::min(in_view_.end, *own + bracket_reach)};
    if (const auto other = view_.syntax().partner(*own, nearby)) brackets_ = {*own, *other};
  }

  /// A stretch of a row, cut to a little more than the view so that floats hold it.
  Rect cells(const Row& row, double left, double right) const {
    const auto pixel = [&](double x) {
      return static_cast<float>(std::clamp(std::round(x + view_.shift()), -8.0, view_.width() + 8));
    };
    return {pixel(left), row.y, pixel(right) - pixel(left), view_.row_height()};
  }
  void for_each_stretch(const Row& row, TextRange range, FunctionRef<void(const Rect&)> visit) {
    row.layout.for_each_stretch(row.clipped(range),
                                [&](double left, double right) { visit(cells(row, left, right)); });
  }
  /// The place of the line's end, if that is in view.
  std::optional<double> end_of(const Row& row) {
    if (row.visible.end < row.layout.text().size()) return std::nullopt;
    return row.layout.estimated_width();
  }

  void draw_line(const StoredLine& line) {
    const bool composing = !picture_.composition.empty() && line.index == caret_line_;
    const TextRange selected = text_.selection().range();
    TextPlace caret{picture_.caret.offset - line.begin, picture_.caret.upstream};
    std::string composed;
    TextRange composition;
    if (composing) {
      const std::size_t begin = std::max(selected.begin, line.begin);
      composition = {begin, begin + picture_.composition.size()};
      composed.assign(line.text).replace(begin - line.begin, selected.end - begin,
                                         picture_.composition);
      caret = {begin - line.begin + picture_.composition_caret, true};
    }
    CodeLine& layout = composing ? view_.layout(line, composed) : view_.layout(line);
    if (composing) view_.reveal_x(layout.x_of(caret));
    const Row row{line, layout, view_.y_of(line.index),
                  layout.bytes_between(-view_.shift(), view_.width() - view_.shift())};
    if (line.index == caret_line_ && picture_.marks_current_line && text_.selection().empty()) {
      paint_pixels(ui_, {0, row.y, static_cast<float>(view_.width()) + 1, view_.row_height()},
                   current_line_fill(theme_));
    }
    if (!composing) highlights(row);
    glyphs(row);
    for_each_stretch(row, composition, [&](const Rect& part) {
      paint_pixels(ui_, {part.x, part.bottom() - caret_width(ui_), part.width, caret_width(ui_)},
                   theme_.text);
    });
    if (!composing) underlines(row);
    if (line.index == caret_line_) draw_caret(row, caret, composing || text_.selection().empty());
    drawn_.widest = std::max(drawn_.widest, layout.estimated_width());
  }

  void highlights(const Row& row) {
    const TextRange selected = text_.selection().range();
    if (picture_.search != nullptr) matches(row);
    const Color fill = code_selection_fill(theme_);
    for_each_stretch(row, selected, [&](const Rect& part) { paint_pixels(ui_, part, fill); });
    if (const auto end = end_of(row);
        end && selected.begin <= row.line.end() && selected.end > row.line.end()) {
      paint_pixels(ui_, cells(row, *end, *end + view_.font().cell / 2), fill);
    }
    if (picture_.search != nullptr && row.line.index == caret_line_ &&
        picture_.search->is_match(text_.lines(), selected)) {
      for_each_stretch(row, selected,
                       [&](const Rect& part) { paint_outline(ui_, part, theme_.focus_ring); });
    }
    for (const std::size_t bracket : brackets_ ? std::span(*brackets_) : std::span<std::size_t>()) {
      for_each_stretch(row, {bracket, bracket + 1},
                       [&](const Rect& part) { paint_outline(ui_, part, theme_.muted_text); });
    }
  }

  void matches(const Row& row) {
    // Far along a long line, the search starts and ends near the view.
    const std::string_view text = row.line.text;
    const std::size_t from =
        row.visible.begin - std::min(row.visible.begin, LineStore::block_bytes);
    picture_.search->for_each_match(
        text.substr(0, row.visible.end + LineStore::block_bytes), on_character(text, from),
        [&](TextRange match) {
          for_each_stretch(row, {row.line.begin + match.begin, row.line.begin + match.end},
                           [&](const Rect& part) {
                             paint_pixels(ui_, part, theme_.warning.faded(0.12F));
                             paint_outline(ui_, part, theme_.warning.faded(0.5F));
                           });
          return match.end < row.visible.end;
        });
  }

  void glyphs(const Row& row) {
    using Kind = CodeLine::Segment::Kind;
    for (const CodeLine::Segment& segment : row.layout.segments(row.visible)) {
      const std::string_view text = segment.range.of(row.layout.text());
      if (indentation_size(text) == text.size()) continue;
      const std::size_t token =
          std::min(static_cast<std::size_t>(segment.token), colors_.size() - 1);
      const Color color = segment.color == Color{} ? colors_[token] : segment.color;
      const Vec2 at{static_cast<float>(std::round(segment.left + view_.shift())),
                    row.y + text_drop_};
      if (segment.kind == Kind::Ascii) {
        paint_piece(ui_, text, {.font = view_.font().font}, at, color);
        continue;
      }
      row.layout.view(segment).for_each_piece(
          [&](const TextPiece& piece, const TextLine& shaped, float left, float) {
            paint_piece(ui_, shaped.text, piece, {at.x + left, at.y}, color);
          });
    }
  }

  void underlines(const Row& row) {
    const Annotations::Label* gravest = nullptr;
    const std::optional<double> end = end_of(row);
    const auto reaches = [&](const auto& problem) { return problem.range.end >= row.line.begin; };
    problems_ = {std::ranges::find_if(problems_, reaches), problems_.end()};
    for (const Annotations::Entry& problem : problems_) {
      const auto [begin, stop] = problem.range;
      if (begin > row.line.end()) break;
      if (stop < row.line.begin || (stop == row.line.begin && begin < stop)) continue;
      const Annotations::Label& label = *problem.label;
      if (begin >= row.line.begin && (gravest == nullptr || label.severity < gravest->severity)) {
        gravest = &label;
      }
      const auto underline = [&](const Rect& part) {
        if (part.width <= 0) return;
        paint(
            ui_, [](Painter& painter, auto... values) { draw_wave(painter, values...); }, part,
            severity_color(theme_, label.severity));
        place(part, [&] {
          semantics(ui_, {.role = Role::Label,
                          .name = label.text,
                          .value = std::to_string(row.line.index + 1)});
          tooltip(ui_, label.text);
        });
      };
      for_each_stretch(row, problem.range, underline);
      // One that covers no character gets a cell of its own.
      const std::size_t column = begin - row.line.begin;
      if (begin == row.line.end() && end) {
        underline(cells(row, *end, *end + view_.font().cell));
      } else if (begin == stop && column >= row.visible.begin && column < row.visible.end) {
        const double x = row.layout.x_of({column});
        underline(cells(row, x, x + view_.font().cell));
      }
    }
    if (gravest == nullptr || !end) return;
    std::string_view message = gravest->text;
    message = message.substr(0, on_character(message, max_inline_message));
    remark(take_line(message), *end + 3 * view_.font().cell, row.y,
           severity_color(theme_, gravest->severity));
  }

  /// Words that are no part of the text, at an `x` along a line.
  void remark(std::string_view words, double x, float y, Color color) {
    const double left = x + view_.shift();
    if (words.empty() || left >= view_.width() || left < -view_.width()) return;
    const auto start = static_cast<float>(std::round(left));
    place({start, y, static_cast<float>(view_.width()) - start, view_.row_height()}, [&] {
      set_text(ui_, words, {.color = color, .size = view_.font().font.pixels / ui_.scale() - 1});
    });
  }

  void draw_caret(const Row& row, TextPlace caret, bool shows) {
    if (!picture_.focused || caret.offset < row.visible.begin || caret.offset > row.visible.end)
      return;
    const double x = std::round(row.layout.x_of(caret) + view_.shift());
    if (x < 0 || x > view_.width()) return;
    const Rect bar{static_cast<float>(x), row.y, caret_width(ui_), view_.row_height()};
    if (shows && picture_.caret_lit) paint_pixels(ui_, bar, theme_.text);
    const float unit = 1 / ui_.scale();
    const Vec2 at = view_.text_area().origin() + bar.origin() * unit;
    drawn_.caret = {at.x, at.y, bar.width * unit, bar.height * unit};
  }

  Ui& ui_;
  const Theme& theme_;
  const CodeText& text_;
  CodeViewport& view_;
  const CodePicture& picture_;
  std::size_t caret_line_;
  std::size_t first_;
  std::size_t end_;
  TextRange in_view_;
  /// From the top of a row to the top of its text.
  float text_drop_;
  std::array<Color, static_cast<std::size_t>(CodeToken::Key) + 1> colors_;
  std::optional<std::array<std::size_t, 2>> brackets_;
  /// From the first that reaches the row being drawn.
  std::span<const Annotations::Entry> problems_;
  std::size_t boxes_ = 0;
  DrawnCode drawn_;
};

}  // namespace

std::optional<std::size_t> bracket_beside(Syntax& syntax, std::size_t caret) {
  if (syntax.is_bracket(caret)) return caret;
  if (caret > 0 && syntax.is_bracket(caret - 1)) return caret - 1;
  return std::nullopt;
}

DrawnCode draw_code(Ui& ui, const CodeText& text, CodeViewport& view, const CodePicture& picture) {
  if (view.text_area().empty() || view.end_line() <= view.first_line()) return {};
  CodePainter painter(ui, text, view, picture);
  const auto part = [&](BoxKey key, const Rect& area, auto body) {
    return box(ui, {.key = key, .width = area.width, .height = area.height, .clip = true}, [&] {
      set_floating(ui, {.offset = area.origin()});
      return body();
    });
  };
  part("gutter", view.gutter_area(), [&] { painter.gutter(); });
  return part("text", view.text_area(), [&] { return painter.lines(); });
}

}  // namespace zui::detail
