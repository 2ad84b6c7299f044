#include "code/code_text.hpp"

#include <utility>

#include "code/differences.hpp"
#include "editing/text_edit.hpp"

namespace zui::detail {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
/// Past this the oldest steps go, but never the newest.
constexpr std::size_t max_undo_bytes = std::size_t{64} << 20U;

std::string_view without_mark(std::string_view bytes) {
  return bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0);
}

}  // namespace

CodeEdit replacing(TextRange range, std::string text, CodeEdit::Run run) {
  const std::size_t caret = range.begin + text.size();
  CodeEdit edit{.selection = CodeSelection{caret, caret}, .run = run};
  edit.parts.push_back({range, std::move(text)});
  return edit;
}

CodeText::CodeText(std::string_view bytes)
    : has_mark_(bytes.starts_with(utf8_mark)), lines_(without_mark(bytes)) {}

std::string_view CodeText::byte_order_mark() const { return has_mark_ ? utf8_mark : ""; }

void CodeText::write(std::string& bytes) const {
  bytes = byte_order_mark();
  bytes.reserve(bytes.size() + lines_.size());
  for (const LineStore::Block& block : lines_.blocks()) bytes += block.text;
}

std::size_t CodeText::fitted(std::size_t offset) const {
  const StoredLine line = lines_.line_at(offset);
  return line.begin + on_character(line.text, offset - line.begin);
}

std::size_t CodeText::offset_of(CodePlace place) const {
  if (place.line >= lines_.line_count()) return lines_.size();
  const StoredLine line = lines_.line(place.line);
  return line.begin + on_character(line.text, place.column);
}

CodePlace CodeText::place_at(std::size_t offset) const {
  const StoredLine line = lines_.line_at(offset);
  return {line.index, std::min(offset - line.begin, line.text.size())};
}

TextRange CodeText::word_at(std::size_t offset) const {
  const StoredLine line = lines_.line_at(offset);
  const std::size_t at = offset - line.begin;
  if (at >= line.text.size()) return {line.end(), line.end()};
  if (line.text[at] == ' ' || line.text[at] == '\t') {
    return {line.begin + line.text.find_last_not_of(" \t", at) + 1,
            offset + indentation_size(line.text.substr(at))};
  }
  const std::size_t end = boundary_from(lines_, offset, TextEdit::Granularity::Identifier, true);
  return {boundary_from(lines_, end, TextEdit::Granularity::Identifier, false), end};
}

void CodeText::select(CodeSelection selection) {
  selection = {fitted(selection.anchor), fitted(selection.caret)};
  if (std::exchange(selection_, selection) != selection) run_ = CodeEdit::Run::None;
}

void CodeText::show(CodeSelection selection) {
  select(selection);
  ++show_count_;
}

std::size_t CodeText::Step::bytes() const {
  std::size_t sum = sizeof(Step) + displaced.size() * sizeof(Annotations::Displaced);
  for (const Replacement& part : parts) sum += sizeof(Replacement) + part.text.size();
  return sum;
}

// The store gets all the parts as one, or a thousand of them in a long line would each copy it.
CodeText::Step CodeText::make(const std::vector<Replacement>& parts) {
  const OffsetMap map(parts);
  Step back{.selection = selection_,
            .displaced = notes.follow(lines_, map),
            .state = state_,
            .has_mark = has_mark_};
  const TextView old(lines_);
  const TextRange whole{parts.front().range.begin, parts.back().range.end};
  std::string text;
  std::size_t done = whole.begin;
  back.parts.reserve(parts.size());
  for (const Replacement& part : parts) {
    old.read({done, part.range.begin}, [&](std::string_view kept) { text += kept; });
    const std::size_t begin = whole.begin + text.size();
    back.parts.push_back({{begin, begin + part.text.size()}, old.copy(part.range)});
    text += part.text;
    done = part.range.end;
  }
  lines_.replace(whole, text);
  // A selection that starts where its line is indented takes that in; a lone caret moves on.
  const bool after = selection_.empty();
  selection_ = {fitted(map.map(selection_.anchor, after)),
                fitted(map.map(selection_.caret, after))};
  return back;
}

