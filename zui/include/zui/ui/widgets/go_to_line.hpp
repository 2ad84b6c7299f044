#pragma once

#include <cstdint>
#include <optional>

#include <zui/ui/ui.hpp>

namespace zui {

/// A line and a column as people count them, from 1.
struct LineNumber {
  std::int64_t line = 1;    ///< From 1 to the number of lines.
  std::int64_t column = 1;  ///< 1 unless the user typed one. It may lie past the line's end.

  friend bool operator==(LineNumber, LineNumber) = default;
};

/// Asks for a line in a modal while `open` is true. The user may group the digits, as in "1,200",
/// and add a column, as in "120:8". In the pass in which they choose one of the `line_count` lines,
/// it clears `open` and returns their choice.
///
///     if (command(ui, {.name = "Go to line…", .shortcut = "ctrl+g"})) open = true;
///     if (auto to = go_to_line_dialog(ui, open, std::ssize(names))) choice = to->line - 1;
std::optional<LineNumber> go_to_line_dialog(Ui& ui, bool& open, std::int64_t line_count,
                                            CallSite site = CallSite::current());

}  // namespace zui
