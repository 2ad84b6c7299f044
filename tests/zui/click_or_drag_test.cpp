#include "fixture.hpp"

namespace zui::test {

TEST_CASE("a drag is no click on a box that follows the pointer, but is one on a button") {
  Response pad;
  Response plain;
  Harness h([&](Ui& ui) {
    named(ui, "Pad", {.width = 300, .height = 100}, [&] {
      const Response response = interact(ui);
      if (pointer_input(ui).ended) pad = response;
    });
    if (const Response response = button(ui, "Button", {.width = 300}); response.released) {
      plain = response;
    }
  });
  h.drag_by("Pad", {3, 0});
  CHECK((pad.clicked && !pad.dragged));
  h.play("wait 500\npress\nmove by 50 0\nmove by -50 0\nrelease");
  CHECK((!pad.clicked && pad.dragged));
  h.drag_by("Pad", {50, 0}, {.button = PointerButton::Right});
  CHECK((!pad.context_clicked && pad.dragged));
  h.click("Pad", PointerButton::Right);
  CHECK((pad.context_clicked && !pad.dragged));
  h.drag_by("Button", {50, 0});
  CHECK((plain.clicked && plain.dragged));
}

}  // namespace zui::test
