#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>

#include "editing/number_edit.hpp"
#include "editing/number_text.hpp"
#include "frame/describe.hpp"
#include "frame/widget_support.hpp"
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
        detail::describe(ui, {.role = Role::Alert, .name = message});
      });
}

void paint_bar(Ui& ui, NumberValue value, const NumberRules& rules) {
  const double part = rules.part_of(exact(value));
  if (!(part > 0) || rules.options.mixed) return;
  paint(
      ui,
      [](Painter& painter, float filled) {
        const Theme& theme = painter.theme();
        const Rect rect = painter.rect().inset(theme.field_border.a != 0 ? 1 : 0);
        painter.clip({rect.x, rect.y, rect.width * filled, rect.height},
                     [&] { painter.fill(rect, theme.active_row, theme.control_radius); });
      },
      static_cast<float>(part));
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

[[gnu::noinline]] void show_within(Ui& ui, NumberValue value, const NumberOptions& options,
                                   NumberKind kind, float room) {
  NumberText::shorten(value, options, kind, [&](std::string_view text) {
    const bool fits = measure_text(ui, text).x <= room + 0.1F;
    if (fits) set_text(ui, text);
    return fits;
  });
}

/// `room` is zero where the field is as wide as its text, and before the first layout.
void show_value(Ui& ui, const NumberText& text, NumberValue value, const NumberOptions& options,
                NumberKind kind, float room) {
  constexpr float widest_digit_ems = 0.7F;
  // A letter counts twice.
  const std::size_t size = 2 * text.view().size() - (options.hex ? 0 : text.without_unit().size());
  const float bound = static_cast<float>(size) * ui.theme().font_size * widest_digit_ems;
  if (options.mixed) return set_text(ui, mixed_text);
  if (bound <= room || room <= 0) return set_text(ui, text.view());
  show_within(ui, value, options, kind, room);
}

float inner_width(Ui& ui, const Size& width) {
  if (width.rule == Size::Rule::Fit) return 0;
  return (width.rule == Size::Rule::Fixed ? width.value : measured(ui).rect.width) -
         2 * tight_padding(ui.theme());
}

[[gnu::noinline]] void describe_range(Ui& ui, NumberValue value, const NumberRules& rules,
                                      NumberEdit* edit) {
  SemanticDetails details{.range = {{rules.written(exact(value)).high, rules.min.high,
                                     rules.max.high, rules.step_at(exact(value)).high}}};
  if (edit != nullptr && edit->typing()) {
    details.selection = edit->editor().input.described_selection(edit->text());
  }
  semantic_details(ui, details);
}

Interaction interaction_for(NumberKind kind, bool typing) {
  const Cursor at_rest = kind.slider ? Cursor::Arrow : Cursor::ResizeX;
  return {.focusable = true,
          .keys_click = false,
          .focus_ring = !typing,
          .text_input = typing,
          .cursor = typing ? Cursor::Text : at_rest};
}

Response field_body(Ui& ui, std::string_view name, NumberValue& value, const NumberOptions& options,
                    NumberKind kind) {
  const NumberEdit* used = existing_state<NumberEdit>(ui);
  const std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof(value));
  Response response =
      interact_as(ui, {name, bytes}, interaction_for(kind, used != nullptr && used->typing()));
  const bool in_use = used != nullptr || response.focused || response.held;
  NumberEdit* edit = in_use ? &state<NumberEdit>(ui) : nullptr;
  if (edit != nullptr) {
    edit->update(ui, response, value, NumberRules(options, kind));
    note_value(ui, bytes);
  }
  const bool typing = edit != nullptr && edit->typing();
  const bool refused = edit != nullptr && !edit->error().empty();

  Look look = field_look(ui.theme(), response, typing);
  if (refused) look.border = ui.theme().error;
  set_look(ui, look);
  const Role role = kind.slider ? Role::Slider : Role::NumberField;
  if (options.label == LabelPlace::Inside) inside_label(ui, name, options);
  if (typing) {
    detail::describe(ui, {.role = role, .name = name, .value = edit->text()});
    float least_width = 0;
    // The text being typed floats, so a field that fits its text needs something to hold it open.
    if (options.width.rule == Size::Rule::Fit) {
      least_width = measure_text(ui, NumberText(value, options, kind).view()).x;
    }
    edit->editor().show(ui, edit->text(),
                        {.align = Align::End, .one_word = true, .least_width = least_width});
  } else {
    if (kind.slider) paint_bar(ui, value, NumberRules(options, kind));
    const NumberText text(value, options, kind);
    detail::describe(ui,
                     {.role = role, .name = name, .value = options.mixed ? "mixed" : text.view()});
    if (options.label == LabelPlace::Inside) {
      box(ui, {.key = line_key, .width = grow(), .align_x = Align::End}, [&] {
        const float room = options.width.rule == Size::Rule::Fit ? 0 : measured(ui).rect.width;
        show_value(ui, text, value, options, kind, room);
      });
    } else {
      show_value(ui, text, value, options, kind, inner_width(ui, options.width));
    }
  }
  if (ui.assisted()) describe_range(ui, value, NumberRules(options, kind), edit);
  if (refused) error_bubble(ui, edit->error());
  return response;
}

}  // namespace

Response edit_number(Ui& ui, std::string_view name, NumberValue& value,
                     const NumberOptions& options, NumberKind kind, CallSite site) {
  if (options.suffix.size() > max_suffix_bytes)
    ui.diagnose("a suffix holds at most 64 bytes", site);
  return with_label(ui, name, options, site, [&](BoxKey key, const Size& width, CallSite where) {
    return row(
        ui,
        {.key = key,
         .width = width,
         .height = ui.theme().row_height,
         .align_x = kind.slider ? Align::Center : Align::End,
         .gap = 3,
         .padding = {tight_padding(ui.theme()), 0},
         .disabled = options.disabled},
        [&] { return field_body(ui, name, value, options, kind); }, where);
  });
}

}  // namespace zui::detail
