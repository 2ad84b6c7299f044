#include <algorithm>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>

#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"

namespace zui {

namespace {

namespace inlined = detail::inlined;

/// Shows a label in the left padding of the current box, which is a row.
[[gnu::always_inline]] inline void set_caption(Ui& ui, detail::Span name) {
  detail::Core& self = detail::core(ui);
  const SizedFont font = inlined::assign_text(ui, name, {.color = ui.theme().muted_text});
  self.current().set(detail::Flag::Caption);
  self.current().content.y = self.line_height(font);
}

}  // namespace

void detail::field_label(Ui& ui, std::string_view name, Size height) {
  const inlined::OpenBox open(ui, {.width = label_width(ui, name), .height = height},
                              CallSite::current());
  core(ui).current().set(Flag::Inset);
  inlined::set_unmeasured_text(ui, inlined::store(ui, name), {.color = ui.theme().muted_text});
}

detail::LabelledRow::LabelledRow(Ui& ui, std::string_view name, BoxKey key, const Size& field_width,
                                 bool disabled, CallSite site)
    : self_(core(ui)) {
  const float gutter = ui.theme().gutter;
  // A percentage is of the whole row, so there the label cannot lie in the padding.
  const bool in_padding = field_width.rule != Size::Rule::Percent;
  self_.open_node(inlined::next_id(self_, key, site),
                  {.key = key,
                   .width = width_with_label(field_width),
                   .gap = gutter,
                   .padding = {in_padding ? label_width(ui, name) + gutter : 0, 0, 0, 0},
                   .disabled = disabled},
                  Flow::Row, site);
  if (!in_padding) [[unlikely]] {
    field_label(ui, name);
    return;
  }
  set_caption(ui, inlined::store(ui, name));
  // A field has no width of its own to give to a parent that fits its content.
  constexpr float usual_width = 240;
  if (field_width.rule == Size::Rule::Grow) self_.current().content.x = usual_width;
}

detail::LabelledRow::~LabelledRow() {
  if (!self_.current().has(Flag::Caption)) [[unlikely]] {
    close_parent(self_);
  } else {
    measure_captioned(self_.close_node());
  }
}

void detail::draw_icon_in_row(Painter& painter, float x, Icon icon) {
  const Theme& theme = painter.theme();
  const Rect& row = painter.rect();
  const float size = theme.icon_size;
  const Rect pixels =
      to_pixels({x, row.y + std::max(0.0F, (row.height - size) / 2), size, size}, painter.scale())
          .as<float>();
  // A little past the middle, so that half a pixel rounds the same way at any scale.
  const Vec2 left_middle{pixels.x, pixels.center().y + 0.125F};
  painter.text(left_middle * (1 / painter.scale()), IconText(icon).view(),
               {theme.muted_text, size, FontId::Icons}, {0, 0.5F});
}

void property(Ui& ui, std::string_view name, FunctionRef<void()> body, CallSite site) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox open(ui,
                              {.width = grow(),
                               .height = fit().at_least(theme.row_height),
                               .flow = Flow::Row,
                               .gap = theme.gutter},
                              site);
  inlined::describe(ui, Role::Group, inlined::store(ui, name));
  detail::field_label(ui, name);
  body();
}

VectorResponse detail::edit_vector(Ui& ui, std::string_view name,
                                   std::array<NumberValue, 4>& values, std::size_t count,
                                   const NumberOptions& options, std::array<bool, 4> mixed,
                                   NumberKind kind, CallSite site) {
  constexpr std::array<std::string_view, 4> letters{"X", "Y", "Z", "W"};
  const Theme& theme = ui.theme();
  const std::array colors{theme.axis_x, theme.axis_y, theme.axis_z, theme.muted_text};
  if (count > letters.size()) ui.diagnose("a vector field holds at most four values", site);

  const inlined::OpenBox row(ui,
                             {.key = options.key,
                              .width = options.width,
                              .height = fit().at_least(theme.row_height),
                              .flow = Flow::Row,
                              .gap = theme.gutter,
                              .padding = {label_width(ui, name) + theme.gutter, 0, 0, 0},
                              .disabled = options.disabled},
                             site);
  const Span stored = inlined::store(ui, name);
  inlined::describe(ui, Role::Group, stored);
  set_caption(ui, stored);
  const inlined::OpenBox cells(ui,
                               {.width = grow(),
                                .flow = options.stacked ? Flow::Column : Flow::Row,
                                .gap = options.stacked ? 1 : theme.gutter,
                                .padding = {0, options.stacked ? 2.0F : 0}},
                               CallSite::current());
  VectorResponse result;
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
