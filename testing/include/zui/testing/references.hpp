#pragma once

#include <string>
#include <string_view>

#include <zui/base/result.hpp>

namespace zui::testing {

/// Whether ZUI_UPDATE_REFERENCES is set in the environment to anything but "" or "0".
bool update_requested();

/// Where snapshot tests keep their expected (reference) texts and images, one file for each name.
struct References {
  std::string folder = "references";  ///< The reference files. Keep it under version control.
  /// Receives the actual output of failed comparisons. It is created when needed.
  std::string failure_folder = "failures";
  /// Writes missing or different references instead of failing. Default: from the environment.
  bool update = update_requested();
};

/// Compares `text` with NAME.txt, whatever its line ends are. A missing or different reference
/// fails, with the lines that differ, and leaves NAME.actual.txt in the failure folder.
Result<> match_text(std::string_view text, const References& references, std::string_view name);

}  // namespace zui::testing
