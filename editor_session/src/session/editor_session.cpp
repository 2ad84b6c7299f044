#include <algorithm>
#include <utility>

#include <zui/editor_session/editor_session.hpp>

#include "scene/scene_data.hpp"
#include "session/session_state.hpp"

namespace zui {
namespace {

using detail::SceneData;
using detail::SessionState;

// For changes that are not edits, and so are nothing to an actor.
void update_quietly(Scene& scene) {
  scene.update();
  SceneData::of(scene).touched.clear();
}

// Keeps every revision growing, so that no cache mistakes the new scene for the old one.
void replace_scene(SessionState& session, Scene scene) {
  for (const auto revision :
       {&SceneRevisions::structure, &SceneRevisions::names, &SceneRevisions::transforms,
        &SceneRevisions::components, &SceneRevisions::flags, &SceneRevisions::assets,
        &SceneRevisions::grid}) {
    SceneData::of(scene).revisions.*revision = session.scene.revisions().*revision + 1;
  }
  SceneData::of(scene).changes.clear();
  // A kind that the new scene already knows is refused, which is as it should be.
  for (const auto& kind : session.scene.registry().kinds()) scene.registry().add(kind);
  session.scene = std::move(scene);
  session.highlights = {};
  update_quietly(session.scene);
}

std::vector<EntityId> actor_entities(const SessionState& session) {
  std::vector<EntityId> entities;
  entities.reserve(session.actors.size());
  for (const auto& entry : session.actors)
    entities.push_back(to_entity(InstanceOwner{entry.first}));
  return entities;
}

// Watches an entity's slot, or fails if the scene has never had that entity.
bool watch(Scene& scene, EntityId entity) {
  SceneData& data = SceneData::of(scene);
  if (!entity || entity.index >= data.slots.size() ||
      entity.generation > data.records[entity.index].last_generation) {
    return false;
  }
  data.slots[entity.index].watched = true;
  return true;
}

bool refused_in_group(SessionState& session, std::string_view action) {
  if (!session.group) return false;
  session.log(Severity::Error, std::string(action) + " cannot be part of a group of edits");
  return true;
}

Result<> prepare_to_save(SessionState& session) {
  if (session.group) return session.refuse("Saving cannot be part of a group of edits");
  if (session.mode == EditorMode::Play) {
    return session.refuse("The scene cannot be saved in Play mode");
  }
  session.cancel(CancelCause::Saving);
  return {};
}

bool travel(SessionState& session, std::size_t undo_count) {
  if (refused_in_group(session, "Undo")) return false;
  if (session.mode == EditorMode::Play) {
    session.log(Severity::Warning, "Undo and redo are not available in Play mode");
    return false;
  }
  if (session.cancel(CancelCause::UndoOrRedo)) return false;
  detail::StepHistory& history = session.history;
  if (undo_count > history.size() || undo_count == history.undo_count()) return false;
  while (history.undo_count() != undo_count) {
    const bool back = history.undo_count() > undo_count;
    const detail::Step& step = back ? history.undo(session.scene) : history.redo(session.scene);
    if (step.selection) {
      session.selection.select(back ? step.selection->before : step.selection->after);
    }
    session.settle(back ? ActorEvent::Undo : ActorEvent::Redo);
  }
  return true;
}

}  // namespace

EditorSession::EditorSession(Scene scene, SessionOptions options)
    : state_(std::make_unique<SessionState>(std::move(scene), options)) {}
EditorSession::EditorSession(EditorSession&&) noexcept = default;
EditorSession& EditorSession::operator=(EditorSession&&) noexcept = default;
EditorSession::~EditorSession() = default;

const Scene& EditorSession::scene() const { return state_->scene; }
const Scene& EditorSession::edited_scene() const {
  const std::optional<Scene>& document = state_->document;
  return document ? *document : state_->scene;
}
void EditorSession::mark_unsaved() { state_->history.mark_unsaved(); }
Revision EditorSession::epoch() const { return state_->epoch; }
ComponentRegistry& EditorSession::registry() { return state_->scene.registry(); }

void EditorSession::refresh_assets(std::shared_ptr<const SceneAssets> assets) {
  state_->scene.set_assets(std::move(assets));
  update_quietly(state_->scene);
}

SceneSnapshot EditorSession::snapshot() {
  SessionState& session = *state_;
  SceneSnapshot snapshot = session.scene.snapshot();
  const std::size_t count = snapshot.instances.size();
  if (session.highlights_stamp != session.stamp() || session.highlights.size() != count) {
    session.highlights.assign(scene(), selection_roots(), selection().active(), count);
    session.highlights_stamp = session.stamp();
  }
  snapshot.highlights = session.highlights.publish();
  return snapshot;
}

void EditorSession::load(Scene scene, std::string label) {
  SessionState& session = *state_;
  if (refused_in_group(session, "Loading")) return;
  session.cancel(CancelCause::SceneLoaded);
  set_mode(EditorMode::Edit);
  session.actors.clear();
  session.selection.select({});
  session.history.reset(std::move(label));
  replace_scene(session, std::move(scene));
  session.unshare_tracker = detail::UnshareTracker(session.scene);
  ++session.epoch;
}

Result<> EditorSession::save(FunctionRef<Result<>(const Scene&)> write) {
  if (Result<> ready = prepare_to_save(*state_); !ready) return ready;
  Result<> written = write(scene());
  if (written) {
    state_->history.mark_saved();
  } else {
    log(Severity::Error, written.error().message);
  }
  return written;
}

Result<Scene> EditorSession::begin_save() {
  if (Result<> ready = prepare_to_save(*state_); !ready) return fail(ready.error());
  // Derived state would take as long again to copy, and a writer has no use for it.
  Scene copy;
  SceneData& data = SceneData::of(copy);
  static_cast<detail::SceneTables&>(data) =
      static_cast<const detail::SceneTables&>(SceneData::of(scene()));
  data.hierarchy.invalidate_all();
  state_->history.begin_save();
  return copy;
}

void EditorSession::end_save(const Result<>& written) {
  state_->history.end_save(written.has_value());
  if (!written) log(Severity::Error, written.error().message);
}

const SelectionModel& EditorSession::selection() const { return state_->selection; }

std::span<const EntityId> EditorSession::selection_roots() const {
  if (state_->roots_stamp != state_->stamp()) {
    state_->roots = scene().topmost(selection().entities());
    state_->roots_stamp = state_->stamp();
  }
  return state_->roots;
}

Bounds EditorSession::selection_bounds() const {
  Bounds bounds;
  for (const EntityId root : selection_roots()) bounds.add(scene().world_bounds(root));
  return bounds;
}

void EditorSession::select(std::span<const EntityId> entities, SelectMode mode) {
  std::vector<EntityId> present(entities.begin(), entities.end());
  std::erase_if(present, [&](EntityId entity) { return !scene().contains(entity); });
  if (state_->selection.select(present, mode)) state_->cancel(CancelCause::SelectionChanged);
}

void EditorSession::select(EntityId entity, SelectMode mode) { select({&entity, 1}, mode); }
void EditorSession::clear_selection() { select(EntityId{}); }

void EditorSession::select_all() {
  std::vector<EntityId> entities = scene().entities().to_vector();
  std::erase_if(entities, [&](EntityId entity) { return !scene().pickable(entity); });
  select(entities);
}

void EditorSession::select_grid() {
  if (state_->selection.select_grid()) state_->cancel(CancelCause::SelectionChanged);
}

void EditorSession::set_hidden(EntityId entity, bool hidden) { set_hidden({&entity, 1}, hidden); }

void EditorSession::set_hidden(std::span<const EntityId> entities, bool hidden) {
  for (const EntityId entity : entities) {
    state_->scene.set_hidden(entity, hidden);
    if (state_->document) state_->document->set_hidden(entity, hidden);
  }
  update_quietly(state_->scene);
}

void EditorSession::set_locked(EntityId entity, bool locked) { set_locked({&entity, 1}, locked); }

void EditorSession::set_locked(std::span<const EntityId> entities, bool locked) {
  for (const EntityId entity : entities) {
    state_->scene.set_locked(entity, locked);
    if (state_->document) state_->document->set_locked(entity, locked);
  }
  update_quietly(state_->scene);
}

const History& EditorSession::history() const { return state_->history; }

// With nothing to undo, the count wraps to a position that travel() rejects.
bool EditorSession::undo() { return travel(*state_, history().undo_count() - 1); }
bool EditorSession::redo() { return travel(*state_, history().undo_count() + 1); }
bool EditorSession::jump_to(std::size_t undo_count) { return travel(*state_, undo_count); }

EditorMode EditorSession::mode() const { return state_->mode; }

void EditorSession::set_mode(EditorMode mode) {
  SessionState& session = *state_;
  if (mode == session.mode || refused_in_group(session, "A change of mode")) return;
  session.cancel(CancelCause::ModeChanged);
  session.mode = mode;
  ++session.epoch;
  if (session.document) {
    replace_scene(session, std::move(*session.document));
    session.document.reset();
    for (const EntityId entity : actor_entities(session)) {
      if (!watch(session.scene, entity)) session.actors.erase(entity.bits());
    }
    session.settle(ActorEvent::Stop);
  }
  session.tell(mode == EditorMode::Play ? ActorEvent::Play : ActorEvent::Stop,
               actor_entities(session));
}

Result<> EditorSession::simulate(FunctionRef<void(Scene&)> step) {
  if (mode() != EditorMode::Play) return state_->refuse("A simulation runs only in Play mode");
  if (!state_->document) state_->document = scene().clone();
  step(state_->scene);
  state_->settle(ActorEvent::Preview);
  return {};
}

void EditorSession::bind_actor(EntityId entity, std::shared_ptr<Actor> actor) {
  if (actor && watch(state_->scene, entity)) {
    state_->actors[entity.bits()] = std::move(actor);
  } else {
    state_->actors.erase(entity.bits());
  }
}

void EditorSession::log(Severity severity, std::string text) {
  state_->log(severity, std::move(text));
}

std::span<const Message> EditorSession::messages() const { return state_->messages; }
Revision EditorSession::messages_revision() const { return state_->messages_revision; }

void EditorSession::clear_messages() {
  state_->messages.clear();
  ++state_->messages_revision;
}

std::any& EditorSession::attachment_slot(const std::type_info& type) {
  return state_->attachments[type];
}

}  // namespace zui
