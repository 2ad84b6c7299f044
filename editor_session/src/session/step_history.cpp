#include "session/step_history.hpp"

#include <algorithm>
#include <utility>

namespace zui::detail {
namespace {

std::size_t bytes_of(const Step& step) {
  std::size_t bytes = sizeof(Step) + step.label.size();
  for (const auto& operation : step.operations) bytes += sizeof(operation) + operation->bytes();
  if (step.selection) {
    bytes += (step.selection->before.size() + step.selection->after.size()) * sizeof(EntityId);
  }
  return bytes;
}

}  // namespace

std::string_view StepHistory::label(std::size_t step) const {
  return step < size() ? std::string_view(entries_[step].step.label) : std::string_view();
}

// While a save is under way, the file may turn out to hold either state.
bool StepHistory::dirty() const {
  return std::ranges::any_of(saves_, [&](const auto& position) { return position != applied_; });
}

void StepHistory::reset(std::string start_label) {
  entries_.clear();
  start_label_ = std::move(start_label);
  bytes_ = 0;
  applied_ = 0;
  saves_.resize(1);
  mark_saved();
}

void StepHistory::mark_saved() {
  saves_.front() = applied_;
  ++revision_;
}

void StepHistory::mark_unsaved() {
  std::ranges::fill(saves_, std::nullopt);
  ++revision_;
}

void StepHistory::begin_save() { saves_.emplace_back(applied_); }

void StepHistory::end_save(bool written) {
  if (saves_.size() == 1) return;
  saves_.erase(saves_.begin() + (written ? 0 : 1));
  ++revision_;
}

void StepHistory::push(Step step) {
  for (; size() > applied_; entries_.pop_back()) bytes_ -= entries_.back().bytes;
  for (auto& position : saves_) {
    if (position > applied_) position.reset();
  }
  const std::size_t bytes = bytes_of(step);
  entries_.push_back({std::move(step), bytes});
  bytes_ += bytes;
  ++applied_;
  while (bytes_ > budget_ && size() > 1) drop_oldest();
  ++revision_;
}

void StepHistory::drop_oldest() {
  start_label_ = std::move(entries_.front().step.label);
  bytes_ -= entries_.front().bytes;
  entries_.pop_front();
  --applied_;
  for (auto& position : saves_) {
    position = position > std::size_t{0} ? std::optional(*position - 1) : std::nullopt;
  }
}

const Step& StepHistory::undo(Scene& scene) {
  const Step& step = entries_[--applied_].step;
  for (auto last = step.operations.rbegin(); last != step.operations.rend(); ++last) {
    (*last)->revert(scene);
    scene.update();
  }
  ++revision_;
  return step;
}

const Step& StepHistory::redo(Scene& scene) {
  const Step& step = entries_[applied_++].step;
  for (const auto& operation : step.operations) {
    operation->apply(scene);
    scene.update();
  }
  ++revision_;
  return step;
}

}  // namespace zui::detail
