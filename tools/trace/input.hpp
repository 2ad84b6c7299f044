#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's

namespace trace {

/// A fault that may come many times over, and the place of the first.
struct Repeated {
  std::size_t count = 0;
  std::string first{};
};

/// A file's text, a little at a time: inflated if it is gzip, with no byte order mark, and with a
/// '?' for each byte that is not UTF-8. The escape of half a surrogate pair, which JSON allows and
/// RapidJSON does not, becomes that of U+FFFD. Offsets count the bytes of that text.
class Input {
 public:
  /// `size` is the stream's length, for progress().
  Input(std::unique_ptr<std::istream> stream, std::uint64_t size);

  bool more() { return at_ != end_ || refill(); }
  char next() const { return *at_; }
  void advance() { ++at_; }
  std::uint64_t offset() const { return start_ + static_cast<std::size_t>(at_ - text_.data()); }
  /// Passes white space and zeros, and returns whether the text ends there.
  bool skip_blanks();
  /// Has `words` read before the rest. No offset may be asked for until the rest has been begun.
  void insert(std::string_view words);

  /// Only the last byte passed, and the text from the offset given here, can be asked about.
  void keep_from(std::uint64_t offset) { kept_ = offset; }
  void keep_nothing() { kept_ = UINT64_MAX; }
  std::string_view since(std::uint64_t offset) const;
  /// "line 3, column 14", counting characters from 1.
  std::string place(std::uint64_t offset) const;

  /// From 0 to 1.
  double progress() const;
  /// Why the text has ended early, or nothing.
  const std::string& error() const { return error_; }
  const Repeated& bad_bytes() const { return bad_bytes_; }

 private:
  struct Position {
    std::uint64_t line = 1;
    std::uint64_t column = 1;
  };
  struct EndInflating {
    void operator()(z_stream_s* stream) const;
  };

  bool refill();
  std::size_t read(char* bytes, std::size_t room);
  bool append_more();
  std::size_t inflate_into(char* bytes, std::size_t room);
  std::size_t mend_utf8(std::size_t from, bool is_all);
  std::size_t mend_escapes(std::size_t from, std::size_t until, bool is_all);
  Position position_of(std::size_t index) const;

  std::unique_ptr<std::istream> stream_;
  std::uint64_t size_;
  std::uint64_t bytes_read_ = 0;
  std::unique_ptr<z_stream_s, EndInflating> gzip_;
  std::vector<char> packed_;

  /// The text from `start_` on. What lies past `end_` may be the beginning of a character or
  /// of an escape.
  std::string text_;
  std::uint64_t start_ = 0;
  Position start_position_;
  const char* at_ = text_.data();
  const char* end_ = at_;
  /// Where to go on, while inserted words are read.
  const char* resume_at_ = nullptr;
  const char* resume_end_ = nullptr;
  std::uint64_t kept_ = UINT64_MAX;
  bool all_ascii_ = true;

  std::string error_;
  Repeated bad_bytes_;
};

}  // namespace trace
