#include "trace/viewer.hpp"

#include <filesystem>

#include "usability/support.hpp"

namespace zui::test {
namespace {

using testing::Harness;
using testing::Query;

constexpr std::string_view frames = R"([
{"ph":"X","name":"frame","ts":1000,"dur":16000,"args":{"number":1}},
{"ph":"X","name":"update","ts":2000,"dur":4500,"args":{"level":{"name":"Harbour"}}},
{"ph":"X","name":"frame","ts":17000,"dur":20000,"args":{"number":2}},
{"ph":"B","name":"update frame","ts":18000}, {"ph":"E","ts":18250,"args":{"ok":true}},
{"ph":"b","name":"fetch","id":1,"ts":3000}, {"ph":"e","name":"fetch","id":1,"ts":9000},
{"ph":"C","name":"heap","ts":1000,"args":{"used":5}},
{"ph":"C","name":"heap","ts":20000,"args":{"used":8}}])";

struct TraceWindow : InScratchFolder {
  void open(std::string_view content) {
    viewer.open(scratch.write("trace.json", content));
    ui.settle();
  }
  Words cells(const std::string& zone, const std::string& table = "Zones") const {
    const SemanticNode row = ui.find(Query(Role::Row, zone).within(ui.find({Role::Table, table})));
    Words values;
    for (const char* name : {"Zone", "Count", "Total", "Self"})
      values.push_back(ui.value(Query(Role::Cell, name).within(row)));
    return values;
  }
  void find(std::string_view text) {
    ui.key("ctrl+f");
    ui.key("ctrl+a");
    ui.type(text);
  }

  trace::Viewer viewer{[] {}};
  Harness ui{[this](Ui& frame) { viewer.show(frame); },
             {.size = {1280, 800}, .busy = [this] { return viewer.busy(); }}};
};

TEST_CASE_METHOD(TraceWindow, "the tables give each zone's times in milliseconds") {
  open(frames);
  CHECK(cells("frame") == Words{"frame", "2", "36.000", "31.250"});
  CHECK(cells("update frame") == Words{"update frame", "1", "0.250", "0.250"});
  CHECK_FALSE(ui.exists({Role::Row, "fetch"}));
  ui.click({Role::Tab, "Async"});
  CHECK(cells("fetch", "Async zones") == Words{"fetch", "1", "6.000", "6.000"});
}

TEST_CASE_METHOD(TraceWindow, "a zone's row leads to its longest span, and then to all of them") {
  open(frames);
  ui.click({Role::Row, "frame"});
  CHECK(ui.value({Role::Group, "number"}) == "2");
  CHECK(ui.value({Role::Group, "Timestamp"}) == "17000 µs");
  ui.key("enter");
  CHECK(ui.exists("2 of 2"));
}

TEST_CASE_METHOD(TraceWindow, "times finer than a microsecond are not rounded") {
  open(R"([{"ph":"X","name":"a","ts":0,"dur":1.5},{"ph":"X","name":"b","ts":1,"dur":0.25}])");
  CHECK(cells("a") == Words{"a", "1", "0.00150", "0.00125"});
  open(R"([{"ph":"X","name":"a","ts":0,"dur":0.001}])");
  CHECK(cells("a") == Words{"a", "1", "0.000001", "0.000001"});
}

TEST_CASE_METHOD(TraceWindow, "several zones stay selected while the timeline follows the last") {
  open(frames);
  ui.click({Role::Row, "frame"});
  ui.key("shift+down");
  CHECK(ui.value({Role::Group, "level.name"}) == "Harbour");
  CHECK(ui.find({Role::Row, "frame"}).selected == true);
  CHECK(ui.find({Role::Row, "update"}).selected == true);
}

TEST_CASE_METHOD(TraceWindow, "a script reads zones that are out of view") {
  std::string text = "[";
  for (int at = 1; at <= 60; ++at) {
    const std::string number = std::to_string(at);
    text.append(R"({"ph":"X","ts":0,"name":"z/)").append(number);
    text.append(R"(","dur":)").append(number).append("},");
  }
  open(text);
  REQUIRE_FALSE(ui.exists("Zones/z/1"));
  ui.play("move 5 7\nexpect Zones/z/1/Total 0.001\nexpect Zones/z/60/Self 0.001");
  CHECK(ui.driver().pointer() == Vec2d{5, 7});
  CHECK_THROWS(ui.play("expect Zones/z/1"));
  CHECK_THROWS(ui.play("expect Zones/z/1/Total 0.002"));
  CHECK_THROWS(ui.play("expect Zones/z/61/Count 1"));
}

TEST_CASE_METHOD(TraceWindow, "the narrowest window has room for the timeline and all columns") {
  open(frames);
  ui.play("resize 640 360");
  find("frame");
  CHECK(ui.rect({Role::TextField, "Find"}).width >= 100);
  CHECK(ui.rect({Role::Panel, "Timeline"}).width >= 270);
  CHECK(ui.rect("Zones/frame/Self").right() <= 640);
}

