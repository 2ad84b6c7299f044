#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include <zui/testing/detail/recorder.hpp>
#include <zui/testing/harness.hpp>
#include <zui/testing/json_writer.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "testing/says.hpp"

using namespace zui;
using namespace zui::testing;
using zui::test::says;

namespace {

using Lines = std::vector<std::string>;

/// Plays scripts on an empty UI, and keeps the events as a recorder spells them.
struct Bench : DriverHost {
  void push_event(Event event) override {
    events.push_back(event);
    recorder.record(event);
    context.push_event(std::move(event));
  }
  const FrameOutput& run_frame(const FrameInput& input) override {
    return context.run_frame(input, [](Ui&) {});
  }
  Lines recording(std::string_view script) {
    const Result<> played = player.play(script);
    if (!played) FAIL(played.error().message);
    recorder.flush();
    return std::exchange(lines, {});
  }
  std::string error(std::string_view script) {
    const Result<> played = player.play(script);
    return played ? "no error" : played.error().message;
  }
  std::string typed(std::string_view script) {
    recording(script);
    std::string text;
    for (const Event& event : std::exchange(events, {})) {
      if (const auto* typing = std::get_if<TextEvent>(&event.what)) text += typing->text;
    }
    return text;
  }

  std::vector<Event> events;
  Lines lines;
  ScriptRecorder recorder{[this](std::string_view line) { lines.emplace_back(line); }};
  Context context;
  Driver driver{context, *this};
  ScriptPlayer player{driver, [](std::string_view) {}};
};

std::string json_of(const auto& value) {
  JsonWriter json;
  json.value(value);
  return json.text();
}

}  // namespace

TEST_CASE("a script as editors save it plays like a clean one") {
  const Lines clean{"move 1.5 2", "press right", "release right"};
  CHECK(Bench().recording("move 1.5 2\npress right\nrelease right\n") == clean);
  CHECK(Bench().recording("# note\rmove 1.5 2\rpress right\rrelease right\r") == clean);
  CHECK(Bench().recording(
            "\xEF\xBB\xBFmove\t+1.5  2e0 # there\r\n\r\n  # note\r\n\tpress \"right\"#x\r\n"
            "release right") == clean);
  CHECK_THAT(Bench().error(std::string_view("\xFF\xFEm\0o\0", 6)), says("UTF-16"));
}

TEST_CASE("type takes the rest of the line, or one quoted word") {
  Bench bench;
  CHECK(bench.typed("type two  words \r\n") == "two  words");
  CHECK(bench.typed("type 5\" c#\\n # a comment") == "5\" c#\\n");
  CHECK(bench.typed("type #ff8800 # orange") == "#ff8800");
  CHECK(bench.typed(R"(type " a # \"\\\/\n\u00e9\u4E16\ud83d\ude00" # note)") ==
        " a # \"\\/\né世😀");
  CHECK(bench.typed(R"(type "\u0000")") == std::string(1, '\0'));
}

TEST_CASE("keys send text as a window would") {
  Bench bench;
  CHECK(bench.typed("key w\nkey shift+w\nkey ctrl+w\nkey alt+w\nkey enter\nkey -\nkey +") ==
        "wW-+");
  CHECK(bench.typed("keydown shift\nkey 1\nkeyup shift\nkeydown 1\nkeyup 1") == "!1");
  CHECK(bench.typed("keydown ctrl\nkey a\nblur\nfocus\nkey b") == "b");
  CHECK(bench.recording("key Ctrl+Shift+Z") == Lines{"keydown ctrl", "keydown shift", "keydown z",
                                                     "keyup z", "keyup shift", "keyup ctrl"});
  CHECK(bench.recording("keydown ctrl\nkey ctrl+z") ==
        Lines{"keydown ctrl", "keydown z", "keyup z"});
}

TEST_CASE("a bad line names its place and its cause") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {"clik", R"(unknown command "clik"; the nearest is "click")"},
      {"move 1", "too few words; write move X Y, or move by DX DY, or move to NAME"},
      {"move 1 two", R"("two" is not a finite number; write move X Y)"},
      {"move by nan 0", R"("nan" is not a finite number)"},
      {"move 1e300 0", "limit"},
      {"blur now", "too many words"},
      {"press top", "left, right, middle"},
      {"key ctrl+escap", R"(the nearest is "escape")"},
      {"key hyper+a", R"("hyper" is not ctrl)"},
      {"key ctrl+", "is not a key"},
      {"keydown a b", R"("b" was not expected)"},
      {"type", "too few words"},
      {"type \"open", "closing quote"},
      {R"(type "a"b)", "a space is missing"},
      {R"(type "C:\dir")", R"(\d is not a JSON escape)"},
      {R"(type "\ud83d")", "surrogate"},
      {"wait -1", "from 0"},
      {"resize 99999 10", "16384"},
      {"resize -1 10", "from 0"},
      {"scale 0", "0.25"},
      {"screenshot a.png", "no renderer"},
  }));
  CHECK_THAT(Bench().error("\n" + line), says("script:2: ") && says(cause));
}

