#include <algorithm>
#include <utility>

#include <zui/editor_session/detail/origin.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/pieces.hpp>
#include <zui/editor_session/scene.hpp>
#include <zui/editor_session/shared_nodes.hpp>
#include <zui/editor_session/visibility.hpp>

#include "scene/scene_data.hpp"

namespace zui {
namespace {

template <class T>
T value_or_default(std::any& value) {
  return value.has_value() ? std::any_cast<T>(std::move(value)) : T{};
}

template <class T>
std::any copy_of(const T* component) {
  return component ? std::any(*component) : std::any();
}

}  // namespace

bool detail::is_built_in_sparse(const std::type_info& type) {
  return type == typeid(LightComponent) || type == typeid(CameraComponent) ||
         type == typeid(AnimationComponent) || type == typeid(DeformComponent) ||
         type == typeid(PieceComponent) || type == typeid(OriginComponent) ||
         type == typeid(HelperComponent) || type == typeid(SharedComponent) ||
         type == typeid(InvisibleComponent);
}

const detail::SparsePool* detail::SceneData::pool(const std::type_info& type) const {
  for (const SparsePool& pool : pools) {
    if (*pool.type == type) return &pool;
  }
  return nullptr;
}

void detail::SceneData::set_sparse(std::uint32_t slot, const std::type_info& type, std::any value) {
  const SparsePool* known = pool(type);
  SparsePool& target = known ? pools[static_cast<std::size_t>(known - pools.data())]
                             : pools.emplace_back(SparsePool{&type});
  const auto* animation = std::any_cast<AnimationComponent>(&value);
  if (animation && !animation->authored_transform) unanchored.push_back(slot);
  if (type == typeid(InvisibleComponent)) {
    slots[slot].invisible = value.has_value();
    invalidate(slot);
    revise(&SceneRevisions::flags, slot);
  }
  if (value.has_value()) {
    target.values[slot] = std::move(value);
  } else {
    target.values.erase(slot);
  }
  slots[slot].maybe_sparse = true;
  if (type == typeid(DeformComponent)) slots[slot].maybe_rigged = true;
  if (type == typeid(LightComponent)) {
    slots[slot].maybe_light = true;
    hierarchy.invalidate_lights();
  }
  touch(slot);
  revise(&SceneRevisions::components, slot);
}

std::string_view Scene::name(EntityId entity) const {
  return data_->names[data_->slot_of(entity)].text;
}

std::string Scene::display_name(EntityId entity) const {
  if (!name(entity).empty() || !contains(entity)) return std::string(name(entity));
  return "Node " + std::to_string(static_cast<std::uint32_t>(node(entity)));
}

void Scene::set_name(EntityId entity, std::string name) {
  if (!contains(entity)) return;
  data_->names[entity.index].text = std::move(name);
  data_->touch(entity.index);
  data_->revise(&SceneRevisions::names, entity.index);
}

const Trs& Scene::local(EntityId entity) const { return data_->locals[data_->slot_of(entity)]; }

void Scene::set_local(EntityId entity, const Trs& local) {
  if (!contains(entity)) return;
  if (data_->moves) data_->moves->push_back({entity, data_->locals[entity.index]});
  data_->hierarchy.hold_world(*data_, entity.index);
  data_->locals[entity.index] = local;
  data_->slots[entity.index].has_transform = true;
  data_->invalidate(entity.index);
  data_->revise(&SceneRevisions::transforms, entity.index);
}

MeshId Scene::mesh(EntityId entity) const { return data_->slots[data_->slot_of(entity)].mesh.mesh; }

const NameComponent* Scene::find_dense(EntityId entity, std::type_identity<NameComponent>) const {
  return name(entity).empty() ? nullptr : &data_->names[entity.index];
}

const Trs* Scene::find_dense(EntityId entity, std::type_identity<Trs>) const {
  return data_->slots[data_->slot_of(entity)].has_transform ? &local(entity) : nullptr;
}

const MeshComponent* Scene::find_dense(EntityId entity, std::type_identity<MeshComponent>) const {
  return mesh(entity) == MeshId::None ? nullptr : &data_->slots[entity.index].mesh;
}

const std::any* Scene::find_sparse(EntityId entity, const std::type_info& type) const {
  if (!data_->slots[data_->slot_of(entity)].maybe_sparse) return nullptr;
  const detail::SparsePool* pool = data_->pool(type);
  if (!pool) return nullptr;
  const auto found = pool->values.find(entity.index);
  return found == pool->values.end() ? nullptr : &found->second;
}

std::any Scene::component(EntityId entity, const std::type_info& type) const {
  if (type == typeid(NameComponent)) return copy_of(get<NameComponent>(entity));
  if (type == typeid(Trs)) return copy_of(get<Trs>(entity));
  if (type == typeid(MeshComponent)) return copy_of(get<MeshComponent>(entity));
  return copy_of(find_sparse(entity, type));
}

bool Scene::set_component(EntityId entity, const std::type_info& type, std::any value) {
  const bool present = value.has_value();
  if (!contains(entity) || (present && value.type() != type)) return false;
  if (type == typeid(NameComponent)) {
    set_name(entity, value_or_default<NameComponent>(value).text);
  } else if (type == typeid(Trs)) {
    set_local(entity, value_or_default<Trs>(value));
    data_->slots[entity.index].has_transform = present;
  } else if (type == typeid(MeshComponent)) {
    data_->set_mesh(entity.index, value_or_default<MeshComponent>(value));
    data_->invalidate(entity.index);
    data_->revise(&SceneRevisions::components, entity.index);
  } else if (detail::is_built_in_sparse(type) || registry().find(type) != nullptr) {
    data_->set_sparse(entity.index, type, std::move(value));
  } else {
    return false;
  }
  return true;
}

std::vector<EntityId> Scene::with_component(const std::type_info& type) const {
  std::vector<EntityId> found;
  const bool names = type == typeid(NameComponent);
  const bool meshes = type == typeid(MeshComponent);
  if (names || meshes || type == typeid(Trs)) {
    for (const std::uint32_t slot : data_->slot_of_node) {
      const EntityId entity = data_->id_of(slot);
      const bool has = names    ? get<NameComponent>(entity) != nullptr
                       : meshes ? get<MeshComponent>(entity) != nullptr
                                : get<Trs>(entity) != nullptr;
      if (has) found.push_back(entity);
    }
  } else if (const detail::SparsePool* pool = data_->pool(type)) {
    for (const auto& entry : pool->values) found.push_back(data_->id_of(entry.first));
    std::ranges::sort(found, {}, [&](EntityId entity) { return node(entity); });
  }
  return found;
}

const ComponentRegistry& Scene::registry() const { return data_->registry; }
ComponentRegistry& Scene::registry() { return data_->registry; }

std::vector<ComponentText> Scene::component_texts(EntityId entity) const {
  std::vector<ComponentText> texts;
  for (const auto& kind : registry().kinds()) {
    if (const std::any* value = find_sparse(entity, kind->type())) {
      texts.push_back({std::string(kind->name()), kind->to_text(*value)});
    }
  }
  return texts;
}

Result<> Scene::set_component_text(EntityId entity, const ComponentText& saved) {
  const std::string subject = "The component \"" + saved.name + "\"";
  const ComponentKind* kind = registry().find(saved.name);
  if (!kind) return fail(subject + " is not registered");
  Result<std::any> value = kind->from_text(saved.text);
  if (!value) return fail(subject + " cannot be read: " + value.error().message);
  if (!set_component(entity, kind->type(), std::move(*value))) {
    return fail(subject + " is for an object that is not in the scene");
  }
  return {};
}

}  // namespace zui
