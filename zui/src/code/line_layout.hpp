#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <zui/ui/widgets/code_lexer.hpp>

#include "tree/line_view.hpp"

namespace zui::detail {

/// The monospaced font at one size. Lengths are physical pixels.
struct CodeFont {
  TextEngine* engine = nullptr;
  SizedFont font{};
  double cell = 1;
  std::size_t tab_size = 4;
  /// A font that is added starts a new one, and may change the widths of missing glyphs.
  std::uint64_t atlas_generation = 0;

  friend bool operator==(const CodeFont&, const CodeFont&) = default;
};

/// Where things are along one line of code, in physical pixels from its start. Tokens run from left
/// to right, and right-to-left text is reordered only within its own, so that a string or a comment
/// cannot rearrange the code around it. A line is laid out only as far as it is asked about.
class CodeLine {
 public:
  /// A run of one colour, short enough for the text engine.
  struct Segment {
    enum class Kind : std::uint8_t { Ascii, Tab, Shaped };

    TextRange range{};
    double left = 0;
    double right = 0;
    Color color{};
    CodeToken token = CodeToken::Plain;
    Kind kind = Kind::Ascii;
    /// Its width is only the sum of its characters', since it was far from what was asked about.
    bool estimated = false;
  };

  /// Keeps the layout up to the first difference. A `version` other than 0 that is the same as last
  /// time promises that there is none.
  void update(const CodeFont& font, std::string_view text, std::span<const CodeSpan> spans,
              std::uint64_t version);

  std::string_view text() const { return text_; }
  /// What has not been laid out counts a cell for each byte.
  double estimated_width() const;
  double x_of(TextPlace place);
  TextPlace place_at(double x);
  /// The bytes of the segments that reach between `left` and `right`.
  TextRange bytes_between(double left, double right);
  /// The segments that hold any of `range`. They last until the next call.
  std::span<const Segment> segments(TextRange range);
  /// Calls `visit(left, right)` for what `range` covers: with mixed directions, several stretches.
  void for_each_stretch(TextRange range, FunctionRef<void(double, double)> visit);
  /// For a Shaped segment. Its offsets count from the segment's start.
  LineView view(const Segment& segment) const { return view_of(segment.range.of(text_)); }

 private:
  std::size_t laid_out() const { return segments_.empty() ? 0 : segments_.back().range.end; }
  double right_edge() const { return segments_.empty() ? 0 : segments_.back().right; }
  double shaped_width(std::string_view text) const;
  double summed_width(std::string_view text);
  LineView view_of(std::string_view text) const;
  void add_segment(bool distant);
  /// Returns whether any of them had been estimated. Those after them move to make room.
  bool make_exact(std::span<Segment> some);
  const Segment& segment_at(std::size_t offset);

  CodeFont font_;
  std::uint64_t version_ = 0;
  std::string text_;
  std::vector<CodeSpan> spans_;
  /// The first span that ends past what is laid out.
  std::size_t next_span_ = 0;
  std::vector<Segment> segments_;
  std::unordered_map<char32_t, double> advances_;
};

}  // namespace zui::detail
