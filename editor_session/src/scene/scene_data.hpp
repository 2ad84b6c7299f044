#pragma once

#include <algorithm>
#include <any>
#include <cstdint>
#include <typeinfo>
#include <unordered_map>
#include <vector>

#include <zui/editor_session/scene.hpp>

#include "scene/deformation_system.hpp"
#include "scene/hierarchy_system.hpp"

namespace zui::detail {

/// The part of an entity that every walk reads. Links are slots, and slot 0 is both "none" and the
/// parent of the roots.
struct Slot {
  /// Zero while the slot is free.
  std::uint32_t generation = 0;
  std::uint32_t parent = 0;
  std::uint32_t first_child = 0;
  std::uint32_t next = 0;
  MeshComponent mesh{};

  bool has_transform : 1 = false;
  bool hidden : 1 = false;
  bool locked : 1 = false;
  /// It has an InvisibleComponent.
  bool invisible : 1 = false;

  // These describe the slot, and outlast its entity.
  bool dirty : 1 = false;
  /// Within one update: no ancestor is dirty.
  bool checked : 1 = false;
  bool in_free_list : 1 = false;
  /// Hints that spare most slots a hash lookup. They are never cleared.
  bool maybe_sparse : 1 = false;
  bool maybe_light : 1 = false;
  /// It is deformed, or a joint.
  bool maybe_rigged : 1 = false;
  bool watched : 1 = false;
};

/// The part that only structural edits and files need.
struct SlotRecord {
  std::uint32_t last_child = 0;
  std::uint32_t previous = 0;
  /// The highest generation handed out. Undo may revive a lower one.
  std::uint32_t last_generation = 0;
  NodeNumber node = NodeNumber::None;
  NodeNumber copied_from = NodeNumber::None;
};

/// The values of one kind of component that few entities have, by slot.
struct SparsePool {
  const std::type_info* type = nullptr;
  std::unordered_map<std::uint32_t, std::any> values{};
};

/// Whether it is one of the built-in components that live in a SparsePool.
bool is_built_in_sparse(const std::type_info& type);

/// By root: what kept_for_others() gives.
using KeptTrees = std::unordered_map<NodeNumber, std::shared_ptr<const Scene>>;

/// A scene's authored values, as columns indexed by slot.
struct SceneTables {
  std::vector<Slot> slots{1};
  std::vector<SlotRecord> records{1};
  std::vector<Trs> locals{1};
  std::vector<NameComponent> names{1};
  std::vector<SparsePool> pools;
  /// May list slots that undo has since revived.
  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint32_t> slot_of_node;
  std::size_t size = 0;

  ComponentRegistry registry;
  std::shared_ptr<const SceneAssets> assets;
  SceneGridSettings grid;
  std::shared_ptr<const KeptTrees> kept_trees;
  SceneRevisions revisions;
  /// The latest changes: one for each step of the revisions that are about entities.
  std::vector<EntityId> changes;
  /// No entity has a mesh from this index on.
  std::size_t mesh_limit = 0;
  /// The slots whose AnimationComponent may lack its `authored_transform`.
  std::vector<std::uint32_t> unanchored;
};

/// The slots whose authored values a SceneFollower has taken, and that have changed since.
struct ChangeLog {
  /// By slot, as far as the follower has come.
  std::vector<bool> noted;
  std::vector<std::uint32_t> slots;
};

struct SceneData : SceneTables {
  static SceneData& of(Scene& scene) { return *scene.data_; }
  static const SceneData& of(const Scene& scene) { return *scene.data_; }

  /// Zero for an entity that is not in the scene.
  std::uint32_t slot_of(EntityId entity) const {
    const bool live = entity && entity.index < slots.size() &&
                      slots[entity.index].generation == entity.generation;
    return live ? entity.index : 0;
  }
  EntityId id_of(std::uint32_t slot) const { return {slot, slots[slot].generation}; }

  /// The slot after `slot` in tree order, or zero at the end of the subtree at `root`.
  std::uint32_t next_in(std::uint32_t root, std::uint32_t slot) const {
    return slots[slot].first_child != 0 ? slots[slot].first_child : next_past(root, slot);
  }
  /// The same, stepping over the descendants of `slot`.
  std::uint32_t next_past(std::uint32_t root, std::uint32_t slot) const {
    for (; slot != root; slot = slots[slot].parent) {
      if (slots[slot].next != 0) return slots[slot].next;
    }
    return 0;
  }

  void link(std::uint32_t slot, std::uint32_t parent, std::uint32_t before);
  void unlink(std::uint32_t slot);
  /// Every write to a slot's authored values calls this, or touch() or invalidate(), which do.
  void mark_changed(std::uint32_t slot) {
    if (!change_log || slot >= change_log->noted.size() || change_log->noted[slot]) return;
    change_log->noted[slot] = true;
    change_log->slots.push_back(slot);
  }
  /// Notes a change for the entity's rig and its actor, if it has them.
  void touch(std::uint32_t slot) {
    mark_changed(slot);
    if (slots[slot].maybe_rigged) deformation.note(slot);
    if (slots[slot].watched) touched.push_back(id_of(slot));
  }
  void invalidate(std::uint32_t slot) {
    mark_changed(slot);
    hierarchy.invalidate(*this, slot);
  }
  /// How many changes are always remembered.
  static constexpr std::size_t remembered_changes = 4096;
  /// Steps one of the revisions that are about entities, for a change to the one in `slot`.
  void revise(Revision SceneRevisions::* revision, std::uint32_t slot) {
    if (changes.size() == 2 * remembered_changes) {
      changes.erase(changes.begin(), changes.begin() + remembered_changes);
    }
    changes.push_back(id_of(slot));
    ++(revisions.*revision);
  }
  /// The same for more entities than are worth remembering.
  void revise_many(Revision SceneRevisions::* revision) {
    changes.clear();
    ++(revisions.*revision);
  }
  void set_mesh(std::uint32_t slot, MeshComponent mesh) {
    slots[slot].mesh = mesh;
    if (mesh.mesh == MeshId::None) return;
    mesh_limit = std::max(mesh_limit, static_cast<std::size_t>(mesh.mesh) + 1);
  }
  const SparsePool* pool(const std::type_info& type) const;
  /// An empty value erases.
  void set_sparse(std::uint32_t slot, const std::type_info& type, std::any value);

  HierarchySystem hierarchy;
  DeformationSystem deformation;
  std::vector<EntityId> touched;
  /// An entity that was given a local transform, with the one that it had; or a place, with none.
  struct Move {
    EntityId entity{};
    std::optional<Trs> local{};
  };
  /// Hears of each while it is set.
  std::vector<Move>* moves = nullptr;
  mutable std::shared_ptr<ChangeLog> change_log;
};

}  // namespace zui::detail
