#include "input.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <new>
#include <utility>

#include <unicode/utf16.h>
#include <unicode/utf8.h>
#include <zlib.h>

namespace trace {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{64} * 1024;
constexpr std::string_view replacement = "\\uFFFD";

/// The UTF-16 unit whose escape begins `text`, or zero.
std::uint32_t escaped_unit(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.size() >= replacement.size() && text.starts_with("\\u"))
    std::from_chars(text.data() + 2, text.data() + replacement.size(), unit, 16);
  return unit;
}

}  // namespace

Input::Input(std::unique_ptr<std::istream> stream, std::uint64_t size)
    : stream_(std::move(stream)), size_(size) {
  const int first = stream_->peek();
  if (first == 0x1F) {
    gzip_.reset(std::make_unique<z_stream>().release());
    if (inflateInit2(gzip_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
    packed_.resize(chunk_bytes);
  } else if (first == 0xFF || first == 0xFE) {
    error_ = "it is in UTF-16; save it as UTF-8";
  }
}

void Input::EndInflating::operator()(z_stream* stream) const {
  const std::unique_ptr<z_stream> owned(stream);
  inflateEnd(stream);
}

std::size_t Input::read(char* bytes, std::size_t room) {
  stream_->read(bytes, static_cast<std::streamsize>(room));
  if (stream_->bad()) error_ = "it cannot be read past byte " + std::to_string(bytes_read_);
  const auto count = static_cast<std::size_t>(stream_->gcount());
  bytes_read_ += count;
  return count;
}

std::size_t Input::inflate_into(char* bytes, std::size_t room) {
  z_stream& gzip = *gzip_;
  gzip.next_out = reinterpret_cast<Bytef*>(bytes);
  gzip.avail_out = static_cast<uInt>(room);
  while (gzip.avail_out > 0 && error_.empty()) {
    if (gzip.avail_in == 0) {
      gzip.next_in = reinterpret_cast<Bytef*>(packed_.data());
      gzip.avail_in = static_cast<uInt>(read(packed_.data(), packed_.size()));
    }
    const int status = inflate(&gzip, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) break;  // No more has been written.
    if (status == Z_STREAM_END) {
      inflateReset(&gzip);  // Another member may follow.
    } else if (status != Z_OK) {
      error_ =
          "its gzip data is damaged before byte " + std::to_string(bytes_read_ - gzip.avail_in);
    }
  }
  return room - gzip.avail_out;
}

bool Input::append_more() {
  if (!error_.empty()) return false;
  const std::size_t size = text_.size();
  text_.resize(size + chunk_bytes);
  char* const room = text_.data() + size;
  text_.resize(size + (gzip_ ? inflate_into(room, chunk_bytes) : read(room, chunk_bytes)));
  if (start_ + size == 0 && text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
  return text_.size() > size;
}

/// Returns how much of the text is now known to be UTF-8.
std::size_t Input::mend_utf8(std::size_t from, bool is_all) {
  std::size_t at = from;
  while (at < text_.size()) {
    const std::size_t left = text_.size() - at;
    if (std::uint64_t word = 0; left >= sizeof word) {
      std::memcpy(&word, text_.data() + at, sizeof word);
      if ((word & 0x8080808080808080) == 0) {
        at += sizeof word;
        continue;
      }
    }
    if (left < U8_MAX_LENGTH && !is_all) break;
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text_.data() + at);
    std::size_t length = 0;
    UChar32 character = 0;
    U8_NEXT(bytes, length, left, character);  // NOLINT(bugprone-inc-dec-in-conditions)
    all_ascii_ = all_ascii_ && length == 1;
    // A file that was cut within a character has a warning of its own.
    if (character < 0 && bad_bytes_.count == 0 && length < left)
      bad_bytes_.first = place(start_ + at);
    if (character < 0 && length < left) bad_bytes_.count += length;
    if (character < 0) text_.replace(at, length, length, '?');
    at += length;
  }
  return at;
}

/// Returns how much of the text before `until` is now known to have no lone surrogate.
std::size_t Input::mend_escapes(std::size_t from, std::size_t until, bool is_all) {
  constexpr std::size_t length = replacement.size();
  const std::string_view text(text_.data(), until);
  for (std::size_t at = from; (at = text.find('\\', at)) != text.npos; at += 2) {
    if (until - at < 2 * length && !is_all) return at;
    const std::uint32_t unit = escaped_unit(text.substr(at));
    if (U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(text.substr(at + length)))) {
      at += length;
    } else if (U16_IS_SURROGATE(unit)) {
      replacement.copy(text_.data() + at, length);
    }
  }
  return until;
}

bool Input::refill() {
  if (resume_at_ != nullptr) {
    at_ = std::exchange(resume_at_, nullptr);
    end_ = resume_end_;
    if (at_ != end_) return true;
  }
  auto passed = static_cast<std::size_t>(at_ - text_.data());
  const auto dropped = static_cast<std::size_t>(
      std::min<std::uint64_t>(kept_ - start_, std::max<std::size_t>(passed, 1) - 1));
  start_position_ = position_of(dropped);
  start_ += dropped;
  passed -= dropped;
  text_.erase(0, dropped);

  std::size_t ready = passed;
  for (bool is_all = false; ready == passed && !is_all;) {
    is_all = !append_more();
    ready = mend_escapes(ready, mend_utf8(ready, is_all), is_all);
  }
  at_ = text_.data() + passed;
  end_ = text_.data() + ready;
  return at_ != end_;
}

bool Input::skip_blanks() {
  keep_nothing();
  while (more() && (next() == '\0' || std::strchr(" \t\r\n", next()) != nullptr)) advance();
  return !more();
}

void Input::insert(std::string_view words) {
  resume_at_ = std::exchange(at_, words.data());
  resume_end_ = std::exchange(end_, words.data() + words.size());
}

std::string_view Input::since(std::uint64_t offset) const {
  return {text_.data() + static_cast<std::size_t>(offset - start_), at_};
}

Input::Position Input::position_of(std::size_t index) const {
  Position position = start_position_;
  std::string_view line(text_.data(), index);
  for (std::size_t end = 0; (end = line.find('\n')) != std::string_view::npos;) {
    line.remove_prefix(end + 1);
    position = {.line = position.line + 1};
  }
  position.column += line.size();
  if (!all_ascii_) {
    position.column -= static_cast<std::uint64_t>(
        std::ranges::count_if(line, [](char byte) { return U8_IS_TRAIL(byte); }));
  }
  return position;
}

std::string Input::place(std::uint64_t offset) const {
  const Position position = position_of(static_cast<std::size_t>(offset - start_));
  return "line " + std::to_string(position.line) + ", column " + std::to_string(position.column);
}

double Input::progress() const {
  return bytes_read_ >= size_ ? 1 : static_cast<double>(bytes_read_) / static_cast<double>(size_);
}

}  // namespace trace
