#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <zui/editor_panels/gesture.hpp>
#include <zui/editor_session/transform_math.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "inspector/euler_memory.hpp"
#include "inspector/sections.hpp"
#include "inspector/world_values.hpp"

namespace zui::detail {
namespace {

/// Beyond this many entities, angles are not worked out on each move of a drag made elsewhere.
constexpr std::size_t most_followed = 2000;

using MixedAxes = std::array<bool, 4>;

/// Whose values the fields show. It is attached to the session, so it outlasts a selection.
struct TransformFrame {
  enum class Kind : std::uint8_t { Parent, World };
  Kind kind = Kind::Parent;
};

bool in_world(EditorSession& session) {
  return session.attachment<TransformFrame>().kind == TransformFrame::Kind::World;
}

/// World values are those of the selection's roots, which carry the rest along.
std::span<const EntityId> subjects(EditorSession& session) {
  return in_world(session) ? session.selection_roots() : session.selection().entities();
}

Trs values_of(EditorSession& session, EntityId entity) {
  const Scene& scene = session.scene();
  if (!in_world(session)) return scene.local(entity);
  return world_values(scene.world(scene.parent(entity)), scene.local(entity));
}

Trs active_values(EditorSession& session) { return values_of(session, subjects(session).back()); }

struct TransformState {
  EulerMemory euler{};
  std::optional<Revision> compared{};
  bool compared_roughly = false;
  MixedAxes position{};
  MixedAxes rotation{};
  MixedAxes scale{};
  /// Whether the live transaction is one of these fields'.
  bool editing = false;
};

std::vector<EntityId> with_transforms(const EditorSession& session,
                                      std::span<const EntityId> entities) {
  std::vector<EntityId> targets(entities.begin(), entities.end());
  std::erase_if(targets, [&](EntityId entity) { return !session.scene().get<Trs>(entity); });
  return targets;
}

struct TransformGesture {
  Gesture<TransformTransaction> gesture{};
  /// For a rotation: the angles of the active entity, and of each target, at the start.
  glm::dvec3 active_degrees{0};
  std::vector<glm::dvec3> degrees{};
  /// By target: as shown at the start, and as wanted now.
  std::vector<Trs> before{};
  std::vector<Trs> wanted{};

  Result<TransformTransaction> begin(EditorSession& session, std::string_view verb) {
    auto transaction = session.begin_transform(verb, with_transforms(session, subjects(session)));
    before.clear();
    if (!transaction) return transaction;
    for (const EntityId target : transaction->targets())
      before.push_back(values_of(session, target));
    return transaction;
  }

  Result<> preview(EditorSession& session, TransformTransaction& transaction) {
    const Scene& scene = session.scene();
    for (std::size_t at = 0; in_world(session) && at < wanted.size(); ++at) {
      const glm::dmat4 parent = scene.world(scene.parent(transaction.targets()[at]));
      const Result<Trs> local = with_world_values(parent, transaction.before()[at], wanted[at]);
      if (!local) return fail(local.error());
      wanted[at] = *local;
    }
    return transaction.preview(wanted);
  }
};

void note_differences(MixedAxes& mixed, const glm::dvec3& a, const glm::dvec3& b, double within) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(a[axis] - b[axis]) > within) mixed[static_cast<std::size_t>(axis)] = true;
  }
}

void find_mixed(TransformState& shown, EditorSession& session, const glm::dvec3& degrees) {
  const Scene& scene = session.scene();
  const std::span<const EntityId> selected = subjects(session);
  const bool roughly =
      selected.size() > most_followed && session.transaction_live() && !shown.editing;
  const Revision revision = scene.revisions().transforms + scene.revisions().structure;
  if (shown.compared == revision && shown.compared_roughly == roughly) return;
  shown.compared = revision;
  shown.compared_roughly = roughly;
  shown.position = shown.rotation = shown.scale = {};

  constexpr MixedAxes all{true, true, true};
  const Trs active = active_values(session);
  // World values are worked out, and so carry rounding.
  const bool world = in_world(session);
  const double slack = world ? 1e-9 : 0;
  for (const EntityId entity : selected) {
    const Trs* local = scene.get<Trs>(entity);
    if (!local) continue;
    const Trs other = world ? world_values(scene.world(scene.parent(entity)), *local) : *local;
    note_differences(shown.position, active.translation, other.translation, slack);
    note_differences(shown.scale, active.scale, other.scale, slack);
    if (other.rotation == active.rotation || shown.rotation == all) continue;
    if (roughly) {
      shown.rotation = all;
    } else {
      note_differences(shown.rotation, degrees, rounded_degrees(other.rotation, degrees),
                       same_degrees);
    }
  }
}

