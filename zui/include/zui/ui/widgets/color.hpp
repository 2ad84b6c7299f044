#pragma once

#include <string>
#include <string_view>

#include <zui/base/color.hpp>
#include <zui/base/result.hpp>
#include <zui/ui/widgets/fields.hpp>

namespace zui {

/// "#C08A52", or "#C08A5280" if it is not opaque.
std::string to_hex(Color color);
/// Reads 3, 4, 6 or 8 hex digits, after an optional "#" or "0x". Without digits for the alpha, that
/// is `alpha`.
Result<Color> parse_color(std::string_view text, std::uint8_t alpha = 255);

struct ColorOptions {
  BoxKey key{};
  Size width = grow();
  LabelPlace label = LabelPlace::Beside;
  /// Whether the alpha is shown and edited. Otherwise it is left as it is.
  bool alpha = false;
  /// Shows a dash, for several values that differ.
  bool mixed = false;
  bool disabled = false;
};

/// A swatch with its hex code, which opens a color_picker(). Ctrl+C and Ctrl+V copy and paste the
/// code. Each drag, key or typed value in the picker is one edit.
Response color_field(Ui& ui, std::string_view name, Color& value, const ColorOptions& options = {},
                     CallSite site = CallSite::current());

/// A square of saturation and brightness, bars for the hue and the alpha, and fields for the code
/// and the channels. It keeps its hue through greys, and its saturation through black. Of the
/// options, `label` and `mixed` do not apply.
Response color_picker(Ui& ui, std::string_view name, Color& value, const ColorOptions& options = {},
                      CallSite site = CallSite::current());

}  // namespace zui