TEST_CASE("a command takes 16 ms, and comments take none") {
  Bench bench;
  bench.recording("move 1 1\n# note\n\nclick\nwait 1000\npress");
  CHECK(bench.events.at(0).time.count() == Approx(0.016));
  CHECK(bench.events.at(1).time.count() == Approx(0.032));
  CHECK(bench.events.back().time.count() == Approx(1.064));
}

TEST_CASE("a transition finishes before the next command, and runs during a wait") {
  Seconds until{};
  Harness harness([&](Ui& ui) {
    if (button(ui, "Go")) until = ui.now() + Seconds(0.2);
    if (ui.now() < until) ui.request_frame();
  });
  harness.play("click Go");
  CHECK(harness.now().count() == Approx(0.016 + 13 * 0.016));
  harness.play("wait 500");
  CHECK(harness.now().count() == Approx(0.016 + 0.016 + 0.5));
}

TEST_CASE("expect compares text, or numbers by their value") {
  std::array<double, 3> position{1.5, 0, -2};
  std::string name = "My cube";
  Harness harness([&](Ui& ui) {
    vector_field(ui, "Position", position);
    text_field(ui, "Name", name);
  });
  CHECK_NOTHROW(
      harness.play("expect Position\nexpect Position/X 1.5\nexpect Position/Z -2.00000\n"
                   "expect Name \"My cube\""));
  CHECK_THROWS_WITH(harness.play("expect Position/X 1.501"), says(R"(not "1.501")"));
  CHECK_THROWS_WITH(harness.play("expect Name \"\""), says(R"(is "My cube")"));
  harness.play("click Position/Y\ntype 2*3\nkey enter");
  CHECK(position[1] == 6);
}

TEST_CASE("tree prints one line of JSON") {
  Harness harness(
      [](Ui& ui) {
        box(ui, {.width = 10.5F, .height = 20},
            [&] { semantics(ui, {.role = Role::Image, .name = "a\"\n", .value = "b"}); });
      },
      {.size = {100, 50}});
  CHECK(harness.play("tree") ==
        Lines{R"({"role": "window", "name": "", "value": "", "rect": [0, 0, 100, 50], )"
              R"("focused": false, "children": [{"role": "image", "name": "a\"\n", "value": "b", )"
              R"("rect": [0, 0, 10.5, 20], "focused": false, "children": []}]})"});
}

