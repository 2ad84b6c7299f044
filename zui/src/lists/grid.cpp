#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/grid.hpp>

#include "frame/widget_support.hpp"
#include "lists/list_controller.hpp"

namespace zui {
namespace {

/// Keeps the tiles clear of the scroll bar.
constexpr float side_margin = 10;
constexpr float tile_padding = 6;
constexpr float caption_gap = 4;
constexpr float max_columns = 255;

using Item = detail::ItemOf;
using Picture = FunctionRef<void(const Tile&, const ListItem&)>;

/// Scrolls lines of tiles as the rows of a list.
class TileGrid {
 public:
  ListResponse run(Ui& ui, const Rows& tiles, const TileOptions& options, Item item,
                   Picture picture) {
    // Written so that NaN gives the least value.
    const Vec2 size{std::max(1.0F, options.tile_size.x),
                    detail::whole_pixels(ui, std::max(1.0F, options.tile_size.y))};
    const float gap = detail::whole_pixels(ui, std::max(0.0F, options.gap));
    const float room = detail::measured_box(ui).rect.width - 2 * side_margin + gap;
    columns_ = static_cast<RowIndex>(std::min(max_columns, std::max(1.0F, room / (size.x + gap))));
    if (top_) top_ = tiles.find(top_key_, *top_);

    const auto key_of = [&](RowIndex line) { return tiles.key(tile_for(line)); };
    const auto line_of = [&](RowKey key) -> std::optional<RowIndex> {
      const auto tile = tiles.find(key, static_cast<RowIndex>(key));
      return tile ? std::optional(*tile / columns_) : std::nullopt;
    };
    const Rows lines(tiles.count() > 0 ? (tiles.count() - 1) / columns_ + 1 : 0, key_of, line_of);
    controller_.begin_tiles(ui, tiles, lines, columns_,
                            {.row_height = size.y + gap,
                             .follow_end = options.follow_end,
                             .reveal = options.reveal,
                             .single = options.single,
                             .type_to_find = options.type_to_find},
                            item);

    // All tiles are siblings, so each keeps its state whichever line it lands in.
    const BoxOptions sheet{.flow = Flow::Grid,
                           .columns = static_cast<std::uint8_t>(columns_),
                           .gap = gap,
                           .padding = {side_margin, detail::whole_pixels(ui, gap / 2)}};
    const float pitch = room / static_cast<float>(columns_);
    bool is_top = true;
    const auto declare_line = [&](RowIndex line, const Floating* outside) {
      if (outside == nullptr && std::exchange(is_top, false)) {
        top_ = tile_for(line);
        top_key_ = tiles.key(*top_);
      }
      const RowIndex first = line * columns_;
      const RowIndex end = first + std::min(columns_, tiles.count() - first);
      for (RowIndex index = first; index < end; ++index) {
        Place place{grow(), size.y};
        if (outside != nullptr) {
          const float x = side_margin + static_cast<float>(index - first) * pitch;
          place = {pitch - gap, size.y, *outside};
          place.outside->offset.x = x;
        }
        controller_.scroller().declare_part(
            ui, [&] { declare_tile(ui, tiles, index, place, item(index), picture); });
      }
    };
    controller_.scroller().show_lines(ui, lines,
                                      {tiles, columns_, sheet, declare_line, [](RowKey) {}});
    controller_.end(ui);
    return controller_.response();
  }

 private:
  struct Place {
    Size width{};
    float height = 0;
    std::optional<Floating> outside{};
  };

  /// The tile that a line follows through a reflow.
  RowIndex tile_for(RowIndex line) const {
    return top_ && *top_ / columns_ == line ? *top_ : line * columns_;
  }

  void declare_tile(Ui& ui, const Rows& tiles, RowIndex index, const Place& place,
                    const ListItem& item, Picture picture) {
    const RowKey key = tiles.key(index);
    const BoxOptions options{.key = key,
                             .width = place.width,
                             .height = place.height,
                             .align_x = Align::Center,
                             .gap = caption_gap,
                             .padding = tile_padding,
                             .clip = true};
    column(ui, options, [&] {
      controller_.scroller().note_item(ui, key, index);
      if (!tiles.has_keys()) detail::mark_keyed_by_index(ui);
      if (place.outside) set_floating(ui, *place.outside);
      const Response response = controller_.interact_row(ui, tiles, index, item);
      semantics(ui, {.role = Role::ListItem, .name = item.text, .selected = item.selected});
      picture({index, response}, item);
      if (!item.show_text) return;
      box(ui, {.width = grow(), .align_x = Align::Center}, [&] {
        set_text(
            ui, item.text,
            {.color = detail::text_color(ui.theme(), item), .overflow = Overflow::EllipsisMiddle});
      });
    });
  }

  detail::ListController controller_;
  RowIndex columns_ = 1;
  /// A tile of the top line. It holds until the user scrolls, so resizing to and fro does not
  /// drift.
  std::optional<RowIndex> top_;
  RowKey top_key_{};
};

ListResponse show_grid(Ui& ui, std::string_view name, const Rows& tiles, const TileOptions& options,
                       Item item, Picture picture, CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::List, .name = name});
    return state<TileGrid>(ui).run(ui, tiles, options, item, picture);
  };
  return box(ui, {.key = options.key, .width = options.width, .height = options.height}, content,
             site);
}

}  // namespace

ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                          const TileOptions& options, Item item, CallSite site) {
  const float size = std::floor(std::min(options.tile_size.x, options.tile_size.y) / 2);
  const auto picture = [&](const Tile&, const ListItem& shown) {
    box(ui, {.width = grow(), .height = grow(), .align_x = Align::Center},
        [&] { set_icon(ui, shown.icon, detail::icon_color(ui.theme(), shown), size); });
  };
  return show_grid(ui, name, tiles, options, item, picture, site);
}

ListResponse virtual_grid(Ui& ui, std::string_view name, const Rows& tiles,
                          const TileOptions& options, Item item,
                          FunctionRef<void(const Tile&)> picture, CallSite site) {
  return show_grid(
      ui, name, tiles, options, item, [&](const Tile& tile, const ListItem&) { picture(tile); },
      site);
}

}  // namespace zui
