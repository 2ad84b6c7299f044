#pragma once

#include <any>
#include <cstddef>
#include <memory>
#include <typeinfo>
#include <utility>
#include <vector>

#include <zui/editor_session/scene.hpp>

namespace zui {

/// An undoable change to a scene. Derive from it to add your own. Calls to apply() and revert()
/// alternate, starting with apply(), and each finds the scene exactly as the other left it.
class Operation {
 public:
  virtual ~Operation() = default;
  /// Makes the whole change, or fails and makes none of it. Only the first call may fail.
  virtual Result<> apply(Scene& scene) = 0;
  /// Restores exactly what apply() changed.
  virtual void revert(Scene& scene) = 0;
  /// Estimates the most memory that the operation holds, for the history's budget.
  virtual std::size_t bytes() const = 0;
  /// Called after apply(). If it returns false, no undo step is recorded.
  virtual bool changed() const { return true; }
};

/// Makes an operation that sets a component on each entity, or removes `type` if `value` is empty.
std::unique_ptr<Operation> set_component(std::vector<EntityId> entities, const std::type_info& type,
                                         std::any value);

/// Makes an operation that sets a built-in or registered component on each entity.
template <class T>
std::unique_ptr<Operation> set_component(std::vector<EntityId> entities, T value) {
  return set_component(std::move(entities), typeid(T), std::any(std::move(value)));
}

/// Makes an operation that removes a component from each entity.
template <class T>
std::unique_ptr<Operation> erase_component(std::vector<EntityId> entities) {
  return set_component(std::move(entities), typeid(T), {});
}

/// Makes an operation that replaces one of the scene's materials.
std::unique_ptr<Operation> set_material(MaterialId id, Material material);

/// Makes an operation that appends assets. IDs inside `added` must already index the joined tables.
std::unique_ptr<Operation> add_assets(SceneAssets added);

/// Makes an operation that replaces the grid. It fails for settings that cannot be drawn.
std::unique_ptr<Operation> set_grid(const SceneGridSettings& grid);

}  // namespace zui
