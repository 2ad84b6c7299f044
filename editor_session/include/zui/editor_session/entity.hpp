#pragma once

#include <cstdint>

#include <zui/render_data/scene_view.hpp>

namespace zui {

/// Names one entity of one Scene. The default names none. The ID of a deleted entity never names
/// another, and undo brings the same ID back.
struct EntityId {
  /// Small and dense, so it can index a table. It is reused after a deletion.
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return generation != 0; }
  /// The whole ID as one number, for keys and hashes.
  constexpr std::uint64_t bits() const { return std::uint64_t{generation} << 32U | index; }
  friend constexpr bool operator==(EntityId, EntityId) = default;
};

/// What a snapshot's instances, and so picks, carry for an entity.
constexpr InstanceOwner to_owner(EntityId entity) { return InstanceOwner{entity.bits()}; }

/// The inverse of to_owner().
constexpr EntityId to_entity(InstanceOwner owner) {
  const auto bits = static_cast<std::uint64_t>(owner);
  return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
}

/// An entity's index among its file's nodes. A new entity takes a number that was never used.
enum class NodeNumber : std::uint32_t { None = 0xFFFFFFFF };

/// Grows whenever the thing that it describes changes, so it can key a cache.
using Revision = std::uint64_t;

}  // namespace zui
