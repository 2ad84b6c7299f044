// A run of notches stays with what it began on, and a box with no use for one passes it on.

#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/text.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

enum class Child : std::uint8_t { Area, List, Table, Text, Canvas, Own };

/// A long page with one child that takes the wheel, 100 pixels from its top.
struct Page {
  Child kind =
      GENERATE(Child::Area, Child::List, Child::Table, Child::Text, Child::Canvas, Child::Own);
  CanvasView view{.zoom = 4};
  TableLayout layout;
  std::string text = "first" + std::string(60, '\n');
  double level = 0;
  Harness h{[this](Ui& ui) {
    scroll_area(ui, "Page", {}, [&] {
      named(ui, "Top", {.width = 10, .height = 100});
      box(ui, {.width = 400, .height = 400}, [&] { declare_child(ui); });
      box(ui, {.width = 10, .height = 3000});
    });
  }};

  void declare_child(Ui& ui) {
    const auto item = [](RowIndex) { return ListItem{.text = "Row"}; };
    const std::array<TableColumn, 1> columns{{{.name = "Name"}}};
    switch (kind) {
      case Child::Area: scroll_area(ui, "Child", {}, [&] { box(ui, {.height = 1200}); }); break;
      case Child::List: list_box(ui, "Child", 50, {}, item); break;
      case Child::Table: table(ui, "Child", 50, columns, layout, {}, {item, [](auto&) {}}); break;
      case Child::Text: text_area(ui, "Child", text, {.width = grow(), .height = grow()}); break;
      case Child::Canvas: canvas(ui, "Child", view, {}, [] {}); break;
      case Child::Own:
        box(ui, {.width = grow(), .height = grow()}, [&] {
          interact(ui, {.wheel = true});
          level = std::clamp(level + pointer_input(ui).wheel.y, -5.0, 0.0);
          allow_wheel(ui, {.up = level<0, .down = level> - 5});
        });
    }
  }
  float notches_scrolled() const { return -h.rect("Top").y / wheel_step(Theme()); }
};

}  // namespace

TEST_CASE_METHOD(Page, "a run of notches stays with the page as a child slides under it") {
  CAPTURE(kind);
  h.move({300, 50});
  for (int notch = 0; notch < 5; ++notch) {
    h.wheel({0, -1});
    h.move_by({0, 1});
    h.advance(Seconds(0.2));
  }
  CHECK(notches_scrolled() == 5);
  GENERATE(false, true) ? h.advance(Seconds(1)) : h.move_by({20, 0});
  h.wheel({0, -1});
  CHECK(notches_scrolled() == 5);
}

TEST_CASE_METHOD(Page, "a child at either end passes a notch on, in one pass") {
  CAPTURE(kind);
  h.move({300, 300});
  h.wheel({0, -100});
  CHECK(notches_scrolled() == 0);
  h.push(WheelEvent{{0.1, -1}});
  CHECK(h.frame().passes == 1);
  CHECK(notches_scrolled() == 1);
  h.advance(Seconds(1));
  h.wheel({0, 100});
  CHECK(notches_scrolled() == 1);
  h.wheel({0, 1});
  CHECK(notches_scrolled() == 0);
}

TEST_CASE("a notch passes a box that cannot scroll that way, does not read it, or is disabled") {
  const int kind = GENERATE(0, 1, 2);
  Harness h([&](Ui& ui) {
    scroll_area(ui, "Page", {.horizontal = true}, [&] {
      named(ui, "Child", {.width = 3000, .height = 300, .disabled = kind == 2}, [&] {
        if (kind == 1) interact(ui, {.wheel = true});
        if (kind != 1) virtual_list(ui, "List", 100, {}, [](RowIndex) {});
      });
    });
  });
  h.move({100, 100});
  h.wheel({-1, 0});
  CHECK(h.rect("Child").x == -wheel_step(Theme()));
}

}  // namespace zui::test
