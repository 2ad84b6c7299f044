// How values are spelt in files of settings.

#include <array>
#include <charconv>
#include <cmath>

#include <zui/app/remember.hpp>
#include <zui/fonts/detail/decode_utf8.hpp>

#include "os/text.hpp"

namespace zui {
namespace {

template <class T>
void write_digits(SettingsWriter& writer, T value) {
  std::array<char, 32> digits{};
  writer.word({digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr});
}

template <class T>
T read_digits(SettingsReader& reader, T least, T most) {
  const std::string_view digits = reader.word();
  T value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc() && end == digits.data() + digits.size() && value >= least &&
      value <= most) {
    return value;
  }
  reader.expected("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return 0;
}

void append_hex(std::string& line, std::uint8_t byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  line += digits[byte / 16U];
  line += digits[byte % 16U];
}

}  // namespace

void SettingsWriter::word(std::string_view word) {
  if (!line_.empty() && !line_.ends_with('\n')) line_ += ' ';
  line_ += word;
}

void SettingsWriter::text(std::string_view text) {
  word("\"");
  // The text is any bytes, as a path is, and the file is UTF-8.
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const char32_t code = detail::decode_utf8(text, at);
    const bool plain = code >= ' ' && code != '"' && code != '\\' && code != U'\uFFFD';
    for (const char c : text.substr(begin, at - begin)) {
      line_ += plain ? c : '\\';
      if (!plain) append_hex(line_, static_cast<std::uint8_t>(c));
    }
  }
  line_ += '"';
}

void detail::write_integer(SettingsWriter& writer, std::int64_t value) {
  write_digits(writer, value);
}

void detail::write_integer(SettingsWriter& writer, std::uint64_t value) {
  write_digits(writer, value);
}

std::int64_t detail::read_integer(SettingsReader& reader, std::int64_t least, std::int64_t most) {
  return read_digits(reader, least, most);
}

std::uint64_t detail::read_integer(SettingsReader& reader, std::uint64_t least,
                                   std::uint64_t most) {
  return read_digits(reader, least, most);
}

bool detail::end_of_setting(SettingsReader& reader) {
  if (!reader.word().empty()) reader.expected("the end of the line");
  return reader.status().has_value();
}

void write_setting(SettingsWriter& writer, bool value) { writer.word(value ? "on" : "off"); }

void read_setting(SettingsReader& reader, bool& value) {
  const std::string_view word = reader.word();
  value = word == "on";
  if (!value && word != "off") reader.expected("on or off");
}

void write_setting(SettingsWriter& writer, double value) {
  std::isnan(value) ? writer.word("nan") : write_digits(writer, value);
}

void read_setting(SettingsReader& reader, double& value) {
  const std::string_view word = reader.word();
  if (word == "nan") {
    value = NAN;
  } else if (word == "inf" || word == "-inf") {
    value = word == "inf" ? HUGE_VAL : -HUGE_VAL;
  } else if (const std::optional<double> number = os::read_number(word)) {
    value = *number;
  } else {
    reader.expected("a number");
  }
}

void write_setting(SettingsWriter& writer, float value) {
  std::isnan(value) ? writer.word("nan") : write_digits(writer, value);
}

void read_setting(SettingsReader& reader, float& value) {
  double wide = 0;
  read_setting(reader, wide);
  value = static_cast<float>(wide);
  if (std::isinf(value) && !std::isinf(wide)) reader.expected("a smaller number");
}

void write_setting(SettingsWriter& writer, const std::string& value) { writer.text(value); }

void read_setting(SettingsReader& reader, std::string& value) { value = reader.text(); }

void write_setting(SettingsWriter& writer, Color value) {
  std::string word = "#";
  for (const std::uint8_t part : {value.r, value.g, value.b, value.a}) append_hex(word, part);
  writer.word(word);
}

void read_setting(SettingsReader& reader, Color& value) {
  const std::string_view word = reader.word();
  const char* const end = word.data() + word.size();
  std::uint32_t bits = 0;
  if (word.size() != 9 || !word.starts_with('#') ||
      std::from_chars(word.data() + 1, end, bits, 16).ptr != end) {
    return reader.expected("a colour such as #ff8000ff");
  }
  value = rgb(bits >> 8U);
  value.a = static_cast<std::uint8_t>(bits);
}

}  // namespace zui
