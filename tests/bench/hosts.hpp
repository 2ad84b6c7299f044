#pragma once

// What a program does around one UI frame, for each toolkit: input in, draw data copied out.

#include <cstddef>
#include <memory>
#include <vector>

#include <zui/ui/context.hpp>

struct ImGuiContext;

namespace zui::bench {

constexpr PixelVec screen{3840, 2160};

class ZuiHost {
 public:
  /// Returns the bytes copied. Throws if the frame reports a diagnostic.
  std::size_t frame(Vec2d pointer, FunctionRef<void(Ui&)> body, double wheel = 0);

 private:
  Context context_;
  Seconds now_{};
  std::vector<std::byte> upload_;
};

/// Dear ImGui with ZUI's font at the same size, the same rounding and the same row height.
class ImGuiHost {
 public:
  /// Dear ImGui sizes a font by its line, not its em: 16 px lines of Inter have a 13 px em.
  explicit ImGuiHost(const char* font_file = ZUI_BENCH_FONT, float line_height = 16);
  /// Runs `body` in a window that fills the screen. Returns the bytes copied.
  std::size_t frame(Vec2d pointer, FunctionRef<void()> body, float wheel = 0);

 private:
  std::shared_ptr<ImGuiContext> context_;
  std::vector<std::byte> upload_;
};

}  // namespace zui::bench