TEST_CASE_METHOD(TraceWindow, "a path is kept in a form that serves from another folder") {
  const std::string path = scratch.write("near.json", frames);
  viewer.open(std::filesystem::relative(path).string());
  ui.settle();
  const std::filesystem::path kept = viewer.document()->absolute_path;
  CHECK(kept.is_absolute());
  CHECK(std::filesystem::equivalent(kept, path));
}

TEST_CASE_METHOD(TraceWindow, "search steps through names and arguments") {
  open(frames);
  find("FRAME");
  CHECK(ui.exists("3 matches"));
  ui.key("enter");
  CHECK(ui.value({Role::Group, "number"}) == "1");
  ui.key("shift+f3");
  CHECK(ui.exists("3 of 3"));
  CHECK(ui.value({Role::Group, "ok"}) == "true");
  CHECK(ui.find({Role::Row, "update frame"}).selected == true);
  find("harb");
  ui.key("enter");
  CHECK(ui.value({Role::Group, "level.name"}) == "Harbour");
}

TEST_CASE_METHOD(TraceWindow, "a damaged file leaves the open trace, and a good one replaces it") {
  open(frames);
  ui.click({Role::Row, "update frame"});
  open("[\n{]");
  CHECK(contains(ui.dump(), "trace.json: line 2, column 2: expected a name"));
  CHECK(cells("frame").at(1) == "2");

  ui.push(
      FileDropEvent{{scratch.write("other.json", R"([{"ph":"X","name":"frame","ts":0,"dur":5})")}});
  ui.settle();
  CHECK(cells("frame") == Words{"frame", "1", "0.005", "0.005"});
  CHECK(ui.exists({Role::Section, "Trace"}));
  CHECK(viewer.title() == "other.json");
}

TEST_CASE_METHOD(TraceWindow, "only a tall async lane starts collapsed") {
  std::string text = R"([{"ph":"b","cat":"one","ts":9},)";
  for (int at = 0; at < 13; ++at) text += R"({"ph":"b","cat":"many","ts":0},{"ph":"B","ts":0},)";
  open(text);
  const auto expanded = [&](const char* lane) { return ui.find({Role::TreeItem, lane}).expanded; };
  CHECK(expanded("Thread") == true);
  CHECK(expanded("Async: many") == false);
  CHECK(expanded("Async: one") != false);
}

TEST_CASE("a load that is cancelled or overtaken gives nothing") {
  const ScratchFolder scratch;
  trace::Loader loader([] {});
  loader.open(scratch.write("first.json", frames));
  loader.cancel();
  CHECK_FALSE(loader.busy());
  loader.open(scratch.path("missing.json"));
  loader.open(scratch.write("last.json", "[]"));
  std::optional<trace::Loader::Outcome> outcome;
  REQUIRE(eventually([&] { return (outcome = loader.take()).has_value(); }));
  CHECK(outcome->value()->path == scratch.path("last.json"));
  CHECK_FALSE(loader.take());
}

TEST_CASE_METHOD(TraceWindow, "the viewer passes the audit, and a counter is a plot") {
  CHECK_THAT(audit(ui), testing::has_no_findings());
  open(frames);
  CHECK(ui.exists({Role::Plot, "heap"}));
  ui.click({Role::Row, "update"});
  CHECK_THAT(audit(ui), testing::has_no_findings());
}

TEST_CASE("the viewer survives random input") {
  const InScratchFolder folder;
  const auto make = [] {
    auto viewer = std::make_shared<trace::Viewer>([] {});
    viewer->open("");
    return testing::MonkeySubject{.ui = [viewer](Ui& ui) { viewer->show(ui); },
                                  .harness = {.busy = [viewer] { return viewer->busy(); }}};
  };
  check_with_monkeys(
      make, 1,
      {.gestures = 200,
       .extra_gestures = {{"key ctrl+r"}, {"key ctrl+f", "type s", "key f3"}, {"key ctrl+e"}}});
}

TEST_CASE("zui-trace waits for its file, and fails if that cannot be read") {
  const ScratchFolder scratch;
  const auto run = [&](const std::string& file, std::string_view script = "") {
    return run_program(
        {ZUI_TRACE, scratch.path(file), "--headless", "--no-config", "--script", "-"}, script);
  };
  scratch.write("good.json", frames);
  scratch.write("cut.json", frames.substr(0, 100));
  const std::string damaged = scratch.write("damaged.json", "[{\"ph\" \"X\"}]");

  const Outcome good =
      run("good.json", "expect Zones/frame/Count 2\nexpect Zones/update/Self 4.500\n");
  CHECK(good.errors.empty());
  CHECK(good.status == 0);
  const Outcome cut = run("cut.json", "expect Zones/frame/Total 16.000\n");
  CHECK(contains(cut.errors, "cut.json: line 3, column 1: the file ends"));
  CHECK(cut.status == 0);
  for (const Outcome& outcome : {run("damaged.json"), run("good.json", "open " + damaged + '\n')}) {
    CHECK(contains(outcome.errors, "damaged.json: line 1, column 8: expected ':'"));
    CHECK(outcome.status == 1);
  }
  for (const char* file : {"missing.json", ""}) {
    const Outcome outcome = run(file);
    CHECK(contains(outcome.errors, "cannot open " + scratch.path(file)));
    CHECK(outcome.status == 1);
  }
}

}  // namespace
}  // namespace zui::test
