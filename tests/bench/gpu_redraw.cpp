// A pointer move over the inspector, with only its changes drawn, and with all of it.

#include <chrono>

#include <fmt/core.h>

#include <zui/render/presenter.hpp>

#include "gpu.hpp"
#include "inspector.hpp"

namespace zui::bench {
namespace {

constexpr PixelVec window{1920, 1080};

class Hovering {
 public:
  Hovering(const render::Device& device, bool whole)
      : presenter_(value_of(render::Presenter::create(device))), whole_(whole) {}

  /// Moves to the next row, and returns the milliseconds until its picture is finished.
  double move() {
    const auto start = std::chrono::steady_clock::now();
    const Seconds now(++moves_ / 60.0);
    context_.push_event({now, PointerMoveEvent{{200, 20.0 + 24 * (moves_ % 40)}}});
    frame_ = context_.run_frame({.size = window, .now = now}, screen_).frame;
    // A new background changes every pixel.
    if (whole_) frame_.ui.background.b = static_cast<std::uint8_t>(moves_);
    value_of(presenter_.draw(frame_));
    value_of(presenter_.finish());
    return Seconds(std::chrono::steady_clock::now() - start).count() * 1000;
  }
  std::uint64_t pixels_drawn() { return presenter_.recorder().stats().pixels_drawn; }

 private:
  render::Presenter presenter_;
  bool whole_;
  Context context_;
  UiFunction screen_ = zui_inspector_screen();
  Frame frame_;
  int moves_ = 0;
};

}  // namespace

void compare_redraws(const render::Device& device) {
  constexpr std::uint64_t turns = 60;
  Hovering changes(device, false);
  Hovering whole(device, true);
  for (int warm_up = 0; warm_up < 10; ++warm_up) {
    changes.move();
    whole.move();
  }
  const std::uint64_t before = changes.pixels_drawn();
  std::vector<double> ours;
  std::vector<double> theirs;
  for (std::uint64_t turn = 0; turn < turns; ++turn) {
    const std::uint64_t pixels = changes.pixels_drawn();
    ours.push_back(changes.move());
    theirs.push_back(whole.move());
    if (changes.pixels_drawn() == pixels) throw std::runtime_error("a move changed nothing");
  }
  fmt::print("redraw: a hover {:.3f} ms for {} pixels, the whole picture {:.3f} ms, ratio {:.3f}\n",
             quantile(ours), (changes.pixels_drawn() - before) / turns, quantile(theirs),
             quantile(ours) / quantile(theirs));
}

}  // namespace zui::bench
