#include "commands/shortcuts.hpp"

#include <utility>

#include "core/hash.hpp"

namespace zui::detail {
namespace {

// Ctrl with Alt is how some systems report AltGr.
bool may_type(Chord chord) {
  const Key key = chord.key;
  const bool printable = (key >= Key::A && key <= Key::Digit9) || key == Key::Space ||
                         (key >= Key::Minus && key <= Key::RightBracket);
  return printable && !chord.modifiers.super && chord.modifiers.ctrl == chord.modifiers.alt;
}

enum class Reach { None, Global, Pointer, Focus };

Reach reach_of(CommandScope scope, const Node& owner, const Node* focused, const Node* hovered) {
  if (scope == CommandScope::Global) return Reach::Global;
  if (owner.contains(focused)) return Reach::Focus;
  if (scope == CommandScope::FocusOrPointer && owner.contains(hovered)) return Reach::Pointer;
  return Reach::None;
}

}  // namespace

const CommandRecord* match_shortcut(const Tree& tree, Chord chord, const Node* focused,
                                    const Node* hovered) {
  if (focused != nullptr && focused->has(Flag::TextInput) && may_type(chord)) return nullptr;
  const Node* confiner = tree.confiner();
  const CommandRecord* best = nullptr;
  // Of two boxes around the same node, the inner has the greater index.
  std::pair<Reach, std::uint32_t> best_rank{Reach::None, 0};
  for (const CommandRecord& record : tree.commands) {
    const Command& command = record.command;
    if (command.disabled || (command.shortcut != chord && command.other_shortcut != chord))
      continue;
    const Node& owner = tree.nodes[record.node];
    if (confiner != nullptr && !confiner->contains(&owner)) continue;
    const Reach reach = reach_of(command.scope, owner, focused, hovered);
    const std::pair rank{reach, reach == Reach::Global ? 0 : record.node};
    if (reach != Reach::None && rank > best_rank) {
      best = &record;
      best_rank = rank;
    }
  }
  return best;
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
