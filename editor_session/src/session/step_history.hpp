#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui::detail {

struct SelectionChange {
  std::vector<EntityId> before{};
  std::vector<EntityId> after{};
};

/// One undo step, whose operations apply in order.
struct Step {
  std::string label{};
  std::vector<std::unique_ptr<Operation>> operations{};
  /// Only steps that add or delete entities bring a selection back with them.
  std::optional<SelectionChange> selection{};
};

class StepHistory final : public History {
 public:
  explicit StepHistory(std::size_t budget) : budget_(budget) {}

  std::size_t size() const override { return entries_.size(); }
  std::string_view label(std::size_t step) const override;
  std::string_view start_label() const override { return start_label_; }
  std::size_t undo_count() const override { return applied_; }
  bool dirty() const override;
  std::size_t bytes() const override { return bytes_; }
  Revision revision() const override { return revision_; }

  void reset(std::string start_label);
  void mark_saved();
  void mark_unsaved();
  /// Saves that take a while end in the order in which they began.
  void begin_save();
  void end_save(bool written);
  /// Adds a step that is already applied, in place of those that were undone.
  void push(Step step);
  /// Each needs a step to move over, and returns it.
  const Step& undo(Scene& scene);
  const Step& redo(Scene& scene);

 private:
  struct Entry {
    Step step;
    std::size_t bytes = 0;
  };
  void drop_oldest();

  std::deque<Entry> entries_;
  std::string start_label_ = "New scene";
  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::size_t applied_ = 0;
  /// The position of the saved state, and then that of each save under way. One is empty once its
  /// state can no longer be reached.
  std::vector<std::optional<std::size_t>> saves_{std::size_t{0}};
  Revision revision_ = 0;
};

}  // namespace zui::detail
