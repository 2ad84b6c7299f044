#pragma once

#include <list>
#include <string>
#include <vector>

#include "renderer.hpp"

namespace zui::detail {

class Runtime;

/// An OS window other than the main one. It has a renderer of its own, so it draws only when its
/// own picture changes, and one that waits for its monitor holds up no other.
struct OtherWindow {
  Id id = Id::None;
  Window* window = nullptr;
  std::unique_ptr<Renderer> renderer{};
  std::string title{};
  std::uint32_t placement_version = 0;
  /// How many of the program's passes its renderer has been offered.
  std::size_t passes = 0;
  /// As WindowOutput::above_main.
  bool above_main = true;
  /// It has lost what it showed.
  bool needs_redraw = true;
  /// What a script last asked it to be.
  PixelVec script_pixels{};
};

/// Keeps a window open for each entry of FrameOutput::windows.
class OtherWindows {
 public:
  explicit OtherWindows(Runtime& runtime) : runtime_(runtime) {}

  bool empty() const { return windows_.empty(); }
  auto begin() { return windows_.begin(); }
  auto end() { return windows_.end(); }
  OtherWindow* find(Id id);
  /// FrameInput::can_open_windows. It is false once the system has refused one.
  bool can_open() const;

  /// Must see every frame, after the main window's renderer has.
  void follow(const FrameOutput& output);
  /// Does `action` for each window. A person's unsaved work matters more than a window, so in an
  /// interactive program one for which that fails is only reported and closed.
  Result<> for_each(FunctionRef<Result<>(OtherWindow&)> action);
  /// Draws what the last frame changes in it.
  Result<> draw(OtherWindow& other);
  void add_pass(render::PassStage stage, App::PassFactory make);
  void close_all();

 private:
  using Iterator = std::list<OtherWindow>::iterator;

  Result<> open(const WindowOutput& wanted);
  void update(OtherWindow& other, const WindowOutput& wanted);
  Iterator close(Iterator other);

  Runtime& runtime_;
  std::list<OtherWindow> windows_;
  /// Those that draw in scene views.
  std::vector<std::pair<render::PassStage, App::PassFactory>> passes_;
  int failures_ = 0;
};

}  // namespace zui::detail
