#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <zui/base/detail/kept_range.hpp>
#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/fields.hpp>

namespace zui {

/// Options for toggle().
struct ToggleOptions {
  BoxKey key{};            ///< Identity among siblings. Default: from the call site.
  bool show_label = true;  ///< If false, `name` is only the accessible name.
  bool disabled = false;   ///< Dims the widget and blocks its input.
};

/// An on/off switch, for a setting that applies at once.
///
///     toggle(ui, "Show grid", visible);
Response toggle(Ui& ui, std::string_view name, bool& value, const ToggleOptions& options = {},
                CallSite site = CallSite::current());

/// The names to choose from: `{"Low", "High"}`, an array or vector of any kind of string, or
/// `{count, name_of}`. As a parameter does, it refers to a named container. It owns all else.
class Choices {
 public:
  Choices() = default;
  Choices(std::initializer_list<std::string_view> names);
  template <std::convertible_to<std::span<const std::string_view>> Range>
  Choices(Range&& names)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : views_(detail::keep_range<std::string_view>(std::forward<Range>(names), owner_)),
        count_(views_.size()) {}
  template <std::convertible_to<std::span<const std::string>> Range>
  Choices(Range&& names)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : strings_(detail::keep_range<std::string>(std::forward<Range>(names), owner_)),
        count_(strings_.size()) {}
  template <std::convertible_to<std::span<const char* const>> Range>
  Choices(const Range& names)
      : copies_(std::begin(names), std::end(names)), count_(copies_.size()) {}
  /// Gets names on demand. `name_of` may return any kind of string.
  Choices(std::size_t count, OwnedFunction<OwnedText(std::size_t)> name_of);

  std::size_t size() const { return count_; }
  /// Returns the name at `index`, or an empty one past the end. It is valid until the next call.
  std::string_view operator[](std::size_t index) const;

 private:
  std::shared_ptr<const void> owner_;
  detail::CachedVector<OwnedText> copies_;
  std::span<const std::string_view> views_;
  std::span<const std::string> strings_;
  std::optional<OwnedFunction<OwnedText(std::size_t)>> name_of_;
  mutable OwnedText last_name_;
  std::size_t count_ = 0;
};

/// A copy of some icons: `{Icon::Add, Icon::Remove}`, an array or a vector.
struct IconList : detail::CachedVector<Icon> {
  IconList() = default;
  IconList(std::initializer_list<Icon> icons);
  template <class Range>
    requires std::convertible_to<const Range&, std::span<const Icon>>
  IconList(const Range& icons) : detail::CachedVector<Icon>(std::begin(icons), std::end(icons)) {}
};

/// An integer or an enumeration that holds an index into Choices. An index out of range, such as
/// -1, shows as no choice, which also suits several values that differ.
template <class T>
concept ChoiceIndex = std::is_enum_v<T> || (std::integral<T> && !std::same_as<T, bool>);

/// Options for radio_group().
struct RadioOptions {
  BoxKey key{};                           ///< Identity among siblings. Default: from the call site.
  Size width{};                           ///< Default: fits the content.
  LabelPlace label = LabelPlace::Beside;  ///< Where the name is shown.
  Flow flow = Flow::Column;               ///< Column, Row or Wrap.
  bool disabled = false;                  ///< Dims the widget and blocks its input.
};

/// Options for segmented().
struct SegmentedOptions {
  BoxKey key{};  ///< Identity among siblings. Default: from the call site.
  Size width{};  ///< Default: fits the content. With any other size, the segments are equally wide.
  LabelPlace label = LabelPlace::Beside;  ///< Where the name is shown.
  /// One icon for each choice, whose name then becomes a tooltip. Default: names are shown.
  IconList icons{};
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// Options for combo().
struct ComboOptions {
  BoxKey key{};                           ///< Identity among siblings. Default: from the call site.
  Size width = grow();                    ///< Default: fills the available width.
  LabelPlace label = LabelPlace::Beside;  ///< Where the name is shown.
  OwnedText placeholder = "\u2014";       ///< Shown while nothing is chosen. Default: a dash.
  std::size_t search_from = 9;  ///< With at least this many choices, the list has a search field.
  bool disabled = false;        ///< Dims the widget and blocks its input.
};

namespace detail {

Response choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                const RadioOptions& options, CallSite site);
Response choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                const SegmentedOptions& options, CallSite site);
Response choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                const ComboOptions& options, CallSite site);

template <ChoiceIndex T, class Options>
Response choose_as(Ui& ui, std::string_view name, T& value, const Choices& choices,
                   const Options& options, CallSite site) {
  auto index = static_cast<std::size_t>(value);
  const Response response = choose(ui, name, index, choices, options, site);
  if (response.changed) value = static_cast<T>(index);
  return response;
}

}  // namespace detail

/// Radio buttons that edit the index `value`. The group is one tab stop, and the arrow keys choose.
///
///     radio_group(ui, "Quality", choice, {"Low", "Medium", "High"});
template <ChoiceIndex T>
Response radio_group(Ui& ui, std::string_view name, T& value, const Choices& choices,
                     const RadioOptions& options = {}, CallSite site = CallSite::current()) {
  return detail::choose_as(ui, name, value, choices, options, site);
}

/// A row of joined buttons that edit the index `value`. The keys are those of radio_group().
///
///     segmented(ui, "Space", choice, {"World", "Local"});
template <ChoiceIndex T>
Response segmented(Ui& ui, std::string_view name, T& value, const Choices& choices,
                   const SegmentedOptions& options = {}, CallSite site = CallSite::current()) {
  return detail::choose_as(ui, name, value, choices, options, site);
}

/// A drop-down list that edits the index `value`. It reads only the names in view, and all the
/// names once for each change of the search text.
///
///     combo(ui, "Material", choice, names);
template <ChoiceIndex T>
Response combo(Ui& ui, std::string_view name, T& value, const Choices& choices,
               const ComboOptions& options = {}, CallSite site = CallSite::current()) {
  return detail::choose_as(ui, name, value, choices, options, site);
}

}  // namespace zui
