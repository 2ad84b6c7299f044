#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <zui/base/color.hpp>
#include <zui/base/owned_function.hpp>
#include <zui/ui/theme.hpp>

namespace zui {

/// What a span of code is. Brackets in a String or a Comment are not matched, and indent nothing.
enum class CodeToken : std::uint8_t {
  Plain,
  Keyword,
  Type,
  Number,
  String,
  Comment,
  Directive,
  Key
};

/// Returns a token's colour, which can be read on the editor's background and on its selection.
Color code_color(const Theme& theme, CodeToken token);

/// A coloured part of one line.
struct CodeSpan {
  std::size_t begin = 0;               ///< In bytes from the line's start.
  std::size_t end = 0;                 ///< Just past the last byte.
  CodeToken token = CodeToken::Plain;  ///< What it is.
  Color color{};                       ///< Default (transparent): from code_color().

  friend bool operator==(const CodeSpan&, const CodeSpan&) = default;
};

/// What a lexer carries from one line to the next, such as "inside a comment". A text starts at 0.
using LexerState = std::uint64_t;

/// Lexes C, C++, GLSL, HLSL and the like: comments, strings, raw strings, numbers, directives, and
/// those languages' keywords and types.
LexerState lex_c(std::string_view line, LexerState state, std::vector<CodeSpan>& spans);
/// Lexes JSON, which may have comments.
LexerState lex_json(std::string_view line, LexerState state, std::vector<CodeSpan>& spans);

/// A callback that colours one line, like lex_c(). It gets the line without its end, and the state
/// that the line before returned. It appends spans from left to right, and what they leave out is
/// plain. Lines come in any order, and more than once. The default leaves all the text plain.
class Lexer {
 public:
  using Signature = LexerState(std::string_view, LexerState, std::vector<CodeSpan>&);

  Lexer() = default;
  /// The states of the lines above the view are remembered, and the spans of very long lines. If
  /// `lex` captures something that changes those, change `version` with that.
  template <class Lex>
    requires std::is_invocable_r_v<LexerState, Lex&, std::string_view, LexerState,
                                   std::vector<CodeSpan>&> &&
                 (!std::is_same_v<std::remove_cvref_t<Lex>, Lexer>)
  Lexer(Lex&& lex, std::uint64_t version = 0)  // NOLINT(bugprone-forwarding-reference-overload)
      : identity_(identity_of(lex, version)), lex_(std::forward<Lex>(lex)) {}

  LexerState operator()(std::string_view line, LexerState state,
                        std::vector<CodeSpan>& spans) const {
    return lex_(line, state, spans);
  }

  /// Tells lexers apart: functions by their address, and other callables by their type.
  struct Identity {
    Signature* function = nullptr;
    const void* type = nullptr;
    std::uint64_t version = 0;

    friend bool operator==(const Identity&, const Identity&) = default;
  };
  const Identity& identity() const { return identity_; }

 private:
  template <class Lex>
  static Identity identity_of(Lex& lex, std::uint64_t version) {
    // Not const, or a linker might merge those of two types.
    static char type = 0;
    if constexpr (std::is_convertible_v<Lex&, Signature*>) return {lex, nullptr, version};
    return {nullptr, &type, version};
  }

  Identity identity_;
  OwnedFunction<Signature> lex_;
};

}  // namespace zui
