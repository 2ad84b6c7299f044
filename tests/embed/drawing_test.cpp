#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "embed/guest.hpp"
#include "render/host.hpp"

namespace zui::test {
namespace {

/// One letter, one texture and one scene view, all of its own.
struct Strip {
  Strip(std::uint8_t slot, float top, const char* letter, Color color)
      : guest([=, this](Ui& ui) { show(ui, letter, color); }, {.slot = slot}) {
    guest.input = {.size = Host::size, .area = Rect{0, top, 14, 8}};
  }

  void show(Ui& ui, const char* letter, Color color) {
    if (texture.id() == TextureId::None) {
      texture = Texture(ui);
      texture.replace({.size = {1, 1}, .pixels = {color.r, color.g, color.b, 255}});
    }
    row(ui, {.height = 8}, [&] {
      label(ui, letter, {.width = 8, .height = 8, .size = 8, .overflow = Overflow::Clip});
      box(ui, {.width = 2, .height = 8}, [&] {
        paint(
            ui, [](Painter& painter, TextureId id) { painter.image(painter.rect(), id); },
            texture.id());
      });
      viewport(ui, "View", {.width = 4, .height = 8}, [&](const Viewport& view) {
        show_scene(ui, view,
                   {.grid = {.shown = false},
                    .colors = {.background_top = color, .background_bottom = color}});
        answers += take_pick_results(ui).size();
        if (view.pixels.empty() || std::exchange(asked, true)) return;
        request_pick(ui, {RequestId{1}, {}, {}, view.pixels.size(), {0, 0, 1, 1}});
      });
    });
  }

  Texture texture;
  bool asked = false;
  std::size_t answers = 0;
  Guest guest;
};

struct Drawn {
  std::vector<std::uint8_t> pixels;
  std::vector<PickResult> picks;
};

/// Two strips in one of the host's renderings, through one recorder or one each.
Drawn draw_strips(const render::Device& device, Strip& top, Strip& bottom, bool shared) {
  constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  constexpr TextureId result{1000};
  Host host(device);
  render::Recorder first = render::Recorder::create(device.handles()).value();
  render::Recorder other = render::Recorder::create(device.handles()).value();
  render::Recorder& second = shared ? first : other;
  REQUIRE(first.record(host.commands, top.guest.run().frame));
  REQUIRE(second.record(host.commands, bottom.guest.run().frame));
  const Host::Target target = host.make_target(format);
  const auto rendering = host.begin_rendering(format, VK_SAMPLE_COUNT_1_BIT, target);
  REQUIRE(first.draw(host.commands, top.guest.output->frame.ui, rendering));
  REQUIRE(second.draw(host.commands, bottom.guest.output->frame.ui, rendering));
  host.end_rendering(target);

  first.set_host_image(result, {target.view});
  const Frame viewer{
      .ui = {.size = Host::size,
             .quads = {{0, 0, 16, 16, rgb(0xFFFFFF), Quad::shape(0)}},
             .shapes = {{.a = {0, 0, 16, 16}, .b = {0, 0, 1, 1}, .kind = Shape::Kind::Image}},
             .batches = {{0, 1, result}}},
      .screenshots = {RequestId{1}}};
  const TimelineValue last = first.record(host.commands, viewer).value();
  host.submit_and_wait();
  FrameResults results = first.finished(last);
  CHECK(first.take_warnings().empty());
  return {results.screenshots.at(0).image.pixels, std::move(results.picks)};
}

TEST_CASE("contexts in different slots draw through one recorder as they do through two") {
  const auto log = std::make_shared<render::ValidationLog>();
  const Result<render::Device> device = render::Device::create({.validation = log});
  if (!device) return skip(device.error().message);
  const auto draw = [&](std::uint8_t second_slot, bool shared) {
    Strip top(0, 0, "W", rgb(0xFF0000));
    Strip bottom(second_slot, 8, "o", rgb(0x0000FF));
    const Drawn drawn = draw_strips(*device, top, bottom, shared);
    if (shared && second_slot != 0) {
      REQUIRE(drawn.picks.size() == 2);
      // Only the second's answer is handed round, and only the second takes it.
      for (Strip* strip : {&top, &bottom}) {
        strip->guest.context.push_pick_result(drawn.picks[1]);
        strip->guest.run();
      }
      CHECK(top.answers == 0);
      CHECK(bottom.answers == 1);
    }
    return drawn.pixels;
  };
  const std::vector<std::uint8_t> apart = draw(0, false);
  const auto at = [&](std::size_t x, std::size_t y) {
    const std::uint8_t* pixel = &apart[(y * 16 + x) * 4];
    return Color{pixel[0], pixel[1], pixel[2], 255};
  };
  CHECK(at(9, 4) == rgb(0xFF0000));
  CHECK(at(9, 12) == rgb(0x0000FF));
  CHECK(at(12, 4).r > 250);
  CHECK(at(12, 12).b > 250);
  // Outside the areas, the host's picture stays.
  CHECK(at(15, 4) == rgb(0x000000));
  CHECK(draw(255, true) == apart);
  CHECK(draw(0, true) != apart);
  for (const std::string& message : log->take()) FAIL_CHECK(message);
}

TEST_CASE("the inspector's glyphs go to its context's slot") {
  Guest guest([](Ui& ui) { label(ui, "a"); }, {.slot = 3});
  guest.run();
  const Frame& frame = guest.send(KeyEvent{Key::F12}).frame;
  CHECK(frame.ui.glyph_atlas != TextureId::GlyphAtlas);
  REQUIRE_FALSE(frame.texture_updates.empty());
  for (const TextureUpdate& update : frame.texture_updates) {
    CHECK(update.texture == frame.ui.glyph_atlas);
  }
}

}  // namespace
}  // namespace zui::test
