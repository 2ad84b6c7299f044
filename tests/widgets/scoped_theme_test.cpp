#include <algorithm>
#include <stdexcept>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

constexpr Color red = rgb(0xC02020);
constexpr Color green = rgb(0x20C020);

Theme changed(Theme theme, Color Theme::* token, Color color) {
  theme.*token = color;
  return theme;
}

Color fill_of(Harness& h, const Query& query) { return h.draw_list(query).quads.at(0).color; }

bool paints(Harness& h, Color color) {
  const auto& quads = h.output().frame.ui.quads;
  return std::ranges::find(quads, color, &Quad::color) != quads.end();
}

}  // namespace

TEST_CASE("a scoped theme colours its widgets only, and changes no layout or identity") {
  bool themed = false;
  int clicks = 0;
  Harness h([&](Ui& ui) {
    const auto middle = [&] {
      button(ui, "Cut", {.width = grow()});
      return button(ui, "Delete");
    };
    row(ui, {.width = 500, .gap = 8}, [&] {
      button(ui, "Before");
      const Theme danger = changed(ui.theme(), &Theme::field, red);
      if (themed ? with_theme(ui, danger, middle) : middle()) ++clicks;
      button(ui, "After");
    });
  });
  const std::string layout = h.dump();
  const Id id = h.find("Delete").id;
  themed = true;
  h.settle();
  CHECK(h.dump() == layout);
  CHECK(h.find("Delete").id == id);
  CHECK(fill_of(h, "Before") == Theme().field);
  CHECK(fill_of(h, "Delete") == red);
  CHECK(fill_of(h, "After") == Theme().field);
  h.click("Delete");
  CHECK(clicks == 1);
}

TEST_CASE("a red control stays red under the pointer, unless the theme says otherwise") {
  const int kind = GENERATE(0, 1, 2);
  const bool primary = kind == 1;
  Theme theme =
      changed(GENERATE(dark_theme(), light_theme()), primary ? &Theme::accent : &Theme::field, red);
  double value = 0;
  Harness h([&](Ui& ui) {
    with_theme(ui, theme, [&] {
      if (kind == 2) return number_field(ui, "Control", value, {.label = LabelPlace::Hidden});
      return button(ui, "Control", {.kind = primary ? ButtonKind::Primary : ButtonKind::Normal});
    });
  });
  h.hover("Control");
  const Color hovered = fill_of(h, "Control");
  h.press();
  const Color pressed = fill_of(h, "Control");
  CHECK((hovered != red && pressed != red && pressed != hovered));
  for (const Color shade : {hovered, pressed}) CHECK(shade.r > 3 * std::max(shade.g, shade.b));
  theme.field_pressed = theme.accent_pressed = green;
  h.settle();
  CHECK(fill_of(h, "Control") == green);
}

TEST_CASE("a scoped theme reaches deferred painting, focus rings and popups") {
  Theme theme;
  theme.accent = rgb(1);
  theme.focus_ring = rgb(2);
  theme.popup = rgb(3);
  theme.shadow = {4, 4, 4, 99};
  const auto fill = [](Painter& painter) { painter.fill(painter.rect(), painter.theme().accent); };
  const bool in_region = GENERATE(false, true);
  Harness h([&](Ui& ui) {
    const auto body = [&] {
      box(ui, {.width = 10, .height = 10}, [&] {
        with_theme(ui, theme, [&] { paint(ui, fill); });
        paint(ui, fill);
      });
      with_theme(ui, theme, [&] { menu(ui, "Menu", [&] { menu_item(ui, "Item"); }); });
    };
    in_region ? retained(ui, 0, body) : body();
  });
  h.key("tab");
  for (int frame = 0; frame < 3; ++frame) h.frame();
  CHECK((paints(h, theme.accent) && paints(h, Theme().accent)));
  CHECK(paints(h, theme.focus_ring));
  h.click("Menu");
  CHECK((paints(h, theme.popup) && paints(h, theme.shadow)));
}

TEST_CASE("a retained region is replayed within a scoped theme until that changes") {
  Color color = red;
  float indent = 0;
  int runs = 0;
  Harness h([&](Ui& ui) {
    box(ui, {.height = indent});
    with_theme(ui, changed(ui.theme(), &Theme::accent, color), [&] {
      retained(ui, {.width = 10, .height = 10}, 0, [&] {
        ++runs;
        paint(ui, [](Painter& painter) { painter.fill(painter.rect(), painter.theme().accent); });
      });
    });
  });
  runs = 0;
  for (int frame = 0; frame < 4; ++frame) {
    indent += 1;
    h.frame();
    CHECK(paints(h, red));
  }
  CHECK(runs == 0);
  color = green;
  h.frame();
  CHECK((paints(h, green) && !paints(h, red)));
}

TEST_CASE("scoped themes nest, and end with an exception") {
  const Harness h([&](Ui& ui) {
    const Theme& window = ui.theme();
    with_theme(ui, light_theme(), [&] {
      with_theme(ui, window, [&] { CHECK(ui.theme() == dark_theme()); });
      CHECK_THROWS(with_theme(ui, compact_theme(), [] { throw std::runtime_error("thrown"); }));
      CHECK(ui.theme() == light_theme());
    });
    CHECK(ui.theme() == dark_theme());
  });
}

TEST_CASE("paddings and gaps follow the theme") {
  Theme theme;
  std::size_t active = 0;
  Harness h([&](Ui& ui) {
    with_theme(ui, theme, [&] {
      tabs(ui, "Tabs", active, {{"Page", [&] { button(ui, "One"), button(ui, "Two"); }}});
    });
  });
  const float width = h.rect("One").width;
  theme.control_padding -= 5;
  theme.panel_padding = 3;
  theme.gap = 1;
  h.settle();
  CHECK(h.rect("One").width == width - 10);
  CHECK(h.rect("One").x == 3);
  CHECK(h.rect("Two").y - h.rect("One").bottom() == 1);
}

}  // namespace zui::test
