// What is scrolled out of view is laid out only when it is asked for. A box that calls measured()
// is always laid out, so a twin in which every box does so is the oracle.

#include <algorithm>
#include <array>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/display.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

constexpr unsigned kinds = 18;

struct Item {
  unsigned kind = 0;
  std::string name{};
  std::array<double, 3> numbers{};
  bool on = false;
  int choice = 0;
};

/// A long scroll area of all kinds of rows.
class Sheet {
 public:
  explicit Sheet(bool lays_out_all) : lays_out_all_(lays_out_all) {}

  std::vector<Item> items;
  std::uint64_t version = 0;

  void show(Ui& ui) {
    scroll_area(ui, "Sheet", {.gap = 3, .padding = 4}, [&] {
      group(ui, {.width = grow()}, [&] {
        for (Item& item : items) {
          group(ui, {.width = grow(), .flow = Flow::Row, .gap = 4}, [&] { show(ui, item); });
        }
      });
    });
  }

 private:
  void group(Ui& ui, const BoxOptions& options, FunctionRef<void()> body,
             CallSite site = CallSite::current()) const {
    const auto content = [&] {
      if (lays_out_all_) measured(ui);
      body();
    };
    box(ui, options, content, site);
  }

  /// An empty box that has its ancestors laid out, whatever declared them.
  void anchor(Ui& ui) const {
    group(ui, {}, [] {});
  }

  void tall(Ui& ui, const Size& height) const {
    named(ui, "Tall", {.width = 30, .height = height, .look = {rgb(0x3060C0)}},
          [&] { anchor(ui); });
  }

  void fields(Ui& ui, Item& item) const {
    for (double& number : item.numbers)
      number_field(ui, "N", number, {.label = LabelPlace::Hidden});
    checkbox(ui, "On", item.on);
    button(ui, "Reset");
    anchor(ui);
  }

  void show(Ui& ui, Item& item) const {
    label(ui, item.name, {.width = 70});
    switch (item.kind) {
      case 0: vector_field(ui, "Position", item.numbers); break;
      case 1: text_field(ui, "Name", item.name); break;
      case 2: combo(ui, "Kind", item.choice, {"One", "Two"}); break;
      case 3: slider(ui, "Gain", item.numbers[0], {.suffix = " dB"}); break;
      case 4:
        label(ui, item.name + " and more words, which wrap", {.overflow = Overflow::Wrap});
        break;
      // These reach far outside their rows.
      case 5: group(ui, {.height = 20}, [&] { tall(ui, 150); }); break;
      case 6: group(ui, {.height = 20}, [&] { tall(ui, percent(700)); }); break;
      case 7: group(ui, {.height = 20, .padding = {0, -120, 0, 0}}, [&] { tall(ui, 30); }); break;
      case 8:
        named(ui, "Badge", {.width = 40, .height = 40, .look = {rgb(0xC03030)}}, [&] {
          set_floating(ui, {.offset = {200, -140}});
          anchor(ui);
        });
        break;
      case 9:
        scroll_area(ui, "Inner", {.height = 50}, [&] {
          for (int count = 0; count < 5; ++count) {
            group(ui, {.width = grow(), .flow = Flow::Row}, [&] { fields(ui, item); });
          }
        });
        break;
      case 10:
        retained(ui, {.width = grow(), .flow = Flow::Row}, version, [&] { fields(ui, item); });
        break;
      case 11: radio_group(ui, "Side", item.choice, {"Left", "Right"}); break;
      case 12: section(ui, item.name, {.starts_open = item.on}, [&] { fields(ui, item); }); break;
      case 13: progress_bar(ui, item.name, item.numbers[0] / 1e4); break;
      case 14: label(ui, "Tốc độ\t" + std::to_string(version * 977)); break;
      default: fields(ui, item);
    }
  }

  bool lays_out_all_;
};

