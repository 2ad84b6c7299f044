#pragma once

#include <string>
#include <string_view>

#include <zui/base/color.hpp>
#include <zui/base/result.hpp>
#include <zui/ui/widgets/fields.hpp>

namespace zui {

/// Formats a colour as "#C08A52", or as "#C08A5280" if it is not opaque.
std::string to_hex(Color color);
/// Parses 3, 4, 6 or 8 hex digits, after an optional "#" or "0x". With 3 or 6, `alpha` is used.
Result<Color> parse_color(std::string_view text, std::uint8_t alpha = 255);

/// Options for color_field() and color_picker().
struct ColorOptions {
  BoxKey key{};                           ///< Identity among siblings. Default: from the call site.
  Size width = grow();                    ///< Default: fills the available width.
  LabelPlace label = LabelPlace::Beside;  ///< Where the name is shown.
  bool alpha = false;     ///< Shows and edits the alpha. If false, the alpha is left unchanged.
  bool mixed = false;     ///< Shows a dash, for several values that differ.
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// A swatch with its hex code, which opens a color_picker(). Ctrl+C and Ctrl+V copy and paste the
/// code. Each drag, key or typed value in the picker is one edit.
///
///     color_field(ui, "Tint", tint, {.alpha = true});
Response color_field(Ui& ui, std::string_view name, Color& value, const ColorOptions& options = {},
                     CallSite site = CallSite::current());

/// A saturation and brightness square, with hue and alpha bars and fields for the code and the
/// channels. It remembers the hue of a grey and the saturation of black. It ignores `options.label`
/// and `options.mixed`.
///
///     color_picker(ui, "Tint", tint);
Response color_picker(Ui& ui, std::string_view name, Color& value, const ColorOptions& options = {},
                      CallSite site = CallSite::current());

}  // namespace zui
