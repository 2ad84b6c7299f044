#pragma once

#include <optional>
#include <string_view>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// Options for virtual_grid(). A grid cannot size itself from its tiles, so do not use fit().
struct TileOptions {
  BoxKey key{};  ///< Identity among siblings. Default: from the call site.
  /// A grid does not size itself from its tiles, so neither may be fit().
  Size width = grow();
  Size height = grow();  ///< Default: fills the available height.
  /// In logical pixels, with the caption. Up to 255 tiles go in a line, and widen to fill it.
  Vec2 tile_size{96, 104};
  float gap = 4;  ///< Space between tiles, in logical pixels.
  /// Stays scrolled to the end as tiles are added, unless the user has scrolled away.
  bool follow_end = false;
  /// Scrolls to this tile and puts the keyboard cursor on it. Set it for one pass.
  std::optional<RowIndex> reveal{};
  /// Single selection: Ctrl and Shift are ignored, and Ctrl+A is left to the program.
  bool single = false;
  /// Typing selects the next tile whose text starts with the typed letters.
  bool type_to_find = true;
};

/// The tile whose picture is being declared.
struct Tile {
  RowIndex index = 0;   ///< The tile's position in the grid.
  Response response{};  ///< The tile's input, for context_menu() and drag_source().
};

/// A list_box() of equal tiles that reflow with its width. Each shows its item's icon and text.
///
///     virtual_grid(ui, "Assets", std::ssize(names), {},
///                  [&](RowIndex at) { return ListItem{names[at], Icon::File}; });
ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                          const TileOptions& options, FunctionRef<ListItem(RowIndex)> item,
                          CallSite site = CallSite::current());
inline ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                                 FunctionRef<ListItem(RowIndex)> item,
                                 CallSite site = CallSite::current()) {
  return virtual_grid(ui, name, tiles, {}, item, site);
}

/// Like the grid above, but `picture` declares what is shown in place of the icon. It runs with the
/// tile, a column, as the current box.
ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                          const TileOptions& options, FunctionRef<ListItem(RowIndex)> item,
                          FunctionRef<void(const Tile&)> picture,
                          CallSite site = CallSite::current());

}  // namespace zui
