#include <array>
#include <charconv>

#include <zui/gizmo/tools.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "viewport/tool_table.hpp"

namespace zui::gizmo {
namespace {

struct PivotChoice {
  std::string_view brief;
  std::string_view full;
};

/// In Pivot order.
constexpr std::array pivot_choices{
    PivotChoice{"Active", "Active object"}, PivotChoice{"Median", "Median point"},
    PivotChoice{"Bounds", "Centre of the bounds"}, PivotChoice{"Individual", "Individual origins"},
    PivotChoice{"Custom", "Custom point"}};

struct PopupState {
  bool open = false;
};

std::string brief_number(double value) {
  std::array<char, 32> buffer{};
  char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                            std::chars_format::general, 4)
                  .ptr;
  return {buffer.data(), end};
}

void space_menu(Ui& ui, Settings& settings) {
  const bool local = settings.space == Space::Local;
  menu(ui, "Space", {.icon = local ? Icon::Cube : Icon::Globe, .value = local ? "Local" : "World"},
       [&] {
         if (menu_item(ui, "World", {.checked = !local})) settings.space = Space::World;
         if (menu_item(ui, "Local", {.checked = local})) settings.space = Space::Local;
       });
}

void pivot_menu(Ui& ui, const EditorSession& session, Settings& settings) {
  const auto chosen = static_cast<std::size_t>(settings.pivot);
  menu(ui, "Pivot", {.icon = Icon::Pivot, .value = pivot_choices[chosen].brief}, [&] {
    for (std::size_t i = 0; i < pivot_choices.size(); ++i) {
      if (menu_item(ui, pivot_choices[i].full, {.checked = i == chosen})) {
        settings.pivot = static_cast<Pivot>(i);
      }
    }
    menu_separator(ui);
    const EntityId active = session.selection().active();
    if (menu_item(ui, "Put the custom point at the active object", {.disabled = !active})) {
      settings.pivot = Pivot::Custom;
      settings.custom_pivot = session.scene().world(active)[3];
    }
  });
}

void gizmo_settings(Ui& ui, Settings& settings) {
  Snap& snap = settings.snap;
  checkbox(ui, "Snap to steps", snap.enabled);
  number_field(ui, "Move step", snap.metres,
               {.min = 0, .max = 1e6, .step = 0.01, .unit = Unit::Metres});
  number_field(ui, "Turn step", snap.degrees,
               {.min = 0, .max = 360, .step = 0.5, .decimals = 1, .unit = Unit::Degrees});
  number_field(ui, "Scale step", snap.ratio, {.min = 0, .max = 100, .step = 0.01, .decimals = 2});
  checkbox(ui, "Land on the grid", snap.absolute);
  separator(ui);
  bool reject = settings.shear == Shear::Reject;
  if (checkbox(ui, "Reject shear", reject)) settings.shear = reject ? Shear::Reject : Shear::Warn;
  bool color_blind = settings.palette == color_blind_palette;
  if (checkbox(ui, "Colour-blind palette", color_blind)) {
    settings.palette = color_blind ? color_blind_palette : Palette{};
  }
  slider(ui, "Handles", settings.handle_length, {.min = 40, .max = 240, .decimals = 0});
  if (settings.pivot != Pivot::Custom) return;
  glm::dvec3& pivot = settings.custom_pivot;
  std::array point{pivot.x, pivot.y, pivot.z};
  if (vector_field(ui, "Pivot point", point, {.decimals = 2}))
    pivot = {point[0], point[1], point[2]};
}

void settings_button(Ui& ui, Settings& settings, bool narrow) {
  const Theme& theme = ui.theme();
  const Snap& snap = settings.snap;
  const std::string steps = brief_number(snap.metres) + " m · " + brief_number(snap.degrees) +
                            "° · " + brief_number(snap.ratio);
  const auto content = [&] {
    bool& open = state<PopupState>(ui).open;
    const Response response = interact(ui, {.focusable = true});
    if (response.clicked) open = !open;
    set_look(ui, control_look(theme, response, ButtonKind::Flat));
    semantics(ui,
              {.role = Role::Button, .name = "Gizmo settings", .value = steps, .expanded = open});
    const Color color = snap.enabled ? theme.text : theme.muted_text;
    if (!narrow) box(ui, {}, [&] { set_text(ui, steps, {.color = color}); });
    icon(ui, Icon::ChevronDown);
    if (!open) tooltip(ui, "Snapping and gizmo settings");
    const float width = settings.pivot == Pivot::Custom ? 320 : 232;
    popup(ui, "Snapping and handles", open, {.width = width, .gap = 4, .padding = 10},
          [&] { gizmo_settings(ui, settings); });
  };
  row(ui, {.height = theme.row_height, .gap = 6, .padding = {6, 0}}, content);
}

void play_button(Ui& ui, EditorSession& session, bool narrow) {
  const bool playing = session.mode() == EditorMode::Play;
  const ButtonOptions options{.icon = playing ? Icon::Stop : Icon::Play,
                              .kind = playing ? ButtonKind::Primary : ButtonKind::Normal};
  const std::string_view name = playing ? "Stop" : "Play";
  if (narrow ? icon_button(ui, options.icon, name) : button(ui, name, options)) {
    session.set_mode(playing ? EditorMode::Edit : EditorMode::Play);
  }
}

/// How the toolbar fits into the current box.
struct Fit {
  /// The width that it took when it last had all its words.
  float needed = 0;
  bool leaves_out_words = false;
  bool wraps = false;
};

Fit fit_into_box(Ui& ui) {
  Fit& fit = state<Fit>(ui);
  const Measured last = measured(ui);
  const float room = last.rect.width + 0.5F;
  fit.wraps = fit.leaves_out_words && room < last.content.x;
  if (!fit.leaves_out_words) fit.needed = last.content.x;
  fit.leaves_out_words = room < fit.needed;
  return fit;
}

}  // namespace

void viewport_toolbar(Ui& ui, EditorSession& session, CallSite site) {
  const Theme& theme = ui.theme();
  Settings& settings = settings_of(session);
  const Look group{theme.field, theme.field_border, theme.control_radius};
  const auto controls = [&](const Fit& fit) {
    row(ui, {.gap = 2, .look = group}, [&] {
      for (const detail::ToolCommand& entry : detail::tool_table) command_button(ui, entry.name);
    });
    space_menu(ui, settings);
    pivot_menu(ui, session, settings);
    row(ui, {.look = group}, [&] {
      command_button(ui, "Snap");
      settings_button(ui, settings, fit.leaves_out_words);
    });
    box(ui, {.width = fit.wraps ? Size(0) : grow()});
    play_button(ui, session, fit.leaves_out_words);
  };
  const auto content = [&] {
    semantics(ui, {.role = Role::Toolbar, .name = "Viewport tools"});
    const Fit fit = fit_into_box(ui);
    box(ui, {.width = grow(), .flow = fit.wraps ? Flow::Wrap : Flow::Row, .gap = 8},
        [&] { controls(fit); });
  };
  column(ui, {.width = grow(), .padding = {8, 6}, .clip = true}, content, site);
}

}  // namespace zui::gizmo
