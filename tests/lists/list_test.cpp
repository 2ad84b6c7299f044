#include <algorithm>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace zui {
namespace {

using testing::Harness;

/// The wheel's notches that scroll down by one pixel.
constexpr double pixel = -1.0 / 72;

std::string name_of(std::int64_t number) { return std::to_string(number); }

/// Rows of 24 pixels, named by their index, in a view of ten.
struct Plain {
  explicit Plain(RowIndex rows, ListOptions with = {}) : count(rows), options(with) {}

  void reveal(RowIndex row) {
    options.reveal = row;
    harness.settle();
  }
  float y(RowIndex row) const { return harness.rect(name_of(row)).y; }

  RowIndex count;
  ListOptions options;
  int rows_declared = 0;
  Harness harness{[this](Ui& ui) {
                    rows_declared = 0;
                    virtual_list(ui, "List", count, options, [&](RowIndex row) {
                      ++rows_declared;
                      semantics(ui, {.role = Role::ListItem, .name = name_of(row)});
                      set_text(ui, name_of(row));
                    });
                    options.reveal.reset();
                  },
                  {.size = {300, 240}}};
};

/// Rows with keys, named by them. When measured, a row is 10 to 70 pixels high, or it wraps.
struct Keyed {
  explicit Keyed(int count, ListOptions with = {}, bool wrap = false)
      : keys(numbers(0, count)), options(with), wraps(wrap) {}

  static std::vector<int> numbers(int first, int count) {
    std::vector<int> all(static_cast<std::size_t>(count));
    std::iota(all.begin(), all.end(), first);
    return all;
  }
  static float height_of(int key) { return static_cast<float>(10 + key * 37 % 61); }

  void declare(Ui& ui) {
    const auto key_at = [&](RowIndex row) { return keys.at(static_cast<std::size_t>(row)); };
    const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(key_at(row)); };
    const auto row_of = [&](RowKey key) -> std::optional<RowIndex> {
      const auto found = std::ranges::find(keys, static_cast<int>(key));
      if (found == keys.end()) return std::nullopt;
      return found - keys.begin();
    };
    virtual_list(ui, "List", {std::ssize(keys), key_of, row_of}, options, [&](RowIndex row) {
      semantics(ui, {.role = Role::ListItem, .name = name_of(key_at(row))});
      if (!wraps) return box(ui, {.height = height_of(key_at(row))});
      std::string text;
      for (int word = 0; word < 1 + key_at(row) % 23; ++word) text += "wrapped ";
      box(ui, {.width = grow()}, [&] { set_text(ui, text, {.overflow = Overflow::Wrap}); });
    });
    options.reveal.reset();
  }
  void reveal(RowIndex row) {
    options.reveal = row;
    harness.settle();
  }
  Rect rect(int key) const { return harness.rect(name_of(key)); }
  SemanticNode top() const { return harness.find_all(Role::ListItem).at(0); }

  std::vector<int> keys;
  ListOptions options;
  bool wraps;
  Harness harness{[this](Ui& ui) { declare(ui); }, {.size = {300, 240}}};
};

TEST_CASE("a list scrolls by one pixel however far down it is") {
  const RowIndex count = GENERATE(as<RowIndex>(), 10'000'000, std::numeric_limits<RowIndex>::max());
  Plain list(count);
  const RowIndex row = count - 10;
  list.reveal(row);
  CHECK(list.y(row) == 216);
  list.harness.wheel("List", {0, pixel});
  CHECK(list.y(row) == 215);
  CHECK(list.rows_declared == 11);
  list.harness.wheel("List", {0, -2 * pixel});
  CHECK(list.y(row) == 217);
}

