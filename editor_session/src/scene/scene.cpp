#include <algorithm>
#include <utility>

#include <zui/editor_session/changes.hpp>
#include <zui/editor_session/scene.hpp>

#include "scene/key_map.hpp"
#include "scene/scene_data.hpp"

namespace zui {
namespace {

/// Walks subtree(root), less whatever below `root` the document itself hides.
template <class Visit>
void for_each_shown(const Scene& scene, EntityId root, Visit visit) {
  const detail::SceneData& data = detail::SceneData::of(scene);
  const std::uint32_t top = data.slot_of(root);
  for (std::uint32_t slot = root ? top : data.slots[0].first_child; slot != 0;) {
    const bool shown = slot == top || !data.slots[slot].invisible;
    if (shown) visit(data.id_of(slot));
    slot = shown ? data.next_in(top, slot) : data.next_past(top, slot);
  }
}

}  // namespace

Scene::Scene(ComponentRegistry registry) : data_(std::make_unique<detail::SceneData>()) {
  data_->registry = std::move(registry);
  data_->assets = std::make_shared<const SceneAssets>();
}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Scene Scene::clone() const {
  Scene copy;
  static_cast<detail::SceneTables&>(*copy.data_) = static_cast<const detail::SceneTables&>(*data_);
  copy.data_->hierarchy.copy_from(data_->hierarchy);
  copy.data_->deformation = data_->deformation;
  return copy;
}

const SceneRevisions& Scene::revisions() const { return data_->revisions; }
std::size_t Scene::size() const { return data_->size; }
bool Scene::contains(EntityId entity) const { return data_->slot_of(entity) != 0; }

NodeNumber Scene::node(EntityId entity) const {
  return data_->records[data_->slot_of(entity)].node;
}

NodeNumber Scene::copied_from(EntityId entity) const {
  return data_->records[data_->slot_of(entity)].copied_from;
}

EntityId Scene::find(NodeNumber node) const {
  const auto number = static_cast<std::size_t>(node);
  return number < node_count() ? data_->id_of(data_->slot_of_node[number]) : EntityId{};
}

EntityId Scene::find(std::string_view name) const {
  if (name.empty()) return {};
  for (const EntityId entity : entities()) {
    if (data_->names[entity.index].text == name) return entity;
  }
  return {};
}

void Scene::reserve_nodes(std::size_t count) {
  if (count > node_count()) data_->slot_of_node.resize(count);
}

std::size_t Scene::node_count() const { return data_->slot_of_node.size(); }

bool Scene::hidden(EntityId entity) const { return data_->slots[data_->slot_of(entity)].hidden; }
bool Scene::locked(EntityId entity) const { return data_->slots[data_->slot_of(entity)].locked; }

void Scene::set_hidden(EntityId entity, bool hidden) {
  if (!contains(entity) || this->hidden(entity) == hidden) return;
  data_->slots[entity.index].hidden = hidden;
  data_->invalidate(entity.index);
  data_->revise(&SceneRevisions::flags, entity.index);
}

void Scene::set_locked(EntityId entity, bool locked) {
  if (!contains(entity) || this->locked(entity) == locked) return;
  data_->slots[entity.index].locked = locked;
  data_->invalidate(entity.index);
  data_->revise(&SceneRevisions::flags, entity.index);
}

const std::shared_ptr<const SceneAssets>& Scene::assets() const { return data_->assets; }

void Scene::set_assets(std::shared_ptr<const SceneAssets> assets) {
  if (!assets) assets = std::make_shared<const SceneAssets>();
  const std::size_t low = std::min(assets->meshes.size(), data_->assets->meshes.size());
  const std::size_t high = std::max(assets->meshes.size(), data_->assets->meshes.size());
  data_->assets = std::move(assets);
  ++data_->revisions.assets;
  if (low == high || low >= data_->mesh_limit) return;
  // An entity draws only while its mesh is in the table.
  data_->mesh_limit = 0;
  for (std::uint32_t slot = 1; slot < data_->slots.size(); ++slot) {
    data_->set_mesh(slot, data_->slots[slot].mesh);
    const auto mesh = static_cast<std::size_t>(data_->slots[slot].mesh.mesh);
    if (mesh >= low && mesh < high) data_->invalidate(slot);
  }
}

const SceneGridSettings& Scene::grid() const { return data_->grid; }

void Scene::set_grid(const SceneGridSettings& grid) {
  data_->grid = grid;
  ++data_->revisions.grid;
}

void Scene::update() {
  detail::anchor_keys(*data_);
  data_->hierarchy.update(*data_);
  data_->deformation.update(*data_);
}

glm::dmat4 Scene::world(EntityId entity) const {
  const glm::dmat4x3 world = data_->hierarchy.world(*data_, data_->slot_of(entity));
  return {glm::dvec4(world[0], 0), glm::dvec4(world[1], 0), glm::dvec4(world[2], 0),
          glm::dvec4(world[3], 1)};
}

bool Scene::visible(EntityId entity) const {
  return contains(entity) && data_->hierarchy.visible(entity.index);
}

bool Scene::pickable(EntityId entity) const {
  return contains(entity) && data_->hierarchy.pickable(entity.index);
}

Bounds Scene::world_bounds(EntityId root) const {
  Bounds bounds;
  for_each_shown(*this, root, [&](EntityId entity) {
    const Mesh* drawn = data_->deformation.mesh_of(*data_, entity.index);
    if (drawn && !drawn->bounds.empty()) {
      bounds.add(transform_bounds(world(entity), drawn->bounds));
    } else {
      bounds.add(data_->hierarchy.world(*data_, entity.index)[3]);
    }
  });
  return bounds;
}

Bounds Scene::content_bounds() const {
  Bounds bounds;
  for_each_shown(*this, {}, [&](EntityId entity) {
    const Mesh* drawn = data_->deformation.mesh_of(*data_, entity.index);
    if (drawn) bounds.add(transform_bounds(world(entity), drawn->bounds));
  });
  return bounds.empty() ? world_bounds() : bounds;
}

SceneSnapshot Scene::snapshot() {
  update();
  return data_->hierarchy.publish(*data_, data_->deformation.publish(*data_));
}

std::optional<std::span<const EntityId>> changed_since(const Scene& scene,
                                                       const SceneRevisions& then) {
  const auto steps = [](const SceneRevisions& at) {
    return at.structure + at.names + at.transforms + at.components + at.flags;
  };
  const std::span<const EntityId> changes = detail::SceneData::of(scene).changes;
  const Revision count = steps(scene.revisions()) - steps(then);
  if (count > changes.size()) return std::nullopt;
  return changes.last(count);
}

}  // namespace zui
