#include <cstring>
#include <random>

#include <zui/render/render_thread.hpp>

#include "window.hpp"
#include "window_pixels.hpp"

namespace zui::test {
namespace {

/// Frames that each differ a little from the last, in any of the ways that a frame can.
class RandomSession {
 public:
  explicit RandomSession(unsigned seed) : random_(seed) {
    stage_.view.texture = view_texture;
    stage_.place(stage_.add_mesh(square(), paint({1, 0.5F, 0, 1})));
    for (const TextureId texture : textures) updates_.push_back(replacement(texture));
    for (int item = 0; item < 40; ++item) items_.push_back(any_item());
  }

  Frame next() {
    for (int edits = below(4); edits > 0; --edits) edit();
    Canvas canvas(size_);
    canvas.frame.ui.background = background_;
    for (const Item& item : items_) {
      const auto index = static_cast<std::uint32_t>(canvas.frame.ui.shapes.size());
      if (item.shape) canvas.frame.ui.shapes.push_back(*item.shape);
      canvas.quad(item.rect, item.color, item.shape ? Quad::shape(index) : item.data, item.image);
    }
    canvas.frame.views = {stage_.publish()};
    canvas.frame.texture_updates = std::exchange(updates_, {});
    return canvas.frame;
  }

 private:
  static constexpr TextureId view_texture{200};
  static constexpr std::array textures{TextureId::GlyphAtlas, TextureId::ColorGlyphAtlas, texture_a,
                                       texture_b};
  struct Item {
    PixelRect rect{};
    Color color{};
    std::uint32_t data = 0;
    std::optional<Shape> shape{};
    TextureId image = TextureId::None;
  };

  int below(int end) { return static_cast<int>(bits(static_cast<std::size_t>(end))); }
  std::uint32_t bits(std::size_t end) { return static_cast<std::uint32_t>(random_() % end); }
  std::uint8_t byte() { return static_cast<std::uint8_t>(random_()); }
  Color any_color() { return {byte(), byte(), byte(), below(2) == 0 ? byte() : std::uint8_t{255}}; }

  TextureUpdate noise(TextureId texture, PixelVec size) {
    const bool coverage = texture == TextureId::GlyphAtlas;
    Image image{size, coverage ? PixelFormat::Alpha8 : PixelFormat::Rgba8};
    image.pixels.resize(static_cast<std::size_t>(size.x * size.y) * (coverage ? 1 : 4));
    std::ranges::generate(image.pixels, [&] { return byte(); });
    return {.texture = texture, .image = std::move(image)};
  }
  TextureUpdate replacement(TextureId texture) { return noise(texture, {64, 64}); }

  Item any_item() {
    const int most = below(10) == 0 ? 200 : 30;
    Item item{{below(400), below(300), 1 + below(most), 1 + below(most)}, any_color()};
    const Rect box = item.rect.as<float>().inset(static_cast<float>(below(8)) * -0.3F);
    const int kind = below(8);
    if (kind < 2) {
      item.data = Quad::box(bits(40), kind == 0 ? 0 : bits(12));
    } else if (kind < 5) {
      item.rect = {item.rect.x, item.rect.y, 1 + below(16), 1 + below(16)};
      item.data = Quad::glyph(bits(48), bits(48), kind == 4);
    } else if (kind == 5) {
      item.shape = {.a = {box.x, box.y, box.right(), box.bottom()},
                    .b = {0, 0, 1, 1},
                    .kind = Shape::Kind::Image};
      item.image = std::array{texture_a, texture_b, view_texture}[bits(3)];
    } else {
      item.shape = {.a = {box.x, box.y, box.right(), box.bottom()},
                    .b = {box.x, box.bottom(), 3, 3},
                    .gradient = {0, 0, static_cast<float>(below(2) * 400), 0},
                    .kind = static_cast<Shape::Kind>(below(4)),
                    .stroke = static_cast<float>(below(4)),
                    .end_color = any_color()};
    }
    return item;
  }

