#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <zui/base/result.hpp>

namespace zui::os {

/// The start of a text file without its byte order mark. It fails if that is UTF-16's.
Result<std::string_view> utf8_text(std::string_view bytes);

/// A finite number that fills the text, in any locale.
std::optional<double> read_number(std::string_view text);
/// The double that reads the same as `value` does, so that 0.1F becomes 0.1.
double as_written(float value);

/// Undoes a URI's escapes. A percent sign that starts no escape stands for itself.
std::string decode_percents(std::string_view text);

}  // namespace zui::os
