#include <algorithm>
#include <tuple>

#include <zui/ui/widgets/code_document.hpp>

#include "code/code_text.hpp"

namespace zui {
namespace {

detail::CodeText& inside(const CodeDocument& document) { return *detail::text_of(document); }

detail::CodeSelection offsets_of(const detail::CodeText& text, const CodeRange& range) {
  return {text.offset_of(range.from), text.offset_of(range.to)};
}

/// What is underlined for a problem that has only a place.
TextRange word_to_underline(const detail::CodeText& text, std::size_t offset) {
  const detail::StoredLine line = text.lines().line_at(offset);
  offset = std::max(offset, line.begin + detail::indentation_size(line.text));
  return text.word_at(offset);
}

}  // namespace

const std::shared_ptr<detail::CodeText>& detail::text_of(const CodeDocument& document) {
  if (!document.text_) document.text_ = std::make_shared<CodeText>("");
  return document.text_;
}

CodeDocument::CodeDocument(std::string_view text)
    : text_(std::make_shared<detail::CodeText>(text)) {}

std::string CodeDocument::text() const {
  std::string bytes;
  inside(*this).write(bytes);
  return bytes;
}

std::string CodeDocument::text(const CodeRange& range) const {
  return detail::TextView(inside(*this).lines()).copy(offsets_of(inside(*this), range).range());
}

std::size_t CodeDocument::line_count() const { return inside(*this).lines().line_count(); }

std::string_view CodeDocument::line(std::size_t index) const {
  return index < line_count() ? inside(*this).lines().line(index).text : std::string_view();
}

CodePlace CodeDocument::place_at(std::size_t offset) const {
  const detail::CodeText& text = inside(*this);
  return text.place_at(offset - std::min(offset, text.byte_order_mark().size()));
}

std::size_t CodeDocument::offset_of(CodePlace place) const {
  return inside(*this).byte_order_mark().size() + inside(*this).offset_of(place);
}

void CodeDocument::replace(const CodeRange& range, std::string_view with) {
  inside(*this).apply({.parts = {{offsets_of(inside(*this), range).range(), std::string(with)}}});
}

void CodeDocument::set_text(std::string_view text) { inside(*this).assign(text); }
std::uint64_t CodeDocument::revision() const { return inside(*this).lines().revision(); }
bool CodeDocument::can_undo() const { return inside(*this).can_undo(); }
bool CodeDocument::can_redo() const { return inside(*this).can_redo(); }
bool CodeDocument::modified() const { return inside(*this).modified(); }
void CodeDocument::mark_saved() { inside(*this).mark_saved(); }

bool CodeDocument::undo() {
  if (!inside(*this).undo()) return false;
  select(selection());
  return true;
}

bool CodeDocument::redo() {
  if (!inside(*this).redo()) return false;
  select(selection());
  return true;
}

CodeRange CodeDocument::selection() const {
  const detail::CodeText& text = inside(*this);
  return {text.place_at(text.selection().anchor), text.place_at(text.selection().caret)};
}

void CodeDocument::select(const CodeRange& range) {
  inside(*this).show(offsets_of(inside(*this), range));
}

void CodeDocument::add_mark(const CodeMark& mark) {
  if (mark.line >= line_count()) return;
  detail::CodeText& text = inside(*this);
  text.notes.add_mark(text.lines().line(mark.line),
                      {std::string(mark.name), mark.icon, mark.color});
}

bool CodeDocument::toggle_mark(const CodeMark& mark) {
  if (mark.line >= line_count()) return false;
  const detail::StoredLine line = inside(*this).lines().line(mark.line);
  if (inside(*this).notes.remove_marks(mark.name, {line.begin, line.end()})) return false;
  add_mark(mark);
  return true;
}

void CodeDocument::remove_marks(std::string_view name) {
  detail::CodeText& text = inside(*this);
  text.notes.remove_marks(name, {0, text.lines().size()});
  text.notes.forget_marks(name);
}

std::vector<CodeMark> CodeDocument::marks() const {
  std::vector<CodeMark> marks;
  for (const auto& [range, label] : inside(*this).notes.marks()) {
    marks.push_back(
        {inside(*this).place_at(range.begin).line, label->text, label->icon, label->color});
  }
  // Joining two lines may have brought two of a kind together.
  const auto key = [](const CodeMark& mark) {
    return std::tuple(mark.line, std::string_view(mark.name));
  };
  std::ranges::sort(marks, {}, key);
  marks.erase(std::ranges::unique(marks, {}, key).begin(), marks.end());
  return marks;
}

void CodeDocument::set_problems(std::span<const CodeProblem> problems) {
  using detail::Annotations;
  detail::CodeText& text = inside(*this);
  std::vector<Annotations::Entry> entries;
  for (const CodeProblem& problem : problems) {
    TextRange range{text.offset_of(problem.from), text.offset_of(problem.to)};
    if (range.end <= range.begin) range = word_to_underline(text, range.begin);
    Annotations::Label label{.text = std::string(problem.message), .severity = problem.severity};
    entries.push_back({range, std::make_shared<const Annotations::Label>(std::move(label))});
  }
  text.notes.set_problems(std::move(entries));
}

std::vector<CodeProblem> CodeDocument::problems() const {
  const detail::CodeText& text = inside(*this);
  std::vector<CodeProblem> problems;
  for (const auto& [range, label] : text.notes.problems()) {
    problems.push_back(
        {text.place_at(range.begin), text.place_at(range.end), label->text, label->severity});
  }
  return problems;
}

}  // namespace zui
