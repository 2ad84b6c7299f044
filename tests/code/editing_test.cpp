#include <zui/ui/commands.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/widgets/go_to_line.hpp>

#include "code/rig.hpp"

using namespace zui;
using test::CodeRig;
using testing::Harness;

TEST_CASE("typing is one edit, which Escape commits and never takes back") {
  CodeRig rig("");
  rig.keys({"tab", "a", "enter", "b"});
  rig.ui.key(GENERATE(Chord("escape"), Chord("ctrl+enter")));
  CHECK(rig.phases.take() == "b~~~C");
  rig.keys({"escape", "escape"});
  CHECK(rig.ui.value("Code") == "a\nb");
  rig.ui.key("c");
  rig.ui.click("Other");
  CHECK(rig.phases.take() == "b~C");
}

TEST_CASE("Tab passes through, indents once the user is at work, and leaves after Escape") {
  CodeRig rig("x");
  rig.keys({"tab", "tab"});
  CHECK(rig.ui.focused().name == "Other");
  rig.keys({"shift+tab", "home", "tab"});
  CHECK(rig.text() == "    x");
  rig.keys({"escape", "tab"});
  CHECK(rig.ui.focused().name == "Other");
  rig.select({0, 4});
  rig.ui.key("shift+tab");
  CHECK(rig.text() == "x");
}

TEST_CASE("Tab and Shift+Tab shift the selected lines, with their marks, as one step") {
  CodeRig rig("a {\n  b\n\n   c\nd");
  rig.document.add_mark({3});
  rig.select({0, 0}, {{4, 0}});
  rig.ui.key("tab");
  CHECK(rig.selected() == "  a {\n    b\n\n     c\n");
  rig.keys({"shift+tab", "shift+tab"});
  CHECK(rig.text() == "a {\nb\n\n  c\nd");
  CHECK(rig.document.marks().at(0).line == 3);
  rig.keys({"ctrl+z", "ctrl+z", "ctrl+z"});
  CHECK(rig.selected() == "a {\n  b\n\n   c\n");
}

TEST_CASE("Enter indents as the file does, with the file's line ends") {
  const auto after = [](std::string_view text, CodePlace caret, std::string_view script) {
    CodeRig rig(text);
    rig.select(caret);
    rig.ui.play(script);
    return rig.text();
  };
  CHECK(after("f() {\r\n\tif (a) {}\r\n}", {1, 9}, "key enter\ntype x") ==
        "f() {\r\n\tif (a) {\r\n\t\tx\r\n\t}\r\n}");
  CHECK(after("a\n  b { // c", {1, 99}, "key enter\ntype x\nkey enter\ntype }") ==
        "a\n  b { // c\n    x\n  }");
  CHECK(after("  s = \"{", {0, 99}, "key enter\ntype x") == "  s = \"{\n  x");
  CHECK(after("  a", {0, 3}, "key enter\nkey enter\ntype x") == "  a\n\n  x");
  CHECK(after("a\n  b\n    c", {2, 4}, "key backspace") == "a\n  b\n  c");
  CHECK(after("a\r\nb", {1, 0}, "key backspace") == "ab");
  CHECK(after("a\r\nb", {0, 1}, "key right\ntype x") == "a\r\nxb");
}

TEST_CASE("editing one place leaves every other byte of a file alone") {
  const std::string rest = "\tb \r\n\xFF\xC3\n\x0C\rlast";
  std::string text =
      "\xEF\xBB\xBF"
      "a\r\n" +
      rest;
  Harness ui([&](Ui& frame) { code_editor(frame, "Code", text, {.lexer = lex_c}); });
  ui.clipboard().set_text("p\nq\n");
  ui.play("key tab\nkey left\ntype x\nkey ctrl+v");
  CHECK(text == "\xEF\xBB\xBFxp\r\nq\r\na\r\n" + rest);
  const std::string before = text;
  ui.play("key ctrl+a\nkey ctrl+x");
  CHECK(text == "\xEF\xBB\xBF");
  ui.key("ctrl+v");
  CHECK(text == before);
}

