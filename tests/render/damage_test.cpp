#include <algorithm>
#include <random>

#include <zui/render_data/damage.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

constexpr PixelRect everything{0, 0, 1000, 600};
constexpr PixelVec size = everything.size();

/// Where `after` differs from `before`, once `between` has told the tracker its news.
Damage difference(
    const Canvas& before, const Canvas& after,
    FunctionRef<void(DamageTracker&)> between = [](DamageTracker& /*tracker*/) {}) {
  DamageTracker tracker;
  const std::uint64_t first = tracker.advance(before.frame.ui);
  between(tracker);
  tracker.advance(after.frame.ui);
  return tracker.since(first);
}

Canvas boxes(const std::vector<PixelRect>& rects) {
  Canvas canvas(size);
  for (const PixelRect& rect : rects) canvas.quad(rect, white, Quad::box(0, 0));
  return canvas;
}

TEST_CASE("damage is the tiles of the quads that came or went, wherever they are in the list") {
  const Canvas plain = boxes({everything, {500, 300, 40, 20}});
  CHECK(difference(plain, plain).empty());
  const Canvas more = boxes({everything, {20, 20, 20, 5}, {500, 300, 40, 20}, {990, 595, 50, 50}});
  const Damage both{{16, 16, 32, 16}, {976, 592, 24, 8}};
  CHECK(difference(plain, more) == both);
  CHECK(difference(more, plain) == both);
}

TEST_CASE("quads that swap places are damage only where they meet") {
  const PixelRect wide{0, 32, 320, 16};
  const PixelRect tall{64, 0, 16, 320};
  CHECK(difference(boxes({wide, tall}), boxes({tall, wide})) == Damage{{64, 32, 16, 16}});
}

TEST_CASE("a shape is compared by its value, and an image by its texture") {
  const auto images = [](bool with_first, TextureId second) {
    Canvas canvas(size);
    if (with_first) canvas.image({0, 0, 16, 16}, texture_a);
    canvas.image({800, 160, 32, 32}, second);
    return canvas;
  };
  const Canvas both = images(true, texture_b);
  const Damage second{{800, 160, 32, 32}};
  CHECK(difference(both, images(false, texture_b)) == Damage{{0, 0, 16, 16}});
  CHECK(difference(both, images(true, texture_a)) == second);
  CHECK(difference(both, both, [](DamageTracker& t) { t.invalidate(texture_b); }) == second);
  Canvas rounded = both;
  rounded.frame.ui.shapes[1].stroke = 4;
  CHECK(difference(both, rounded) == second);
}

TEST_CASE("a patch to the atlas damages only the glyphs that read it") {
  Canvas text(size);
  text.quad({0, 0, 8, 8}, white, Quad::glyph(0, 0, false));
  text.quad({320, 320, 8, 8}, white, Quad::glyph(8, 0, false));
  text.quad({640, 0, 8, 8}, white, Quad::glyph(8, 0, true));
  const TextureUpdate patch{TextureId::GlyphAtlas, TextureUpdate::Kind::Patch, {8, 7}, {{1, 1}}};
  CHECK(difference(text, text, [&](DamageTracker& t) { t.invalidate(patch); }) ==
        Damage{{320, 320, 16, 16}});
}

TEST_CASE("an older image lacks every change since, and a new size or background is all new") {
  DamageTracker tracker;
  const PixelRect a{0, 0, 16, 16};
  const PixelRect b{480, 480, 16, 16};
  for (const Canvas& canvas : {boxes({}), boxes({a}), boxes({a, b})})
    tracker.advance(canvas.frame.ui);
  CHECK(tracker.since(0) == Damage{everything});
  CHECK(tracker.since(1) == Damage{a, b});
  CHECK(tracker.since(2) == Damage{b});
  CHECK(tracker.since(3).empty());

  Canvas lighter(size);
  lighter.frame.ui.background = white;
  CHECK(difference(Canvas(size), lighter) == Damage{everything});
  CHECK(difference(Canvas({999, 600}), Canvas(size)) == Damage{everything});
}

TEST_CASE("scattered changes make a few rectangles that cover them and do not overlap") {
  std::mt19937 random(3);
  for (std::size_t count = 1; count < 100; count += 3) {
    std::vector<PixelRect> dots(count);
    for (PixelRect& dot : dots) {
      dot = {static_cast<int>(random() % 1000), static_cast<int>(random() % 600), 1, 1};
    }
    const Damage damage = difference(boxes({}), boxes(dots));
    const auto touching = [&](PixelRect rect) {
      return std::ranges::count_if(damage, [&](PixelRect r) { return !r.intersect(rect).empty(); });
    };
    CHECK(damage.size() <= DamageTracker::max_rects);
    CHECK(std::ranges::all_of(dots, [&](PixelRect dot) { return touching(dot) == 1; }));
    CHECK(std::ranges::all_of(damage, [&](PixelRect rect) { return touching(rect) == 1; }));
  }
}

}  // namespace
}  // namespace zui::test
