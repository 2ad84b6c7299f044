#pragma once

#include <sstream>
#include <string>

#include <zui/base/result.hpp>

namespace editor {

/// A text file of settings whose first line gives its version.
struct SettingsFile {
  std::string path;

  /// What follows the first line. It is empty for a file that is missing or of another version.
  std::istringstream read() const;
  /// A stream whose numbers read back exactly.
  static std::ostringstream blank();
  /// Replaces the file atomically, unless a newer version wrote it.
  zui::Result<> write(const std::ostringstream& text) const;
};

}  // namespace editor
