#pragma once

// What text and number fields have in common.

#include <zui/ui/widgets/fields.hpp>

namespace zui::detail {

constexpr float field_padding = 6;

/// The state of a property_grid(), which sets the width of the labels within it.
struct LabelColumn {
  float width = 0;
  float longest = 0;
};

/// The state that marks a toolbar().
struct WithinToolbar {};

/// The text in the label column. The field or group beside it carries the name's semantics.
void field_label(Ui& ui, std::string_view name);

/// Runs `field(key, width, site)` to declare the field, in a row with its label if that is beside.
template <class Options, class Field>
Response with_label(Ui& ui, std::string_view name, const Options& options, CallSite site,
                    Field field) {
  if (options.label != LabelPlace::Beside) return field(options.key, options.width, site);
  const bool grows = options.width.rule == Size::Rule::Grow;
  const auto body = [&] {
    field_label(ui, name);
    return field(BoxKey(), options.width, CallSite::current());
  };
  return row(ui,
             {.key = options.key,
              .width = grows ? grow(options.width.value) : fit(),
              .gap = ui.theme().gutter,
              .disabled = options.disabled},
             body, site);
}

inline Look field_look(const Theme& theme, const Response& response, bool typing) {
  if (typing) return {theme.field, theme.focus_ring, theme.control_radius};
  const Color hovered = response.hovered ? theme.field_hovered : theme.field;
  return {response.held ? theme.field_pressed : hovered, theme.field_border, theme.control_radius};
}

}  // namespace zui::detail
