#pragma once

#include <string>
#include <string_view>

#include <zui/base/result.hpp>

namespace zui::testing {

/// Whether ZUI_UPDATE_REFERENCES is set in the environment to anything but "" or "0".
bool update_requested();

/// Where the expected texts and images of some tests are kept, each as a file with its name.
struct References {
  /// Keep it under version control.
  std::string folder = "references";
  /// Gets what a failed comparison saw. It is made when needed.
  std::string failure_folder = "failures";
  /// Writes each reference that is missing or does not match, in place of failing.
  bool update = update_requested();
};

/// Compares `text` with NAME.txt, whatever its line ends are. A missing or different reference
/// fails, with the lines that differ, and leaves NAME.actual.txt in the failure folder.
Result<> match_text(std::string_view text, const References& references, std::string_view name);

}  // namespace zui::testing