  void edit() {
    const auto item = items_.begin() + bits(items_.size());
    switch (below(10)) {
      case 0: items_.insert(item, any_item()); break;
      case 1: items_.erase(items_.size() > 20 ? item : item + 1, item + 1); break;
      case 2: *item = any_item(); break;
      case 3: item->color = any_color(); break;
      case 4: ++item->rect.x; break;
      case 5: std::swap(*item, items_[bits(items_.size())]); break;
      case 6:
        if (item->shape) item->shape->stroke += 0.5F;
        break;
      case 7:
        updates_.push_back(noise(textures[bits(4)], {1 + below(24), 1 + below(24)}));
        updates_.back().kind = TextureUpdate::Kind::Patch;
        updates_.back().offset = {below(40), below(40)};
        break;
      default: edit_more_than_quads();
    }
  }

  void edit_more_than_quads() {
    switch (below(8)) {
      case 0: size_ = {380 + below(40), 280 + below(40)}; break;
      case 1: background_ = any_color(); break;
      case 2: updates_.push_back({texture_b, TextureUpdate::Kind::Free}); break;
      case 3: stage_.view.camera.half_height = 1 + below(4); break;
      case 4: stage_.view.colors.background_top = any_color(); break;
      default: updates_.push_back(replacement(textures[bits(4)]));
    }
  }

  std::mt19937 random_;
  PixelVec size_{400, 300};
  Color background_ = black;
  Stage stage_;
  std::vector<Item> items_;
  std::vector<TextureUpdate> updates_;
};

/// A picture of another size leaves the renderer nothing to build on.
Image drawn_whole(Gpu& gpu, const Frame& frame) {
  gpu.run(Canvas({1, 1}).frame);
  const std::uint64_t before = gpu.stats().pixels_drawn;
  Image image = gpu.shoot(frame);
  REQUIRE(gpu.stats().pixels_drawn - before == image.pixels.size() / 4);
  return image;
}

// A window has no alpha.
[[maybe_unused]] bool same_colors(const Image& a, const Image& b) {
  for (std::size_t at = 0; a.size == b.size && at < a.pixels.size(); at += 4) {
    if (std::memcmp(&a.pixels[at], &b.pixels[at], 3) != 0) return false;
  }
  return a.size == b.size;
}

TEST_CASE("redrawing what changed gives the whole picture, bit for bit") {
  const Guise guise = GENERATE(Guise::Itself, Guise::Hardware);
  Gpu partial(guise);
  Gpu whole(guise);
  if (!partial || !whole) return;
  for (unsigned seed = 1; seed <= 3; ++seed) {
    RandomSession session(seed);
    for (int step = 0; step < 60; ++step) {
      CAPTURE(seed, step);
      Frame frame = session.next();
      const Image wanted = drawn_whole(whole, frame);
      // As when the window is minimised, or a frame has only picks.
      if (step % 7 == 3) frame.ui = {};
      if (step % 7 == 3 || step % 7 == 5) {
        partial.run(frame);
      } else {
        const bool same = partial.shoot(frame).pixels == wanted.pixels;
        REQUIRE(same);
      }
    }
  }
  CHECK(partial.stats().pixels_drawn < whole.stats().pixels_drawn / 3);
}

TEST_CASE("frames that the render thread skips leave no trace in the picture") {
  Gpu whole;
  if (!whole) return;
  const Validation validation;
  auto thread = render::RenderThread::create({.device = device_options(validation)}).value();
  RandomSession session(4);
  for (int round = 0; round < 20; ++round) {
    std::vector<Frame> burst(6);
    for (Frame& frame : burst) frame = session.next();
    for (std::size_t index = 0; index + 1 < burst.size(); ++index) whole.run(burst[index]);
    const Image wanted = drawn_whole(whole, burst.back());
    burst.back().screenshots = {RequestId{1}};
    for (Frame& frame : burst) thread.publish(std::move(frame));
    REQUIRE(thread.wait_idle());
    const bool same = thread.take_results().screenshots.at(0).image.pixels == wanted.pixels;
    REQUIRE(same);
  }
}

// It reads the window back from the X server.
#ifndef _WIN32
TEST_CASE("a window shows the whole picture after partial redraws, resizes and exposes") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  Gpu whole;
  if (!whole) return;
  const Validation validation;
  render::DeviceOptions options = device_options(validation);
  options.window = window.surface();
  bool exposed = false;
  options.window.exposed = [&] { return std::exchange(exposed, false); };
  const render::Device device = render::Device::create(options).value();
  render::Presenter presenter = render::Presenter::create(device).value();

