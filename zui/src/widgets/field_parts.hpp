#pragma once

// What text and number fields have in common.

#include <algorithm>

#include <zui/ui/widgets/fields.hpp>

#include "frame/inlined.hpp"

namespace zui::detail {

/// Beside a number, and before the icon of a text field.
inline float tight_padding(const Theme& theme) { return std::max(0.0F, theme.field_padding - 2); }

/// The state that marks a toolbar().
struct WithinToolbar {};

/// The text in the label column. The field or group beside it carries the name's semantics.
void field_label(Ui& ui, std::string_view name, Size height = {});

/// The width of the label column. A property_grid() takes note of `name`'s.
inline float label_width(Ui& ui, std::string_view name) {
  LabelColumn* grid = core(ui).label_column;
  if (grid == nullptr) return ui.theme().label_width;
  grid->longest = std::max(grid->longest, measure_text(ui, name).x);
  return grid->width;
}

/// Draws an icon as icon() would, in a row whose padding leaves room for it from `x` on.
void draw_icon_in_row(Painter& painter, float x, Icon icon);

/// The width of the row that holds a label and a field this wide.
inline Size width_with_label(const Size& field) {
  const bool follows_parent = field.rule == Size::Rule::Grow || field.rule == Size::Rule::Percent;
  return follows_parent ? grow(field.rule == Size::Rule::Grow ? field.value : 1) : fit();
}

/// A row that shows a name in the label column, and has one field beside it. It is the current box
/// for as long as it lives.
class LabelledRow {
 public:
  LabelledRow(Ui& ui, std::string_view name, BoxKey key, const Size& field_width, bool disabled,
              CallSite site);
  LabelledRow(const LabelledRow&) = delete;
  LabelledRow& operator=(const LabelledRow&) = delete;
  ~LabelledRow();

 private:
  Core& self_;
};

template <class Options, class Field>
[[gnu::noinline]] Response with_label_beside(Ui& ui, std::string_view name, const Options& options,
                                             CallSite site, Field field) {
  const LabelledRow row(ui, name, options.key, options.width, options.disabled, site);
  Response response = field(BoxKey(), options.width, CallSite::current());
  inlined::report(ui, response);
  return response;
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
