#include "editing/text_menu.hpp"

#include <array>

#include <zui/ui/semantics.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "widgets/menu_look.hpp"

namespace zui::detail {
namespace {

struct Entry {
  std::string_view text;
  Chord shortcut;
  bool edits = false;
  bool copies = false;
};

constexpr std::array<Entry, 4> entries{{{"Cut", "ctrl+x", true, true},
                                        {"Copy", "ctrl+c", false, true},
                                        {"Paste", "ctrl+v", true, false},
                                        {"Select all", "ctrl+a"}}};

bool is_enabled(std::size_t index, const TextMenu::Allowed& allowed) {
  const Entry& entry = entries[index];
  if (!entry.edits && !entry.copies) return allowed.select;
  return (allowed.edit || !entry.edits) && (allowed.copy || !entry.copies);
}

/// The enabled item after or before `from`, wrapping round. With none, it starts from an end.
std::optional<std::size_t> neighbour(std::optional<std::size_t> from, bool forward,
                                     const TextMenu::Allowed& allowed) {
  std::size_t index = from.value_or(forward ? entries.size() - 1 : 0);
  for (std::size_t step = 0; step < entries.size(); ++step) {
    index = (index + (forward ? 1 : entries.size() - 1)) % entries.size();
    if (is_enabled(index, allowed)) return index;
  }
  return std::nullopt;
}

Id top_popup(Ui& ui) { return core(ui).shown.ref(core(ui).shown.focus_trap()).id; }

/// Below the caret, or below the field if it shows none.
Vec2 keyboard_position(Ui& ui) {
  const Rect field = last_rect(ui, ui.id()).value_or(Rect{});
  if (const std::optional<Rect>& caret = core(ui).output.caret) {
    const Vec2 at = Vec2{caret->x, caret->bottom()} * (1 / core(ui).current().zoom);
    if (field.inset(-1).contains(at)) return at;
  }
  return {field.x, field.bottom()};
}

}  // namespace

// It opens a pass after the click, and only if the program has not opened something of its own.
bool TextMenu::update(Ui& ui, const Response& response) {
  if (const auto under = std::exchange(asked_under_, std::nullopt)) {
    open_ = *under == top_popup(ui);
    lit_.reset();
  }
  if (!response.focused || response.focus_gained || response.should_commit) open_ = false;
  if (response.context_clicked) {
    asked_under_ = top_popup(ui);
    by_key_ = !core(ui).router.pass_input.capture_ended;
    position_ = by_key_ ? keyboard_position(ui) : pointer_input(ui).position.as<float>();
    ui.request_pass();
  }
  return open_;
}

/// Returns the item that a key chose.
std::optional<std::size_t> TextMenu::take_keys(Ui& ui, const Allowed& allowed) {
  if (take_key(ui, Key::Down)) lit_ = neighbour(lit_, true, allowed);
  if (take_key(ui, Key::Up)) lit_ = neighbour(lit_, false, allowed);
  if (take_key(ui, Key::Home)) lit_ = neighbour(std::nullopt, true, allowed);
  if (take_key(ui, Key::End)) lit_ = neighbour(std::nullopt, false, allowed);
  if (take_first_press(ui, Key::Enter) || take_first_press(ui, Key::Space)) return lit_;
  const std::optional<Chord> letter = pressed_letter(ui);
  for (std::size_t index = 0; index < letters_.items().size(); ++index) {
    const bool by_letter = letter && letter->key == key_of_letter(letters_.items()[index].letter);
    if (take_first_press(ui, by_letter ? *letter : entries[index].shortcut)) return index;
  }
  return std::nullopt;
}

bool TextMenu::item(Ui& ui, std::size_t index, const Allowed& allowed) {
  const Entry& entry = entries[index];
  const MenuItemOptions options{
      .key = index, .shortcut = entry.shortcut, .disabled = !is_enabled(index, allowed)};
  return row(ui, menu_item_box(ui.theme(), options), [&] {
    const Response response = interact(ui, {.has_shortcut = true});
    if (response.hovered && core(ui).router.pass_input.pointer_moved) lit_ = index;
    const Key letter = show_menu_item(ui, entry.text, options, lit_ == index, letters_);
    semantics(ui, {.role = Role::MenuItem, .name = entry.text});
    semantic_details(ui, {.current = lit_ == index, .letter = letter, .shortcut = entry.shortcut});
    return response.clicked;
  });
}

void TextMenu::show(Ui& ui, const Allowed& allowed) {
  if (!open_) return;
  const Id field = ui.id();
  column(ui, menu_box(ui.theme()), [&] {
    set_floating(ui, {.layer = Layer::Popup, .offset = position_ + Vec2{1, 1}, .on_window = true});
    semantics(ui, {.role = Role::Menu, .name = "Context menu"});
    interact(ui, {.has_shortcut = true});
    core(ui).current().set(Flag::KeepsFocus);
    const bool dismissed = confine_input(ui) || is_covered(ui);
    if (by_key_ && !lit_) lit_ = neighbour(std::nullopt, true, allowed);
    std::optional<std::size_t> chosen = take_keys(ui, allowed);
    letters_.begin(ui, by_key_ || alt_held(ui));
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (index + 1 == entries.size()) menu_separator(ui);
      if (item(ui, index, allowed)) chosen = index;
    }
    letters_.assign(ui, false);
    if (chosen && !is_enabled(*chosen, allowed)) chosen.reset();
    if (chosen) {
      const Chord shortcut = entries[*chosen].shortcut;
      const bool deferred = shortcut == Chord("ctrl+v") && core(ui).clipboard->defer_paste();
      if (!deferred) core(ui).router.send_key(field, shortcut);
    }
    if (!chosen && !dismissed) return;
    open_ = false;
    ui.request_pass();
  });
}

}  // namespace zui::detail
