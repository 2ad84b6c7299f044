#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>

#include <zui/ui/box.hpp>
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

template <class T>
inline constexpr bool is_geometry = std::is_same_v<T, Color>;
template <class T>
inline constexpr bool is_geometry<BasicVec2<T>> = true;
template <class T>
inline constexpr bool is_geometry<BasicRect<T>> = true;

/// A type that says nothing of what it is for, so that two uses probably mean two variables.
template <class T>
concept GeneralType =
    std::is_arithmetic_v<T> || std::is_pointer_v<T> || is_geometry<T> || std::is_same_v<T, Id> ||
    requires { typename T::value_type; } || requires { typename T::element_type; } ||
    requires { typename T::first_type; } || requires { typename T::rep; };

/// Where and when a box last asked for a T.
struct StateUse {
  std::uint64_t pass = 0;
  CallSite site{};
};
template <class T>
struct StateUseOf : StateUse {};

void check_single_use(Ui& ui, StateUse& last, CallSite site);
StateBase& find_state(Ui& ui, const StateType& type, BoxKey key = {});
StateBase* find_existing_state(Ui& ui, const StateType& type);
StateBase* find_enclosing_state(Ui& ui, const StateType& type);

}  // namespace detail

/// Returns the T that belongs to the current box. It is value-initialised on first use, keeps its
/// address, and is destroyed at the end of the first pass that does not declare the box.
///
/// A box has one of each type. Asking twice in a pass for a number, a string, a container or the
/// like gives a diagnostic: keep the reference if you mean one variable, or give keys for two.
///
///     box(ui, {}, [&] { if (button(ui, "Count")) ++state<int>(ui); });
template <class T>
T& state(Ui& ui, CallSite site = CallSite::current()) {
  if constexpr (detail::GeneralType<T>) {
    detail::check_single_use(ui, state<detail::StateUseOf<T>>(ui), site);
  }
  return static_cast<detail::StateOf<T>&>(detail::find_state(ui, detail::state_type<T>)).value;
}

/// Returns the current box's T with this key. Each key is a variable of its own.
///
///     box(ui, {}, [&] { slider(ui, "Zoom", state<float>(ui, "zoom")); });
template <class T>
T& state(Ui& ui, BoxKey key) {
  return static_cast<detail::StateOf<T>&>(detail::find_state(ui, detail::state_type<T>, key)).value;
}

/// Returns the current box's T if state() has created one, or else null. It is faster than state(),
/// for widgets that appear in thousands and need state only while in use.
template <class T>
T* existing_state(Ui& ui) {
  detail::StateBase* found = detail::find_existing_state(ui, detail::state_type<T>);
  return found != nullptr ? &static_cast<detail::StateOf<T>*>(found)->value : nullptr;
}

/// Returns the T of the current box or of its nearest ancestor that has one, or else null. The
/// parts of a compound widget, such as a menu's items, use this to find their container.
template <class T>
T* enclosing_state(Ui& ui) {
  detail::StateBase* found = detail::find_enclosing_state(ui, detail::state_type<T>);
  return found != nullptr ? &static_cast<detail::StateOf<T>*>(found)->value : nullptr;
}

/// Returns a value that eases toward `target`, and requests frames until it arrives. It starts at
/// its first target. Each call in a box has a transition of its own.
///
///     const float opacity = transition(ui, visible ? 1.0F : 0.0F);
float transition(Ui& ui, float target, Seconds duration = Seconds(0.12),
                 CallSite site = CallSite::current());

}  // namespace zui
