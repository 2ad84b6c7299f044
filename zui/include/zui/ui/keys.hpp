#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace zui {

// clang-format off
/// A key of the keyboard.
enum class Key : std::uint8_t {
  None,
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  Escape, Enter, Tab, Space, Backspace, Delete, Insert, Menu,
  Left, Right, Up, Down, Home, End, PageUp, PageDown,
  Minus, Equals, Plus, Comma, Period, Slash, Backslash, Semicolon, Apostrophe, Grave,
  LeftBracket, RightBracket,
  Shift, Ctrl, Alt, Super,
};

/// The name of each Key, in the same order. Menus show these, and scripts accept them in any case.
inline constexpr auto key_names = std::to_array<std::string_view>({
  "",
  "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
  "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
  "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
  "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
  "Escape", "Enter", "Tab", "Space", "Backspace", "Delete", "Insert", "Menu",
  "Left", "Right", "Up", "Down", "Home", "End", "PageUp", "PageDown",
  "-", "=", "Plus", ",", ".", "/", "\\", ";", "'", "`",
  "[", "]",
  "Shift", "Ctrl", "Alt", "Super",
});
// clang-format on
static_assert(key_names.size() == static_cast<std::size_t>(Key::Super) + 1);

/// Returns the key whose entry in key_names is `name`, ignoring case.
constexpr std::optional<Key> parse_key(std::string_view name) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  const auto same = [lower](char a, char b) { return lower(a) == lower(b); };
  for (std::size_t key = 1; key < key_names.size(); ++key) {
    const std::string_view known = key_names[key];
    if (std::equal(name.begin(), name.end(), known.begin(), known.end(), same)) {
      return static_cast<Key>(key);
    }
  }
  return std::nullopt;
}

/// Which modifier keys are held.
struct Modifiers {
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  bool super = false;  ///< The Windows or Command key.

  friend constexpr bool operator==(Modifiers, Modifiers) = default;
};

/// A keyboard shortcut: a key with exactly these modifiers. The default is no shortcut.
struct Chord {
  Key key = Key::None;    ///< The main key.
  Modifiers modifiers{};  ///< The modifiers that must be held. Default: none.

  constexpr Chord() = default;
  constexpr Chord(Key main, Modifiers held = {}) : key(main), modifiers(held) {}
  /// Parses text such as "ctrl+shift+z" at compile time. A misspelt shortcut does not compile.
  consteval Chord(const char* text);

  friend constexpr bool operator==(Chord, Chord) = default;
};

/// Parses text such as "ctrl+shift+z", ignoring case. Returns nothing if it is not a shortcut.
constexpr std::optional<Chord> parse_chord(std::string_view text) {
  Modifiers held;
  for (auto plus = text.find('+'); plus != std::string_view::npos; plus = text.find('+')) {
    switch (parse_key(text.substr(0, plus)).value_or(Key::None)) {
      case Key::Ctrl: held.ctrl = true; break;
      case Key::Shift: held.shift = true; break;
      case Key::Alt: held.alt = true; break;
      case Key::Super: held.super = true; break;
      default: return std::nullopt;
    }
    text.remove_prefix(plus + 1);
  }
  if (const auto main = parse_key(text)) return Chord(*main, held);
  return std::nullopt;
}

namespace detail {
/// Not constexpr, so that the compiler's error for a call shows its name.
inline void this_shortcut_is_misspelt(const char* /*advice*/) {}
}  // namespace detail

consteval Chord::Chord(const char* text) : Chord(parse_chord(text).value_or(Chord())) {
  if (key != Key::None) return;
  detail::this_shortcut_is_misspelt("write it like ctrl+shift+z, with names from zui::key_names");
}

/// Formats a chord as "Ctrl+Shift+Z", which parse_chord() reads back. No chord gives "".
std::string to_string(Chord chord);

}  // namespace zui
