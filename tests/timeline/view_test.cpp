#include <cmath>
#include <random>

#include <zui/testing/audit.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "support.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

constexpr Color red = rgb(0xFF0000);
constexpr Color blue = rgb(0x0000FF);

TEST_CASE("one call shows a few spans, and follows their changes") {
  double end = 5;
  Harness h([&](Ui& ui) {
    timeline(ui, "Build", {{"Compile", 0, 4}, {"Parse", 1, 2}, {"Link", 4, end}, {"Bad", NAN, 1}});
    timeline(ui, "Events", {{.name = "Start", .begin = 2, .lane = "Log"}});
  });
  CHECK(h.rect({Role::Tree, "Build"}).height == 46);
  CHECK(h.rect("Parse").y == h.rect("Compile").y + 20);
  h.expect("Log/Start", "2 s");
  CHECK(!h.exists("Bad"));
  CHECK(testing::audit(h).empty());
  h.click("Link");
  end = 4.25;
  h.settle();
  h.expect("Link", "250 ms");
  CHECK(h.find("Link").selected == true);
}

TEST_CASE_METHOD(TimelineRig, "lanes stand in their order, under their groups") {
  data.add_lane({.name = "d", .group = "G", .order = 5});
  data.add_lane({.name = "e", .order = 2});
  data.add_lane({.name = "c", .group = "G", .order = 1});
  data.add_lane({.name = "?"});
  data.set_lane(3, {.name = "a"});
  h.settle();
  std::string order;
  for (const SemanticNode& lane : h.find_all(Role::TreeItem)) order += lane.name;
  CHECK(order == "aGcde");
}

TEST_CASE_METHOD(TimelineRig, "the lane at the top stays there as those above it grow") {
  for (int lane = 0; lane < 100; ++lane) data.add_lane({.name = "L" + std::to_string(lane)});
  h.settle();
  h.move({500, 200});
  h.wheel({0, -5});
  const Rect before = h.rect("L20");
  for (int depth = 0; depth < 9; ++depth) data.add_span(0, "x", 0, 1);
  h.settle();
  CHECK(h.rect("L20") == before);
}

