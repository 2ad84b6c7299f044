#include <zui/testing/detail/recorder.hpp>
#include <zui/testing/script.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "editing/support.hpp"

using namespace zui;
using test::copied;
using testing::Harness;

namespace {

/// Two fields, "X" and "Y", 200 px wide, among some shortcuts. The text of X starts at x = 8.
struct Rig {
  explicit Rig(std::string start = {}, TextFieldOptions given = {})
      : x(std::move(start)), options(std::move(given)) {}

  Vec2d after(std::string_view prefix) { return {8 + test::width_of(ui, prefix), 12}; }

  std::string x;
  TextFieldOptions options;
  std::string y;
  std::string fired;
  test::Phases x_phases;
  test::Phases y_phases;
  Harness ui{[this](Ui& frame) {
    for (const Chord chord : {Chord("w"), Chord("7"), Chord("ctrl+alt+7"), Chord("ctrl+a"),
                              Chord("ctrl+q"), Chord("ctrl+s"), Chord("ctrl+z"), Chord("delete")}) {
      if (command(frame, {.shortcut = chord})) fired += to_string(chord);
    }
    options.width = 200;
    options.label = LabelPlace::Hidden;
    x_phases.add(text_field(frame, "X", x, options));
    y_phases.add(text_field(frame, "Y", y));
  }};
};

}  // namespace

TEST_CASE("typing is one edit, which Enter or leaving commits and Escape cancels") {
  Rig rig("old");
  rig.ui.key("tab");
  rig.ui.key("n");
  rig.ui.key("o");
  CHECK(rig.x == "no");
  const Chord last = GENERATE(Chord("enter"), Chord("tab"), Chord("ctrl+s"), Chord("escape"));
  rig.ui.key(last);
  rig.ui.click(Vec2d{500, 500});
  const bool cancels = last == Chord("escape");
  CHECK(rig.x == (cancels ? "old" : "no"));
  CHECK(rig.x_phases.take() == (cancels ? "b~~~X" : "b~~C"));
}

TEST_CASE("a field commits once when one declared earlier is clicked") {
  Rig rig;
  rig.ui.click("Y");
  rig.ui.type("why");
  rig.ui.click("X");
  rig.ui.type("ex");
  CHECK(rig.y_phases.take() == "b~C");
  CHECK(rig.y == "why");
  CHECK(rig.x == "ex");
}

TEST_CASE("an edit never reaches the text of an object that is selected meanwhile") {
  const bool keyed = GENERATE(true, false);
  std::array<std::string, 2> names{"Cube", "Sphere"};
  std::size_t selected = 0;
  Harness ui([&](Ui& frame) {
    text_field(frame, "Name", names[selected], {.key = keyed ? BoxKey(selected) : BoxKey()});
  });
  ui.key("tab");
  ui.type("Box");
  selected = 1;
  ui.settle();
  ui.key(GENERATE(Chord("escape"), Chord("ctrl+z"), Chord("enter")));
  CHECK(names == std::array<std::string, 2>{"Box", "Sphere"});
}

TEST_CASE("the owner may tidy the text after each keystroke") {
  std::string code = "OLD";
  Harness ui([&](Ui& frame) {
    if (text_field(frame, "Code", code)) std::erase(code, ' ');
  });
  ui.key("tab");
  for (const char* typed : {"a", " ", "b"}) ui.type(typed);
  CHECK(code == "ab");
  ui.key("escape");
  CHECK(code == "OLD");
}

TEST_CASE("keys that type or edit fire no shortcut, on any keyboard layout") {
  Rig rig;
  rig.ui.click("X");
  rig.ui.key("w");
  rig.ui.key("delete");
  // AltGr+7 in German: once as X11 reports it, and once as Ctrl with Alt.
  for (const bool as_modifiers : {false, true}) {
    for (const Key key : {Key::Ctrl, Key::Alt})
      rig.ui.push(KeyEvent{.key = key, .down = as_modifiers});
    rig.ui.push(KeyEvent{.key = Key::Digit7});
    rig.ui.type("{");
  }
  rig.ui.key_up(Key::Alt);
  CHECK(rig.x == "w{{");
  // Ctrl is still down: the key labelled A in French, then the one in C's place in Russian.
  rig.ui.push(KeyEvent{.key = Key::A, .physical = Key::Q});
  rig.ui.push(KeyEvent{.physical = Key::C});
  rig.ui.settle();
  CHECK(rig.ui.clipboard().text() == "w{{");
  CHECK(rig.fired.empty());
}

