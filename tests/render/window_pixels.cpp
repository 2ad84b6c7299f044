#include "window_pixels.hpp"

#include <zui/base/color.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <X11/Xutil.h>

// As in glfw3native.h, which needs the headers of XRandR.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" Display* glfwGetX11Display();
extern "C" Window glfwGetX11Window(GLFWwindow* window);
// NOLINTEND(readability-identifier-naming)

namespace zui::test {

Image pixels_of(GLFWwindow* window) {
  Image image;
  glfwGetWindowSize(window, &image.size.x, &image.size.y);
  const auto [width, height] = image.size.as<unsigned>();
  XImage* shown = XGetImage(glfwGetX11Display(), glfwGetX11Window(window), 0, 0, width, height,
                            AllPlanes, ZPixmap);
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const Color color = rgb(static_cast<std::uint32_t>(XGetPixel(shown, x, y)));
      image.pixels.insert(image.pixels.end(), {color.r, color.g, color.b, 255});
    }
  }
  XDestroyImage(shown);
  return image;
}

void scribble_on(GLFWwindow* window) {
  Display* display = glfwGetX11Display();
  XFillRectangle(display, glfwGetX11Window(window), XDefaultGC(display, XDefaultScreen(display)),
                 20, 20, 150, 70);
  XSync(display, False);
}

}  // namespace zui::test
