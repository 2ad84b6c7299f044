// lex_c() and lex_json().

#include <algorithm>
#include <array>

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/code_lexer.hpp>

#include "code/line_store.hpp"

namespace zui {
namespace {

using detail::is_identifier_byte;

// clang-format off
constexpr auto c_keywords = std::to_array<std::string_view>({
  "alignas", "alignof", "asm", "auto", "break", "case", "catch", "cbuffer", "class", "co_await",
  "co_return", "co_yield", "concept", "const", "const_cast", "consteval", "constexpr", "constinit",
  "continue", "decltype", "default", "delete", "discard", "do", "dynamic_cast", "else", "enum",
  "explicit", "export", "extern", "false", "final", "for", "friend", "goto", "highp", "if", "import",
  "inline", "inout", "layout", "lowp", "mediump", "mutable", "namespace", "new", "noexcept", "null",
  "nullptr", "operator", "override", "precision", "private", "protected", "public", "register",
  "reinterpret_cast", "requires", "restrict", "return", "sizeof", "static", "static_assert",
  "static_cast", "struct", "switch", "template", "this", "thread_local", "throw", "true", "try",
  "typedef", "typeid", "typename", "uniform", "union", "using", "varying", "virtual", "volatile",
  "while"});
/// Each may be followed by dimensions, as in vec3 and float4x4.
constexpr auto c_types = std::to_array<std::string_view>({
  "bool", "bvec", "char", "char16_t", "char32_t", "char8_t", "dmat", "double", "dvec", "float",
  "half", "int", "int16_t", "int32_t", "int64_t", "int8_t", "intptr_t", "ivec", "long", "mat",
  "ptrdiff_t", "sampler2D", "sampler3D", "samplerCube", "short", "signed", "size_t", "uint",
  "uint16_t", "uint32_t", "uint64_t", "uint8_t", "uintptr_t", "unsigned", "uvec", "vec", "void",
  "wchar_t"});
// clang-format on
static_assert(std::ranges::is_sorted(c_keywords) && std::ranges::is_sorted(c_types));

constexpr std::size_t sieve_slot(std::string_view word) {
  const auto byte = [&](std::size_t at) {
    return std::size_t{static_cast<unsigned char>(word[at])};
  };
  return (byte(0) * 541 + byte(word.size() / 2) * 131 + byte(word.size() - 1) * 17 + word.size()) %
         4096;
}

/// Spares most identifiers the search through those lists.
constexpr auto word_sieve = [] {
  std::array<std::uint8_t, 4096> sieve{};
  for (const std::string_view word : c_keywords) sieve[sieve_slot(word)] |= 1U;
  for (const std::string_view word : c_types) sieve[sieve_slot(word)] |= 2U;
  return sieve;
}();

/// The low byte of a state. Above it, a raw string has the hash of its delimiter.
enum Within : LexerState { Nothing, BlockComment, LineComment, Quotes, RawString };
constexpr std::size_t max_raw_delimiter = 16;

constexpr bool is_decimal(char c) { return c >= '0' && c <= '9'; }

LexerState raw_string_state(std::string_view delimiter) {
  return BoxKey(delimiter).hash() << 8U | RawString;
}

CodeToken c_word(std::string_view word) {
  if (word.size() < 2) return CodeToken::Plain;
  if ((word_sieve[sieve_slot(word)] & 1U) != 0 && std::ranges::binary_search(c_keywords, word))
    return CodeToken::Keyword;
  const auto is_dimension = [](char c) { return c >= '2' && c <= '4'; };
  std::string_view base = word;
  if (is_dimension(base.back())) {
    base.remove_suffix(1);
    if (base.size() > 2 && base.back() == 'x' && is_dimension(base.end()[-2]))
      base.remove_suffix(2);
  } else if (word.ends_with("vec") || word.ends_with("mat")) {
    return CodeToken::Plain;
  }
  const bool is_type =
      (word_sieve[sieve_slot(base)] & 2U) != 0 && std::ranges::binary_search(c_types, base);
  return is_type ? CodeToken::Type : CodeToken::Plain;
}

/// Goes along one line. Each of the calls that read a token starts within it, and adds its span.
class LineScanner {
 public:
  LineScanner(std::string_view line, std::vector<CodeSpan>& spans) : line_(line), spans_(spans) {}

  LexerState scan_c(LexerState state) {
    state = resume(state);
    if (at_ == 0 && state == Nothing) directive();
    while (at_ < line_.size()) {
      begin_ = at_;
      const char c = line_[at_++];
      if (c == '/') {
        state = comment();
      } else if (c == '"' || c == '\'') {
        state = quoted(c);
      } else if (is_decimal(c) || (c == '.' && is_decimal(next()))) {
        number();
      } else if (is_identifier_byte(c)) {
        state = c_identifier();
      }
    }
    return state;
  }

