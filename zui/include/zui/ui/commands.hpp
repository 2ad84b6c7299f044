#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <zui/base/owned_text.hpp>
#include <zui/ui/icon.hpp>
#include <zui/ui/keys.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// Where a shortcut works. Of several matches, the innermost around the focus wins, then the
/// innermost under the pointer, then a global one. If the pointer has moved since the focus last
/// changed, the one under the pointer comes first.
enum class CommandScope : std::uint8_t {
  Global,          ///< Anywhere in the window.
  Focus,           ///< While the focus is inside the box that declared the command.
  FocusOrPointer,  ///< While the focus or the pointer is inside that box.
};

/// An action that the user runs by a shortcut, or from any menu or button that names it.
struct Command {
  OwnedText name{};               ///< Shown in menus. Leave it empty for an unlisted shortcut.
  Chord shortcut{};               ///< For example "ctrl+z". Default: none.
  Chord other_shortcut{};         ///< A second shortcut. Default: none.
  Icon icon = Icon::None;         ///< Shown in menus and on command_button().
  bool disabled = false;          ///< Keeps the command from running.
  std::optional<bool> checked{};  ///< The state of a toggle or a choice. Default: no check mark.
  CommandScope scope = CommandScope::Global;  ///< Where the shortcuts work.
  bool repeats = false;  ///< Runs the command repeatedly while the shortcut is held.
  /// Yields its shortcuts to any other command in the same scope, as the built-in commands do.
  /// Default: two enabled commands in one scope on one shortcut give a diagnostic.
  bool fallback = false;
};

/// Declares a command for this frame. Returns true in the one pass in which the command runs.
/// Declare it outside any menu, whose body runs only while it is open.
///
///     if (command(ui, {.name = "Save", .shortcut = "ctrl+s"})) save();
bool command(Ui& ui, const Command& declared, CallSite site = CallSite::current());

/// Runs the enabled command with that name in the next pass.
///
///     if (button(ui, "Save now")) run_command(ui, "Save");
void run_command(Ui& ui, std::string_view name, CallSite site = CallSite::current());

/// Finds a command that is declared before or after this call.
std::optional<Command> find_command(Ui& ui, std::string_view name);
/// Returns all the commands that have a name.
std::vector<Command> list_commands(Ui& ui);

}  // namespace zui
