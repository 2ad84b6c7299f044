#include <algorithm>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>

#include "frame/describe.hpp"
#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"

namespace zui {

void detail::field_label(Ui& ui, std::string_view name) {
  auto* grid = enclosing_state<LabelColumn>(ui);
  if (grid != nullptr) grid->longest = std::max(grid->longest, measure_text(ui, name).x);
  const inlined::OpenBox open(ui, {.width = grid != nullptr ? grid->width : ui.theme().label_width},
                              CallSite::current());
  inlined::set_only_text(ui, name, {.color = ui.theme().muted_text});
}

void property(Ui& ui, std::string_view name, FunctionRef<void()> body, CallSite site) {
  const Theme& theme = ui.theme();
  const auto content = [&] {
    detail::describe(ui, {.role = Role::Group, .name = name});
    detail::field_label(ui, name);
    body();
  };
  row(ui, {.width = grow(), .height = fit().at_least(theme.row_height), .gap = theme.gutter},
      content, site);
}

VectorResponse detail::edit_vector(Ui& ui, std::string_view name,
                                   std::array<NumberValue, 4>& values, std::size_t count,
                                   const NumberOptions& options, std::array<bool, 4> mixed,
                                   NumberKind kind, CallSite site) {
  constexpr std::array<std::string_view, 4> letters{"X", "Y", "Z", "W"};
  const Theme& theme = ui.theme();
  const std::array colors{theme.axis_x, theme.axis_y, theme.axis_z, theme.muted_text};
  if (count > letters.size()) ui.diagnose("a vector field holds at most four values", site);

  VectorResponse result;
  const auto fields = [&] {
    NumberOptions own = options;
    own.key = {};
    own.width = grow();
    own.label = LabelPlace::Inside;
    for (std::size_t at = 0; at < std::min(count, letters.size()); ++at) {
      own.label_color = colors[at];
      own.mixed = mixed[at];
      const Response response =
          edit_number(ui, letters[at], values[at], own, kind, CallSite::current());
      const bool engaged = response.hovered || response.focused;
      if (response.any() || (engaged && !result.any())) result = {response, at};
    }
  };
  const BoxOptions cells{.width = grow(),
                         .flow = options.stacked ? Flow::Column : Flow::Row,
                         .gap = options.stacked ? 1 : theme.gutter,
                         .padding = {0, options.stacked ? 2.0F : 0}};
  box(
      ui, {.key = options.key, .width = options.width, .disabled = options.disabled},
      [&] { property(ui, name, [&] { box(ui, cells, fields); }); }, site);
  return result;
}

VectorResponse vector_field(Ui& ui, std::string_view name, std::span<double> values,
                            const NumberOptions& options, std::array<bool, 4> mixed,
                            CallSite site) {
  return detail::edit_vector(ui, name, values, options, mixed, site);
}

VectorResponse vector_field(Ui& ui, std::string_view name, std::span<float> values,
                            const NumberOptions& options, std::array<bool, 4> mixed,
                            CallSite site) {
  return detail::edit_vector(ui, name, values, options, mixed, site);
}

}  // namespace zui
