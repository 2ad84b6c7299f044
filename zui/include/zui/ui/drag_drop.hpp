#pragma once

#include <concepts>
#include <memory>
#include <string_view>
#include <type_traits>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/state.hpp>

namespace zui {

/// The label that follows the pointer during a drag, unless drag_preview() replaces it.
struct DragLabel {
  OwnedText text{};        ///< Copied when the drag starts.
  Icon icon = Icon::None;  ///< Shown before the text.
};

/// Where a payload would land, relative to the target.
enum class DropPlace : std::uint8_t { Inside, Before, After };

/// Options for drop_target(). With both `inside` and `between` off, the target accepts nothing.
struct DropOptions {
  bool inside = true;        ///< Accepts drops at DropPlace::Inside.
  bool between = false;      ///< Accepts drops at Before and After, for reordering.
  Flow flow = Flow::Column;  ///< The direction in which Before and After lie.
  bool feedback = true;      ///< Marks the drop place with an outline or a line.
};

/// The result of drop_target(). It is true on a drop. The pointers are valid for this pass.
template <class T>
struct Drop {
  const T* over = nullptr;     ///< The payload, while a release would drop it here.
  const T* dropped = nullptr;  ///< The payload, in the one pass in which it is dropped here.
  DropPlace place = DropPlace::Inside;  ///< Where the payload is, relative to the target.

  explicit operator bool() const { return dropped != nullptr; }
};

namespace detail {

/// Its address tells one type of payload from another.
struct PayloadType {
  char unused = 0;
};
template <class T>
inline constexpr PayloadType payload_type{};

template <class T>
struct Payload final : StateBase {
  explicit Payload(T made) : value(std::move(made)) {}
  T value;
};

template <class T>
const T* payload_value(const StateBase* payload) {
  return payload != nullptr ? &static_cast<const Payload<T>*>(payload)->value : nullptr;
}

bool drag_starts(Ui& ui, const Response& response);
void start_drag(Ui& ui, const DragLabel& label, const PayloadType& type,
                std::unique_ptr<StateBase> payload);
bool is_drag_source(Ui& ui);
const StateBase* find_payload(Ui& ui, const PayloadType& type);
Drop<StateBase> offer_drop(Ui& ui, const PayloadType& type, const DropOptions& options);

}  // namespace detail

/// Makes the current box draggable. `response` is that box's result from interact(). `make` is
/// called once, when the drag starts, and returns a payload of any movable type. From then on the
/// box gets no click or release, and may disappear. Escape or losing the window's focus cancels the
/// drag. Returns whether this box's payload is being dragged.
///
///     box(ui, {}, [&] { drag_source(ui, interact(ui), {name}, [&] { return name; }); });
template <std::invocable Make>
bool drag_source(Ui& ui, const Response& response, const DragLabel& label, Make&& make) {
  using T = std::remove_cvref_t<std::invoke_result_t<Make>>;
  if ((response.held || response.released) && detail::drag_starts(ui, response)) {
    detail::start_drag(ui, label, detail::payload_type<T>,
                       std::make_unique<detail::Payload<T>>(make()));
  }
  return detail::is_drag_source(ui);
}

/// Returns the payload that is being dragged anywhere in the window if it is a T, or else null.
template <class T>
const T* dragged(Ui& ui) {
  return detail::payload_value<T>(detail::find_payload(ui, detail::payload_type<T>));
}

/// Lets the user drop a T on the current box. The innermost target under the pointer gets the drop.
///
///     if (const auto drop = drop_target<std::string>(ui)) name = *drop.dropped;
template <class T>
Drop<T> drop_target(Ui& ui, const DropOptions& options = {}) {
  const auto drop = detail::offer_drop(ui, detail::payload_type<T>, options);
  return {detail::payload_value<T>(drop.over), detail::payload_value<T>(drop.dropped), drop.place};
}

/// During a drag, shows `body` beside the pointer in place of the label. Call it from anywhere.
///
///     drag_preview(ui, [&] { label(ui, name); });
void drag_preview(Ui& ui, FunctionRef<void()> body, CallSite site = CallSite::current());

/// Returns true, once, when a payload from another box has rested on the current box for 0.6
/// seconds. Tabs and tree nodes open on it.
///
///     if (drag_rests(ui)) open = true;
bool drag_rests(Ui& ui);

/// Returns how far the current box should scroll along `flow` in this pass, while a payload is held
/// near its edge. The flags say which ways it can still scroll. Scroll areas and lists call this.
float drag_scroll(Ui& ui, Flow flow, bool can_go_back, bool can_go_on);

}  // namespace zui
