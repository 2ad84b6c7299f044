#include "code/annotations.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace zui::detail {
namespace {

std::size_t start_of(const Annotations::Entry& entry) { return entry.range.begin; }

bool removes_line(TextRange removed, const StoredLine& line) {
  return removed.begin <= line.begin && removed.end >= line.end() &&
         (removed.begin < line.begin || removed.end > line.end());
}

}  // namespace

OffsetMap::OffsetMap(std::span<const Replacement> edit) : edit_(edit) {
  std::size_t growth = 0;  // It wraps for a text that shrinks.
  for (const Replacement& part : edit) {
    starts_.push_back(part.range.begin + growth);
    growth += part.text.size() - (part.range.end - part.range.begin);
  }
}

std::size_t OffsetMap::map(std::size_t offset, bool after) const {
  const auto next = std::ranges::partition_point(edit_, [&](const Replacement& part) {
    return part.range.begin < offset || (after && part.range.end == offset);
  });
  if (next == edit_.begin()) return offset;
  const Replacement& part = next[-1];
  const std::size_t start = starts_[static_cast<std::size_t>(next - edit_.begin()) - 1];
  if (offset < part.range.end) return after ? start + part.text.size() : start;
  return start + part.text.size() + (offset - part.range.end);
}

const Replacement* OffsetMap::removing(std::size_t offset) const {
  const auto found = std::ranges::partition_point(
      edit_, [&](const Replacement& part) { return part.range.end <= offset; });
  return found != edit_.end() && found->range.begin <= offset ? &*found : nullptr;
}

void Annotations::add_mark(const StoredLine& line, Label label) {
  const std::size_t at = line.begin + indentation_size(line.text);
  added_.push_back(
      {{line.begin, line.end()}, {{at, at}, std::make_shared<const Label>(std::move(label))}});
  if (added_.size() > marks_.size()) merge_added();
}

void Annotations::merge_added() const {
  if (added_.empty()) return;
  for (const Added& added : added_) marks_.push_back(added.mark);
  using Key = std::pair<std::size_t, std::string_view>;
  const auto key = [](const Added& added) { return Key(added.line.end, added.mark.label->text); };
  // Of several with one line and name, the newest comes first.
  std::ranges::reverse(added_);
  std::ranges::stable_sort(added_, {}, key);
  std::erase_if(marks_, [&](const Entry& mark) {
    const auto on_line = std::ranges::lower_bound(added_, Key(mark.range.begin, {}), {}, key);
    if (on_line == added_.end() || on_line->line.begin > mark.range.begin) return false;
    const Key own(on_line->line.end, mark.label->text);
    const auto newest = std::ranges::lower_bound(on_line, added_.end(), own, {}, key);
    return newest != added_.end() && key(*newest) == own && newest->mark.label != mark.label;
  });
  added_.clear();
}

std::span<const Annotations::Entry> Annotations::marks() const {
  merge_added();
  return marks_;
}

bool Annotations::remove_marks(std::string_view name, TextRange range) {
  merge_added();
  return std::erase_if(marks_, [&](const Entry& mark) {
           return mark.range.begin >= range.begin && mark.range.begin <= range.end &&
                  mark.label->text == name;
         }) > 0;
}

void Annotations::forget_marks(std::string_view name) {
  auto known = std::ranges::find(forgotten_, name, &Forgotten::name);
  if (known == forgotten_.end()) known = forgotten_.insert(known, {std::string(name), 0});
  known->generation = ++generation_;
}

void Annotations::set_problems(std::vector<Entry> problems) {
  problems_ = std::move(problems);
  std::ranges::stable_sort(problems_, {}, start_of);
  problems_since_ = ++generation_;
}

std::vector<Annotations::Displaced> Annotations::follow(const LineStore& text,
                                                        const OffsetMap& edit) {
  merge_added();
  std::vector<Displaced> displaced;
  for (Entry& mark : marks_) {
    const std::size_t at = mark.range.begin;
    std::size_t moved = edit.map(at, false);
    if (const Replacement* part = edit.removing(at)) {
      const bool removed = removes_line(part->range, text.line_at(at));
      displaced.push_back({mark, true, removed, generation_});
      if (removed) mark.label.reset();
    } else if (const std::size_t pushed = edit.map(at, true); pushed != moved) {
      // On a blank line it has no character to keep to, and takes the first that is typed.
      if (text.line_at(at).end() != at) moved = pushed;
    }
    mark.range = {moved, moved};
  }
  for (Entry& problem : problems_) {
    const auto [begin, end] = problem.range;
    const Replacement* part = edit.removing(begin);
    const bool removed = part != nullptr && part->range.end >= end;
    if (part != nullptr || (begin < end && edit.removing(end - 1) != nullptr)) {
      displaced.push_back({problem, false, removed, generation_});
    }
    if (removed) problem.label.reset();
    problem.range.begin = edit.map(begin, true);
    problem.range.end = std::max(problem.range.begin, edit.map(end, false));
  }
  if (displaced.empty()) return displaced;
  const auto is_gone = [](const Entry& entry) { return entry.label == nullptr; };
  std::erase_if(marks_, is_gone);
  std::erase_if(problems_, is_gone);
  std::ranges::stable_sort(problems_, {}, start_of);
  return displaced;
}

bool Annotations::is_current(const Displaced& old) const {
  if (!old.is_mark) return old.generation >= problems_since_;
  const auto known = std::ranges::find(forgotten_, old.entry.label->text, &Forgotten::name);
  return known == forgotten_.end() || old.generation >= known->generation;
}

void Annotations::restore(const std::vector<Displaced>& displaced) {
  if (displaced.empty()) return;
  std::unordered_map<const Label*, TextRange> moved;
  for (const Displaced& old : displaced) {
    if (!is_current(old)) continue;
    if (old.removed) {
      (old.is_mark ? marks_ : problems_).push_back(old.entry);
    } else {
      moved.emplace(old.entry.label.get(), old.entry.range);
    }
  }
  for (std::vector<Entry>* entries : {&marks_, &problems_}) {
    for (Entry& entry : *entries) {
      if (const auto old = moved.find(entry.label.get()); old != moved.end()) {
        entry.range = old->second;
      }
    }
  }
  std::ranges::stable_sort(problems_, {}, start_of);
}

}  // namespace zui::detail
