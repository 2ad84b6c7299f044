#include "editing/text_edit.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }

std::size_t reach_from(std::string_view text, std::size_t at, TextEdit::Reach reach, bool forward) {
  switch (reach) {
    case TextEdit::Reach::Grapheme:
      return forward ? next_grapheme(text, at) : previous_grapheme(text, at);
    case TextEdit::Reach::Word:
      if (forward) {
        while (at < text.size() && is_space(text[at])) ++at;
        return next_word_boundary(text, at);
      }
      while (at > 0 && is_space(text[at - 1])) --at;
      return previous_word_boundary(text, at);
    case TextEdit::Reach::Line: break;
  }
  return forward ? text.size() : 0;
}

std::size_t on_character(std::string_view text, std::size_t at) {
  at = std::min(at, text.size());
  while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U)
    --at;
  return at;
}

}  // namespace

TextRange word_at(std::string_view text, std::size_t offset) {
  const std::size_t end = next_word_boundary(text, offset);
  return {previous_word_boundary(text, end), end};
}

TextRange TextEdit::selection() const {
  return {std::min(caret_, anchor_), std::max(caret_, anchor_)};
}

void TextEdit::fit(std::string_view text) {
  caret_ = on_character(text, caret_);
  anchor_ = on_character(text, anchor_);
}

void TextEdit::select(std::size_t anchor, std::size_t caret) {
  anchor_ = anchor;
  caret_ = caret;
  typing_ = false;
}

void TextEdit::move(std::string_view text, Reach reach, bool forward, bool extend) {
  const TextRange selected = selection();
  const bool collapses = !extend && reach == Reach::Grapheme && selected.begin != selected.end;
  const std::size_t edge = forward ? selected.end : selected.begin;
  const std::size_t to = collapses ? edge : reach_from(text, caret_, reach, forward);
  select(extend ? anchor_ : to, to);
}

bool TextEdit::replace(std::string& text, std::string_view with, bool typed) {
  const TextRange selected = selection();
  if (selected.begin == selected.end && with.empty()) return false;
  if (typed && typing_ && !undo_.empty()) {
    undo_.back().length += with.size();
  } else {
    undo_.push_back({selected.begin, with.size(), std::string(selected.of(text))});
  }
  redo_.clear();
  text.replace(selected.begin, selected.end - selected.begin, with);
  select(selected.begin + with.size(), selected.begin + with.size());
  typing_ = typed;
  return true;
}

bool TextEdit::erase(std::string& text, Reach reach, bool forward) {
  if (caret_ == anchor_) move(text, reach, forward, true);
  return replace(text, {}, false);
}

bool TextEdit::step(std::string& text, std::vector<Change>& from, std::vector<Change>& to) {
  if (from.empty()) return false;
  const Change change = std::move(from.back());
  from.pop_back();
  if (change.offset + change.length > text.size()) {
    // The owner has replaced the text, so the history no longer describes it.
    forget_history();
    return false;
  }
  to.push_back({change.offset, change.text.size(), text.substr(change.offset, change.length)});
  text.replace(change.offset, change.length, change.text);
  select(change.offset + change.text.size(), change.offset + change.text.size());
  return true;
}

void TextEdit::forget_history() {
  undo_.clear();
  redo_.clear();
  typing_ = false;
}

}  // namespace zui::detail