  RandomSession session(5);
  for (int step = 0; step < 80; ++step) {
    CAPTURE(step);
    const Frame frame = session.next();
    window.resize(frame.ui.size);
    exposed = step % 5 == 0;
    if (exposed) scribble_on(window.handle);
    REQUIRE(presenter.draw(frame));
    REQUIRE(presenter.finish());
    REQUIRE(same_colors(pixels_of(window.handle), drawn_whole(whole, frame)));
  }
  CHECK(presenter.recorder().stats().pixels_drawn < whole.stats().pixels_drawn * 2 / 3);
}
#endif

TEST_CASE("a window that takes pixels is sent only those that it lacks") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  bool exposed = false;
  std::vector<PixelRect> sent;
  std::vector<std::byte> bytes;
  render::DeviceOptions options{"lavapipe", validation.log, window.surface()};
  options.window.exposed = [&] { return std::exchange(exposed, false); };
  options.window.put_pixels = [&](std::span<const render::WindowPixels> parts) {
    for (const render::WindowPixels& part : parts) sent.push_back(part.area);
    bytes.assign(parts.back().bytes.begin(), parts.back().bytes.end());
    return Result<>();
  };
  const Result<render::Device> device = render::Device::create(options);
  if (!device) return skip(device.error().message);
  render::Presenter presenter = render::Presenter::create(*device).value();
  Canvas canvas({200, 100});
  const auto draw = [&] {
    REQUIRE(presenter.draw(canvas.frame));
    return std::exchange(sent, {});
  };
  using Rects = std::vector<PixelRect>;

  CHECK(draw() == Rects{{0, 0, 200, 100}});
  CHECK(draw().empty());
  canvas.quad({0, 0, 4, 4}, white, Quad::box(0, 0));
  canvas.quad({160, 64, 4, 4}, rgb(0x102030), Quad::box(0, 0));
  CHECK(draw() == Rects{{0, 0, 16, 16}, {160, 64, 16, 16}});
  REQUIRE(bytes.size() == std::size_t{16} * 16 * 4);
  CHECK((bytes[0] == std::byte{0x30} && bytes[2] == std::byte{0x10}));
  exposed = true;
  CHECK(draw() == Rects{{0, 0, 200, 100}});
  CHECK(presenter.recorder().stats().pixels_drawn == 200 * 100 + 2 * 16 * 16);
}

TEST_CASE("a frame that changes nothing draws nothing, though a host's image may always change") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  Frame frame = frame_of(stage.publish());
  gpu.run(frame);
  const render::RenderStats before = gpu.stats();
  gpu.run(frame);
  CHECK(gpu.stats().passes == before.passes);
  CHECK(gpu.stats().streamed_bytes == before.streamed_bytes);

  Canvas canvas;
  canvas.image({16, 16, 16, 32}, texture_b);
  gpu.recorder().set_host_image(texture_b, {});
  gpu.run(canvas.frame);
  const std::uint64_t pixels = gpu.stats().pixels_drawn;
  gpu.run(canvas.frame);
  CHECK(gpu.stats().pixels_drawn - pixels == 16 * 32);
}

}  // namespace
}  // namespace zui::test