TEST_CASE("a program adds commands, extends built-in ones and replaces them") {
  Harness harness([](Ui&) {});
  harness.add_command({"move world", "X Y Z", 3, 3, [](ScriptCall& call) {
                         return call.numbers<3>().map([&](const std::array<double, 3>& point) {
                           call.move_pointer({point[0] / point[2], point[1] / point[2]});
                         });
                       }});
  harness.add_command({"tree", "", 0, 0, [](ScriptCall& call) {
                         call.print("42");
                         return Result<>();
                       }});
  CHECK(harness.play("move world 10 30 4\nmove by 1 1\ntree") == Lines{"42"});
  CHECK(harness.context().pointer() == Vec2d{3.5, 8.5});
  CHECK_THROWS_WITH(harness.play("move world 1 2 x"), says("write move world X Y Z"));
  CHECK_THROWS_WITH(harness.play("move wrld 1 2 3"), says("or move world X Y Z"));
}

TEST_CASE("a recording keeps layouts, gaps and every point of a drag") {
  Lines lines;
  ScriptRecorder recorder([&](std::string_view line) { lines.emplace_back(line); });
  const auto at = [&](int ms, decltype(Event::what) what) {
    recorder.record(Event{Seconds(ms / 1000.0), std::move(what)});
  };
  at(1, PointerMoveEvent{{1, 1}});
  at(2, PointerMoveEvent{{2, 2}});
  at(3, ButtonEvent{});
  at(4, PointerMoveEvent{{3, 3}});
  at(5, PointerMoveEvent{{0.1, -4}});
  at(6, ButtonEvent{.down = false});
  at(538, KeyEvent{.key = Key::A, .physical = Key::Q});
  at(538, TextEvent{"a"});
  at(539, KeyEvent{.physical = Key::C});
  at(539, TextEvent{"с"});
  at(540, FileDropEvent{{"a b", "c"}});
  at(541, PointerLeaveEvent{});
  recorder.finish(Seconds(0.657));
  CHECK(lines == Lines{"move 2 2", "press", "move 3 3", "move 0.1 -4", "release", "wait 500",
                       "keydown a at q", "keydown c silent", "type \"с\"", R"(drop "a b" "c")",
                       "leave", "wait 100"});

  lines.pop_back();
  std::string script;
  for (const std::string& line : lines) script += line + '\n';
  CHECK(Bench().recording(script) == lines);
}

TEST_CASE("every key survives recording") {
  for (std::size_t index = 1; index < key_names.size(); ++index) {
    Bench original;
    original.driver.tap(static_cast<Key>(index));
    Bench replay;
    for (const std::string& line : original.recording("")) replay.recording(line);
    REQUIRE(replay.events.size() == original.events.size());
    CHECK(std::get<KeyEvent>(replay.events.at(0).what).key == static_cast<Key>(index));
  }
}

TEST_CASE("JSON numbers read back exactly") {
  CHECK(json_of(0.1) == "0.1");
  CHECK(json_of(0.1F) == "0.1");
  CHECK(json_of(0.1 + 0.2) == "0.30000000000000004");
  CHECK(json_of(std::numeric_limits<std::uint64_t>::max()) == "18446744073709551615");
  CHECK(json_of(std::array{1.0, std::nan(""), -HUGE_VAL}) == "[1, null, null]");
  CHECK(json_of(std::vector<std::optional<int>>{3, std::nullopt}) == "[3, null]");
  std::mt19937_64 random(1);
  int inexact = 0;
  for (int round = 0; round < 2000; ++round) {
    const auto number = std::bit_cast<double>(random());
    if (std::isfinite(number) && std::strtod(json_of(number).c_str(), nullptr) != number) ++inexact;
  }
  CHECK(inexact == 0);
}

TEST_CASE("JSON text is valid whatever the bytes") {
  CHECK(json_of(std::string("\0\x1F\té😀", 9)) == R"("\u0000\u001f\té😀")");
  // A stray tail, an overlong slash, a surrogate, a code past Unicode, and a sequence cut short.
  CHECK(json_of("\x80|\xC0\xAF|\xED\xA0\x80|\xF4\x90\x80\x80|\xE4\xB8") ==
        "\"\uFFFD|\uFFFD\uFFFD|\uFFFD\uFFFD\uFFFD|\uFFFD\uFFFD\uFFFD\uFFFD|\uFFFD\"");
}
