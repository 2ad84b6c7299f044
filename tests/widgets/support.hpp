#pragma once

#include <string>
#include <utility>

#include <zui/testing/harness.hpp>

#include "support/catch.hpp"

namespace zui::test {

using testing::Harness;
using testing::Query;

/// Spells edit phases as they come: b for began, c changed, C committed and X cancelled.
class PhaseLog {
 public:
  void add(const EditPhases& phases) {
    if (phases.began) letters_ += 'b';
    if (phases.changed && !letters_.ends_with('c')) letters_ += 'c';
    if (phases.committed) letters_ += 'C';
    if (phases.cancelled) letters_ += 'X';
  }
  std::string take() { return std::exchange(letters_, {}); }

 private:
  std::string letters_;
};

/// A point of a rectangle, from (0, 0) to (1, 1).
inline Vec2d point_in(const Rect& rect, double x, double y) {
  return {rect.x + rect.width * x, rect.y + rect.height * y};
}

}  // namespace zui::test
