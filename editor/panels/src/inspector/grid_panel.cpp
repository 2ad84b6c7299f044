#include <zui/editor_panels/gesture.hpp>
#include <zui/editor_panels/panels.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "inspector/euler_memory.hpp"
#include "inspector/sections.hpp"

namespace zui {
namespace {

/// Runs `field` on a copy of the settings, and makes its edit one step with that label.
void grid_field(Ui& ui, EditorSession& session, std::string_view label,
                FunctionRef<EditPhases(SceneGridSettings&)> field) {
  box(ui, {.key = label, .width = grow()}, [&] {
    SceneGridSettings grid = session.scene().grid();
    const EditPhases phases = field(grid);
    state<Gesture<GridTransaction>>(ui).follow(
        session, phases, [&] { return session.begin_grid(std::string(label)); },
        [&](GridTransaction& transaction) { return transaction.preview(grid); });
  });
}

EditPhases origin_field(Ui& ui, SceneGridSettings& grid) {
  auto values = detail::to_array(grid.origin);
  const VectorResponse response = vector_field(
      ui, "Origin", values, {.unit = Unit::Metres, .stacked = detail::narrow_section(ui)});
  grid.origin = {values[0], values[1], values[2]};
  return static_cast<const EditPhases&>(response);
}

struct GridTurn {
  detail::EulerMemory euler{};
  glm::dquat rotation_before{};
  glm::dvec3 degrees_before{};
};

EditPhases orientation_field(Ui& ui, SceneGridSettings& grid, bool preview) {
  auto& turn = state<GridTurn>(ui);
  const glm::dvec3 degrees = turn.euler.degrees(grid.rotation, preview);
  auto values = detail::to_array(degrees);
  const VectorResponse response = vector_field(
      ui, "Orientation", values,
      {.step = 0.5, .decimals = 1, .unit = Unit::Degrees, .stacked = detail::narrow_section(ui)});
  if (response.began) {
    turn.rotation_before = grid.rotation;
    turn.degrees_before = degrees;
  }
  if (response.changed && !response.cancelled) {
    grid.rotation =
        detail::with_angle(turn.rotation_before, turn.degrees_before,
                           static_cast<int>(response.component), values[response.component]);
    turn.euler.set(grid.rotation, {values[0], values[1], values[2]});
  }
  return static_cast<const EditPhases&>(response);
}

void grid_fields(Ui& ui, EditorSession& session) {
  using Grid = SceneGridSettings;
  const auto phases = [](const EditPhases& response) { return response; };
  grid_field(ui, session, "Show or hide grid", [&](Grid& grid) {
    Response response;
    property(ui, "Shown",
             [&] { response = checkbox(ui, "Shown", grid.shown, {.show_label = false}); });
    return phases(response);
  });
  grid_field(ui, session, "Move grid", [&](Grid& grid) { return origin_field(ui, grid); });
  grid_field(ui, session, "Rotate grid",
             [&](Grid& grid) { return orientation_field(ui, grid, session.transaction_live()); });
  grid_field(ui, session, "Set grid spacing", [&](Grid& grid) {
    return phases(number_field(ui, "Spacing", grid.spacing, {.min = 0.001, .unit = Unit::Metres}));
  });
  grid_field(ui, session, "Set major grid lines", [&](Grid& grid) {
    return phases(number_field(ui, "Major lines", grid.major_every, {.min = 2, .max = 100}));
  });
  grid_field(ui, session, "Set grid fade", [&](Grid& grid) {
    return phases(number_field(ui, "Fade", grid.fade, {.min = 1, .decimals = 1}));
  });
}

}  // namespace

void detail::grid_section(Ui& ui, EditorSession& session) {
  if (panel_section(ui, "Settings", "Reset grid", [&] { grid_fields(ui, session); })) {
    session.apply("Reset grid", set_grid({}));
  }
}

void grid_panel(Ui& ui, EditorSession& session, CallSite site) {
  const auto content = [&] {
    box(ui, {.width = grow(), .padding = {12, 8}}, [&] {
      const bool selected = session.selection().target() == SceneTarget::Grid;
      const ButtonOptions options{.width = grow(),
                                  .icon = Icon::Grid,
                                  .kind = selected ? ButtonKind::Primary : ButtonKind::Normal,
                                  .tooltip = "Move and turn it in the viewport"};
      if (button(ui, "Select grid", options)) session.select_grid();
    });
    detail::grid_section(ui, session);
  };
  const BoxOptions options{
      .key = session.epoch(), .width = grow(), .disabled = session.mode() == EditorMode::Play};
  scroll_area(ui, "Grid settings", {}, [&] { column(ui, options, content); }, site);
}

}  // namespace zui
