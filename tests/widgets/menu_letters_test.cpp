#include "zui/fixture.hpp"

namespace zui::test {
namespace {

struct Bar {
  void item(Ui& u, std::string_view text, bool disabled = false) {
    if (menu_item(u, text, {.disabled = disabled})) chosen += std::string(text) + ';';
  }
  void show(Ui& u) {
    menu_bar(u, [&] {
      menu(u, "File", [&] {
        item(u, "Save");
        item(u, "Save as");
        item(u, "Print", true);
        item(u, "Export");
        menu(u, "Recent", [&] { item(u, "1 yard.glb"); });
      });
      menu(u, "Format", [&] { item(u, "Bold"); });
      menu(u, "Edit", [&] { item(u, "Undo"); });
      menu(u, "Options", [&] { item(u, "Units"); });
      menu(u, "Help", {.disabled = true}, [&] { item(u, "About"); });
    });
    if (declares && command(u, {.shortcut = "alt+e"})) chosen += "declared;";
    text_field(u, "Name", name);
    named(u, "Pad", {.width = 200, .height = 200}, [&] { held = interact(u).held; });
  }
  std::string open_menu() const {
    const auto menus = ui.find_all({Role::Menu});
    return menus.empty() ? "" : menus.back().name;
  }

  std::string chosen;
  std::string name;
  bool declares = false;
  bool held = false;
  Harness ui{[this](Ui& u) { show(u); }};
};

}  // namespace

TEST_CASE_METHOD(Bar, "Alt and a letter of its name open a menu, with initials going first") {
  for (const auto& [chord, title] : {std::pair<Chord, std::string_view>{Chord("alt+f"), "File"},
                                     {Chord("alt+o"), "Options"},
                                     {Chord("alt+r"), "Format"},
                                     {Chord("alt+e"), "Edit"}}) {
    ui.key(chord);
    CHECK(open_menu() == title);
  }
  CHECK(ui.focused().name == "Undo");
  ui.key("escape");
  ui.key("alt+h");
  CHECK(open_menu().empty());
}

TEST_CASE_METHOD(Bar, "a letter chooses an item of the open menu, and is typed nowhere") {
  ui.click("Name");
  ui.key("alt+f");
  ui.key("p");
  CHECK(open_menu() == "File");
  ui.key("a");
  ui.key("alt+f");
  ui.key("alt+s");
  ui.click("File");
  ui.key("e");
  ui.key("alt+f");
  ui.key("r");
  ui.key("s");
  CHECK(open_menu() == "Recent");
  ui.key("1");
  CHECK(chosen == "Save as;Save;Export;1 yard.glb;");
  CHECK(name.empty());
  CHECK(ui.focused().name == "Name");
}

TEST_CASE_METHOD(Bar, "a declared shortcut keeps its letter, and the menu takes another") {
  declares = true;
  ui.settle();
  ui.key("alt+e");
  CHECK(chosen == "declared;");
  CHECK(open_menu().empty());
  ui.key("alt+d");
  CHECK(open_menu() == "Edit");
}

TEST_CASE("Russian and Greek labels get letters, which the keys of those layouts choose") {
  std::string chosen;
  Harness ui([&](Ui& u) {
    const auto item = [&](std::string_view text) {
      if (menu_item(u, text)) chosen += std::string(text) + ';';
    };
    menu_bar(u, [&] {
      menu(u, "Файл", [&] {
        item("Сохранить");
        item("Сохранить как");
        item("Экспорт");
        item("Copy");
      });
      menu(u, "Add", [&] { item("Cube"); });
      menu(u, "Έξοδος", [&] { item("Ναι"); });
    });
  });
  const auto press = [&](bool alt, const std::string& key, const std::string& letter) {
    if (alt) ui.key_down(Key::Alt);
    ui.play("keydown " + key + " as " + letter + "\nkeyup " + key);
    if (alt) ui.key_up(Key::Alt);
  };
  // On a Russian keyboard, ф is in the place of A, с of C, к of R and э of the apostrophe.
  for (const auto& [key, letter] : {std::pair{"c", "с"}, {"r", "к"}, {"'", "э"}}) {
    press(true, "a", "ф");
    press(false, key, letter);
  }
  ui.key("alt+a");
  press(false, "c", "с");
  press(true, "j", "ξ");
  press(false, "n", "ν");
  CHECK(chosen == "Сохранить;Сохранить как;Экспорт;Cube;Ναι;");

  const std::size_t quads = ui.draw_list("Файл").quads.size();
  ui.key_down(Key::Alt);
  CHECK(ui.draw_list("Файл").quads.size() == quads + 1);
}

TEST_CASE_METHOD(Bar, "AltGr, Alt alone and Alt during a drag open no menu") {
  ui.key("ctrl+alt+f");
  ui.key_down(Key::Alt);
  ui.key_up(Key::Alt);
  ui.key_down(Key::Alt);
  ui.drag_by("Pad", {20, 0}, {.release = false});
  ui.key_down(Key::F);
  CHECK(held);
  CHECK(open_menu().empty());
}

TEST_CASE_METHOD(Bar, "a title's letter is underlined while Alt is held, and nothing moves") {
  const std::size_t quads = ui.draw_list("Format").quads.size();
  const Rect last = ui.rect("Help");
  ui.key_down(Key::Alt);
  CHECK(ui.draw_list("Format").quads.size() == quads + 1);
  CHECK(ui.rect("Help") == last);
  ui.key_up(Key::Alt);
  CHECK(ui.draw_list("Format").quads.size() == quads);
}

}  // namespace zui::test
