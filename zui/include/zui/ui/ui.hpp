#pragma once

#include <cstdint>
#include <source_location>
#include <string>
#include <string_view>

#include <zui/base/rect.hpp>
#include <zui/base/seconds.hpp>
#include <zui/ui/theme.hpp>

namespace zui {

/// Identifies a box from one frame to the next. It is a hash of the parent's ID and either the
/// box's key, or its call site and its turn in a loop. When the items of a loop move, their
/// IDs move with them.
enum class Id : std::uint64_t { None };

/// The place in the source code that declared a widget. A widget takes one as its last parameter
/// and passes it to its box. A binding for another language fills it in from its own call stack.
struct CallSite {
  /// The file's name; "" by default. A box's ID comes from this address, not from the
  /// text, so use one pointer for each file and keep it valid for as long as the Context lives.
  const char* file = "";
  /// Counted from 1. The default, 0, means that the place is unknown.
  std::uint32_t line = 0;
  /// Tells calls on one line apart. With the default, 0, their order does.
  std::uint32_t column = 0;

  /// The place of this call. As a default argument, it is the place of the function's caller.
  static constexpr CallSite current(std::source_location where = std::source_location::current()) {
    return {where.file_name(), where.line(), where.column()};
  }
};

/// The handle that a UI function passes to every widget. Widgets are free functions that act on the
/// *current box*: the innermost box whose body is running.
///
/// A frame may run the UI function several times. Each run is a *pass*, and only the last is
/// painted. Each event is reported in exactly one pass, so make side effects depend on events.
class Ui {
 public:
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  /// The theme of the innermost with_theme(), or else the window's.
  const Theme& theme() const { return *theme_; }
  /// Changes the whole window's theme, from the next pass on.
  void set_theme(const Theme& theme);

  /// Physical pixels per logical pixel, in the current box.
  float scale() const { return scale_; }
  /// The size of the OS window that the current box is in, in logical pixels.
  Vec2 window_size() const { return window_size_; }
  bool window_focused() const;  ///< Whether that window has the system's keyboard focus.
  /// Whether assistive software, such as a screen reader, is reading the semantic tree.
  bool assisted() const { return assisted_; }
  Seconds now() const { return now_; }  ///< The frame's time, which is the same in all its passes.
  Id id() const;                        ///< The current box's ID.
  /// Seconds since the last frame. It is zero in a repeated pass, and in the first frame after the
  /// UI was idle, so it can be added up in every pass.
  ///
  ///     if (key_held(ui, Key::D)) x += speed * ui.dt();
  float dt() const { return first_pass_ ? dt_ : 0; }
  /// Whether this is the frame's first pass. Use it for work that must happen once in each frame.
  bool first_pass() const {
    asked_for_first_pass_ = true;
    return first_pass_;
  }

  /// Runs the UI function again before painting. Input does this automatically. Call it when
  /// something else has changed data that an earlier widget shows.
  void request_pass(CallSite site = CallSite::current());
  /// Requests another frame at once, for an animation that will end. Scripts and tests wait for it.
  void request_frame(CallSite site = CallSite::current());
  /// Requests a frame no later than `time`. The request lasts one frame, so repeat it until then.
  void wake_at(Seconds time, CallSite site = CallSite::current());

  std::string clipboard() const;
  void set_clipboard(std::string_view text);

  /// Reports misuse in FrameOutput::diagnostics. The frame continues, but a test fails.
  void diagnose(std::string_view message, CallSite site = CallSite::current());

 protected:
  Ui() = default;
  ~Ui() = default;
  void configure(const Theme& theme, Vec2 window_size, float scale, Seconds now);

  void set_scale(float scale) { scale_ = scale; }
  void set_window_size(Vec2 size) { window_size_ = size; }
  /// Null means the window's theme.
  void use_theme(const Theme* theme) { theme_ = theme != nullptr ? theme : &window_theme_; }
  void set_assisted(bool assisted) { assisted_ = assisted; }
  void set_dt(float dt) { dt_ = dt; }
  void set_first_pass(bool first) { first_pass_ = first; }
  /// Whether this is a later pass of a program that does some of its work only in the first.
  bool repeats_in_part() const { return !first_pass_ && asked_for_first_pass_; }

 private:
  Theme window_theme_;
  const Theme* theme_ = &window_theme_;
  Vec2 window_size_;
  float scale_ = 1;
  bool assisted_ = false;
  bool first_pass_ = true;
  mutable bool asked_for_first_pass_ = false;
  float dt_ = 0;
  Seconds now_{};
};

}  // namespace zui
