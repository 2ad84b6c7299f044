#include <algorithm>
#include <bit>

#include <zui/ui/commands.hpp>

#include "frame/core.hpp"
#include "tree/hash.hpp"

namespace zui {
namespace {

using detail::CommandRecord;
using detail::core;
using detail::Tree;

std::uint64_t identity_of(const Command& command) {
  const auto key = static_cast<std::uint64_t>(command.shortcut.key);
  const std::uint64_t held = std::bit_cast<std::uint32_t>(command.shortcut.modifiers);
  return detail::combine(BoxKey(command.name).hash(), key << 32U | held);
}

Command with_name(const Tree& tree, const CommandRecord& record) {
  Command command = record.command;
  command.name = tree.bytes.view(record.name);
  return command;
}

// Several panels may declare one name; that of the panel with the focus is meant.
const CommandRecord* find_record(detail::Core& self, std::string_view name) {
  const Tree& tree = self.shown;
  const detail::Node* focused = tree.find(self.router.focus());
  const detail::Node* under_popups = tree.find(self.router.focus_under_popups());
  const CommandRecord* found = nullptr;
  for (const CommandRecord& record : tree.commands) {
    if (name.empty() || tree.bytes.view(record.name) != name) continue;
    const detail::Node& owner = tree.nodes[record.node];
    if (found == nullptr || owner.contains(focused) || owner.contains(under_popups))
      found = &record;
  }
  return found;
}

}  // namespace

bool command(Ui& ui, const Command& declared, CallSite site) {
  detail::Core& self = core(ui);
  const detail::Node& owner = self.current();
  CommandRecord& record = self.tree.commands.emplace_back(
      CommandRecord{declared, self.tree.bytes.add(declared.name), self.tree.index_of(owner),
                    identity_of(declared), site});
  record.command.name = {};
  if (owner.has(detail::Flag::Disabled)) record.command.disabled = true;

  auto& call = self.router.pass_input.command;
  if (!call || call->owner != owner.id || call->identity != record.identity) return false;
  call.reset();
  self.misuse.last_run = {self.tree.nodes.size(), self.tree.commands.size()};
  return !record.command.disabled;
}

void run_command(Ui& ui, std::string_view name, CallSite site) {
  detail::Core& self = core(ui);
  if (const CommandRecord* record = find_record(self, name)) {
    self.router.queue_command(self.shown, {self.shown.nodes[record->node].id, record->identity});
  } else {
    ui.diagnose("no command is named \"" + std::string(name) + '"', site);
  }
}

std::optional<Command> find_command(Ui& ui, std::string_view name) {
  detail::Core& self = core(ui);
  self.commands_were_read = true;
  const CommandRecord* record = find_record(self, name);
  if (record == nullptr) return std::nullopt;
  return with_name(self.shown, *record);
}

std::vector<Command> list_commands(Ui& ui) {
  detail::Core& self = core(ui);
  self.commands_were_read = true;
  std::vector<Command> commands;
  for (const CommandRecord& record : self.shown.commands) {
    if (record.name.size != 0) commands.push_back(with_name(self.shown, record));
  }
  return commands;
}

std::string to_string(Chord chord) {
  std::string text;
  if (chord.key == Key::None) return text;
  if (chord.modifiers.ctrl) text += "Ctrl+";
  if (chord.modifiers.shift) text += "Shift+";
  if (chord.modifiers.alt) text += "Alt+";
  if (chord.modifiers.super) text += "Super+";
  return text += key_names[static_cast<std::size_t>(chord.key)];
}

}  // namespace zui
