#pragma once

#include <zui/render_data/texture.hpp>

struct GLFWwindow;

namespace zui::test {

/// What the X server holds for the window.
Image pixels_of(GLFWwindow* window);
/// Spoils a part of it, as another window that covered it would.
void scribble_on(GLFWwindow* window);

}  // namespace zui::test
