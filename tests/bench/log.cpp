// A million lines of about 100 characters, formatted as they are shown. The wheel turns every
// frame.

#include <array>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include <imgui.h>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"

namespace zui::bench {
namespace {

constexpr int line_count = 1'000'000;
constexpr int lines_per_frame = 3;
/// A line of the mono font with a 13 px em.
constexpr float line_height = 17;

/// Both sides format their lines here, so that the ratio compares only the toolkits.
class Log {
 public:
  explicit Log(int first_shown = 0) : first_shown_(first_shown) {}
  std::string_view line(int number) {
    constexpr std::array levels{"info ", "debug", "warn "};
    const int size = std::snprintf(text_.data(), text_.size(),
                                   "%07d [%s] streaming: loaded assets/props/crate_%04d.glb into "
                                   "slot %3d, %6d bytes in %3d ms",
                                   number, levels[static_cast<std::size_t>(number % 3)],
                                   number % 9973, number % 512, number % 65521 * 13, number % 241);
    return {text_.data(), static_cast<std::size_t>(size)};
  }

  /// Advances by a frame, and returns where the pointer is.
  Vec2d step() {
    ++frame_;
    return {std::fmod(frame_ * 37.0, 800), std::fmod(frame_ * 23.0, screen.y)};
  }

  /// Throws unless the view has come as far as the frames should have taken it. Either toolkit may
  /// spend the first few frames on its layout.
  void check_scrolled(int last_shown) const {
    const int top = last_shown - static_cast<int>(screen.y / line_height);
    if (std::abs(top - first_shown_ - frame_ * lines_per_frame) > 4 * lines_per_frame) {
      throw std::runtime_error("the log does not scroll by three lines a frame");
    }
  }

 private:
  std::array<char, 128> text_{};
  int first_shown_;
  int frame_ = 0;
};

struct ZuiLog {
  /// It starts with the last million of `count` lines at the top.
  explicit ZuiLog(int count) : lines(count), log(count - line_count) {
    if (count > line_count) reveal = count - line_count + static_cast<int>(screen.y / line_height);
  }

  std::size_t frame() {
    // A notch is three of the theme's rows.
    const double notches = -lines_per_frame * line_height / (3.0 * Theme().row_height);
    int last = 0;
    const auto body = [&](Ui& ui) {
      const ListOptions options{.row_height = line_height, .reveal = std::exchange(reveal, {})};
      virtual_list(ui, "Log", lines, options, [&](RowIndex row) {
        last = static_cast<int>(row);
        label(ui, log.line(last), {.font = FontId::Mono});
      });
    };
    const std::size_t bytes = host.frame(log.step(), body, notches);
    log.check_scrolled(last);
    return bytes;
  }

  ZuiHost host;
  int lines;
  Log log;
  std::optional<RowIndex> reveal;
};

struct ImGuiLog {
  std::size_t frame() {
    // A notch is five lines.
    const float notches = -lines_per_frame / 5.0F;
    int last = 0;
    const auto body = [&] {
      ImGui::BeginChild("Log");
      ImGuiListClipper clipper;
      clipper.Begin(line_count, line_height);
      while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
          const std::string_view line = log.line(last = row);
          ImGui::TextUnformatted(line.data(), line.data() + line.size());
        }
      }
      ImGui::EndChild();
    };
    const std::size_t bytes = host.frame(log.step(), body, notches);
    log.check_scrolled(last);
    return bytes;
  }

  ImGuiHost host{ZUI_BENCH_MONO_FONT, line_height};
  Log log;
};

Step zui_log(int count) {
  return [log = std::make_shared<ZuiLog>(count)] { return log->frame(); };
}

}  // namespace

Contest long_log_contest() {
  return {.zui = zui_log(10 * line_count), .baseline = zui_log(line_count)};
}

Contest log_contest() {
  return {.zui = zui_log(line_count),
          .baseline = [theirs = std::make_shared<ImGuiLog>()] { return theirs->frame(); }};
}

}  // namespace zui::bench
