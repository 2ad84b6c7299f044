#pragma once

#include <zui/base/color.hpp>

namespace zui::detail {

/// A colour as a picker holds it. Each part runs from 0 to 1.
struct Hsv {
  float hue = 0;
  float saturation = 0;
  float value = 0;
  float alpha = 0;

  Color color() const;
  /// Becomes `wanted`, and keeps each part that it does not decide.
  void follow(Color wanted);
};

}  // namespace zui::detail
