#include "lexer.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "words.hpp"

namespace zui::testing::detail {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool blank(char c) { return blanks.find(c) != std::string_view::npos; }

void skip_blanks(std::string_view& line) {
  while (!line.empty() && blank(line.front())) line.remove_prefix(1);
}

// Only the escapes go through the library, which would refuse a tab, or a path that is not UTF-8.
Result<> take_escape(std::string_view& line, std::string& word) {
  const bool is_code = line.starts_with("\\u");
  const bool is_half =
      is_code && lower_case(line.substr(2, 2)) >= "d8" && lower_case(line[2]) == 'd';
  const std::string escape(line.substr(0, is_half ? 12 : (is_code ? 6 : 2)));
  const auto meaning = nlohmann::json::parse('"' + escape + '"', nullptr, false);
  if (!meaning.is_string()) {
    return fail(escape.substr(0, 6) + (is_half
                                           ? " is half of a surrogate pair"
                                           : " is not a JSON escape; write a backslash as \\\\"));
  }
  word += meaning.get_ref<const std::string&>();
  line.remove_prefix(escape.size());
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
