#include "arrange_commands.hpp"

#include <array>

#include <zui/editor_session/arrange.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "kit_commands.hpp"

// The session logs whatever it refuses, so nothing here has to look at a result.

namespace editor {

using namespace zui;

namespace {

struct AxisCommands {
  WorldAxis axis;
  /// By BoxSide.
  std::array<std::string_view, 3> align;
  std::string_view distribute;
};

constexpr auto axis_commands = std::to_array<AxisCommands>({
    {WorldAxis::X, {"Align X minimum", "Align X centre", "Align X maximum"}, "Distribute along X"},
    {WorldAxis::Y, {"Align Y minimum", "Align Y centre", "Align Y maximum"}, "Distribute along Y"},
    {WorldAxis::Z, {"Align Z minimum", "Align Z centre", "Align Z maximum"}, "Distribute along Z"},
});

struct Nudge {
  std::string_view name;
  Chord key;
  glm::dvec3 NudgeAxes::* axis;
  double sign;
};

constexpr auto nudges = std::to_array<Nudge>({
    {"Nudge left", "left", &NudgeAxes::right, -1},
    {"Nudge right", "right", &NudgeAxes::right, 1},
    {"Nudge away", "up", &NudgeAxes::away, 1},
    {"Nudge nearer", "down", &NudgeAxes::away, -1},
    {"Nudge up", "pageup", &NudgeAxes::up, 1},
    {"Nudge down", "pagedown", &NudgeAxes::up, -1},
});

bool can_arrange(Ui& ui, const EditorSession& session, std::size_t least) {
  return session.mode() == EditorMode::Edit && !session.transaction_live() && !dragging_asset(ui) &&
         session.selection_roots().size() >= least;
}

}  // namespace

void arrange_commands(Ui& ui, EditorSession& session) {
  const bool any = can_arrange(ui, session, 1);
  if (command(ui, {.name = "Group selection",
                   .shortcut = "ctrl+g",
                   .icon = Icon::Folder,
                   .disabled = !any})) {
    group_selection(session);
  }
  for (const auto& [axis, align, distribute] : axis_commands) {
    for (std::size_t side = 0; side < align.size(); ++side) {
      if (!command(ui, {.name = align.at(side), .disabled = !can_arrange(ui, session, 2)}))
        continue;
      align_selection(session, axis, static_cast<BoxSide>(side));
    }
    if (command(ui, {.name = distribute, .disabled = !can_arrange(ui, session, 3)})) {
      distribute_selection(session, axis);
    }
  }
}

void arrange_in_view(Ui& ui, EditorSession& session, const gizmo::SceneViewport& view) {
  const auto pressed = [&](std::string_view name, Chord key, bool repeats = false) {
    const bool ran = command(ui, {.name = name,
                                  .shortcut = key,
                                  .disabled = !can_arrange(ui, session, 1),
                                  .scope = CommandScope::FocusOrPointer,
                                  .repeats = repeats});
    // The panels that came before show what this changes.
    if (ran) ui.request_pass();
    return ran;
  };
  const NudgeAxes axes = nudge_axes(view.camera().camera(), session.scene().grid());
  const auto turn = [&](double sign) {
    const auto pivot = view.gizmo().pivot();
    quarter_turn_selection(session, axes.up * sign,
                           pivot ? *pivot : session.selection_bounds().center());
  };
  if (pressed("Drop to surface", "end")) drop_selection(session);
  if (pressed("Quarter turn left", "[")) turn(1);
  if (pressed("Quarter turn right", "]")) turn(-1);
  const double snap = gizmo::settings_of(session).snap.metres;
  const double step = snap > 0 ? snap : session.scene().grid().spacing;
  for (const Nudge& nudge : nudges) {
    if (!pressed(nudge.name, nudge.key, true)) continue;
    nudge_selection(session, axes.*nudge.axis * (nudge.sign * step));
  }
}

void arrange_menu_items(Ui& ui) {
  command_item(ui, "Group selection");
  menu_separator(ui);
  menu(ui, "Align", {}, [&] {
    for (const AxisCommands& commands : axis_commands) {
      if (commands.axis != WorldAxis::X) menu_separator(ui);
      for (const std::string_view name : commands.align) command_item(ui, name);
    }
  });
  menu(ui, "Distribute", {}, [&] {
    for (const AxisCommands& commands : axis_commands) command_item(ui, commands.distribute);
  });
  // Another tab may cover the viewport.
  if (!find_command(ui, "Drop to surface")) return;
  menu(ui, "Nudge", {}, [&] {
    for (const Nudge& nudge : nudges) command_item(ui, nudge.name);
  });
  menu_separator(ui);
  for (const char* name : {"Drop to surface", "Quarter turn left", "Quarter turn right"}) {
    command_item(ui, name);
  }
}

}  // namespace editor
