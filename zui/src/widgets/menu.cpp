#include <algorithm>
#include <vector>

#include <zui/ui/commands.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "widgets/menu_hover.hpp"
#include "widgets/menu_look.hpp"
#include "widgets/scrolling.hpp"

namespace zui {
namespace {

/// A box whose children open menus: a bar, a drop-down button's holder, or an open menu.
struct MenuLevel {
  enum class Kind : std::uint8_t { Bar, Holder, Menu };

  Kind kind = Kind::Holder;
  Id box = Id::None;
  MenuLevel* parent = nullptr;
  /// The child whose menu is open, and whether a key opened it.
  Id open = Id::None;
  bool opened_by_key = false;
  /// In a bar: the title that the pointer is on.
  Id hovered = Id::None;
  /// In a menu: how the pointer moves over its items.
  detail::MenuHover hover{};
  /// In the outermost level: the press that opened the menu ended in this pass.
  bool press_released = false;
  std::vector<Id> titles{};
  detail::MenuLetters letters{};

  MenuLevel& root() {
    MenuLevel* level = this;
    while (level->parent != nullptr) level = level->parent;
    return *level;
  }
  void show(Id child, bool by_key) {
    open = child;
    opened_by_key = by_key;
  }
};

struct ContextPosition {
  std::optional<Vec2> pointer{};
};

MenuLevel& begin_level(Ui& ui, MenuLevel::Kind kind, MenuLevel* parent) {
  auto& level = state<MenuLevel>(ui);
  level.kind = kind;
  level.box = ui.id();
  level.parent = parent;
  level.press_released = false;
  return level;
}

bool menu_key(Ui& ui, Chord chord) {
  return command(ui, {.shortcut = chord, .scope = CommandScope::Focus, .repeats = true});
}

void step_along_bar(MenuLevel& bar, std::ptrdiff_t step) {
  const auto count = std::ssize(bar.titles);
  const auto at = std::ranges::find(bar.titles, bar.open) - bar.titles.begin();
  if (at < count) bar.show(bar.titles[static_cast<std::size_t>((at + step + count) % count)], true);
}

struct BarStep {
  std::ptrdiff_t step = 0;
};

void handle_menu_keys(Ui& ui, MenuLevel& owner) {
  if (menu_key(ui, "down")) move_focus(ui, FocusStep::Next);
  if (menu_key(ui, "up")) move_focus(ui, FocusStep::Previous);
  if (menu_key(ui, "home")) move_focus(ui, FocusStep::First);
  if (menu_key(ui, "end")) move_focus(ui, FocusStep::Last);
  if (std::exchange(owner.opened_by_key, false)) move_focus(ui, FocusStep::First);
  if (owner.kind == MenuLevel::Kind::Menu) {
    const bool left = menu_key(ui, "left");
    if (menu_key(ui, "escape") || left) set_focus(ui, std::exchange(owner.open, Id::None));
  } else if (owner.kind == MenuLevel::Kind::Bar) {
    auto& pending = enclosing_state<BarStep>(ui)->step;
    if (menu_key(ui, "left")) pending = -1;
    if (menu_key(ui, "right")) pending = 1;
  }
}

/// Call it in an open menu's box, after its items. With Alt, the letters of the bar come first.
void take_letter(Ui& ui, MenuLevel& level) {
  detail::Router& router = detail::core(ui).router;
  const std::optional<Chord> chord = detail::pressed_letter(ui);
  const Id target = router.pass_input.key_target;
  if (!chord || (target != ui.id() && !level.letters.has(target))) return;
  MenuLevel& root = level.root();
  if (const Id title = root.letters.find_pressed(ui); title != Id::None && chord->modifiers.alt) {
    root.show(title, true);
  } else if (const Id item = level.letters.find_pressed(ui); item != Id::None) {
    router.activate(item);
  } else {
    return;
  }
  router.pass_input.key.reset();
}

/// The open menu of the current box, which is a child of `owner`.
void menu_panel(Ui& ui, std::string_view name, MenuLevel& owner, const Floating& placement,
                FunctionRef<void()> body) {
  const Theme& theme = ui.theme();
  const bool only_ends_an_edit = owner.open != ui.id();
  column(ui, detail::menu_box(theme), [&] {
    set_floating(ui, placement);
    semantics(ui, {.role = Role::Menu, .name = name});
    if (only_ends_an_edit) return detail::scroll_content(ui, false, body);
    if (owner.parent == nullptr && (confine_input(ui, owner.box) || detail::is_covered(ui))) {
      owner.open = Id::None;
      ui.request_pass();
    }
    owner.hover.set_submenu(ui.id());
    const bool by_key = owner.opened_by_key;
    handle_menu_keys(ui, owner);
    MenuLevel& level = begin_level(ui, MenuLevel::Kind::Menu, &owner);
    if (by_key) level.hover.ignore_until_moved(ui);
    if (const auto item = level.hover.update(ui, level.open)) level.show(*item, false);
    level.letters.begin(ui, focus_visible(ui) || detail::alt_held(ui));
    detail::scroll_content(ui, false, body);
    level.letters.assign(ui, false);
    take_letter(ui, level);
  });
}

/// One line of a menu, with `rest` run inside it. Returns whether it was chosen.
bool item_row(Ui& ui, std::string_view text, const MenuItemOptions& options, bool has_submenu,
              FunctionRef<void(MenuLevel&, const Response&)> rest, CallSite site) {
  const Theme& theme = ui.theme();
  MenuLevel* level = enclosing_state<MenuLevel>(ui);
  if (level == nullptr || level->kind != MenuLevel::Kind::Menu) {
    ui.diagnose("a menu item must be within a menu", site);
    return false;
  }
  const auto body = [&] {
    Response response = detail::interact_as(ui, {text}, {.focusable = true, .focus_ring = false});
    if (!has_submenu && level->open == ui.id()) level->open = Id::None;
    if (!options.disabled && level->root().press_released && contains_pointer(ui)) {
      response.clicked = true;
    }
    const bool lit = response.focused || level->open == ui.id();
    const Key letter = detail::show_menu_item(ui, text, options, lit, level->letters);
    if (has_submenu) icon(ui, Icon::ChevronRight, lit ? theme.text : theme.muted_text);
    if (ui.assisted()) semantic_details(ui, {.letter = letter, .shortcut = options.shortcut});
    semantics(ui, {.role = Role::MenuItem,
                   .name = text,
                   .checked = options.checked,
                   .expanded = has_submenu ? std::optional(level->open == ui.id()) : std::nullopt});
    rest(*level, response);
    return response.clicked;
  };
  return row(ui, detail::menu_item_box(theme, options), body, site);
}

void submenu(Ui& ui, std::string_view name, const MenuOptions& options, FunctionRef<void()> body,
             CallSite site) {
  const auto rest = [&](MenuLevel& level, const Response& response) {
    if (take_key(ui, "right") || response.clicked) level.show(ui.id(), !response.released);
    if (level.open != ui.id() && !end_edits(ui)) return;
    menu_panel(ui, name, level, {.layer = Layer::Popup, .anchor = {1, 0}, .offset = {4, -4}}, body);
  };
  item_row(ui, name, {.key = options.key, .icon = options.icon, .disabled = options.disabled}, true,
           rest, site);
}

/// A menu opens on the press, so one gesture can open it and choose from it.
void open_on_press(Ui& ui, MenuLevel& level, const Response& response) {
  if (response.pressed || (response.clicked && !response.released)) {
    level.show(level.open == ui.id() ? Id::None : ui.id(), !response.pressed);
  }
  if (response.released) level.press_released = true;
}

constexpr Floating below{.layer = Layer::Popup, .anchor = {0, 1}, .offset = {0, 2}};

void bar_title(Ui& ui, MenuLevel& bar, std::string_view name, const MenuOptions& options,
               FunctionRef<void()> body, CallSite site) {
  const Theme& theme = ui.theme();
  const auto title = [&] {
    Response response = interact(ui);
    if (!options.disabled) bar.titles.push_back(ui.id());
    const bool entered = contains_pointer(ui) && std::exchange(bar.hovered, ui.id()) != ui.id();
    if (entered && bar.open != Id::None && bar.open != ui.id() && !options.disabled) {
      bar.show(ui.id(), false);
      ui.request_pass();
    } else {
      open_on_press(ui, bar, response);
    }
    const bool open = bar.open == ui.id();
    response.hovered = response.hovered || open;
    set_look(ui, control_look(theme, response, ButtonKind::Flat));
    const detail::Letter letter = bar.letters.add(ui, name);
    bar.letters.set_label(ui, name, letter);
    semantics(ui, {.role = Role::MenuItem, .name = name, .expanded = open});
    if (ui.assisted()) semantic_details(ui, {.letter = detail::key_of_letter(letter)});
    if (open || end_edits(ui)) menu_panel(ui, name, bar, below, body);
  };
  box(ui,
      {.key = options.key,
       .height = theme.row_height,
       .padding = {theme.control_padding * 5 / 6, 0},
       .disabled = options.disabled},
      title, site);
}

void drop_down(Ui& ui, std::string_view name, const MenuOptions& options, FunctionRef<void()> body,
               CallSite site) {
  const Theme& theme = ui.theme();
  const auto holder = [&] {
    MenuLevel& level = begin_level(ui, MenuLevel::Kind::Holder, nullptr);
    const Response response = interact(ui, {.focusable = true});
    open_on_press(ui, level, response);
    if (take_key(ui, "down")) level.show(ui.id(), true);
    const bool open = level.open == ui.id();
    set_look(ui, control_look(theme, response));
    if (options.icon != Icon::None) icon(ui, options.icon);
    box(ui, {},
        [&] { set_text(ui, options.value.empty() ? name : std::string_view(options.value)); });
    icon(ui, Icon::ChevronDown);
    semantics(ui, {.role = Role::Button, .name = name, .value = options.value, .expanded = open});
    if (open || end_edits(ui)) menu_panel(ui, name, level, below, body);
    if (!open && !options.value.empty()) tooltip(ui, name);
  };
  row(ui,
      {.key = options.key,
       .height = theme.row_height,
       .gap = theme.icon_gap,
       .padding = {theme.field_padding, 0, theme.icon_gap, 0},
       .disabled = options.disabled},
      holder, site);
}

}  // namespace

void menu_bar(Ui& ui, FunctionRef<void()> body, CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::MenuBar, .name = "Menu bar"});
    MenuLevel& bar = begin_level(ui, MenuLevel::Kind::Bar, nullptr);
    if (!contains_pointer(ui)) bar.hovered = Id::None;
    auto& pending = state<BarStep>(ui).step;
    bar.titles.clear();
    bar.letters.begin(ui, detail::alt_held(ui));
    body();
    bar.letters.assign(ui, true);
    for (const auto& title : bar.letters.items()) {
      const Key key = bar.letters.key_for(title);
      if (key == Key::None) continue;
      const Command open{.shortcut = {key, {.alt = true}},
                         .disabled = title.disabled || pointer_captured(ui),
                         .fallback = true};
      if (command(ui, open)) bar.show(title.id, true);
    }
    if (pending != 0) step_along_bar(bar, std::exchange(pending, 0));
    if (command(ui, {.shortcut = "f10", .fallback = true}) && !bar.titles.empty())
      bar.show(bar.titles.front(), true);
  };
  row(ui, {}, content, site);
}

