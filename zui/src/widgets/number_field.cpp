#include <algorithm>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>

#include "editing/number_edit.hpp"
#include "editing/number_text.hpp"
#include "widgets/field_parts.hpp"

namespace zui::detail {
namespace {

constexpr std::string_view mixed_text = "\u2014";
constexpr float letter_size = 11;

void error_bubble(Ui& ui, std::string_view message) {
  const Theme& theme = ui.theme();
  box(ui,
      {.width = fit().at_most(280),
       .padding = {8, 5},
       .look = {theme.popup, theme.error, theme.control_radius}},
      [&] {
        set_floating(
            ui, {.layer = Layer::Tooltip, .anchor = {0, 1}, .offset = {0, 4}, .passthrough = true});
        set_text(ui, message, {.overflow = Overflow::Wrap});
        semantics(ui, {.role = Role::Alert, .name = message});
      });
}

void paint_bar(Ui& ui, double value, const NumberRules& rules) {
  const double part = rules.max > rules.min ? (value - rules.min) / (rules.max - rules.min) : 0;
  if (!(part > 0) || rules.mixed) return;
  paint(
      ui,
      [](Painter& painter, float filled) {
        const Theme& theme = painter.theme();
        const Rect rect = painter.rect().inset(theme.field_border.a != 0 ? 1 : 0);
        painter.clip({rect.x, rect.y, rect.width * filled, rect.height},
                     [&] { painter.fill(rect, theme.active_row, theme.control_radius); });
      },
      static_cast<float>(std::min(part, 1.0)));
}

void inside_label(Ui& ui, std::string_view name, const NumberOptions& options) {
  const bool colored = options.label_color != Color{};
  box(ui, {}, [&] {
    set_text(ui, name,
             {.color = colored ? options.label_color : ui.theme().muted_text,
              .size = colored ? letter_size : 0,
              .font = colored ? FontId::Semibold : FontId::Regular});
  });
}

// Many digits in a narrow field lose their decimals before they lose anything else.
void show_beside_label(Ui& ui, double value, int decimals, const NumberOptions& options) {
  box(ui, {.width = grow(), .align_x = Align::End}, [&] {
    if (options.mixed) return set_text(ui, mixed_text);
    const float room = measured(ui).rect.width;
    const auto fits = [&] {
      return measure_text(ui, NumberText(value, decimals, options.unit).view()).x <= room + 0.1F;
    };
    // A field that is as wide as its text would shrink with it, and never get the digits back.
    while (options.width.rule != Size::Rule::Fit && room > 0 && decimals > 0 && !fits()) --decimals;
    set_text(ui, NumberText(value, decimals, options.unit).view());
  });
}

Interaction interaction_for(const NumberKind& kind, bool typing) {
  const Cursor at_rest = kind.slider ? Cursor::Arrow : Cursor::ResizeX;
  return {.focusable = true,
          .keys_click = false,
          .focus_ring = !typing,
          .text_input = typing,
          .cursor = typing ? Cursor::Text : at_rest};
}

Response field_body(Ui& ui, std::string_view name, double& value, const NumberOptions& options,
                    const NumberKind& kind) {
  const NumberEdit* used = existing_state<NumberEdit>(ui);
  Response response = interact(ui, interaction_for(kind, used != nullptr && used->typing()));
  const bool in_use = used != nullptr || response.focused || response.held;
  NumberEdit* edit = in_use ? &state<NumberEdit>(ui) : nullptr;
  if (edit != nullptr) edit->update(ui, response, value, NumberRules(options, kind));
  const bool typing = edit != nullptr && edit->typing();
  const bool refused = edit != nullptr && !edit->error().empty();

  Look look = field_look(ui.theme(), response, typing);
  if (refused) look.border = ui.theme().error;
  set_look(ui, look);
  const Role role = kind.slider ? Role::Slider : Role::NumberField;
  if (options.label == LabelPlace::Inside) inside_label(ui, name, options);
  if (typing) {
    semantics(ui, {.role = role, .name = name, .value = edit->text()});
    edit->editor().show(ui, edit->text(), {.align = Align::End, .one_word = true});
  } else {
    if (kind.slider) paint_bar(ui, value, NumberRules(options, kind));
    const int decimals = kind.integer ? 0 : options.decimals;
    const NumberText text(value, decimals, options.unit);
    semantics(ui, {.role = role, .name = name, .value = options.mixed ? "mixed" : text.view()});
    if (options.label == LabelPlace::Inside) {
      show_beside_label(ui, value, decimals, options);
    } else {
      set_text(ui, options.mixed ? mixed_text : text.view());
    }
  }
  if (refused) error_bubble(ui, edit->error());
  return response;
}

}  // namespace

Response edit_number(Ui& ui, std::string_view name, double& value, const NumberOptions& options,
                     const NumberKind& kind, CallSite site) {
  return with_label(ui, name, options, site, [&](BoxKey key, const Size& width, CallSite where) {
    return row(
        ui,
        {.key = key,
         .width = width,
         .height = ui.theme().row_height,
         .align_x = kind.slider ? Align::Center : Align::End,
         .gap = 3,
         .padding = {field_padding, 0},
         .disabled = options.disabled},
        [&] { return field_body(ui, name, value, options, kind); }, where);
  });
}

}  // namespace zui::detail
