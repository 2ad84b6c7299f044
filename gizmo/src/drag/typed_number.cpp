#include "drag/typed_number.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <zui/base/detail/number_parser.hpp>

namespace zui::gizmo::detail {
namespace {

using zui::detail::numbers::parse;

constexpr auto minus_signs = std::to_array<std::string_view>({"-", "\u2212", "\u2013", "\uFF0D"});

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// Letters are keys until a number has begun, in any script: V may be held to snap.
bool begins_number(std::string_view character) {
  if (character.size() > 1) {
    return parse(character, Unit::None) || parse(std::string(character) + '1', Unit::None);
  }
  const char c = character.front();
  return c > ' ' && !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z');
}

std::string excerpt(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 40);
  while (end < text.size() && continues_character(text[end])) ++end;
  return "\u201C" + std::string(text.substr(0, end)) + (end < text.size() ? "\u2026" : "") +
         "\u201D";
}

Unit unit_of(Motion motion) {
  if (motion == Motion::Scale) return Unit::None;
  return motion == Motion::Move ? Unit::Metres : Unit::Degrees;
}

}  // namespace

Result<> check_number(Motion motion, double value) {
  if (!(std::abs(value) <= 1e50)) return fail("The value is not finite, or is over 1e50");
  if (motion == Motion::Scale && value == 0) return fail("A ratio of 0 would flatten it");
  return {};
}

void TypedNumber::type(std::string_view text) {
  if (text.empty()) return;
  while (!text.empty()) {
    const std::string_view character(
        text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues_character));
    text.remove_prefix(character.size());
    if (character == "\b") {
      while (!text_.empty() && continues_character(text_.back())) text_.pop_back();
      if (!text_.empty()) text_.pop_back();
    } else if (!text_.empty() || begins_number(character)) {
      text_ += character;
    }
  }
  value_.reset();
  fault_.clear();
  if (text_.empty()) return;
  if (const Result<double> number = read()) {
    value_ = *number;
  } else {
    fault_ = "Cannot use " + excerpt(text_) + ". " + number.error().message + '.';
  }
}

Result<double> TypedNumber::read() const {
  std::string_view sum = text_;
  double sign = 1;
  for (;; sign = -sign) {
    sum = sum.substr(0, sum.find_last_not_of(' ') + 1);
    const auto minus =
        std::ranges::find_if(minus_signs, [&](std::string_view end) { return sum.ends_with(end); });
    if (minus == minus_signs.end()) break;
    sum.remove_suffix(minus->size());
  }
  return parse(sum, unit_of(motion_)).and_then([&](double value) {
    return check_number(motion_, value).map([&] { return value * sign + 0.0; });
  });
}

}  // namespace zui::gizmo::detail
