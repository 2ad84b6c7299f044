#include <algorithm>
#include <utility>

#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/helper.hpp>

#include "scene/rigs.hpp"
#include "session/operations.hpp"
#include "session/rig_mover.hpp"
#include "session/session_state.hpp"

namespace zui {
namespace {

using detail::SessionState;
using detail::step_label;

std::unique_ptr<Operation> addition_of(const Scene& scene, std::vector<EntityId> tops) {
  auto edit = std::make_unique<detail::TreeEdit>();
  edit->added(scene, std::move(tops));
  return edit;
}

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
  auto applied = detail::apply_with_rigs(state_->scene, std::move(operation));
  if (!applied) return state_->refuse(applied.error().message);
  state_->live->operation = std::move(*applied);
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
  state_->record(step_label(scene(), "Add", added), addition_of(scene(), added),
                 state_->select_for_step(added));
  return entity;
}

Result<> EditorSession::remove(std::span<const EntityId> entities) {
  std::vector<EntityId> tops = scene().topmost(entities);
  if (tops.empty() && mode() == EditorMode::Edit) return {};
  if (Result<> started = state_->start_edit(CancelCause::TargetRemoved); !started) return started;
  // What a cancelled preview had made is gone already.
  std::erase_if(tops, [&](EntityId top) { return !scene().contains(top); });
  if (tops.empty()) return {};
  std::string label = step_label(scene(), "Delete", tops);
  auto edit = std::make_unique<detail::TreeEdit>();
  for (auto& [mesh, skin] : detail::skins_without(scene(), tops)) {
    edit->set(state_->scene, mesh, std::move(skin));
  }
  std::vector<EntityId> helpers;
  for (const EntityId top : tops) {
    if (is_helper(scene(), scene().parent(top))) helpers.push_back(scene().parent(top));
  }
  edit->remove(state_->scene, std::move(tops));
  std::erase_if(helpers, [&](EntityId helper) { return bool{scene().first_child(helper)}; });
  edit->remove(state_->scene, scene().topmost(helpers));
  std::vector<EntityId> left(selection().entities().begin(), selection().entities().end());
  std::erase_if(left, [&](EntityId entity) { return !scene().contains(entity); });
  state_->record(std::move(label), std::move(edit), state_->select_for_step(std::move(left)));
  return {};
}

Result<std::vector<EntityId>> EditorSession::duplicate(std::span<const EntityId> entities) {
  const std::vector<EntityId> listed(entities.begin(), entities.end());
  if (Result<> started = state_->start_edit(); !started) return fail(started.error());
  const std::vector<EntityId> tops = scene().topmost(listed);
  if (tops.empty()) return std::vector<EntityId>();
  auto [copies, added] = detail::duplicate_with_rigs(state_->scene, tops);
  state_->copy_names.number(state_->scene, added);
  state_->record(step_label(scene(), "Duplicate", tops), addition_of(scene(), std::move(added)),
                 state_->select_for_step(copies));
  return std::move(copies);
}

Result<> EditorSession::rename(EntityId entity, std::string name) {
  return apply(step_label(scene(), "Rename", {&entity, 1}),
               set_component({entity}, NameComponent{std::move(name)}));
}

}  // namespace zui
