#include "viewport/editing.hpp"

#include <algorithm>
#include <iterator>

#include <zui/editor_session/detail/copy_transaction.hpp>
#include <zui/gizmo/tools.hpp>

#include "scene/scene_queries.hpp"

namespace zui::gizmo::detail {
namespace {

std::string verb_of(Handle handle) {
  switch (motion_of(handle)) {
    case Motion::Move: return "Move";
    case Motion::Rotate: return "Rotate";
    case Motion::Scale: break;
  }
  return "Scale";
}

/// The gizmo needs only the roots and the active entity, so the rest are left out where they can
/// be.
std::vector<EntityId> subjects_of(const EditorSession& session) {
  const auto movable = [&](EntityId entity) { return session.scene().get<Trs>(entity) != nullptr; };
  const EntityId active = session.selection().active();
  std::span<const EntityId> listed = session.selection_roots();
  if (!movable(active) || !std::ranges::all_of(listed, movable)) {
    listed = session.selection().entities();
  }
  std::vector<EntityId> subjects;
  subjects.reserve(listed.size() + 1);
  std::ranges::copy_if(listed, std::back_inserter(subjects), movable);
  if (movable(active) && subjects.back() != active) subjects.push_back(active);
  return subjects;
}

Result<> target_selection(Gizmo& gizmo, const EditorSession& session, bool with_bounds,
                          const HostScene& queries) {
  const Scene& scene = session.scene();
  if (session.mode() == EditorMode::Play) return gizmo.set_targets({});
  if (session.selection().target() == SceneTarget::Grid) {
    const Target grid{.local = {scene.grid().origin, scene.grid().rotation},
                      .kind = TargetKind::Grid};
    return gizmo.set_targets({&grid, 1});
  }
  // Only the union counts, and giving it to each target saves walking any subtree twice.
  const Bounds bounds = with_bounds ? session.selection_bounds() : Bounds{};
  const std::vector<EntityId> subjects = subjects_of(session);
  const auto target = [&](std::size_t index) {
    const EntityId entity = subjects[index];
    const EntityId parent = scene.parent(entity);
    return Target{to_target(entity), to_target(parent), scene.local(entity), scene.world(parent),
                  bounds};
  };
  return gizmo.set_targets(subjects.size(), target, queries);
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
    if (const Result<> shown = preview(edit); !shown) {
      session.log(Severity::Warning, shown.error().message);
    }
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
                              const HostScene& scene) {
  Stamp now{session.epoch(), session.selection().revision(), session.scene().revisions(),
            settings.pivot == Pivot::Bounds};
  now.scene.names = now.scene.flags = 0;
  if (!now.with_bounds) now.scene.components = now.scene.assets = 0;
  if (stamp_ == now) return;
  stamp_ = now;
  // With no drag, this only frees what the last one held, which makes room for the new targets.
  bridge_.gizmo().cancel();
  const bool sound = target_selection(bridge_.gizmo(), session, now.with_bounds, scene).has_value();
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
Result<> Editing::preview(const Edit& edit) {
  if (copies_.live()) return copies_.preview(edit.after);
  if (!grid_.live()) return entities_.preview(edit.after);
  SceneGridSettings grid = grid_.before();
  grid.origin = edit.after.front().translation;
  grid.rotation = edit.after.front().rotation;
  return grid_.preview(grid);
}

Transaction& Editing::transaction() {
  if (grid_.live()) return grid_;
  return entities_;
}

}  // namespace zui::gizmo::detail
