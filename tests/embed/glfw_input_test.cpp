#include <cstdlib>
#include <sstream>

#include <GLFW/glfw3.h>

#include <zui/app/glfw_input.hpp>

#include "support/catch.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

/// A window of the test's own, whose user pointer and callbacks are in use already.
struct OwnWindow {
  explicit OwnWindow(const Desktop& desktop) {
    std::string display = desktop.run({"printenv", "DISPLAY"});
    display.pop_back();
    set_variable("DISPLAY", display);
    set_variable("XMODIFIERS", "@im=none");
    set_variable("WAYLAND_DISPLAY", "");
    set_variable("XDG_SESSION_TYPE", "");
    REQUIRE(glfwInit() == GLFW_TRUE);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    handle = glfwCreateWindow(400, 300, "Own window", nullptr, nullptr);
    REQUIRE(handle != nullptr);
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle, [](GLFWwindow* self, int key, int, int action, int mods) {
      if (action == GLFW_PRESS) of(self).heard << "key " << key << ' ' << mods << ';';
    });
    glfwSetScrollCallback(
        handle, [](GLFWwindow* self, double, double y) { of(self).heard << "wheel " << y << ';'; });
    input.emplace(handle, [](GLFWwindow* self) -> GlfwInput& { return *of(self).input; });
    REQUIRE(eventually([&] {
      glfwPollEvents();
      return glfwGetWindowAttrib(handle, GLFW_FOCUSED) == GLFW_TRUE;
    }));
    id = std::to_string(std::stol(desktop.xdotool({"getactivewindow"})));
  }
  OwnWindow(const OwnWindow&) = delete;
  OwnWindow& operator=(const OwnWindow&) = delete;
  ~OwnWindow() {
    input.reset();
    glfwTerminate();
  }

  static OwnWindow& of(GLFWwindow* window) {
    return *static_cast<OwnWindow*>(glfwGetWindowUserPointer(window));
  }

  /// The next event of that kind. It passes over the others.
  template <class Kind>
  Kind next() {
    std::optional<Kind> found;
    const auto arrived = [&] {
      glfwPollEvents();
      for (Event& event : input->take_events(input->frame_input().scale)) {
        CHECK(event.time <= input->frame_input().now);
        events.push_back(std::move(event));
      }
      while (!found && read < events.size()) {
        const Event& event = events[read++];
        if (const auto* kind = std::get_if<Kind>(&event.what)) found = *kind;
      }
      return found.has_value();
    };
    REQUIRE(eventually(arrived));
    return *found;
  }

  GLFWwindow* handle = nullptr;
  std::string id;
  std::ostringstream heard;
  std::optional<GlfwInput> input;
  std::vector<Event> events;
  std::size_t read = 0;
};

TEST_CASE("the translator hears a host's window, and the host's callbacks still do") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Desktop desktop({.dpi = 192});
  desktop.xdotool({"mousemove", "0", "0"});
  OwnWindow window(desktop);
  CHECK(window.input->frame_input().size == PixelVec{400, 300});
  CHECK(window.input->frame_input().scale == 2);

  desktop.move_pointer(window.id, {101, 50});
  while (window.next<PointerMoveEvent>().position != Vec2d{50.5, 25}) continue;
  desktop.xdotool({"click", "3", "click", "4"});
  CHECK(window.next<ButtonEvent>().button == PointerButton::Right);
  CHECK(window.next<WheelEvent>().notches == Vec2d{0, 1});
  desktop.xdotool({"key", "Caps_Lock", "key", "38", "key", "Caps_Lock"});
  CHECK(window.next<TextEvent>().text == "A");
  // The host did not ask for the lock keys' state, which the translator needs.
  CHECK(contains(window.heard.str(), "wheel 1;"));
  CHECK(contains(window.heard.str(), "key 65 0;"));

  // As Dear ImGui's backend does it: a callback installed later, which calls the one before.
  const GLFWdropfun drop = glfwSetDropCallback(window.handle, nullptr);
  std::array paths{"a.glb", "b c.glb"};
  drop(window.handle, 2, paths.data());
  CHECK(window.next<FileDropEvent>().paths == std::vector<std::string>{"a.glb", "b c.glb"});

  desktop.xdotool({"windowsize", window.id, "500", "200"});
  CHECK(eventually([&] {
    glfwPollEvents();
    return window.input->frame_input().size == PixelVec{500, 200};
  }));
  window.input->set_cursor(Cursor::Text);
  GlfwInput::clipboard()->set_text("größe");
  CHECK(std::string(glfwGetClipboardString(nullptr)) == "größe");
  CHECK(GlfwInput::clipboard()->text() == "größe");

  glfwIconifyWindow(window.handle);
  CHECK_FALSE(window.next<WindowFocusEvent>().focused);

  window.input.reset();
  window.heard.str("");
  glfwSetScrollCallback(window.handle, nullptr)(window.handle, 0, 2);
  CHECK(window.heard.str() == "wheel 2;");
  CHECK(glfwSetCharCallback(window.handle, nullptr) == nullptr);
  CHECK(glfwGetInputMode(window.handle, GLFW_LOCK_KEY_MODS) == GLFW_FALSE);
  CHECK(glfwGetError(nullptr) == GLFW_NO_ERROR);
}

}  // namespace
}  // namespace zui::test
