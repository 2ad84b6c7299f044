#pragma once

#include <concepts>
#include <memory>
#include <string_view>
#include <type_traits>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/state.hpp>

namespace zui {

/// What follows the pointer, unless drag_preview() replaces it. The text is copied.
struct DragLabel {
  std::string_view text{};
  Icon icon = Icon::None;
};

/// Where on a target a payload is.
enum class DropPlace : std::uint8_t { Inside, Before, After };

struct DropOptions {
  /// Which places the target has: Inside, and Before and After. With neither, it refuses.
  bool inside = true;
  bool between = false;
  /// How the target and its neighbours are arranged, for Before and After.
  Flow flow = Flow::Column;
  /// Whether the place is marked, by an outline or a line.
  bool feedback = true;
};

/// What a target sees in this pass. The pointers last for the pass. It is true on a drop.
template <class T>
struct Drop {
  /// The payload, while a release would drop it here.
  const T* over = nullptr;
  /// The payload, in the one pass in which it is dropped here.
  const T* dropped = nullptr;
  DropPlace place = DropPlace::Inside;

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

/// Lets the current box, whose `response` this is, be dragged. `make` is called once, as the drag
/// starts, for a payload of any movable type. The drag then takes over the press: the box sees no
/// click or release, and may go away. Escape or losing the window's focus cancels it. Returns
/// whether this box's payload is being dragged.
template <std::invocable Make>
bool drag_source(Ui& ui, const Response& response, const DragLabel& label, Make&& make) {
  using T = std::remove_cvref_t<std::invoke_result_t<Make>>;
  if ((response.held || response.released) && detail::drag_starts(ui, response)) {
    detail::start_drag(ui, label, detail::payload_type<T>,
                       std::make_unique<detail::Payload<T>>(make()));
  }
  return detail::is_drag_source(ui);
}

/// The payload that is being dragged anywhere in the window, if it is a T.
template <class T>
const T* dragged(Ui& ui) {
  return detail::payload_value<T>(detail::find_payload(ui, detail::payload_type<T>));
}

/// Lets a T be dropped on the current box. Of the targets under the pointer, the innermost gets it.
template <class T>
Drop<T> drop_target(Ui& ui, const DropOptions& options = {}) {
  const auto drop = detail::offer_drop(ui, detail::payload_type<T>, options);
  return {detail::payload_value<T>(drop.over), detail::payload_value<T>(drop.dropped), drop.place};
}

/// During a drag, shows `body` beside the pointer in place of the label. Call it from anywhere.
void drag_preview(Ui& ui, FunctionRef<void()> body, CallSite site = CallSite::current());

/// How far the current box should scroll along `flow` in this pass, because a payload is held near
/// its edge. Say which ways it can still go. Scroll areas and lists already call this.
float drag_scroll(Ui& ui, Flow flow, bool can_go_back, bool can_go_on);

}  // namespace zui
