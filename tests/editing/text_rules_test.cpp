#include <algorithm>
#include <functional>
#include <random>

#include <zui/ui/widgets/fields.hpp>

#include "editing/support.hpp"

using namespace zui;
using testing::Harness;

namespace {

/// A field or an area, "T", with the caret at `caret`.
struct Owner {
  Owner(std::string start, int caret, bool lines) : text(std::move(start)), is_area(lines) {
    ui.key("tab");
    ui.key("ctrl+home");
    for (int step = 0; step < caret; ++step) ui.key("right");
  }

  std::string typed(std::string_view keys) {
    for (const char& key : keys) ui.type({&key, 1});
    return text;
  }
  std::string pasted(std::string_view clip) {
    ui.clipboard().set_text(std::string(clip));
    return after("ctrl+v");
  }
  std::string after(Chord key) {
    ui.key(key);
    return text;
  }

  std::string text;
  bool is_area;
  std::function<void(std::string&)> tidy;
  TextFieldOptions options;
  test::Phases phases;
  Harness ui{[this](Ui& frame) {
    const Response response = is_area ? text_area(frame, "T", text,
                                                  {.filter = options.filter,
                                                   .max_length = options.max_length,
                                                   .write_on_commit = options.write_on_commit})
                                      : text_field(frame, "T", text, options);
    phases.add(response);
    if (response.changed && tidy) tidy(text);
  }};
};

void drop_dashes(std::string& text) { std::erase(text, '-'); }

void group_digits(std::string& text) {
  std::erase(text, ',');
  for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(text.begin() + at, ',');
}

}  // namespace

TEST_CASE("the caret and undo follow an owner that rewrites the text") {
  const bool lines = GENERATE(false, true);
  Owner drops("abcd", 1, lines);
  drops.tidy = drop_dashes;
  CHECK(drops.typed("-X") == "aXbcd");
  CHECK(drops.after("ctrl+z") == "abcd");
  CHECK(drops.pasted("1-2-3") == "a123bcd");
  CHECK(drops.typed("Y") == "a123Ybcd");
  CHECK(drops.after("ctrl+z") == "a123bcd");
  CHECK(drops.after("ctrl+z") == "abcd");
  CHECK(drops.after("ctrl+y") == "a123bcd");

  Owner cuts("abcd", 1, lines);
  cuts.tidy = [](std::string& text) { text = text.substr(0, 4); };
  CHECK(cuts.typed("XY") == "aXYb");
  CHECK(cuts.after("ctrl+z") == "abcd");

  Owner groups("123,456", 2, lines);
  groups.tidy = group_digits;
  CHECK(groups.typed("789") == "127,893,456");
  CHECK(groups.after("ctrl+z") == "123,456");
}

TEST_CASE("whatever the owner makes of random edits, undo goes back through texts that it kept") {
  Owner owner("12,345", 3, true);
  owner.tidy = GENERATE(as<void (*)(std::string&)>(), group_digits, [](std::string& text) {
    drop_dashes(text);
    text.resize(std::min<std::size_t>(text.size(), 9));
  });
  std::mt19937 random(3);
  std::vector<std::string> kept{owner.text};
  const std::array<Chord, 7> keys{"left",   "right",  "backspace", "delete",
                                  "ctrl+z", "ctrl+y", "shift+left"};
  for (int step = 0; step < 300; ++step) {
    const std::size_t pick = random() % 12;
    if (pick >= keys.size()) owner.typed(std::string_view("-,789").substr(pick - keys.size(), 1));
    if (pick < keys.size()) owner.ui.key(keys.at(pick));
    if (pick == 4 || pick == 5) REQUIRE(std::ranges::count(kept, owner.text) > 0);
    kept.push_back(owner.text);
  }
  for (int step = 0; step < 150; ++step) {
    REQUIRE(std::ranges::count(kept, owner.after("ctrl+z")) > 0);
  }
  CHECK(owner.text == "12,345");
}

TEST_CASE("a filter and a length limit hold for typing and pasting") {
  Owner owner("ab", 1, GENERATE(false, true));
  owner.options.filter = [](char32_t code) { return code != '-' && code != U'é'; };
  owner.options.max_length = 5;
  CHECK(owner.typed("-") == "ab");
  CHECK(owner.phases.take().empty());
  CHECK(owner.pasted("é🇸🇪-x🇳🇴🇩🇰") == "a🇸🇪x🇳🇴b");
  CHECK(owner.typed("z") == "a🇸🇪x🇳🇴b");
  owner.ui.key("left");
  owner.ui.type("\u0301");
  CHECK(owner.text == "a🇸🇪x\u0301🇳🇴b");
  owner.ui.key("ctrl+a");
  CHECK(owner.typed("-") == "a🇸🇪x\u0301🇳🇴b");
  CHECK(owner.typed("1234567") == "12345");
  owner.options.max_length = 2;
  CHECK(owner.after("backspace") == "1234");
  CHECK(owner.typed("9") == "1234");
}

