#include <array>
#include <random>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/groups.hpp>

#include "widgets/color/hsv.hpp"
#include "widgets/support.hpp"

namespace zui::test {
namespace {

TEST_CASE("a toggle switches by click and by Space, as one edit, unless it is disabled") {
  bool on = false;
  bool disabled = false;
  PhaseLog log;
  Harness h([&](Ui& ui) { log.add(toggle(ui, "Snap", on, {.disabled = disabled})); });
  h.click("Snap");
  CHECK(on);
  CHECK(log.take() == "bcC");
  CHECK(h.find("Snap").checked == true);
  CHECK_FALSE(h.output().next_frame);
  h.key("space");
  CHECK_FALSE(on);
  disabled = true;
  h.settle();
  h.click(point_in(h.rect("Snap"), 0.1, 0.5));
  CHECK_FALSE(on);
}

TEST_CASE(
    "a toggle or a radio button eases to a new value, whoever sets it, but not to its first") {
  const bool radio = GENERATE(false, true);
  bool on = true;
  Harness h([&](Ui& ui) {
    // As these rows go, it takes the place in the tree of one that was out of view.
    box(ui, {.height = 20, .clip = true}, [&] {
      for (int row = 0; row < (on ? 40 : 10); ++row) box(ui, {.height = 20});
    });
    int choice = on ? 1 : 0;
    radio ? radio_group(ui, "Snap", choice, {"Off", "On"}) : toggle(ui, "Snap", on);
  });
  const auto picture = [&] { return h.output().frame.ui.shapes; };
  const auto at_first = picture();
  CHECK_FALSE(h.frame().unsettled);
  for (int change = 0; change < 2; ++change) {
    const auto before = picture();
    on = !on;
    CHECK(h.frame().unsettled);
    CHECK(picture() == before);
    h.settle();
    CHECK(picture() != before);
  }
  CHECK(picture() == at_first);
}

TEST_CASE("radio groups and segmented controls choose by click and arrows, as one tab stop") {
  enum class Quality { Draft, Good, Best };
  const bool joined = GENERATE(false, true);
  Quality quality = Quality::Good;
  PhaseLog log;
  Harness h([&](Ui& ui) {
    const std::array<std::string_view, 3> names{"Draft", "Good", "Best"};
    log.add(joined ? segmented(ui, "Quality", quality, names)
                   : radio_group(ui, "Quality", quality, names));
    button(ui, "After");
  });
  h.key("tab");
  CHECK(h.focused().name == "Good");
  h.key("right");
  CHECK(quality == Quality::Best);
  CHECK(h.focused().name == "Best");
  h.key("down");
  CHECK(quality == Quality::Draft);
  CHECK(log.take() == "bcCbcC");
  h.key("tab");
  CHECK(h.focused().name == "After");
  h.click("Quality/Best");
  h.click("Quality/Best");
  CHECK(h.value("Quality") == "Best");
  CHECK(log.take() == "bcC");
}

TEST_CASE("a choice that is out of range shows as none, and can be made") {
  int choice = -1;
  Harness h([&](Ui& ui) {
    radio_group(ui, "Side", choice, {"Left", "Right"});
    combo(ui, "Same", choice, {"Left", "Right"});
    combo(ui, "Empty", choice, {});
  });
  CHECK(h.value("Same").empty());
  h.key("tab");
  CHECK(choice == -1);
  h.key("space");
  CHECK(choice == 0);
  h.click("Empty");
  h.key("enter");
  CHECK(h.exists("No matches"));
  CHECK(choice == 0);
}

TEST_CASE("a short combo is used by mouse, arrows and first letters, and then sleeps") {
  int mesh = 1;
  PhaseLog log;
  Harness h([&](Ui& ui) { log.add(combo(ui, "Mesh", mesh, {"Crate", "Bench", "Pillar"})); });
  const Query field(Role::Combo);
  h.click(field);
  CHECK_FALSE(h.output().next_frame);
  CHECK_FALSE(h.exists("Search"));
  h.click("Pillar");
  CHECK(mesh == 2);
  CHECK(log.take() == "bcC");
  CHECK(h.focused().role == Role::Combo);

  h.key("down");
  h.key("up");
  h.key("enter");
  CHECK(mesh == 1);
  h.key("space");
  h.key("c");
  h.key("escape");
  CHECK(mesh == 1);
  h.key("enter");
  h.key("c");
  h.key("enter");
  CHECK(mesh == 0);
  h.click(field);
  h.click(field);
  CHECK(h.find(field).expanded == false);
}

TEST_CASE("a combo closes when a box round it is disabled") {
  int mesh = 0;
  bool disabled = false;
  Harness h([&](Ui& ui) {
    box(ui, {.width = grow(), .disabled = disabled}, [&] { combo(ui, "Mesh", mesh, {"A", "B"}); });
  });
  h.click("Mesh");
  disabled = true;
  h.settle();
  CHECK_FALSE(h.exists(Role::List));
}

TEST_CASE("a long combo opens at its choice, names only the rows in view, and searches") {
  int frame = 70'000;
  int named = 0;
  std::string text;
  const auto name_of = [&](std::size_t at) -> std::string_view {
    ++named;
    return text = "Frame " + std::to_string(at);
  };
  Harness h([&](Ui& ui) {
    spacer(ui);
    combo(ui, "Frame", frame, {100'000, name_of});
  });
  h.click(Role::Combo);
  CHECK(h.find("Frame 70000").selected == true);
  CHECK(named < 500);
  h.type("  4242 frame");
  h.key("enter");
  CHECK(frame == 4242);
  h.key("enter");
  const Rect field = h.rect("Search");
  h.type("zebra");
  CHECK(h.rect("Search") == field);
  CHECK(h.exists("No matches"));
  h.key("escape");
  CHECK(h.find(Role::Combo).expanded == false);
  CHECK(frame == 4242);
}

TEST_CASE("a search ignores case and accents, however the accent is written") {
  int choice = 0;
  const std::vector<std::string> names{"Plain", "E\u0301cran", "ПРИВЕТ"};
  Harness h([&](Ui& ui) { combo(ui, "Name", choice, names, {.search_from = 0}); });
  for (const auto& [typed, expected] : {std::pair{"écr", 1}, {"привет", 2}, {"ECRAN", 1}}) {
    h.click(Role::Combo);
    h.type(typed);
    h.key("enter");
    CHECK(choice == expected);
  }
}

TEST_CASE("a toolbar is one tab stop, whose arrows choose nothing and skip what is disabled") {
  int size = 0;
  Harness h([&](Ui& ui) {
    button(ui, "Before");
    toolbar(ui, "Tools", {}, [&] {
      icon_button(ui, Icon::Add, "Add");
      icon_button(ui, Icon::Delete, "Delete", {.disabled = true});
      segmented(ui, "Size", size, {"Small", "Large"});
      button(ui, "Play");
    });
    button(ui, "After");
  });
  const auto after = [&](Chord chord) {
    h.key(chord);
    return h.focused().name;
  };
  h.click("Before");
  CHECK(after("tab") == "Add");
  CHECK(after("right") == "Small");
  CHECK(after("right") == "Large");
  CHECK(size == 0);
  CHECK(after("space") == "Large");
  CHECK(size == 1);
  CHECK(after("tab") == "After");
  CHECK(after("shift+tab") == "Large");
  CHECK(after("end") == "Play");
  CHECK(after("right") == "Add");
  CHECK(after("shift+tab") == "Before");
}

TEST_CASE("a property grid fits its longest label, until its edge is moved") {
  double value = 0;
  float longest = 0;
  Harness h([&](Ui& ui) {
    longest = measure_text(ui, "Ambient occlusion").x;
    property_grid(ui, "Grid", {}, [&] {
      number_field(ui, "Mass", value);
      number_field(ui, "Ambient occlusion", value);
    });
  });
  const float fitted = h.rect("Mass").x;
  CHECK(fitted == h.rect("Ambient occlusion").x);
  CHECK(fitted > longest);
  CHECK(fitted < longest + 16);
  h.drag_by("Label width", {40, 0});
  CHECK(h.rect("Mass").x == fitted + 40);
  h.key("left");
  CHECK(h.rect("Mass").x == fitted + 32);
  h.drag_by("Label width", {2000, 0}, {.release = false});
  CHECK(h.rect("Mass").width >= 56);
  h.key("escape");
  h.release();
  CHECK(h.rect("Mass").x == fitted + 32);
  h.double_click("Label width");
  CHECK(h.rect("Mass").x == fitted);
}

TEST_CASE("colour codes are read as people write them") {
  for (const char* text : {"#C08A52", "c08a52", " 0xC08A52\n", "\"#c08a52ff\";"}) {
    CHECK(parse_color(text) == rgb(0xC08A52));
  }
  CHECK(parse_color("#f80") == rgb(0xFF8800));
  CHECK(parse_color("#f808") == Color{255, 136, 0, 136});
  for (const char* text : {"", "#", "#12345", "red", "#12 456", "-12345"}) {
    CHECK_FALSE(parse_color(text));
  }
  CHECK(to_hex({1, 171, 255, 128}) == "#01ABFF80");
}

TEST_CASE("a colour passes through the picker's model unchanged") {
  std::mt19937 random(7);
  detail::Hsv hsv;
  int wrong = 0;
  for (int round = 0; round < 100'000; ++round) {
    const auto color = std::bit_cast<Color>(static_cast<std::uint32_t>(random()));
    hsv.follow(color);
    wrong += hsv.color() != color ? 1 : 0;
  }
  CHECK(wrong == 0);
}

struct ColorRig {
  Color color{0, 0, 255, 128};
  bool alpha = true;
  bool disabled = false;
  PhaseLog log;
  Harness h{[this](Ui& ui) {
    log.add(color_field(ui, "Tint", color, {.alpha = alpha, .disabled = disabled}));
  }};
  Query square{"Saturation and brightness"};
};

TEST_CASE_METHOD(ColorRig, "the hue survives white, black and closing the picker") {
  h.click("Tint");
  CHECK(log.take().empty());
  const Rect area = h.rect(square);
  h.drag(point_in(area, 0.5, 0.5), point_in(area, -1, -1));
  CHECK(color == Color{255, 255, 255, 128});
  CHECK(log.take() == "bcC");
  h.drag(point_in(area, 0.5, 0.5), point_in(area, -1, 2));
  CHECK(color == Color{0, 0, 0, 128});
  h.key("escape");
  h.key("enter");
  CHECK(h.value("Hue") == "240");
  h.drag(point_in(area, 0.5, 0.5), point_in(area, 2, -1));
  CHECK(color == Color{0, 0, 255, 128});
}

TEST_CASE_METHOD(ColorRig, "Escape cancels a drag in the picker, and leaves it open") {
  h.click("Tint");
  h.drag(point_in(h.rect("Hue"), 0.9, 0.5), point_in(h.rect("Hue"), 1.0 / 3, 3),
         {.release = false});
  CHECK(color == Color{0, 255, 0, 128});
  h.key("escape");
  h.release();
  CHECK(color == Color{0, 0, 255, 128});
  CHECK(log.take() == "bcX");
  CHECK(h.exists("Hue"));
}

TEST_CASE_METHOD(ColorRig, "the picker works by keyboard, and refuses a code that is none") {
  h.key("tab");
  h.key("enter");
  h.key("tab");
  h.key("pagedown");
  CHECK(h.value(square) == "100%, 90%");
  CHECK(log.take() == "bcC");
  h.key("tab");
  h.key("home");
  h.key("tab");
  h.key("end");
  CHECK(color == Color{230, 0, 0, 255});
  h.key("tab");
  log.take();
  h.type("12zz");
  h.key("enter");
  CHECK(h.exists(Role::Alert));
  CHECK(log.take().empty());
  h.key("ctrl+a");
  h.type("#c08a5240");
  h.key("tab");
  CHECK(color == Color{0xC0, 0x8A, 0x52, 0x40});
  CHECK(log.take() == "bcC");
  CHECK_FALSE(h.exists(Role::Alert));
  h.type("16");
  h.key("enter");
  CHECK(color.r == 16);
}

TEST_CASE_METHOD(ColorRig, "a field without alpha copies and pastes only the colour") {
  alpha = false;
  h.key("tab");
  h.key("ctrl+c");
  CHECK(h.clipboard().text() == "#0000FF");
  h.clipboard().set_text("#10203040\n");
  h.key("ctrl+v");
  CHECK(color == Color{0x10, 0x20, 0x30, 128});
  h.clipboard().set_text("beige");
  h.key("ctrl+v");
  CHECK(h.exists(Role::Alert));
}

TEST_CASE_METHOD(ColorRig, "disabling a colour field cancels its drag and closes its picker") {
  h.click("Tint");
  h.drag_by("Hue", {-30, 0}, {.release = false});
  disabled = true;
  h.settle();
  CHECK(log.take() == "bcX");
  CHECK(color == Color{0, 0, 255, 128});
  CHECK_FALSE(h.exists("Hue"));
}

}  // namespace
}  // namespace zui::test