  LexerState scan_json(LexerState state) {
    state = resume(state);
    while (at_ < line_.size()) {
      begin_ = at_;
      const char c = line_[at_++];
      if (c == '/') {
        state = comment() == BlockComment ? BlockComment : Nothing;
      } else if (c == '"') {
        quoted(c);
        at_ += detail::indentation_size(line_.substr(at_));
        if (next() == ':') spans_.back().token = CodeToken::Key;
      } else if (is_decimal(c) || (c == '-' && is_decimal(next()))) {
        number();
      } else if (is_identifier_byte(c)) {
        const std::string_view name = word();
        if (name == "true" || name == "false" || name == "null") add(CodeToken::Keyword);
      }
    }
    return state;
  }

 private:
  char next() const { return at_ < line_.size() ? line_[at_] : '\0'; }
  void add(CodeToken token) {
    if (begin_ < at_ && token != CodeToken::Plain) spans_.push_back({begin_, at_, token});
  }
  /// Moves past the next `end`. If there is none, it takes the rest of the line.
  bool pass(std::string_view end) {
    const std::size_t found = line_.find(end, at_);
    at_ = found != std::string_view::npos ? found + end.size() : line_.size();
    return found != std::string_view::npos;
  }
  std::string_view word() {
    while (is_identifier_byte(next())) ++at_;
    return line_.substr(begin_, at_ - begin_);
  }

  LexerState resume(LexerState state) {
    switch (state & 0xFFU) {
      case BlockComment: return block_comment();
      case LineComment: return line_comment();
      case Quotes: return quoted('"');
      case RawString: return raw_string(state);
      default: return Nothing;
    }
  }

  LexerState block_comment() {
    const bool closed = pass("*/");
    add(CodeToken::Comment);
    return closed ? Nothing : BlockComment;
  }
  LexerState line_comment() {
    at_ = line_.size();
    add(CodeToken::Comment);
    return line_.ends_with('\\') ? LineComment : Nothing;
  }
  LexerState comment() {
    if (next() == '/') return line_comment();
    if (next() != '*') return Nothing;
    ++at_;
    return block_comment();
  }

  /// A string that is left open ends with its line, unless a backslash carries it on.
  LexerState quoted(char quote) {
    while (at_ < line_.size() && line_[at_] != quote) at_ += line_[at_] == '\\' ? 2U : 1U;
    const bool carried = at_ > line_.size() && quote == '"';
    at_ = std::min(at_ + 1, line_.size());
    add(CodeToken::String);
    return carried ? Quotes : Nothing;
  }
  LexerState raw_string(LexerState state) {
    while (state != Nothing && pass(")")) {
      const std::size_t size = line_.substr(at_, max_raw_delimiter + 1).find('"');
      if (size == std::string_view::npos || raw_string_state(line_.substr(at_, size)) != state) {
        continue;
      }
      at_ += size + 1;
      state = Nothing;
    }
    add(CodeToken::String);
    return state;
  }

  void number() {
    const bool hex = next() == 'x' || next() == 'X';
    for (char c = next();; c = next()) {
      const char before = static_cast<char>(line_[at_ - 1] | 0x20);
      const bool sign = (c == '+' || c == '-') && before == (hex ? 'p' : 'e');
      const bool separator =
          c == '\'' && at_ + 1 < line_.size() && is_identifier_byte(line_[at_ + 1]);
      if (!is_identifier_byte(c) && c != '.' && !sign && !separator) break;
      ++at_;
    }
    add(CodeToken::Number);
  }

  LexerState c_identifier() {
    const std::string_view name = word();
    const bool raw = name.ends_with('R');
    const std::string_view encoding = name.substr(0, name.size() - (raw ? 1 : 0));
    const char quote = next();
    if ((quote == '"' || quote == '\'') &&
        (encoding.empty() || encoding == "L" || encoding == "u" || encoding == "U" ||
         encoding == "u8")) {
      const std::size_t size = line_.substr(++at_, max_raw_delimiter + 1).find('(');
      if (!raw || quote != '"' || size == std::string_view::npos) return quoted(quote);
      at_ += size + 1;
      return raw_string(raw_string_state(line_.substr(at_ - size - 1, size)));
    }
    add(c_word(name));
    return Nothing;
  }

  void directive() {
    begin_ = detail::indentation_size(line_);
    if (begin_ == line_.size() || line_[begin_] != '#') return;
    at_ = begin_ + 1 + detail::indentation_size(line_.substr(begin_ + 1));
    const bool includes = word().ends_with("include");
    add(CodeToken::Directive);
    begin_ = at_ += detail::indentation_size(line_.substr(at_));
    if (!includes || next() != '<') return;
    pass(">");
    add(CodeToken::String);
  }

  std::string_view line_;
  std::vector<CodeSpan>& spans_;
  /// The start of the token, and the next byte to read.
  std::size_t begin_ = 0;
  std::size_t at_ = 0;
};

}  // namespace

LexerState lex_c(std::string_view line, LexerState state, std::vector<CodeSpan>& spans) {
  return LineScanner(line, spans).scan_c(state);
}

LexerState lex_json(std::string_view line, LexerState state, std::vector<CodeSpan>& spans) {
  return LineScanner(line, spans).scan_json(state);
}

}  // namespace zui