TEST_CASE("keys go by graphemes, identifiers and kept columns") {
  CodeRig rig("  foo.bar_1 e\u0301\n\n\t\U0001F468\u200D\U0001F469z");
  rig.select({0, 0});
  std::vector<std::size_t> stops;
  for (int step = 0; step < 4; ++step) {
    rig.ui.key("ctrl+right");
    stops.push_back(rig.caret().column);
  }
  CHECK(stops == std::vector<std::size_t>{5, 6, 11, 15});
  rig.keys({"backspace", "ctrl+backspace"});
  CHECK(rig.document.line(0) == "  foo.");
  rig.keys({"home", "right", "right", "down", "down"});
  CHECK(rig.caret() == CodePlace{2, 1});
  rig.ui.key("delete");
  CHECK(rig.document.line(2) == "\tz");
  rig.ui.key("home");
  CHECK(rig.caret() == CodePlace{2, 0});
}

TEST_CASE("undo goes a word at a time, and with nothing to undo the program gets the key") {
  CodeDocument document;
  int program_undos = 0;
  Harness ui([&](Ui& frame) {
    if (command(frame, {.shortcut = "ctrl+z"})) ++program_undos;
    code_editor(frame, "Code", document, {.autofocus = true});
  });
  for (const Chord chord : {Chord("a"), {"b"}, {"space"}, {"c"}, {"d"}}) ui.key(chord);
  ui.key("ctrl+z");
  CHECK(document.text() == "ab ");
  ui.play("key ctrl+z\nkey ctrl+z");
  CHECK(program_undos == 1);
  ui.play("key ctrl+y\nkey ctrl+shift+z\ntype e");
  CHECK(document.text() == "ab cde");
}

TEST_CASE("a read-only editor copies and finds, and nothing changes it") {
  CodeRig rig("one two", {.read_only = true});
  rig.select({0, 0}, {{0, 3}});
  CHECK(test::copied(rig.ui) == "one");
  rig.keys({"x", "enter", "backspace", "ctrl+x", "ctrl+v", "ctrl+h"});
  rig.ui.click(rig.at(1, 0), PointerButton::Middle);
  rig.ui.push(ActionEvent{rig.ui.find("Code").id, ActionEvent::Action::SetText, 0, "x"});
  rig.ui.play("key ctrl+f\ntype two");
  CHECK(rig.selected() == "two");
  CHECK_FALSE(rig.ui.exists("Show replace"));
  CHECK(rig.text() == "one two");
  CHECK(rig.phases.take().empty());
}

TEST_CASE("a string's owner may tidy it, swap it, or keep it only on commit") {
  std::string text = "bc";
  test::Phases phases;
  const auto edit = [&](Ui& frame, std::string& edited) {
    const CodeResponse response = code_editor(frame, "Code", edited, {.autofocus = true});
    phases.add(response);
    return response;
  };
  SECTION("tidying is undone with its keystroke, and another text gets no history") {
    Harness ui([&](Ui& frame) {
      if (edit(frame, text).changed) std::erase(text, '-');
    });
    ui.play("type a-\ntype X");
    CHECK(text == "aXbc");
    ui.key("ctrl+z");
    CHECK(text == "bc");
    ui.type("q");
    text = "another";
    ui.settle();
    ui.key("ctrl+z");
    CHECK(text == "another");
    CHECK(phases.take() == "b~~~~C");
  }
  SECTION("a copy") {
    Harness ui([&](Ui& frame) {
      std::string copy = text;
      if (edit(frame, copy).committed) text = copy;
    });
    ui.play("type x\ntype y");
    CHECK(text == "bc");
    ui.key("ctrl+enter");
    CHECK(text == "xybc");
  }
}

TEST_CASE("an edit ends when its document is swapped, and is lost with its editor") {
  CodeRig rig("a");
  rig.keys({"tab", "x"});
  rig.document = CodeDocument("b");
  rig.ui.settle();
  CHECK(rig.phases.take() == "b~C");

  bool shown = true;
  int lost = 0;
  Harness ui([&](Ui& frame) {
    if (shown) code_editor(frame, "Code", rig.document, {.autofocus = true});
    if (take_lost_edit(frame)) ++lost;
  });
  ui.type("y");
  shown = false;
  ui.settle();
  CHECK(lost == 1);
}

