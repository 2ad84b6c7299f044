#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <vector>

#include <zui/ui/widgets/timeline_data.hpp>

#include "support/catch.hpp"
#include "timeline/span_row.hpp"

namespace zui::test {
namespace {

struct Times {
  double begin;
  double end;
};

TimelineData one_lane(const std::vector<Times>& spans) {
  TimelineData data;
  data.add_lane({});
  for (const Times& span : spans) data.add_span(0, "x", span.begin, span.end);
  return data;
}

std::vector<int> depths(const TimelineData& data) {
  std::vector<int> found;
  found.reserve(data.size());
  for (SpanIndex at = 0; at < data.size(); ++at) {
    found.push_back(static_cast<int>(data.span(at).depth));
  }
  return found;
}

}  // namespace

TEST_CASE("spans are nested whatever their order") {
  const TimelineData data = one_lane({{2, 3}, {5, 10}, {1, 5}, {0, 10}, {10, 11}});
  CHECK(depths(data) == std::vector{2, 1, 1, 0, 0});
  CHECK(data.span(0).parent == 2U);
  CHECK(data.span(1).parent == 3U);
  CHECK(!data.span(4).parent);
  CHECK(data.first_time() == 0);
  CHECK(data.last_time() == 11);
}

TEST_CASE("overlapping, equal and empty spans get a place") {
  // The third lies in the second, so it does not move up into the row that the first has left.
  const TimelineData overlapping = one_lane({{0, 10}, {5, 20}, {12, 15}});
  CHECK(depths(overlapping) == std::vector{0, 1, 2});
  CHECK(!overlapping.span(1).parent);
  CHECK(depths(one_lane({{0, 1}, {0, 1}, {0, 1}})) == std::vector{0, 1, 2});
  CHECK(depths(one_lane({{0, 2}, {0, 0}, {1, 1}, {1, 1}, {2, 2}})) == std::vector{0, 1, 1, 1, 0});
  // 0.1 + 0.2 is a little over 0.3.
  const TimelineData rounded = one_lane({{0, 0.3}, {0.1, 0.1 + 0.2}, {0.3, 1}, {0.3, 0.5}});
  CHECK(depths(rounded) == std::vector{0, 1, 0, 1});
  CHECK(rounded.span(1).parent == 0U);
  CHECK(depths(one_lane({{1e9, 1e9 + 2e-6}, {1e9 + 1e-6, 1e9 + 3e-6}})) == std::vector{0, 1});
}

TEST_CASE("bad times keep their index and leave the rest alone") {
  TimelineData data = one_lane({{NAN, 1}, {4, 2}, {-unfinished, 1}, {3, NAN}, {unfinished, 9}});
  CHECK(data.add_marker(0, "m", unfinished) == 5);
  CHECK(data.span(1).begin == 2);
  CHECK(data.first_time() == 2);
  CHECK(data.last_time() == 4);
  CHECK(data.name(5) == "m");
  CHECK_THROWS_AS(data.span(6), std::out_of_range);
  CHECK_THROWS_AS(data.add_span(1, "x", 0, 1), std::out_of_range);
}

TEST_CASE("an unfinished span holds what follows until it ends") {
  TimelineData data = one_lane({{0, unfinished}, {1, 2}, {5, 6}});
  CHECK(depths(data) == std::vector{0, 1, 1});
  CHECK(data.last_time() == 6);
  data.set_end(0, 3);
  CHECK(data.name(2) == "x");
  CHECK(depths(data) == std::vector{0, 1, 0});
}

TEST_CASE("timeline data is a value") {
  TimelineData data = one_lane({{0, 1}});
  TimelineData copy = data;
  data = {};
  copy.add_span(0, "x", 0, 2, rgb(0xFF0000));
  copy.add_marker(0, "y", 1);
  CHECK(data.size() == 0);
  CHECK(copy.distinct_names() == 2);
  CHECK(copy.span(1).name_index == copy.span(0).name_index);
  CHECK(copy.span(2).marker);
  CHECK(depths(copy) == std::vector{1, 0, 0});
}

TEST_CASE("adding bit by bit gives the rows that adding at once does") {
  std::mt19937 random(7);
  std::vector<Times> spans;
  TimelineData live = one_lane({});
  for (int at = 0; at < 600; ++at) {
    const double begin = at - static_cast<double>(random() % 90);
    spans.push_back({begin, begin + static_cast<double>(random() % (at % 9 == 0 ? 80 : 4))});
    live.add_span(0, "x", spans.back().begin, spans.back().end);
    if (random() % 5 == 0) live.arrange();
  }
  const std::vector<int> rows = depths(live);
  CHECK(rows == depths(one_lane(spans)));
  int clashes = 0;
  for (std::size_t a = 0; a < spans.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (spans[a].begin >= spans[b].end || spans[b].begin >= spans[a].end) continue;
      const bool inside = spans[b].begin <= spans[a].begin && spans[a].end <= spans[b].end;
      if (rows[a] == rows[b] || (inside && rows[a] < rows[b])) ++clashes;
    }
  }
  CHECK(clashes == 0);
}

TEST_CASE("a row's runs are those that a scan finds") {
  std::mt19937 random(3);
  const auto length = [&] { return std::ldexp(1.3, static_cast<int>(random() % 9) - 10); };
  detail::SpanRow row;
  for (const std::uint32_t keep : {0U, 1U, 4096U, 64U, 4097U, 5000U}) {
    row.truncate(keep);
    while (row.size() < 6000) {
      const double begin = (row.size() > 0 ? row.spans().back().end : -100.01) + length();
      row.append({begin, begin + length()});
    }
    const auto spans = row.spans();
    for (const double cell : {1.0 / 512, 0.25, 4.0, 256.0}) {
      const detail::Positions range{static_cast<std::uint32_t>(random() % 3000), 5990};
      std::vector<std::uint32_t> expected{range.first};
      for (std::uint32_t at = range.first + 1; at < range.last; ++at) {
        const auto& a = spans[at - 1];
        const auto& b = spans[at];
        if (std::floor(a.begin / cell) != std::floor(b.begin / cell) ||
            std::max(a.end - a.begin, b.end - b.begin) >= cell) {
          expected.push_back(at);
        }
      }
      expected.push_back(range.last);
      std::vector<std::uint32_t> starts;
      row.find_runs(range, detail::coarseness_for(cell * 1.5), starts);
      CHECK(starts == expected);
    }
  }
}

}  // namespace zui::test
