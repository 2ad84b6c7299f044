#include <algorithm>
#include <utility>

#include <zui/editor_session/scene.hpp>

#include "scene/key_map.hpp"
#include "scene/scene_data.hpp"

namespace zui {

struct detail::RemovedData {
  struct Entity {
    EntityId id{};
    EntityId parent{};
    /// Set only on the top of a subtree.
    EntityId before{};
    NodeNumber node = NodeNumber::None;
    NodeNumber copied_from = NodeNumber::None;
    MeshComponent mesh{};
    bool has_transform = true;
    bool hidden = false;
    bool locked = false;
    Trs local{};
    NameComponent name{};
  };
  struct Component {
    std::uint32_t slot = 0;
    std::any value{};
  };

  /// Subtrees in the order of removal, each in tree order. `starts` has where each begins.
  std::vector<Entity> entities;
  std::vector<std::uint32_t> starts;
  std::vector<Component> components;
  std::size_t text_bytes = 0;
};

namespace {

using detail::RemovedData;
using detail::SceneData;
using EntityValues = RemovedData::Entity;

EntityId allocate(SceneData& scene) {
  while (!scene.free_slots.empty()) {
    const std::uint32_t slot = scene.free_slots.back();
    scene.free_slots.pop_back();
    scene.slots[slot].in_free_list = false;
    std::uint32_t& generation = scene.records[slot].last_generation;
    // A slot whose generations have run out is retired.
    if (scene.slots[slot].generation == 0 && generation != UINT32_MAX) return {slot, ++generation};
  }
  scene.slots.emplace_back();
  scene.records.push_back({.last_generation = 1});
  scene.locals.emplace_back();
  scene.names.emplace_back();
  return {static_cast<std::uint32_t>(scene.slots.size() - 1), 1};
}

NodeNumber next_node(SceneData& scene) {
  scene.slot_of_node.push_back(0);
  return static_cast<NodeNumber>(scene.slot_of_node.size() - 1);
}

void occupy(SceneData& scene, EntityValues&& values) {
  const std::uint32_t slot = values.id.index;
  detail::Slot& entity = scene.slots[slot];
  entity.generation = values.id.generation;
  entity.first_child = 0;
  scene.set_mesh(slot, values.mesh);
  entity.has_transform = values.has_transform;
  entity.hidden = values.hidden;
  entity.locked = values.locked;
  detail::SlotRecord& record = scene.records[slot];
  record.last_child = 0;
  record.node = values.node;
  record.copied_from = values.copied_from;
  scene.locals[slot] = values.local;
  scene.names[slot] = std::move(values.name);
  scene.slot_of_node[static_cast<std::size_t>(values.node)] = slot;

  const std::uint32_t parent = scene.slot_of(values.parent);
  const std::uint32_t before = scene.slot_of(values.before);
  scene.link(slot, parent, scene.slots[before].parent == parent ? before : 0);
  scene.invalidate(slot);
  ++scene.size;
}

EntityValues values_of(const SceneData& scene, std::uint32_t slot) {
  const detail::Slot& entity = scene.slots[slot];
  return {.id = scene.id_of(slot),
          .parent = scene.id_of(entity.parent),
          .node = scene.records[slot].node,
          .copied_from = scene.records[slot].copied_from,
          .mesh = entity.mesh,
          .has_transform = entity.has_transform,
          .hidden = entity.hidden,
          .locked = entity.locked,
          .local = scene.locals[slot],
          .name = scene.names[slot]};
}

void take_components(SceneData& scene, std::uint32_t slot, RemovedData& removed) {
  for (detail::SparsePool& pool : scene.pools) {
    const auto found = pool.values.find(slot);
    if (found == pool.values.end()) continue;
    const ComponentKind* kind = scene.registry.find(*pool.type);
    removed.text_bytes += kind ? kind->to_text(found->second).size() : sizeof(LightComponent);
    removed.components.push_back({slot, std::move(found->second)});
    scene.set_sparse(slot, *pool.type, {});
  }
}

void vacate(SceneData& scene, std::uint32_t slot) {
  scene.touch(slot);
  scene.revise(&SceneRevisions::structure, slot);
  detail::Slot& entity = scene.slots[slot];
  entity.generation = 0;
  entity.mesh = {};
  std::string().swap(scene.names[slot].text);
  scene.slot_of_node[static_cast<std::size_t>(scene.records[slot].node)] = 0;
  if (!entity.in_free_list) scene.free_slots.push_back(slot);
  entity.in_free_list = true;
  scene.invalidate(slot);
  --scene.size;
}

bool can_restore(const SceneData& scene, const RemovedData& removed) {
  const auto has_room = [&](const EntityValues& values) {
    const auto node = static_cast<std::size_t>(values.node);
    return values.id.index < scene.slots.size() && scene.slots[values.id.index].generation == 0 &&
           node < scene.slot_of_node.size() && scene.slot_of_node[node] == 0;
  };
  const auto has_parent = [&](std::uint32_t start) {
    const EntityId parent = removed.entities[start].parent;
    return !parent || scene.slot_of(parent) != 0;
  };
  return std::ranges::all_of(removed.entities, has_room) &&
         std::ranges::all_of(removed.starts, has_parent);
}

}  // namespace

RemovedEntities::RemovedEntities() = default;
RemovedEntities::RemovedEntities(RemovedEntities&&) noexcept = default;
RemovedEntities& RemovedEntities::operator=(RemovedEntities&&) noexcept = default;
RemovedEntities::~RemovedEntities() = default;

std::size_t RemovedEntities::size() const { return data_ ? data_->entities.size() : 0; }

std::size_t RemovedEntities::bytes() const {
  if (!data_) return 0;
  return sizeof(RemovedData) + size() * sizeof(EntityValues) +
         data_->starts.size() * sizeof(std::uint32_t) +
         data_->components.size() * sizeof(RemovedData::Component) + data_->text_bytes;
}

void Scene::reserve(std::size_t count) {
  std::size_t slots = data_->slots.size() + count;
  if (slots <= data_->slots.capacity()) return;
  // Spare room costs only address space, and saves moving every column for the first new entity.
  slots += slots / 4;
  data_->slots.reserve(slots);
  data_->records.reserve(slots);
  data_->locals.reserve(slots);
  data_->names.reserve(slots);
  data_->hierarchy.reserve(slots);
}

EntityId Scene::create(EntityOptions options) {
  if ((options.parent && !contains(options.parent)) || find(options.node)) return {};
  if (options.node == NodeNumber::None) options.node = next_node(*data_);
  reserve_nodes(static_cast<std::size_t>(options.node) + 1);
  const EntityId entity = allocate(*data_);
  occupy(*data_, {.id = entity,
                  .parent = options.parent,
                  .node = options.node,
                  .mesh = {options.mesh},
                  .local = options.local,
                  .name = {std::move(options.name)}});
  return entity;
}

EntityId Scene::duplicate(EntityId entity) {
  if (!contains(entity)) return {};
  SceneData& scene = *data_;
  // The copy's path follows the copy from here on.
  detail::anchor_keys(scene);
  // The copies of the current source's ancestors, from the top down.
  struct Copied {
    EntityId source;
    EntityId copy;
  };
  std::vector<Copied> path;
  for (const EntityId source : subtree(entity)) {
    EntityValues values = values_of(scene, source.index);
    if (source == entity) {
      values.before = next_sibling(entity);
    } else {
      while (path.back().source != values.parent) path.pop_back();
      values.parent = path.back().copy;
    }
    const EntityId copy = allocate(scene);
    values.id = copy;
    if (values.copied_from == NodeNumber::None) values.copied_from = values.node;
    values.node = next_node(scene);
    occupy(scene, std::move(values));
    path.push_back({source, copy});

    if (!scene.slots[source.index].maybe_sparse) continue;
    for (const detail::SparsePool& pool : scene.pools) {
      const auto found = pool.values.find(source.index);
      if (found != pool.values.end()) scene.set_sparse(copy.index, *pool.type, found->second);
    }
  }
  const EntityId top = path.front().copy;
  detail::rebind_copies(*this, {&entity, 1}, {&top, 1});
  return top;
}

RemovedEntities Scene::remove(std::span<const EntityId> entities) {
  SceneData& scene = *data_;
  const std::vector<EntityId> tops = topmost(entities);
  std::size_t count = 0;
  for (const EntityId top : tops) {
    for (std::uint32_t slot = top.index; slot != 0; slot = scene.next_in(top.index, slot)) ++count;
  }
  RemovedEntities result;
  result.data_ = std::make_unique<RemovedData>();
  RemovedData& removed = *result.data_;
  removed.entities.reserve(count);
  removed.starts.reserve(tops.size());

  for (const EntityId top : tops) {
    removed.starts.push_back(static_cast<std::uint32_t>(removed.entities.size()));
    for (const EntityId entity : subtree(top)) {
      removed.entities.push_back(values_of(scene, entity.index));
      removed.text_bytes += name(entity).size();
      if (scene.slots[entity.index].maybe_sparse) take_components(scene, entity.index, removed);
    }
    removed.entities[removed.starts.back()].before = next_sibling(top);
    scene.unlink(top.index);
  }
  for (const EntityValues& values : removed.entities) vacate(scene, values.id.index);
  return result;
}

Result<> Scene::restore(RemovedEntities&& removed) {
  if (!removed.data_) return {};
  if (!can_restore(*data_, *removed.data_)) {
    return fail("The scene has changed too much to put the deleted objects back");
  }
  const std::unique_ptr<RemovedData> data = std::move(removed.data_);
  // Last out, first in: each subtree then finds the sibling that it stood in front of.
  std::size_t end = data->entities.size();
  for (auto start = data->starts.rbegin(); start != data->starts.rend(); ++start) {
    for (std::size_t i = *start; i < end; ++i) occupy(*data_, std::move(data->entities[i]));
    end = *start;
  }
  for (RemovedData::Component& component : data->components) {
    const std::type_info& type = component.value.type();
    data_->set_sparse(component.slot, type, std::move(component.value));
  }
  return {};
}

}  // namespace zui
