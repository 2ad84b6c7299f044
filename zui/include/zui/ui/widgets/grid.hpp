#pragma once

#include <optional>
#include <string_view>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

struct TileOptions {
  BoxKey key{};
  /// A grid does not size itself from its tiles, so neither may be fit().
  Size width = grow();
  Size height = grow();
  /// With its caption. As many go in a line as fit, up to 255, and they widen to fill it.
  Vec2 tile_size{96, 104};
  float gap = 4;
  /// Starts at the end, and stays there as tiles are added, except while the user has scrolled
  /// away.
  bool follow_end = false;
  /// Scrolls to that tile and puts the cursor on it. Set it for one pass.
  std::optional<RowIndex> reveal{};
  /// Only one can be chosen: Ctrl and Shift change nothing, and Ctrl+A is left to the program.
  bool single = false;
};

struct Tile {
  RowIndex index = 0;
  /// The tile's own, for context_menu() and drag_source().
  Response response{};
};

/// A list box of equal tiles that reflow with its width. Each is its item's icon over its text.
ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                          const TileOptions& options, FunctionRef<ListItem(RowIndex)> item,
                          CallSite site = CallSite::current());

/// The same, with `picture` in place of the icon. It runs with the tile, a column, as the current
/// box; the item's text must outlast it.
ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                          const TileOptions& options, FunctionRef<ListItem(RowIndex)> item,
                          FunctionRef<void(const Tile&)> picture,
                          CallSite site = CallSite::current());

}  // namespace zui
