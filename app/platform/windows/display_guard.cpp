#include "platform/glfw/display_guard.hpp"

// Windows has no display to lose, and lets no other program destroy a window.
namespace zui::detail {

struct DisplayGuard::Handlers {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): X11's keeps it
DisplayGuard::DisplayGuard(std::function<void(const Error&)> /*on_lost*/) {}
DisplayGuard::~DisplayGuard() = default;
bool DisplayGuard::window_gone(GLFWwindow* /*window*/) const { return false; }

}  // namespace zui::detail
