#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <zui/ui/icon.hpp>
#include <zui/ui/keys.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// Where a shortcut works. The innermost match with the focus wins, then the innermost under the
/// pointer, then a global one. A pointer that has moved since the focus changed comes first.
enum class CommandScope : std::uint8_t {
  Global,
  Focus,           ///< While the focus is within the box that declared it.
  FocusOrPointer,  ///< Or while the pointer is.
};

/// Something that the user can do, by a shortcut or from any menu or button that names it.
struct Command {
  /// Empty for a bare shortcut, which no list shows.
  std::string_view name{};
  Chord shortcut{};
  Chord other_shortcut{};
  Icon icon = Icon::None;
  bool disabled = false;
  /// For a command that switches something on and off, or chooses one of several.
  std::optional<bool> checked{};
  CommandScope scope = CommandScope::Global;
  /// Whether holding the shortcut runs it again and again.
  bool repeats = false;
};

/// Declares a command for this frame, and returns true in the one pass in which it runs.
bool command(Ui& ui, const Command& declared);

/// Runs the enabled command with that name in the next pass.
void run_command(Ui& ui, std::string_view name, CallSite site = CallSite::current());

/// The commands with a name, declared before or after this call. Names last for this pass.
std::optional<Command> find_command(Ui& ui, std::string_view name);
std::vector<Command> list_commands(Ui& ui);

}  // namespace zui
