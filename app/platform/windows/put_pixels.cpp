#include "platform/glfw/put_pixels.hpp"

// Every device presents through a swapchain here.
zui::detail::PutPixels zui::detail::put_pixels_for(GLFWwindow* /*window*/) { return {}; }
