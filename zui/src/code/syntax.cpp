#include "code/syntax.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "editing/text_edit.hpp"

namespace zui::detail {
namespace {

/// A few milliseconds' worth. A text up to this size never shows a guess.
constexpr std::size_t lexed_bytes_per_frame = std::size_t{1} << 20U;

bool hides_brackets(CodeToken token) {
  return token == CodeToken::String || token == CodeToken::Comment || token == CodeToken::Key;
}

std::span<const CodeSpan> spans_from(std::span<const CodeSpan> spans, std::size_t column) {
  return {std::ranges::upper_bound(spans, column, {}, &CodeSpan::end), spans.end()};
}

/// A lexer's spans may be in any state.
void tidy_spans(std::string_view line, std::vector<CodeSpan>& spans) {
  if (!std::ranges::is_sorted(spans, {}, &CodeSpan::begin)) {
    std::ranges::stable_sort(spans, {}, &CodeSpan::begin);
  }
  std::size_t done = 0;
  for (CodeSpan& span : spans) {
    span.begin = std::max(done, on_character(line, span.begin));
    span.end = on_character(line, span.end);
    if (span.begin < span.end) done = span.end;
  }
  std::erase_if(spans, [](const CodeSpan& span) { return span.begin >= span.end; });
}

}  // namespace

char other_bracket(char bracket) {
  constexpr std::string_view pairs = "()[]{}";
  const std::size_t at = pairs.find(bracket);
  return at != std::string_view::npos ? pairs[at ^ 1U] : '\0';
}

void Syntax::begin(const LineStore& text, const Lexer& lexer, bool new_frame) {
  text_ = &text;
  lexer_ = &lexer;
  if (std::exchange(identity_, lexer.identity()) != lexer.identity()) {
    blocks_.clear();
    long_lines_.clear();
  }
  if (new_frame || blocks_.empty()) budget_ = lexed_bytes_per_frame;
  if (new_frame) {
    std::erase_if(long_lines_, [](const LongLine& line) { return !line.used; });
    for (LongLine& line : long_lines_) line.used = false;
  }
  guessed_ = false;
  next_.reset();
}

void Syntax::follow_edits() {
  if (revision_ == text_->revision() && !blocks_.empty()) return;
  next_.reset();
  if (blocks_.empty() || !text_->remembers(revision_)) {
    blocks_.assign(text_->blocks().size(), {});
    settled_ = 0;
  } else {
    for (const LineStore::Change& change : text_->changes_since(revision_)) {
      follow_splice(blocks_, change.blocks, {.in = blocks_[change.blocks.first].in});
      settled_ = std::min(settled_, change.blocks.first);
    }
  }
  revision_ = text_->revision();
}

LexerState Syntax::lex(std::string_view line, LexerState state,
                       std::vector<CodeSpan>& spans) const {
  spans.clear();
  return line.size() <= max_line_size ? (*lexer_)(line, state, spans) : state;
}

LexerState Syntax::state_of_block(std::size_t block) {
  const auto before = [&](std::size_t index) { return index > 0 ? blocks_[index - 1].out : 0; };
  for (; settled_ < block; ++settled_) {
    const LexerState state = before(settled_);
    BlockStates& states = blocks_[settled_];
    if (states.known && states.in == state) continue;
    if (budget_ == 0) break;
    const LineStore::Block& lines = text_->blocks()[settled_];
    budget_ -= std::min(budget_, lines.text.size());
    states = {state, state, true};
    for (std::size_t index = 0; index < lines.starts.size(); ++index) {
      states.out = lex(lines.line(index), states.out, spans_);
    }
  }
  if (settled_ >= block) return before(block);
  guessed_ = true;
  return blocks_[block].in;
}

LexerState Syntax::state_of(const StoredLine& line) {
  follow_edits();
  if (next_ && next_->first == line.index) return next_->second;
  if (identity_ == Lexer::Identity{}) return 0;
  LexerState state = state_of_block(line.block);
  const std::size_t above = line.index - text_->first_line_of(line.block);
  for (std::size_t index = 0; index < above; ++index) {
    state = lex(text_->blocks()[line.block].line(index), state, spans_);
  }
  return state;
}

// Such a line is a block of its own.
const Syntax::LongLine& Syntax::long_line(const StoredLine& line, LexerState state) {
  const std::uint64_t stamp = text_->blocks()[line.block].stamp;
  auto known = std::ranges::find(long_lines_, stamp, &LongLine::stamp);
  if (known == long_lines_.end()) known = long_lines_.insert(known, {.stamp = stamp});
  if (known->version == 0 || known->in != state) {
    known->in = state;
    known->out = lex(line.text, state, known->spans);
    known->version = ++versions_;
    tidy_spans(line.text, known->spans);
  }
  known->used = true;
  return *known;
}

std::span<const CodeSpan> Syntax::spans(const StoredLine& line) {
  if (line.text.size() <= LineStore::block_bytes) return spans(line, line.text);
  const LongLine& lexed = long_line(line, state_of(line));
  next_ = {line.index + 1, lexed.out};
  last_version_ = lexed.version;
  return lexed.spans;
}

std::span<const CodeSpan> Syntax::spans(const StoredLine& line, std::string_view text) {
  const LexerState state = state_of(line);
  next_ = {line.index + 1, lex(text, state, spans_)};
  last_version_ = 0;
  tidy_spans(text, spans_);
  return spans_;
}

CodeToken Syntax::token_at(std::size_t offset) {
  const StoredLine line = text_->line_at(offset);
  const auto rest = spans_from(spans(line), offset - line.begin);
  return !rest.empty() && rest[0].begin <= offset - line.begin ? rest[0].token : CodeToken::Plain;
}

bool Syntax::is_bracket(std::size_t offset) {
  if (offset >= text_->size()) return false;
  const TextPart part = text_->part_at(offset);
  return other_bracket(part.text[offset - part.begin]) != '\0' && !hides_brackets(token_at(offset));
}

void Syntax::for_each_bracket(TextRange range, char opener,
                              FunctionRef<bool(std::size_t, char)> visit) {
  const char closer = other_bracket(opener);
  for (StoredLine line = text_->line_at(range.begin); line.begin < range.end;
       line = text_->line(line.index + 1)) {
    std::size_t at = range.begin - std::min(range.begin, line.begin);
    const std::size_t end = std::min(line.text.size(), range.end - line.begin);
    for (auto rest = spans_from(spans(line), at); at < end; ++at) {
      const char c = line.text[at];
      if (c != opener && c != closer) continue;
      rest = spans_from(rest, at);
      const bool hidden = !rest.empty() && rest[0].begin <= at && hides_brackets(rest[0].token);
      if (!hidden && !visit(line.begin + at, c)) return;
    }
    if (line.ending.empty()) return;
  }
}

std::optional<std::size_t> Syntax::opener_for(char closer, TextRange range) {
  open_brackets_.clear();
  for_each_bracket(range, other_bracket(closer), [&](std::size_t offset, char bracket) {
    if (bracket != closer) {
      open_brackets_.push_back(offset);
    } else if (!open_brackets_.empty()) {
      open_brackets_.pop_back();
    }
    return true;
  });
  return open_brackets_.empty() ? std::nullopt : std::optional(open_brackets_.back());
}

std::optional<std::size_t> Syntax::partner(std::size_t offset, TextRange range) {
  const TextPart part = text_->part_at(offset);
  const char own = part.text[offset - part.begin];
  if (!is_opener(own)) return opener_for(own, {std::min(range.begin, offset), offset});
  std::optional<std::size_t> found;
  std::size_t depth = 1;
  for_each_bracket({offset + 1, range.end}, own, [&](std::size_t at, char bracket) {
    depth = bracket == own ? depth + 1 : depth - 1;
    if (depth == 0) found = at;
    return depth > 0;
  });
  return found;
}

// Lexing only goes forward, so the search back starts from further and further up.
std::optional<std::size_t> Syntax::partner(std::size_t offset) {
  budget_ = std::numeric_limits<std::size_t>::max();
  next_.reset();
  const TextPart part = text_->part_at(offset);
  const bool forward = is_opener(part.text[offset - part.begin]);
  for (std::uint64_t reach = LineStore::block_bytes;; reach *= 8) {
    const std::size_t begin = reach < offset ? offset - static_cast<std::size_t>(reach) : 0;
    const auto found = partner(offset, {begin, text_->size()});
    if (found || forward || begin == 0) return found;
  }
}

}  // namespace zui::detail