TEST_CASE("the find bar follows the typing, steps both ways and keeps its query") {
  CodeRig rig("Été été\nx étés\nÉTÉ");
  rig.select({0, 3});
  rig.ui.play("key ctrl+f\ntype é\ntype té\nexpect \"2 of 4\"\nkey enter\nexpect \"3 of 4\"");
  rig.ui.play("key shift+enter\nkey shift+f3\nkey shift+f3\nexpect \"4 of 4\"");
  CHECK(rig.selected() == "ÉTÉ");
  rig.ui.play("key alt+w\nexpect \"3 of 3\"\nkey alt+c\nexpect \"1 of 1\"");
  rig.ui.play("type z\nexpect \"No matches\"\nkey backspace\nkey escape");
  CHECK(rig.ui.focused().name == "Code");
  CHECK_FALSE(rig.ui.exists("Find"));
  rig.keys({"ctrl+end", "f3"});
  CHECK(rig.document.selection() == CodeRange{{0, 6}, {0, 11}});
  CHECK(rig.phases.take().empty());
}

TEST_CASE("Replace takes only the selected match, and Replace all is one undo step") {
  CodeRig rig("aa a\r\nb a\n");
  rig.document.add_mark({1});
  rig.select({0, 3}, {{0, 4}});
  rig.ui.play("key ctrl+h\nkey tab\ntype \"a$1\"\nkey enter");
  CHECK(rig.text() == "aa a$1\r\nb a\n");
  CHECK(rig.phases.take() == "b~C");
  rig.ui.play("click \"Replace all\"\nexpect \"4 replaced\"");
  CHECK(rig.text() == "a$1a$1 a$1$1\r\nb a$1\n");
  CHECK(rig.phases.take() == "b~C");
  CHECK(rig.document.marks().at(0).line == 1);
  rig.keys({"escape", "ctrl+z"});
  CHECK(rig.text() == "aa a$1\r\nb a\n");
}

TEST_CASE("Undo in the find bar takes back a replacement") {
  CodeRig rig("aa b aa");
  rig.ui.play("key tab\nkey ctrl+h\ntype aa\nkey tab\ntype x");
  rig.ui.play(GENERATE("click \"Replace all\"", "key ctrl+alt+enter"));
  CHECK(rig.phases.take() == "b~C");
  rig.ui.key("ctrl+z");
  CHECK(rig.text() == "aa b aa");
  CHECK(rig.phases.take() == "b~C");
  rig.ui.key("ctrl+y");
  CHECK(rig.text() == "x b x");
  rig.ui.play("click Find\ntype q\nkey ctrl+z");
  CHECK(rig.ui.value("Find") == "aa");
  CHECK(rig.text() == "x b x");
}

TEST_CASE("a command on Ctrl+Enter runs once, with the typing committed") {
  std::string text;
  std::string committed;
  std::string runs;
  const bool declared = GENERATE(true, false);
  Harness ui([&](Ui& frame) {
    const CodeResponse edit = code_editor(frame, "Code", text, {.autofocus = true});
    if (edit.committed) committed = text;
    if (edit.clicked) runs += "clicked " + committed;
    if (command(frame, {.shortcut = "ctrl+enter", .disabled = !declared})) runs += committed;
  });
  ui.play("type go\nkey ctrl+enter");
  CHECK(runs == (declared ? "go" : "clicked go"));
}

TEST_CASE("Enter starts a line after one that ends in a lone CR") {
  CodeRig rig("a\rb\n");
  rig.select({1, 0});
  rig.ui.key("enter");
  CHECK(rig.document.line(2) == "b");
}

