#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include <zui/base/result.hpp>

namespace zui {

/// Reads the one format of stored settings: UTF-8 words with blanks or line ends between them. The
/// first two are the file's kind and its version. Text is in double quotes, as `std::quoted` writes
/// it, where a backslash and two hexadecimal digits also stand for a byte.
///
/// After the first fault every word is empty, so a loop over the words ends by itself.
class SettingsReader {
 public:
  /// `text` must outlive the reader. A byte order mark is passed over.
  explicit SettingsReader(std::string_view text);
  template <std::same_as<std::string> Temporary>
  explicit SettingsReader(const Temporary&& text) = delete;

  /// Reads the first two words. Returns the version, or 0 if the file is of another kind.
  int version(std::string_view kind);
  /// Reads the first two words, and notes a fault for another kind of file or a version after
  /// `newest`. `description`, such as "a dock layout", is for the error.
  void heading(std::string_view kind, int newest, std::string_view description);

  /// The next word as it is written; empty at the end.
  std::string_view word();
  /// What is left of the current line, without the blanks round it.
  std::string_view rest_of_line();
  /// The next word, which must be in quotes, without them and its escapes.
  std::string text();
  /// The next word, which must be a finite number.
  double number();
  /// The next word, which must be a number from `least` to `most`.
  double number(int least, int most);
  /// The next word, which must be a whole number with no sign.
  std::uint64_t integer();

  /// Notes a fault at the last word, unless there is one already.
  void refuse(std::string_view cause);
  /// Refuses the last word for not being `what`.
  void expected(std::string_view what);
  /// The first fault, with its line.
  const Result<>& status() const { return status_; }

 private:
  std::string_view whole_;
  std::string_view rest_;
  std::string_view last_;
  Result<> status_;
};

}  // namespace zui
