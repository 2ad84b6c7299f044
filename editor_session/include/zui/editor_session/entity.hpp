#pragma once

#include <cstdint>

#include <zui/render_data/scene_view.hpp>

namespace zui {

/// Identifies an entity of one Scene. The default is no entity. A deleted entity's ID never refers
/// to another, and undo brings the same ID back.
struct EntityId {
  std::uint32_t index = 0;       ///< Small and dense, to index a table. Reused after a deletion.
  std::uint32_t generation = 0;  ///< Tells apart entities that reuse an index. Zero: no entity.

  explicit constexpr operator bool() const { return generation != 0; }
  /// The whole ID as one number, for keys and hashes.
  constexpr std::uint64_t bits() const { return std::uint64_t{generation} << 32U | index; }
  friend constexpr bool operator==(EntityId, EntityId) = default;
};

/// Converts an entity to the ID that a snapshot's instances and picks use for it.
constexpr InstanceOwner to_owner(EntityId entity) { return InstanceOwner{entity.bits()}; }

/// The inverse of to_owner().
constexpr EntityId to_entity(InstanceOwner owner) {
  const auto bits = static_cast<std::uint64_t>(owner);
  return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
}

/// An entity's index among its file's nodes. A new entity takes a number that was never used.
enum class NodeNumber : std::uint32_t { None = 0xFFFFFFFF };

/// A counter that increases whenever the thing it describes changes. Use it to invalidate a cache.
using Revision = std::uint64_t;

}  // namespace zui
