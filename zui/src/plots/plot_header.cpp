// A plot's title, legend and menu.

#include <cmath>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "plots/plot_pass.hpp"

namespace zui::detail {
namespace {

constexpr float least_legend_width = 72;
/// A legend of more series scrolls, so that it leaves the data room.
constexpr std::size_t longest_plain_legend = 3;

float item_height(const Theme& theme) { return theme.font_size + 5; }

void hover_look(Ui& ui, const Response& response, Color fill = {}, Color border = {}) {
  const Theme& theme = ui.theme();
  if (response.hovered) fill = response.held ? theme.field_pressed : theme.field_hovered;
  set_look(ui, {fill, border, theme.control_radius});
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
  const bool first_of_name =
      &*std::ranges::find(pass.scene.series, series.name, &PlotSeries::name) == &series;
  const BoxKey key = first_of_name ? BoxKey(series.name) : BoxKey(at);
  row(ui, {.key = key, .height = item_height(theme), .gap = 6, .padding = {5, 0}}, [&] {
    if (toggles) {
      const Response response = interact(ui, {.focusable = true});
      hover_look(ui, response);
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
    hover_look(ui, response, ui.theme().field, ui.theme().line);
    if (response.clicked) reset_views(pass);
    set_text(ui, text, {.size = tick_style(ui.theme()).size});
    semantics(ui, {.role = Role::Button, .name = text});
  });
}

using SeriesTest = FunctionRef<bool(const PlotSeries&)>;

/// Whether the legend takes fewer rows below the title than beside it.
bool legend_goes_below(const PlotPass& pass, std::string_view title, SeriesTest is_listed) {
  Ui& ui = pass.ui;
  float length = 0;
  for (const PlotSeries& series : pass.scene.series) {
    if (is_listed(series)) length += measure_text(ui, series.name, tick_style(ui.theme())).x + 26;
  }
  const float whole = std::max(1.0F, measured(ui).rect.width - 2 * plot_padding);
  const float beside = whole - measure_text(ui, title, {.font = FontId::Semibold}).x - 8;
  const float rows_beside = std::ceil(length / std::max(beside, least_legend_width));
  return length > 0 && rows_beside > 1 + std::ceil(length / whole);
}

void declare_legend(PlotPass& pass, SeriesTest is_listed, bool below, float most_height) {
  Ui& ui = pass.ui;
  const BoxOptions rows{
      .width = grow(), .flow = Flow::Wrap, .align_x = below ? Align::Start : Align::End, .gap = 2};
  const auto items = [&] {
    box(ui, rows, [&] {
      focus_group(ui);
      semantics(ui, {.role = Role::Toolbar, .name = "Legend"});
      for (std::size_t at = 0; at < pass.count; ++at) {
        const PlotSeries& series = pass.scene.series[at];
        const bool toggles = pass.options.interactive && (pass.count > 1 || series.hidden);
        if (is_listed(series)) legend_item(pass, at, toggles);
      }
      if (pass.legend_step) move_focus(ui, *pass.legend_step);
    });
  };
  box(ui, {.width = grow().at_least(least_legend_width)}, [&] {
    if (pass.count <= longest_plain_legend) return items();
    scroll_area(ui, "Series", {.width = grow(), .height = fit().at_most(most_height)}, items);
  });
}

}  // namespace

float PlotPass::declare_header(std::string_view name) {
  scene.highlighted.reset();
  const std::string_view title = options.title ? name : "";
  const auto is_listed = [&](const PlotSeries& series) {
    const bool repeats_title = count == 1 && series.name == title && !series.hidden;
    return options.legend && !options.bare && !series.name.empty() && !repeats_title;
  };
  for (PlotSeries& series : scene.series) series.hidden = series.hidden && is_listed(series);
  const bool listed = std::ranges::any_of(scene.series, is_listed);
  if (options.bare || (title.empty() && !listed)) return 2;

  const bool below = legend_goes_below(*this, title, is_listed);
  const float height = item_height(ui.theme());
  const float most_height = std::max(measured(ui).rect.height / 3, height);
  const BoxOptions header{.width = grow(),
                          .flow = below ? Flow::Column : Flow::Row,
                          .align_y = Align::Start,
                          .gap = below ? 2.0F : 8,
                          .padding = {plot_padding, 6, plot_padding - 4, 0}};
  return box(ui, header, [&] {
    row(ui, {.height = height, .gap = 8}, [&] {
      if (!title.empty()) box(ui, {}, [&] { set_text(ui, title, {.font = FontId::Semibold}); });
      // A shared view may have been moved anywhere, so only the plot's own get a button.
      if (std::ranges::any_of(state.views, &AxisView::is_manual)) fit_button(*this);
    });
    if (listed) declare_legend(*this, is_listed, below, most_height);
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
