#pragma once

#include <optional>
#include <span>

#include "tree/line_view.hpp"

namespace zui::detail {

/// The rows of a long text, found from any offset by laying out only what is near it. It keeps no
/// index, so an edit leaves nothing to bring up to date. It lasts for one pass.
class WrappedText {
 public:
  struct Row {
    /// The paragraph, or the part of a very long one, that was laid out together with it.
    TextRange part{};
    std::span<const WrappedLine> lines{};
    std::size_t index = 0;

    std::size_t begin() const { return part.begin + lines[index].range.begin; }
    /// Where its drawn text ends.
    std::size_t end() const { return part.begin + lines[index].range.end; }
    /// Likewise, but at a paragraph's end with the spaces that did not fit.
    std::size_t last_stop() const { return index + 1 == lines.size() ? part.end : end(); }
  };

  WrappedText(TextEngine& engine, std::string_view text, SizedFont font, float width);

  std::string_view text() const { return text_; }
  /// In physical pixels, as are all lengths here.
  float row_height() const { return row_height_; }

  Row row_at(TextPlace place) const;
  /// Moves `row` by one, unless it is the first or the last. Returns whether it did.
  bool step(Row& row, bool forward) const;

  LineView view(const Row& row) const;
  /// Where the row's left edge is: right-to-left paragraphs keep to the right.
  float left(const Row& row) const;
  float x_of(const Row& row, TextPlace place) const;
  TextPlace place_at(const Row& row, float x) const;

 private:
  std::optional<std::size_t> cut_at(std::size_t grid) const;
  TextRange part_at(std::size_t offset) const;
  Row row_holding(std::size_t offset) const;

  TextEngine& engine_;
  std::string_view text_;
  FontRun font_;
  float width_;
  float row_height_;
};

}  // namespace zui::detail
