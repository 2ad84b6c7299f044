
#include "code/rig.hpp"

using namespace zui;
using testing::Harness;

namespace {

using Names = std::vector<std::string>;

Names offered(const Harness& ui) {
  Names names;
  for (const SemanticNode& item : ui.find_all(Role::ListItem)) names.push_back(item.name);
  return names;
}

struct FieldRig {
  explicit FieldRig(const TextFieldOptions& given = {}) : options(given) {
    options.complete = [this](Completions& list) {
      ++calls;
      for (const std::string& name : names) list.add(name, "city");
    };
    ui.click("City");
  }

  Names names{"Oslo", "Lisbon", "London", "São Paulo"};
  TextFieldOptions options;
  std::string text;
  std::string other;
  int calls = 0;
  int entered = 0;
  test::Phases phases;
  Harness ui{[this](Ui& frame) {
    const Response response = text_field(frame, "City", text, options);
    phases.add(response);
    entered += response.clicked ? 1 : 0;
    text_field(frame, "Other", other);
  }};
};

}  // namespace

TEST_CASE("a list offers the best matches first, and asks only when the text changes") {
  FieldRig rig;
  CHECK(offered(rig.ui).empty());
  rig.ui.type("lo");
  CHECK(offered(rig.ui) == Names{"London", "Oslo", "São Paulo", "Lisbon"});
  rig.ui.advance(Seconds(2));
  CHECK(rig.calls == 1);
  CHECK(rig.ui.find("City").expanded == true);
  rig.ui.play("key ctrl+a\ntype SAO");
  CHECK(offered(rig.ui) == Names{"São Paulo"});
  rig.ui.key("left");
  CHECK(offered(rig.ui).empty());
}

TEST_CASE("Enter and Tab insert nothing that the user has not moved to") {
  const bool enter = GENERATE(true, false);
  FieldRig rig;
  rig.ui.type("L");
  SECTION("at once") {}
  SECTION("with the pointer on an item") { rig.ui.hover("London"); }
  SECTION("after moving in and out") { rig.ui.play("key down\nkey up"); }
  SECTION("after typing on") { rig.ui.play("key down\ntype o\nkey backspace"); }
  rig.ui.key(enter ? Key::Enter : Key::Tab);
  CHECK(rig.text == "L");
  CHECK(rig.entered == (enter ? 1 : 0));
  CHECK(rig.ui.focused().name == (enter ? "City" : "Other"));
  CHECK(offered(rig.ui).empty());
}

TEST_CASE("a chosen item is part of the edit, and the field keeps the focus") {
  FieldRig rig;
  rig.ui.type("l");
  SECTION("Enter") { rig.ui.play("key down\nkey down\nkey enter"); }
  SECTION("Tab") { rig.ui.play("key down\nkey down\nkey tab"); }
  SECTION("a click") { rig.ui.click("London"); }
  SECTION("a screen reader") { rig.ui.push(ActionEvent{rig.ui.find("London").id}); }
  rig.ui.type("!");
  CHECK(rig.text == "London!");
  CHECK(rig.phases.take() == "b~~~");
  CHECK(rig.entered == 0);
}

TEST_CASE("keys that are typed ahead all land in the field") {
  FieldRig rig;
  for (const Chord chord : {Chord("l"), {"o"}, {"space"}, {"n"}, {"enter"}}) {
    rig.ui.driver().tap(chord);
  }
  rig.ui.settle();
  CHECK(rig.text == "lo n");
  CHECK(rig.entered == 1);
}

TEST_CASE("Escape closes only the list, and Down or Ctrl+Space opens it") {
  FieldRig rig;
  rig.ui.play("type o\nkey escape");
  CHECK(rig.text == "o");
  CHECK(offered(rig.ui).empty());
  rig.ui.key("backspace");
  rig.ui.key(GENERATE(Chord("down"), Chord("ctrl+space")));
  CHECK(offered(rig.ui) == rig.names);
  rig.ui.key("down");
  CHECK(rig.ui.find("Oslo").details.current);
  CHECK_THAT(audit(rig.ui), testing::has_no_findings());
}

TEST_CASE("a completion obeys the field's options") {
  FieldRig limited({.max_length = 4, .write_on_commit = true});
  limited.ui.play("type lon\nkey down\nkey enter");
  CHECK(limited.text.empty());
  limited.ui.key("enter");
  CHECK(limited.text == "Lond");
  FieldRig secret({.password = true});
  secret.ui.type("l");
  CHECK(secret.calls == 0);
}

TEST_CASE("a long list scrolls by keys and the wheel") {
  FieldRig rig;
  rig.names.clear();
  for (int item = 0; item < 1000; ++item) rig.names.push_back("n" + std::to_string(item));
  rig.ui.play("type n\nkey down\nkey pagedown\nkey pagedown");
  CHECK(offered(rig.ui).back() == "n14");
  rig.ui.click("n100");
  CHECK(rig.text == "n100");
}

TEST_CASE("the editor completes the identifier at the caret, and leaves other keys alone") {
  const auto complete = [](Completions& list) {
    if (list.before().ends_with('.')) list.show_without_word();
    for (const char* name : {"length", "lerp"}) list.add(name);
  };
  test::CodeRig rig("f()", {.lexer = lex_c, .complete = complete});
  rig.select({0, 2});
  rig.ui.play("type le\nkey enter");
  CHECK(rig.text() == "f(le\n)");
  rig.ui.type("a ");
  CHECK(offered(rig.ui).empty());
  rig.ui.type("b.");
  CHECK(offered(rig.ui) == Names{"length", "lerp"});
  rig.ui.play("type LER\nkey down\nkey tab");
  CHECK(rig.document.line(1) == "a b.lerp)");
  rig.ui.key("ctrl+z");
  CHECK(rig.document.line(1) == "a b.LER)");
  rig.ui.type(" // le");
  CHECK(offered(rig.ui).empty());
  rig.ui.play("key ctrl+space\nclick length");
  CHECK(rig.document.line(1) == "a b.LER // length)");
  CHECK(rig.phases.take().find('C') == std::string::npos);
}

TEST_CASE("a completion replaces what is selected") {
  std::string text = "Lima";
  const bool in_editor = GENERATE(true, false);
  const auto complete = [](Completions& list) { list.add("Seoul"); };
  testing::Harness ui([&](Ui& frame) {
    if (in_editor) code_editor(frame, "City", text, {.complete = complete});
    if (!in_editor) text_field(frame, "City", text, {.complete = complete});
  });
  ui.play("key tab\nkey end\nkey shift+home\nkey ctrl+space\nkey down\nkey enter");
  CHECK(text == "Seoul");
}
