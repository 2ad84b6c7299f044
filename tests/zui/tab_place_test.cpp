// Tab goes on from where a control was.

#include "fixture.hpp"

namespace zui::test {

TEST_CASE("Tab goes on from a control that was removed or disabled") {
  const bool in_dialog = GENERATE(false, true);
  const bool disables = GENERATE(false, true);
  const bool backwards = GENERATE(false, true);
  const bool frame_between = GENERATE(false, true);
  CAPTURE(in_dialog, disables, backwards, frame_between);
  bool gone = false;
  bool open = true;
  std::string text;
  Harness h([&](Ui& ui) {
    const auto content = [&] {
      text_field(ui, "Name", text, {.autofocus = true});
      row(ui, {}, [&] { button(ui, "A"); });
      if (!gone || disables) row(ui, {}, [&] { button(ui, "B", {.disabled = gone}); });
      button(ui, "C");
      button(ui, "D");
    };
    in_dialog ? modal(ui, "Dialog", open, {}, content) : content();
  });
  h.click("B");
  gone = true;
  if (frame_between) h.settle();
  h.key(backwards ? Chord("shift+tab") : Chord("tab"));
  CHECK(h.focused().name == (backwards ? "A" : "C"));
}

TEST_CASE("Tab goes on from a row that was removed, at once or after a question") {
  const bool keyed = GENERATE(false, true);
  const bool asks = GENERATE(false, true);
  CAPTURE(keyed, asks);
  std::vector<std::string> names{"a", "b", "c", "d"};
  std::string doomed;
  bool asking = false;
  Harness h([&](Ui& ui) {
    if (!asking) std::erase(names, std::exchange(doomed, ""));
    for (const std::string& name : names) {
      if (!button(ui, name, {.key = keyed ? BoxKey(name) : BoxKey()})) continue;
      doomed = name;
      asking = asks;
    }
    modal(ui, "Sure?", asking, {}, [&] { asking = !button(ui, "Yes"); });
  });
  h.click("b");
  if (asks) h.key("enter");
  REQUIRE_FALSE(h.exists("b"));
  if (keyed || h.focused().name != "c") h.key("tab");
  CHECK(h.focused().name == "c");
}

}  // namespace zui::test
