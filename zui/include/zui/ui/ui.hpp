#pragma once

#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>

#include <zui/base/rect.hpp>
#include <zui/base/seconds.hpp>
#include <zui/ui/theme.hpp>

namespace zui {

/// Names a box from one frame to the next. It comes from the parent, the call site and its
/// occurrence, or from the parent and a key; never from a label.
enum class Id : std::uint64_t { None };

/// Where a widget was declared. A widget takes one as its last parameter and hands it to its box.
using CallSite = std::source_location;

/// What a UI function is given. It holds little: widgets are free functions that act on the
/// current box, which is the innermost one whose body is running.
///
/// A frame may run the UI function several times, and paints the last pass. Each event, and so each
/// click and edit phase, shows in exactly one pass: make side effects depend on those.
class Ui {
 public:
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  const Theme& theme() const { return theme_; }
  /// Applies from the next pass on, to the whole window.
  void set_theme(const Theme& theme);

  /// Physical pixels for each logical one, in the current box.
  float scale() const { return scale_; }
  Vec2 window_size() const { return window_size_; }
  bool window_focused() const;
  /// Whether assistive software is reading the semantic tree.
  bool assisted() const { return assisted_; }
  /// The frame's time, which is the same in all its passes.
  Seconds now() const { return now_; }
  /// The current box.
  Id id() const;

  /// Runs the UI function again before painting. Input asks for this by itself; call it after
  /// changing, for another reason, something that an earlier widget shows.
  void request_pass(CallSite site = CallSite::current());
  /// Asks for another frame at once, for a transition that will end. Scripts and tests wait for it.
  void request_frame(CallSite site = CallSite::current());
  /// Asks for a frame no later than `time`. It lasts for one frame, so ask in each until it is due.
  void wake_at(Seconds time, CallSite site = CallSite::current());

  std::string clipboard() const;
  void set_clipboard(std::string_view text);

  /// Reports misuse. The frame goes on; a test fails.
  void diagnose(std::string_view message, CallSite site = CallSite::current());

 protected:
  Ui() = default;
  ~Ui() = default;
  void configure(const Theme& theme, Vec2 window_size, float scale, Seconds now);

  void set_scale(float scale) { scale_ = scale; }
  void set_assisted(bool assisted) { assisted_ = assisted; }

 private:
  Theme theme_;
  Vec2 window_size_;
  float scale_ = 1;
  bool assisted_ = false;
  Seconds now_{};
};

}  // namespace zui
