#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace zui::detail {

/// Writes cells as the tab-separated text that spreadsheets paste.
class SpreadsheetText {
 public:
  /// A copy holds no more: the rows of an Excel or LibreOffice sheet, and 64 MiB.
  static constexpr std::size_t max_rows = std::size_t{1} << 20U;
  static constexpr std::size_t max_bytes = std::size_t{64} << 20U;

  /// Adds a cell. One with a tab, a quote or a line end is quoted, and one that a spreadsheet would
  /// run as a formula gets an apostrophe in front. A number such as -5 is left as it is.
  void add_text(std::string_view cell);
  /// Adds the fewest digits that read back as `value`. NaN gives an empty cell.
  void add_number(double value);
  /// Ends the row with a line feed.
  void end_row();

  /// Whether the cells have passed a limit. The text is then incomplete: stop, and copy nothing.
  bool too_large() const { return too_large_; }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t rows_ = 0;
  bool in_row_ = false;
  bool too_large_ = false;
};

}  // namespace zui::detail
