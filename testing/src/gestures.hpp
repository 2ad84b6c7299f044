#pragma once

#include <random>
#include <span>
#include <string>
#include <vector>

#include <zui/testing/driver.hpp>

namespace zui::testing::detail {

using Lines = std::vector<std::string>;

/// Makes up input, as lines of script, that mostly lands on what a UI is showing.
class GestureSource {
 public:
  /// `usual` is the window that it comes back to after trying others.
  GestureSource(std::uint64_t seed, const Display& usual, std::span<const Lines> extra)
      : engine_(seed), usual_(usual), extra_(extra) {}

  Lines next(const Driver& driver);

 private:
  // The standard distributions differ between libraries, and a seed must not.
  std::size_t below(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double between(double low, double high);
  std::string any_of(std::initializer_list<const char*> choices);

  const SemanticNode& any_target(const Driver& driver);
  std::string move_onto(const Driver& driver, const SemanticNode& target);
  std::string move_within(const Rect& area);
  std::string any_move(const Driver& driver);
  Lines any_gesture(const Driver& driver);
  Lines click(const Driver& driver);
  Lines drag(const Driver& driver);
  Lines with_modifier(Lines lines);
  Lines keys();
  Lines typing();
  Lines window_event();
  std::string any_key();

  std::mt19937_64 engine_;
  Display usual_;
  std::span<const Lines> extra_;
  SemanticNode root_;
  bool after_click_ = false;
};

}  // namespace zui::testing::detail
