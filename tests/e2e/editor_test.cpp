// The real program: in a window driven by xdotool, and headless.

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include <zui/gltf/recovery.hpp>

#include "editor/two_cubes.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

constexpr std::uint32_t outline_color = 0xFFA23A;
constexpr std::uint32_t active_handle_color = 0xFFD83D;

Outcome headless(Words arguments, std::string_view script = {}, const Words& environment = {}) {
  arguments.insert(arguments.begin(), {ZUI_EDITOR, "--headless", "--no-config", "--script", "-"});
  return run_program(arguments, script, environment);
}

bool has_vulkan() {
  const Outcome outcome = headless({"--validate"});
  const bool missing = outcome.status != 0 && contains(outcome.errors, "Vulkan");
  if (missing) skip(outcome.errors);
  return !missing;
}

void check_one_message(const Outcome& outcome, std::string_view part) {
  INFO(outcome.errors);
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.errors, part));
  CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  CHECK(outcome.output.empty());
}

/// The editor in a real window, on two cubes.
struct Window {
  ScratchFolder folder;
  std::string path = write_two_cubes(folder.path("scene.gltf"));
  std::string recording = folder.path("recording.txt");
  Desktop desktop{{.size = {2560, 1440}}};
  std::unique_ptr<Process> editor = desktop.start(
      {ZUI_EDITOR, path, "--size", "1280x680", "--validate", "--no-config", "--record", recording});
  std::string id = desktop.wait_for_window(*editor);

  /// Where a point of the X axis shows in a window of this size.
  Vec2d on_screen(double x) const {
    const Outcome outcome =
        headless({path, "--size", "1280x680"}, "move world " + json(x).dump() + " 0 0\nstate\n");
    const json pointer = json::parse(outcome.output)["pointer"];
    return {pointer[0], pointer[1]};
  }
  void move(Vec2d to) const { desktop.move_pointer(id, (to + Vec2d{0.5, 0.5}).as<std::int32_t>()); }
  bool shows(std::uint32_t color) const {
    return std::ranges::count(desktop.screenshot(desktop.area_of(id)).pixels, color) > 20;
  }
  bool edited() const { return contains(desktop.xdotool({"getwindowname", id}), "•"); }
  json saved_cube() const { return json::parse(read_text(path))["nodes"][0]; }
};

}  // namespace

TEST_CASE("in a window: pick, drag, release outside, undo, redo and save") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const Window window;
  const Desktop& desktop = window.desktop;
  const json before = json::parse(read_text(window.path));

  // The handle is held at `grip` along the X axis, and taken to `end`, past the window's edge.
  const Vec2d origin = window.on_screen(0);
  const double pixels_per_metre = (window.on_screen(0.01).x - origin.x) / 0.01;
  const double grip = 45 / pixels_per_metre;
  double end = 1;
  while (window.on_screen(end).x < 1300 && window.on_screen(end).y < 700) end += 0.5;
  const Vec2d grip_point = window.on_screen(grip);
  const Vec2d end_point = window.on_screen(end);

  window.move(origin);
  CHECK_FALSE(window.shows(outline_color));
  desktop.xdotool({"click", "1"});
  REQUIRE(eventually([&] { return window.shows(outline_color); }));
  window.move(grip_point);
  REQUIRE(eventually([&] { return window.shows(active_handle_color); }));

  desktop.xdotool({"mousedown", "1"});
  window.move((grip_point + end_point) * 0.5);
  window.move(end_point);
  desktop.xdotool({"mouseup", "1"});
  REQUIRE(eventually([&] { return window.edited(); }));
  window.move(origin);
  desktop.xdotool({"key", "ctrl+z"});
  REQUIRE(eventually([&] { return !window.edited(); }));
  desktop.xdotool({"key", "ctrl+shift+z"});
  REQUIRE(eventually([&] { return window.edited(); }));
  desktop.xdotool({"key", "ctrl+s"});
  REQUIRE(eventually([&] { return !window.edited(); }));

  // The pointer lies on whole pixels, at both ends.
  json after = json::parse(read_text(window.path));
  const json moved = after["nodes"][0]["translation"];
  CHECK(moved[0].get<double>() == Approx(end - grip).margin(1.5 / pixels_per_metre));
  CHECK((moved[1] == 0 && moved[2] == 0));
  after["nodes"][0].erase("translation");
  CHECK(after == before);

  desktop.close_window();
  CHECK(window.editor->wait() == 0);
  CHECK(window.editor->errors().empty());
}

TEST_CASE("in a window: closing with an unsaved edit asks first") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const Window window;
  window.move(window.on_screen(0));
  window.desktop.xdotool({"click", "1"});
  REQUIRE(eventually([&] { return window.shows(outline_color); }));
  window.desktop.xdotool({"key", "Delete"});
  REQUIRE(eventually([&] { return window.edited(); }));

  constexpr PixelVec corner{2, 300};
  const auto corner_color = [&] {
    return window.desktop.screenshot(window.desktop.area_of(window.id)).at(corner);
  };
  const std::uint32_t undimmed = corner_color();
  window.desktop.close_window();
  REQUIRE(eventually([&] { return corner_color() != undimmed; }));
  window.desktop.xdotool({"key", "Return"});
  CHECK(window.editor->wait() == 0);
  CHECK(window.saved_cube()["name"] == "Other");
}

