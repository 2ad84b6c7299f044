#include "editing/text_edit.hpp"

#include <algorithm>
#include <bit>

namespace zui::detail {
namespace {

/// The oldest steps go once the history holds this much.
constexpr std::size_t max_history_bytes = std::size_t{32} << 20U;

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

std::size_t identifier_boundary(std::string_view text, std::size_t at, bool forward) {
  // In prose these hold a word together, as in "can't" and "3.14".
  constexpr std::string_view joiners = ".,;:'";
  const auto ahead = [&] {
    return forward ? (at < text.size() ? text[at] : '\n') : at > 0 ? text[at - 1] : '\n';
  };
  if (is_line_end(ahead())) return forward ? next_grapheme(text, at) : previous_grapheme(text, at);
  while (ahead() == ' ' || ahead() == '\t') forward ? ++at : --at;
  if (is_line_end(ahead())) return at;
  if (forward) {
    const std::string_view word = TextRange{at, next_word_boundary(text, at)}.of(text);
    const std::size_t length = std::min(word.find_first_of(joiners), word.size());
    return length == 0 ? next_grapheme(text, at) : at + length;
  }
  const std::size_t begin = previous_word_boundary(text, at);
  const std::size_t joiner = TextRange{begin, at}.of(text).find_last_of(joiners);
  if (joiner == std::string_view::npos) return begin;
  return std::min(next_grapheme(text, begin + joiner), previous_grapheme(text, at));
}

std::size_t boundary_within(std::string_view text, std::size_t at,
                            TextEdit::Granularity granularity, bool forward) {
  switch (granularity) {
    case TextEdit::Granularity::Grapheme:
      return forward ? next_grapheme(text, at) : previous_grapheme(text, at);
    case TextEdit::Granularity::Word:
      if (forward) {
        while (at < text.size() && is_space(text[at])) ++at;
        return next_word_boundary(text, at);
      }
      while (at > 0 && is_space(text[at - 1])) --at;
      return previous_word_boundary(text, at);
    case TextEdit::Granularity::Identifier: return identifier_boundary(text, at, forward);
    case TextEdit::Granularity::All: break;
  }
  return forward ? text.size() : 0;
}

bool is_letter_or_digit(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0xC0 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Where `offset` in `old` is, now that it has been rewritten into `text`.
std::size_t rewritten_offset(std::string_view old, std::string_view text, std::size_t offset) {
  offset = std::min(offset, old.size());
  if (text.ends_with(old.substr(offset))) return text.size() - (old.size() - offset);
  if (text.starts_with(old.substr(0, offset))) return offset;
  // Both sides changed, as when digits are regrouped or the case is changed. The letters and digits
  // after the caret are then still there.
  auto after = std::ranges::count_if(old.substr(offset), is_letter_or_digit);
  const bool regrouped = text.size() != old.size();
  std::size_t at = regrouped ? text.size() : offset;
  while (regrouped && at > 0 && after > 0) after -= is_letter_or_digit(text[--at]) ? 1 : 0;
  if (regrouped && offset > 0 && is_letter_or_digit(old[on_character(old, offset - 1)])) {
    while (at > 0 && !is_letter_or_digit(text[on_character(text, at - 1)])) --at;
  }
  return at;
}

}  // namespace

TextRange difference(std::string_view old, std::string_view text) {
  const auto begin = static_cast<std::size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  const std::string_view rest = text.substr(begin);
  const auto end = std::mismatch(old.rbegin(), old.rend() - static_cast<std::ptrdiff_t>(begin),
                                 rest.rbegin(), rest.rend());
  return {begin, static_cast<std::size_t>(old.rend() - end.first)};
}

std::size_t on_character(std::string_view text, std::size_t offset) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  if (offset >= text.size()) return text.size();
  // Stray continuation bytes are characters of their own.
  for (std::size_t back = 0; back < 4 && back <= offset; ++back) {
    if ((byte(offset - back) & 0xC0U) == 0x80U) continue;
    const auto length = static_cast<std::size_t>(std::countl_one(byte(offset - back)));
    return length > back ? offset - back : offset;
  }
  return offset;
}

std::size_t boundary_from(TextView text, std::size_t offset, TextEdit::Granularity granularity,
                          bool forward) {
  if (granularity == TextEdit::Granularity::All) return forward ? text.size() : 0;
  const TextPart part = text.part_at(forward || offset == 0 ? offset : offset - 1);
  return part.begin + boundary_within(part.text, offset - part.begin, granularity, forward);
}

TextRange unit_at(std::string_view text, TextPlace place, int clicks) {
  const std::size_t at = std::min(place.offset, text.size());
  if (clicks == 2) {
    const std::size_t end =
        next_word_boundary(text, place.upstream ? previous_grapheme(text, at) : at);
    return {previous_word_boundary(text, end), end};
  }
  if (clicks < 3) return {at, at};
  return {text.substr(0, at).rfind('\n') + 1, std::min(text.find('\n', at), text.size())};
}

void TextEdit::fit(TextView text) {
  for (std::size_t* offset : {&caret_.offset, &anchor_}) {
    const TextPart part = text.part_at(*offset);
    *offset = part.begin + on_character(part.text, *offset - part.begin);
  }
}

void TextEdit::select(std::size_t anchor, TextPlace caret) {
  anchor_ = anchor;
  caret_ = caret;
  run_ = Run::None;
}

void TextEdit::move(TextView text, Granularity granularity, bool forward, bool extend) {
  const TextRange selected = selection();
  const bool collapses =
      !extend && granularity == Granularity::Grapheme && selected.begin != selected.end;
  const std::size_t edge = forward ? selected.end : selected.begin;
  move_to({collapses ? edge : boundary_from(text, caret_.offset, granularity, forward), forward},
          extend);
}

void TextEdit::remember(Change change) {
  const auto size_of = [](const Change& step) { return sizeof(Change) + step.text.size(); };
  history_bytes_ += size_of(change);
  undo_.push_back(std::move(change));
  if (history_bytes_ <= max_history_bytes) return;
  auto kept = undo_.end() - 1;
  history_bytes_ = size_of(*kept);
  while (kept != undo_.begin() && history_bytes_ + size_of(kept[-1]) <= max_history_bytes / 2) {
    history_bytes_ += size_of(*--kept);
  }
  undo_.erase(undo_.begin(), kept);
}

void TextEdit::apply(std::string& text, TextRange range, std::string_view with) {
  text.replace(range.begin, range.end - range.begin, with);
  move_to({range.begin + with.size(), true}, false);
}

bool TextEdit::replace(std::string& text, std::string_view with, bool typed) {
  const TextRange selected = selection();
  if (selected.begin == selected.end && with.empty()) return false;
  if (typed && run_ == Run::Typing && selected.begin >= undo_.back().offset &&
      selected.begin <= undo_.back().offset + undo_.back().length) {
    undo_.back().length += with.size();
  } else {
    remember({selected.begin, with.size(), std::string(selected.of(text))});
  }
  redo_.clear();
  apply(text, selected, with);
  if (typed && !with.empty() && !is_space(with.back())) run_ = Run::Typing;
  return true;
}

bool TextEdit::erase(std::string& text, Granularity granularity, bool forward) {
  if (caret_.offset != anchor_) return replace(text, {}, false);
  const std::size_t to = boundary_from(text, anchor_, granularity, forward);
  const TextRange gone{std::min(to, anchor_), std::max(to, anchor_)};
  if (gone.begin == gone.end) return false;
  if (run_ == Run::Erasing && undo_.back().offset == anchor_) {
    Change& change = undo_.back();
    change.text.insert(forward ? change.text.size() : 0, gone.of(text));
    change.offset = gone.begin;
  } else {
    remember({gone.begin, 0, std::string(gone.of(text))});
  }
  redo_.clear();
  apply(text, gone, {});
  if (granularity == Granularity::Grapheme) run_ = Run::Erasing;
  return true;
}

bool TextEdit::step(std::string& text, std::vector<Change>& from, std::vector<Change>& to) {
  if (from.empty()) return false;
  const Change change = std::move(from.back());
  from.pop_back();
  if (change.offset + change.length > text.size()) {
    // The owner has rewritten the text, so the history no longer describes it.
    forget_history();
    return false;
  }
  to.push_back({change.offset, change.text.size(), text.substr(change.offset, change.length)});
  apply(text, {change.offset, change.offset + change.length}, change.text);
  return true;
}

/// Makes the newest step, which starts from `old`, start from `text`. Returns whether it stays.
bool TextEdit::absorb(std::vector<Change>& history, std::string_view old, std::string_view text) {
  if (history.empty()) return false;
  Change& change = history.back();
  const TextRange rewritten = difference(old, text);
  const std::size_t begin = std::min(rewritten.begin, change.offset);
  const std::size_t end = std::max(rewritten.end, change.offset + change.length);
  history_bytes_ += end - begin - change.length;
  change.text.insert(0, TextRange{begin, change.offset}.of(old));
  change.text.append(TextRange{change.offset + change.length, end}.of(old));
  change.offset = begin;
  change.length = end + text.size() - old.size() - begin;
  if (text.substr(begin, change.length) != change.text) return true;
  history.pop_back();
  return false;
}

void TextEdit::follow_rewrite(std::string_view old, std::string_view text) {
  absorb(redo_, old, text);
  if (!absorb(undo_, old, text) || run_ == Run::Erasing) run_ = Run::None;
  anchor_ = rewritten_offset(old, text, anchor_);
  caret_.offset = rewritten_offset(old, text, caret_.offset);
  fit(text);
}

void TextEdit::forget_history() {
  undo_.clear();
  redo_.clear();
  history_bytes_ = 0;
  run_ = Run::None;
}

}  // namespace zui::detail
