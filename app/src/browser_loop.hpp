#pragma once

#include "runtime.hpp"

namespace zui::detail {

/// Has the browser call `app.step(body)` from now on, and leaves main() without destroying
/// anything. `idle_time` says how long the App may sleep after a step, or nothing for no limit.
[[noreturn]] void run_in_browser(App& app, Runtime& runtime, const UiFunction& body,
                                 std::function<std::optional<Seconds>()> idle_time);

}  // namespace zui::detail
