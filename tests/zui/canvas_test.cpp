#include <zui/ui/widgets/canvas.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

struct Board {
  CanvasView view{.origin = {-10, 0}, .zoom = 2.5F};
  Vec2 position{30, 40};
  double amount = 0;
  std::string chosen;
  CanvasOptions options;
  std::optional<Rect> committed;
  int cancels = 0;
  Harness h{[this](Ui& ui) {
    const CanvasResponse response = canvas(ui, "Canvas", view, options, [&] {
      canvas_item(ui, "Node", position, {.width = 120, .padding = 10}, [&] {
        menu(ui, "Mode", {}, [&] { chosen = menu_item(ui, "Add") ? "Add" : chosen; });
        slider(ui, "Amount", amount, {.label = LabelPlace::Hidden});
      });
    });
    options.frame.reset();
    if (response.committed) committed = response.marquee;
    cancels += response.cancelled ? 1 : 0;
    context_menu(ui, response, [&] { menu_item(ui, "Paste"); });
  }};
};

}  // namespace

TEST_CASE_METHOD(Board, "widgets in a zoomed canvas have the right place and hit area") {
  CHECK(h.rect("Amount") == Rect{125, 185, 250, 60});
  h.click(Vec2d{125 + 250 * 0.8, 244});
  CHECK(amount == 0.8);
}

TEST_CASE_METHOD(Board, "a popup opens beside its zoomed widget, at the normal size") {
  h.click({Role::Button, "Mode"});
  CHECK(h.rect(Role::Menu).origin() == Vec2{125, 187});
  CHECK(h.rect("Add").height == 24);
  h.click("Add");
  CHECK(chosen == "Add");
}

TEST_CASE_METHOD(Board, "zoomed text is drawn from larger glyphs, not stretched ones") {
  const auto tallest_glyph = [&] {
    int height = 0;
    for (const Quad& quad : h.output().frame.ui.quads) {
      if (quad.kind() == Quad::Kind::Glyph) height = std::max<int>(height, quad.height);
    }
    return height;
  };
  const int zoomed = tallest_glyph();
  view.zoom = 1;
  h.settle();
  CHECK(zoomed == Approx(2.5 * tallest_glyph()).margin(3));
}

TEST_CASE_METHOD(Board, "the wheel zooms about the pointer, within the limits") {
  const Vec2 corner = h.rect("Node").origin();
  h.move(corner.as<double>());
  h.wheel({0, -4});
  CHECK(view.zoom == Approx(1.25));
  CHECK(h.rect("Node").x == Approx(corner.x).margin(0.5));
  CHECK(h.rect("Node").y == Approx(corner.y).margin(0.5));
  h.wheel({0, 100});
  CHECK(view.zoom == 4);
}

TEST_CASE_METHOD(Board, "the background pans, and an item moves, by pointer and by key") {
  h.drag({700, 500}, {750, 475});
  CHECK(view.origin == Vec2{-30, 10});
  const Vec2d grip = h.rect("Node").origin().as<double>() + Vec2d{5, 5};
  h.drag(grip, grip + Vec2d{25, 50});
  CHECK(position == Vec2{40, 60});
  h.key("left");
  CHECK(position == Vec2{32, 60});
  h.drag(grip + Vec2d{25, 50}, {0, 0}, {.release = false});
  h.key("escape");
  CHECK(position == Vec2{32, 60});
}

TEST_CASE_METHOD(Board, "a marquee is in canvas points, and leaves the view alone") {
  options.marquee = true;
  h.drag({700, 500}, {600, 550});
  CHECK(committed == Rect{230, 200, 40, 20});
  h.drag({700, 500}, {500, 400}, {.release = false});
  h.key("escape");
  h.release();
  CHECK(cancels == 1);
  CHECK(committed == Rect{230, 200, 40, 20});
  CHECK(view.origin == Vec2{-10, 0});
}

TEST_CASE_METHOD(Board, "a right drag pans, and a right click opens the menu there") {
  options.marquee = true;
  h.drag({500, 400}, {550, 400}, {.button = PointerButton::Right});
  CHECK(view.origin == Vec2{-30, 0});
  CHECK(!h.exists(Role::Menu));
  h.click(Vec2d{600, 400}, PointerButton::Right);
  CHECK(h.rect(Role::Menu).origin() == Vec2{601, 401});
  h.key("escape");
  h.key("menu");
  CHECK(h.rect(Role::Menu).origin() == Vec2{401, 301});
}

TEST_CASE_METHOD(Board, "the middle button pans from an item too") {
  h.drag({105, 105}, {155, 130}, {.button = PointerButton::Middle});
  CHECK(view.origin == Vec2{-30, -10});
  CHECK(position == Vec2{30, 40});
}

TEST_CASE_METHOD(Board, "framing centres a part of the plane, and never magnifies it") {
  options.frame = Rect{100, 100, 1600, 200};
  h.settle();
  CHECK(view == CanvasView{{100, -400}, 0.5F});
  options.frame = Rect{10, 20, 0, 0};
  h.settle();
  CHECK(view == CanvasView{{-390, -280}, 1});
}

TEST_CASE_METHOD(Board, "the wheel does not zoom an item from under its drag") {
  h.drag({105, 105}, {130, 105}, {.release = false});
  h.wheel({0, -4});
  h.release();
  CHECK(view.zoom == 2.5F);
  CHECK(position == Vec2{40, 40});
}

TEST_CASE_METHOD(Board, "the atlas stays bounded through endless zooming") {
  std::size_t largest = 0;
  for (int step = 0; step < 1500; ++step) {
    view.zoom = 1 + static_cast<float>(step) * 0.002F;
    for (const TextureUpdate& update : h.frame().frame.texture_updates) {
      largest = std::max(largest, update.image.pixels.size());
    }
  }
  CHECK(largest <= 4096 * 4096);
  CHECK(h.context().text_engine().atlas_generation() > 0);
}

}  // namespace zui::test
