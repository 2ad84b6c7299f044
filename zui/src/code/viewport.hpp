#pragma once

#include <optional>
#include <vector>

#include <zui/ui/widgets/code_editor.hpp>

#include "code/code_text.hpp"
#include "code/line_layout.hpp"
#include "code/syntax.hpp"
#include "lists/row_scroller.hpp"

namespace zui::detail {

/// Which part of a text a code editor shows, and where. The current box is the editor. Unless they
/// say otherwise, lengths are physical pixels from the top left of text_area().
class CodeViewport {
 public:
  /// Starts on another text, where that was last scrolled to.
  void adopt(const CodeText& text);
  /// Makes the current box take input, and leaves `footer` logical pixels free at its bottom. The
  /// text and the options must last for the pass.
  Response begin(Ui& ui, CodeText& text, const CodeOptions& options, float footer);
  /// Scrolls, and declares the vertical bar. It follows the pass's edits and comes before drawing.
  void settle(Ui& ui);
  /// Declares the horizontal bar, once `widest` is known for the lines in view.
  void finish(Ui& ui, double widest);

  Syntax& syntax() { return syntax_; }
  const CodeFont& font() const { return font_; }
  /// It lasts until the next call. `shown` takes the place of the line's text.
  CodeLine& layout(const StoredLine& line, std::optional<std::string_view> shown = {});
  double x_of(TextPlace place);

  void scroll_by(Vec2d logical_pixels);
  void scroll_by_lines(RowIndex lines);
  /// Has settle() bring the caret into view. After a `jump`, one that is out of view is centred.
  void reveal(TextPlace caret, bool jump);
  /// Scrolls sideways to an `x` along a line.
  void reveal_x(double x);
  RowIndex page() const { return scroller_.page(); }

  /// These three are logical pixels from the editor's top left.
  Rect gutter_area() const;
  Rect text_area() const;
  /// From the editor's left edge to the end of the column of marks.
  float mark_width() const { return mark_width_; }
  /// The editor's corner, and the rows' part of the text area, in logical window pixels.
  Vec2 corner() const;
  Rect rows_in_window() const;

  float row_height() const { return row_pixels_; }
  /// The lines that show at least in part, from `first` up to `end`.
  std::size_t first_line() const;
  std::size_t end_line() const;
  float y_of(std::size_t line) const;
  /// What to add to an `x` along a line.
  double shift() const;
  double width() const { return static_cast<double>(text_area().width * scale_); }

  /// The line at a height in the window. It is negative above the text, and too large below it.
  RowIndex line_at(double y) const;
  TextPlace place_at(const StoredLine& line, double x);

 private:
  void measure(Ui& ui, const CodeOptions& options);
  void follow_edits();
  void apply_reveal();
  Vec2 text_origin() const;
  double room() const;

  CodeText* text_ = nullptr;
  std::uint64_t revision_ = 0;
  Syntax syntax_;
  /// A line's layout is at its index modulo their number, which is more than are in view.
  std::vector<CodeLine> layouts_;
  RowScroller scroller_;

  CodeFont font_;
  float scale_ = 1;
  float row_pixels_ = 1;
  float mark_width_ = 0;
  float gutter_width_ = 0;
  float footer_ = 0;

  /// As the last settle() left it, with `left` as it is now.
  CodeText::Scroll scroll_;
  /// How far the widest line in view lets it scroll sideways, in logical pixels. It may be further
  /// than that, so that it holds still while the lines go by.
  double range_ = 0;
  bool keeps_to_range_ = false;
  struct Reveal {
    TextPlace caret{};
    bool jump = false;
  };
  std::optional<Reveal> reveal_;
};

}  // namespace zui::detail
