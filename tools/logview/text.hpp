#pragma once

// From a file's bytes to text that can be shown and searched.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace logview {

/// How a file stores its text.
struct Format {
  /// Bytes are UTF-8 wherever they can be, and otherwise Windows-1252, which includes Latin-1.
  enum class Encoding : std::uint8_t { Bytes, Utf16Little, Utf16Big };

  Encoding encoding = Encoding::Bytes;
  /// The length of the byte order mark.
  std::size_t start = 0;
  /// As it is stored.
  std::string_view line_end = "\n";

  /// Judges by the start of the file.
  static Format of(std::string_view head);
  /// The offset of the first line end, or npos.
  std::size_t find_line_end(std::string_view bytes) const;

  friend bool operator==(const Format&, const Format&) = default;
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
};

Text decode(std::string_view bytes, const Format& format);

/// Finds literal text in either case. It keeps a buffer, so each thread needs its own.
class Finder {
 public:
  explicit Finder(std::string_view wanted = {});

  /// In bytes, which is also the length of every match. All lines hold an empty text.
  std::size_t length() const { return wanted_.size(); }
  bool found_in(std::string_view bytes, const Format& format);
  /// Where each match starts.
  std::vector<std::size_t> matches(std::string_view utf8);

 private:
  std::string wanted_;
  std::string folded_;
};

}  // namespace logview
