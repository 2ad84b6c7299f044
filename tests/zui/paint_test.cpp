#include <cmath>

#include "fixture.hpp"

namespace zui::test {
namespace {

constexpr Color red = rgb(0xFF0000);

PixelRect pixels_of(const Quad& quad) { return {quad.x, quad.y, quad.width, quad.height}; }

double contrast(Color a, Color b) {
  const auto luminance = [](Color color) {
    const auto linear = [](double c) {
      return c <= 10.31 ? c / 255 / 12.92 : std::pow((c / 255 + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05;
  };
  return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

}  // namespace

TEST_CASE("boxes that touch still touch at any scale") {
  const float scale = GENERATE(1.0F, 1.25F, 1.5F, 2.0F);
  const Harness h(
      [](Ui& ui) {
        row(ui, {.width = 100}, [&] {
          for (int n = 0; n < 7; ++n) box(ui, {.width = grow(), .height = 9, .look = {red}});
        });
      },
      {.scale = scale});
  int x = 0;
  for (const Quad& quad : h.output().frame.ui.quads) {
    CHECK(quad.x == x);
    x += quad.width;
  }
  CHECK(x == std::lround(100 * scale));
}

TEST_CASE("clips cut quads and break no batch") {
  const Harness h([](Ui& ui) {
    for (int n = 0; n < 3; ++n) {
      box(ui, {.width = 30, .height = 12, .clip = true},
          [&] { button(ui, "Button", {.width = 90}); });
    }
  });
  const DrawList& list = h.output().frame.ui;
  CHECK(list.batches.size() == 1);
  CHECK(list.shapes.at(0).a == std::array<float, 4>{0, 0, 90, 24});
  for (const Quad& quad : list.quads)
    CHECK(pixels_of(quad).intersect({0, 0, 30, 36}) == pixels_of(quad));
}

TEST_CASE("a glyph that is cut keeps its texels in place") {
  float offset = 0;
  Harness h([&](Ui& ui) {
    box(ui, {.width = 50, .height = 16}, [&] {
      set_scrolling(ui, {.offset = {0, offset}});
      label(ui, "H");
    });
  });
  const Quad whole = h.output().frame.ui.quads.at(0);
  offset = static_cast<float>(whole.y + 3);
  const Quad cut = h.frame().frame.ui.quads.at(0);
  CHECK(cut.y == 0);
  CHECK(cut.height == whole.height - 3);
  CHECK(cut.data == whole.data + (3U << 15U));
}

TEST_CASE("deferred painting gets this frame's rectangle and its own copy of its values") {
  const Harness h([](Ui& ui) {
    box(ui, {.width = percent(10), .height = 5}, [&] {
      const std::vector<Color> colors{red, rgb(0x00FF00)};
      paint(
          ui, [](Painter& p, const std::vector<Color>& kept) { p.fill(p.rect(), kept[1]); },
          colors);
      paint(ui, [](Painter& p, Color color) { p.fill(p.rect().inset(1), color); }, colors[0]);
    });
  });
  const auto& quads = h.output().frame.ui.quads;
  REQUIRE(quads.size() == 2);
  CHECK(quads[0] == Quad{0, 0, 80, 5, rgb(0x00FF00), 0});
  CHECK(quads[1] == Quad{1, 1, 78, 3, red, 0});
}

TEST_CASE("a box's paints run in order, however many it has") {
  const int count = GENERATE(1, 2, 3, 4, 20'000);
  const auto pixel = [](int at) { return PixelRect{at % 200, at / 200, 1, 1}; };
  const Harness h([&](Ui& ui) {
    box(ui, {.width = 200, .height = 100}, [&] {
      const auto dot = [](Painter& painter, Rect rect) { painter.fill(rect, red); };
      for (int at = 0; at < count; ++at) paint(ui, dot, pixel(at).as<float>());
    });
  });
  const auto& quads = h.output().frame.ui.quads;
  CHECK(std::ssize(quads) == count);
  int next = 0;
  CHECK(std::ranges::all_of(quads,
                            [&](const Quad& quad) { return pixels_of(quad) == pixel(next++); }));
}

TEST_CASE("a texture's life reaches the frames in order, and only a new image starts a batch") {
  std::array<Texture, 2> textures;
  Harness h(
      [&](Ui& ui) {
        for (const int index : {0, 0, 1}) {
          Texture& texture = textures[static_cast<std::size_t>(index)];
          if (texture.id() == TextureId::None) (texture = Texture(ui)).replace({{1, 1}, {}, {7}});
          box(ui, {.width = 9, .height = 9, .look = {red}}, [&] {
            paint(ui, [](Painter& p, TextureId id) { p.image(p.rect(), id); }, texture.id());
          });
        }
      },
      {.settle = false});
  const TextureId first = (h.frame(), textures[0].id());
  CHECK(h.output().frame.ui.batches == std::vector<Batch>{{0, 5, first}, {5, 1, textures[1].id()}});
  CHECK(h.output().frame.texture_updates.at(0).texture == first);
  CHECK(h.frame().frame.texture_updates.empty());
  textures[0] = {};
  const TextureUpdate& freed = h.frame().frame.texture_updates.at(0);
  CHECK((freed.texture == first && freed.kind == TextureUpdate::Kind::Free));
  CHECK(textures[0].id() != first);
}

TEST_CASE("any bytes in a label are only text") {
  const std::string text = GENERATE(as<std::string>(), "%s%n", "{}", "a##b", "\xFF\xFE",
                                    std::string("a\0b", 3), std::string(1 << 20, 'x'));
  const Harness h([&](Ui& ui) { label(ui, text); });
  CHECK((h.tree().children.at(0).name == text));
  const auto& quads = h.output().frame.ui.quads;
  CHECK(quads.size() >= std::min<std::size_t>(text.size() - 1, 50));
  CHECK(quads.back().x + quads.back().width <= 800);
}

TEST_CASE("text keeps a contrast of 4.5 to 1 in every theme") {
  for (const Theme& t : {dark_theme(), light_theme(), high_contrast_theme()}) {
    for (const Color back :
         {t.window, t.tab_strip, t.panel, t.popup, t.field, t.field_hovered, t.selected_row}) {
      CHECK(contrast(t.text, back) >= 4.5);
      CHECK(contrast(t.muted_text, back) >= 4.5);
    }
    for (const Color back : {t.active_row, t.field_pressed}) CHECK(contrast(t.text, back) >= 4.5);
    for (const Color back : {t.accent, t.accent_hovered, t.accent_pressed}) {
      CHECK(contrast(t.text_on_accent, back) >= 4.5);
    }
    for (const Color text : {t.axis_x, t.axis_y, t.axis_z, t.warning, t.error}) {
      CHECK(contrast(text, t.field) >= 4.5);
      CHECK(contrast(text, t.panel) >= 4.5);
    }
  }
}

}  // namespace zui::test
