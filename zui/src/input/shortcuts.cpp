#include "input/shortcuts.hpp"

#include <algorithm>
#include <tuple>

#include "tree/hash.hpp"

namespace zui::detail {

// Ctrl with Alt is how some systems report AltGr.
bool may_type(Chord chord) {
  const Key key = chord.key;
  const bool printable = (key >= Key::A && key <= Key::Digit9) || key == Key::Space ||
                         (key >= Key::Minus && key <= Key::RightBracket);
  return printable && !chord.modifiers.super && chord.modifiers.ctrl == chord.modifiers.alt;
}

bool is_list(const Node* node) {
  return node != nullptr &&
         (node->role == Role::List || node->role == Role::Tree || node->role == Role::Table);
}

namespace {

bool answers_to(const Command& command, Chord chord) {
  return command.shortcut == chord || command.other_shortcut == chord;
}

enum class Priority { None, Global, Pointer, Focus };

Priority priority_of(CommandScope scope, const Node& owner, const Node* focused,
                     const Node* hovered) {
  if (scope == CommandScope::Global) return Priority::Global;
  if (owner.contains(focused)) return Priority::Focus;
  if (scope == CommandScope::FocusOrPointer && owner.contains(hovered)) return Priority::Pointer;
  return Priority::None;
}

}  // namespace

const CommandRecord* match_shortcut(const Tree& tree, Chord chord, const Node* focused,
                                    const Node* hovered, bool pointer_first) {
  if (pointer_first) {
    const CommandRecord* pointed = match_shortcut(tree, chord, nullptr, hovered, false);
    if (pointed != nullptr || has_pointer_shortcut(tree, chord, focused, hovered)) return pointed;
  }
  if (focused != nullptr && focused->has(Flag::TextInput) && may_type(chord)) return nullptr;
  const Node* focus_trap = tree.focus_trap();
  const CommandRecord* best = nullptr;
  // Of two boxes around the same node, the inner has the greater index.
  std::tuple<Priority, std::uint32_t, bool> best_rank{Priority::None, 0, false};
  for (const CommandRecord& record : tree.commands) {
    const Command& command = record.command;
    if (command.disabled || !answers_to(command, chord)) continue;
    const Node& owner = tree.nodes[record.node];
    if (focus_trap != nullptr && !focus_trap->contains(&owner)) continue;
    const Priority priority = priority_of(command.scope, owner, focused, hovered);
    const std::tuple rank{priority, priority == Priority::Global ? 0 : record.node,
                          !command.fallback};
    if (priority != Priority::None && rank > best_rank) {
      best = &record;
      best_rank = rank;
    }
  }
  return best;
}

bool has_pointer_shortcut(const Tree& tree, std::optional<Chord> chord, const Node* focused,
                          const Node* hovered) {
  return std::ranges::any_of(tree.commands, [&](const CommandRecord& record) {
    const Command& command = record.command;
    return priority_of(command.scope, tree.nodes[record.node], focused, hovered) ==
               Priority::Pointer &&
           (!chord || answers_to(command, *chord));
  });
}

std::uint64_t hash_commands(const Tree& tree) {
  std::uint64_t hash = 0;
  for (const CommandRecord& record : tree.commands) {
    if (record.name.size == 0) continue;
    const Command& command = record.command;
    hash = combine(hash, record.identity);
    hash = combine(hash, static_cast<std::uint64_t>(command.icon) << 8U |
                             (command.checked ? (*command.checked ? 4U : 2U) : 0U) |
                             static_cast<std::uint64_t>(command.disabled));
  }
  return hash;
}

}  // namespace zui::detail
