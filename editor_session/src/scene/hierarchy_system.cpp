#include "scene/hierarchy_system.hpp"

#include <algorithm>
#include <utility>

#include <zui/base/detail/prefetch.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "scene/scene_data.hpp"

namespace zui::detail {
namespace {

glm::dmat4x3 compose(const Trs& local) {
  const glm::dmat3 axes = glm::mat3_cast(local.rotation);
  return {axes[0] * local.scale.x, axes[1] * local.scale.y, axes[2] * local.scale.z,
          local.translation};
}

glm::dmat4x3 compose(const glm::dmat4x3& parent, const glm::dmat4x3& own) {
  const auto turn = [&](const glm::dvec3& v) {
    return parent[0] * v.x + parent[1] * v.y + parent[2] * v.z;
  };
  return {turn(own[0]), turn(own[1]), turn(own[2]), turn(own[3]) + parent[3]};
}

/// For a value that lies across two cache lines.
template <class T>
void prefetch(const T& value) {
  detail::prefetch(&value);
  detail::prefetch(reinterpret_cast<const char*>(&value) + sizeof(T) / 2);
}

void place_instance(MeshInstance& instance, const glm::dmat4x3& world) {
  instance.translation = world[3];
  instance.basis = {glm::vec3(world[0]), glm::vec3(world[1]), glm::vec3(world[2])};
}

LightInstance place_light(const LightComponent& light, const glm::dmat4x3& world) {
  const double length = glm::length(world[2]);
  return {.kind = light.kind,
          .position = world[3],
          .direction = length > 0 ? glm::vec3(-world[2] / length) : glm::vec3(0, 0, -1),
          .color = glm::vec3(light.color),
          .intensity = static_cast<float>(light.intensity),
          .range = static_cast<float>(light.range),
          .inner_cone_radians = static_cast<float>(light.inner_cone_radians),
          .outer_cone_radians = static_cast<float>(light.outer_cone_radians)};
}

}  // namespace

void HierarchySystem::copy_from(const HierarchySystem& other) {
  derived_ = other.derived_;
  worlds_ = other.worlds_;
  free_worlds_ = other.free_worlds_;
  queue_ = other.queue_;
  instances_ = {};
  for (std::size_t i = 0; i < other.instances_.size(); ++i) {
    instances_.push_back(other.instances_[i]);
  }
  lights_ = other.lights_;
  lights_stale_ = other.lights_stale_;
  all_stale_ = other.all_stale_;
}

void HierarchySystem::invalidate(SceneData& scene, std::uint32_t slot) {
  if (scene.slots[slot].dirty) return;
  scene.slots[slot].dirty = true;
  queue_.push_back(slot);
}

void HierarchySystem::update(SceneData& scene) {
  derived_.resize(scene.slots.size());
  if (std::exchange(all_stale_, false)) {
    for (std::uint32_t root = scene.slots[0].first_child; root != 0;) {
      invalidate(scene, std::exchange(root, scene.slots[root].next));
    }
  }
  for (const std::uint32_t slot : queue_) {
    if (!scene.slots[slot].dirty) continue;
    if (scene.slots[slot].generation == 0) {
      scene.slots[slot].dirty = false;
      stop_drawing(slot);
      drop_world(slot);
      derived_[slot].known = false;
    } else {
      refresh(scene, queue_.size() == 1 ? slot : highest_dirty(scene, slot));
    }
  }
  for (const std::uint32_t slot : checked_) scene.slots[slot].checked = false;
  checked_.clear();
  queue_.clear();
}

// Each ancestor is climbed once per update: by the time another climb meets it, the refresh that
// followed this one has left everything above it clean.
std::uint32_t HierarchySystem::highest_dirty(SceneData& scene, std::uint32_t slot) {
  std::uint32_t highest = slot;
  for (std::uint32_t above = scene.slots[slot].parent; above != 0 && !scene.slots[above].checked;
       above = scene.slots[above].parent) {
    if (scene.slots[above].dirty) highest = above;
    scene.slots[above].checked = true;
    checked_.push_back(above);
  }
  return highest;
}

glm::dmat4x3 HierarchySystem::world(const SceneData& scene, std::uint32_t slot) const {
  const Derived& own = derived(slot);
  return own.known && own.world == 0 ? compose_world(scene, slot) : worlds_[own.world];
}

[[gnu::flatten]] glm::dmat4x3 HierarchySystem::compose_world(const SceneData& scene,
                                                             std::uint32_t slot) const {
  const std::uint32_t parent = scene.slots[slot].parent;
  const glm::dmat4x3 own = compose(scene.locals[slot]);
  return parent == 0 ? own : compose(worlds_[derived(parent).world], own);
}

void HierarchySystem::hold_world(const SceneData& scene, std::uint32_t slot) {
  const Derived& own = derived(slot);
  if (own.known && own.world == 0) keep_world(slot, compose_world(scene, slot));
}

void HierarchySystem::keep_world(std::uint32_t slot, const glm::dmat4x3& world) {
  std::uint32_t& index = derived_[slot].world;
  if (index == 0 && free_worlds_.empty()) {
    index = static_cast<std::uint32_t>(worlds_.size());
    worlds_.emplace_back();
  } else if (index == 0) {
    index = free_worlds_.back();
    free_worlds_.pop_back();
  }
  worlds_[index] = world;
}

void HierarchySystem::drop_world(std::uint32_t slot) {
  if (derived_[slot].world != 0) free_worlds_.push_back(std::exchange(derived_[slot].world, 0));
}

// A large drag spends most of its time here, where calls cost as much as the arithmetic.
[[gnu::flatten]] bool HierarchySystem::move(SceneData& scene, std::span<const EntityId> targets,
                                            std::span<const Trs> locals) {
  constexpr std::size_t chunk_size = ChunkedArray<MeshInstance>::chunk_size;
  std::size_t open_chunk = SIZE_MAX;
  MeshInstance* chunk = nullptr;
  bool moved = false;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    // The chunk that is copied next is fetched while this one is worked on.
    if (i + chunk_size < targets.size()) {
      const std::uint32_t ahead = targets[i + chunk_size].index;
      prefetch(scene.locals[ahead]);
      if (ahead <= instances_.size()) prefetch(instances_[ahead - 1]);
    }
    const std::uint32_t slot = targets[i].index;
    if (same_bits(scene.locals[slot], locals[i])) continue;
    moved = true;
    scene.locals[slot] = locals[i];
    scene.touch(slot);
    const Slot& entity = scene.slots[slot];
    const Derived& own = derived_[slot];
    if (own.world != 0 || entity.maybe_light) {
      refresh(scene, slot);
    } else if (own.drawn) {
      // A plain leaf: nothing but its instance follows from its transform.
      if (std::exchange(open_chunk, (slot - 1) / chunk_size) != (slot - 1) / chunk_size) {
        chunk = &instances_.edit(open_chunk * chunk_size);
      }
      MeshInstance& instance = chunk[(slot - 1) % chunk_size];
      if (entity.parent == 0) {
        place_instance(instance, compose(locals[i]));
      } else {
        place_instance(instance, compose_world(scene, slot));
      }
    }
  }
  return moved;
}

