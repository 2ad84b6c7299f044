#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace zui {

template <class Signature>
class FunctionRef;

/// A non-owning reference to a callable, for parameters. It never allocates. Do not store it.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
 public:
  template <class F>
    requires(!std::is_same_v<std::remove_cvref_t<F>, FunctionRef> &&
             std::is_object_v<std::remove_reference_t<F>> && std::is_invocable_r_v<R, F&, Args...>)
  FunctionRef(F&& callable)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : callable_(std::addressof(callable)), call_([](const void* erased, Args... args) -> R {
          using Callable = std::remove_reference_t<F>;
          auto& target = *const_cast<Callable*>(static_cast<const Callable*>(erased));
          return static_cast<R>(target(std::forward<Args>(args)...));
        }) {}

  R operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  R (*call_)(const void*, Args...);
};

}  // namespace zui
