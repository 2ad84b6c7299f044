#include <cmath>

#include <zui/render_data/detail/ui_features.hpp>

namespace zui::detail {

std::uint32_t kinds_for(const Quad& quad, const DrawList& ui) {
  constexpr int large_area = 4096;
  switch (quad.kind()) {
    case Quad::Kind::Box:
      return std::int64_t{quad.width} * quad.height >= large_area ? draws_boxes
                                                                  : draws_boxes | draws_glyphs;
    case Quad::Kind::Glyph: return draws_boxes | draws_glyphs;
    case Quad::Kind::ColorGlyph: return draws_everything;
    case Quad::Kind::Shape: break;
  }
  const std::size_t index = quad.data ^ Quad::shape(0);
  if (index >= ui.shapes.size()) return draws_everything;
  const Shape& shape = ui.shapes[index];
  const bool plain = shape.gradient[0] == shape.gradient[2] &&
                     shape.gradient[1] == shape.gradient[3] && shape.blur == 0;
  if (plain && shape.kind == Shape::Kind::Image) return draws_images;
  if (plain && shape.kind == Shape::Kind::Box) return draws_boxes;
  return draws_everything;
}

std::array<float, 4> clear_color(Color background, bool linear) {
  const auto channel = [linear](std::uint8_t encoded) {
    const float value = static_cast<float>(encoded) / 255.0F;
    if (!linear) return value;
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  };
  return {channel(background.r), channel(background.g), channel(background.b), 1};
}

}  // namespace zui::detail
