#include "viewport/editing.hpp"

#include <zui/gizmo/tools.hpp>

#include "scene/scene_queries.hpp"

namespace zui::gizmo::detail {
namespace {

std::string verb_of(Handle handle) {
  switch (operation_of(handle)) {
    case Operation::Move: return "Move";
    case Operation::Rotate: return "Rotate";
    case Operation::Scale: break;
  }
  return "Scale";
}

std::vector<Target> selected_targets(const EditorSession& session, bool with_bounds) {
  const zui::Scene& scene = session.scene();
  if (session.mode() == EditorMode::Play) return {};
  if (session.selection().target() == SceneTarget::Grid) {
    return {{.local = {scene.grid().origin, scene.grid().rotation}, .kind = TargetKind::Grid}};
  }
  // Only the union counts, and giving it to each target saves walking any subtree twice.
  const Bounds bounds = with_bounds ? session.selection_bounds() : Bounds{};
  std::vector<Target> targets;
  targets.reserve(session.selection().entities().size());
  for (const EntityId entity : session.selection().entities()) {
    const Trs* local = scene.get<Trs>(entity);
    if (local == nullptr) continue;
    const EntityId parent = scene.parent(entity);
    targets.push_back({to_target(entity), to_target(parent), *local, scene.world(parent), bounds});
  }
  return targets;
}

}  // namespace

Edit Editing::update(Ui& ui, EditorSession& session, const Viewport& viewport,
                     const Camera& camera) {
  Settings settings = settings_of(session);
  settings.snap.grid_origin = session.scene().grid().origin;
  settings.snap.grid_rotation = session.scene().grid().rotation;
  const SceneQueries queries(session);

  // Whatever the session cancels a transaction for, it has already put the scene back.
  if (dragging() && !transaction().live() && !copies_.live()) {
    const Edit edit = bridge_.cancel();
    ui.request_pass();
    return edit;
  }
  if (!dragging()) refresh_targets(session, settings, queries);
  const Edit edit = bridge_.update(ui, viewport, camera, settings, queries);
  if (!edit.refusal.empty()) session.log(Severity::Warning, std::string(edit.refusal));
  if (edit.phases.began && !begin(session, edit, key_held(ui, Key::D))) {
    bridge_.cancel();
    return {};
  }
  if (edit.phases.cancelled) {
    transaction().cancel();
    copies_.cancel();
  } else if (edit.phases.changed) {
    preview(edit);
  }
  if (edit.phases.committed) copies_.live() ? copies_.commit() : transaction().commit();
  if (edit.phases.committed || edit.phases.cancelled) {
    // The session has the last word on the transforms, and earlier panels show them.
    stamp_.reset();
    ui.request_pass();
  }
  return edit;
}

void Editing::refresh_targets(const EditorSession& session, const Settings& settings,
                              const Scene& scene) {
  const Stamp now{session.epoch(), session.selection().revision(), session.scene().revisions(),
                  settings.pivot == Pivot::Bounds};
  if (stamp_ == now) return;
  stamp_ = now;
  const bool sound =
      bridge_.gizmo().set_targets(selected_targets(session, now.with_bounds), scene).has_value();
  fault_ = sound ? "" : "The selection has a transform that is not finite, or is over 1e50";
}

bool Editing::begin(EditorSession& session, const Edit& edit, bool copy) {
  const std::string verb = verb_of(edit.handle);
  if (session.selection().target() == SceneTarget::Grid) {
    label_ = verb + " grid";
    if (Result<GridTransaction> begun = session.begin_grid(label_)) grid_ = std::move(*begun);
    return grid_.live();
  }
  std::vector<EntityId> roots;
  roots.reserve(edit.ids.size());
  for (const TargetId id : edit.ids) roots.push_back(entity_of(id));
  label_ = verb + (copy ? " a copy of " : " ") +
           (roots.size() == 1 ? session.scene().display_name(roots.front())
                              : std::to_string(roots.size()) + " objects");
  if (copy) {
    if (auto begun = CopyTransaction::begin(session, std::move(roots))) copies_ = std::move(*begun);
    return copies_.live();
  }
  if (Result<TransformTransaction> begun = session.begin_transform(verb, roots)) {
    entities_ = std::move(*begun);
  }
  return entities_.live();
}

// A preview that the session refuses leaves the last one, which is what a drag does too.
void Editing::preview(const Edit& edit) {
  if (copies_.live()) {
    copies_.preview(edit.after);
    return;
  }
  if (!grid_.live()) {
    entities_.preview(edit.after);
    return;
  }
  SceneGridSettings grid = grid_.before();
  grid.origin = edit.after.front().translation;
  grid.rotation = edit.after.front().rotation;
  grid_.preview(grid);
}

Transaction& Editing::transaction() {
  if (grid_.live()) return grid_;
  return entities_;
}

}  // namespace zui::gizmo::detail
