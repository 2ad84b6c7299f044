#pragma once

#include <functional>
#include <memory>

#include <zui/base/result.hpp>

struct GLFWwindow;

namespace zui::detail {

/// Left to itself, Xlib ends the process at any failed request and when its server goes, with no
/// chance to save. This stands in for its handlers while it lasts. There can be one at a time.
class DisplayGuard {
 public:
  /// `on_lost` is called on the main thread when the display has gone. The process then ends.
  explicit DisplayGuard(std::function<void(const Error&)> on_lost);
  DisplayGuard(const DisplayGuard&) = delete;
  DisplayGuard& operator=(const DisplayGuard&) = delete;
  ~DisplayGuard();

  /// Whether a request has found that another program destroyed the window.
  bool window_gone(GLFWwindow* window) const;

 private:
  struct Handlers;
  std::unique_ptr<Handlers> handlers_;
};

}  // namespace zui::detail