void CodeText::remember(Step step) {
  undo_bytes_ += step.bytes();
  undo_.push_back(std::move(step));
  if (undo_bytes_ <= max_undo_bytes) return;
  // Of steps that are undone together, none may stay without the others.
  const auto newest =
      std::find_if(undo_.rbegin(), undo_.rend() - 1, [](const Step& kept) { return !kept.joined; });
  const auto least = static_cast<std::size_t>(newest - undo_.rbegin()) + 1;
  while (undo_.size() > least && (undo_bytes_ > max_undo_bytes || undo_.front().joined)) {
    undo_bytes_ -= undo_.front().bytes();
    undo_.pop_front();
  }
}

void CodeText::record(Step back, bool joined) {
  back.selection_after = selection_;
  back.joined = joined && !undo_.empty();
  state_ = ++last_state_;
  redo_.clear();
  remember(std::move(back));
}

bool CodeText::apply(CodeEdit edit) {
  std::erase_if(edit.parts, [&](const Replacement& part) {
    return part.text.size() == part.range.end - part.range.begin &&
           part.text == TextView(lines_).copy(part.range);
  });
  if (edit.parts.empty()) {
    if (edit.selection) select(*edit.selection);
    return false;
  }
  Step back = make(edit.parts);
  const bool joined = edit.run != CodeEdit::Run::None && edit.run == run_;
  if (edit.selection) select(*edit.selection);
  record(std::move(back), joined);
  // Typing is undone a word at a time.
  const std::string_view added = edit.parts.back().text;
  run_ = added.ends_with(' ') || added.ends_with('\n') ? CodeEdit::Run::None : edit.run;
  return true;
}

void CodeText::assign(std::string_view bytes, bool joins) {
  const std::string_view text = without_mark(bytes);
  const std::string old = TextView(lines_).copy({0, lines_.size()});
  const bool has_mark = text.size() != bytes.size();
  if (text == old && has_mark == has_mark_) return;
  // Comparing line by line takes ten times as long, and is wasted where nothing keeps to a line.
  const TextRange range = difference(old, text);
  const auto within = [&](std::size_t at) { return at > range.begin && at < range.end; };
  const bool spares = within(selection_.anchor) || within(selection_.caret) ||
                      !notes.marks().empty() || !notes.problems().empty();
  const std::string_view added =
      TextRange{range.begin, text.size() - (old.size() - range.end)}.of(text);
  Step back =
      spares && text != old ? make(differences(old, text)) : make({{range, std::string(added)}});
  has_mark_ = has_mark;
  if (back.selection == CodeSelection{}) selection_ = {};
  record(std::move(back), joins);
  if (!joins) run_ = CodeEdit::Run::None;
}

/// Returns the step that leads back again.
CodeText::Step CodeText::take(const Step& step) {
  Step back = make(step.parts);
  back.selection = step.selection_after;
  back.selection_after = step.selection;
  back.joined = step.joined;
  notes.restore(step.displaced);
  has_mark_ = step.has_mark;
  state_ = step.state;
  run_ = CodeEdit::Run::None;
  select(step.selection);
  return back;
}

bool CodeText::undo() {
  if (undo_.empty()) return false;
  do {
    redo_.push_back(take(undo_.back()));
    undo_bytes_ -= undo_.back().bytes();
    undo_.pop_back();
  } while (redo_.back().joined && !undo_.empty());
  return true;
}

bool CodeText::redo() {
  if (redo_.empty()) return false;
  do {
    remember(take(redo_.back()));
    redo_.pop_back();
  } while (!redo_.empty() && redo_.back().joined);
  return true;
}

void CodeText::forget_history() {
  undo_.clear();
  redo_.clear();
  undo_bytes_ = 0;
}

void CodeText::mark_saved() {
  saved_ = state_;
  run_ = CodeEdit::Run::None;
}

}  // namespace zui::detail
