#pragma once

// A label with a format string. A program that includes this links fmt::fmt itself, so
// <zui/zui.hpp> leaves it out.

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include <fmt/format.h>

#include <zui/ui/widgets/basic.hpp>

namespace zui {
namespace detail {

// It is not constexpr, so the compiler's error names it.
inline void this_format_has_too_few_braces_for_its_values() {}

consteval std::size_t count_format_fields(std::string_view format) {
  std::size_t fields = 0;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format.substr(at, 2) == "{{") {
      ++at;
    } else if (format[at] == '{') {
      ++fields;
    }
  }
  return fields;
}

/// Keeps `label(ui, text, options)` from being read as a format and its value.
template <class T>
concept FormatValue = !std::same_as<T, LabelOptions> && !std::same_as<T, CallSite>;

}  // namespace detail

/// A format string in {fmt}'s syntax, checked against its values when it is compiled. Only a
/// constant converts to it, so a user's text can never become one.
template <class... Values>
struct Format {
  template <std::convertible_to<std::string_view> Text>
  consteval Format(const Text& format, CallSite where = CallSite::current())
      : text(format), site(where) {
    [[maybe_unused]] const fmt::format_string<const Values&...> checked(format);
    // {fmt} would pass "%d", and leave the value out.
    if (detail::count_format_fields(text) < sizeof...(Values)) {
      detail::this_format_has_too_few_braces_for_its_values();
    }
  }

  std::string_view text;  ///< The format string.
  CallSite site;          ///< Where it was written, which identifies the label.
};

/// Shows formatted text, with options. Up to 500 bytes of it allocate nothing.
///
///     label(ui, {.color = ui.theme().muted_text}, "{:.1f} m/s", speed);
template <detail::FormatValue First, detail::FormatValue... Rest>
void label(Ui& ui, const LabelOptions& options, std::type_identity_t<Format<First, Rest...>> format,
           const First& first, const Rest&... rest) {
  fmt::memory_buffer text;
  fmt::vformat_to(fmt::appender(text), format.text, fmt::make_format_args(first, rest...));
  label(ui, std::string_view(text.data(), text.size()), options, format.site);
}

/// Shows formatted text.
///
///     label(ui, "{} has {} items", name, names.size());
template <detail::FormatValue First, detail::FormatValue... Rest>
void label(Ui& ui, std::type_identity_t<Format<First, Rest...>> format, const First& first,
           const Rest&... rest) {
  label<First, Rest...>(ui, LabelOptions{}, format, first, rest...);
}

}  // namespace zui
