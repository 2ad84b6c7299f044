#pragma once

#include <optional>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/keys.hpp>

namespace zui {

struct PopupOptions {
  Size width{};
  Size height{};
  float gap = 0;
  Insets padding = 4;
  /// Below the current box, by default.
  Floating placement{.layer = Layer::Popup, .anchor = {0, 1}, .offset = {0, 4}};
};

/// While `open`, a panel attached to the current box, which has the input to itself and that box.
/// Escape or a press elsewhere clears `open`.
void popup(Ui& ui, std::string_view name, bool& open, const PopupOptions& options,
           FunctionRef<void()> body, CallSite site = CallSite::current());

struct ModalOptions {
  Size width = fit().at_least(320).at_most(560);
  Size height{};
};

/// While `open`, a dialog in the middle of the dimmed window. The focus starts on its first control
/// unless the body sets it, stays within it, and returns afterwards. Escape clears `open`.
void modal(Ui& ui, std::string_view title, bool& open, const ModalOptions& options,
           FunctionRef<void()> body, CallSite site = CallSite::current());

/// A row of menu() titles. F10 opens the first.
void menu_bar(Ui& ui, FunctionRef<void()> body, CallSite site = CallSite::current());

struct MenuOptions {
  BoxKey key{};
  Icon icon = Icon::None;
  /// What a drop-down button shows in place of the menu's name, such as the current choice.
  std::string_view value{};
  bool disabled = false;
};

/// A title in a menu bar, a submenu within a menu, and a drop-down button anywhere else. `body`
/// declares the items, and runs only while the menu is open.
void menu(Ui& ui, std::string_view name, const MenuOptions& options, FunctionRef<void()> body,
          CallSite site = CallSite::current());

/// A menu that opens when `response` is context-clicked: the current box's, or any widget's.
void context_menu(Ui& ui, const Response& response, FunctionRef<void()> body,
                  CallSite site = CallSite::current());

struct MenuItemOptions {
  BoxKey key{};
  Icon icon = Icon::None;
  /// Only shown: declare a command to make it work.
  Chord shortcut{};
  std::optional<bool> checked{};
  bool disabled = false;
};

/// True when chosen, which closes the menu.
bool menu_item(Ui& ui, std::string_view text, const MenuItemOptions& options = {},
               CallSite site = CallSite::current());

/// The item of a command declared anywhere in the frame, with its icon, shortcut and state.
void command_item(Ui& ui, std::string_view name, CallSite site = CallSite::current());

void menu_separator(Ui& ui, CallSite site = CallSite::current());

}  // namespace zui
