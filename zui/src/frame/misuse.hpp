#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include <zui/ui/commands.hpp>

namespace zui::detail {

class Core;

/// Diagnoses the mistakes that show only once a whole pass has been declared.
class MisuseChecks {
 public:
  /// A button or a menu item names a command that the last pass did not have.
  void note_missing_command(std::string_view name, CallSite site);
  /// The box with this index got a tooltip before it had any children.
  void note_leading_tooltip(std::uint32_t node, CallSite site);
  /// Notes that a modal or a popup was declared in the box `parent`, and says if it is watched.
  bool watches_dialog(Id parent, bool open, CallSite site);
  /// Diagnoses this open dialog if the frame's next pass does not declare it.
  void watch_dialog(Id parent, CallSite site);

  /// Notes the flag that a modal or a popup was given, to find a loop whose items share one.
  void note_dialog_flag(const bool& open, CallSite site);

  void begin_pass();
  /// Call it when `self.shown` is the pass's tree.
  void end_pass(Core& self);
  /// A later pass may still declare a missing command, so only the last one counts.
  void end_frame(Core& self);

  /// How many nodes and commands there were when a command ran in this pass.
  std::pair<std::size_t, std::size_t> last_run;

 private:
  struct MissingCommand {
    OwnedText name;
    CallSite site;
  };
  struct LeadingTooltip {
    std::uint32_t node = 0;
    CallSite site;
  };
  struct OpenDialog {
    Id parent = Id::None;
    CallSite site;
    int passes = 0;
    bool declared = true;
  };

  /// The latest calls at one site, as long as they had the same flag.
  struct DialogFlag {
    const bool* flag = nullptr;
    CallSite site;
    int open = 0;
    int closed = 0;
    /// A pass has had it closed more than once, so it is not a local that is always set.
    bool was_closed = false;
  };

  void check_commands(Core& self);
  void check_tooltips(Core& self);
  void check_dialogs(Core& self);

  std::vector<MissingCommand> missing_commands_;
  std::vector<LeadingTooltip> leading_tooltips_;
  std::vector<OpenDialog> open_dialogs_;
  /// By line number.
  std::array<DialogFlag, 16> dialog_flags_{};
  /// Hashes of every name so far, since a command may be absent for a while, as with its panel.
  std::unordered_set<std::uint64_t> known_commands_;
  std::uint64_t checked_commands_ = 0;
};

/// The command that a button or a menu item names. A missing one is disabled.
Command named_command(Ui& ui, std::string_view name, CallSite site);

/// take_key() for a box that is not getting the keys. One that only holds other widgets never does,
/// so there the key is declared as a shortcut.
bool take_as_shortcut(Ui& ui, Chord chord, bool repeats);

enum class DialogKind : std::uint8_t { Popup, Modal };
/// Diagnoses a dialog that is declared where it cannot stay open. Call it whether or not it is
/// open.
void check_dialog(Ui& ui, DialogKind kind, const bool& open, CallSite site);

}  // namespace zui::detail
