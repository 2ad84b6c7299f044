#pragma once

#include <optional>
#include <span>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/ui/widgets/code_lexer.hpp>

#include "code/line_store.hpp"

namespace zui::detail {

/// Lexes the lines that are asked for. Of the others it remembers only the state at each block's
/// ends, so an edit costs nothing below the view, and a block that gets its old state is skipped.
class Syntax {
 public:
  /// A longer line is left plain.
  static constexpr std::size_t max_line_size = std::size_t{2} << 20U;

  /// Call it in each pass before all else. Both must last for that pass. In a `new_frame` it may
  /// again spend some time on lines far above those that are asked for.
  void begin(const LineStore& text, const Lexer& lexer, bool new_frame);
  /// Whether some of this pass's spans came from a guessed state, for lack of time.
  bool guessed() const { return guessed_; }

  /// They are in order, within the line and not empty. The result lasts until the next call.
  std::span<const CodeSpan> spans(const StoredLine& line);
  /// The same, as if the line held `text`.
  std::span<const CodeSpan> spans(const StoredLine& line, std::string_view text);
  /// For a long line, this stays the same for as long as its text and its spans do. Otherwise 0.
  std::uint64_t last_version() const { return last_version_; }
  CodeToken token_at(std::size_t offset);

  /// Whether the byte at `offset` is a bracket, outside strings and comments.
  bool is_bracket(std::size_t offset);
  /// The partner of the bracket at `offset`, if that lies in `range`.
  std::optional<std::size_t> partner(std::size_t offset, TextRange range);
  /// The same in the whole text, however long that takes.
  std::optional<std::size_t> partner(std::size_t offset);
  /// The last bracket in `range` that is left open for `closer`.
  std::optional<std::size_t> opener_for(char closer, TextRange range);

 private:
  struct BlockStates {
    LexerState in = 0;
    LexerState out = 0;
    bool known = false;
  };
  struct LongLine {
    std::uint64_t stamp = 0;
    LexerState in = 0;
    LexerState out = 0;
    std::vector<CodeSpan> spans{};
    std::uint64_t version = 0;
    bool used = false;
  };

  void follow_edits();
  LexerState lex(std::string_view line, LexerState state, std::vector<CodeSpan>& spans) const;
  LexerState state_of_block(std::size_t block);
  LexerState state_of(const StoredLine& line);
  const LongLine& long_line(const StoredLine& line, LexerState state);
  /// Stops when `visit(offset, bracket)` returns false.
  void for_each_bracket(TextRange range, char opener, FunctionRef<bool(std::size_t, char)> visit);

  const LineStore* text_ = nullptr;
  const Lexer* lexer_ = nullptr;
  Lexer::Identity identity_;
  std::uint64_t revision_ = 0;
  std::vector<BlockStates> blocks_;
  /// So many blocks from the top have their right states.
  std::size_t settled_ = 0;
  /// The bytes that this frame may still lex to settle more.
  std::size_t budget_ = 0;
  bool guessed_ = false;
  /// The line after the last one lexed, and its state.
  std::optional<std::pair<std::size_t, LexerState>> next_;
  std::vector<CodeSpan> spans_;
  std::vector<LongLine> long_lines_;
  std::uint64_t versions_ = 0;
  std::uint64_t last_version_ = 0;
  std::vector<std::size_t> open_brackets_;
};

/// The bracket that closes or opens `bracket`, or 0 for any other byte.
char other_bracket(char bracket);
constexpr bool is_opener(char c) { return c == '(' || c == '[' || c == '{'; }

}  // namespace zui::detail