TEST_CASE("the caret is where the input method says, and the host hears when a composition ends") {
  Rig rig("ab");
  rig.ui.click("X");
  rig.ui.push(CompositionEvent{"nihon", 2});
  rig.ui.settle();
  CHECK(rig.ui.output().composing);
  CHECK(rig.ui.output().caret->x == Approx(rig.after("abni").x).margin(1));
  rig.ui.click("Y");
  CHECK_FALSE(rig.ui.output().composing);
}

TEST_CASE("Backspace during composition leaves the committed text alone") {
  Rig rig("ab");
  rig.ui.click("X");
  rig.ui.push(CompositionEvent{"ni"});
  rig.ui.key("backspace");
  rig.ui.push(CompositionEvent{"n"});
  rig.ui.settle();
  CHECK(rig.x == "ab");
  CHECK(rig.ui.output().caret->x == Approx(rig.after("abn").x).margin(1));
  rig.ui.type("你");
  CHECK(rig.x == "ab你");
}

TEST_CASE("the pointer places the caret from the first click, and selects letters, words and all") {
  Rig rig("alpha beta gamma");
  rig.ui.click(rig.after("alp"));
  rig.ui.type("-");
  CHECK(rig.x == "alp-ha beta gamma");
  rig.ui.drag(rig.after("alp-ha be"), rig.after("al"));
  CHECK(copied(rig.ui) == "p-ha be");
  rig.ui.double_click(rig.after("alp-ha be"));
  CHECK(copied(rig.ui) == "beta");
  rig.ui.press();
  rig.ui.release();
  CHECK(copied(rig.ui) == rig.x);
}

TEST_CASE("words, the clipboard and undo work by keys") {
  Rig rig("one two three");
  rig.ui.key("tab");
  for (const Chord chord : {Chord("home"), Chord("ctrl+right"), Chord("ctrl+shift+right"),
                            Chord("ctrl+x"), Chord("end"), Chord("ctrl+v")}) {
    rig.ui.key(chord);
  }
  CHECK(rig.x == "one three two");
  rig.ui.key("ctrl+backspace");
  CHECK(rig.x == "one three ");
  for (int i = 0; i < 3; ++i) rig.ui.key("ctrl+z");
  CHECK(rig.x == "one two three");
  rig.ui.key("ctrl+shift+z");
  CHECK(rig.x == "one three");
  rig.ui.key("ctrl+a");
  rig.ui.clipboard().set_text("a\tb\r\nc\r\n");
  rig.ui.key("ctrl+v");
  CHECK(rig.x == "a b c");
  rig.ui.key("enter");
  CHECK(rig.fired.empty());
  rig.ui.key("ctrl+z");
  CHECK(rig.fired == "Ctrl+Z");
}

TEST_CASE("one Backspace removes a joined family emoji") {
  Rig rig("a👨‍👩‍👧‍👦");
  rig.ui.click("X");
  rig.ui.key("end");
  rig.ui.key("backspace");
  CHECK(rig.x == "a");
}

TEST_CASE("a focused field stops blinking and lets the program sleep") {
  Rig rig("text", {.autofocus = true});
  CHECK(copied(rig.ui) == "text");
  rig.ui.key("end");
  CHECK(rig.ui.output().next_frame);
  rig.ui.advance(Seconds(15));
  CHECK(!rig.ui.output().next_frame);
}

TEST_CASE("undo takes back a word of typing, or a run of Backspaces, at a time") {
  Rig rig;
  rig.ui.click("X");
  for (const char c : std::string_view("ab cd")) rig.ui.type({&c, 1});
  for (int i = 0; i < 4; ++i) rig.ui.key("backspace");
  for (const char* expected : {"ab cd", "ab ", ""}) {
    rig.ui.key("ctrl+z");
    CHECK(rig.x == expected);
  }
}

