#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <zui/base/number.hpp>
#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/completion.hpp>
#include <zui/ui/widgets/number_value.hpp>

namespace zui {

/// Where a field shows its name. Even when hidden, the name is the field's accessible name.
enum class LabelPlace : std::uint8_t { Beside, Inside, Hidden };

/// A row with `name` in the label column and `body` beside it. In the semantic tree it is a group
/// with that name, so tests find a field "X" inside "Position" as "Position/X".
///
///     property(ui, "Mesh", [&] { button(ui, "Replace"); });
void property(Ui& ui, std::string_view name, FunctionRef<void()> body,
              CallSite site = CallSite::current());

/// Options for text_field().
struct TextFieldOptions {
  BoxKey key{};         ///< Identity among siblings. Default: from the call site.
  Size width = grow();  ///< Default: fills the available width.
  /// Where the name is shown. Inside uses the name as the placeholder, unless one is given.
  LabelPlace label = LabelPlace::Beside;
  OwnedText placeholder{};  ///< Shown while the text is empty.
  Icon icon = Icon::None;   ///< Shown before the text.
  bool autofocus = false;   ///< Takes the focus and selects all the text when it first appears.
  bool disabled = false;    ///< Dims the widget and blocks its input.
  /// Shows bullets, and keeps the text out of the clipboard, the semantic tree and recordings.
  bool password = false;
  /// Says which code points may be typed or pasted; others are dropped. Default: all.
  std::optional<OwnedFunction<bool(char32_t)>> filter{};
  /// The most characters (graphemes) that typing and pasting can reach. Default (0): no limit.
  std::size_t max_length = 0;
  /// Leaves the string alone until the edit is committed, and reports the whole edit then.
  bool write_on_commit = false;
  /// Offers completions in a list under the field, unless it is a password. Default: none.
  std::optional<Completer> complete{};
};

/// Edits one line of text. `text` changes with each keystroke. Enter or leaving the field commits
/// the edit, and Escape restores the old text. Response::clicked means that Enter was pressed.
///
///     if (text_field(ui, "Name", name).committed) save();
///     text_field(ui, "Code", name, {.max_length = 8, .write_on_commit = true});
Response text_field(Ui& ui, std::string_view name, std::string& text,
                    const TextFieldOptions& options = {}, CallSite site = CallSite::current());

/// Options for text_area().
struct TextAreaOptions {
  BoxKey key{};                           ///< Identity among siblings. Default: from the call site.
  Size width = grow();                    ///< Default: fills the available width.
  Size height = 104;                      ///< In logical pixels. Longer text scrolls.
  LabelPlace label = LabelPlace::Beside;  ///< Where the name is shown.
  OwnedText placeholder{};                ///< Shown while the text is empty.
  FontId font = FontId::Regular;          ///< For example FontId::Mono, for code.
  bool autofocus = false;                 ///< Takes the focus when it first appears.
  bool read_only = false;  ///< Blocks edits. The text can still be selected and copied.
  bool disabled = false;   ///< Dims the widget and blocks its input.
  /// Says which code points may be typed or pasted; others are dropped, except for line ends.
  /// Default: all.
  std::optional<OwnedFunction<bool(char32_t)>> filter{};
  /// The most characters (graphemes) that typing and pasting can reach. Default (0): no limit.
  std::size_t max_length = 0;
  /// Leaves the string alone until the edit is committed, and reports the whole edit then.
  bool write_on_commit = false;
};

/// Edits several lines of wrapped text, and lays out only those in view. It works like
/// text_field(), except that Enter starts a new line and Ctrl+Enter commits.
///
///     text_area(ui, "Notes", notes, {.height = 160});
Response text_area(Ui& ui, std::string_view name, std::string& text,
                   const TextAreaOptions& options = {}, CallSite site = CallSite::current());

/// Options for number_field(), slider() and vector_field().
struct NumberOptions {
  BoxKey key{};                           ///< Identity among siblings. Default: from the call site.
  Size width = grow();                    ///< Default: fills the available width.
  LabelPlace label = LabelPlace::Beside;  ///< Where the name is shown.
  Color label_color{};  ///< For LabelPlace::Inside. Default (transparent): Theme::muted_text.
  /// The lowest value that an edit can set.
  NumberValue min = -std::numeric_limits<double>::infinity();
  /// The highest value that an edit can set.
  NumberValue max = std::numeric_limits<double>::infinity();
  /// The change for each pixel dragged or arrow key pressed; a tenth of it with Shift. A dragged
  /// slider snaps to its multiples. Default (0): chosen from `decimals`, the range and the value.
  NumberValue step = 0;
  /// Digits shown after the point, up to 17, or more where the value would show as zero. Typed
  /// values are not rounded. Default (-1): three, or as many as the value, step or range needs.
  int decimals = -1;
  Unit unit = Unit::None;  ///< The value's unit, which decides the units that may be typed.
  bool mixed = false;      ///< Shows a dash, for several values that differ.
  bool disabled = false;   ///< Dims the widget and blocks its input.
  bool stacked = false;    ///< Puts a vector field's components one above the other.
  /// A unit of your own, such as " ms", of up to 64 bytes. It follows the value, and may be typed.
  OwnedText suffix{};
  bool hex = false;          ///< Shows an integer in hexadecimal, and reads typed digits as such.
  bool logarithmic = false;  ///< Gives each power of ten the same length of a slider.
  /// Receives each change, for you to apply to every value that the field stands for. A `mixed`
  /// field needs it to take `+=1` or `*=2`. Default: none.
  NumberChange* change = nullptr;
};

namespace detail {

Response edit_number(Ui& ui, std::string_view name, NumberValue& value,
                     const NumberOptions& options, NumberKind kind, CallSite site);

template <Number T>
Response edit_number(Ui& ui, std::string_view name, T& value, const NumberOptions& options,
                     bool slider, CallSite site) {
  NumberValue exact = value;
  const Response response = edit_number(ui, name, exact, options, number_kind<T>(slider), site);
  if (response.changed) value = exact.as<T>();
  return response;
}

}  // namespace detail

/// Edits a number. The user drags it sideways, steps it with Up and Down, or types after a click,
/// Tab or Enter. Typed text is read as by parse_number(), but exactly for 64-bit integers too, and
/// may start with `+=`, `-=`, `*=` or `/=`. It applies on Enter or on leaving the
/// field. Invalid text leaves `value` unchanged, and the field shows why.
///
/// If the field edits whichever object is selected, use that object as the key of the field or of a
/// box around it. An unfinished edit is then dropped when the selection changes.
///
///     number_field(ui, "Width", width, {.min = 0, .unit = Unit::Metres});
template <Number T>
Response number_field(Ui& ui, std::string_view name, T& value, const NumberOptions& options = {},
                      CallSite site = CallSite::current()) {
  return detail::edit_number(ui, name, value, options, false, site);
}

/// Edits a number with a bar from `options.min` to `options.max`, which default to 0 and 1. The
/// arrow keys step it, and Shift makes a drag fine. A double-click, Ctrl+click, Enter or a digit
/// starts typing. A click is committed once it can no longer become a double-click.
///
///     slider(ui, "Speed", speed, {.min = 0, .max = 10, .decimals = 1});
///     slider(ui, "Pitch", speed, {.min = 20, .max = 20000, .suffix = " Hz", .logarithmic = true});
template <Number T>
Response slider(Ui& ui, std::string_view name, T& value, const NumberOptions& options = {},
                CallSite site = CallSite::current()) {
  return detail::edit_number(ui, name, value, options, true, site);
}

/// What happened to a vector_field() in this pass.
struct VectorResponse : Response {
  std::size_t component = 0;  ///< The index of the component that the response describes.
};

namespace detail {

/// `values` holds the first four of the `count`.
VectorResponse edit_vector(Ui& ui, std::string_view name, std::array<NumberValue, 4>& values,
                           std::size_t count, const NumberOptions& options,
                           std::array<bool, 4> mixed, NumberKind kind, CallSite site);

template <Number T>
VectorResponse edit_vector(Ui& ui, std::string_view name, std::span<T> values,
                           const NumberOptions& options, std::array<bool, 4> mixed, CallSite site) {
  std::array<NumberValue, 4> exact;
  const std::size_t count = std::min(values.size(), exact.size());
  for (std::size_t at = 0; at < count; ++at) exact[at] = values[at];
  const VectorResponse response =
      edit_vector(ui, name, exact, values.size(), options, mixed, number_kind<T>(), site);
  for (std::size_t at = 0; response.any() && at < count; ++at) {
    values[at] = exact[at].template as<T>();
  }
  return response;
}

template <class Range>
using ElementOf = typename decltype(std::span(std::declval<Range&>()))::element_type;

}  // namespace detail

/// Edits up to four numbers, labelled X, Y, Z and W, in one property() row. `mixed` replaces
/// `options.mixed`, with one flag for each component.
///
///     vector_field(ui, "Position", xyz);
VectorResponse vector_field(Ui& ui, std::string_view name, std::span<double> values,
                            const NumberOptions& options = {}, std::array<bool, 4> mixed = {},
                            CallSite site = CallSite::current());
VectorResponse vector_field(Ui& ui, std::string_view name, std::span<float> values,
                            const NumberOptions& options = {}, std::array<bool, 4> mixed = {},
                            CallSite site = CallSite::current());
/// The same for an array, a vector or a span of integers.
template <class Range>
  requires std::integral<detail::ElementOf<Range>>
VectorResponse vector_field(Ui& ui, std::string_view name, Range&& values,
                            const NumberOptions& options = {}, std::array<bool, 4> mixed = {},
                            CallSite site = CallSite::current()) {
  return detail::edit_vector(ui, name, std::span<detail::ElementOf<Range>>(values), options, mixed,
                             site);
}

}  // namespace zui