TEST_CASE("in a window: when it or the display is lost, the last edit is offered next time") {
  // One destroys the window without asking, and with it the surface. The other cuts the connection.
  const std::string loss = GENERATE("windowclose", "windowkill");
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const ScratchFolder folder;
  const Desktop desktop;
  const auto editor =
      desktop.start({ZUI_EDITOR, write_two_cubes(folder.path("scene.gltf")), "--size", "800x500"},
                    {settings_in(folder.path())});
  const std::string id = desktop.wait_for_window(*editor);
  const auto edited = [&] { return contains(desktop.xdotool({"getwindowname", id}), "•"); };
  // The first edit is autosaved at once, and the later ones would wait for seconds.
  desktop.xdotool({"key", "ctrl+a", "ctrl+d"});
  REQUIRE(eventually(edited));
  desktop.xdotool({"key", "ctrl+z"});
  REQUIRE(eventually([&] { return !edited(); }));
  desktop.xdotool({"key", "ctrl+a", "Delete"});
  REQUIRE(eventually(edited));
  desktop.xdotool({loss, id});
  CHECK(editor->wait() == 1);
  INFO(loss << ": " << editor->errors());

  const auto offers = gltf::claim_autosaves(folder.path("zui-editor/recovery"));
  REQUIRE(offers.size() == 1);
  CHECK(offers[0].load().value().scene.size() == 0);
}

TEST_CASE("what is recorded in a window ends in the same scene when replayed headless") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const Window window;
  const Desktop& desktop = window.desktop;
  const Vec2d origin = window.on_screen(0);
  window.move(origin);
  desktop.xdotool({"click", "1"});
  REQUIRE(eventually([&] { return window.shows(outline_color); }));

  // Turn the cube, and then move a copy of it.
  const auto drag = [&](Vec2d from, Vec2d by) {
    window.move(from);
    desktop.xdotool({"mousedown", "1"});
    for (const double part : {0.3, 0.7, 1.0}) window.move(from + by * part);
    desktop.xdotool({"mouseup", "1"});
  };
  desktop.xdotool({"key", "e"});
  drag(origin + Vec2d{20, -30}, {45, 25});
  desktop.xdotool({"key", "w", "ctrl+d"});
  drag(origin, {-70, 40});
  REQUIRE(eventually([&] { return window.edited(); }));
  desktop.xdotool({"key", "ctrl+s"});
  REQUIRE(eventually([&] { return !window.edited(); }));
  desktop.close_window();
  REQUIRE(window.editor->wait() == 0);
  const json live = json::parse(read_text(window.path));
  REQUIRE(live["nodes"].size() == 3);
  CHECK((live["nodes"][0].contains("rotation") && live["nodes"][2].contains("translation")));

  const ScratchFolder elsewhere;
  const std::string again = write_two_cubes(elsewhere.path("scene.gltf"));
  const Outcome replay = headless({again}, read_text(window.recording));
  CHECK((replay.status == 0 && replay.errors.empty()));
  CHECK(json::parse(read_text(again)) == live);
}

TEST_CASE("headless, a click picks through the renderer") {
  if (!has_vulkan()) return;
  const ScratchFolder folder;
  const Outcome outcome =
      headless({write_two_cubes(folder.path("scene.glb")), "--validate"},
               "move world -4 0 0\nclick\nkeydown shift\nmove world 0 0 0\nclick\nstate\n");
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  CHECK(json::parse(outcome.output)["selection"] == json{"Other", "Cube"});
}

TEST_CASE("a file that cannot be opened gives one message and status 1") {
  const ScratchFolder folder;
  const std::string whole = read_text(write_two_cubes(folder.path("whole.glb")));
  for (const std::string& path :
       {folder.path("missing.glb"), folder.write("empty.glb", ""),
        folder.write("text.gltf", "Dear reader,"),
        folder.write("truncated.glb", whole.substr(0, whole.size() / 2)), folder.path()}) {
    check_one_message(headless({path}), path);
    check_one_message(run_program({ZUI_EDITOR, path}), path);
  }
}

TEST_CASE("in a window: a file whose fault is found late gives one message and status 1") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const ScratchFolder folder;
  std::string text = R"({"asset": {"version": "2.0"}, "nodes": [)";
  for (int node = 0; node < 500'000; ++node) text += R"({"translation": [1.5, 2.5, 3.5]},)";
  const std::string path = folder.write("truncated.gltf", text);
  const Desktop desktop;
  const auto editor = desktop.start({ZUI_EDITOR, path, "--no-config"});
  const int status = editor->wait();
  check_one_message({.status = status, .errors = editor->errors()}, path);
}

TEST_CASE("a save past the limit on a file's size gives a message, and leaves the old file") {
  if (!on_linux("Windows has no such limit")) return;
  const ScratchFolder folder;
  const std::string path = write_two_cubes(folder.path("scene.gltf"));
  const std::string before = read_text(path);
  check_one_message(run_program({"sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh", ZUI_EDITOR, path,
                                 "--headless", "--no-config", "--script", "-"},
                                "select Cube\nkey delete\nsave\n"),
                    "file too large");
  CHECK(read_text(path) == before);
  CHECK(folder.files().size() == 1);
}

TEST_CASE("no display, or no Vulkan device, gives one message and status 1") {
  if (!on_linux("it hides the display and the drivers from Linux")) return;
  const ScratchFolder folder;
  check_one_message(run_program({ZUI_EDITOR, "--no-config"}), "display");
  const std::string none = folder.path("no-driver.json");
  check_one_message(headless({"--screenshot", folder.path("shot.png")}, "",
                             {"VK_DRIVER_FILES=" + none, "VK_ICD_FILENAMES=" + none}),
                    "Vulkan");
}

}  // namespace zui::test
