#include <unordered_map>

#include <zui/editor_session/scene.hpp>

#include "scene/scene_data.hpp"

namespace zui {
namespace {

/// Covered: it or an ancestor is listed. Remembering the verdicts keeps a deep chain linear.
enum class Mark : std::uint8_t { Unknown, Clear, Covered, Listed };

/// `marks` gives a Mark for each slot, and all start as Unknown.
template <class Marks>
std::vector<EntityId> topmost_by(const detail::SceneData& scene, std::span<const EntityId> entities,
                                 Marks marks) {
  const std::vector<detail::Slot>& slots = scene.slots;
  for (const EntityId entity : entities) marks[scene.slot_of(entity)] = Mark::Listed;
  marks[0] = Mark::Clear;

  std::vector<EntityId> roots;
  for (const EntityId entity : entities) {
    const std::uint32_t slot = scene.slot_of(entity);
    if (marks[slot] != Mark::Listed) continue;
    marks[slot] = Mark::Covered;
    std::uint32_t known = slots[slot].parent;
    while (marks[known] == Mark::Unknown) known = slots[known].parent;
    const Mark verdict = marks[known] == Mark::Clear ? Mark::Clear : Mark::Covered;
    for (std::uint32_t above = slots[slot].parent; above != known; above = slots[above].parent) {
      marks[above] = verdict;
    }
    if (verdict == Mark::Clear) roots.push_back(entity);
  }
  return roots;
}

}  // namespace

void detail::SceneData::link(std::uint32_t slot, std::uint32_t parent, std::uint32_t before) {
  std::uint32_t& back_link = before != 0 ? records[before].previous : records[parent].last_child;
  const std::uint32_t previous = back_link;
  back_link = slot;
  (previous != 0 ? slots[previous].next : slots[parent].first_child) = slot;
  if (moves) moves->push_back({id_of(slot)});
  slots[slot].parent = parent;
  slots[slot].next = before;
  records[slot].previous = previous;
  for (const std::uint32_t changed : {slot, parent, before, previous}) mark_changed(changed);
  revise(&SceneRevisions::structure, slot);
  if (parent != 0 && previous == 0 && before == 0) revise(&SceneRevisions::structure, parent);
}

void detail::SceneData::unlink(std::uint32_t slot) {
  const std::uint32_t parent = slots[slot].parent;
  const std::uint32_t next = slots[slot].next;
  const std::uint32_t previous = records[slot].previous;
  (previous != 0 ? slots[previous].next : slots[parent].first_child) = next;
  (next != 0 ? records[next].previous : records[parent].last_child) = previous;
  for (const std::uint32_t changed : {parent, next, previous}) mark_changed(changed);
  revise(&SceneRevisions::structure, slot);
  if (parent != 0 && previous == 0 && next == 0) revise(&SceneRevisions::structure, parent);
}

EntityRange& EntityRange::operator++() {
  const std::uint32_t slot = current_.index;
  current_ = scene_->id_of(deep_ ? scene_->next_in(root_.index, slot) : scene_->slots[slot].next);
  return *this;
}

std::vector<EntityId> EntityRange::to_vector() const {
  std::vector<EntityId> entities;
  for (const EntityId entity : *this) entities.push_back(entity);
  return entities;
}

EntityId Scene::parent(EntityId entity) const {
  return data_->id_of(data_->slots[data_->slot_of(entity)].parent);
}

EntityId Scene::first_child(EntityId parent) const {
  if (parent && !contains(parent)) return {};
  return data_->id_of(data_->slots[data_->slot_of(parent)].first_child);
}

EntityId Scene::next_sibling(EntityId entity) const {
  return data_->id_of(data_->slots[data_->slot_of(entity)].next);
}

EntityId Scene::previous_sibling(EntityId entity) const {
  return data_->id_of(data_->records[data_->slot_of(entity)].previous);
}

EntityRange Scene::children(EntityId parent) const {
  return {*data_, first_child(parent), {}, false};
}

EntityRange Scene::roots() const { return children({}); }

EntityRange Scene::subtree(EntityId root) const {
  if (!root) return entities();
  return {*data_, data_->id_of(data_->slot_of(root)), root, true};
}

EntityRange Scene::entities() const { return {*data_, first_child({}), {}, true}; }

bool Scene::is_within(EntityId entity, EntityId root) const {
  if (!contains(entity) || !contains(root)) return false;
  // A descendant is fewer steps below `root` than the subtree has entities. Counting them in step
  // bounds the climb, so hanging leaves on a long chain stays linear.
  std::uint32_t above = entity.index;
  for (std::uint32_t counted = root.index; above != 0 && counted != 0;
       counted = data_->next_in(root.index, counted)) {
    if (above == root.index) return true;
    above = data_->slots[above].parent;
  }
  return false;
}

std::vector<EntityId> Scene::topmost(std::span<const EntityId> entities) const {
  if (entities.empty()) return {};
  if (entities.size() == 1) {
    return contains(entities[0]) ? std::vector{entities[0]} : std::vector<EntityId>();
  }
  // A table is far quicker than a map, but clearing it takes time that follows the scene's size.
  constexpr std::size_t slots_for_each = 1024;
  if (entities.size() * slots_for_each < data_->slots.size()) {
    return topmost_by(*data_, entities, std::unordered_map<std::uint32_t, Mark>());
  }
  return topmost_by(*data_, entities, std::vector<Mark>(data_->slots.size()));
}

Result<> Scene::place(EntityId entity, Placement placement) {
  if (!contains(entity)) return fail("The object is no longer in the scene");
  if (placement.parent && !contains(placement.parent)) {
    return fail("The new parent is no longer in the scene");
  }
  if (placement.before &&
      (!contains(placement.before) || parent(placement.before) != placement.parent)) {
    return fail("The object to go in front of is not a child of the new parent");
  }
  if (placement.before == entity) return {};
  const bool reparented = placement.parent != parent(entity);
  if (reparented && is_within(placement.parent, entity)) {
    return fail(display_name(entity) + " cannot go inside itself or one of its descendants");
  }
  if (reparented) data_->hierarchy.hold_world(*data_, entity.index);
  data_->unlink(entity.index);
  data_->link(entity.index, data_->slot_of(placement.parent), data_->slot_of(placement.before));
  data_->touch(entity.index);
  if (reparented) data_->invalidate(entity.index);
  return {};
}

}  // namespace zui
