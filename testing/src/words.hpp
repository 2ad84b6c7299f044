#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/text.hpp>
#include <zui/ui/events.hpp>

#include "os/text.hpp"

// How scripts and messages spell things.
namespace zui::testing::detail {

/// In double quotes, with JSON's escapes. Bytes that are not UTF-8 become U+FFFD.
std::string in_quotes(std::string_view text);
/// in_quotes(), cut short if it is too long for a message.
std::string excerpt(std::string_view text);

/// The shortest text that reads back as the same number.
std::string spell(double number);
std::string spell(float number);
/// "X Y".
std::string spell(Vec2d point);
std::string_view spell(PointerButton button);
std::string spell(Chord chord);

/// Up to `count` of the candidates, those most like `text` first.
std::vector<std::string> nearest(std::string_view text, std::span<const std::string> candidates,
                                 std::size_t count);

}  // namespace zui::testing::detail
