#pragma once

#include <optional>
#include <string>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/lists.hpp>

namespace zui::detail {

using ItemOf = FunctionRef<ListItem(RowIndex)>;

/// A list reads no more rows than this to find text or to copy its selection.
inline constexpr RowIndex max_rows_scanned = RowIndex{1} << 24U;

/// Finds the row whose text starts with what the user types in a list.
class TypeToFind {
 public:
  /// Call it in the focused list's box, before anything else reads its keys. Returns the row to go
  /// to, if this pass found one. A long search goes on over several frames.
  std::optional<RowIndex> run(Ui& ui, RowIndex count, std::optional<RowIndex> cursor, ItemOf item);
  /// Shows what has been typed, over the current box.
  void show(Ui& ui) const;
  void end();

 private:
  /// The search for the typed text up to `end`.
  struct Scan {
    std::size_t end = 0;
    RowIndex next = 0;
    RowIndex left = 0;
  };

  void read_input(Ui& ui);
  void begin_scan(RowIndex count, std::optional<RowIndex> cursor);
  std::optional<RowIndex> continue_scan(RowIndex count, ItemOf item);

  std::string typed_;
  /// How much of it has been looked for.
  std::size_t searched_ = 0;
  /// No row starts with that much, and so none starts with more.
  bool missing_ = false;
  /// Whether the last scan led to a row.
  bool found_ = true;
  /// The first letter leaves the cursor's row for the next that starts with it.
  bool leaves_cursor_ = false;
  std::optional<Scan> scan_;
  std::string wanted_;
  std::string folded_;
  Seconds ends_{};
  Seconds frame_time_{};
  RowIndex budget_ = 0;
};

/// Shows a short message over the bottom right corner of the current box.
void list_notice(Ui& ui, const Semantics& described, Icon icon, std::string_view text, Color color);

}  // namespace zui::detail
