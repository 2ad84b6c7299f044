#include <algorithm>

#include <zui/editor_session/selection.hpp>

namespace zui {

SceneTarget SelectionModel::target() const {
  if (grid_) return SceneTarget::Grid;
  return entities_.empty() ? SceneTarget::None : SceneTarget::Entities;
}

void SelectionModel::mark(EntityId entity, bool selected) {
  if (selected) {
    if (entity.index >= generations_.size()) generations_.resize(std::size_t{entity.index} + 1);
    generations_[entity.index] = entity.generation;
  } else if (contains(entity)) {
    generations_[entity.index] = 0;
  }
}

bool SelectionModel::select(std::span<const EntityId> entities, SelectMode mode) {
  std::vector<EntityId> joining;
  for (const EntityId entity : entities) {
    const bool leaves =
        mode == SelectMode::Remove || (mode == SelectMode::Toggle && contains(entity));
    if (entity && !leaves) joining.push_back(entity);
  }
  for (const EntityId entity : mode == SelectMode::Replace ? this->entities() : entities) {
    mark(entity, false);
  }

  // Walking backward keeps the last mention of each, so the last listed is the active one.
  std::vector<EntityId> next;
  for (auto entity = joining.rbegin(); entity != joining.rend(); ++entity) {
    if (!contains(*entity)) next.push_back(*entity);
    mark(*entity, true);
  }
  for (const EntityId entity : joining) mark(entity, false);
  for (auto entity = entities_.rbegin(); entity != entities_.rend(); ++entity) {
    if (contains(*entity)) next.push_back(*entity);
  }
  std::ranges::reverse(next);
  for (const EntityId entity : next) mark(entity, true);

  const bool grid = grid_ && next.empty() && mode != SelectMode::Replace;
  if (next == entities_ && grid == grid_) return false;
  entities_ = std::move(next);
  grid_ = grid;
  ++revision_;
  return true;
}

bool SelectionModel::select_grid() {
  if (grid_) return false;
  for (const EntityId entity : entities_) mark(entity, false);
  entities_.clear();
  grid_ = true;
  ++revision_;
  return true;
}

}  // namespace zui
