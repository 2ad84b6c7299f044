#include <charconv>

#include <zui/base/text.hpp>
#include <zui/ui/settings_reader.hpp>

#include "os/text.hpp"

namespace zui {

SettingsReader::SettingsReader(std::string_view text) {
  const Result<std::string_view> utf8 = os::utf8_text(text);
  if (!utf8) status_ = fail(utf8.error());
  whole_ = rest_ = utf8.value_or("");
  last_ = rest_.substr(0, 0);
}

int SettingsReader::version(std::string_view kind) {
  if (word() != kind) return 0;
  const int read = static_cast<int>(number(1, 1'000'000));
  return status_ ? read : 0;
}

void SettingsReader::heading(std::string_view kind, int newest, std::string_view description) {
  const int read = version(kind);
  if (status_ && read == 0) status_ = fail("it is not " + std::string(description));
  if (read > newest) status_ = fail("it is from a newer version of the program");
}

std::string_view SettingsReader::word() {
  constexpr std::string_view blanks = " \t\r\n";
  if (!status_) return {};
  rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
  std::size_t end = 1;
  if (rest_.starts_with('"')) {
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    ++end;
  } else {
    end = rest_.find_first_of(blanks);
  }
  last_ = rest_.substr(0, end);
  rest_.remove_prefix(last_.size());
  return last_;
}

std::string_view SettingsReader::rest_of_line() { return status_ ? trimmed(take_line(rest_)) : ""; }

std::string SettingsReader::text() {
  const std::string_view quoted = word();
  if (quoted.size() < 2 || !quoted.starts_with('"') || !quoted.ends_with('"')) {
    expected("a name in quotes");
  }
  std::string read;
  for (std::size_t at = 1; status_ && at + 1 < quoted.size(); ++at) {
    auto byte = static_cast<unsigned char>(quoted[at]);
    const char* const escape = &quoted[at + 1];
    if (byte == '\\' && at + 2 < quoted.size() && (*escape == '"' || *escape == '\\')) {
      byte = static_cast<unsigned char>(quoted[++at]);
    } else if (byte == '\\') {
      at += 2;
      if (at + 1 >= quoted.size() ||
          std::from_chars(escape, escape + 2, byte, 16).ptr != escape + 2) {
        expected("two hexadecimal digits after a backslash");
      }
    }
    read += static_cast<char>(byte);
  }
  return status_ ? read : "";
}

double SettingsReader::number() {
  const std::optional<double> read = os::read_number(word());
  if (!read) expected("a number");
  return read.value_or(0);
}

double SettingsReader::number(int least, int most) {
  const std::optional<double> read = os::read_number(word());
  if (read && *read >= least && *read <= most) return *read;
  expected("a number from " + std::to_string(least) + " to " + std::to_string(most));
  return least;
}

std::uint64_t SettingsReader::integer() {
  const std::string_view digits = word();
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) expected("a whole number");
  return value;
}

void SettingsReader::refuse(std::string_view cause) {
  if (!status_) return;
  std::size_t line = 1;
  for (std::string_view text = whole_; !text.empty(); ++line) {
    const std::string_view taken = take_line(text);
    if (taken.data() + taken.size() >= last_.data()) break;
  }
  status_ = fail("line " + std::to_string(line) + ": " + std::string(cause));
}

void SettingsReader::expected(std::string_view what) {
  refuse(last_.empty() ? "the text stops short" : "expected " + std::string(what));
}

}  // namespace zui
