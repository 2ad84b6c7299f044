// X11's primary selection: selecting text offers it, and a middle click pastes it.

#include "editing/text_input.hpp"
#include "frame/core.hpp"

namespace zui::detail {

void TextInput::offer_primary(Ui& ui, TextView text) {
  // Text that cannot be edited has not taken it, and must not get it later.
  to_paste_.clear();
  if (!reselected_ || pointer_captured(ui)) return;
  reselected_ = false;
  // Nobody asked for this copy, so it must not take long.
  constexpr std::size_t most = 1 << 20;
  const TextRange selected = edit.selection();
  const std::size_t size = selected.end - selected.begin;
  Clipboard& clipboard = *core(ui).clipboard;
  if (size == 0 || size > most || kind == TextKind::Password || !clipboard.has_primary()) return;
  clipboard.set_primary_text(text.copy(selected));
}

bool TextInput::pastes_primary(Ui& ui) {
  const PointerInput pointer = pointer_input(ui);
  return pointer.pressed == PointerButton::Middle && pointer.button == PointerButton::Middle &&
         core(ui).clipboard->has_primary();
}

void TextInput::paste_primary(Ui& ui, TextPlace place) {
  to_paste_ = core(ui).clipboard->primary_text();
  edit.move_to(place, false);
  ui.request_pass();
}

}  // namespace zui::detail