TEST_CASE("a line far past the layout limit is edited, drawn and pointed at like a short one") {
  const std::string start = test::repeated("0123456789", 100000);
  Rig rig(start);
  rig.ui.key("tab");
  rig.ui.key("end");
  rig.ui.type("xyz");
  const Rect caret = rig.ui.output().caret.value();
  CHECK(caret.right() == Approx(192).margin(1));
  CHECK(test::quads(rig.ui, Quad::Kind::Glyph).size() > 20);
  rig.ui.click(Vec2d{caret.x - test::width_of(rig.ui, "789xyz"), 12});
  rig.ui.type("|");
  CHECK(rig.x.substr(rig.x.size() - 9) == "56|789xyz");
  rig.ui.key("home");
  CHECK(rig.ui.output().caret->x == 8);
  rig.ui.key("delete");
  CHECK(rig.x.starts_with("123"));
}

TEST_CASE("the caret never jumps as the laid-out part of a long line moves") {
  Rig rig(test::repeated("00000000 ", 500));
  rig.ui.key("tab");
  rig.ui.key("home");
  for (int i = 0; i < 5; ++i) rig.ui.key("ctrl+right");
  for (int i = 0; i < 400; ++i) {
    rig.ui.key("ctrl+right");
    REQUIRE(rig.ui.output().caret->right() == Approx(192).margin(1));
  }
}

TEST_CASE("a drag past the end of a field scrolls it for as long as it is held") {
  Rig rig(test::repeated("word ", 100));
  rig.ui.drag(rig.after(""), {260, 12}, {.release = false});
  rig.ui.advance(Seconds(5));
  rig.ui.release();
  CHECK(copied(rig.ui) == rig.x);
}

TEST_CASE("a password is in neither the semantic tree, the clipboard nor the picture") {
  Rig rig("", {.password = true});
  CHECK(!rig.ui.output().typing_secret);
  rig.ui.click("X");
  rig.ui.type("se\u0301c ret");
  CHECK(rig.ui.output().typing_secret);
  CHECK(rig.ui.value("X") == "•••••••");
  rig.ui.key("ctrl+a");
  CHECK(copied(rig.ui).empty());
  rig.ui.key("ctrl+x");
  CHECK(rig.ui.clipboard().text().empty());
  rig.ui.click(rig.after("••"));
  rig.ui.key("backspace");
  CHECK(rig.x == "sc ret");
  rig.ui.key("ctrl+right");
  CHECK(rig.ui.output().caret->x == Approx(rig.after("••••••").x).margin(1));

  Rig other("WWWiii", {.password = true});
  rig.ui.click(Vec2d{500, 500});
  CHECK(!rig.ui.output().typing_secret);
  CHECK(rig.ui.dump() == other.ui.dump());
  const auto places = [](const Harness& ui) {
    std::vector<int> all;
    for (const Quad& quad : test::quads(ui, Quad::Kind::Glyph))
      all.insert(all.end(), {quad.x, quad.height});
    return all;
  };
  CHECK(places(rig.ui) == places(other.ui));
}

TEST_CASE("a recording leaves a password out, even one typed in a burst with the Tab before it") {
  Rig rig("", {.password = true});
  std::string script;
  testing::ScriptRecorder recorder([&](std::string_view line) { script.append(line) += '\n'; });
  const auto send = [&](decltype(Event::what) what) {
    recorder.hold({rig.ui.now(), what});
    rig.ui.push(std::move(what));
  };
  send(KeyEvent{.key = Key::Tab});
  for (int i = 0; i < 30; ++i) {
    send(KeyEvent{.key = Key::Q});
    send(TextEvent{"q"});
  }
  send(KeyEvent{.key = Key::Tab});
  for (int i = 0; i < 10; ++i) recorder.release(rig.ui.frame());
  send(KeyEvent{.key = Key::Q, .down = false});
  send(TextEvent{"open"});
  recorder.release(rig.ui.frame());
  recorder.flush();
  CHECK(rig.x == std::string(30, 'q'));
  CHECK(script.find('q') == std::string::npos);
  CHECK(test::contains(script, "keydown tab"));
  CHECK(test::contains(script, "open"));
}
