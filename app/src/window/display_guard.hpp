#pragma once

#include <functional>
#include <memory>

#include <zui/base/result.hpp>

struct GLFWwindow;

namespace zui::detail {

/// Called on the main thread when the display has gone for good. The process then ends.
using OnDisplayLost = std::function<void(const Error&)>;

/// Left to itself, Xlib ends the process at any failed request and when its server goes, with no
/// chance to save. This stands in for its handlers while it lasts. There can be one at a time.
class DisplayGuard {
 public:
  DisplayGuard(GLFWwindow* window, OnDisplayLost on_lost);
  DisplayGuard(const DisplayGuard&) = delete;
  DisplayGuard& operator=(const DisplayGuard&) = delete;
  ~DisplayGuard();

  /// Whether a request has found that another program destroyed the window.
  bool window_gone() const;

 private:
  struct Handlers;
  std::unique_ptr<Handlers> handlers_;
};

}  // namespace zui::detail
