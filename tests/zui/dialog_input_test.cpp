// A dialog ignores input that began before it showed.

#include "fixture.hpp"

namespace zui::test {
namespace {

/// A button as large as the window, which asks three questions in turn through one modal() call.
struct Questions {
  int opened = 0;
  int left = 0;
  int answers = 0;
  bool with_field = false;
  std::string name;
  Harness h{[this](Ui& ui) { declare(ui); }};

  void declare(Ui& ui) {
    box(ui, {.width = grow(), .height = grow()}, [&] {
      semantics(ui, {.role = Role::Button, .name = "Ask"});
      if (!interact(ui, {.focusable = true}).clicked) return;
      ++opened;
      left = 3;
    });
    bool open = left > 0;
    modal(ui, "Question " + std::to_string(left), open, {}, [&] {
      const bool entered = with_field && text_field(ui, "Name", name).clicked;
      if (!button(ui, "Yes") && !entered) return;
      ++answers;
      --left;
    });
    if (!open) left = 0;
  }
  Vec2d place_of_yes() {
    h.click("Ask");
    const Vec2d place = h.point_on("Yes");
    h.key("escape");
    opened = 0;
    h.move(place);
    h.advance(Seconds(1));
    return place;
  }
};

}  // namespace

TEST_CASE_METHOD(Questions, "a double-click answers one question, and goes no further") {
  const Vec2d yes = place_of_yes();
  h.double_click(yes);
  CHECK((opened == 1 && answers == 0));
  for (int asked = 1; asked <= 3; ++asked) {
    h.play("wait 500\nclick\nclick\nclick");
    CHECK(answers == asked);
  }
  CHECK((opened == 1 && left == 0));
}

TEST_CASE_METHOD(Questions, "a key that is held answers nothing, and types nothing") {
  with_field = GENERATE(false, true);
  const Key key = GENERATE(Key::Enter, Key::Space);
  h.key("tab");
  for (int repeat = 0; repeat < 5; ++repeat) h.key_down(key);
  h.key_up(key);
  CHECK((opened == 1 && answers == 0 && name.empty()));
  for (int repeat = 0; repeat < 5; ++repeat) h.key_down(Key::Enter);
  CHECK(answers == 1);
}

TEST_CASE_METHOD(Questions, "clicks and keys that were waiting when it showed answer nothing") {
  place_of_yes();
  const bool by_key = GENERATE(false, true);
  for (int times = 0; times < 2; ++times) {
    h.driver().set_time(h.now() + Seconds(1));
    for (const bool down : {true, false}) {
      by_key ? h.push(KeyEvent{.key = Key::Enter, .down = down})
             : h.push(ButtonEvent{.down = down});
    }
  }
  h.settle();
  CHECK((opened == 1 && left == 3));
}

TEST_CASE_METHOD(Questions, "text that is typed ahead reaches its field, with its Enter") {
  with_field = true;
  h.key("tab");
  for (const Chord chord :
       {Chord("enter"), Chord("a"), Chord("space"), Chord("b"), Chord("enter")}) {
    h.driver().tap(chord);
  }
  h.settle();
  CHECK((name == "a b" && answers == 1));
}

}  // namespace zui::test
