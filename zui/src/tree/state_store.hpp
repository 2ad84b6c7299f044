#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <unordered_map>

#include <zui/ui/state.hpp>

#include "tree/hash.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// The values behind state<T>(), by box, type and key.
class StateStore {
 public:
  StateBase& find_or_create(const NodeRef& owner, const StateType& type, BoxKey key = {});
  StateBase* find(Id owner, const StateType& type) const {
    return owners_[static_cast<std::uint64_t>(owner) % owners_.size()] ? look_up(owner, type)
                                                                       : nullptr;
  }
  /// Destroys the state of boxes that `tree` lacks. Returns whether a destructor of a user's ran,
  /// which may have changed what the UI shows.
  bool sweep(const Tree& tree);
  /// Has the next sweep destroy the state of a box that is gone, even if it is only hidden.
  void forget(Id owner);
  bool has_destructor(Id owner) const;
  /// Keeps the state of all within `root`, a box of `shown`, for as long as that box is hidden.
  void hide(const Tree& shown, const Node& root);
  /// What a box measured before it was hidden; otherwise all zero.
  Measured measured_before_hiding(Id owner) const;
  /// Calls `visit` for each value with its box, and the hidden boxes around that, the outermost
  /// last.
  void for_each_owner(FunctionRef<void(const NodeRef&, std::span<const NodeRef>)> visit) const {
    for (const auto& [key, entry] : entries_) visit(entry.owner, entry.hidden_ancestors);
  }

 private:
  struct Entry {
    NodeRef owner{};
    bool has_destructor = false;
    std::unique_ptr<StateBase> value{};
    /// The hidden boxes around the owner, the outermost last.
    mutable std::vector<NodeRef> hidden_ancestors{};

    bool lives_in(const Tree& tree) const;
  };

  StateBase* look_up(Id owner, const StateType& type) const;
  static std::uint64_t key_of(Id owner, const StateType& type) {
    return combine(static_cast<std::uint64_t>(owner), reinterpret_cast<std::uintptr_t>(&type));
  }

  std::unordered_map<std::uint64_t, Entry> entries_;
  /// By the low bits of their IDs, the boxes that may have state.
  std::bitset<1024> owners_;
};

}  // namespace zui::detail
