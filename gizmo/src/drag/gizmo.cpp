#include <zui/gizmo/gizmo.hpp>

#include "drag/batch.hpp"
#include "drag/drag.hpp"
#include "drag/readout.hpp"
#include "drag/selection.hpp"
#include "handles/hit_test.hpp"
#include "handles/picture.hpp"
#include "math/rays.hpp"

namespace zui::gizmo {

struct Gizmo::State {
  detail::Selection selection{};
  detail::Batch batch{};
  std::optional<detail::Drag> drag{};
  /// The selection is no longer the one that the drag began with.
  bool selection_changed = false;
  std::string refusal{};

  // As of the last update.
  View view{};
  Settings settings{};
  Vec2d pointer{};
  std::optional<Handle> hovered{};
  /// The vertex of the selection that V has picked.
  std::optional<glm::dvec3> source{};

  const Settings& settings_in_force() const { return drag ? drag->settings() : settings; }

  std::optional<detail::Placement> placement() const {
    if (drag) return drag->placement();
    if (selection.empty()) return std::nullopt;
    return selection.placement(settings);
  }

  std::optional<detail::Layout> layout() const {
    const std::optional<detail::Placement> where = placement();
    return where ? detail::lay_out(*where, view, settings_in_force()) : std::nullopt;
  }

  Edit edit(Handle handle, EditPhases phases) const {
    return {phases, handle, batch.ids(), batch.before(), batch.after()};
  }

  /// `stirred` says that the pointer or the view has changed since the last update.
  void hover(const Input& input, bool stirred, const HostScene& scene) {
    const std::optional<detail::Layout> handles = layout();
    // A button that went down elsewhere belongs to something else.
    const bool busy = input.blocked || (input.down && !input.pressed);
    const bool over = handles && !busy && view.viewport.contains(pointer);
    hovered = over ? detail::handle_at(*handles, pointer) : std::nullopt;
    if (over && input.snap_to_vertex && handles->offers(detail::info_of(Handle::MoveX))) {
      pick_source(stirred, scene);
    } else {
      source.reset();
    }
  }

  bool under_pointer(const glm::dvec3& point) const {
    const std::optional<Vec2d> shown = project(view.camera, view.viewport, point);
    return shown && detail::length(*shown - pointer) <= detail::center_reach;
  }

  /// The vertex holds still while the pointer is on a handle, so that it can be dragged along one.
  /// Anywhere else, a press drags it freely.
  void pick_source(bool stirred, const HostScene& scene) {
    if (stirred || !source) {
      const auto vertex = scene.nearest_vertex(view, pointer, Among::Selected);
      if (vertex && detail::in_range(*vertex) && (!source || !hovered || under_pointer(*vertex))) {
        source = vertex;
      }
    }
    if (source && (!hovered || under_pointer(*source))) hovered = Handle::MoveFree;
  }

  Result<> begin(Handle handle) {
    if (Result<> captured = batch.capture(selection, settings, handle); !captured) return captured;
    drag.emplace(*layout(), view, settings, handle, pointer, source);
    selection_changed = false;
    source.reset();
    return {};
  }

  Edit advance(const Input& input, const HostScene& scene, EditPhases phases) {
    const Handle handle = drag->info().handle;
    phases.changed = drag->advance(input, scene, batch);
    // After Enter on text that is no number, there is still time to mend it.
    const bool confirmed = input.confirm && drag->typed().fault().empty();
    if (input.down && !confirmed) return edit(handle, phases);
    if (!drag->can_commit()) phases.changed = batch.restore() || phases.changed;
    refusal = batch.changed() ? "" : detail::refusal_of(*drag);
    drag.reset();
    hovered.reset();
    Edit last = finish(handle, phases);
    last.refusal = refusal;
    return last;
  }