TEST_CASE("a field that writes on commit leaves the string alone until then") {
  const bool lines = GENERATE(false, true);
  Owner owner("old", 3, lines);
  owner.options.write_on_commit = true;
  CHECK(owner.typed("er") == "old");
  CHECK(owner.ui.value("T") == "older");
  CHECK(owner.after("escape") == "old");
  CHECK(owner.ui.value("T") == "old");
  CHECK(owner.phases.take().empty());
  owner.ui.key("end");
  owner.typed("e-st");
  owner.ui.key("end");
  owner.tidy = drop_dashes;
  CHECK(owner.typed("!") == "old");
  if (GENERATE(true, false)) {
    owner.ui.key(lines ? Chord("ctrl+enter") : Chord("enter"));
  } else {
    owner.ui.click(Vec2d{500, 500});
  }
  CHECK(owner.text == "oldest!");
  CHECK(owner.ui.value("T") == "oldest!");
  CHECK(owner.phases.take() == "b~C");
}

TEST_CASE("a long run of flags is pasted and edited, also in a password field") {
  const int kind = GENERATE(0, 1, 2);
  Owner owner("", 0, kind == 2);
  owner.options.password = kind == 0;
  const std::string flags = test::repeated("🇸🇪", 4000);
  CHECK(owner.pasted(flags) == flags);
  if (kind == 0) {
    CHECK(owner.ui.find("T").details.selection == TextSelection{12000, 12000});
    CHECK(owner.ui.value("T") == test::repeated("•", 4000));
  }
  CHECK(owner.after("backspace").size() == flags.size() - 8);
}

TEST_CASE("a copy of the text may be kept only when it is committed") {
  const bool lines = GENERATE(false, true);
  const bool in_loop = GENERATE(false, true);
  const std::string start = GENERATE(std::string("ab"), std::string(), std::string(100, 'a'));
  std::vector<std::string> names{start};
  if (in_loop) names.emplace_back("other");
  test::Phases phases;
  Harness ui([&](Ui& frame) {
    for (std::string& name : names) {
      std::string copy = name;
      const Response response = lines ? text_area(frame, "T", copy) : text_field(frame, "T", copy);
      phases.add(response);
      if (response.committed) name = copy;
    }
  });
  const auto first = testing::Query(Role::TextField).nth(0);
  ui.key("tab");
  ui.key("ctrl+end");
  for (const char* key : {"x", "y", "z"}) ui.type(key);
  ui.key("backspace");
  ui.advance(Seconds(2));
  CHECK(ui.value(first) == start + "xy");
  CHECK(names[0] == start);
  ui.key(lines ? Chord("ctrl+enter") : Chord("enter"));
  CHECK(names[0] == start + "xy");
  CHECK(phases.take() == "b~~~~~C");

  ui.key("ctrl+end");
  ui.type("1");
  ui.key("escape");
  CHECK(ui.value(first) == start + "xy");
  ui.key("ctrl+end");
  ui.type("2");
  ui.key("tab");
  CHECK(names[0] == start + "xy2");
}

TEST_CASE("a first keystroke that the owner refuses does not show") {
  Owner drops(GENERATE(std::string("abcd"), std::string(100, 'a')), 1, GENERATE(false, true));
  const std::string start = drops.text;
  drops.tidy = drop_dashes;
  CHECK(drops.typed("--") == start);
  CHECK(drops.ui.value("T") == start);
}

TEST_CASE("an owner may tidy a copy of the text on each change") {
  std::string name = "abcd";
  Harness ui([&](Ui& frame) {
    std::string copy = name;
    if (text_field(frame, "T", copy).changed) drop_dashes(name = copy);
  });
  ui.key("tab");
  ui.key("home");
  ui.key("right");
  for (const char* key : {"-", "X", "-", "Y"}) ui.type(key);
  CHECK(name == "aXYbcd");
  CHECK(ui.value("T") == name);
  ui.key("ctrl+z");
  CHECK(name == "abcd");
}

TEST_CASE("a first keystroke stays refused when the owner moves a new string into its own") {
  Owner limits(std::string(20, 'a'), 1, GENERATE(false, true));
  const std::string start = limits.text;
  limits.tidy = [](std::string& text) {
    std::string tidied = text;
    drop_dashes(tidied);
    text = std::move(tidied);
  };
  CHECK(limits.typed("-") == start);
  CHECK(limits.ui.value("T") == start);
  CHECK(limits.typed("-X") == "aX" + start.substr(1));
}