TEST_CASE("the count of matches is exact in a large text, and follows edits") {
  CodeRig rig(test::numbered_code(100'000));
  rig.select({0, 0});
  // v9999 and the ten from v99990 on.
  rig.ui.play("key ctrl+f\ntype v9999\nexpect \"1 of 11\"\nkey shift+enter\nexpect \"11 of 11\"");
  CHECK(rig.caret() == CodePlace{99'998, 5});
  rig.select({5, 0});
  rig.ui.type(test::repeated("V9999 ", 2000));
  CHECK(rig.ui.exists("2,011 found"));
  rig.keys({"ctrl+a", "delete"});
  CHECK(rig.ui.exists("No matches"));
}

TEST_CASE("Replace all copes with a line of a megabyte that is all matches") {
  CodeRig rig(test::repeated("a,", 500'000), {});
  rig.select({0, 1}, {{0, 2}});
  rig.ui.play("key ctrl+h\nclick \"Replace all\"");
  CHECK((rig.text() == std::string(500'000, 'a')));
}

TEST_CASE("the go-to-line dialog reads numbers as people type them") {
  const auto chosen = [](std::string_view typed) {
    bool open = true;
    std::optional<LineNumber> result;
    Harness ui([&](Ui& frame) {
      if (const auto number = go_to_line_dialog(frame, open, 2'000'000)) result = number;
    });
    ui.type(typed);
    ui.key("enter");
    CHECK(open == !result);
    return result;
  };
  for (const char* typed : {"1200", "1,200", "1.200", "1 200", "1'200", " :1200: "}) {
    CHECK(chosen(typed) == LineNumber{1200, 1});
  }
  CHECK(chosen("1,200,000:8") == LineNumber{1'200'000, 8});
  for (const char* typed : {"", "0", "-3", "1.5", "x", "3:x", "2000001", "1e400"}) {
    CHECK_FALSE(chosen(typed));
  }
}

TEST_CASE("Ctrl+G goes to a line and a column in characters, and centres it") {
  CodeRig rig(test::numbered_code(119) + "ééé\n" + test::numbered_code(100));
  rig.select({0, 0});
  rig.ui.play("key ctrl+g\ntype 120:3\nkey enter");
  CHECK(rig.caret() == CodePlace{119, 4});
  CHECK(rig.ui.output().caret.value().y == 4 + 5 * CodeRig::row_height);
  rig.ui.play("key ctrl+g\ntype 7\nkey escape");
  CHECK(rig.ui.focused().name == "Code");
  CHECK(rig.caret().line == 119);
}

TEST_CASE("a screen reader reads and edits round the caret of a large text") {
  CodeRig rig(test::numbered_code(100'000));
  rig.select({70'000, 1});
  const SemanticNode node = rig.ui.find("Code");
  CHECK(node.value.size() < 20'000);
  const std::size_t caret = node.details.selection.value().caret;
  CHECK(node.value.substr(caret - 8, 14) == "v70000\nv70001\n");
  rig.ui.push(ActionEvent{node.id, ActionEvent::Action::ReplaceText, 0, "X", {caret, caret + 2}});
  rig.ui.settle();
  CHECK(rig.document.line(70'000) == "vX001");
}

TEST_CASE("the editor survives the monkey") {
  const auto make = [] {
    struct Data {
      CodeDocument document{"\xEF\xBB\xBFint f() {\r\n\t/* שלום\n*/ \xFF }" +
                            std::string(5000, '(') + '\n' + test::numbered_code(900)};
      std::string start = document.text();
      std::string text = "{\"a\": [1]}";
    };
    const auto data = std::make_shared<Data>();
    data->document.set_problems(std::vector<CodeProblem>{{{0, 4}, {2, 1}, "bad"}, {{5, 99}}});
    const auto complete = [](Completions& list) {
      for (int item = 0; item < 30; ++item) list.add("abc" + std::to_string(item));
    };
    const auto show = [=](Ui& ui) {
      const CodeOptions options{.lexer = lex_c, .clickable_marks = true, .complete = complete};
      if (const auto line = code_editor(ui, "Code", data->document, options).mark_clicked) {
        data->document.toggle_mark({*line});
      }
      code_editor(ui, "Second view", data->document);
      code_editor(ui, "String", data->text, {.height = 80, .lexer = lex_json});
    };
    return testing::MonkeySubject{show};
  };
  const testing::MonkeyOptions options{
      .seed = GENERATE(1U, 2U),
      .extra_gestures = {{"key ctrl+h", "type v1", "key tab", "key ctrl+alt+enter"},
                         {"key ctrl+g", "type 2:3", "key enter"},
                         {"key ctrl+space", "key down", "key tab"},
                         {"key f8"},
                         {"key f3"},
                         {"key ctrl+]"},
                         {"type }"}}};
  CHECK_THAT(run_monkey(make, options), testing::has_no_fault());
}
