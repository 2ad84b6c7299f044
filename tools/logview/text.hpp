#pragma once

// From a file's bytes to text that can be shown and searched.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace logview {

/// How a file of UTF-8 starts.
struct Format {
  /// The length of the byte order mark.
  std::size_t start = 0;

  /// Judges by the start of the file.
  static Format of(std::string_view head);

  friend bool operator==(const Format&, const Format&) = default;
};

/// The length of the line end that `bytes` starts with, or zero. It is LF, CRLF, a lone CR, or the
/// CRCRLF that a second conversion leaves. One file may mix them, as one with a progress bar does.
std::size_t line_end_length(std::string_view bytes);

/// Finds the line ends in some bytes, from front to back, in linear time.
class LineEnds {
 public:
  explicit LineEnds(std::string_view bytes)
      : bytes_(bytes), feed_(bytes.find('\n')), return_(bytes.find('\r')) {}
  /// The offset of the first CR or LF at or after `from`, or npos.
  std::size_t next(std::size_t from);

 private:
  std::string_view bytes_;
  std::size_t feed_;
  std::size_t return_;
};

/// The colours of a terminal, in the order of their codes.
enum class Ink : std::uint8_t { Plain, Red, Green, Yellow, Blue, Magenta, Cyan };

/// One line in UTF-8, without its line end and its escape sequences.
struct Text {
  struct Change {
    std::size_t offset = 0;
    Ink ink = Ink::Plain;
  };

  std::string utf8{};
  std::vector<Change> inks{};
  /// Some bytes were not UTF-8, and have become U+FFFD.
  bool lossy = false;
};

Text decode(std::string_view bytes);

/// Finds literal text in either case. It keeps a buffer, so each thread needs its own.
class Finder {
 public:
  explicit Finder(std::string_view wanted = {});

  /// In bytes, which is also the length of every match. All lines hold an empty text.
  std::size_t length() const { return wanted_.size(); }
  bool found_in(std::string_view bytes);
  /// Where each match starts.
  std::vector<std::size_t> matches(std::string_view utf8);

 private:
  std::string wanted_;
  std::string folded_;
};

}  // namespace logview
