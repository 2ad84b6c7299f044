#include "lexer.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "words.hpp"

namespace zui::testing::detail {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool blank(char c) { return blanks.find(c) != std::string_view::npos; }

void skip_blanks(std::string_view& line) {
  while (!line.empty() && blank(line.front())) line.remove_prefix(1);
}

void append_utf8(std::string& text, std::uint32_t code) {
  const int tail = code < 0x80 ? 0 : (code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3));
  const std::uint32_t lead = tail == 0 ? 0 : 0xFF80U >> tail;
  text += static_cast<char>(lead | code >> (6 * tail));
  for (int left = tail - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
  }
}

std::optional<std::uint32_t> take_code_unit(std::string_view& line) {
  constexpr std::size_t length = 6;
  if (line.size() < length || !line.starts_with("\\u")) return std::nullopt;
  std::uint32_t unit = 0;
  const char* end = line.data() + length;
  if (std::from_chars(line.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  line.remove_prefix(length);
  return unit;
}

Result<> take_escape(std::string_view& line, std::string& word) {
  constexpr std::string_view letters = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  const std::size_t simple = line.size() < 2 ? std::string_view::npos : letters.find(line[1]);
  if (simple != std::string_view::npos) {
    word += meanings[simple];
    line.remove_prefix(2);
    return {};
  }
  const std::string start(line.substr(0, line.starts_with("\\u") ? 6 : 2));
  std::optional<std::uint32_t> code = take_code_unit(line);
  if (!code) return fail(start + " is not a JSON escape; write a backslash as \\\\");
  if (*code >= 0xD800 && *code < 0xE000) {
    const std::uint32_t low = take_code_unit(line).value_or(0);
    if (*code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) {
      return fail(start + " is half of a surrogate pair");
    }
    code = 0x10000 + (*code - 0xD800) * 0x400 + (low - 0xDC00);
  }
  append_utf8(word, *code);
  return {};
}

Result<std::string> take_quoted_word(std::string_view& line) {
  std::string word;
  for (line.remove_prefix(1); !line.starts_with('"');) {
    if (line.empty()) return fail("a closing quote is missing");
    if (line.front() != '\\') {
      word += line.front();
      line.remove_prefix(1);
    } else if (const Result<> escape = take_escape(line, word); !escape) {
      return fail(escape.error());
    }
  }
  line.remove_prefix(1);
  if (!line.empty() && !blank(line.front()) && line.front() != '#') {
    return fail("a space is missing after the quoted word " + excerpt(word));
  }
  return word;
}

}  // namespace

std::string_view take_bare_word(std::string_view& line) {
  skip_blanks(line);
  if (line.starts_with('#')) return {};
  const std::string_view word = line.substr(0, line.find_first_of(blanks));
  line.remove_prefix(word.size());
  return word;
}

Result<std::vector<std::string>> split_words(std::string_view line) {
  std::vector<std::string> words;
  for (skip_blanks(line); !line.empty() && line.front() != '#'; skip_blanks(line)) {
    if (line.front() != '"') {
      words.emplace_back(take_bare_word(line));
      continue;
    }
    Result<std::string> word = take_quoted_word(line);
    if (!word) return fail(word.error());
    words.push_back(std::move(*word));
  }
  return words;
}

Result<std::vector<std::string>> as_text(std::string_view line) {
  skip_blanks(line);
  if (line.starts_with('"')) return split_words(line);
  // Text is needed here, so a first word such as #ff8800 cannot be meant as a comment.
  std::string_view rest = line;
  if (rest.size() > 1 && rest[0] == '#' && !blank(rest[1])) {
    rest.remove_prefix(std::min(rest.find_first_of(blanks), rest.size()));
  }
  std::size_t length = 0;
  do {
    length = line.size() - rest.size();
  } while (!take_bare_word(rest).empty());
  if (length == 0) return std::vector<std::string>{};
  return std::vector{std::string(line.substr(0, length))};
}

}  // namespace zui::testing::detail
