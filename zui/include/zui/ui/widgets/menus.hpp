#pragma once

#include <optional>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/keys.hpp>

namespace zui {

/// Options for popup().
struct PopupOptions {
  Size width{};        ///< Default: fits the content.
  Size height{};       ///< Default: fits the content.
  float gap = 0;       ///< Space between the children, in logical pixels.
  Insets padding = 4;  ///< Space around the content, in logical pixels.
  /// Where the popup goes. Default: just below the current box.
  Floating placement{.layer = Layer::Popup, .anchor = {0, 1}, .offset = {0, 4}};
};

/// Shows a panel attached to the current box while `open` is true. Only the panel and that box get
/// input. Escape or a press elsewhere clears `open`. If it is cleared during an edit, `body` runs
/// once more to end that.
///
///     box(ui, {}, [&] {
///       if (button(ui, "Options")) open = !open;
///       popup(ui, "Options", open, {.width = 240}, [&] { slider(ui, "Speed", speed); });
///     });
void popup(Ui& ui, std::string_view name, bool& open, const PopupOptions& options,
           FunctionRef<void()> body, CallSite site = CallSite::current());
inline void popup(Ui& ui, std::string_view name, bool& open, FunctionRef<void()> body,
                  CallSite site = CallSite::current()) {
  popup(ui, name, open, {}, body, site);
}

/// Options for modal().
struct ModalOptions {
  Size width = fit().at_least(320).at_most(560);  ///< Default: fits the content, within limits.
  Size height{};                                  ///< Default: fits the content.
};

/// Shows a dialog over the dimmed window while `open` is true. Escape clears `open`. The focus
/// starts on the first control unless `body` sets it, stays inside, and is restored afterwards.
/// If `open` is cleared during an edit, `body` runs once more to end that.
///
///     modal(ui, "Import failed", open, {}, [&] { if (button(ui, "Close")) open = false; });
void modal(Ui& ui, std::string_view title, bool& open, const ModalOptions& options,
           FunctionRef<void()> body, CallSite site = CallSite::current());
inline void modal(Ui& ui, std::string_view title, bool& open, FunctionRef<void()> body,
                  CallSite site = CallSite::current()) {
  modal(ui, title, open, {}, body, site);
}

/// A row of menu() titles. F10 opens the first menu. Each title gets a letter from its name, which
/// opens it with Alt, and each item of an open menu gets one that chooses it.
///
///     menu_bar(ui, [&] { menu(ui, "File", {}, [&] { command_item(ui, "Save"); }); });
void menu_bar(Ui& ui, FunctionRef<void()> body, CallSite site = CallSite::current());

/// Options for menu().
struct MenuOptions {
  BoxKey key{};            ///< Identity among siblings. Default: from the call site.
  Icon icon = Icon::None;  ///< Shown before the text.
  /// Text for a drop-down button, such as the current choice. Default: the menu's name.
  OwnedText value{};
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// A title in a menu bar, a submenu in a menu, or a drop-down button anywhere else. `body` declares
/// the items, and runs only while the menu is open.
///
///     menu(ui, "File", {}, [&] { if (menu_item(ui, "Save")) save(); });
void menu(Ui& ui, std::string_view name, const MenuOptions& options, FunctionRef<void()> body,
          CallSite site = CallSite::current());
inline void menu(Ui& ui, std::string_view name, FunctionRef<void()> body,
                 CallSite site = CallSite::current()) {
  menu(ui, name, {}, body, site);
}

/// A menu that opens on `response.context_clicked`. The response may come from any widget.
/// On a text field, it takes the place of the field's own menu.
///
///     context_menu(ui, button(ui, "Crate"), [&] { command_item(ui, "Delete"); });
void context_menu(Ui& ui, const Response& response, FunctionRef<void()> body,
                  CallSite site = CallSite::current());

/// Options for menu_item().
struct MenuItemOptions {
  BoxKey key{};                   ///< Identity among siblings. Default: from the call site.
  Icon icon = Icon::None;         ///< Shown before the text.
  Chord shortcut{};               ///< Only shown. Declare a command() to make it work.
  std::optional<bool> checked{};  ///< Shows a check mark if true. Default: not checkable.
  bool disabled = false;          ///< Dims the widget and blocks its input.
};

/// An item of a menu. Returns true when the user chooses it, which closes the menu.
///
///     if (menu_item(ui, "Show grid", {.checked = visible})) visible = !visible;
bool menu_item(Ui& ui, std::string_view text, const MenuItemOptions& options = {},
               CallSite site = CallSite::current());

/// A menu item that runs a command() declared anywhere in the frame, with its icon, shortcut and
/// state. See menu_bar() for an example.
void command_item(Ui& ui, std::string_view name, CallSite site = CallSite::current());

/// A line between groups of menu items.
///
///     menu(ui, "File", [&] { menu_item(ui, "Open"); menu_separator(ui); menu_item(ui, "Quit"); });
void menu_separator(Ui& ui, CallSite site = CallSite::current());

}  // namespace zui
