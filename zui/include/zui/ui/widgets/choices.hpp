#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/fields.hpp>

namespace zui {

struct ToggleOptions {
  BoxKey key{};
  /// Without it, `name` is only the accessible name.
  bool show_label = true;
  bool disabled = false;
};

/// A switch, for a setting that applies at once.
Response toggle(Ui& ui, std::string_view name, bool& value, const ToggleOptions& options = {},
                CallSite site = CallSite::current());

/// The names to choose from: `{"Low", "High"}`, an array or vector of strings or views, or
/// `{count, name_of}`. It borrows them, so write it in the call.
class Choices {
 public:
  Choices() = default;
  Choices(std::initializer_list<std::string_view> names) : views_(names), count_(names.size()) {}
  template <std::convertible_to<std::span<const std::string_view>> Range>
  Choices(const Range& names) : views_(names), count_(views_.size()) {}
  template <std::convertible_to<std::span<const std::string>> Range>
  Choices(const Range& names) : strings_(names), count_(strings_.size()) {}
  /// A name need only last until the next is asked for.
  Choices(std::size_t count, FunctionRef<std::string_view(std::size_t)> name_of)
      : name_of_(name_of), count_(count) {}

  std::size_t size() const { return count_; }
  /// Empty past the end.
  std::string_view operator[](std::size_t index) const {
    if (index >= count_) return {};
    if (name_of_) return (*name_of_)(index);
    return views_.empty() ? std::string_view(strings_[index]) : views_[index];
  }

 private:
  std::span<const std::string_view> views_;
  std::span<const std::string> strings_;
  std::optional<FunctionRef<std::string_view(std::size_t)>> name_of_;
  std::size_t count_ = 0;
};

/// What holds a choice: its position among the Choices, as an integer or an enumeration. One that
/// is out of range, such as -1, shows as no choice, which also suits several values that differ.
template <class T>
concept ChoiceIndex = std::is_enum_v<T> || (std::integral<T> && !std::same_as<T, bool>);

struct RadioOptions {
  BoxKey key{};
  Size width{};
  LabelPlace label = LabelPlace::Beside;
  /// Column, Row or Wrap.
  Flow flow = Flow::Column;
  bool disabled = false;
};

struct SegmentedOptions {
  BoxKey key{};
  /// Unless it fits its content, the segments are equally wide.
  Size width{};
  LabelPlace label = LabelPlace::Beside;
  /// One for each choice, shown in place of its name, which becomes its tooltip.
  std::span<const Icon> icons{};
  bool disabled = false;
};

struct ComboOptions {
  BoxKey key{};
  Size width = grow();
  LabelPlace label = LabelPlace::Beside;
  /// Shown while there is no choice.
  std::string_view placeholder = "\u2014";
  /// With at least this many choices, the list has a search field.
  std::size_t search_from = 9;
  bool disabled = false;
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

/// Round buttons, of which one is on. The group is one tab stop, and the arrow keys choose.
template <ChoiceIndex T>
Response radio_group(Ui& ui, std::string_view name, T& value, const Choices& choices,
                     const RadioOptions& options = {}, CallSite site = CallSite::current()) {
  return detail::choose_as(ui, name, value, choices, options, site);
}

/// Joined buttons, of which one is on, with the keys of a radio group.
template <ChoiceIndex T>
Response segmented(Ui& ui, std::string_view name, T& value, const Choices& choices,
                   const SegmentedOptions& options = {}, CallSite site = CallSite::current()) {
  return detail::choose_as(ui, name, value, choices, options, site);
}

/// A field that opens a list. Only the rows in view are named, except once for each search.
template <ChoiceIndex T>
Response combo(Ui& ui, std::string_view name, T& value, const Choices& choices,
               const ComboOptions& options = {}, CallSite site = CallSite::current()) {
  return detail::choose_as(ui, name, value, choices, options, site);
}

}  // namespace zui