TEST_CASE("a long turn of the wheel is exact and stops at either end") {
  Plain list(100'000);
  list.harness.wheel("List", {0, -1000});
  CHECK(list.y(3000) == 0);
  list.harness.wheel("List", {0, 500 + pixel});
  CHECK(list.y(1500) == -1);
  list.harness.wheel("List", {0, -1e300});
  CHECK(list.y(99'999) == 216);
  list.harness.wheel("List", {0, 1e300});
  CHECK(list.y(0) == 0);
}

TEST_CASE("revealing scrolls no further than it must") {
  Plain list(1000);
  list.reveal(9);
  CHECK(list.y(0) == 0);
  list.reveal(10);
  CHECK(list.y(10) == 216);
  list.reveal(500);
  list.reveal(100);
  CHECK(list.y(100) == 0);
  list.reveal(5000);
  CHECK(list.y(999) == 216);
  list.reveal(-1);
  CHECK(list.y(0) == 0);
}

TEST_CASE("a list that shrinks leaves no gap, and a short one has no bar") {
  Plain list(1000, {.reveal = 999});
  CHECK(list.harness.exists(Role::ScrollBar));
  list.count = 20;
  list.harness.settle();
  CHECK(list.y(19) == 216);
  list.count = 10;
  list.harness.settle();
  CHECK(list.y(0) == 0);
  CHECK_FALSE(list.harness.exists(Role::ScrollBar));
  list.count = 0;
  list.harness.settle();
  CHECK(list.rows_declared == 0);
}

TEST_CASE("a list takes the wheel from the frame in which it outgrows its view") {
  Plain list(5);
  list.harness.hover("2");
  list.count = 100;
  list.harness.frame();
  list.harness.wheel({0, -1});
  CHECK(list.y(3) == 0);
}

TEST_CASE("the bar and the keys reach the middle and both ends") {
  Plain list(10'000'010);
  // The thumb is 24 long, which leaves it 216 to travel.
  list.harness.drag(Vec2d{295, 12}, Vec2d{295, 120});
  CHECK(list.y(5'000'000) == 0);
  list.harness.drag(Vec2d{295, 120}, Vec2d{295, 400});
  CHECK(list.y(10'000'009) == 216);
  list.harness.key("home");
  list.harness.key("pagedown");
  list.harness.key("down");
  CHECK(list.y(10) == 0);
  list.harness.key("end");
  list.harness.key("up");
  CHECK(list.y(10'000'008) == 216);
}

TEST_CASE("a list follows its end until the user scrolls away") {
  Keyed list(3, {.measure_rows = GENERATE(false, true), .follow_end = true});
  const auto append = [&](int count) {
    for (const int key : Keyed::numbers(list.keys.back() + 1, count)) list.keys.push_back(key);
    list.harness.settle();
  };
  CHECK(list.rect(0).y == 0);
  append(500);
  CHECK(list.rect(502).bottom() == 240);
  list.harness.wheel("List", {0, -5 * pixel});
  append(7);
  CHECK(list.rect(502).bottom() == 245);
  list.harness.wheel("List", {0, -100});
  append(1);
  CHECK(list.rect(510).bottom() == 240);
}

TEST_CASE("rows that come and go above the view leave the same row on the same pixel") {
  Keyed list(1000, {.measure_rows = GENERATE(false, true), .reveal = 500});
  list.harness.wheel("List", {0, 7 * pixel});
  const SemanticNode before = list.harness.find("500");
  const std::vector<int> added = Keyed::numbers(5000, 100);
  list.keys.insert(list.keys.begin() + 20, added.begin(), added.end());
  list.harness.settle();
  CHECK(list.rect(500) == before.rect);
  CHECK(list.harness.find("500").id == before.id);

  // The top row goes too.
  const int top = std::stoi(list.top().name);
  list.keys.erase(list.keys.begin() + 300, std::ranges::find(list.keys, top) + 1);
  list.harness.settle();
  CHECK(list.rect(500) == before.rect);
}

TEST_CASE("scrolling through rows that were never measured moves by exactly the wheel") {
  Keyed list(5000, {.measure_rows = true, .reveal = 4000});
  const auto position = [&] {
    const SemanticNode top = list.top();
    float sum = -top.rect.y;
    for (int key = std::stoi(top.name); key-- > 0;) sum += Keyed::height_of(key);
    return sum;
  };
  CHECK(list.rect(4000).bottom() == 240);
  std::mt19937 random(7);
  for (int turn = 0; turn < 100; ++turn) {
    const int pixels = static_cast<int>(random() % 700) - 400;
    const float before = position();
    list.harness.wheel("List", {0, pixels * pixel});
    REQUIRE(position() - before == static_cast<float>(pixels));
    REQUIRE(list.harness.find_all(Role::ListItem).back().rect.bottom() >= 240);
  }
}

TEST_CASE("wrapped rows keep the top row in place through a resize") {
  Keyed list(5000, {.measure_rows = true, .reveal = 4000}, true);
  list.reveal(2022);
  list.harness.wheel("List", {0, 3 * pixel});
  const Rect before = list.rect(2022);
  REQUIRE(before.y == -3);
  list.harness.resize({150, 400});
  CHECK(list.rect(2022).y == -3);
  CHECK(list.rect(2022).height > before.height);
  list.harness.resize({300, 240});
  CHECK(list.rect(2022) == before);
}

TEST_CASE("a row taller than the view is revealed by its top") {
  Keyed list(100, {.height = 30, .measure_rows = true, .reveal = 51});
  REQUIRE(Keyed::height_of(51) > 30);
  CHECK(list.rect(51).y == 0);
}

TEST_CASE("a steady frame of a list is one pass and allocates nothing") {
  Keyed list(1000, {.measure_rows = GENERATE(false, true), .reveal = 500});
  const FrameInput input{.size = {300, 240}};
  const auto frame = [&] {
    return list.harness.context().run_frame(input, [&](Ui& ui) { list.declare(ui); }).passes;
  };
  for (int warm = 0; warm < 3; ++warm) frame();
  const std::size_t before = test::allocation_count();
  const int passes = frame();
  const std::size_t after = test::allocation_count();
  CHECK(after == before);
  CHECK(passes == 1);
}

TEST_CASE("memory stays flat while ten million rows are paged through") {
  // Every line is as long as the next, since the caches' peak depends on that length.
  const auto line = [](RowIndex row) { return name_of(10'000'000 + row) + std::string(90, 'x'); };
  Harness harness(
      [&](Ui& ui) {
        virtual_list(ui, "Log", 10'000'000, {},
                     [&](RowIndex row) { label(ui, line(row), {.font = FontId::Mono}); });
      },
      {.size = {900, 2400}});
  harness.click("Log");
  // The cache of shaped lines fills and empties about every thirty pages, and its peak varies by a
  // block of 32 kB. Over this many pages, that is less than a leak of 32 bytes a page.
  const auto peak_over = [&](int pages) {
    std::size_t peak = 0;
    for (int page = 0; page < pages; ++page) {
      harness.driver().tap("pagedown");
      harness.frame();
      peak = std::max(peak, test::live_bytes());
    }
    return peak;
  };
  const std::size_t early = peak_over(100);
  const std::size_t late = peak_over(2000);
  CHECK(harness.exists(line(RowIndex{2100} * 99)));
  CHECK(late <= early + std::size_t{32} * 2000);
}

TEST_CASE("a list box asks for ranges, and all of its rows are one") {
  ListResponse last;
  std::string text;
  Harness harness(
      [&](Ui& ui) {
        const ListResponse asked = list_box(ui, "List", 10'000'000, {}, [&](RowIndex row) {
          return ListItem{.text = text = name_of(row)};
        });
        if (asked.action != SelectAction::None || asked.activated) last = asked;
      },
      {.size = {300, 240}});
  const auto asked = [&](SelectAction action, RowIndex from, RowIndex to) {
    return last.action == action && last.from == from && last.to == to;
  };
  harness.click("3");
  CHECK(asked(SelectAction::Replace, 3, 3));
  harness.key("shift+end");
  CHECK(asked(SelectAction::Replace, 3, 9'999'999));
  CHECK(harness.rect("9999999").y == 216);
  harness.key("ctrl+shift+home");
  CHECK(asked(SelectAction::Add, 3, 0));
  harness.key("ctrl+down");
  CHECK(asked(SelectAction::Add, 3, 0));
  harness.key("ctrl+space");
  CHECK(asked(SelectAction::Toggle, 1, 1));
  harness.key("pagedown");
  CHECK(asked(SelectAction::Replace, 10, 10));
  harness.key("ctrl+a");
  CHECK(asked(SelectAction::All, 0, 9'999'999));
  harness.key("enter");
  CHECK(last.activated == 10);
  harness.double_click("5");
  CHECK(last.activated == 5);
}

TEST_CASE("a turn of the wheel takes one pass, and the next frame mends what it left stale") {
  RowIndex last_shown = 0;
  Harness harness([&](Ui& ui) {
    label(ui, "Down to " + std::to_string(last_shown), {.height = 24});
    virtual_list(ui, "Log", 1000, {.height = 240}, [&](RowIndex row) { last_shown = row; });
  });
  harness.hover("Log");
  harness.push(WheelEvent{{0, -1}});
  CHECK(harness.frame().passes == 1);
  CHECK(last_shown == 12);
  CHECK(harness.output().next_frame == harness.now());
  CHECK_FALSE(harness.frame().next_frame);
  CHECK(harness.exists("Down to 12"));
}

}  // namespace
}  // namespace zui
