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

/// One reference's files, for writing a comparison of another kind.
class ReferenceFile {
 public:
  /// `extension` has no dot. `name` may hold folders, but cannot lead out of the references' own.
  static Result<ReferenceFile> locate(const References& references, std::string_view name,
                                      std::string_view extension);

  const std::string& path() const { return path_; }
  /// Its bytes. The error of a missing one says how to make it.
  Result<std::string> read() const;
  /// Replaces it, whole or not at all.
  Result<> write(std::string_view bytes) const;
  /// Writes NAME.`kind`.EXTENSION in the failure folder. Returns a line for the failure's message,
  /// with the path or with why it could not be written.
  std::string leave(std::string_view kind, std::string_view bytes) const;
  /// Removes what an earlier failure left.
  void withdraw(std::string_view kind) const;

 private:
  std::string path_;
  std::string failure_stem_;
  std::string extension_;
};

}  // namespace zui::testing
