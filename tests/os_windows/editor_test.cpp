#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <zui/base/text.hpp>

#include "support/catch.hpp"
#include "support/desktop.hpp"
#include "support/process.hpp"

using namespace zui::test;
using nlohmann::json;

namespace {

std::string tear_off(const std::string& tab) {
  return "move " + tab + "\npress right\nrelease right\nclick New window\n";
}

/// What the editor prints, with its example open.
std::vector<json> play(const std::string& script,
                       const std::vector<std::string>& options = {"--no-config", "--validate"},
                       const Words& environment = {}) {
  std::vector<std::string> line{ZUI_EDITOR, "--headless", "--size", "900x600", "--script", "-"};
  line.insert(line.end(), options.begin(), options.end());
  const Outcome outcome = run_program(line, script, environment);
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  std::vector<json> lines;
  for (std::string_view rest = outcome.output; !rest.empty();) {
    lines.push_back(json::parse(zui::take_line(rest)));
  }
  return lines;
}

}  // namespace

TEST_CASE("the editor picks, drags, edits and undoes with its viewport and inspector torn off") {
  const std::vector<json> out =
      play("select Bench\nstate Bench\n" + tear_off("to Inspector") + tear_off("to Scene") + R"(
windows
window Inspector
click Position/X
key ctrl+a
type 20
key enter
window Scene
resize 400 300
scale 1.5
key f
move handle move-x
press
move by 30 0
release
state Bench
window Inspector
key ctrl+z
expect Position/X 20
window Scene
select
move world 20 0.45 0
click
state Bench
close
window Inspector
close
key ctrl+z
windows
state Bench
)");
  REQUIRE(out.size() == 6);
  const auto x_in = [](const json& state) {
    return state["entities"][0]["translation"][0].get<double>();
  };
  CHECK(out[1].size() == 3);
  CHECK(x_in(out[2]) != 20);
  CHECK(out[2]["undo"] == 2);
  CHECK(out[2]["viewport"][2].get<double>() == Approx(392).margin(1));
  CHECK(out[3]["selection"].size() == 1);
  CHECK(out[4].size() == 1);
  CHECK(out[5]["viewport"] == out[0]["viewport"]);
  CHECK(x_in(out[5]) == x_in(out[0]));
}

TEST_CASE("closing a window during a drag in it cancels the drag") {
  const std::vector<json> out = play("select Bench\nstate Bench\n" + tear_off("to Scene") + R"(
window Scene
key f
move handle move-x
press
move by 40 0
state Bench
close
move by 1 0
release
state Bench
)");
  REQUIRE(out.size() == 3);
  CHECK(out[1]["entities"] != out[0]["entities"]);
  CHECK(out[2]["entities"] == out[0]["entities"]);
  CHECK(out[2]["undo"] == 0);
}

TEST_CASE("a script follows the pointer to the window that has the viewport") {
  const std::vector<json> out = play("select Bench\n" + tear_off("to Scene") + R"(
window @0
move to Outliner/Scene
move handle move-x
press
move by 40 0
release
state Bench
select
window @0
move world 0 0 0
tree
state Bench
)");
  REQUIRE(out.size() == 3);
  CHECK(out[0]["undo"] == 1);
  CHECK(out[1]["name"] == "Scene");
  CHECK(out[2]["pointer"] != out[0]["pointer"]);
}

TEST_CASE("with several viewports, each window has its own tools, camera and handles") {
  const std::vector<json> out =
      play("click View\nclick Four viewports\nselect Bench\n" + tear_off("to Scene 2") + R"(
window @0
expect "Viewport tools"
move to Viewport
window Scene 2
expect "Viewport tools"
resize 600 400
camera ortho 0 0 9 0 0 0 10
move world 0 5 0
state Bench
tree
)");
  REQUIRE(out.size() == 2);
  const std::vector<double> view = out[0]["viewport"];
  CHECK(view[2] == Approx(592).margin(1));
  CHECK(out[0]["pointer"][0].get<double>() == Approx(300).margin(0.5));
  CHECK(out[0]["pointer"][1].get<double>() == Approx(view[1]).margin(0.5));
  CHECK(out[1]["name"] == "Scene 2");
}

