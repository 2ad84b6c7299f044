#include <zui/ui/drag_drop.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

struct Board {
  void target(Ui& u, const std::string& name, const DropOptions& options = {}) {
    const auto drop = drop_target<std::unique_ptr<int>>(u, options);
    if (drop.over != nullptr) over += name;
    if (!drop) return;
    drops += name + std::to_string(**drop.dropped) + "iba"[static_cast<int>(drop.place)];
  }
  void show(Ui& u) {
    over.clear();
    named(u, "Source", {.width = 100, .height = 100}, [&] {
      const Response response = interact(u);
      clicks += response.clicked ? 1 : 0;
      lifted =
          drag_source(u, response, {"Seven"}, [&] { return std::make_unique<int>(7 + made++); });
    });
    retained(u, {}, 0, [&] {
      named(u, "Outer", {.width = 200, .height = 200}, [&] {
        target(u, "Outer");
        const BoxOptions part{.width = 100, .height = 40};
        named(u, "Inner", part, [&] { target(u, "Inner", {.between = true}); });
        named(u, "Refuses", part, [&] { target(u, "Refuses", {.inside = false}); });
        named(u, "Disabled", {.width = 100, .height = 40, .disabled = true},
              [&] { target(u, "Disabled"); });
      });
    });
    named(u, "Words", {.width = 100, .height = 100}, [&] {
      if (drop_target<std::string>(u)) drops += "Words";
    });
    if (const auto* number = dragged<std::unique_ptr<int>>(u); number != nullptr && own_preview) {
      drag_preview(u, [&] { label(u, "Number " + std::to_string(**number)); });
    }
  }

  std::string over;
  std::string drops;
  int clicks = 0;
  int made = 0;
  bool lifted = false;
  bool own_preview = false;
  Harness ui{[this](Ui& u) { show(u); }};
};

}  // namespace

TEST_CASE_METHOD(Board, "a payload is dropped once, on the innermost target that takes it") {
  ui.drag(Vec2d{50, 50}, Vec2d{50, 120}, {.release = false});
  CHECK(over == "Inner");
  CHECK(lifted);
  CHECK(ui.value("Drag preview") == "Seven");
  CHECK(ui.rect("Drag preview").origin() == Vec2{64, 136});
  CHECK_FALSE(ui.output().next_frame);
  ui.release();
  CHECK(drops == "Inner7i");
  CHECK_FALSE(lifted);
  CHECK_FALSE(ui.exists("Drag preview"));

  drops.clear();
  for (const double y : {105, 135, 160, 200, 350, 55}) ui.drag(Vec2d{50, 20}, Vec2d{50, y});
  CHECK(drops == "Inner8bInner9aOuter10iOuter11i");
  CHECK(clicks == 0);
}

TEST_CASE_METHOD(Board, "a shaky click is no drag") {
  ui.drag(Vec2d{50, 50}, Vec2d{52, 53});
  CHECK(clicks == 1);
  CHECK(made == 0);
}

TEST_CASE_METHOD(Board, "a whole drag between two frames drops where it was released") {
  ui.push(PointerMoveEvent{{50, 50}});
  ui.push(ButtonEvent{});
  ui.push(PointerMoveEvent{{50, 120}});
  ui.push(PointerMoveEvent{{150, 250}});
  ui.push(ButtonEvent{.down = false});
  ui.push(PointerMoveEvent{{50, 120}});
  ui.settle();
  CHECK(drops == "Outer7i");
}

TEST_CASE_METHOD(Board, "Escape or losing the focus cancels a drag with no drop or click") {
  own_preview = true;
  ui.drag(Vec2d{50, 50}, Vec2d{50, 120}, {.release = false});
  CHECK(ui.exists("Drag preview/Number 7"));
  SECTION("Escape") { ui.key("escape"); }
  SECTION("focus") { ui.blur(); }
  CHECK_FALSE(ui.exists("Drag preview"));
  ui.move({50, 125});
  ui.release();
  CHECK(drops.empty());
  CHECK(clicks == 0);
  CHECK(made == 1);
}

TEST_CASE("a payload held near an edge scrolls, outlives its source, and rests at the end") {
  const bool is_virtual = GENERATE(false, true);
  std::string moved;
  Harness ui([&](Ui& u) {
    const auto item = [&](RowIndex n) {
      semantics(u, {.name = std::to_string(n)});
      drag_source(u, interact(u), {}, [n] { return n; });
      if (const auto drop = drop_target<RowIndex>(u)) {
        moved += std::to_string(*drop.dropped) + " to " + std::to_string(n);
      }
    };
    if (is_virtual) return virtual_list(u, "Rows", 100, {.height = 240}, item);
    scroll_area(u, "Rows", {.height = 240}, [&] {
      for (int n = 0; n < 100; ++n) box(u, {.width = grow(), .height = 24}, [&] { item(n); });
    });
  });
  ui.drag(Vec2d{50, 30}, Vec2d{50, 120}, {.release = false});
  ui.wheel({0, -1});
  CHECK(ui.rect("5").y == 48);

  // Half-way into the band, at half of 900 pixels a second, after 0.15 s.
  ui.move({50, 224});
  CHECK(ui.rect("5").y == 48);
  ui.advance(Seconds(1.15));
  CHECK(ui.rect("25").y == Approx(25 * 24 - 72 - 450).margin(8));
  ui.advance(Seconds(5));
  CHECK(ui.rect("99").bottom() == 240);
  CHECK_FALSE(ui.output().next_frame);
  ui.release();
  CHECK(moved == "1 to 99");
}

TEST_CASE("a drag works within a modal, and Escape ends only the drag") {
  bool open = true;
  int dropped = 0;
  Harness ui([&](Ui& u) {
    modal(u, "Dialog", open, {}, [&] {
      named(u, "From", {.width = 50, .height = 50},
            [&] { drag_source(u, interact(u), {"It"}, [] { return 3; }); });
      named(u, "To", {.width = 50, .height = 50}, [&] {
        if (const auto drop = drop_target<int>(u)) dropped += *drop.dropped;
      });
    });
  });
  ui.drag("From", "To", {.release = false});
  ui.key("escape");
  ui.release();
  CHECK(open);
  ui.drag("From", "To");
  CHECK(dropped == 3);
}

}  // namespace zui::test
