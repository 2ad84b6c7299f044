#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include <zui/base/detail/block_cache.hpp>

namespace zui {

template <class Signature>
class OwnedFunction;

/// A callback in a struct. It keeps its own copy of the callable, so the struct may be stored or
/// returned, and a steady frame allocates nothing for it. By default it does nothing.
///
/// It only refers to a named callable that changes itself when called, whose changes a copy would
/// lose, or that cannot be copied. Pass `std::ref(callable)` to refer to any other.
template <class R, class... Args>
class OwnedFunction<R(Args...)> {
 public:
  OwnedFunction() = default;
  template <class F>
    requires(!std::is_same_v<std::remove_cvref_t<F>, OwnedFunction> &&
             std::is_invocable_r_v<R, F&, Args...>)
  OwnedFunction(F&& callable) {  // NOLINT(bugprone-forwarding-reference-overload): constrained
    using Callable = std::decay_t<F>;
    constexpr bool copies = std::is_copy_constructible_v<Callable> &&
                            std::is_invocable_r_v<R, const Callable&, Args...>;
    if constexpr (std::is_lvalue_reference_v<F> && !copies) {
      keep<decltype(std::ref(callable))>(callable);
    } else {
      keep<Callable>(std::forward<F>(callable));
    }
  }

  R operator()(Args... args) const {
    return call_(shared_ ? shared_.get() : in_place_.data(), std::forward<Args>(args)...);
  }

 private:
  template <class Callable, class F>
  void keep(F&& callable) {
    if constexpr (std::is_trivially_copy_constructible_v<Callable> &&
                  std::is_trivially_destructible_v<Callable> &&
                  sizeof(Callable) <= sizeof(in_place_) && alignof(Callable) <= alignof(void*)) {
      ::new (in_place_.data()) Callable(std::forward<F>(callable));
    } else {
      shared_ = detail::make_cached<Callable>(std::forward<F>(callable));
    }
    call_ = [](void* kept, Args... args) -> R {
      Callable& target = *std::launder(static_cast<Callable*>(kept));
      return static_cast<R>(std::invoke(target, std::forward<Args>(args)...));
    };
  }

  R (*call_)(void*, Args...) = [](void*, Args...) { return R(); };
  std::shared_ptr<void> shared_;
  alignas(void*) mutable std::array<std::byte, 40> in_place_{};
};

}  // namespace zui
