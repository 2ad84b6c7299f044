#include "session/tree_edit.hpp"

#include <utility>

#include <zui/editor_session/animation.hpp>

namespace zui::detail {
namespace {

std::size_t bytes_held_by(const Deformer& deformer) {
  std::size_t bytes = deformer.inverse_binds.size() * sizeof(glm::dmat4);
  for (const Deformer::Part& part : deformer.parts) {
    for (const auto& [joints, weights] : part.influences) {
      bytes += std::span(joints).size_bytes() + std::span(weights).size_bytes();
    }
    for (const auto& [positions, normals] : part.targets) {
      bytes += std::span(positions).size_bytes() + std::span(normals).size_bytes();
    }
  }
  return bytes;
}

}  // namespace

Result<> TreeEdit::trade(Scene& scene, Change& change) {
  if (auto* value = std::get_if<Value>(&change)) {
    std::any shown = scene.component(value->entity, *value->type);
    scene.set_component(value->entity, *value->type, std::exchange(value->other, std::move(shown)));
    return {};
  }
  if (auto* place = std::get_if<Place>(&change)) {
    return scene.place(place->entity,
                       std::exchange(place->other, placement_of(scene, place->entity)));
  }
  auto& [tops, removed] = std::get<Presence>(change);
  if (removed.size() > 0) return scene.restore(std::exchange(removed, {}));
  removed = scene.remove(tops);
  return {};
}

void TreeEdit::make(Scene& scene, Value value) {
  const auto* deform = std::any_cast<DeformComponent>(&value.other);
  bytes_ += sizeof(Change) + (deform ? bytes_held_by(*deform->deformer) : sizeof(Trs));
  trade(scene, changes_.emplace_back(std::move(value)));
}

Result<> TreeEdit::place(Scene& scene, EntityId entity, Placement to) {
  const Placement from = placement_of(scene, entity);
  if (from == to) return {};
  if (Result<> placed = scene.place(entity, to); !placed || to.before == entity) return placed;
  changes_.emplace_back(Place{entity, from});
  bytes_ += sizeof(Change);
  return {};
}

void TreeEdit::remove(Scene& scene, std::vector<EntityId> tops) {
  if (tops.empty()) return;
  RemovedEntities removed = scene.remove(tops);
  bytes_ += sizeof(Change) + tops.size() * sizeof(EntityId) + removed.bytes();
  changes_.emplace_back(Presence{std::move(tops), std::move(removed)});
}

void TreeEdit::added(const Scene& scene, std::vector<EntityId> tops) {
  // What they will take up once they are undone.
  constexpr std::size_t entity_bytes = 160;
  for (const EntityId top : tops) {
    for (const EntityId entity : scene.subtree(top)) {
      bytes_ += entity_bytes + scene.name(entity).size();
      for (const ComponentText& saved : scene.component_texts(entity)) bytes_ += saved.text.size();
    }
  }
  bytes_ += sizeof(Change) + tops.size() * sizeof(EntityId);
  changes_.emplace_back(Presence{std::move(tops)});
}

Result<> TreeEdit::apply(Scene& scene) {
  for (Change& change : changes_) {
    if (Result<> traded = trade(scene, change); !traded) return traded;
  }
  return {};
}

void TreeEdit::revert(Scene& scene) {
  for (std::size_t i = changes_.size(); i-- > 0;) trade(scene, changes_[i]);
}

}  // namespace zui::detail
