#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include <zui/ui/context.hpp>

struct GLFWwindow;

namespace zui {

/// Connects a Context to a GLFW window that the host owns: its events, size, scale, cursors and
/// clipboard. It needs only the target zui::glfw_input.
///
/// It installs callbacks that also call the previous ones, and restores those when destroyed. It
/// leaves the window's user pointer alone. Use it on the main thread, and destroy it before the
/// window and after whatever installed callbacks later.
class GlfwInput {
 public:
  /// GLFW gives its callbacks only the window, so `find`, a lambda that captures nothing, returns
  /// this object for that window.
  template <class Find>
    requires std::is_invocable_r_v<GlfwInput&, Find, GLFWwindow*>
  GlfwInput(GLFWwindow* window, Find /*find*/)
      : GlfwInput(window,
                  Callbacks{relay<Find, &GlfwInput::on_key>, relay<Find, &GlfwInput::on_text>,
                            relay<Find, &GlfwInput::on_move>, relay<Find, &GlfwInput::on_enter>,
                            relay<Find, &GlfwInput::on_button>, relay<Find, &GlfwInput::on_wheel>,
                            relay<Find, &GlfwInput::on_drop>, relay<Find, &GlfwInput::on_focus>,
                            relay<Find, &GlfwInput::on_size>, relay<Find, &GlfwInput::on_scale>}) {
    static_assert(std::is_empty_v<Find>, "a callback can capture nothing");
  }
  GlfwInput(const GlfwInput&) = delete;
  GlfwInput& operator=(const GlfwInput&) = delete;
  ~GlfwInput();

  /// The input for Context::run_frame: the framebuffer's size, the content scale and glfwGetTime().
  /// A window that is minimised to nothing keeps its last size.
  FrameInput frame_input() const;
  /// The events since the last call, with positions for a context whose FrameInput::scale is
  /// `scale`.
  std::vector<Event> take_events(float scale);

  /// Shows FrameOutput::cursor over the window.
  void set_cursor(Cursor cursor);
  /// Follows FrameOutput::endless_drag. Call it after each frame.
  void set_endless_drag(bool endless);
  /// The system's clipboard, for ContextOptions::clipboard. Use it only while GLFW is initialised.
  /// On Wayland, the first copy keeps SIGPIPE from ending the program.
  static std::shared_ptr<Clipboard> clipboard();

 private:
  struct State;
  struct Callbacks {
    void (*key)(GLFWwindow*, int, int, int, int);
    void (*text)(GLFWwindow*, unsigned);
    void (*move)(GLFWwindow*, double, double);
    void (*enter)(GLFWwindow*, int);
    void (*button)(GLFWwindow*, int, int, int);
    void (*wheel)(GLFWwindow*, double, double);
    void (*drop)(GLFWwindow*, int, const char**);
    void (*focus)(GLFWwindow*, int);
    void (*size)(GLFWwindow*, int, int);
    void (*scale)(GLFWwindow*, float, float);
  };

  template <class Find, auto Handler, class... Arguments>
  static void relay(GLFWwindow* window, Arguments... arguments) {
    (Find{}(window).*Handler)(arguments...);
  }
  GlfwInput(GLFWwindow* window, const Callbacks& callbacks);
  /// Returns the previous callbacks.
  static Callbacks install(GLFWwindow* window, const Callbacks& callbacks);

  void on_key(int key, int scancode, int action, int mods);
  void on_text(unsigned code);
  void on_move(double x, double y);
  void on_enter(int entered);
  void on_button(int button, int action, int mods);
  void on_wheel(double x, double y);
  void on_drop(int count, const char** paths);
  void on_focus(int focused);
  void on_size(int width, int height);
  void on_scale(float x, float y);

  std::unique_ptr<State> state_;
};

}  // namespace zui
