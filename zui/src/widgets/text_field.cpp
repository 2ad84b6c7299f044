#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "editing/line_editor.hpp"
#include "widgets/field_parts.hpp"

namespace zui {
namespace {

constexpr float least_width = 48;

struct TextFieldState {
  detail::LineEditor editor;
  /// The text before the edit that is under way, if there is one.
  std::optional<std::string> before;
  /// The text as the last pass found it, and whether that pass then changed it.
  std::string unedited;
  bool just_changed = false;
  bool autofocused = false;
};

void edit(Ui& ui, TextFieldState& field, Response& response, std::string& text) {
  if (response.focus_gained) field.editor.begin(ui, text);
  // Right after a keystroke the owner may tidy the text. At any other time it has swapped it, as
  // for another object's, which must get neither the old text nor its history.
  const bool expected = std::exchange(field.just_changed, false) || response.focus_gained;
  const bool swapped = !expected && text != field.unedited;
  if (expected || swapped) field.unedited = text;
  if (swapped) {
    field.editor.begin(ui, text);
    response.committed = std::exchange(field.before, std::nullopt).has_value();
    if (response.committed) return;
  }
  if (response.focused) {
    field.just_changed = response.changed = field.editor.take_keys(ui, text);
    response.began = response.changed && !field.before;
    if (response.began) field.before = field.unedited;
    response.clicked = take_key(ui, "enter");
  }
  if (!field.before) return;
  if (take_key(ui, "escape")) {
    response.changed = text != *field.before;
    response.cancelled = true;
    text = *field.before;
    field.just_changed = true;
    field.editor.begin(ui, text);
  } else if (response.clicked || response.should_commit) {
    response.committed = true;
    field.editor.forget_history();
  } else {
    return;
  }
  field.before.reset();
}

Response field_body(Ui& ui, std::string_view name, std::string& text,
                    const TextFieldOptions& options) {
  const Theme& theme = ui.theme();
  Response response = interact(ui, {.focusable = true,
                                    .keys_click = false,
                                    .focus_ring = false,
                                    .text_input = true,
                                    .cursor = Cursor::Text});
  response.clicked = false;
  if (options.autofocus && !std::exchange(state<TextFieldState>(ui).autofocused, true)) {
    set_focus(ui, ui.id());
  }
  if (response.focused || response.should_commit)
    edit(ui, state<TextFieldState>(ui), response, text);

  set_look(ui, detail::field_look(theme, response, response.focused));
  semantics(ui, {.role = Role::TextField, .name = name, .value = text});
  if (options.icon != Icon::None) icon(ui, options.icon);
  const bool named_inside = options.label == LabelPlace::Inside && options.placeholder.empty();
  const std::string_view placeholder = named_inside ? name : options.placeholder;
  if (response.focused) {
    state<TextFieldState>(ui).editor.show(ui, text, {.placeholder = placeholder});
  } else {
    // Floating, so that the field's width does not follow its text.
    box(ui, {.key = "line", .width = grow(), .height = grow()}, [&] {
      box(ui, {.width = grow(), .height = grow()}, [&] {
        set_floating(ui, {});
        set_text(ui, text.empty() ? placeholder : text,
                 {.color = text.empty() ? theme.muted_text : theme.text});
      });
    });
  }
  return response;
}

}  // namespace

Response text_field(Ui& ui, std::string_view name, std::string& text,
                    const TextFieldOptions& options, CallSite site) {
  return detail::with_label(ui, name, options, site, [&](BoxKey key, Size width, CallSite where) {
    if (width.rule != Size::Rule::Fixed) width.min = std::max(width.min, least_width);
    return row(
        ui,
        {.key = key,
         .width = width,
         .height = ui.theme().row_height,
         .gap = 4,
         .padding = {options.icon != Icon::None ? detail::field_padding : 8, 0, 8, 0},
         .disabled = options.disabled},
        [&] { return field_body(ui, name, text, options); }, where);
  });
}

}  // namespace zui
