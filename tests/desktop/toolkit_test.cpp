// The toolkit's side of what a desktop offers: the primary selection, symbols and endless drags.

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets.hpp>

#include "support/catch.hpp"

namespace zui::test {
namespace {

using testing::Harness;

struct Selections final : Clipboard {
  std::string text() override { return {}; }
  void set_text(std::string_view /*text*/) override {}
  bool has_primary() const override { return available; }
  std::string primary_text() override { return primary; }
  void set_primary_text(std::string_view text) override { primary = text; }

  bool available = true;
  std::string primary = "other";
};

struct Form {
  std::shared_ptr<Selections> selections = std::make_shared<Selections>();
  std::string line = "one two";
  std::string secret = "hunter2";
  std::string notes = "first\nsecond";
  Harness harness{[this](Ui& ui) { show(ui); }, {.context = {.clipboard = selections}}};

  void show(Ui& ui) {
    text_field(ui, "Line", line);
    text_field(ui, "Secret", secret, {.password = true});
    text_area(ui, "Notes", notes);
    selectable_text(ui, "Fixed");
    text_list(ui, "Log", 2, {}, [](RowIndex row) { return TextSpan{row == 0 ? "up" : "down"}; });
  }
  void run(std::string_view script) { harness.play(script); }
};

TEST_CASE("what the user selects becomes the primary selection") {
  const auto [script, offered] = GENERATE(Catch::Generators::table<std::string, std::string>({
      {"click Line\nkey end\nkey ctrl+shift+left", "two"},
      {"key tab\nkey ctrl+a", "one two"},
      {"move to Line\npress\nmove by -900 0\nrelease", "one two"},
      {"click Notes\nkey ctrl+end\nkey home\nkey shift+up", "first\n"},
      {"move to Fixed\nclick\nclick", "Fixed"},
      {"click Log\nkey ctrl+a", "up\ndown"},
      // These select nothing, or nothing that the user meant to share.
      {"click Line", "other"},
      {"key tab", "other"},
      {"move to Line\npress\nmove by -900 0", "other"},
      {"click Secret\nkey ctrl+a", "other"},
  }));
  CAPTURE(script);
  Form form;
  form.run(script);
  CHECK(form.selections->primary == offered);
}

TEST_CASE("a middle click pastes at the pointer, as an edit that can be undone") {
  Form form;
  form.run("move to Line\npress middle\nrelease middle");
  CHECK(form.line == "one twoother");
  form.run("key ctrl+z");
  CHECK(form.line == "one two");
  form.run("key ctrl+a\nmove to Notes\npress middle\nrelease middle");
  CHECK(form.notes == "first\nsecondone two");
  CHECK(form.line == "one two");
}

TEST_CASE("without a primary selection, nothing is offered or pasted") {
  Form form;
  form.selections->available = false;
  form.run("click Line\nkey ctrl+a\npress middle\nrelease middle");
  CHECK(form.line == "one two");
  CHECK(form.selections->primary == "other");
}

TEST_CASE("a key fires one shortcut, by its label or by the symbol that it types") {
  using Chords = std::vector<Chord>;
  const std::string german = "keydown ctrl\nkeydown shift\nkeydown 7 as /";
  const std::string azerty = "keydown ctrl\nkeydown 6 as -";
  const auto [script, declared, fired] =
      GENERATE_REF(Catch::Generators::table<std::string, Chords, Chords>({
          {german, {"ctrl+/", "ctrl+7"}, {"ctrl+/"}},
          {german, {"ctrl+/", "ctrl+shift+7"}, {"ctrl+shift+7"}},
          {german, {"/", "ctrl+7"}, {}},
          {azerty, {"ctrl+6", "ctrl+-"}, {"ctrl+-"}},
          {azerty, {"ctrl+6"}, {"ctrl+6"}},
          {"keydown shift\nkeydown 7 as /", {"/"}, {"/"}},
          // Typing is no shortcut.
          {"click Line\nkeydown shift\nkeydown 7 as /", {"/"}, {}},
      }));
  CAPTURE(script);
  Chords seen;
  std::string line;
  Harness harness([&, &chords = declared](Ui& ui) {
    text_field(ui, "Line", line);
    for (const Chord chord : chords) {
      if (command(ui, {.name = to_string(chord), .shortcut = chord})) seen.push_back(chord);
    }
  });
  harness.play(script);
  CHECK((seen == fired));
}

TEST_CASE("a focused box takes a key by its symbol") {
  int taken = 0;
  Harness harness([&](Ui& ui) {
    box(ui, {.width = 40, .height = 40}, [&] {
      interact(ui, {.focusable = true});
      if (take_key(ui, "ctrl+/")) ++taken;
    });
  });
  harness.play("key tab\nkeydown ctrl\nkeydown shift\nkeydown 7 as /\nkeyup 7\nkeydown 7");
  CHECK(taken == 1);
}

TEST_CASE("a number's drag is endless until it ends, and a slider's never is") {
  float value = 0;
  Harness harness([&](Ui& ui) {
    number_field(ui, "Number", value);
    slider(ui, "Slider", value, {.min = 0, .max = 1});
  });
  const auto endless_after = [&](std::string_view script) {
    harness.play(script);
    return harness.output().endless_drag;
  };
  CHECK_FALSE(endless_after("move to Number\npress"));
  CHECK(endless_after("move by 20 0"));
  CHECK_FALSE(endless_after("key escape"));
  CHECK_FALSE(endless_after("release\nmove to Slider\npress\nmove by 20 0"));
}

}  // namespace
}  // namespace zui::test
