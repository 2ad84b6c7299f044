#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <zui/editor_session/entity.hpp>

namespace zui {

/// What kind of thing is selected. The grid is always selected alone.
enum class SceneTarget : std::uint8_t { None, Entities, Grid };

/// How newly selected entities combine with the current selection.
enum class SelectMode : std::uint8_t {
  Replace,
  Add,  ///< An entity that is already selected moves to the end, and so becomes active.
  Toggle,
  Remove,
};

/// The selection: either the grid, or an ordered set of entities whose last is the *active* one.
class SelectionModel {
 public:
  SceneTarget target() const;
  /// The entities, in the order of selection. Scene::topmost() finds the roots among them.
  std::span<const EntityId> entities() const { return entities_; }
  /// The last selected entity, or no entity.
  EntityId active() const { return entities_.empty() ? EntityId{} : entities_.back(); }
  /// Whether `entity` is selected. It takes constant time.
  bool contains(EntityId entity) const {
    return entity && entity.index < generations_.size() &&
           generations_[entity.index] == entity.generation;
  }
  Revision revision() const { return revision_; }

  /// Returns whether the selection changed, as select_grid() does. Repeated entities count once.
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
