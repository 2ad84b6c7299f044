#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <zui/editor_session/entity.hpp>

namespace zui {

/// What kind of thing is selected. The grid is always selected alone.
enum class SceneTarget : std::uint8_t { None, Entities, Grid };

enum class SelectMode : std::uint8_t {
  Replace,
  /// An entity that is already selected moves to the end, and so becomes active.
  Add,
  Toggle,
  Remove,
};

/// An ordered set of entities whose last is the active one, or the grid.
class SelectionModel {
 public:
  SceneTarget target() const;
  /// In the order of selection. Scene::topmost() gives the roots among them.
  std::span<const EntityId> entities() const { return entities_; }
  /// None when no entity is selected.
  EntityId active() const { return entities_.empty() ? EntityId{} : entities_.back(); }
  /// Takes constant time.
  bool contains(EntityId entity) const {
    return entity && entity.index < generations_.size() &&
           generations_[entity.index] == entity.generation;
  }
  Revision revision() const { return revision_; }

  /// Each returns whether the selection changed. An entity listed twice counts once.
  bool select(std::span<const EntityId> entities, SelectMode mode = SelectMode::Replace);
  bool select_grid();

 private:
  void mark(EntityId entity, bool selected);

  std::vector<EntityId> entities_;
  std::vector<std::uint32_t> generations_;
  bool grid_ = false;
  Revision revision_ = 0;
};

}  // namespace zui
