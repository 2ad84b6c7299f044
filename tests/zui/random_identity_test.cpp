// Rows without keys are shuffled, added and removed under presses, drags and typing. The oracle
// knows the items by number, which the toolkit never sees.

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <zui/ui/state.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

struct Item {
  int number = 0;
  double weight = 0;
  std::string note{};
  int clicks = 0;
  int load = 0;
};

class World {
 public:
  explicit World(unsigned seed) : random_(seed), style_(seed) {
    for (int count = 0; count < 4; ++count) add();
  }

  std::vector<Item> items;
  /// For each item, the item for which its state was first made.
  std::map<int, int> state_owners;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Item* find(int number) {
    const auto found = std::ranges::find(items, number, &Item::number);
    return found != items.end() ? &*found : nullptr;
  }

  void change() {
    for (std::size_t count = below(3); count > 0; --count) {
      const std::size_t kind = below(4);
      if (kind == 0 && items.size() < 6) add();
      if (kind == 1 && items.size() > 2) items.erase(items.begin() + offset(items.size()));
      if (kind == 2) std::swap(items[below(items.size())], items[below(items.size())]);
      if (kind == 3) std::rotate(items.begin(), items.begin() + offset(items.size()), items.end());
    }
    for (Item& item : items) item.load = static_cast<int>(below(8));
  }

  void declare(Ui& ui) {
    for (Item& item : items) {
      if (has(1)) {
        row(ui, {}, [&] { box(ui, {.flow = Flow::Row}, [&] { declare(ui, item); }); });
      } else {
        declare(ui, item);
      }
    }
  }

 private:
  bool has(unsigned bit) const { return (style_ & bit) != 0; }
  std::ptrdiff_t offset(std::size_t limit) { return static_cast<std::ptrdiff_t>(below(limit)); }
  void add() { items.insert(items.begin() + offset(items.size() + 1), {.number = ++last_number_}); }

  void declare(Ui& ui, Item& item) {
    const std::string name = has(2) ? "Worker " + std::to_string(item.number)
                                    : std::string{static_cast<char>('a' + item.number / 26),
                                                  static_cast<char>('a' + item.number % 26)};
    if (has(4)) label(ui, "CPU " + std::to_string(item.load) + '%', {.width = 60, .height = 12});
    if (!has(8)) label(ui, name, {.width = 80, .height = 12});
    if (button(ui, "Kill")) ++item.clicks;
    number_field(ui, "Weight", item.weight, {.width = 80, .step = 1});
    text_field(ui, "Note", item.note, {.width = 80});
    if (has(8)) label(ui, name, {.width = 80, .height = 12});
    box(ui, {}, [&] {
      int& owner = state<int>(ui);
      if (owner == 0) owner = item.number;
      state_owners[item.number] = owner;
    });
  }

  std::mt19937 random_;
  unsigned style_;
  int last_number_ = 0;
};

}  // namespace

TEST_CASE("no input or state passes to another item while rows change at random") {
  for (unsigned seed = 0; seed < 32; ++seed) {
    World world(seed);
    Harness h([&](Ui& ui) { world.declare(ui); }, {.size = {800, 900}});
    std::map<int, Item> expected;
    const auto disturb = [&] {
      world.change();
      if (world.below(3) == 0) h.frame();
    };

    for (int gesture = 0; gesture < 10; ++gesture) {
      const std::size_t index = world.below(world.items.size());
      const int number = world.items[index].number;
      const std::size_t kind = world.below(4);
      CAPTURE(seed, gesture, number, kind);
      const Role role = kind == 0 ? Role::Button : kind == 1 ? Role::TextField : Role::NumberField;
      Item& wanted = expected[number];
      h.advance(Seconds(1));
      h.move(h.find_all(testing::Query(role)).at(index).rect.center().as<double>());
      h.press();
      if (kind == 0) {
        disturb();
        h.release();
        // Whether the pointer was still over the button is not this test's concern.
        if (const Item* item = world.find(number)) {
          REQUIRE(item->clicks - wanted.clicks <= 1);
          wanted.clicks = item->clicks + 1;
        }
        disturb();
        h.key("space");
      } else if (kind == 2) {
        for (int step = 0; step < 3; ++step) {
          disturb();
          const double distance = 10 + 30.0 * gesture;
          h.move_by({distance, 0});
          wanted.weight += distance;
        }
        disturb();
        h.release();
      } else {
        h.release();
        h.key("ctrl+a");
        const std::string text = std::to_string(1000 + 111 * gesture);
        for (const char digit : text) {
          disturb();
          h.type(std::string(1, digit));
        }
        disturb();
        h.key("enter");
        if (kind == 1) wanted.note = text;
        if (kind == 3) wanted.weight = std::stod(text);
      }

      for (const Item& item : world.items) {
        CAPTURE(item.number);
        const Item& right = expected[item.number];
        REQUIRE(item.clicks == right.clicks);
        REQUIRE(item.weight == right.weight);
        REQUIRE(item.note == right.note);
        REQUIRE(world.state_owners[item.number] == item.number);
      }
    }
  }
}

}  // namespace zui::test
