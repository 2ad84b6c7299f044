#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <zui/base/text.hpp>

#include "support/catch.hpp"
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
      play("select Bench\nstate Bench\n" + tear_off("to Inspector") + tear_off("300 55") + R"(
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
  const std::vector<json> out = play("select Bench\nstate Bench\n" + tear_off("300 55") + R"(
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
