#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

/// The names of all the tooltips that show once the pointer has rested there.
std::string tooltips_at(Harness& h, Vec2d position) {
  h.move(position);
  h.advance(Seconds(1));
  std::string shown;
  for (const SemanticNode& tip : h.find_all(Role::Tooltip)) shown += tip.name;
  return shown;
}

std::string tooltips_on(Harness& h, const Query& query) {
  return tooltips_at(h, point_in(h.rect(query), 0.5, 0.5));
}

}  // namespace

TEST_CASE("a tooltip describes the widget just declared, in any container") {
  const int container = GENERATE(range(0, 12));
  CAPTURE(container);
  bool open = true;
  double speed = 1;
  std::size_t active = 0;
  CanvasView view{.zoom = 2};
  Vec2 place{20, 20};
  Harness h([&](Ui& ui) {
    const auto body = [&] {
      label(ui, "First");
      tooltip(ui, "A label");
      button(ui, "Go");
      tooltip(ui, "Starts it");
      button(ui, "Plain");
      button(ui, "Stop", {.disabled = true});
      tooltip(ui, "Nothing runs");
      number_field(ui, "Speed", speed, {.width = 160});
      tooltip(ui, "In m/s");
    };
    switch (container) {
      case 0: return body();
      case 1: return column(ui, {.width = grow(), .height = grow()}, body);
      case 2: return row(ui, body);
      case 3: return scroll_area(ui, "Area", body);
      case 4: return section(ui, "Section", body);
      case 5: return toolbar(ui, "Tools", body);
      case 6: return modal(ui, "Dialog", open, body);
      case 7: return retained(ui, 0, body);
      case 8: return property_grid(ui, "Grid", body);
      case 9: return virtual_list(ui, "List", 1, [&](RowIndex) { body(); });
      case 10: tabs(ui, "Tabs", active, {{"Page", body}}); return;
      default: canvas(ui, "Canvas", view, [&] { canvas_item(ui, "Node", place, body); });
    }
  });
  CHECK(tooltips_on(h, "First") == "A label");
  CHECK(tooltips_on(h, "Go") == "Starts it");
  const Rect tip = h.rect(Role::Tooltip);
  CHECK(tip.y == Approx(h.rect("Go").bottom() + 6).margin(0.51));
  CHECK(tooltips_on(h, "Plain").empty());
  CHECK(tooltips_on(h, "Stop") == "Nothing runs");
  CHECK(tooltips_on(h, Role::NumberField) == "In m/s");
  CHECK(tooltips_at(h, {790, 590}).empty());
}

TEST_CASE("a tooltip inside a control, or beside a label and its icon, describes the whole") {
  Harness h([&](Ui& ui) {
    row(ui, {.padding = 10}, [&] {
      interact(ui);
      semantics(ui, {.role = Role::Button, .name = "Chip"});
      icon_button(ui, Icon::Close, "Remove");
      tooltip(ui, "A chip");
    });
    row(ui, {.padding = 10}, [&] {
      label(ui, "Title");
      label(ui, "Detail");
      tooltip(ui, "A card");
      interact(ui);
      semantics(ui, {.name = "Card"});
    });
    row(ui, {.gap = 6}, [&] {
      icon(ui, Icon::Info);
      label(ui, "Note");
      tooltip(ui, "A note");
    });
  });
  CHECK(tooltips_at(h, point_in(h.rect("Chip"), 0.05, 0.05)) == "A chip");
  CHECK(tooltips_on(h, Query(Role::Button, "Remove")) == "Remove");
  CHECK(tooltips_on(h, "Title") == "A card");
  CHECK(tooltips_at(h, {4, h.rect("Note").center().y}) == "A note");
}

TEST_CASE("only one tooltip shows: the innermost, and of one widget's the last") {
  Harness h([&](Ui& ui) {
    row(ui, [&] {
      icon_button(ui, Icon::Add, "Add");
      tooltip(ui, "Adds a row");
      context_menu(ui, button(ui, "More"), [] {});
      tooltip(ui, "Has a menu");
      button(ui, "Plain");
    });
    tooltip(ui, "The group");
  });
  CHECK(tooltips_on(h, "Add") == "Adds a row");
  CHECK(tooltips_on(h, "Plain") == "The group");
  CHECK(tooltips_on(h, "More") == "Has a menu");
  CHECK(tooltips_on(h, "Plain") == "The group");
}

TEST_CASE("a tooltip after a section describes its heading, and not its content") {
  Harness h([&](Ui& ui) {
    section(ui, "Physics", [&] { button(ui, "Reset"); });
    tooltip(ui, "Mass and friction");
  });
  CHECK(tooltips_on(h, Role::Section) == "Mass and friction");
  CHECK(tooltips_on(h, "Reset").empty());
}

TEST_CASE("a tooltip's body runs only while it shows, and may follow the pointer") {
  int runs = 0;
  Harness h([&](Ui& ui) {
    label(ui, "Track", {.width = 400, .height = 200});
    tooltip(ui, {.at_pointer = true}, [&] {
      ++runs;
      heading(ui, "Frame 12");
      label(ui, "16 ms");
    });
  });
  h.move({100, 50});
  CHECK(runs == 0);
  CHECK(tooltips_at(h, {100, 50}) == "Track");
  CHECK(h.exists("16 ms"));
  const Rect first = h.rect(Role::Tooltip);
  CHECK(first.x == 100);
  CHECK(first.y > 50);
  h.move({300, 150});
  CHECK(h.rect(Role::Tooltip).origin() - first.origin() == Vec2{200, 100});
  CHECK(tooltips_at(h, {500, 300}).empty());
}

TEST_CASE("a tooltip in a disabled box is not dimmed") {
  Harness h([&](Ui& ui) {
    row(ui, {.disabled = true}, [&] {
      button(ui, "Stop");
      tooltip(ui, "Nothing runs", {.max_width = 40});
    });
  });
  CHECK(tooltips_on(h, "Stop") == "Nothing runs");
  CHECK_FALSE(h.find(Role::Tooltip).disabled);
}

TEST_CASE("a tooltip that follows no widget and would cover a layout box is diagnosed") {
  const bool in_window = GENERATE(false, true);
  std::uint32_t line = 0;
  Harness h(
      [&](Ui& ui) {
        const auto body = [&] {
          line = CallSite::current().line + 1;
          tooltip(ui, "Starts it");
          button(ui, "Go");
          button(ui, "Stop");
        };
        in_window ? body() : column(ui, body);
      },
      {.collect_diagnostics = true});
  const auto diagnostics = h.take_diagnostics();
  REQUIRE_FALSE(diagnostics.empty());
  CHECK(diagnostics[0].site.line == line);
  CHECK(diagnostics[0].message.starts_with("this tooltip follows no widget"));
}

}  // namespace zui::test
