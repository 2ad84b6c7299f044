#include "editing/text_edit.hpp"

#include <bit>

namespace zui::detail {
namespace {

/// The oldest steps go once the history holds this much.
constexpr std::size_t max_history_bytes = std::size_t{32} << 20U;

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

std::size_t boundary_from(std::string_view text, std::size_t at, TextEdit::Granularity granularity,
                          bool forward) {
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
    case TextEdit::Granularity::All: break;
  }
  return forward ? text.size() : 0;
}

}  // namespace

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

void TextEdit::fit(std::string_view text) {
  caret_.offset = on_character(text, caret_.offset);
  anchor_ = on_character(text, anchor_);
}

void TextEdit::select(std::size_t anchor, TextPlace caret) {
  anchor_ = anchor;
  caret_ = caret;
  run_ = Run::None;
}

void TextEdit::move(std::string_view text, Granularity granularity, bool forward, bool extend) {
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
  if (typed && run_ == Run::Typing && selected.begin == undo_.back().offset + undo_.back().length) {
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

void TextEdit::forget_history() {
  undo_.clear();
  redo_.clear();
  history_bytes_ = 0;
  run_ = Run::None;
}

}  // namespace zui::detail
