#include "fixture.hpp"

namespace zui::test {

TEST_CASE("chords read back from their text") {
  CHECK(parse_chord("Ctrl+SHIFT+z") == Chord(Key::Z, {.ctrl = true, .shift = true}));
  for (std::size_t key = 1; key < key_names.size(); ++key) {
    const Chord chord(static_cast<Key>(key), {.ctrl = true, .alt = true});
    CHECK(parse_chord(to_string(chord)) == chord);
  }
  for (const char* wrong : {"", "ctrl+", "a+b", "ctl+z"}) CHECK_FALSE(parse_chord(wrong));
}

TEST_CASE("Tab visits the enabled tab stops in order, both ways, and wraps") {
  Harness h([](Ui& ui) {
    button(ui, "A");
    button(ui, "Off", {.disabled = true});
    icon_button(ui, Icon::Add, "No stop", {.tab_stop = false});
    row(ui, {}, [&] { button(ui, "B"); });
  });
  std::string visited;
  for (const Chord chord : {Chord("tab"), Chord("tab"), Chord("tab"), Chord("shift+tab")}) {
    h.key(chord);
    visited += h.focused().name;
  }
  CHECK(visited == "ABAB");
}

TEST_CASE("the focus ring shows for the keyboard and not for the pointer") {
  Harness h([](Ui& ui) { button(ui, "A"); });
  const auto has_ring = [&] {
    return std::ranges::count(h.output().frame.ui.quads, Theme().focus_ring, &Quad::color) == 1;
  };
  h.click("A");
  CHECK_FALSE(has_ring());
  h.key("tab");
  CHECK(has_ring());
}

TEST_CASE("a command runs once, from its shortcut, its button or its menu item") {
  int runs = 0;
  bool enabled = true;
  Harness h([&](Ui& ui) {
    command_button(ui, "Undo");
    menu(ui, "Edit", {}, [&] { command_item(ui, "Undo"); });
    if (command(ui, {.name = "Undo", .shortcut = "ctrl+z", .disabled = !enabled})) ++runs;
  });
  h.key("ctrl+z");
  h.key("ctrl+shift+z");
  h.key("z");
  CHECK(runs == 1);
  h.click("Undo");
  h.click("Edit");
  h.click({Role::MenuItem, "Undo"});
  CHECK(runs == 3);

  enabled = false;
  h.frame();
  CHECK(h.find("Undo").disabled);
  h.key("ctrl+z");
  CHECK(runs == 3);
}

TEST_CASE("holding a shortcut repeats only commands that ask for it") {
  std::string runs;
  Harness h([&](Ui& ui) {
    if (command(ui, {.shortcut = "a"})) runs += 'a';
    if (command(ui, {.shortcut = "b", .repeats = true})) runs += 'b';
  });
  for (const Key key : {Key::A, Key::A, Key::B, Key::B}) h.key_down(key);
  CHECK(runs == "abb");
}

TEST_CASE("the innermost scope with the focus wins, then the pointer's, then the global one") {
  std::string runs;
  Harness h([&](Ui& ui) {
    if (command(ui, {.shortcut = "f"})) runs += 'g';
    box(ui, {}, [&] {
      if (command(ui, {.shortcut = "f", .scope = CommandScope::Focus})) runs += 'o';
      button(ui, "Outer");
      box(ui, {}, [&] {
        button(ui, "Inner");
        if (command(ui, {.shortcut = "f", .scope = CommandScope::Focus})) runs += 'i';
      });
    });
    named(ui, "View", {.width = 50, .height = 50}, [&] {
      if (command(ui, {.shortcut = "f", .scope = CommandScope::FocusOrPointer})) runs += 'p';
    });
  });
  h.key("f");
  h.hover("View");
  h.key("f");
  h.key("tab");
  h.key("f");
  h.key("tab");
  h.key("f");
  CHECK(runs == "gpoi");
}

TEST_CASE("shortcuts follow the key's label, and its place where it has no Latin one") {
  std::string runs;
  bool forward = false;
  Harness h([&](Ui& ui) {
    if (command(ui, {.shortcut = "ctrl+a"})) runs += 'a';
    if (command(ui, {.shortcut = "ctrl+c"})) runs += 'c';
    forward = key_held(ui, Key::W);
  });
  h.push(KeyEvent{.key = Key::Z, .physical = Key::W});
  h.key_down(Key::Ctrl);
  h.push(KeyEvent{.key = Key::A, .physical = Key::Q});
  h.push(KeyEvent{.key = Key::None, .physical = Key::C});
  h.settle();
  CHECK(runs == "ac");
  CHECK(forward);
}

TEST_CASE("keys that type fire no shortcut in a field, and a command commits it first") {
  std::string text;
  double number = 0;
  double saved = -1;
  int tool = 0;
  Harness h([&](Ui& ui) {
    if (command(ui, {.shortcut = "w"})) ++tool;
    if (command(ui, {.shortcut = "ctrl+s"})) saved = number;
    text_field(ui, "Name", text);
    number_field(ui, "Size", number);
  });
  h.click("Name");
  h.key("w");
  CHECK(text == "w");
  CHECK(tool == 0);
  h.click("Size");
  h.type("12");
  h.key("ctrl+s");
  CHECK(saved == 12);
}

TEST_CASE("the key that opens a field does not type into it") {
  bool open = false;
  std::string text;
  Harness h([&](Ui& ui) {
    if (command(ui, {.shortcut = "n"})) open = true;
    if (open) text_field(ui, "Name", text, {.autofocus = true});
  });
  h.key("n");
  h.key("o");
  CHECK(text == "o");
}

TEST_CASE("assistive software can click and focus") {
  int clicks = 0;
  Harness h([&](Ui& ui) {
    clicks += button(ui, "A").clicked ? 1 : 0;
    button(ui, "B");
  });
  h.push(ActionEvent{h.find("A").id, ActionEvent::Action::Click});
  h.push(ActionEvent{h.find("B").id, ActionEvent::Action::Focus});
  h.settle();
  CHECK(clicks == 1);
  CHECK(h.focused().name == "B");
}

}  // namespace zui::test