  Edit finish(Handle handle, EditPhases phases) {
    phases.committed = batch.changed();
    phases.cancelled = !phases.committed;
    if (phases.committed) {
      selection.store(batch.ids(), batch.shared_after());
    } else {
      batch.restore();
    }
    return edit(handle, phases);
  }
};

Gizmo::Gizmo() : state_(std::make_unique<State>()) {}
Gizmo::~Gizmo() = default;
Gizmo::Gizmo(Gizmo&& other) noexcept = default;
Gizmo& Gizmo::operator=(Gizmo&& other) noexcept = default;

Result<> Gizmo::set_targets(std::span<const Target> targets, const HostScene& scene) {
  return set_targets(targets.size(), [&](std::size_t index) { return targets[index]; }, scene);
}

Result<> Gizmo::set_targets(std::size_t count, FunctionRef<Target(std::size_t)> target,
                            const HostScene& scene) {
  State& state = *state_;
  const bool same = state.selection.has_same_ids(count, target);
  if (same && state.drag) return {};
  if (!same) {
    state.selection_changed = true;
    state.hovered.reset();
    state.source.reset();
  }
  return state.selection.assign(count, target, scene);
}

Edit Gizmo::update(const View& view, const Input& input, const Settings& settings,
                   const HostScene& scene) {
  State& state = *state_;
  const bool stirred = input.pointer != state.pointer || view != state.view;
  state.view = view;
  state.settings = settings;
  state.pointer = input.pointer;

  if (state.drag) {
    if (input.cancel || state.selection_changed || settings.tool == Tool::Select) return cancel();
    const Edit edit = state.advance(input, scene, {});
    if (!state.drag) state.hover(input, true, scene);
    return edit;
  }
  state.batch.release();
  state.hover(input, stirred || input.pressed, scene);
  if (!input.pressed || input.cancel || !state.hovered) return {};
  if (const Result<> begun = state.begin(*state.hovered); !begun) {
    state.refusal = begun.error().message;
    return {.handle = *state.hovered, .refusal = state.refusal};
  }
  return state.advance(input, scene, {.began = true});
}

Edit Gizmo::cancel() {
  State& state = *state_;
  if (!state.drag) {
    state.batch.release();
    return {};
  }
  const Handle handle = state.drag->info().handle;
  state.drag.reset();
  state.hovered.reset();
  const bool changed = state.batch.restore();
  // Targets that were given during the drag hold its preview.
  if (state.selection_changed)
    state.selection.store(state.batch.ids(), state.batch.shared_before());
  return state.edit(handle, {.changed = changed, .cancelled = true});
}

Result<Edit> Gizmo::apply(Handle handle, double value, const Settings& settings) {
  State& state = *state_;
  const detail::HandleInfo& info = detail::info_of(handle);
  if (state.drag) return fail("A drag is in progress.");
  if (state.selection.empty()) return fail("Nothing is selected.");
  if (!detail::takes_number(info) || info.form == detail::Form::Trackball) {
    return fail("One number cannot say how far " + std::string(info.name) + " goes.");
  }
  if (const Result<> sound = detail::check_number(info.motion, value); !sound) {
    return fail(sound.error().message + '.');
  }
  if (Result<> captured = state.batch.capture(state.selection, settings, handle); !captured) {
    return fail(captured.error());
  }

  const detail::Placement placement = state.selection.placement(settings);
  const glm::dvec3 axis = info.form == detail::Form::ViewRing
                              ? detail::line_of_sight(state.view.camera, placement.pivot)
                              : placement.axes[info.axis];
  const detail::Change change = detail::with_number({.axis = axis}, info, value);
  if (settings.shear == Shear::Reject && state.batch.shears(change)) {
    return fail(std::string(detail::shear_message(info.motion, settings.shear)));
  }
  return state.finish(handle, {.began = true, .changed = state.batch.preview(change)});
}

std::optional<Handle> Gizmo::hovered() const { return state_->drag ? active() : state_->hovered; }

std::optional<Handle> Gizmo::active() const {
  return state_->drag ? std::optional(state_->drag->info().handle) : std::nullopt;
}

std::optional<glm::dvec3> Gizmo::pivot() const {
  const std::optional<detail::Placement> placement = state_->placement();
  return placement ? std::optional(placement->pivot) : std::nullopt;
}

std::optional<Measurement> Gizmo::measurement() const {
  return state_->drag ? std::optional(detail::measure(*state_->drag)) : std::nullopt;
}

std::vector<KeyHint> Gizmo::key_hints() const {
  if (state_->drag) return detail::drag_hints(*state_->drag);
  if (!state_->hovered) return {};
  if (state_->source) return {{"Drag", "move from this vertex"}};
  switch (motion_of(*state_->hovered)) {
    case Motion::Move: return {{"Drag", "move"}, {"V", "from a vertex"}};
    case Motion::Rotate: return {{"Drag", "rotate"}};
    case Motion::Scale: break;
  }
  return {{"Drag", "scale"}};
}

std::optional<Vec2d> Gizmo::grab_point(Handle handle) const {
  const std::optional<detail::Layout> layout = state_->layout();
  return layout ? detail::find_grab_point(*layout, handle) : std::nullopt;
}

void Gizmo::draw(std::vector<Instance>& instances) const {
  const State& state = *state_;
  instances.clear();
  const std::optional<detail::Layout> layout = state.layout();
  if (!layout) return;
  detail::Marks marks = state.drag ? state.drag->marks() : detail::Marks{.hot = state.hovered};
  if (state.source) marks.snap_source = *state.source - layout->placement.pivot;
  detail::draw_picture(*layout, marks, state.settings_in_force().palette, instances);
}

void Gizmo::draw(std::vector<ScreenVertex>& triangles, double scale) const {
  std::vector<Instance> instances;
  draw(instances);
  detail::triangulate(instances, state_->view, triangles, scale);
}

}  // namespace zui::gizmo
