#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/rect.hpp>

#include "support/process.hpp"

namespace zui::test {

struct Picture {
  PixelVec size{};
  /// 0xRRGGBB, top row first.
  std::vector<std::uint32_t> pixels{};

  std::uint32_t at(PixelVec point) const;
  static Picture read_png(const std::string& path);
  void write_png(const std::string& path) const;
};

struct DesktopOptions {
  PixelVec size{1280, 800};
  /// Xft.dpi, which gives windows their content scale.
  int dpi = 96;
};

/// A private X server with a window manager. Whatever goes wrong throws std::runtime_error.
///
///     if (const auto missing = Desktop::missing()) return skip(*missing);
///     Desktop desktop;
///     auto program = desktop.start({path, "--validate"});
///     const std::string window = desktop.wait_for_window(*program);
///     desktop.move_pointer(window, {100, 50});
///     desktop.xdotool({"click", "1"});
///     CHECK(eventually([&] { return ...; }));
class Desktop {
 public:
  /// Says which of the programs that it needs are not installed, if any.
  static std::optional<std::string> missing();

  explicit Desktop(const DesktopOptions& options = {});

  /// With this display, and a home folder of its own. End the program before the desktop.
  std::unique_ptr<Process> start(const Words& command, const Words& environment = {}) const;
  /// Runs a program to its end and returns its output. It must succeed.
  std::string run(const Words& command, std::string_view input = {}) const;
  std::string xdotool(Words arguments) const;

  /// Waits until the program's window is shown and has the focus, and returns its ID.
  std::string wait_for_window(Process& program) const;
  /// Waits until a window is shown whose title matches the regular expression, and returns its ID.
  std::string find_window(const std::string& title) const;
  /// The window's content, on the screen.
  PixelRect area_of(const std::string& window) const;
  /// In physical pixels from the corner of the window's content. It may lie outside.
  void move_pointer(const std::string& window, PixelVec position) const;
  /// Has the window manager ask the focused window to close, as its close button would.
  void close_window() const { xdotool({"key", "super+F4"}); }
  /// Has it maximise the focused window, or restore one that is maximised.
  void toggle_maximized() const { xdotool({"key", "super+Up"}); }
  /// What the screen shows within `area`.
  Picture screenshot(PixelRect area) const;

 private:
  ScratchFolder home_;
  Process server_;
  Words environment_;
  std::unique_ptr<Process> manager_;
};

}  // namespace zui::test
