#include "builtin_commands.hpp"

#include <algorithm>
#include <cmath>

#include <zui/fonts/detail/decode_utf8.hpp>
#include <zui/fonts/unicode.hpp>
#include <zui/testing/detail/tree_json.hpp>
#include <zui/testing/json_writer.hpp>

#include "node_search.hpp"
#include "words.hpp"

namespace zui::testing::detail {
namespace {

using Purpose = Driver::Purpose;

constexpr double max_coordinate = 1e9;

Result<Vec2d> read_point(const ScriptCall& call) {
  const auto numbers = call.numbers<2>();
  if (!numbers) return fail(numbers.error());
  const auto [x, y] = *numbers;
  if (std::max(std::abs(x), std::abs(y)) > max_coordinate) {
    return call.misuse("a number is beyond the limit of " + spell(max_coordinate));
  }
  return Vec2d{x, y};
}

Result<> move(ScriptCall& call) {
  return read_point(call).map([&](Vec2d point) { call.move_pointer(point); });
}

Result<> move_by(ScriptCall& call) {
  return read_point(call).map([&](Vec2d by) { call.move_pointer(call.driver().pointer() + by); });
}

Result<> move_onto(ScriptCall& call, Purpose purpose) {
  if (Result<> revealed = call.driver().reveal(call.word(0)); !revealed) return revealed;
  return call.driver().aim(call.word(0), purpose).map([&](Vec2d at) { call.move_pointer(at); });
}

Result<> button(ScriptCall& call, bool down) {
  const auto chosen = call.words().empty() ? 0 : call.choice(0, {"left", "right", "middle"});
  if (!chosen) return fail(chosen.error());
  call.driver().push(ButtonEvent{static_cast<PointerButton>(*chosen), down});
  return {};
}

Result<> click(ScriptCall& call) {
  if (!call.words().empty()) {
    if (Result<> moved = move_onto(call, Purpose::Press); !moved) return moved;
  }
  call.driver().push(ButtonEvent{.down = true});
  call.driver().push(ButtonEvent{.down = false});
  return {};
}

Result<> wheel(ScriptCall& call) {
  return read_point(call).map([&](Vec2d notches) { call.driver().push(WheelEvent{notches}); });
}

std::optional<Key> find_key(std::string_view name) {
  using Alias = std::pair<std::string_view, Key>;
  constexpr std::array aliases{
      Alias{"esc", Key::Escape},   Alias{"return", Key::Enter},  Alias{"del", Key::Delete},
      Alias{"control", Key::Ctrl}, Alias{"+", Key::Plus},        Alias{"minus", Key::Minus},
      Alias{"comma", Key::Comma},  Alias{"period", Key::Period}, Alias{"slash", Key::Slash}};
  const auto alias = std::ranges::find(aliases, lower_case(name), &Alias::first);
  return alias != aliases.end() ? alias->second : parse_key(name);
}

Result<Key> read_key(std::string_view name) {
  if (const std::optional<Key> key = find_key(name)) return *key;
  std::vector<std::string> names;
  for (const std::string_view known : std::span(key_names).subspan(1)) {
    names.push_back(lower_case(known));
  }
  return fail(excerpt(name) + " is not a key; the nearest is " +
              in_quotes(nearest(name, names, 1).front()));
}

Result<Chord> read_chord(std::string_view text) {
  Modifiers held;
  for (auto plus = text.find('+', 1); plus != std::string_view::npos; plus = text.find('+', 1)) {
    switch (find_key(text.substr(0, plus)).value_or(Key::None)) {
      case Key::Ctrl: held.ctrl = true; break;
      case Key::Shift: held.shift = true; break;
      case Key::Alt: held.alt = true; break;
      case Key::Super: held.super = true; break;
      default: return fail(excerpt(text.substr(0, plus)) + " is not ctrl, shift, alt or super");
    }
    text.remove_prefix(plus + 1);
  }
  return read_key(text).map([held](Key key) { return Chord(key, held); });
}

Result<> key(ScriptCall& call) {
  return read_chord(call.word(0)).map([&](Chord chord) { call.driver().tap(chord); });
}

/// Zero unless `word` is one character beyond ASCII.
char32_t read_letter(std::string_view word) {
  std::size_t length = 0;
  const char32_t code = word.empty() ? 0 : zui::detail::decode_utf8(word, length);
  return length == word.size() && length > 1 ? code : 0;
}

Result<> key_event(ScriptCall& call, bool down) {
  std::span<const std::string> words = call.words();
  const bool silent = down && words.size() > 1 && words.back() == "silent";
  if (silent) words = words.first(words.size() - 1);
  Result<Key> symbol = Key::None;
  char32_t letter = 0;
  if (down && words.size() > 2 && words[words.size() - 2] == "as") {
    letter = read_letter(words.back());
    if (letter == 0) symbol = read_key(words.back());
    if (!symbol) return fail(symbol.error());
    words = words.first(words.size() - 2);
  }
  if (words.size() != 1 && (words.size() != 3 || words[1] != "at")) {
    return call.misuse(excerpt(words[1]) + " was not expected");
  }
  const Result<Key> key = read_key(words.front());
  const Result<Key> physical = read_key(words.back());
  if (!key || !physical) return fail(key ? physical.error() : key.error());

  Driver& driver = call.driver();
  if (!down) {
    driver.key_up(*key, *physical);
    return {};
  }
  driver.push(KeyEvent{.key = *key,
                       .physical = *physical,
                       .repeat = driver.held(*key),
                       .symbol = *symbol,
                       .letter = letter});
  std::string text = silent ? "" : key_text({*key, driver.modifiers()});
  if (!text.empty() && letter != 0) text = to_utf8(letter);
  if (!text.empty()) driver.push(TextEvent{std::move(text)});
  return {};
}

/// Scrolls to a row that its list has not built, and puts the pointer back.
Result<> seek_row(Driver& driver, const Query& query) {
  const Vec2d pointer = driver.pointer();
  if (Result<> searched = driver.search_lists(query, Driver::usual_pages); !searched)
    return searched;
  if (driver.pointer() == pointer) return {};
  driver.move_to(pointer);
  return driver.settle();
}

Result<> expect(ScriptCall& call) {
  if (call.words().size() > 1) {
    if (Result<> sought = seek_row(call.driver(), call.word(0)); !sought) return sought;
  }
  const SemanticNode root = call.driver().tree();
  const Result<const SemanticNode*> found = Query(call.word(0)).find(root);
  if (!found) return fail(found.error());
  const SemanticNode& node = **found;
  if (node.visible.empty() && scroller_around(root, node) == nullptr) {
    return fail(describe(node) + " is out of view");
  }
  if (call.words().size() == 1 || has_value(node, call.word(1))) return {};
  return fail(excerpt(call.word(0)) + " is " + excerpt(node.value) + ", not " +
              excerpt(call.word(1)));
}

Result<> show(ScriptCall& call, const Display& display) {
  return display.check().map([&] { call.driver().set_display(display); });
}

Result<> resize(ScriptCall& call) {
  return read_point(call).and_then(
      [&](Vec2d size) { return show(call, {size, call.driver().display().scale}); });
}

Result<> scale(ScriptCall& call) {
  return call.number(0).and_then([&](double factor) {
    const auto narrow = static_cast<float>(std::clamp(factor, -max_coordinate, max_coordinate));
    return show(call, {call.driver().display().size, narrow});
  });
}

Result<> tree(ScriptCall& call) {
  call.print(tree_json(call.driver().tree()));
  return {};
}

Result<> send(ScriptCall& call, decltype(Event::what) what) {
  call.driver().push(std::move(what));
  return {};
}

Result<> type(ScriptCall& call) { return send(call, TextEvent{std::string(call.word(0))}); }

Result<> compose(ScriptCall& call) {
  return send(call, CompositionEvent{std::string(call.word(0))});
}

Result<> drop(ScriptCall& call) {
  return send(call, FileDropEvent{{call.words().begin(), call.words().end()}});
}

Result<> list_windows(ScriptCall& call) {
  JsonWriter json;
  json.value(call.driver().window_titles());
  call.print(json.text());
  return {};
}

Result<> place_window(ScriptCall& call) {
  if (call.words().size() == 1) {
    return call.choice(0, {"unknown"}).map([&](std::size_t) { call.driver().set_position({}); });
  }
  return read_point(call).map([&](Vec2d at) { call.driver().set_position(at.as<std::int32_t>()); });
}

Result<> close_window(ScriptCall& call) {
  if (call.driver().window().id != Id::None) return send(call, WindowCloseEvent{});
  return fail("the main window stays open until the script ends; choose another with window TITLE");
}

Result<> no_screenshot(ScriptCall& /*call*/) { return fail("there is no renderer to take it"); }

}  // namespace

std::vector<ScriptCommand> builtin_commands() {
  constexpr bool text = true;
  constexpr bool only_looks = true;
  return {
      {"move", "X Y", 2, 2, move},
      {"move by", "DX DY", 2, 2, move_by},
      {"move to", "NAME", 1, 1, [](auto& call) { return move_onto(call, Purpose::Hover); }, text},
      {"leave", "", 0, 0, [](auto& call) { return send(call, PointerLeaveEvent{}); }},
      {"press", "[left|right|middle]", 0, 1, [](auto& call) { return button(call, true); }},
      {"release", "[left|right|middle]", 0, 1, [](auto& call) { return button(call, false); }},
      {"click", "[NAME]", 0, 1, click, text},
      {"wheel", "DX DY", 2, 2, wheel},
      {"drop", "PATH...", 1, ScriptCommand::any_number, drop},
      {"key", "CHORD", 1, 1, key},
      {"keydown", "KEY [at KEY] [as KEY] [silent]", 1, 6,
       [](auto& call) { return key_event(call, true); }},
      {"keyup", "KEY [at KEY]", 1, 3, [](auto& call) { return key_event(call, false); }},
      {"type", "TEXT", 1, 1, type, text},
      {"compose", "TEXT", 1, 1, compose, text},
      {"blur", "", 0, 0, [](auto& call) { return send(call, WindowFocusEvent{false}); }},
      {"focus", "", 0, 0, [](auto& call) { return send(call, WindowFocusEvent{true}); }},
      {"resize", "W H", 2, 2, resize},
      {"scale", "S", 1, 1, scale},
      {"windows", "", 0, 0, list_windows, !text, only_looks},
      {"window", "TITLE", 1, 1, [](auto& call) { return call.driver().address(call.word(0)); },
       text, only_looks},
      {"position", "X Y|unknown", 1, 2, place_window},
      {"close", "", 0, 0, close_window},
      {"expect", "NAME [VALUE]", 1, 2, expect, !text, only_looks},
      {"tree", "", 0, 0, tree, !text, only_looks},
      {"screenshot", "PATH", 1, 1, no_screenshot, text},
  };
}

}  // namespace zui::testing::detail
