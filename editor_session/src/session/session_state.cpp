#include "session/session_state.hpp"

#include <algorithm>
#include <utility>

#include "scene/scene_data.hpp"
#include "session/transform_batch.hpp"

namespace zui::detail {
namespace {

void keep_distinct(std::vector<EntityId>& entities) {
  std::ranges::sort(entities, {}, &EntityId::bits);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

// Ends the live transaction, and queues its listeners for the next settle().
TransactionState& close(SessionState& session) {
  TransactionState& transaction = *std::exchange(session.live, nullptr);
  transaction.session = nullptr;
  transaction.batch = nullptr;
  std::vector<EntityId>& touched = SceneData::of(session.scene).touched;
  touched.insert(touched.end(), transaction.listeners.begin(), transaction.listeners.end());
  return transaction;
}

}  // namespace

SessionState::SessionState(Scene initial, SessionOptions options)
    : scene(std::move(initial)),
      history(options.history_bytes),
      max_messages(std::max<std::size_t>(options.max_messages, 1)) {
  scene.update();
}

SessionState::~SessionState() { cancel(CancelCause::SessionClosed); }

void SessionState::log(Severity severity, std::string text) {
  ++messages_revision;
  if (!messages.empty() && messages.back().severity == severity && messages.back().text == text) {
    ++messages.back().count;
    return;
  }
  if (messages.size() == max_messages) messages.erase(messages.begin());
  messages.push_back({.severity = severity, .text = std::move(text), .serial = messages_revision});
}

tl::unexpected<Error> SessionState::refuse(std::string reason) {
  log(Severity::Warning, reason);
  return fail(std::move(reason));
}

Result<> SessionState::start_edit(CancelCause cause) {
  if (mode == EditorMode::Play) return refuse("The scene cannot be edited in Play mode");
  cancel(cause);
  return {};
}

void SessionState::settle(ActorEvent event) {
  scene.update();
  if (std::exchange(settled_structure, scene.revisions().structure) !=
      scene.revisions().structure) {
    std::vector<EntityId> gone;
    for (const EntityId entity : selection.entities()) {
      if (!scene.contains(entity)) gone.push_back(entity);
    }
    if (!gone.empty()) selection.select(gone, SelectMode::Remove);
  }
  std::vector<EntityId>& touched = SceneData::of(scene).touched;
  if (touched.empty()) return;
  if (live) {
    live->listeners.insert(live->listeners.end(), touched.begin(), touched.end());
    keep_distinct(live->listeners);
  }
  tell(event, std::exchange(touched, {}));
}

void SessionState::tell(ActorEvent event, std::vector<EntityId> entities) {
  keep_distinct(entities);
  for (const EntityId entity : entities) {
    const auto found = actors.find(entity.bits());
    if (found != actors.end()) found->second->on_edit(event, scene, entity);
  }
}

void SessionState::record(std::string label, std::unique_ptr<Operation> operation,
                          std::optional<SelectionChange> change) {
  operation = unshare_tracker.follow(scene, std::move(operation));
  if (group) {
    group->operations.push_back(std::move(operation));
  } else {
    Step step{.label = std::move(label), .selection = std::move(change)};
    step.operations.push_back(std::move(operation));
    history.push(std::move(step));
  }
  settle(ActorEvent::Commit);
}

SelectionChange SessionState::select_for_step(std::vector<EntityId> after) {
  const std::span<const EntityId> before = selection.entities();
  SelectionChange change{{before.begin(), before.end()}, std::move(after)};
  if (change.before != change.after) selection.select(change.after);
  return change;
}

bool SessionState::commit() {
  if (live->batch) live->batch->trim(scene);
  TransactionState& transaction = close(*this);
  std::unique_ptr<Operation> operation = std::move(transaction.operation);
  if (operation && operation->changed()) {
    record(std::move(transaction.label), std::move(operation));
    return true;
  }
  if (operation) operation->revert(scene);
  settle(ActorEvent::Cancel);
  return false;
}

bool SessionState::cancel(CancelCause cause) {
  if (!live) return false;
  TransactionState& transaction = close(*this);
  transaction.cancelled = cause;
  if (transaction.operation) transaction.operation->revert(scene);
  transaction.operation.reset();
  settle(ActorEvent::Cancel);
  return true;
}

std::string step_label(const Scene& scene, std::string_view verb,
                       std::span<const EntityId> entities) {
  return std::string(verb) + " " +
         (entities.size() == 1 ? scene.display_name(entities[0])
                               : std::to_string(entities.size()) + " objects");
}

}  // namespace zui::detail
