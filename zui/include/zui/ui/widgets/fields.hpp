#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <zui/base/number.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// Where a field shows its name. It is the field's accessible name in every case.
enum class LabelPlace : std::uint8_t { Beside, Inside, Hidden };

/// A row with `name` in the label column and `body` beside it. In the semantic tree it is a group
/// of that name, so a field "X" within "Position" is found as "Position/X".
void property(Ui& ui, std::string_view name, FunctionRef<void()> body,
              CallSite site = CallSite::current());

struct TextFieldOptions {
  BoxKey key{};
  Size width = grow();
  /// Inside shows the name as the placeholder, unless there is one.
  LabelPlace label = LabelPlace::Beside;
  std::string_view placeholder{};
  Icon icon = Icon::None;
  /// Takes the focus, with all its text selected, when it first appears.
  bool autofocus = false;
  bool disabled = false;
  /// Shows bullets, and keeps the text out of the clipboard, the semantic tree and recordings.
  bool password = false;
};

/// One line of text. `text` follows each keystroke; the edit is committed by Enter or by leaving,
/// and Escape puts the old text back. `clicked` in the response means that Enter was pressed.
Response text_field(Ui& ui, std::string_view name, std::string& text,
                    const TextFieldOptions& options = {}, CallSite site = CallSite::current());

struct TextAreaOptions {
  BoxKey key{};
  Size width = grow();
  /// It does not follow the text, which scrolls.
  Size height = 104;
  LabelPlace label = LabelPlace::Beside;
  std::string_view placeholder{};
  FontId font = FontId::Regular;
  bool autofocus = false;
  /// The text can still be selected and copied.
  bool read_only = false;
  bool disabled = false;
};

/// Text of many lines, wrapped to the width. Only what is in view is laid out. It is edited like a
/// text_field(), except that Enter starts a line and Ctrl+Enter commits.
Response text_area(Ui& ui, std::string_view name, std::string& text,
                   const TextAreaOptions& options = {}, CallSite site = CallSite::current());

struct NumberOptions {
  BoxKey key{};
  Size width = grow();
  LabelPlace label = LabelPlace::Beside;
  /// For a label inside the field. Transparent means the theme's muted text colour.
  Color label_color{};
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  /// The change for each pixel dragged and each arrow key. Zero picks one from the decimals, or for
  /// a slider from the range. Shift makes it a tenth. A dragged slider stops at its multiples.
  double step = 0;
  /// How many are shown, up to 9; what is typed is kept whole. Integers show none.
  int decimals = 3;
  Unit unit = Unit::None;
  /// Shows a dash, for several values that differ.
  bool mixed = false;
  bool disabled = false;
  /// Puts a vector field's components one above the other, for a narrow panel.
  bool stacked = false;
};

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

namespace detail {

struct NumberKind {
  bool slider = false;
  bool integer = false;
  bool single_precision = false;
  double lowest = 0;
  double highest = 0;
};

Response edit_number(Ui& ui, std::string_view name, double& value, const NumberOptions& options,
                     const NumberKind& kind, CallSite site);

template <Number T>
Response edit_number(Ui& ui, std::string_view name, T& value, const NumberOptions& options,
                     bool slider, CallSite site) {
  // Past 2^53 a double cannot hold every integer, so 64-bit types stop there.
  constexpr double reach = std::integral<T> ? 0x1p53 : std::numeric_limits<double>::max();
  constexpr auto lowest = static_cast<double>(std::numeric_limits<T>::lowest());
  constexpr auto highest = static_cast<double>(std::numeric_limits<T>::max());
  const NumberKind kind{slider, std::integral<T>, std::same_as<T, float>, std::max(lowest, -reach),
                        std::min(highest, reach)};
  auto wide = static_cast<double>(value);
  const Response response = edit_number(ui, name, wide, options, kind, site);
  if (response.changed) value = static_cast<T>(wide);
  return response;
}

}  // namespace detail

/// A number that is dragged sideways, stepped with Up and Down, or typed after a click, Tab or
/// Enter. Typed text goes through parse_number() and applies at once on Enter or on leaving; text
/// that is no number leaves `value` alone, and the field says why. Where one field edits whichever
/// object is selected, make that object its key, or the key of a box around it.
template <Number T>
Response number_field(Ui& ui, std::string_view name, T& value, const NumberOptions& options = {},
                      CallSite site = CallSite::current()) {
  return detail::edit_number(ui, name, value, options, false, site);
}

/// A number field with a bar from `min` to `max` (0 and 1 if not given), which follows the pointer.
/// The arrow keys step it, and a double-click, Ctrl+click, Enter or a digit starts typing.
template <Number T>
Response slider(Ui& ui, std::string_view name, T& value, const NumberOptions& options = {},
                CallSite site = CallSite::current()) {
  return detail::edit_number(ui, name, value, options, true, site);
}

struct VectorResponse : Response {
  /// The component that the edit phases are about.
  std::size_t component = 0;
};

/// A property() with a field for each of up to four values, lettered X, Y, Z and W in the axes'
/// colours. `mixed` stands in for `options.mixed`, by component.
VectorResponse vector_field(Ui& ui, std::string_view name, std::span<double> values,
                            const NumberOptions& options = {}, std::array<bool, 4> mixed = {},
                            CallSite site = CallSite::current());
VectorResponse vector_field(Ui& ui, std::string_view name, std::span<float> values,
                            const NumberOptions& options = {}, std::array<bool, 4> mixed = {},
                            CallSite site = CallSite::current());

}  // namespace zui
