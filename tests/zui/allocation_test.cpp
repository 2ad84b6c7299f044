#include <zui/ui/dock.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "fixture.hpp"
#include "support/allocations.hpp"

namespace zui::test {

TEST_CASE("a steady frame allocates nothing, while the pointer moves and numbers change") {
  Context context;
  std::array<double, 3> vector{1, 2, 3};
  std::string text = "A name that is too long for the small string buffer";
  bool flag = true;
  float side = 200;
  const auto panel = [&](Ui& ui) {
    text_field(ui, "Name", text);
    section(ui, "Transform", {}, [&] { vector_field(ui, "Position", vector); });
    slider(ui, "Amount", vector[0]);
    label(ui, text, {.overflow = Overflow::Wrap});
    label(ui, text, {.width = 60});
    for (int n = 0; n < 30; ++n) checkbox(ui, "Flag", flag, {.key = n});
  };
  const auto body = [&](Ui& ui) {
    command(ui, {.name = "Undo", .shortcut = "ctrl+z", .icon = Icon::Undo});
    menu_bar(ui, [&] { menu(ui, "File", {}, [] {}); });
    split(
        ui, "Divider", side, {}, [&] { retained(ui, {}, 0, [&] { button(ui, "Retained"); }); },
        [&] { scroll_area(ui, "Area", {}, [&] { panel(ui); }); });
  };
  const auto sweep = [&] {
    for (int step = 0; step < 400; ++step) {
      vector[0] = step * 0.001;
      context.push_event({{}, PointerMoveEvent{{step * 37 % 800 * 1.0, step * 23 % 600 * 1.0}}});
      context.run_frame({.size = {800, 600}}, body);
    }
  };
  sweep();
  const std::size_t before = allocation_count();
  REQUIRE(before > 0);
  sweep();
  CHECK(allocation_count() - before == 0);
}

TEST_CASE("docking, tabs and paths allocate nothing in a steady frame") {
  Context context;
  const std::string_view name = "A name that is too long for the small string buffer";
  DockLayout layout{dock_row({dock_tabs({name, "Hidden"}, 200), dock_tabs({"Pages"})}),
                    {{dock_tabs({"Drawing"}), {300, 200, 200, 200}}}};
  const Path path = Path().arc({400, 300}, 50, 0, 5);
  const auto draw = [](Painter& painter, std::reference_wrapper<const Path> shown) {
    painter.fill(shown, painter.theme().accent);
    painter.stroke(shown, {painter.theme().text});
  };
  std::size_t active = 0;
  const auto body = [&](Ui& ui) {
    const auto page = [&] { button(ui, "Button"); };
    dock_space(ui, layout,
               {{name, page},
                {"Hidden", page},
                {"Pages", [&] { tabs(ui, "Tabs", active, {}, {{name, page}, {"Two", page}}); }},
                {"Drawing", [&] { paint(ui, draw, std::cref(path)); }}});
  };
  const auto run = [&] {
    for (int frame = 0; frame < 4; ++frame) context.run_frame({.size = {800, 600}}, body);
  };
  run();
  const std::size_t before = allocation_count();
  run();
  CHECK(allocation_count() - before == 0);
}

}  // namespace zui::test
