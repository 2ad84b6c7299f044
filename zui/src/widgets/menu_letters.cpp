#include "widgets/menu_letters.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

/// The letters have run out long before, and a longer menu must not cost more.
constexpr std::size_t max_items = 64;

using KeySet = std::bitset<key_names.size()>;
enum class Place : std::uint8_t { First, WordStart, Anywhere };

Key key_of(char c) {
  const auto after = [](Key first, int steps) {
    return static_cast<Key>(static_cast<int>(first) + steps);
  };
  if (c >= 'a' && c <= 'z') return after(Key::A, c - 'a');
  if (c >= 'A' && c <= 'Z') return after(Key::A, c - 'A');
  return c >= '0' && c <= '9' ? after(Key::Digit0, c - '0') : Key::None;
}

bool is_at(Place place, std::string_view label, std::size_t at) {
  return at == 0 || place == Place::Anywhere || (place == Place::WordStart && label[at - 1] == ' ');
}

Key claim(std::string_view label, Place place, KeySet& taken) {
  if (place == Place::First) label = label.substr(0, 1);
  for (std::size_t at = 0; at < label.size(); ++at) {
    const Key key = key_of(label[at]);
    if (key == Key::None || taken[static_cast<std::size_t>(key)] || !is_at(place, label, at))
      continue;
    taken.set(static_cast<std::size_t>(key));
    return key;
  }
  return Key::None;
}

std::size_t offset_of(Key letter, std::string_view label) {
  for (const Place place : {Place::WordStart, Place::Anywhere}) {
    for (std::size_t at = 0; at < label.size(); ++at) {
      if (key_of(label[at]) == letter && is_at(place, label, at)) return at;
    }
  }
  return std::string_view::npos;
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

void MenuLetters::begin(Ui& ui, bool underline) {
  count_ = 0;
  underline_ = underline;
  if (underline) core(ui).forbid_replay();
}

Key MenuLetters::add(Ui& ui, std::string_view label) {
  if (count_ == max_items) return Key::None;
  if (count_ == items_.size()) items_.emplace_back();
  Item& item = items_[count_++];
  item = {ui.id(), core(ui).tree.bytes.add(label), is_disabled(ui),
          item.id == ui.id() ? item.letter : Key::None};
  return item.letter;
}

void MenuLetters::set_label(Ui& ui, std::string_view label, Key letter) const {
  const std::size_t at =
      underline_ && letter != Key::None ? offset_of(letter, label) : std::string_view::npos;
  if (at == std::string_view::npos) return set_text(ui, label);
  set_spans(ui, std::array{TextSpan{label.substr(0, at)},
                           TextSpan{.text = label.substr(at, 1), .underline = true},
                           TextSpan{label.substr(at + 1)}});
}

void MenuLetters::assign(Ui& ui, bool with_alt) {
  items_.resize(count_);
  KeySet taken = with_alt ? declared_with_alt(core(ui).shown) : KeySet();
  std::array<Key, max_items> letters{};
  for (const Place place : {Place::First, Place::WordStart, Place::Anywhere}) {
    for (std::size_t index = 0; index < count_; ++index) {
      if (letters[index] != Key::None) continue;
      letters[index] = claim(core(ui).tree.bytes.view(items_[index].label), place, taken);
    }
  }
  for (std::size_t index = 0; index < count_; ++index) {
    const bool changed = std::exchange(items_[index].letter, letters[index]) != letters[index];
    if (changed && (underline_ || ui.assisted())) request_refresh(ui);
  }
}

Id MenuLetters::find(Key letter) const {
  const auto found = std::ranges::find(items_, letter, &Item::letter);
  return found != items_.end() && !found->disabled ? found->id : Id::None;
}

bool MenuLetters::has(Id item) const { return std::ranges::count(items_, item, &Item::id) != 0; }

bool alt_held(Ui& ui) { return modifiers(ui) == Modifiers{.alt = true} && !pointer_captured(ui); }

std::optional<Chord> pressed_letter(Ui& ui) {
  const PassInput& input = core(ui).router.pass_input;
  if (!input.key || input.key_repeats) return std::nullopt;
  const auto [key, held] = *input.key;
  return key >= Key::A && key <= Key::Digit9 && !held.ctrl && !held.super ? input.key
                                                                          : std::nullopt;
}

}  // namespace zui::detail
