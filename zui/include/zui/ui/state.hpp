#pragma once

#include <memory>
#include <type_traits>

#include <zui/ui/ui.hpp>

namespace zui {
namespace detail {

struct StateBase {
  virtual ~StateBase() = default;
};

template <class T>
struct StateOf final : StateBase {
  T value{};
};

/// Its address tells one type of state from another.
struct StateType {
  std::unique_ptr<StateBase> (*create)();
  bool has_destructor;
};

template <class T>
inline constexpr StateType state_type{
    []() -> std::unique_ptr<StateBase> { return std::make_unique<StateOf<T>>(); },
    !std::is_trivially_destructible_v<T>};

StateBase& find_state(Ui& ui, const StateType& type);
StateBase* find_existing_state(Ui& ui, const StateType& type);
StateBase* find_enclosing_state(Ui& ui, const StateType& type);

}  // namespace detail

/// The current box's own T. It is value-initialised on first use, keeps its address, and is
/// destroyed at the end of the first pass that does not declare the box.
template <class T>
T& state(Ui& ui) {
  return static_cast<detail::StateOf<T>&>(detail::find_state(ui, detail::state_type<T>)).value;
}

/// The current box's T if state() has made one, or null. It is quicker, for widgets that come by
/// the thousand and need state only once they are used.
template <class T>
T* existing_state(Ui& ui) {
  detail::StateBase* found = detail::find_existing_state(ui, detail::state_type<T>);
  return found != nullptr ? &static_cast<detail::StateOf<T>*>(found)->value : nullptr;
}

/// The T of the nearest box, from the current one outward, that has one; or null. This is how the
/// parts of a compound widget, such as a menu's items, find the whole.
template <class T>
T* enclosing_state(Ui& ui) {
  detail::StateBase* found = detail::find_enclosing_state(ui, detail::state_type<T>);
  return found != nullptr ? &static_cast<detail::StateOf<T>*>(found)->value : nullptr;
}

/// A value that eases toward `target` and then rests; it starts at its first target. A box has one.
float transition(Ui& ui, float target, Seconds duration = Seconds(0.12),
                 CallSite site = CallSite::current());

}  // namespace zui
