#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "embed/guest.hpp"

namespace zui::test {
namespace {

struct Form {
  Form() {
    guest.input.area = Rect{100, 50, 240, 110};
    guest.run();
  }

  void show(Ui& ui) {
    if (command(ui, {.name = "Fire", .shortcut = "f5"})) ++fired;
    w_held = key_held(ui, Key::W);
    shift = modifiers(ui).shift;
    filled(ui, [&] {
      retained(ui, {}, 0, [&] {
        const Response response = button(ui, "Go");
        hovered = response.hovered;
        clicks += response.clicked ? 1 : 0;
      });
      box(ui, {.width = grow()}, [&] {
        commits += text_field(ui, "Name", name, {.label = LabelPlace::Hidden}).committed ? 1 : 0;
        drops += take_dropped_files(ui).size();
      });
      slider(ui, "Speed", speed, {.label = LabelPlace::Hidden, .min = 0, .max = 10});
      combo(ui, "Kind", kind, {"Stone", "Wood", "Glass"}, {.label = LabelPlace::Hidden});
      modal(ui, "Sure?", asking, {}, [&] { button(ui, "Yes"); });
    });
  }

  std::string name;
  double speed = 1;
  std::size_t kind = 0;
  std::size_t drops = 0;
  int clicks = 0;
  int commits = 0;
  int fired = 0;
  bool hovered = false;
  bool w_held = false;
  bool shift = false;
  bool asking = false;
  Guest guest{[this](Ui& ui) { show(ui); }};
};

constexpr Vec2d outside{20, 20};

TEST_CASE("a panel in an area is laid out, painted and pointed at there, at any scale") {
  Form form;
  Guest& guest = form.guest;
  const int scale = GENERATE(1, 2);
  guest.input.scale = static_cast<float>(scale);
  guest.input.size = {400 * scale, 300 * scale};
  const DrawList& list = guest.run().frame.ui;
  CHECK(guest.find("Go")->origin() == Vec2{100, 50});
  CHECK(guest.find("Speed")->width == 240);
  REQUIRE(list.quads.size() > 5);
  const PixelRect pixels{100 * scale, 50 * scale, 240 * scale, 110 * scale};
  for (const Quad& quad : list.quads) {
    const PixelRect drawn{quad.x, quad.y, quad.width, quad.height};
    CHECK(pixels.intersect(drawn) == drawn);
  }

  CHECK_FALSE(guest.move({99.5, 60}).wants_pointer);
  CHECK(guest.move({100, 159}).wants_pointer);
  CHECK_FALSE(guest.move({100, 160}).wants_pointer);
  guest.click(guest.center("Go"));
  CHECK(form.clicks == 1);
  const std::optional<Rect> caret = guest.click(guest.center("Name")).caret;
  CHECK(guest.find("Name")->contains(caret.value().center()));
}

TEST_CASE("what does not fit an area is cut off, and an area that moves keeps its state") {
  Form form;
  Guest& guest = form.guest;
  guest.click(guest.center("Name"));
  guest.input.area = Rect{10, 10, 200, 50};
  guest.send(TextEvent{"a"});
  CHECK(form.name == "a");
  CHECK_FALSE(guest.move(guest.center("Kind")).wants_pointer);

  guest.input.area = Rect{10, 10, -5, 50};
  CHECK(guest.run().frame.ui.quads.empty());
  guest.input.area = Rect{std::nanf(""), 0, 10, 10};
  CHECK(guest.context.run_frame(guest.input, guest.body).diagnostics.size() == 1);
}

TEST_CASE("a popup leaves its area, stays in the window, and has the pointer until it closes") {
  Form form;
  Guest& guest = form.guest;
  guest.click(guest.center("Kind"));
  CHECK(guest.find("Glass")->y > 160);
  guest.click(guest.center("Glass"));
  CHECK(form.kind == 2);
  CHECK_FALSE(guest.output->wants_pointer);

  guest.input.area = Rect{100, 190, 240, 110};
  guest.run();
  guest.click(guest.center("Kind"));
  CHECK(guest.find("Wood")->y < guest.center("Speed").y);
  CHECK(guest.move(outside).wants_pointer);
  CHECK(guest.press().wants_pointer);
  CHECK_FALSE(guest.find("Wood"));
  CHECK_FALSE(guest.release().wants_pointer);
}

TEST_CASE("a drag belongs to the side on which it began") {
  Form form;
  Guest& guest = form.guest;
  guest.move(outside);
  guest.press();
  CHECK_FALSE(guest.move(guest.center("Go")).wants_pointer);
  CHECK_FALSE(form.hovered);
  CHECK(guest.release().wants_pointer);
  CHECK(form.hovered);
  CHECK(form.clicks == 0);

  const Vec2d start = GENERATE(0, 1) == 0 ? guest.center("Speed") : Vec2d{330, 155};
  guest.move(start);
  guest.press();
  CHECK(guest.move(outside).wants_pointer);
  CHECK(guest.send(KeyEvent{Key::Escape}).wants_pointer);
  CHECK_FALSE(guest.release().wants_pointer);
}

TEST_CASE("a withheld pointer hovers, clicks and drops nothing, and comes back with no move") {
  Form form;
  Guest& guest = form.guest;
  guest.move(guest.center("Go"));
  REQUIRE(form.hovered);
  guest.input.withhold_pointer = true;
  CHECK_FALSE(guest.run().wants_pointer);
  CHECK_FALSE(form.hovered);
  CHECK(guest.move(guest.center("Name")).cursor == Cursor::Arrow);
  guest.send(FileDropEvent{{"a.glb"}});
  guest.click(guest.center("Go"));
  guest.press();

  guest.input.withhold_pointer = false;
  CHECK_FALSE(guest.run().wants_pointer);
  CHECK(guest.release().wants_pointer);
  CHECK(form.hovered);
  CHECK(form.clicks == 0);
  CHECK(form.drops == 0);
  guest.click(guest.center("Go"));
  guest.move(guest.center("Name"));
  guest.send(FileDropEvent{{"a.glb"}});
  CHECK(form.clicks == 1);
  CHECK(form.drops == 1);
}

TEST_CASE("withholding the pointer cancels a drag") {
  Form form;
  Guest& guest = form.guest;
  guest.move(guest.center("Speed"));
  guest.press();
  guest.move(guest.center("Speed") + Vec2d{60, 0});
  REQUIRE(form.speed > 1);
  guest.input.withhold_pointer = true;
  guest.run();
  CHECK(guest.context.capture_owner() == Id::None);
  CHECK(form.speed == 1);
  guest.input.withhold_pointer = false;
  guest.move(guest.center("Speed"));
  guest.release();
  CHECK(form.speed == 1);
}

TEST_CASE("a press that is the host's commits a field and closes a popup, but not a modal") {
  Form form;
  Guest& guest = form.guest;
  const bool withheld = GENERATE(false, true);
  const auto hosts_click = [&] {
    guest.input.withhold_pointer = withheld;
    guest.click(outside);
    guest.input.withhold_pointer = false;
  };
  guest.click(guest.center("Name"));
  CHECK(guest.send(TextEvent{"Crate"}).wants_text);
  hosts_click();
  CHECK(form.commits == 1);
  CHECK_FALSE(guest.run().wants_keyboard);

  guest.click(guest.center("Kind"));
  REQUIRE(guest.find("Wood"));
  hosts_click();
  CHECK_FALSE(guest.find("Wood"));

  form.asking = true;
  guest.run();
  hosts_click();
  CHECK(form.asking);
}

TEST_CASE("a withheld keyboard holds, types and fires nothing, and the focus waits") {
  Form form;
  Guest& guest = form.guest;
  guest.send(KeyEvent{Key::W});
  REQUIRE(form.w_held);
  guest.input.withhold_keyboard = true;
  guest.run();
  CHECK_FALSE(form.w_held);
  guest.input.withhold_keyboard = false;
  guest.click(guest.center("Name"));
  guest.input.withhold_keyboard = true;
  const FrameOutput& output = guest.run();
  CHECK_FALSE((output.wants_keyboard || output.wants_text || output.caret || output.next_frame));
  guest.send(KeyEvent{Key::F5});
  guest.send(KeyEvent{Key::F12});
  guest.send(KeyEvent{Key::Shift});
  guest.send(TextEvent{"x"});
  guest.send(CompositionEvent{"y"});
  CHECK(form.shift);
  guest.send(KeyEvent{.key = Key::Shift, .down = false});

  guest.input.withhold_keyboard = false;
  CHECK(guest.send(TextEvent{"z"}).wants_text);
  CHECK(form.name == "z");
  CHECK(form.fired == 0);
  CHECK_FALSE((form.shift || form.w_held));
  CHECK(guest.context.semantic_tree().children.size() == 4);
  guest.send(KeyEvent{Key::F5});
  CHECK(form.fired == 1);
}

TEST_CASE("a viewport can leave its input to the host, but not that of what lies over it") {
  bool leave = true;
  Guest guest([&](Ui& ui) {
    filled(ui, [&] {
      viewport(ui, "View", {}, [&](const Viewport& /*view*/) {
        button(ui, "Over");
        box(ui, {.width = 50, .height = 50, .look = {.background = rgb(0x102030)}});
        if (leave) leave_input_to_host(ui);
      });
    });
  });
  guest.run();
  CHECK(guest.move(guest.center("Over")).wants_pointer);
  CHECK(guest.move({25, 50}).wants_pointer);
  CHECK_FALSE(guest.move({200, 200}).wants_pointer);
  CHECK_FALSE(guest.press().wants_keyboard);
  CHECK_FALSE(guest.move(guest.center("Over")).wants_pointer);
  CHECK(guest.release().wants_pointer);
  CHECK_FALSE(guest.move({200, 200}).wants_keyboard);
  leave = false;
  CHECK(guest.run().wants_pointer);
  CHECK(guest.output->wants_keyboard);
}

}  // namespace
}  // namespace zui::test
