#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/text.hpp>

#include "zui/fixture.hpp"

namespace zui::test {
namespace {

const testing::Query menu_box{Role::Menu, "Context menu"};

struct Form {
  void note(const Response& response) {
    phases += std::string(response.began ? "b" : "") + (response.committed ? "c" : "") +
              (response.cancelled ? "x" : "");
  }
  void show(Ui& u) {
    if (command(u, {.shortcut = "p"})) ++shortcuts;
    note(text_field(u, "Name", name));
    note(text_field(u, "Draft", draft, {.write_on_commit = true}));
    text_field(u, "Password", password, {.password = true});
    text_area(u, "Notes", notes, {.height = 80});
    text_area(u, "Report", report, {.height = 40, .read_only = true});
    note(number_field(u, "Count", count));
    slider(u, "Gain", gain);
    selectable_text(u, "Serial 12");
    context_menu(u, text_field(u, "Own", own),
                 [&] { shortcuts += menu_item(u, "Reset") ? 10 : 0; });
    context_menu(u, number_field(u, "Own number", count), [&] { menu_item(u, "Reset"); });
    modal(u, "Rename", renaming, [&] { text_field(u, "New name", name); });
  }
  void open(std::string_view field) { ui.click(field, PointerButton::Right); }
  std::string enabled_items() const {
    std::string names;
    for (const SemanticNode& item : ui.find(menu_box).children) {
      if (!item.disabled) names += item.name + ';';
    }
    return names;
  }

  std::string name = "crate";
  std::string draft = "old";
  std::string password = "secret";
  std::string notes = "one two";
  std::string report = "all well";
  std::string own = "mine";
  int count = 7;
  float gain = 0.5F;
  bool renaming = false;
  std::string phases;
  int shortcuts = 0;
  Harness ui{[this](Ui& u) { show(u); }};
};

}  // namespace

TEST_CASE_METHOD(Form, "a field's menu cuts, copies and pastes within one edit") {
  ui.click("Name");
  ui.key("end");
  ui.type("s");
  ui.key("shift+left");
  ui.key("shift+left");
  open("Name");
  CHECK(enabled_items() == "Cut;Copy;Paste;Select all;");
  ui.click("Cut");
  CHECK_FALSE(ui.exists(menu_box));
  CHECK(name == "crat");
  CHECK(ui.clipboard().text() == "es");
  ui.key("home");
  open("Name");
  CHECK(enabled_items() == "Paste;Select all;");
  ui.click(ui.rect("Copy").center().as<double>());
  ui.click("Paste");
  CHECK(name == "escrat");
  open("Name");
  ui.click("Select all");
  open("Name");
  ui.click("Copy");
  CHECK(ui.clipboard().text() == "escrat");
  CHECK(phases == "b");
  ui.key("escape");
  CHECK(name == "crate");
  CHECK(phases == "bx");
}

TEST_CASE_METHOD(Form, "closing a field's menu leaves its edit and its selection") {
  const std::string_view field = GENERATE("Draft", "Count");
  ui.click(field);
  ui.key("ctrl+a");
  ui.type("42");
  ui.key("shift+left");
  open(field);
  ui.key("escape");
  CHECK_FALSE(ui.exists(menu_box));
  ui.key("menu");
  CHECK(ui.exists(menu_box));
  ui.click(Vec2d{700, 580});
  CHECK_FALSE(ui.exists(menu_box));
  CHECK(phases.empty());
  ui.type("5");
  ui.key("enter");
  CHECK(ui.value(field) == "45");
  CHECK(phases == "bc");
}

TEST_CASE_METHOD(Form, "the keys steer a field's menu, and reach neither its text nor a command") {
  ui.clipboard().set_text("!");
  ui.click("Notes");
  ui.key("ctrl+end");
  ui.key("shift+f10");
  CHECK(ui.rect(menu_box).y < ui.rect("Notes").y + 30);
  CHECK(ui.find("Paste").details.current);
  ui.key("z");
  ui.key("backspace");
  ui.key("tab");
  ui.key("down");
  CHECK(ui.find("Select all").details.current);
  ui.key("down");
  ui.key("enter");
  CHECK(notes == "one two!");
  ui.key("menu");
  ui.key("p");
  CHECK(notes == "one two!!");
  ui.key("menu");
  ui.key("ctrl+v");
  CHECK(notes == "one two!!!");
  CHECK(shortcuts == 0);
  CHECK(ui.focused().name == "Notes");
}

TEST_CASE_METHOD(Form, "a field's menu offers only what the field allows") {
  open("Password");
  CHECK(enabled_items() == "Paste;Select all;");
  for (const std::string_view text : {"Report", "Serial 12"}) {
    ui.key("escape");
    open(text);
    CHECK(enabled_items() == "Select all;");
    ui.click("Select all");
    open(text);
    CHECK(enabled_items() == "Copy;Select all;");
    ui.click("Copy");
    CHECK(ui.clipboard().text() == (text == "Report" ? "all well" : "Serial 12"));
  }
  open("Gain");
  CHECK_FALSE(ui.exists(menu_box));
  ui.key("enter");
  open("Gain");
  CHECK(ui.exists(menu_box));
}

TEST_CASE_METHOD(Form, "the menu of a number at rest acts on the whole number") {
  open("Count");
  ui.click("Copy");
  CHECK(ui.clipboard().text() == "7");
  ui.clipboard().set_text("12");
  open("Count");
  ui.click("Paste");
  ui.context().end_edits();
  ui.settle();
  CHECK(count == 12);
}

TEST_CASE_METHOD(Form, "a right click on another field moves the menu there, and commits") {
  ui.click("Name");
  ui.type("x");
  open("Name");
  ui.click(ui.rect("Count").origin().as<double>() + Vec2d{4, 4}, PointerButton::Right);
  CHECK(phases == "bc");
  CHECK(ui.find_all(menu_box).size() == 1);
  CHECK(ui.focused().name == "Count");
}

TEST_CASE_METHOD(Form, "a context menu that the program declares takes the place of a field's") {
  for (const std::string_view field : {"Own number", "Own"}) {
    open(field);
    CHECK(enabled_items() == "Reset;");
    ui.click("Reset");
    ui.key("menu");
    CHECK(enabled_items() == "Reset;");
    ui.key("escape");
    CHECK_FALSE(ui.exists(menu_box));
  }
  CHECK(shortcuts == 10);
}

TEST_CASE_METHOD(Form, "a field's menu in a dialog closes before the dialog does") {
  renaming = true;
  ui.settle();
  open("New name");
  ui.key("escape");
  CHECK(renaming);
  open("New name");
  ui.click("Cut");
  CHECK(name.empty());
  CHECK(ui.focused().name == "New name");
}

TEST_CASE("the search field of a combo has the menu, and the list stays open") {
  std::size_t choice = 0;
  Harness ui([&](Ui& u) { combo(u, "Fruit", choice, {"Apple", "Pear"}, {.search_from = 1}); });
  ui.clipboard().set_text("pea");
  ui.click("Fruit");
  ui.key("menu");
  ui.key("enter");
  CHECK(choice == 0);
  ui.key("enter");
  CHECK(choice == 1);
}

}  // namespace zui::test
