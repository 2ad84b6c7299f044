#pragma once

#include <cmath>
#include <optional>
#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/fonts/text_engine.hpp>

namespace zui::detail {

/// A place for the caret. Where a line wraps or the direction changes, one offset is two places.
struct TextPlace {
  std::size_t offset = 0;
  /// Whether it keeps to the grapheme before the offset, rather than the one after.
  bool upstream = false;
};

/// Where things are along one line, in physical pixels from its left edge. Drawing, the caret and
/// the pointer all go by this, so they cannot disagree.
class LineView {
 public:
  LineView(TextEngine& engine, std::string_view text, const WrappedLine& line)
      : engine_(engine), text_(text), line_(line) {}

  const WrappedLine& line() const { return line_; }
  std::string_view text() const { return text_; }
  float width() const;

  /// Calls `visit(piece, shaped, left, right)` for each piece. Both edges are whole pixels.
  template <class Visit>
  void for_each_piece(Visit visit) const {
    float pen = 0;
    for (const TextPiece& piece : line_.pieces) {
      const TextLine& shaped = engine_.shape_piece(text_, piece);
      visit(piece, shaped, std::round(pen), std::round(pen + shaped.width));
      pen += shaped.width;
    }
  }

  /// Calls `visit(left, right)` for what `range` covers: with mixed directions, several stretches.
  void for_each_stretch(TextRange range, FunctionRef<void(float, float)> visit) const;
  float x_of(TextPlace place) const;
  std::optional<GraphemeBox> grapheme_at(float x) const;
  /// The nearest place. Beside the line it is the line's start or end.
  TextPlace place_at(float x) const;

 private:
  TextEngine& engine_;
  std::string_view text_;
  const WrappedLine& line_;
};

}  // namespace zui::detail
