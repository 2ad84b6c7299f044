#pragma once

// What tests need of the system, in the same words on each.

#include <string>
#include <string_view>

namespace zui::test {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

/// How the reason starts for a skip that is by design, and so fails no CI.
inline constexpr std::string_view linux_only = "Linux only: ";

/// The variables that name the user's own folder, and the one for all programs' settings.
inline constexpr const char* home_variable = on_windows ? "USERPROFILE" : "HOME";
inline constexpr const char* config_variable = on_windows ? "APPDATA" : "XDG_CONFIG_HOME";

/// An entry for a program's environment, which has it keep its settings below `folder`.
inline std::string settings_in(const std::string& folder) {
  return config_variable + ('=' + folder);
}

/// Changes this process's environment. An empty value removes the variable.
void set_variable(const std::string& name, const std::string& value);
/// Creates a folder of a fresh name among the temporary files. Its path has slashes.
std::string make_temporary_folder();
/// Makes something in `folder` that is neither a file nor a folder, and returns its name.
std::string make_special_file(const std::string& folder);
int own_process_id();

/// A pipe that this process both writes and, by its path, reads.
class Pipe {
 public:
  Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe();

  const std::string& path() const { return path_; }
  /// On Windows the reader must have opened it first.
  void write(std::string_view text) const;
  void close();

 private:
  std::string path_;
#ifndef _WIN32
  int read_end_ = -1;
#endif
  int write_end_ = -1;
};

/// Holds a file as a program that is writing it does.
class FileInUse {
 public:
  explicit FileInUse(const std::string& path);
  FileInUse(const FileInUse&) = delete;
  FileInUse& operator=(const FileInUse&) = delete;
  ~FileInUse();

 private:
  int descriptor_;
};

}  // namespace zui::test