Item random_item(std::mt19937& random) {
  const auto number = [&] {
    return static_cast<double>(random() % 2'000'000) / static_cast<double>(1 + random() % 999);
  };
  return {static_cast<unsigned>(random() % kinds),
          "Item " + std::to_string(random() % 100'000),
          {number(), -number(), number()},
          random() % 2 == 0};
}

void flatten(const SemanticNode& node, std::vector<const SemanticNode*>& all) {
  all.push_back(&node);
  for (const SemanticNode& child : node.children) flatten(child, all);
}

/// Two contexts may have put a glyph in different places of their atlases.
bool same_pictures(const DrawList& a, const DrawList& b) {
  return a.shapes == b.shapes && std::ranges::equal(a.quads, b.quads, [](Quad x, const Quad& y) {
           if (x.kind() == Quad::Kind::Glyph && y.kind() == Quad::Kind::Glyph) x.data = y.data;
           return x == y;
         });
}

bool same_trees(const SemanticNode& a, const SemanticNode& b) {
  std::array<std::vector<const SemanticNode*>, 2> all;
  flatten(a, all[0]);
  flatten(b, all[1]);
  return std::ranges::equal(all[0], all[1], [](const SemanticNode* x, const SemanticNode* y) {
    return x->id == y->id && x->role == y->role && x->name == y->name && x->value == y->value &&
           x->rect == y->rect && x->visible == y->visible && x->focused == y->focused;
  });
}

TEST_CASE("a long scroll area shows and describes what it would if all of it were laid out") {
  for (unsigned seed = 0; seed < 4; ++seed) {
    std::mt19937 random(seed);
    std::array sheets{Sheet(false), Sheet(true)};
    std::vector<std::unique_ptr<Harness>> twins;
    for (int count = 0; count < 80; ++count) sheets[0].items.push_back(random_item(random));
    sheets[1].items = sheets[0].items;
    for (Sheet& sheet : sheets) {
      twins.push_back(std::make_unique<Harness>(
          [&sheet](Ui& ui) { sheet.show(ui); },
          testing::HarnessOptions{.size = {640, 240}, .scale = seed % 2 == 0 ? 1 : 1.5F}));
      twins.back()->move({20, 100});
    }

    for (int step = 0; step < 60; ++step) {
      const auto action = random() % 7;
      const auto amount = static_cast<double>(random() % 41) - 20;
      const auto place = static_cast<std::ptrdiff_t>(random() % 70);
      const Item item = random_item(random);
      for (std::size_t twin = 0; twin < 2; ++twin) {
        Harness& ui = *twins[twin];
        std::vector<Item>& items = sheets[twin].items;
        if (action == 0) ui.push(WheelEvent{{0, amount / 7}});
        if (action == 1) ui.push(WheelEvent{{0, amount}});
        if (action == 2) ui.resize({640 + amount * 12, 300 - amount * 7});
        if (action == 3) items.insert(items.begin() + place, item);
        if (action == 4 && items.size() > 70) items.erase(items.begin(), items.begin() + 5);
        if (action == 5) ui.key(amount < 0 ? Chord("shift+tab") : Chord("tab"));
        if (action == 6) ui.push(PointerMoveEvent{{20, 120 + amount * 2}});
        if (action == 3 || action == 4) ++sheets[twin].version;
        ui.frame();
      }
      INFO("seed " << seed << ", step " << step << ", action " << action);
      REQUIRE(same_pictures(twins[0]->output().frame.ui, twins[1]->output().frame.ui));
      // Not in every step, since reading the tree finishes the layout.
      if (step % 3 == 0) REQUIRE(same_trees(twins[0]->tree(), twins[1]->tree()));
    }
  }
}

TEST_CASE("a box far out of view has a rectangle for whoever asks") {
  Id last = Id::None;
  bool measures = false;
  Rect asked;
  Harness ui([&](Ui& in) {
    scroll_area(in, "Rows", [&] {
      for (int count = 0; count < 100; ++count) {
        row(in, {.padding = {5, 0}}, [&] {
          box(in, {.width = 40, .height = 20}, [&] {
            if (count < 99) return;
            last = in.id();
            if (measures && in.first_pass()) asked = measured(in).rect;
          });
        });
      }
    });
    if (!measures) asked = last_rect(in, last).value_or(Rect{});
  });
  CHECK(asked == Rect{5, 1980, 40, 20});

  asked = {};
  measures = true;
  ui.frame();
  CHECK(asked == Rect{5, 1980, 40, 20});
}

TEST_CASE("a region that stays in place is right however often it is replayed") {
  std::string before = "a";
  int version = 0;
  float width = 300;
  const auto body = [&](Ui& in) {
    label(in, before);
    box(in, {.width = width}, [&] {
      retained(in, {.width = grow()}, static_cast<std::uint64_t>(version), [&] {
        label(in, "Version " + std::to_string(version), {.width = grow(), .align = Align::End});
      });
    });
  };
  Harness ui(body);
  std::mt19937 random(1);
  for (int step = 0; step < 200; ++step) {
    const auto action = random() % 9;
    if (action == 0) before = std::string(1 + random() % 3, 'a');
    if (action == 1) ++version;
    if (action == 2) width = static_cast<float>(200 + random() % 2 * 100);
    ui.frame();
    REQUIRE(ui.rect("Version " + std::to_string(version)).width == width);
  }
}

TEST_CASE("a number that layout need not measure counts wherever its width is asked for") {
  double number = -1234.5;
  float content = 0;
  const auto field = [&](Ui& in, std::string_view name, const Size& width) {
    number_field(in, name, number, {.width = width, .label = LabelPlace::Hidden});
  };
  Harness ui([&](Ui& in) {
    field(in, "Fitting", fit());
    box(in, {.width = 300}, [&] {
      row(in, {.width = grow()}, [&] { field(in, "Growing", grow()); });
      content = measured(in).content.x;
    });
    box(in, {.width = 10}, [&] {
      row(in, {.width = grow()}, [&] { field(in, "Scrolled", grow()); });
      set_scrolling(in, {.x = true});
    });
  });
  for (const double value : {1e9, 0.5}) {
    number = value;
    ui.frame();
    CHECK(content == ui.rect("Fitting").width);
    CHECK(ui.rect("Scrolled").width == ui.rect("Fitting").width);
  }
}

TEST_CASE("a widget's text and arrow stand where boxes of their own would") {
  const float scale = GENERATE(1.0F, 1.1F, 1.25F, 1.5F, 1.75F);
  const float width = GENERATE(150.0F, 301.0F);
  int choice = 0;
  const std::string name = "A name that is too long for a narrow window";
  const auto text = [&](Ui& in, const Size& size, const TextStyle& style) {
    box(in, {.width = size}, [&] { set_text(in, name, style); });
  };
  const auto glyphs = [&](FunctionRef<void(Ui&)> rows) {
    Harness ui(
        [&](Ui& in) {
          for (int count = 0; count < 4; ++count) {
            column(in, {.width = grow(), .height = 57, .padding = {3, 1}}, [&] { rows(in); });
          }
        },
        {.size = {width, 240}, .scale = scale});
    std::vector<std::array<int, 4>> found;
    for (const Quad& quad : ui.output().frame.ui.quads) {
      if (quad.kind() == Quad::Kind::Glyph)
        found.push_back({quad.y, quad.x, quad.width, quad.height});
    }
    std::ranges::sort(found);
    return found;
  };
  const auto widgets = glyphs([&](Ui& in) {
    combo(in, name, choice, {name});
    section(in, name, {.starts_open = false}, [] {});
  });
  const auto boxes = glyphs([&](Ui& in) {
    const Theme& theme = in.theme();
    row(in, {.width = grow(), .gap = theme.gutter}, [&] {
      text(in, theme.label_width, {});
      row(in,
          {.width = grow(),
           .height = theme.row_height,
           .gap = theme.icon_gap,
           .padding = {theme.field_padding, 0, theme.icon_gap, 0}},
          [&] {
            text(in, grow(), {});
            icon(in, Icon::ChevronDown);
          });
    });
    row(in, {.width = grow(), .height = theme.row_height, .gap = 4}, [&] {
      icon(in, Icon::ChevronRight);
      text(in, fit(), {.font = FontId::Semibold});
    });
  });
  REQUIRE(widgets.size() > 60);
  CHECK(widgets == boxes);
}

TEST_CASE("a progress bar's box is squeezed no narrower than its bar") {
  Harness ui([&](Ui& in) {
    row(in, {.width = 100}, [&] {
      column(in, [&] { progress_bar(in, "Task", 0.5, {.width = grow(), .show_label = false}); });
      label(in, "A label that takes all the room that it can get");
    });
  });
  CHECK(ui.rect("Task").width == 48);
}

TEST_CASE("a number is shortened in the pass that narrows its field") {
  double number = 1234.567;
  float width = 200;
  Harness ui([&](Ui& in) {
    box(in, {.width = width},
        [&] { number_field(in, "X", number, {.label = LabelPlace::Hidden}); });
  });
  CHECK(ui.texts("X").at(0).shown == "1234.567");
  width = 48;
  CHECK(ui.frame().passes == 1);
  CHECK(ui.texts("X").at(0).shown == "1235");
  CHECK_FALSE(ui.texts("X").at(0).cut_off);
  CHECK(ui.value("X") == "1234.567");
}

TEST_CASE("growing number fields settle in a row that fits them") {
  std::array numbers{1.0, -123456.789, 25.0};
  Harness ui([&](Ui& in) {
    row(in, [&] {
      for (double& number : numbers) number_field(in, "X", number, {.label = LabelPlace::Hidden});
    });
    vector_field(in, "Position", numbers, {.width = fit()});
  });
  CHECK(ui.frame().passes == 1);
  const float narrow = ui.rect("Position").width;
  numbers[0] = 1e9;
  CHECK(ui.frame().passes == 1);
  CHECK(ui.rect("Position").width > narrow);
}

TEST_CASE("a digit typed into a number field takes one pass, and stays with an item that moves") {
  std::vector<Item> items{{.name = "Ash"}, {.name = "Birch"}, {.name = "Cedar"}};
  Harness ui([&](Ui& in) {
    for (Item& item : items) {
      row(in, {.width = grow()}, [&] {
        number_field(in, "X", item.numbers[0], {.label = LabelPlace::Hidden});
        semantics(in, {.name = item.name});
      });
    }
  });
  ui.click("Birch/X");
  ui.push(TextEvent{"1"});
  CHECK(ui.frame().passes == 1);
  CHECK(ui.value("Birch/X") == "1");

  items.erase(items.begin());
  ui.push(TextEvent{"2"});
  ui.frame();
  ui.key("enter");
  CHECK(items[0].numbers[0] == 12);
  CHECK(items[1].numbers[0] == 0);
}

}  // namespace
}  // namespace zui::test
