#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "editing/area_editor.hpp"
#include "editing/completion_list.hpp"
#include "editing/line_editor.hpp"
#include "editing/string_edit.hpp"
#include "frame/describe.hpp"
#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"
#include "widgets/fills.hpp"

namespace zui {
namespace {

namespace inlined = detail::inlined;

constexpr float least_width = 48;
/// More than any field at rest has room for.
constexpr std::size_t max_resting_bytes = 4096;
/// The semantic tree is filled in every pass, so of a longer text it gets the part in view.
constexpr std::size_t max_described_bytes = 65536;

template <class Editor>
struct FieldState {
  Editor editor;
  detail::StringEdit edit;
};
using LineState = FieldState<detail::LineEditor>;
using AreaState = FieldState<detail::AreaEditor>;

struct Autofocus {
  bool done = false;
};

[[gnu::always_inline]] inline Response take_input(Ui& ui, const detail::Subject& subject,
                                                  Interaction interaction, bool autofocus) {
  interaction.focusable = true;
  interaction.keys_click = interaction.focus_ring = false;
  interaction.cursor = Cursor::Text;
  Response response = inlined::interact_as(ui, subject, interaction);
  response.clicked = false;
  if (autofocus && !std::exchange(state<Autofocus>(ui).done, true)) set_focus(ui, ui.id());
  detail::set_field_look(ui, response, response.focused);
  return response;
}

template <class Options>
std::string_view placeholder_of(std::string_view name, const Options& options) {
  if (options.label == LabelPlace::Inside && options.placeholder.empty()) return name;
  return options.placeholder;
}

Size at_least_usable(Size width) {
  return width.rule == Size::Rule::Fixed ? width : width.at_least(std::max(width.min, least_width));
}

/// Applies the input, and returns the text to show.
template <class Options>
std::string_view edit_text(Ui& ui, Response& response, std::string& text, detail::StringEdit& edit,
                           detail::TextInput& input, const Options& options) {
  const detail::TextLimits limits{options.filter ? &*options.filter : nullptr, options.max_length};
  if (options.write_on_commit) {
    edit.update_draft(ui, response, text, input, limits);
  } else {
    edit.update(ui, response, text, input, limits);
  }
  detail::note_value(ui, edit.owned(text));
  return options.write_on_commit ? edit.draft() : std::string_view(text);
}

detail::CompletionList::Caret caret_in(std::string_view text, const detail::TextEdit& edit) {
  const std::string_view before = text.substr(0, edit.caret().offset);
  return {.offset = before.size(), .before = before, .word_size = before.size()};
}

/// edit_text(), with a list of completions. A chosen one goes in as a paste does.
[[gnu::noinline]] std::string_view edit_with_list(Ui& ui, Response& response, std::string& owned,
                                                  LineState& field,
                                                  const TextFieldOptions& options) {
  using Cause = detail::CompletionList::Cause;
  auto& list = state<detail::CompletionList>(ui);
  detail::TextInput& input = field.editor.input;
  const OwnedText before = field.edit.has_draft(owned) ? field.edit.draft() : owned;
  const auto caret = caret_in(before, input.edit);
  if (auto choice = list.take_keys(ui, caret)) {
    const auto [begin, end] = choice->range(input.edit.selection());
    input.edit.select(begin, {end});
    input.paste(std::move(choice->text));
    return edit_text(ui, response, owned, field.edit, input, options);
  }
  const std::string_view text = edit_text(ui, response, owned, field.edit, input, options);
  const Cause edited = typed_text(ui).empty() ? Cause::Edit : Cause::Typing;
  list.update(ui, response, *options.complete, caret_in(text, input.edit),
              text == before ? Cause::None : edited);
  return text;
}

[[gnu::noinline]] void show_list(Ui& ui) {
  auto& list = state<detail::CompletionList>(ui);
  detail::core(ui).current().expanded = list.is_open();
  const Rect field = last_rect(ui, ui.id()).value_or(Rect{});
  list.show(ui, {0, 0, field.width, field.height});
}

/// `text` is the field's value, in the arena.
void unfocused_line(Ui& ui, detail::Span text, std::string_view placeholder) {
  const inlined::OpenBox line(inlined::OpenBox::OwnKey(), ui,
                              {.key = detail::line_key, .width = grow(), .height = grow()},
                              CallSite::current());
  // Neither is measured, so that the field's width does not follow its text.
  if (text.size == 0) {
    inlined::assign_text(ui, inlined::store(ui, placeholder), {.color = ui.theme().muted_text});
    return;
  }
  if (text.size > max_resting_bytes) {
    text.size = static_cast<std::uint32_t>(
        detail::on_character(detail::core(ui).tree.bytes.view(text), max_resting_bytes));
  }
  inlined::assign_text(ui, text, {});
}

Response line_body(Ui& ui, std::string_view name, std::string& owned,
                   const TextFieldOptions& options) {
  Response response = take_input(
      ui, {name, owned}, {.text_input = true, .secret = options.password}, options.autofocus);
  std::string_view text = owned;
  const bool edits = response.focused || response.should_commit;
  const bool completes = edits && options.complete && !options.password;
  if (edits) {
    auto& field = state<LineState>(ui);
    auto& [editor, edit] = field;
    editor.input.kind = options.password ? detail::TextKind::Password : detail::TextKind::Line;
    if (response.focus_gained) editor.rewind();
    if (!options.write_on_commit) edit.restore_copy(owned);
    text = completes ? edit_with_list(ui, response, owned, field, options)
                     : edit_text(ui, response, owned, edit, editor.input, options);
  }
  const std::string_view shown =
      options.password ? state<LineState>(ui).editor.bullets.mask(text) : text;
  const detail::Span value = inlined::store(ui, shown);
  inlined::describe(ui, Role::TextField, inlined::store(ui, name), value);
  if (options.icon != Icon::None) icon(ui, options.icon);
  if (response.focused) {
    detail::LineEditor& editor = state<LineState>(ui).editor;
    editor.show(ui, text, {.placeholder = placeholder_of(name, options)});
    semantic_details(ui, {.selection = editor.input.described_selection(text)});
    if (completes) show_list(ui);
  } else {
    unfocused_line(ui, value, placeholder_of(name, options));
  }
  if (edits) state<LineState>(ui).edit.end_trial(ui, owned);
  return response;
}

Response area_body(Ui& ui, std::string_view name, std::string& owned,
                   const TextAreaOptions& options) {
  const bool overflows = state<AreaState>(ui).editor.overflows();
  Response response = take_input(
      ui, {name, owned}, {.text_input = !options.read_only, .wheel = overflows}, options.autofocus);
  auto& [editor, edit] = state<AreaState>(ui);
  if (response.focus_gained && focus_visible(ui)) editor.input.touch(ui);
  const bool edits = !options.read_only && (response.focused || response.should_commit);
  if (edits && !options.write_on_commit) edit.restore_copy(owned);
  std::string_view text = edits && edit.has_draft(owned) ? edit.draft() : owned;
  editor.take_row_keys(ui, text, options.font);
  if (options.read_only) {
    editor.input.take_reading_keys(ui, text);
    if (editor.input.menu.update(ui, response)) editor.input.show_menu(ui, text, false);
  } else if (edits) {
    text = edit_text(ui, response, owned, edit, editor.input, options);
  }
  editor.show(ui, text, {options.font, placeholder_of(name, options), response.focused});

  const TextRange in_view{std::min(editor.visible().begin, text.size()), editor.visible().end};
  detail::describe(ui, {.role = Role::TextField,
                        .name = name,
                        .value = text.size() <= max_described_bytes ? text : in_view.of(text)});
  editor.input.described_from = text.size() <= max_described_bytes ? 0 : in_view.begin;
  semantic_details(ui, {.selection = editor.input.described_selection(text),
                        .multiline = true,
                        .read_only = options.read_only});
  edit.end_trial(ui, owned);
  return response;
}

}  // namespace

Response text_field(Ui& ui, std::string_view name, std::string& text,
                    const TextFieldOptions& options, CallSite site) {
  const float padding = ui.theme().field_padding;
  return detail::with_label(ui, name, options, site, [&](BoxKey key, Size width, CallSite where) {
    const inlined::OpenBox open(
        ui,
        {.key = key,
         .width = at_least_usable(width),
         .height = ui.theme().row_height,
         .flow = Flow::Row,
         .gap = 4,
         .padding = {options.icon != Icon::None ? detail::tight_padding(ui.theme()) : padding, 0,
                     padding, 0},
         .disabled = options.disabled},
        where);
    Response response = line_body(ui, name, text, options);
    inlined::report(ui, response);
    return response;
  });
}

Response text_area(Ui& ui, std::string_view name, std::string& text, const TextAreaOptions& options,
                   CallSite site) {
  const Theme& theme = ui.theme();
  const Size height = options.height.at_least(std::max(options.height.min, theme.row_height));
  const auto field = [&](BoxKey key, const Size& tall, CallSite where) {
    return box(
        ui,
        {.key = key,
         .width = at_least_usable(options.width),
         .height = tall,
         .padding = 1,
         .disabled = options.disabled},
        [&] { return area_body(ui, name, text, options); }, where);
  };
  if (options.label != LabelPlace::Beside) return field(options.key, height, site);
  const auto labelled = [&] {
    detail::field_label(ui, name, theme.row_height);
    return field({}, grow(), CallSite::current());
  };
  return row(ui,
             {.key = options.key,
              .width = detail::width_with_label(options.width),
              .height = height,
              .align_y = Align::Start,
              .gap = theme.gutter,
              .disabled = options.disabled},
             labelled, site);
}

}  // namespace zui
