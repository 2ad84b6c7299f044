#include "outliner/sibling_index.hpp"

#include <algorithm>
#include <unordered_set>

namespace zui::detail {
namespace {

/// A block starts with this many entities, and is split when it has twice as many.
constexpr std::size_t block_size = 256;

}  // namespace

EntityId SiblingIndex::Family::operator[](std::size_t index) const {
  const auto after =
      std::ranges::upper_bound(blocks_, index, {}, [](const auto& block) { return block->first; });
  const Block& block = **std::prev(after);
  return block.entities[index - block.first];
}

const SiblingIndex::Family& SiblingIndex::family(const Scene& scene, EntityId parent,
                                                 FunctionRef<bool(EntityId)> wanted) {
  if (!scene.first_child(parent)) return childless_;
  const auto [found, fresh] = families_.try_emplace(parent.bits());
  Family& family = found->second;
  if (!fresh) return family;
  for (const EntityId entity : scene.children(parent)) {
    if (!wanted(entity)) continue;
    if (family.size_ % block_size == 0) {
      family.blocks_.push_back(std::make_unique<Block>(Block{&family, family.size_}));
    }
    family.blocks_.back()->entities.push_back(entity);
    seat(entity, family.blocks_.back().get());
    ++family.size_;
  }
  return family;
}

std::size_t SiblingIndex::index_of(EntityId entity) const {
  const Block& block = *block_of(entity);
  const auto found = std::ranges::find(block.entities, entity);
  return block.first + static_cast<std::size_t>(found - block.entities.begin());
}

void SiblingIndex::clear() {
  families_.clear();
  blocks_.clear();
}

SiblingIndex::Block* SiblingIndex::block_of(EntityId entity) const {
  return entity.index < blocks_.size() ? blocks_[entity.index] : nullptr;
}

void SiblingIndex::seat(EntityId entity, Block* block) {
  if (entity.index >= blocks_.size()) blocks_.resize(std::size_t{entity.index} + 1);
  blocks_[entity.index] = block;
}

// What did not change has kept its order. So all that did is taken out, and put back where it is.
void SiblingIndex::follow(const Scene& scene, std::span<const EntityId> changed) {
  std::unordered_set<Family*> touched;
  for (const EntityId entity : changed) {
    Block* block = block_of(entity);
    if (!block || std::erase(block->entities, entity) == 0) continue;
    seat(entity, nullptr);
    touched.insert(block->family);
  }
  for (const EntityId entity : changed) {
    const auto found = families_.find(scene.parent(entity).bits());
    if (!scene.contains(entity) || block_of(entity) || found == families_.end()) continue;
    EntityId previous = scene.previous_sibling(entity);
    while (previous && !block_of(previous)) previous = scene.previous_sibling(previous);
    while (previous != entity) {
      const EntityId next =
          previous ? scene.next_sibling(previous) : scene.first_child(scene.parent(entity));
      insert(found->second, previous, next);
      previous = next;
    }
    touched.insert(&found->second);
  }
  for (Family* family : touched) renumber(*family);
  for (const EntityId entity : changed) {
    if (!scene.first_child(entity)) families_.erase(entity.bits());
  }
}

void SiblingIndex::insert(Family& family, EntityId previous, EntityId entity) {
  if (family.blocks_.empty()) family.blocks_.push_back(std::make_unique<Block>(Block{&family}));
  Block& block = previous ? *block_of(previous) : *family.blocks_.front();
  std::vector<EntityId>& entities = block.entities;
  entities.insert(previous ? std::ranges::find(entities, previous) + 1 : entities.begin(), entity);
  seat(entity, &block);
  if (entities.size() < 2 * block_size) return;

  auto upper = std::make_unique<Block>(Block{&family});
  upper->entities.assign(entities.begin() + block_size, entities.end());
  entities.resize(block_size);
  for (const EntityId moved : upper->entities) seat(moved, upper.get());
  const auto lower = std::ranges::find_if(family.blocks_,
                                          [&](const auto& other) { return other.get() == &block; });
  family.blocks_.insert(lower + 1, std::move(upper));
}

void SiblingIndex::renumber(Family& family) {
  std::erase_if(family.blocks_, [](const auto& block) { return block->entities.empty(); });
  family.size_ = 0;
  for (const auto& block : family.blocks_) {
    block->first = family.size_;
    family.size_ += block->entities.size();
  }
}

}  // namespace zui::detail
