#pragma once

// Runs real programs. Whatever goes wrong, or takes too long, throws std::runtime_error.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>

#include "support/system.hpp"

namespace zui::test {

using Words = std::vector<std::string>;

/// Polls `condition` until it holds, or gives up after half a minute and returns false.
[[nodiscard]] bool eventually(FunctionRef<bool()> condition);

std::string read_text(const std::string& path);
/// Whether a program of that name is on the PATH.
bool installed(std::string_view program);

/// A new folder, which is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(std::string_view name = "") const { return root_ + '/' + std::string(name); }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;
  /// The path of every file within it, from the folder on, sorted.
  Words files() const;

 private:
  std::string root_;
};

/// A running program, which ends with this object or with the test. On Linux it sees no display but
/// one in `environment`, whose entries are NAME=value.
class Process {
 public:
  explicit Process(const Words& command, const Words& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// To its standard input.
  void send(std::string_view text);
  void close_input();
  /// Waits for the next line of its standard output, and returns it without the newline.
  std::string next_line();
  /// All that it has written so far.
  std::string output() const { return read_text(folder_.path("out")); }
  std::string all_errors() const { return read_text(folder_.path("err")); }
  /// Less the notice of a software device, which only some machines call for.
  std::string errors() const {
    std::string text = all_errors();
    const std::size_t at = text.find(": drawing in software, with ");
    if (at == std::string::npos) return text;
    const std::size_t start = text.rfind('\n', at) + 1;
    return text.erase(start, text.find('\n', at) + 1 - start);
  }

  /// Ends it with no warning.
  void kill();
  bool running();
  /// Waits for its exit status, which after a signal is 128 plus the signal's number.
  int wait();
  int id() const { return id_; }

 private:
  ScratchFolder folder_;
  std::string name_;
  int id_ = 0;
#ifdef _WIN32
  std::intptr_t handle_ = 0;
#endif
  std::intptr_t input_ = -1;
  std::size_t output_read_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string output{};
  std::string errors{};
};

/// Runs a program to its end, with `input` as its standard input.
Outcome run_program(const Words& command, std::string_view input = {},
                    const Words& environment = {});

}  // namespace zui::test
