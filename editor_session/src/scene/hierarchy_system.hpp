#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <glm/mat4x3.hpp>

#include <zui/editor_session/entity.hpp>

namespace zui::detail {

struct SceneData;

/// Derives world transforms, inherited flags and what the renderer draws from a scene's authored
/// values. It owns all of these and hands out only const views, so nothing else can write them.
///
/// Only parents keep a world transform. A leaf's is composed when it is asked for, which is quicker
/// than fetching it from memory in a large scene.
class HierarchySystem {
 public:
  void reserve(std::size_t slots) { derived_.reserve(slots); }
  /// Takes another's results, without sharing the snapshots that it has still to write.
  void copy_from(const HierarchySystem& other);

  /// Queues the subtree at `slot`, or the slot alone if its entity is gone.
  void invalidate(SceneData& scene, std::uint32_t slot);
  /// The same for every entity, at no cost until the update.
  void invalidate_all() { all_stale_ = true; }
  void invalidate_lights() { lights_stale_ = true; }
  /// Visits each queued entity once, however the queued subtrees nest.
  void update(SceneData& scene);
  /// Holds the world transform of `slot` until the next update. Call it ahead of changing the
  /// entity's local transform or its parent.
  void hold_world(const SceneData& scene, std::uint32_t slot);
  /// Writes local transforms into an up-to-date scene and derives them in the same sweep. No target
  /// may be inside another. Returns whether any bit changed.
  bool move(SceneData& scene, std::span<const EntityId> targets, std::span<const Trs> locals);

  glm::dmat4x3 world(const SceneData& scene, std::uint32_t slot) const;
  bool visible(std::uint32_t slot) const { return derived(slot).visible; }
  bool pickable(std::uint32_t slot) const { return derived(slot).pickable; }
  /// Until the slot is next derived, its instance shows `mesh`, if it is drawn at all.
  void draw_as(std::uint32_t slot, MeshId mesh);
  SceneSnapshot publish(const SceneData& scene, std::shared_ptr<const SceneAssets> assets);

 private:
  struct Derived {
    /// An index into `worlds_`, or zero when none is kept.
    std::uint32_t world = 0;
    /// An update has reached its entity.
    bool known = false;
    bool visible = true;
    bool pickable = true;
    bool drawn = false;
  };

  // An entity made since the last update reads as slot 0, the top level.
  const Derived& derived(std::uint32_t slot) const {
    return derived_[slot < derived_.size() ? slot : 0];
  }
  std::uint32_t highest_dirty(SceneData& scene, std::uint32_t slot);
  /// Derives one subtree. Its ancestors must be up to date.
  void refresh(SceneData& scene, std::uint32_t root);
  glm::dmat4x3 compose_world(const SceneData& scene, std::uint32_t slot) const;
  void keep_world(std::uint32_t slot, const glm::dmat4x3& world);
  void drop_world(std::uint32_t slot);
  void derive(SceneData& scene, std::uint32_t slot, std::size_t mesh_count);
  void stop_drawing(std::uint32_t slot);
  void gather_lights(const SceneData& scene);

  std::vector<Derived> derived_{1};
  /// The first is the identity.
  std::vector<glm::dmat4x3> worlds_{glm::dmat4x3(1)};
  std::vector<std::uint32_t> free_worlds_;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> checked_;
  /// The entity in slot N draws as instance N - 1.
  ChunkedArray<MeshInstance>::Writer instances_;
  std::shared_ptr<const std::vector<LightInstance>> lights_;
  bool lights_stale_ = false;
  bool all_stale_ = false;
};

}  // namespace zui::detail
