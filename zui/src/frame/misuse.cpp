#include "frame/misuse.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <tuple>

#include "frame/core.hpp"
#include "tree/box_kinds.hpp"

namespace zui::detail {
namespace {

/// The menu or the tooltip around `node`, whose body runs only while it is shown. Otherwise null.
const Node* transient_around(const Node* node) {
  while (node != nullptr && node->role != Role::Menu && node->role != Role::Tooltip) {
    node = node->parent();
  }
  return node;
}

/// These come with zui::App. A program's menus may name them, also in a test that has no App.
constexpr std::array<std::string_view, 9> app_commands{
    "System theme",      "Default theme",         "Dark theme",
    "Light theme",       "High-contrast theme",   "Larger interface",
    "Smaller interface", "Normal interface size", "Reduce motion"};

std::string inside(const Node& transient) {
  const std::string kind = transient.role == Role::Menu ? "menu" : "tooltip";
  return " is declared inside a " + kind +
         ", so it exists only while that is open: declare it outside the " + kind;
}

std::string title_of(const Tree& tree, const CommandRecord& record) {
  if (record.name.size == 0) return "an unnamed command";
  return "the command \"" + std::string(tree.bytes.view(record.name)) + '"';
}

std::uint64_t bits_of(Chord chord) {
  return static_cast<std::uint64_t>(chord.key) << 32U |
         std::bit_cast<std::uint32_t>(chord.modifiers);
}

std::uint64_t hash_declarations(const Tree& tree) {
  std::uint64_t hash = 0;
  for (const CommandRecord& record : tree.commands) {
    const Command& command = record.command;
    const auto owner = static_cast<std::uint64_t>(tree.nodes[record.node].id);
    hash = combine(hash, record.identity ^ owner);
    hash = combine(hash, bits_of(command.other_shortcut) << 8U |
                             static_cast<std::uint64_t>(command.scope) << 1U |
                             static_cast<std::uint64_t>(command.disabled));
  }
  return hash;
}

/// The box whose commands compete with this one. A popup holds back the global ones outside it.
std::uint32_t scope_of(const Tree& tree, const CommandRecord& record) {
  if (record.command.scope != CommandScope::Global) return record.node;
  std::uint32_t innermost = 0;
  for (const auto& trap : tree.focus_traps) {
    if (tree.nodes[trap.node].contains(&tree.nodes[record.node]))
      innermost = std::max(innermost, trap.node);
  }
  return innermost;
}

void check_shortcuts(Core& self) {
  struct Binding {
    std::tuple<std::uint64_t, bool, std::uint32_t> slot;
    Chord chord;
    const CommandRecord* record = nullptr;
  };
  const Tree& tree = self.shown;
  CachedVector<Binding> bindings;
  for (const CommandRecord& record : tree.commands) {
    const Command& command = record.command;
    if (command.disabled || command.fallback) continue;
    for (const Chord chord : {command.shortcut, command.other_shortcut}) {
      if (chord.key == Key::None) continue;
      const bool global = command.scope == CommandScope::Global;
      bindings.push_back({{bits_of(chord), global, scope_of(tree, record)}, chord, &record});
    }
  }
  std::ranges::sort(bindings, {},
                    [](const Binding& one) { return std::pair(one.slot, one.record); });
  const Binding* first = nullptr;
  for (const Binding& binding : bindings) {
    if (first == nullptr || first->slot != binding.slot) first = &binding;
    if (first->record == binding.record) continue;
    self.diagnose(to_string(binding.chord) + " never runs " + title_of(tree, *binding.record) +
                      ": " + title_of(tree, *first->record) + " at " +
                      file_and_line(first->record->site) + " has that shortcut in the same scope",
                  binding.record->site);
  }
}

/// Whether the last thing declared is a widget that the user is on, or a command that has just run.
/// A dialog anywhere else may well be gone at once, as one that shows the progress of a quick job.
bool follows_trigger(const Core& self) {
  const Tree& tree = self.tree;
  if (self.misuse.last_run == std::pair(tree.nodes.size(), tree.commands.size())) return true;
  for (const Node* at = &tree.nodes.back(); at > &self.current(); at = at->parent()) {
    if (at->id == self.router.hot().id || at->id == self.router.focus().id) return true;
  }
  return false;
}

}  // namespace

void MisuseChecks::note_missing_command(std::string_view name, CallSite site) {
  if (std::ranges::find(app_commands, name) != app_commands.end()) return;
  missing_commands_.push_back({name, site});
}

void MisuseChecks::note_leading_tooltip(std::uint32_t node, CallSite site) {
  leading_tooltips_.push_back({node, site});
}

bool MisuseChecks::watches_dialog(Id parent, bool open, CallSite site) {
  const auto known = std::ranges::find_if(open_dialogs_, [&](const OpenDialog& dialog) {
    return dialog.parent == parent && dialog.site.line == site.line &&
           dialog.site.column == site.column;
  });
  if (known == open_dialogs_.end()) return false;
  if (open) {
    known->declared = true;
  } else if (!known->declared) {
    open_dialogs_.erase(known);
  }
  return true;
}

void MisuseChecks::watch_dialog(Id parent, CallSite site) {
  open_dialogs_.push_back({parent, site});
}

void MisuseChecks::note_dialog_flag(const bool& open, CallSite site) {
  DialogFlag& seen = dialog_flags_[site.line % dialog_flags_.size()];
  if (seen.flag != &open || seen.site.line != site.line || seen.site.column != site.column) {
    seen = {&open, site};
  }
  ++(open ? seen.open : seen.closed);
}

void MisuseChecks::begin_pass() {
  for (DialogFlag& seen : dialog_flags_) seen.open = seen.closed = 0;
  last_run = {0, 0};
  missing_commands_.clear();
  leading_tooltips_.clear();
}

void MisuseChecks::end_pass(Core& self) {
  check_commands(self);
  check_tooltips(self);
  check_dialogs(self);
}

void MisuseChecks::check_commands(Core& self) {
  const Tree& tree = self.shown;
  const std::uint64_t hash = hash_declarations(tree);
  if (std::exchange(checked_commands_, hash) != hash) {
    check_shortcuts(self);
    for (const CommandRecord& record : tree.commands) {
      const bool named = record.name.size != 0;
      if (named) known_commands_.insert(BoxKey(tree.bytes.view(record.name)).hash());
      // The keys of a menu's own widgets are meant to end with it.
      if (!named && record.command.scope != CommandScope::Global) continue;
      if (const Node* transient = transient_around(&tree.nodes[record.node])) {
        self.diagnose(title_of(tree, record) + inside(*transient), record.site);
      }
    }
  }
}

void MisuseChecks::end_frame(Core& self) {
  for (const MissingCommand& missing : missing_commands_) {
    if (known_commands_.contains(BoxKey(missing.name).hash())) continue;
    self.diagnose("no command is named \"" + std::string(missing.name) + '"', missing.site);
  }
}

void MisuseChecks::check_tooltips(Core& self) {
  for (const auto& [index, site] : leading_tooltips_) {
    const Node& box = self.shown.nodes[index];
    if (box.has(Flag::Text) || is_control(box) || is_item(box)) continue;
    int widgets = 0;
    bool takes_input = false;
    for_each_child(box, [&](const Node& child) {
      if (child.has(Flag::Floats)) return;
      widgets += 1;
      takes_input = takes_input || contains_input(child);
    });
    if (index != 0 && (widgets < 2 || !takes_input)) continue;
    self.diagnose(
        "this tooltip follows no widget, and would cover the whole box around it: call it just "
        "after the widget or the box that it describes",
        site);
  }
}

void MisuseChecks::check_dialogs(Core& self) {
  for (DialogFlag& seen : dialog_flags_) {
    seen.was_closed = seen.was_closed || seen.closed > 1;
    if (!seen.was_closed || seen.open < 2 || seen.closed > 0) continue;
    self.diagnose(
        "this dialog is open for every item of a loop, since they share one `open`: declare it "
        "once after the loop and remember the item, or give each item a flag of its own",
        seen.site);
  }
  std::erase_if(open_dialogs_, [&](OpenDialog& dialog) {
    if (std::exchange(dialog.declared, false)) {
      dialog.passes = std::min(dialog.passes + 1, 2);
      return false;
    }
    if (dialog.passes == 1 && self.output.passes > 0) {
      self.diagnose(
          "this dialog was gone before it could be shown: declare it in every frame, outside any "
          "menu or `if (button(...))`, and only set `open` there",
          dialog.site);
    }
    return true;
  });
}

Command named_command(Ui& ui, std::string_view name, CallSite site) {
  if (auto found = find_command(ui, name)) return std::move(*found);
  core(ui).misuse.note_missing_command(name, site);
  return {.disabled = true};
}

bool take_as_shortcut(Ui& ui, Chord chord, bool repeats) {
  const auto only_holds = [](const Node& box) {
    return !box.has(Flag::Interactive) || box.role == Role::Dialog || box.role == Role::ScrollArea;
  };
  const Core& self = core(ui);
  if (!only_holds(self.current())) return false;
  // A widget may call interact() later.
  const Node* shown = self.current_as_shown();
  if (shown != nullptr && !only_holds(*shown)) return false;
  const bool activates = chord.key == Key::Enter || chord.key == Key::Space;
  return command(ui, {.shortcut = chord, .repeats = repeats && !activates, .fallback = true},
                 self.current().site);
}

void check_dialog(Ui& ui, DialogKind kind, const bool& open, CallSite site) {
  Core& self = core(ui);
  self.misuse.note_dialog_flag(open, site);
  const bool watched = self.misuse.watches_dialog(ui.id(), open, site);
  if (kind == DialogKind::Popup && !open) return;
  const Node* transient = transient_around(&self.current());
  if (open && !watched && (transient != nullptr || follows_trigger(self))) {
    self.misuse.watch_dialog(ui.id(), site);
  }
  // A combo or a colour field opens its popup within a menu, which stays open under it.
  if (transient == nullptr || (kind == DialogKind::Popup && transient->role == Role::Menu)) return;
  ui.diagnose("this dialog" + inside(*transient), site);
}

}  // namespace zui::detail