TEST_CASE_METHOD(TimelineRig, "no span is lost, however small, and gaps stay empty") {
  std::mt19937 random(5);
  data.add_lane({});
  std::vector<bool> covered(1120);
  for (double time = 0; time < 99;) {
    data.add_span(0, "x", time, time + 1e-5, red);
    covered[static_cast<std::size_t>(std::lround(108 + 10 * time))] = true;
    time += random() % 500 == 0 ? 1.7 : 2e-4;
  }
  h.settle();
  REQUIRE(data.size() > 10'000);
  const std::vector<Color> line = pixels(at(0, 0).y);
  int lost = 0;
  int invented = 0;
  for (std::size_t x = 101; x < 1119; ++x) {
    if (covered[x] && line[x] != red && line[x - 1] != red) ++lost;
    if (line[x] == red && !covered[x] && !covered[x - 1]) ++invented;
  }
  CHECK(lost == 0);
  CHECK(invented == 0);
  CHECK(h.output().frame.ui.quads.size() < 1000);
}

TEST_CASE_METHOD(TimelineRig, "a sliver shows between long spans, and a match among thousands") {
  data.add_lane({});
  data.add_span(0, "long", 0, 30, blue);
  data.add_span(0, "sliver", 30, 30, red);
  data.add_span(0, "long", 30.0001, 60, blue);
  for (int at = 0; at < 20'000; ++at) {
    data.add_span(0, at == 10'001 ? "needle" : "hay", 60 + at * 1e-3, 60 + at * 1e-3 + 1e-4, blue);
  }
  h.settle();
  CHECK(std::ranges::count(pixels(36), red) == 1);
  options.search = "needle";
  h.settle();
  const std::vector<Color> line = pixels(36);
  CHECK(line[808] == rgb(0xFFC24B));
  CHECK(std::ranges::count(line, line[808]) == 1);
  CHECK(std::ranges::count(line, blue) == 0);
  h.move(at(65.0005, 0));
  CHECK(std::stoi(h.value("Nearby")) == Approx(100).margin(1));
}

TEST_CASE_METHOD(TimelineRig, "labels stay in view, and are cut at whole letters to fit") {
  data.add_lane({});
  data.add_span(0, "Outer", 0, 100);
  data.add_span(0, "éééééééééééééééééééééééééééééé", 50, 51);
  data.add_span(0, "Too narrow", 52, 52.1);
  data.add_span(0, std::string(1'000'000, 'm') + "\xFF", 53, 55);
  shown.axis.show({48, 58});
  h.settle();
  std::vector<TracedText> texts = h.texts(Query(Role::Tree));
  texts.pop_back();  // The lane's arrow.
  REQUIRE(texts.size() == 3);
  CHECK(texts[0].shown == "Outer");
  CHECK(texts[0].ink.x == Approx(104).margin(1));
  CHECK(texts[1].shown.ends_with("é…"));
  CHECK(texts[1].ink.right() == Approx(400).margin(7));
  CHECK(texts[2].shown.ends_with("m…"));
  CHECK(texts[2].ink.right() == Approx(798).margin(9));
  h.move({700, 56});
  CHECK(h.rect(Role::Tooltip).height < 100);
}

TEST_CASE_METHOD(TimelineRig, "microseconds are placed exactly a billion seconds from zero") {
  options.extent = {};
  shown.axis.options.per_second = 1e6;
  data.add_lane({});
  data.add_span(0, "All", 1e15, 1e15 + 100);
  data.add_span(0, "One", 1e15 + 40, 1e15 + 41, red);
  h.settle();
  h.expect("One", "1 µs");
  const std::vector<Color> line = pixels(at(0, 1).y);
  CHECK(std::ranges::find(line, red) - line.begin() == 508);
  CHECK(std::ranges::count(line, red) == 9);
}

TEST_CASE_METHOD(TimelineRig, "a stack 100,000 deep shows its last row on the right pixel") {
  data.add_lane({.name = "Deep"});
  for (int depth = 0; depth < 100'000; ++depth) data.add_span(0, "Call", 0, 100);
  shown.reveal(data.add_span(0, "Leaf", 10, 20));
  h.settle();
  CHECK(h.rect("Leaf") == Rect{208, 377, 99, 19});
  CHECK(h.find("Deep").visible.y == 24);
}

TEST_CASE_METHOD(TimelineRig, "a crowded view offers its long spans and the selected one by name") {
  data.add_lane({.name = "Main"});
  for (int at = 0; at < 5000; ++at) data.add_span(0, "Tiny", at * 0.01, at * 0.01 + 0.005);
  data.add_span(0, "Long", 60, 62);
  shown.selected = 77;
  h.settle();
  CHECK(h.exists("Main/Long"));
  CHECK(h.find("Main/Tiny").selected == true);
}

TEST_CASE("the card shows a span's times and what the caller adds") {
  Harness h([&](Ui& ui) {
    const auto more = [&](SpanIndex span) { label(ui, "Number " + std::to_string(span)); };
    timeline(ui, "Jobs", {{"Load", 0, 1}, {"Save", 1.5, 1.75}, {"Wait", 0.5, unfinished, "B"}},
             {.card = more});
  });
  h.hover("Save");
  h.expect("Start", "1.5 s");
  h.expect("Duration", "250 ms");
  CHECK(h.exists("Number 1"));
  h.hover("Wait");
  h.expect("Duration", "unfinished");
  h.move({400, 500});
  CHECK(!h.exists(Role::Tooltip));
}

TEST_CASE_METHOD(TimelineRig, "the playhead's label takes the place of the tick under it") {
  shown.playhead = 41;
  add_threads();
  std::string texts;
  for (const TracedText& text : h.texts("Playhead")) texts += text.shown + ',';
  CHECK(contains(texts, "20 s,"));
  CHECK(contains(texts, "41 s,"));
  CHECK(!contains(texts, ",40 s,"));
}

TEST_CASE("lanes' names that are cut short keep their ends") {
  Harness h([](Ui& ui) {
    timeline(ui, "Jobs", {{"a", 0, 1, "Background worker 1"}, {"b", 0, 1, "Background worker 2"}},
             {.name_width = 110});
  });
  std::string ends;
  for (const TracedText& text : h.texts("Jobs")) {
    if (text.shown.starts_with("Ba") && contains(text.shown, "…")) ends += text.shown.back();
  }
  CHECK(ends == "12");
}

TEST_CASE("two timelines on one axis line up") {
  TimelineState shown;
  Harness h([&](Ui& ui) {
    timeline(ui, "A", {{"Upper", 2, 4, "A long lane name"}}, {.axis = &shown.axis});
    timeline(ui, "B", {{"Lower", 2, 4, "B"}, {"Last", 8, 9, "B"}}, {.axis = &shown.axis});
  });
  CHECK(shown.axis.range() == AxisRange{2, 9});
  CHECK(h.rect("Upper").x == h.rect("Lower").x);
  CHECK(h.rect("Upper").width == h.rect("Lower").width);
}

TEST_CASE("every colour can be read in every theme, also under a range and in a search") {
  TimelineData data;
  data.add_lane({.name = "Hues"});
  data.add_lane({.name = "Greys"});
  for (int at = 0; at < 60; ++at) {
    data.add_span(0, "N" + std::to_string(at), at % 10, at % 10 + 1);
    const auto grey = static_cast<std::uint8_t>(at * 4);
    data.add_span(1, "Own", at % 10, at % 10 + 1, {grey, grey, grey, 255});
  }
  data.add_marker(0, "Mark", 1);
  for (const Theme& theme : {dark_theme(), light_theme(), high_contrast_theme()}) {
    for (const char* search : {"", "N1"}) {
      TimelineState shown;
      shown.range = {2, 8};
      shown.playhead = 9;
      Harness h([&](Ui& ui) { timeline(ui, "All", data, shown, {.search = search}); },
                {.context = {.theme = theme}});
      CHECK(to_string(testing::audit(h)) == "");  // NOLINT(readability-container-size-empty)
    }
  }
}

TEST_CASE_METHOD(TimelineRig, "odd sizes and values give a quiet picture") {
  add_threads();
  data.add_span(0, "Vast", -1e308, 1e308);
  shown.playhead = NAN;
  shown.range = {5, unfinished};
  shown.selected = 1000;
  shown.set_collapsed(0xFFFFFFFF, true);
  for (const Vec2d size : {Vec2d{1, 1}, Vec2d{30, 400}, Vec2d{400, 20}, Vec2d{1120, 400}}) {
    h.resize(size);
  }
  CHECK(!shown.selected);
  CHECK(h.rect("Vast").width > 1000);
}

TEST_CASE_METHOD(TimelineRig, "a steady frame allocates nothing, and idle is idle") {
  add_threads();
  options.search = "s";
  shown.range = {1, 2};
  h.hover("Physics");
  for (int frame = 0; frame < 5; ++frame) h.frame();
  const std::size_t before = allocation_count();
  h.frame();
  CHECK(allocation_count() == before);
  CHECK(!h.output().next_frame);
}

TEST_CASE("a span whose end is set after the timeline is declared is still painted") {
  TimelineData data;
  const SpanIndex load = data.add_span(data.add_lane({.name = "Main"}), "Load", 0, 1);
  data.add_span(0, "Parse", 0.2, 0.8);
  bool live = false;
  Harness h([&](Ui& ui) {
    timeline(ui, "Trace", data);
    if (live) data.set_end(load, 1);
  });
  const std::size_t quads = h.frame().frame.ui.quads.size();
  live = true;
  CHECK(h.frame().frame.ui.quads.size() == quads);
}

TEST_CASE("the selection of a listed span stays on it as others come and go") {
  std::vector<TimelineSpan> spans{{"A", 0, 1}, {"B", 1, 2}, {"C", 2, 3}};
  Harness h([&](Ui& ui) { timeline(ui, "Build", spans); });
  const auto selected = [&] {
    h.settle();
    return h.value({Role::Tree, "Build"});
  };
  h.click("B");
  spans.erase(spans.begin());
  CHECK(selected() == "B");
  spans[0].begin = 0.5;
  CHECK(selected() == "B");
  spans.erase(spans.begin());
  CHECK(selected().empty());
}

TEST_CASE_METHOD(TimelineRig,
                 "a search follows its text as it grows and shrinks, and search_also") {
  add_threads();
  const auto count = [&](std::string_view text) {
    options.search = text;
    h.settle();
    return shown.match_count();
  };
  CHECK(count("r") == 3);
  CHECK(count("ra") == 2);
  data.add_span(0, "Rate", 55, 56);
  CHECK(count("rat") == 1);
  CHECK(count("r") == 4);
  options.search_also = [](SpanIndex span) { return span == 1; };
  CHECK(count("r") == 5);
  options.search_also.reset();
  CHECK(count("r") == 4);
}

}  // namespace
}  // namespace zui::test
