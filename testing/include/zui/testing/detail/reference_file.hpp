#pragma once

#include <string>
#include <string_view>

#include <zui/testing/references.hpp>

namespace zui::testing {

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