void menu(Ui& ui, std::string_view name, const MenuOptions& options, FunctionRef<void()> body,
          CallSite site) {
  MenuLevel* level = enclosing_state<MenuLevel>(ui);
  if (level != nullptr && level->kind == MenuLevel::Kind::Bar) {
    bar_title(ui, *level, name, options, body, site);
  } else if (level != nullptr && level->kind == MenuLevel::Kind::Menu) {
    submenu(ui, name, options, body, site);
  } else {
    drop_down(ui, name, options, body, site);
  }
}

void context_menu(Ui& ui, const Response& response, FunctionRef<void()> body, CallSite site) {
  const bool for_current_box = response.id == ui.id();
  const auto holder = [&] {
    set_floating(ui, {.anchor = {0, 1}});
    MenuLevel& level = begin_level(ui, MenuLevel::Kind::Holder, nullptr);
    auto& at = state<ContextPosition>(ui).pointer;
    if (response.context_clicked) {
      const bool by_pointer = detail::core(ui).router.pass_input.capture_ended.has_value();
      level.show(ui.id(), !by_pointer);
      at.reset();
      if (by_pointer) {
        at = pointer_input(ui).position.as<float>();
      } else if (const auto rect = last_rect(ui, response.id); rect && !for_current_box) {
        at = rect->center();
      }
    }
    if (level.open == Id::None && !end_edits(ui)) return;
    const Floating placement =
        at ? Floating{.layer = Layer::Popup, .offset = *at + Vec2{1, 1}, .on_window = true} : below;
    menu_panel(ui, "Context menu", level, placement, body);
  };
  box(ui, {}, holder, site);
}

bool menu_item(Ui& ui, std::string_view text, const MenuItemOptions& options, CallSite site) {
  const auto close_all = [](MenuLevel& level, const Response& response) {
    if (response.clicked) level.root().open = Id::None;
  };
  return item_row(ui, text, options, false, close_all, site);
}

void command_item(Ui& ui, std::string_view name, CallSite site) {
  const Command found = detail::named_command(ui, name, site);
  const MenuItemOptions options{.icon = found.icon,
                                .shortcut = found.shortcut,
                                .checked = found.checked,
                                .disabled = found.disabled};
  if (menu_item(ui, name, options, site)) run_command(ui, name, site);
}

void menu_separator(Ui& ui, CallSite site) {
  box(ui, {.width = grow(), .padding = {0, 4}}, [&] { separator(ui); }, site);
}

}  // namespace zui
