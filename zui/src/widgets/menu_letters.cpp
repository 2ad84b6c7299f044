#include "widgets/menu_letters.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include <zui/fonts/detail/decode_utf8.hpp>
#include <zui/fonts/unicode.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

/// The letters have run out long before, and a longer menu must not cost more.
constexpr std::size_t max_items = 64;

using KeySet = std::bitset<key_names.size()>;
enum class Place : std::uint8_t { First, WordStart, Anywhere };

/// Only alphabets whose letters each have a key count, and of Latin only A to Z.
Letter letter_of(char32_t code) {
  struct Run {
    char32_t first;
    char32_t last;
    char32_t to_small = 0;
  };
  // clang-format off
  constexpr auto runs = std::to_array<Run>({
    {U'0', U'9'}, {U'A', U'Z', 0x20}, {U'a', U'z'},
    {0x391, 0x3A9, 0x20}, {0x3B1, 0x3C9},                          // Greek
    {0x400, 0x40F, 0x50}, {0x410, 0x42F, 0x20}, {0x430, 0x45F},  // Cyrillic
    {0x5D0, 0x5EA},                                               // Hebrew
    {0x627, 0x63A}, {0x641, 0x64A},                               // Arabic
  });
  // clang-format on
  for (const Run& run : runs) {
    if (code >= run.first && code <= run.last) return code + run.to_small;
  }
  return 0;
}

Letter letter_of(Key key) {
  const std::string_view name = key_names[static_cast<std::size_t>(key)];
  return name.size() == 1 ? letter_of(static_cast<char32_t>(name[0])) : 0;
}

struct Found {
  Letter letter = 0;
  TextRange range{};
};

/// The first letter of `label` at such a place that `accepts` takes.
Found search(std::string_view label, Place place, FunctionRef<bool(Letter)> accepts) {
  for (std::size_t end = 0; end < label.size() && (end == 0 || place != Place::First);) {
    const std::size_t at = end;
    const Letter letter = letter_of(decode_utf8(label, end));
    const bool placed = at == 0 || place == Place::Anywhere || label[at - 1] == ' ';
    if (letter != 0 && placed && accepts(letter)) return {letter, {at, end}};
  }
  return {};
}

KeySet declared_with_alt(const Tree& tree) {
  KeySet keys;
  for (const CommandRecord& record : tree.commands) {
    for (const Chord chord : {record.command.shortcut, record.command.other_shortcut}) {
      if (chord.modifiers != Modifiers{.alt = true}) continue;
      const bool own = record.command.fallback && tree.nodes[record.node].role == Role::MenuBar;
      if (!own) keys.set(static_cast<std::size_t>(chord.key));
    }
  }
  return keys;
}

}  // namespace

Key key_of_letter(Letter letter) {
  const auto after = [](Key first, char32_t steps) {
    return static_cast<Key>(static_cast<char32_t>(first) + steps);
  };
  if (letter >= U'a' && letter <= U'z') return after(Key::A, letter - U'a');
  return letter >= U'0' && letter <= U'9' ? after(Key::Digit0, letter - U'0') : Key::None;
}

void MenuLetters::begin(Ui& ui, bool underline) {
  if (const PassInput& input = core(ui).router.pass_input; input.key) {
    last_key_ = input.key->key;
    last_letter_ = letter_of(input.key_letter);
  }
  count_ = 0;
  underline_ = underline;
  if (underline) core(ui).forbid_replay();
}

Letter MenuLetters::add(Ui& ui, std::string_view label) {
  if (count_ == max_items) return 0;
  if (count_ == items_.size()) items_.emplace_back();
  Item& item = items_[count_++];
  item = {ui.id(), core(ui).tree.bytes.add(label), is_disabled(ui),
          item.id == ui.id() ? item.letter : 0};
  return item.letter;
}

void MenuLetters::set_label(Ui& ui, std::string_view label, Letter letter) const {
  if (!underline_) return set_text(ui, label);
  for (const Place place : {Place::WordStart, Place::Anywhere}) {
    const auto [found, range] = search(label, place, [&](Letter own) { return own == letter; });
    if (found == 0) continue;
    return set_spans(ui, std::array{TextSpan{label.substr(0, range.begin)},
                                    TextSpan{.text = range.of(label), .underline = true},
                                    TextSpan{label.substr(range.end)}});
  }
  set_text(ui, label);
}

void MenuLetters::assign(Ui& ui, bool with_alt) {
  items_.resize(count_);
  const KeySet declared = with_alt ? declared_with_alt(core(ui).shown) : KeySet();
  std::array<Letter, max_items> letters{};
  const auto is_free = [&](Letter letter) {
    const Key key = key_of_letter(letter);
    return (key == Key::None || !declared[static_cast<std::size_t>(key)]) &&
           std::ranges::count(std::span(letters).first(count_), letter) == 0;
  };
  for (const Place place : {Place::First, Place::WordStart, Place::Anywhere}) {
    for (std::size_t index = 0; index < count_; ++index) {
      if (letters[index] != 0) continue;
      letters[index] = search(core(ui).tree.bytes.view(items_[index].label), place, is_free).letter;
    }
  }
  for (std::size_t index = 0; index < count_; ++index) {
    const bool changed = std::exchange(items_[index].letter, letters[index]) != letters[index];
    if (changed && (underline_ || ui.assisted())) request_refresh(ui);
  }
}

const MenuLetters::Item* MenuLetters::find(Letter letter) const {
  const auto found = std::ranges::find(items_, letter, &Item::letter);
  return letter != 0 && found != items_.end() ? &*found : nullptr;
}

// A key of a Russian layout is its own letter first, and then the Latin one in its place.
Id MenuLetters::find_pressed(Ui& ui) const {
  const PassInput& input = core(ui).router.pass_input;
  const Item* item = find(letter_of(input.key_letter));
  if (item == nullptr && input.key) item = find(letter_of(input.key->key));
  return item != nullptr && !item->disabled ? item->id : Id::None;
}

Key MenuLetters::key_for(const Item& item) const {
  const Item* pressed = find(last_letter_);
  if (pressed == &item) return last_key_;
  const Key key = key_of_letter(item.letter);
  return pressed != nullptr && key == last_key_ ? Key::None : key;
}

bool MenuLetters::has(Id item) const { return std::ranges::count(items_, item, &Item::id) != 0; }

bool alt_held(Ui& ui) { return modifiers(ui) == Modifiers{.alt = true} && !pointer_captured(ui); }

std::optional<Chord> pressed_letter(Ui& ui) {
  const PassInput& input = core(ui).router.pass_input;
  if (!input.key || input.key_repeats) return std::nullopt;
  const auto [key, held] = *input.key;
  const bool has_letter = letter_of(key) != 0 || letter_of(input.key_letter) != 0;
  return has_letter && !held.ctrl && !held.super ? input.key : std::nullopt;
}

}  // namespace zui::detail