/// Position or scale. Only the edited axis is written, on top of each target's own before-state.
bool linear_field(Ui& ui, EditorSession& session, std::string_view name, std::string_view verb,
                  glm::dvec3 Trs::* part, NumberOptions options, const MixedAxes& mixed) {
  // World values are worked out, and their rounding is not worth showing.
  const auto shown = [world = in_world(session)](double value) {
    return world && std::abs(value) < 1e5 ? std::round(value * 1e10) / 1e10 : value;
  };
  return box(ui, {.key = name, .width = grow()}, [&] {
    auto values = to_array(active_values(session).*part);
    for (double& value : values) value = shown(value);
    NumberChange change;
    options.change = &change;
    const VectorResponse response = vector_field(ui, name, values, options, mixed);
    auto& edit = state<TransformGesture>(ui);
    const auto preview = [&](TransformTransaction& transaction) {
      edit.wanted = edit.before;
      for (Trs& local : edit.wanted) {
        double& value = (local.*part)[static_cast<int>(response.component)];
        // An equal value may have other bits: zero has two signs.
        if (const double to = change.applied_to(shown(value)); to != shown(value)) value = to;
      }
      return edit.preview(session, transaction);
    };
    edit.gesture.follow(session, response, [&] { return edit.begin(session, verb); }, preview);
    return edit.gesture.live();
  });
}

bool rotation_field(Ui& ui, EditorSession& session, TransformState& shown,
                    const glm::dvec3& degrees) {
  return box(ui, {.width = grow()}, [&] {
    auto values = to_array(degrees);
    NumberChange change;
    const VectorResponse response = vector_field(ui, "Rotation", values,
                                                 {.step = 0.5,
                                                  .decimals = 1,
                                                  .unit = Unit::Degrees,
                                                  .stacked = narrow_section(ui),
                                                  .change = &change},
                                                 shown.rotation);
    auto& edit = state<TransformGesture>(ui);
    const auto begin = [&] {
      auto transaction = edit.begin(session, "Rotate");
      if (!transaction) return transaction;
      const glm::dquat active = edit.before.back().rotation;
      edit.active_degrees = shown.euler.degrees(active, false);
      edit.degrees.clear();
      for (const Trs& local : edit.before) {
        edit.degrees.push_back(local.rotation == active
                                   ? edit.active_degrees
                                   : rounded_degrees(local.rotation, edit.active_degrees));
      }
      return transaction;
    };
    const auto preview = [&](TransformTransaction& transaction) {
      const auto axis = static_cast<int>(response.component);
      const double value = values[response.component];
      edit.wanted = edit.before;
      for (std::size_t at = 0; at < edit.wanted.size(); ++at) {
        glm::dquat& rotation = edit.wanted[at].rotation;
        rotation =
            with_angle(rotation, edit.degrees[at], axis, change.applied_to(edit.degrees[at][axis]));
      }
      // The active entity is the last that was selected.
      edit.active_degrees[axis] = value;
      shown.euler.set(edit.wanted.back().rotation, edit.active_degrees);
      return edit.preview(session, transaction);
    };
    edit.gesture.follow(session, response, begin, preview);
    return edit.gesture.live();
  });
}

void reset_transforms(EditorSession& session) {
  auto transaction =
      session.begin_transform("Reset", with_transforms(session, session.selection().entities()));
  if (transaction && transaction->preview(std::vector<Trs>(transaction->targets().size()))) {
    transaction->commit();
  }
}

}  // namespace

void transform_section(Ui& ui, EditorSession& session) {
  if (!session.scene().get<Trs>(session.selection().active())) return;
  auto& shown = state<TransformState>(ui);
  const glm::dvec3 degrees =
      shown.euler.degrees(active_values(session).rotation, session.transaction_live());
  const bool reset = panel_section(ui, "Transform", "Reset transform", [&] {
    find_mixed(shown, session, degrees);
    const bool moves = linear_field(
        ui, session, "Position", "Move", &Trs::translation,
        {.step = 0.01, .unit = Unit::Metres, .stacked = narrow_section(ui)}, shown.position);
    const bool turns = rotation_field(ui, session, shown, degrees);
    const bool scales = linear_field(ui, session, "Scale", "Scale", &Trs::scale,
                                     {.stacked = narrow_section(ui)}, shown.scale);
    shown.editing = moves || turns || scales;
    if (segmented(ui, "Values", session.attachment<TransformFrame>().kind,
                  {"In parent", "In world"}, {.width = grow()})
            .changed) {
      shown = {};
      ui.request_pass();
    }
  });
  if (!reset) return;
  reset_transforms(session);
  shown.euler.set(Trs{}.rotation, {0, 0, 0});
}

}  // namespace zui::detail
