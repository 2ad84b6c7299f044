#pragma once

#include <any>
#include <cstddef>
#include <memory>
#include <typeinfo>
#include <utility>
#include <vector>

#include <zui/editor_session/scene.hpp>

namespace zui {

/// A change to a scene that can be taken back. Derive from it to add a kind of your own.
///
/// apply() and revert() alternate, starting with apply(), and each meets the scene exactly as the
/// other left it.
class Operation {
 public:
  virtual ~Operation() = default;
  /// Makes the whole change, or fails and makes none of it. Only the first call may fail.
  virtual Result<> apply(Scene& scene) = 0;
  /// Puts back every bit that apply() changed.
  virtual void revert(Scene& scene) = 0;
  /// Roughly the most memory that it holds, which counts against the history's budget.
  virtual std::size_t bytes() const = 0;
  /// Asked after apply(). An operation that changed nothing is not recorded.
  virtual bool changed() const { return true; }
};

/// Gives each entity the component `value`, or takes the `type` away when `value` is empty.
std::unique_ptr<Operation> set_component(std::vector<EntityId> entities, const std::type_info& type,
                                         std::any value);

/// Gives each entity a built-in or registered component.
template <class T>
std::unique_ptr<Operation> set_component(std::vector<EntityId> entities, T value) {
  return set_component(std::move(entities), typeid(T), std::any(std::move(value)));
}

/// Takes a component from each entity.
template <class T>
std::unique_ptr<Operation> erase_component(std::vector<EntityId> entities) {
  return set_component(std::move(entities), typeid(T), {});
}

/// Replaces one of the scene's materials.
std::unique_ptr<Operation> set_material(MaterialId id, Material material);

/// Appends `added` to the scene's tables. Its IDs must already be those of the joined tables.
std::unique_ptr<Operation> add_assets(SceneAssets added);

/// The SceneSetting operation: replaces the grid. Refuses settings that cannot be drawn.
std::unique_ptr<Operation> set_grid(const SceneGridSettings& grid);

}  // namespace zui
