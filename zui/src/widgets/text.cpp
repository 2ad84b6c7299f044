#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/text.hpp>

#include "editing/text_input.hpp"
#include "frame/widget_support.hpp"

namespace zui {
namespace {

/// The spans' text in one piece, kept so that its memory is reused.
struct Joined {
  std::string text;
};

std::string_view joined(Ui& ui, std::span<const TextSpan> spans) {
  if (spans.size() == 1) return spans.front().text;
  std::string& text = state<Joined>(ui).text;
  text.clear();
  for (const TextSpan& span : spans) text += span.text;
  return text;
}

TextRange select(Ui& ui, std::string_view text) {
  const Response response =
      interact(ui, {.focusable = true, .keys_click = false, .cursor = Cursor::Text});
  if (!response.focused) return {};
  auto& input = state<detail::TextInput>(ui);
  if (response.focus_gained) input.edit.move_to({}, false);
  input.take_reading_keys(ui, text);
  if (input.menu.update(ui, response)) input.show_menu(ui, text, false);
  const PointerInput pointer = pointer_input(ui);
  if (response.held || (response.released && !pointer.path.empty())) {
    if (const auto place = detail::place_in_spans(ui, ui.id(), pointer.position)) {
      input.point(ui, text, *place, response.pressed, pointer.clicks);
    }
  }
  return input.edit.selection();
}

}  // namespace

TextRow::TextRow(TextSpan span, OwnedText gutter)
    : only_(std::move(span)), gutter_(std::move(gutter)) {}

TextRow::TextRow(std::span<const TextSpan> spans, OwnedText gutter)
    : spans_(spans.begin(), spans.end()), gutter_(std::move(gutter)) {}

std::span<const TextSpan> TextRow::spans() const {
  return spans_.empty() ? std::span(&only_, 1) : spans_;
}

void styled_text(Ui& ui, std::span<const TextSpan> spans, const TextOptions& options,
                 CallSite site) {
  const auto body = [&] {
    const std::string_view text = joined(ui, spans);
    const TextRange selected = options.selectable ? select(ui, text) : TextRange{};
    set_spans(ui, spans, {options.color, options.size, options.font, options.overflow}, selected);
    semantics(ui, {.role = Role::Label, .name = text});
  };
  box(ui, {.key = options.key, .width = options.width, .align_x = options.align}, body, site);
}

void styled_text(Ui& ui, std::initializer_list<TextSpan> spans, const TextOptions& options,
                 CallSite site) {
  styled_text(ui, std::span(spans), options, site);
}

void selectable_text(Ui& ui, std::string_view text, const TextOptions& options, CallSite site) {
  TextOptions selectable = options;
  selectable.selectable = true;
  styled_text(ui, {TextSpan{text}}, selectable, site);
}

}  // namespace zui
