#pragma once

#include <utility>

#include "backend.hpp"

namespace zui::detail {

/// Chooses a program's graphics API, and changes it when the program needs more.
/// docs/rendering.md gives the rules.
class Graphics {
 public:
  Graphics(const CommandLine& line, std::function<void()> wake);
  Graphics(const Graphics&) = delete;
  Graphics& operator=(const Graphics&) = delete;
  ~Graphics() { close(); }

  /// Opens a hidden window. One that is to be on the screen gets its back end now, since a window
  /// is made for one API.
  Result<Window*> open(Platform& platform, const WindowOptions& options);
  /// Readies a back end for a frame, and gives it the passes. If it takes another's place, it adds
  /// that one's textures to `requests`.
  Result<> prepare(bool has_scene, Frame& requests);
  /// Call it before the window closes.
  void close() { backend.reset(); }

  void add_pass(render::PassStage stage, App::PassFactory make);
  /// Whether a user's pass may change the picture, though the frame is the same.
  bool has_passes() const { return has_passes_; }
  /// Why scene views cannot be shown, or nothing.
  std::string scene_message() const;

  /// The totals of every back end so far.
  render::RenderStats stats() const;
  /// Says which software device has been taken, and why. Otherwise it is empty.
  std::string take_software_notice() { return std::exchange(software_notice_, {}); }
  std::vector<std::string> take_warnings();
  std::vector<std::string> take_validation_messages() { return std::exchange(validation_, {}); }

  /// Null until there is something to draw on. A test may set it before open().
  std::unique_ptr<Backend> backend;

 private:
  /// A back end with the window that it draws to, which closes unless it is adopted.
  struct Candidate;

  Candidate try_api(GraphicsApi api, Platform& platform, WindowOptions options) const;
  Result<std::unique_ptr<Backend>> open_backend(GraphicsApi api, Window& window) const;
  Result<Window*> choose_for_screen(Platform& platform, const WindowOptions& options);
  Result<> choose_offscreen(bool needs_vulkan);
  void change_to_vulkan(Frame& requests);
  void adopt(std::unique_ptr<Backend> chosen, std::string_view why_software);
  /// The end of a sentence about what is left out.
  std::string need_vulkan() const;

  bool headless_;
  /// What the command line demands.
  std::optional<GraphicsApi> api_;
  BackendOptions options_;
  Window* window_ = nullptr;
  /// Why Vulkan is out of the question, once that is known.
  std::optional<Error> no_vulkan_;
  std::vector<std::pair<render::PassStage, App::PassFactory>> waiting_passes_;
  bool has_passes_ = false;
  render::RenderStats earlier_stats_;
  std::string software_notice_;
  std::vector<std::string> warnings_;
  std::vector<std::string> validation_;
};

}  // namespace zui::detail
