#pragma once

// What text and number fields have in common.

#include <algorithm>

#include <zui/ui/widgets/fields.hpp>

namespace zui::detail {

/// Beside a number, and before the icon of a text field.
inline float tight_padding(const Theme& theme) { return std::max(0.0F, theme.field_padding - 2); }

/// The state of a property_grid(), which sets the width of the labels within it.
struct LabelColumn {
  float width = 0;
  float longest = 0;
};

/// The state that marks a toolbar().
struct WithinToolbar {};

/// The text in the label column. The field or group beside it carries the name's semantics.
void field_label(Ui& ui, std::string_view name);

/// The width of the row that holds a label and a field this wide.
inline Size width_with_label(const Size& field) {
  const bool follows_parent = field.rule == Size::Rule::Grow || field.rule == Size::Rule::Percent;
  return follows_parent ? grow(field.rule == Size::Rule::Grow ? field.value : 1) : fit();
}

template <class Options, class Field>
[[gnu::noinline]] Response with_label_beside(Ui& ui, std::string_view name, const Options& options,
                                             CallSite site, Field field) {
  const auto body = [&] {
    // A field has no width of its own to give to a parent that fits its content.
    constexpr float usual_width = 240;
    if (options.width.rule == Size::Rule::Grow) set_content_width(ui, usual_width);
    field_label(ui, name);
    return field(BoxKey(), options.width, CallSite::current());
  };
  return row(ui,
             {.key = options.key,
              .width = width_with_label(options.width),
              .gap = ui.theme().gutter,
              .disabled = options.disabled},
             body, site);
}

/// Runs `field(key, width, site)` to declare the field, in a row with its label if that is beside.
template <class Options, class Field>
[[gnu::always_inline]] inline Response with_label(Ui& ui, std::string_view name,
                                                  const Options& options, CallSite site,
                                                  Field field) {
  if (options.label != LabelPlace::Beside) return field(options.key, options.width, site);
  return with_label_beside(ui, name, options, site, field);
}

}  // namespace zui::detail
