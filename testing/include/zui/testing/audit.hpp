#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>

namespace zui::testing {

/// An accessibility problem that audit() found.
struct Finding {
  enum class Kind : std::uint8_t { NoName, Unreachable, ClippedText, LowContrast };

  Kind kind = Kind::NoName;  ///< What kind of problem it is.
  Id node = Id::None;        ///< The node with the problem, or its nearest ancestor.
  std::string message{};     ///< The problem and its place, on one line.
};

/// Options for audit().
struct AuditOptions {
  double text_contrast = 4.5;   ///< The lowest contrast ratio for text, as in WCAG 2.
  double icon_contrast = 3;     ///< The lowest contrast ratio for icons.
  std::vector<Query> except{};  ///< Nodes to skip, along with their descendants.
};

/// Checks the UI's accessibility as it is now. It presses Tab through a full cycle, so the focus
/// and scrolling may change. Disabled controls need no contrast and need not be reachable. Contrast
/// is measured only for text that is in view and not over an image.
std::vector<Finding> audit(Harness& harness, const AuditOptions& options = {});

/// Formats the findings, one on each line.
std::string to_string(std::span<const Finding> findings);

/// Returns the WCAG 2 ratio, from 1 for equal colours to 21 for black and white. It ignores alpha.
double contrast_ratio(Color a, Color b);

}  // namespace zui::testing