TEST_CASE("the editor's top bar shows its title and all its buttons at any width") {
  for (const int width : {640, 859, 860}) {
    CAPTURE(width);
    const json tree =
        play("select Bench\nkey delete\nresize " + std::to_string(width) + " 400\ntree\n",
             {"--no-config"})
            .at(0);
    const auto rect_of = [&](std::string_view name) -> std::vector<double> {
      const json& nodes = tree["children"];
      const auto found = std::find_if(nodes.begin(), nodes.end(),
                                      [&](const json& node) { return node["name"] == name; });
      REQUIRE(found != nodes.end());
      return (*found)["rect"];
    };
    CHECK(rect_of("Commands")[0] + rect_of("Commands")[2] <= width - 10);
    CHECK(rect_of("Untitled")[2] > 45);
    CHECK(rect_of("• edited")[2] > 45);
  }
}

TEST_CASE("the editor replays its recording of two windows") {
  const ScratchFolder folder;
  const std::string recording = folder.path("recording");
  const std::string script = tear_off("to Inspector") + "window Inspector\nclick Inspector\n";
  play(script, {"--no-config", "--record", recording});
  CHECK(play(read_text(recording) + "windows\n").at(0).size() == 2);
}

TEST_CASE("a headless run keeps a torn-off window's size at any UI scale") {
  const ScratchFolder folder;
  const Words home{"XDG_CONFIG_HOME=" + folder.path(), "APPDATA=" + folder.path()};
  const std::string size = "window Inspector\ntree\n";
  const json first = play("key ctrl+=\n" + tear_off("to Inspector") + size, {}, home).at(0)["rect"];
  const json again = play(size, {}, home).at(0)["rect"];
  for (const std::size_t side : {2U, 3U}) {
    CHECK(again[side].get<double>() == Approx(first[side].get<double>()).margin(1));
  }
}

TEST_CASE("in a real window, the camera turns on past the screen's edge") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const bool torn_off = GENERATE(false, true);
  const std::string button = GENERATE("2", "3");
  CAPTURE(torn_off, button);
  const Desktop desktop;
  const ScratchFolder folder;
  const std::string recording = folder.path("recording");
  if (torn_off) {
    desktop.run({ZUI_EDITOR, "--headless", "--script", "-"},
                tear_off("to Scene") + "window Scene\nresize 320 300\nposition 700 100\n");
  }
  const auto editor = desktop.start({ZUI_EDITOR, "--size", "640x400", "--record", recording});
  const std::string window = desktop.find_window(torn_off ? "^Scene$" : "ZUI Editor$");
  // It has drawn, so its windows are in their places.
  REQUIRE(eventually(
      [&] { return desktop.screenshot(desktop.area_of(window)).at({1, 100}) == 0x121316; }));
  const auto pointer_x = [&] { return std::stoi(desktop.xdotool({"getmouselocation"}).substr(2)); };
  desktop.move_pointer(window, {200, 280});
  const int start = pointer_x();
  desktop.xdotool({"mousedown", button, "mousemove_relative", "10", "0"});
  for (int lap = 0; lap < 3; ++lap) {
    desktop.xdotool({"mousemove_relative", "--", "-1", "0", "mousemove_relative", "2000", "0"});
    REQUIRE(eventually([&] { return pointer_x() == 640; }));
  }
  desktop.xdotool({"mousemove_relative", "7", "0", "mouseup", button});
  CHECK(eventually([&] { return pointer_x() == start; }));
  desktop.xdotool({"key", "ctrl+q"});
  REQUIRE(editor->wait() == 0);

  // The viewport has had the whole way, and nothing of the jumps.
  const std::string script = read_text(recording);
  const std::size_t last_move = script.rfind("\nmove ", script.find("\nrelease"));
  zui::Vec2d end;
  std::istringstream(script.substr(last_move + 6)) >> end.x >> end.y;
  CHECK(end.x == 200 + (1279 - start) + 2 * 639 + 7);
  CHECK(end.y == 280);
}
