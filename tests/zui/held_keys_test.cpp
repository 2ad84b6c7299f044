// Repeats edit text and step values, and activate nothing. key_held() is not fooled by typing.

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

void hold(Harness& h, Key key, int repeats = 5) {
  for (int press = 0; press <= repeats; ++press) h.key_down(key);
  h.key_up(key);
}

}  // namespace

TEST_CASE("a held key activates any control once") {
  const Key key = GENERATE(Key::Enter, Key::Space);
  const int kind = GENERATE(range(0, 6));
  int acts = 0;
  bool flag = false;
  Harness h([&](Ui& ui) {
    const auto own = [&] {
      interact(ui, {.focusable = true, .keys_click = false});
      return take_key(ui, key);
    };
    bool acted = false;
    if (kind == 0) acted = button(ui, "Button").clicked;
    if (kind == 1) acted = checkbox(ui, "Check", flag).changed;
    if (kind == 2) acted = toggle(ui, "Toggle", flag).changed;
    if (kind == 3) acted = box(ui, {.width = 9, .height = 9}, own);
    if (kind == 4) acted = command(ui, {.shortcut = key});
    if (kind == 5) {
      const ListResponse list = list_box(ui, "List", 3, {}, [](RowIndex) { return ListItem{}; });
      acted = key == Key::Enter ? list.activated.has_value() : list.action != SelectAction::None;
    }
    acts += acted ? 1 : 0;
  });
  h.play("key tab\nkey down");
  acts = 0;
  hold(h, key);
  CHECK(acts == 1);
  hold(h, key);
  CHECK(acts == 2);
}

TEST_CASE("F10 and a held Enter choose one item") {
  int chosen = 0;
  Harness h([&](Ui& ui) {
    menu_bar(ui, [&] { menu(ui, "File", {}, [&] { chosen += menu_item(ui, "New") ? 1 : 0; }); });
    chosen += button(ui, "Button").clicked ? 10 : 0;
  });
  h.play("key tab\nkey f10");
  hold(h, Key::Enter);
  CHECK(chosen == 1);
}

TEST_CASE("a held Escape closes one of a stack") {
  std::array open{true, true, true};
  const auto show = GENERATE(0, 1);
  Harness h([&](Ui& ui) {
    popup(ui, "Outer", open[0], {}, [&] {
      popup(ui, "Middle", open[1], {}, [&] {
        if (show == 0) popup(ui, "Inner", open[2], {}, [] {});
        if (show == 1) modal(ui, "Inner", open[2], {}, [] {});
      });
    });
  });
  hold(h, Key::Escape);
  CHECK(open == std::array{true, true, false});
}

TEST_CASE("a key that opens a field does not go on to type in it") {
  const Key key = GENERATE(Key::Space, Key::Enter, Key::Slash);
  bool shown = false;
  std::string text;
  Harness h([&](Ui& ui) {
    if (button(ui, "Notes") || command(ui, {.shortcut = "/"})) shown = true;
    if (shown) text_area(ui, "Text", text, {.autofocus = true});
  });
  h.key("tab");
  hold(h, key);
  CHECK(h.focused().name == "Text");
  CHECK(text.empty());
  hold(h, key, 2);
  CHECK(text.size() == 3);
}

TEST_CASE("repeats step values, move the focus and run commands that ask for them") {
  int number = 0;
  int steps = 0;
  Harness h([&](Ui& ui) {
    steps += command(ui, {.shortcut = "space", .repeats = true}) ? 1 : 0;
    for (const char* name : {"A", "B", "C"}) button(ui, name);
    number_field(ui, "Number", number);
  });
  hold(h, Key::Space, 2);
  CHECK(steps == 3);
  hold(h, Key::Tab, 2);
  CHECK(h.focused().name == "C");
  hold(h, Key::Space, 2);
  CHECK(steps == 3);
  h.key("tab");
  hold(h, Key::Up, 3);
  CHECK(number == 4);
}

TEST_CASE("key_held() is false while the key is typed, or a dialog is in the way") {
  bool open = false;
  bool outside = false;
  bool inside = false;
  bool shift = false;
  std::string text;
  Harness h([&](Ui& ui) {
    retained(ui, {}, 0, [&] { outside = key_held(ui, Key::W); });
    shift = key_held(ui, Key::Shift);
    text_field(ui, "Name", text);
    button(ui, "Button");
    modal(ui, "Dialog", open, {}, [&] { inside = key_held(ui, Key::W); });
  });
  h.play("click Name\nkeydown shift\nkeydown w");
  CHECK((!outside && shift && text == "W"));
  h.play("keyup shift\nclick Button");
  CHECK_FALSE(outside);
  h.play("keyup w\nkeydown w");
  CHECK(outside);
  open = true;
  h.settle();
  CHECK((!outside && inside));
}

}  // namespace zui::test
