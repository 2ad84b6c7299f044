#include <algorithm>
#include <utility>

#include <zui/editor_session/editor_session.hpp>

#include "scene/deformation_system.hpp"
#include "session/operations.hpp"
#include "session/session_state.hpp"

namespace zui {
namespace {

using detail::SessionState;
using detail::step_label;

/// Subtrees that were added or deleted. Either way, each undo and redo swaps them in or out.
class Presence final : public Operation {
 public:
  Presence(const Scene& scene, std::vector<EntityId> added) : tops_(std::move(added)) {
    // What they will take up once they are undone.
    constexpr std::size_t entity_bytes = 160;
    for (const EntityId top : tops_) {
      for (const EntityId entity : scene.subtree(top)) {
        bytes_ += entity_bytes + scene.name(entity).size();
        for (const ComponentText& saved : scene.component_texts(entity)) {
          bytes_ += saved.text.size();
        }
      }
    }
  }
  Presence(std::vector<EntityId> deleted, RemovedEntities removed)
      : tops_(std::move(deleted)), removed_(std::move(removed)), bytes_(removed_.bytes()) {}

  Result<> apply(Scene& scene) override {
    if (removed_.size() > 0) return scene.restore(std::exchange(removed_, {}));
    removed_ = scene.remove(tops_);
    return {};
  }
  void revert(Scene& scene) override { apply(scene); }
  std::size_t bytes() const override {
    return sizeof(*this) + tops_.size() * sizeof(EntityId) + bytes_;
  }

 private:
  std::vector<EntityId> tops_;
  RemovedEntities removed_;
  std::size_t bytes_ = 0;
};

/// One level of group(). Unless it is kept, it takes back what was done inside it.
class GroupScope {
 public:
  GroupScope(SessionState& session, std::string label)
      : session_(session),
        outermost_(!session.group),
        first_(outermost_ ? 0 : session.group->operations.size()),
        structure_(session.scene.revisions().structure),
        selected_(session.selection.entities().begin(), session.selection.entities().end()),
        grid_selected_(session.selection.target() == SceneTarget::Grid) {
    if (outermost_) session.group = detail::Step{.label = std::move(label)};
  }
  GroupScope(const GroupScope&) = delete;
  GroupScope& operator=(const GroupScope&) = delete;

  ~GroupScope() {
    if (kept_) return;
    session_.cancel(CancelCause::OtherEdit);
    auto& operations = session_.group->operations;
    for (; operations.size() > first_; operations.pop_back()) {
      operations.back()->revert(session_.scene);
      session_.scene.update();
    }
    if (outermost_) session_.group.reset();
    if (grid_selected_) {
      session_.selection.select_grid();
    } else {
      session_.selection.select(selected_);
    }
    session_.settle(ActorEvent::Cancel);
  }

  void keep() {
    session_.cancel(CancelCause::OtherEdit);
    kept_ = true;
    if (!outermost_) return;
    detail::Step step = std::move(*session_.group);
    session_.group.reset();
    if (step.operations.empty()) return;
    if (structure_ != session_.scene.revisions().structure) {
      const std::span<const EntityId> after = session_.selection.entities();
      step.selection = {std::move(selected_), {after.begin(), after.end()}};
    }
    session_.history.push(std::move(step));
  }

 private:
  SessionState& session_;
  bool outermost_;
  std::size_t first_;
  Revision structure_;
  std::vector<EntityId> selected_;
  bool grid_selected_;
  bool kept_ = false;
};

}  // namespace

Result<> EditorSession::apply(std::string label, std::unique_ptr<Operation> operation) {
  if (!operation) return state_->refuse("There is no operation to apply");
  Result<OperationTransaction> transaction = begin(std::move(label));
  if (!transaction) return fail(transaction.error());
  if (Result<> applied = operation->apply(state_->scene); !applied) {
    return state_->refuse(applied.error().message);
  }
  state_->live->operation = std::move(operation);
  transaction->commit();
  return {};
}

Result<> EditorSession::group(std::string label, FunctionRef<Result<>()> body) {
  if (Result<> started = state_->start_edit(); !started) return started;
  GroupScope scope(*state_, std::move(label));
  Result<> done = body();
  if (done) {
    scope.keep();
  } else if (messages().empty() || messages().back().text != done.error().message) {
    log(Severity::Warning, done.error().message);
  }
  return done;
}

Result<EntityId> EditorSession::create(EntityOptions options) {
  if (Result<> started = state_->start_edit(); !started) return fail(started.error());
  for (const std::any& value : {std::any(options.local), std::any(MeshComponent{options.mesh})}) {
    const Result<> valid = detail::check_component(scene(), value);
    if (!valid) return state_->refuse(valid.error().message);
  }
  // A number that is free now may belong to something that undo can bring back.
  options.node = NodeNumber::None;
  const EntityId entity = state_->scene.create(std::move(options));
  if (!entity) return state_->refuse("The parent is no longer in the scene");
  const std::vector<EntityId> added{entity};
  state_->record(step_label(scene(), "Add", added), std::make_unique<Presence>(scene(), added),
                 state_->select_for_step(added));
  return entity;
}

Result<> EditorSession::remove(std::span<const EntityId> entities) {
  std::vector<EntityId> tops = scene().topmost(entities);
  if (tops.empty() && mode() == EditorMode::Edit) return {};
  if (Result<> started = state_->start_edit(CancelCause::TargetRemoved); !started) return started;
  std::string label = step_label(scene(), "Delete", tops);
  RemovedEntities removed = state_->scene.remove(tops);
  if (removed.size() == 0) return {};
  std::vector<EntityId> left(selection().entities().begin(), selection().entities().end());
  std::erase_if(left, [&](EntityId entity) { return !scene().contains(entity); });
  state_->record(std::move(label), std::make_unique<Presence>(std::move(tops), std::move(removed)),
                 state_->select_for_step(std::move(left)));
  return {};
}

Result<std::vector<EntityId>> EditorSession::duplicate(std::span<const EntityId> entities) {
  const std::vector<EntityId> listed(entities.begin(), entities.end());
  if (Result<> started = state_->start_edit(); !started) return fail(started.error());
  const std::vector<EntityId> tops = scene().topmost(listed);
  std::vector<EntityId> copies;
  if (tops.empty()) return copies;
  copies.reserve(tops.size());
  for (const EntityId top : tops) copies.push_back(state_->scene.duplicate(top));
  if (tops.size() > 1) detail::rebind_copies(state_->scene, tops, copies);
  state_->copy_names.number(state_->scene, copies);
  state_->record(step_label(scene(), "Duplicate", tops),
                 std::make_unique<Presence>(scene(), copies), state_->select_for_step(copies));
  return copies;
}

Result<> EditorSession::rename(EntityId entity, std::string name) {
  return apply(step_label(scene(), "Rename", {&entity, 1}),
               set_component({entity}, NameComponent{std::move(name)}));
}

}  // namespace zui
