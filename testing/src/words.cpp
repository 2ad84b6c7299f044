#include "words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace zui::testing::detail {
namespace {

/// The length of the well-formed UTF-8 sequence that starts the text, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto byte = [text](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (text.size() < length) return 0;
  // The second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
  const unsigned low = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80);
  const unsigned high = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF);
  if (byte(1) < low || byte(1) > high) return 0;
  for (std::size_t at = 2; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
  }
  return length;
}

void append_ascii(std::string& out, char c) {
  constexpr std::string_view special = "\"\\\n\r\t";
  constexpr std::string_view escapes = "\"\\nrt";
  constexpr std::string_view hex = "0123456789abcdef";
  const auto code = static_cast<std::size_t>(static_cast<unsigned char>(c));
  if (const std::size_t at = special.find(c); at != std::string_view::npos) {
    out += {'\\', escapes[at]};
  } else if (code < 0x20 || code == 0x7F) {
    out += {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]};
  } else {
    out += c;
  }
}

template <class T>
std::string shortest(T number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string quoted(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const std::size_t length = sequence_length(text);
    if (length == 1) {
      append_ascii(out, text.front());
    } else {
      out += length == 0 ? "\uFFFD" : text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out += '"';
}

std::string excerpt(std::string_view text) {
  std::size_t length = 200;
  if (text.size() <= length) return quoted(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
  return quoted(text.substr(0, length)) + "...";
}

std::string spell(double number) { return shortest(number); }

std::string spell(float number) { return shortest(number); }

std::string spell(Vec2d point) { return spell(point.x) + ' ' + spell(point.y); }

std::string_view spell(PointerButton button) {
  constexpr std::array<std::string_view, 3> names{"left", "right", "middle"};
  return names[static_cast<std::size_t>(button)];
}

std::string spell(Chord chord) { return lower_case(to_string(chord)); }

std::optional<double> read_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string> nearest(std::string_view text, std::span<const std::string> candidates,
                                 std::size_t count) {
  constexpr std::size_t compared = 64;
  const std::string wanted = lower_case(text.substr(0, compared));
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string_view candidate : candidates) {
    const std::string name = lower_case(candidate.substr(0, compared));
    const std::size_t distance = edit_distance(wanted, name);
    const bool holds_it = name.find(wanted) != std::string::npos;
    ranked.emplace_back(holds_it ? std::min<std::size_t>(distance, 1) : distance, candidate);
  }
  std::ranges::sort(ranked);
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  ranked.resize(std::min(ranked.size(), count));
  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& entry : ranked) names.emplace_back(entry.second);
  return names;
}

}  // namespace zui::testing::detail
