// A plot's title, legend and menu.

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "plots/plot_pass.hpp"

namespace zui::detail {
namespace {

float item_height(const Theme& theme) { return theme.font_size + 5; }

void hover_look(Ui& ui, const Response& response, Color fill) {
  const Theme& theme = ui.theme();
  if (response.hovered) fill = response.held ? theme.field_pressed : theme.field_hovered;
  set_look(ui, {.background = fill, .radius = theme.control_radius});
}

/// Shows only this series, or if it already is the only one, all.
void isolate(PlotScene& scene, const PlotSeries& chosen) {
  const bool alone = std::ranges::all_of(scene.series, [&](const PlotSeries& series) {
    return &series == &chosen || series.hidden || series.name.empty();
  });
  for (PlotSeries& series : scene.series) {
    series.hidden = !alone && &series != &chosen && !series.name.empty();
  }
}

void legend_item(PlotPass& pass, std::size_t at, bool toggles) {
  Ui& ui = pass.ui;
  const Theme& theme = ui.theme();
  PlotSeries& series = pass.scene.series[at];
  row(ui, {.key = at, .height = item_height(theme), .gap = 6, .padding = {5, 0}}, [&] {
    if (toggles) {
      const Response response = interact(ui, {.focusable = true});
      hover_look(ui, response, {});
      if (response.hovered && !series.hidden) pass.scene.highlighted = at;
      if (take_key(ui, "right")) pass.legend_step = FocusStep::Next;
      if (take_key(ui, "left")) pass.legend_step = FocusStep::Previous;
      if ((response.clicked && modifiers(ui).shift) || take_first_press(ui, "shift+enter")) {
        isolate(pass.scene, series);
      } else if (response.clicked) {
        series.hidden = !series.hidden;
      }
      semantics(ui, {.role = Role::Checkbox, .name = series.name, .checked = !series.hidden});
    }
    const Color color = series.options.color;
    const Look dot = series.hidden ? Look{{}, theme.muted_text, 4} : Look{color, {}, 4};
    box(ui, {.width = 8, .height = 8, .look = dot});
    box(ui, {}, [&] { set_text(ui, series.name, tick_style(theme)); });
  });
}

void reset_views(PlotPass& pass) {
  for (AxisView* view : pass.views) view->reset();
}

void fit_button(PlotPass& pass) {
  Ui& ui = pass.ui;
  const std::string_view text = pass.views[0]->options.follow > 0 ? "Follow" : "Fit";
  box(ui, {.height = item_height(ui.theme()), .padding = {6, 0}}, [&] {
    const Response response = interact(ui, {.has_shortcut = true});
    hover_look(ui, response, ui.theme().field);
    if (response.clicked) reset_views(pass);
    set_text(ui, text, {.size = tick_style(ui.theme()).size});
    semantics(ui, {.role = Role::Button, .name = text});
  });
}

}  // namespace

float PlotPass::declare_header(std::string_view name) {
  scene.highlighted.reset();
  const bool titled = options.title && !name.empty();
  const auto is_listed = [&](const PlotSeries& series) {
    const bool repeats_title = count == 1 && titled && series.name == name && !series.hidden;
    return options.legend && !options.bare && !series.name.empty() && !repeats_title;
  };
  for (PlotSeries& series : scene.series) series.hidden = series.hidden && is_listed(series);
  const bool listed = std::ranges::any_of(scene.series, is_listed);
  if (options.bare || (!titled && !listed)) return 2;

  const BoxOptions header{.width = grow(),
                          .align_y = Align::Start,
                          .gap = 8,
                          .padding = {plot_padding, 6, plot_padding - 4, 0}};
  return row(ui, header, [&] {
    if (titled) {
      box(ui, {.height = item_height(ui.theme())},
          [&] { set_text(ui, name, {.font = FontId::Semibold}); });
    }
    // A shared view may have been moved anywhere, so only the plot's own get a button.
    if (std::ranges::any_of(state.views, &AxisView::is_manual)) fit_button(*this);
    box(ui, {.width = grow(), .flow = Flow::Wrap, .align_x = Align::End, .gap = 2}, [&] {
      focus_group(ui);
      for (std::size_t at = 0; at < count; ++at) {
        const PlotSeries& series = scene.series[at];
        if (is_listed(series))
          legend_item(*this, at, options.interactive && (count > 1 || series.hidden));
      }
      if (legend_step) move_focus(ui, *legend_step);
    });
    return measured(ui).rect.height;
  });
}

void PlotPass::declare_menu() {
  context_menu(ui, response, [&] {
    if (menu_item(ui, "Reset view", {.icon = Icon::Reset, .shortcut = "f"})) reset_views(*this);
    if (menu_item(ui, "Show all data", {.icon = Icon::Frame})) {
      for (AxisView* view : views) view->fit();
    }
    if (menu_item(ui, "Copy data in view", {.icon = Icon::Copy, .shortcut = "ctrl+c"})) {
      state.copy_wanted = true;
    }
  });
}

}  // namespace zui::detail