[[gnu::flatten, gnu::noinline]] void HierarchySystem::refresh(SceneData& scene,
                                                              std::uint32_t root) {
  // The parent may have been a leaf until now.
  hold_world(scene, scene.slots[root].parent);
  const std::size_t mesh_count = scene.assets->meshes.size();
  for (std::uint32_t slot = root; slot != 0; slot = scene.next_in(root, slot)) {
    derive(scene, slot, mesh_count);
  }
}

void HierarchySystem::derive(SceneData& scene, std::uint32_t slot, std::size_t mesh_count) {
  Slot& entity = scene.slots[slot];
  const Derived& parent = derived_[entity.parent];
  Derived& own = derived_[slot];
  const glm::dmat4x3 world = compose_world(scene, slot);
  if (entity.first_child != 0) {
    keep_world(slot, world);
  } else {
    drop_world(slot);
  }
  own.known = true;
  own.visible = parent.visible && !entity.hidden && !entity.invisible;
  own.pickable = parent.pickable && own.visible && !entity.locked;
  entity.dirty = false;
  lights_stale_ |= entity.maybe_light;
  scene.touch(slot);

  if (!own.visible || static_cast<std::size_t>(entity.mesh.mesh) >= mesh_count) {
    stop_drawing(slot);
    return;
  }
  while (instances_.size() < slot) instances_.push_back({});
  own.drawn = true;
  MeshInstance& instance = instances_.edit(slot - 1);
  place_instance(instance, world);
  instance.mesh = entity.mesh.mesh;
  instance.owner = to_owner({slot, entity.generation});
  instance.pickable = own.pickable;
}

void HierarchySystem::stop_drawing(std::uint32_t slot) {
  if (!derived_[slot].drawn) return;
  derived_[slot].drawn = false;
  instances_.edit(slot - 1) = {};
}

void HierarchySystem::draw_as(std::uint32_t slot, MeshId mesh) {
  if (derived(slot).drawn && instances_[slot - 1].mesh != mesh)
    instances_.edit(slot - 1).mesh = mesh;
}

void HierarchySystem::gather_lights(const SceneData& scene) {
  lights_stale_ = false;
  std::vector<LightInstance> lights;
  if (const SparsePool* pool = scene.pool(typeid(LightComponent))) {
    std::vector<std::uint32_t> slots;
    for (const auto& entry : pool->values) {
      if (visible(entry.first)) slots.push_back(entry.first);
    }
    std::ranges::sort(slots);
    lights.reserve(slots.size());
    for (const std::uint32_t slot : slots) {
      const auto& light = std::any_cast<const LightComponent&>(pool->values.at(slot));
      lights.push_back(place_light(light, world(scene, slot)));
    }
  }
  if (lights.empty()) {
    lights_.reset();
  } else if (!lights_ || *lights_ != lights) {
    lights_ = std::make_shared<const std::vector<LightInstance>>(std::move(lights));
  }
}

SceneSnapshot HierarchySystem::publish(const SceneData& scene,
                                       std::shared_ptr<const SceneAssets> assets) {
  if (lights_stale_) gather_lights(scene);
  return {.assets = std::move(assets), .instances = instances_.publish(), .lights = lights_};
}

}  // namespace zui::detail
