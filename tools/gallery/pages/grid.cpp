// A virtual grid of equal tiles, which reflow with its width. Each of these 5,000 thumbnails has a
// texture only while it is in view.

#include <cmath>
#include <string>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/grid.hpp>
#include <zui/ui/widgets/row_selection.hpp>

#include "page.hpp"

namespace gallery {
namespace {

Image landscape(RowIndex number) {
  const auto seed = static_cast<float>(number);
  const Color sky = mix(rgb(0x2F6FDE), rgb(0xB0508A), 0.5F + std::sin(seed * 1.7F) / 2);
  Image picture{.size = {128, 96}};
  for (int index = 0; index < 128 * 96; ++index) {
    const auto [x, y] = PixelVec{index % 128, index / 128}.as<float>();
    Color color = mix(sky, rgb(0xFFB070), y / 80);
    color = mix(color, rgb(0xFFF0C0), 12 - std::hypot(x - 64 - 40 * std::sin(seed), y - 40));
    color = mix(color, rgb(0x3A3458), y - 70 + 9 * std::sin(x / 18 + seed * 2));
    picture.pixels.insert(picture.pixels.end(), {color.r, color.g, color.b, 255});
  }
  return picture;
}

void thumbnail(Ui& ui, RowIndex number) {
  auto& texture = state<Texture>(ui);
  if (texture.id() == TextureId::None) {
    texture = Texture(ui);
    texture.replace(landscape(number));
  }
  image(ui, "Thumbnail", texture.id(), {128, 96},
        {.width = grow(), .height = grow(), .fit = ImageFit::Cover, .radius = 4});
}

}  // namespace

void grid_page(Ui& ui) {
  struct Data {
    RowSelection selection;
    float size = 96;
  };
  auto& data = state<Data>(ui);
  example(ui, "Thumbnails", [&] {
    slider(ui, "Tile size", data.size, {.min = 64, .max = 160, .decimals = 0});
    std::string name;
    const auto item = [&](RowIndex index) {
      name = "view-" + std::to_string(index + 1) + ".png";
      return ListItem{.text = name, .selected = data.selection.contains(index)};
    };
    const auto picture = [&](const Tile& tile) { thumbnail(ui, tile.index); };
    const TileOptions options{.height = 400, .tile_size = {data.size, data.size}};
    box(ui, {.width = grow(), .padding = 1, .look = {.border = ui.theme().line}},
        [&] { data.selection.apply(virtual_grid(ui, "Views", 5000, options, item, picture)); });
    note(ui, std::to_string(data.selection.count()) + " selected");
  });
}

}  // namespace gallery
