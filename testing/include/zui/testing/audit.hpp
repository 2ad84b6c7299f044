#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>

namespace zui::testing {

/// Something that makes a UI hard or impossible for some people to use.
struct Finding {
  enum class Kind : std::uint8_t { NoName, Unreachable, ClippedText, LowContrast };

  Kind kind = Kind::NoName;
  /// The node concerned, or the one around it.
  Id node = Id::None;
  /// What and where, on one line.
  std::string message{};
};

struct AuditOptions {
  /// The least contrast ratios, as WCAG 2 measures them.
  double text_contrast = 4.5;
  double icon_contrast = 3;
  /// Nodes that are left out with all that is within them, such as a list of users' own long names.
  std::vector<Query> except{};
};

/// Audits the UI as it is now. It presses Tab until the focus has been all the way round, so the
/// focus and scrolling may change. Disabled controls need no contrast and no way to reach them.
/// Contrast is measured for text that is in view and not over an image.
std::vector<Finding> audit(Harness& harness, const AuditOptions& options = {});

/// A line for each.
std::string to_string(std::span<const Finding> findings);

/// From 1 for equal colours to 21 for black and white. It ignores alpha.
double contrast_ratio(Color a, Color b);

}  // namespace zui::testing
