#include "words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include <nlohmann/json.hpp>

namespace zui::testing::detail {
namespace {

template <class T>
std::string shortest(T number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), number).ptr};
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

std::string in_quotes(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string excerpt(std::string_view text) {
  std::size_t length = 200;
  if (text.size() <= length) return in_quotes(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
  return in_quotes(text.substr(0, length)) + "...";
}

std::string spell(double number) { return shortest(number); }

std::string spell(float number) { return shortest(number); }

std::string spell(Vec2d point) { return spell(point.x) + ' ' + spell(point.y); }

std::string_view spell(PointerButton button) {
  constexpr std::array<std::string_view, 3> names{"left", "right", "middle"};
  return names[static_cast<std::size_t>(button)];
}

std::string spell(Chord chord) { return lower_case(to_string(chord)); }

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
