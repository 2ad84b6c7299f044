// Images and textures. A texture is made, replaced and freed at any time, and goes with its handle.

#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/display.hpp>

#include "page.hpp"

namespace gallery {
namespace {

Image sunset(Color sky) {
  Image picture{.size = {480, 320}};
  for (int index = 0; index < 480 * 320; ++index) {
    const auto [x, y] = PixelVec{index % 480, index / 480}.as<float>();
    Color color = mix(sky, rgb(0xFFB070), y / 260);
    color = mix(color, rgb(0xFFF0C0), 52 - std::hypot(x - 280, y - 180));
    color = mix(color, rgb(0x5A4870), y - 220 + 22 * std::sin(x / 60));
    color = mix(color, rgb(0x2A2848), y - 265 + 18 * std::cos(x / 85));
    picture.pixels.insert(picture.pixels.end(), {color.r, color.g, color.b, 255});
  }
  return picture;
}

}  // namespace

void images_page(Ui& ui) {
  struct Data {
    Texture texture;
    Color sky = rgb(0x2F5291);
  };
  auto& data = state<Data>(ui);
  if (data.texture.id() == TextureId::None) {
    data.texture = Texture(ui);
    data.texture.replace(sunset(data.sky));
  }
  const TextureId texture = data.texture.id();
  const Vec2 size{480, 320};

  example(ui, "In proportion", [&] {
    image(ui, "Sunset", texture, size, {.width = grow().at_most(480), .radius = 6});
    if (color_field(ui, "Sky", data.sky, {.width = 160})) data.texture.replace(sunset(data.sky));
  });
  example(ui, "Contain, cover and stretch", [&] {
    row(ui, {.gap = 12}, [&] {
      for (const ImageFit fit : {ImageFit::Contain, ImageFit::Cover, ImageFit::Stretch}) {
        box(ui, {.look = {.background = ui.theme().field}}, [&] {
          image(ui, "Thumbnail", texture, size, {.width = 96, .height = 96, .fit = fit});
        });
      }
    });
  });
}

}  // namespace gallery
