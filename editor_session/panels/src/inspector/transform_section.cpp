#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <zui/editor_session/transform_math.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "inspector/euler_memory.hpp"
#include "inspector/gesture.hpp"
#include "inspector/sections.hpp"

namespace zui::detail {
namespace {

/// Beyond this many entities, angles are not worked out on each move of a drag made elsewhere.
constexpr std::size_t most_followed = 2000;

using MixedAxes = std::array<bool, 4>;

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

struct TransformGesture {
  Gesture<TransformTransaction> gesture{};
  /// For a rotation: the angles of the active entity, and of each target, at the start.
  glm::dvec3 active_degrees{0};
  std::vector<glm::dvec3> degrees{};
  std::vector<Trs> locals{};
};

std::vector<EntityId> with_transforms(const EditorSession& session) {
  const std::span<const EntityId> selected = session.selection().entities();
  std::vector<EntityId> targets(selected.begin(), selected.end());
  std::erase_if(targets, [&](EntityId entity) { return !session.scene().get<Trs>(entity); });
  return targets;
}

void note_differences(MixedAxes& mixed, const glm::dvec3& a, const glm::dvec3& b, double within) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(a[axis] - b[axis]) > within) mixed[static_cast<std::size_t>(axis)] = true;
  }
}

void find_mixed(TransformState& shown, const EditorSession& session, const glm::dvec3& degrees) {
  const Scene& scene = session.scene();
  const std::span<const EntityId> selected = session.selection().entities();
  const bool roughly =
      selected.size() > most_followed && session.transaction_live() && !shown.editing;
  const Revision revision = scene.revisions().transforms;
  if (shown.compared == revision && shown.compared_roughly == roughly) return;
  shown.compared = revision;
  shown.compared_roughly = roughly;
  shown.position = shown.rotation = shown.scale = {};

  constexpr MixedAxes all{true, true, true};
  const Trs& active = scene.local(session.selection().active());
  for (const EntityId entity : selected) {
    const Trs* other = scene.get<Trs>(entity);
    if (!other) continue;
    note_differences(shown.position, active.translation, other->translation, 0);
    note_differences(shown.scale, active.scale, other->scale, 0);
    if (other->rotation == active.rotation || shown.rotation == all) continue;
    if (roughly) {
      shown.rotation = all;
    } else {
      note_differences(shown.rotation, degrees, to_euler_degrees(other->rotation, degrees),
                       same_degrees);
    }
  }
}

/// Position or scale. Only the edited axis is written, on top of each target's own before-state.
bool linear_field(Ui& ui, EditorSession& session, std::string_view name, std::string_view verb,
                  glm::dvec3 Trs::* part, const NumberOptions& options, const MixedAxes& mixed) {
  return box(ui, {.key = name, .width = grow()}, [&] {
    auto values = to_array(session.scene().local(session.selection().active()).*part);
    const VectorResponse response = vector_field(ui, name, values, options, mixed);
    auto& edit = state<TransformGesture>(ui);
    const auto preview = [&](TransformTransaction& transaction) {
      edit.locals.assign(transaction.before().begin(), transaction.before().end());
      for (Trs& local : edit.locals) {
        double& value = (local.*part)[static_cast<int>(response.component)];
        // An equal value may have other bits: zero has two signs.
        if (value != values[response.component]) value = values[response.component];
      }
      return transaction.preview(edit.locals);
    };
    edit.gesture.follow(
        session, response, [&] { return session.begin_transform(verb, with_transforms(session)); },
        preview);
    return edit.gesture.live();
  });
}

bool rotation_field(Ui& ui, EditorSession& session, TransformState& shown,
                    const glm::dvec3& degrees) {
  return box(ui, {.width = grow()}, [&] {
    auto values = to_array(degrees);
    const VectorResponse response = vector_field(
        ui, "Rotation", values,
        {.step = 0.5, .decimals = 1, .unit = Unit::Degrees, .stacked = narrow_section(ui)},
        shown.rotation);
    auto& edit = state<TransformGesture>(ui);
    const auto begin = [&] {
      auto transaction = session.begin_transform("Rotate", with_transforms(session));
      if (!transaction) return transaction;
      const glm::dquat active = session.scene().local(session.selection().active()).rotation;
      edit.active_degrees = shown.euler.degrees(active, false);
      edit.degrees.clear();
      for (const Trs& local : transaction->before()) {
        edit.degrees.push_back(local.rotation == active
                                   ? edit.active_degrees
                                   : to_euler_degrees(local.rotation, edit.active_degrees));
      }
      return transaction;
    };
    const auto preview = [&](TransformTransaction& transaction) {
      const auto axis = static_cast<int>(response.component);
      const double value = values[response.component];
      edit.locals.assign(transaction.before().begin(), transaction.before().end());
      for (std::size_t at = 0; at < edit.locals.size(); ++at) {
        glm::dquat& rotation = edit.locals[at].rotation;
        rotation = with_angle(rotation, edit.degrees[at], axis, value);
      }
      // The active entity is the last that was selected.
      edit.active_degrees[axis] = value;
      shown.euler.set(edit.locals.back().rotation, edit.active_degrees);
      return transaction.preview(edit.locals);
    };
    edit.gesture.follow(session, response, begin, preview);
    return edit.gesture.live();
  });
}

void reset_transforms(EditorSession& session) {
  auto transaction = session.begin_transform("Reset", with_transforms(session));
  if (transaction && transaction->preview(std::vector<Trs>(transaction->targets().size()))) {
    transaction->commit();
  }
}

}  // namespace

void transform_section(Ui& ui, EditorSession& session) {
  const Trs* local = session.scene().get<Trs>(session.selection().active());
  if (!local) return;
  auto& shown = state<TransformState>(ui);
  const glm::dvec3 degrees = shown.euler.degrees(local->rotation, session.transaction_live());
  const bool reset = panel_section(ui, "Transform", "Reset transform", [&] {
    find_mixed(shown, session, degrees);
    const bool moves =
        linear_field(ui, session, "Position", "Move", &Trs::translation,
                     {.unit = Unit::Metres, .stacked = narrow_section(ui)}, shown.position);
    const bool turns = rotation_field(ui, session, shown, degrees);
    const bool scales = linear_field(ui, session, "Scale", "Scale", &Trs::scale,
                                     {.stacked = narrow_section(ui)}, shown.scale);
    shown.editing = moves || turns || scales;
  });
  if (!reset) return;
  reset_transforms(session);
  shown.euler.set(Trs{}.rotation, {0, 0, 0});
}

}  // namespace zui::detail
