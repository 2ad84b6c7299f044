#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/ui/events.hpp>

// How scripts and messages spell things.
namespace zui::testing::detail {

/// In double quotes, with JSON's escapes. Bytes that are not UTF-8 become U+FFFD.
std::string quoted(std::string_view text);
/// quoted(), cut short if it is too long for a message.
std::string excerpt(std::string_view text);

/// The shortest text that reads back as the same number.
std::string spell(double number);
std::string spell(float number);
/// "X Y".
std::string spell(Vec2d point);
std::string_view spell(PointerButton button);
std::string spell(Chord chord);

/// A finite number that fills the text, in any locale.
std::optional<double> read_number(std::string_view text);

std::string lower_case(std::string_view text);

/// Up to `count` of the candidates, those most like `text` first.
std::vector<std::string> nearest(std::string_view text, std::span<const std::string> candidates,
                                 std::size_t count);

}  // namespace zui::testing::detail
