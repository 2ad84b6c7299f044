#pragma once

#include <any>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/base/trs.hpp>
#include <zui/editor_session/components.hpp>
#include <zui/editor_session/entity.hpp>
#include <zui/render_data/scene_view.hpp>

namespace zui {

namespace detail {
struct SceneData;
struct RemovedData;
}  // namespace detail

class EntityRange;

/// A place in the hierarchy.
struct Placement {
  /// None makes a root.
  EntityId parent{};
  /// The child of `parent` to go in front of. None goes last.
  EntityId before{};

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// What a new entity starts with. It goes last among its siblings.
struct EntityOptions {
  std::string name{};
  EntityId parent{};
  Trs local{};
  MeshId mesh = MeshId::None;
  /// For loaders. None takes the next free number.
  NodeNumber node = NodeNumber::None;
};

/// Each grows when that side of a scene changes. In an EditorSession they also grow on a load.
struct SceneRevisions {
  /// Entities were added, removed, reparented or reordered.
  Revision structure = 0;
  Revision names = 0;
  Revision transforms = 0;
  /// Any component but a name or a transform.
  Revision components = 0;
  /// Hidden and locked.
  Revision flags = 0;
  Revision assets = 0;
  Revision grid = 0;

  friend bool operator==(const SceneRevisions&, const SceneRevisions&) = default;
};

/// Entities taken out of a scene, with all that Scene::restore() needs to put them back.
class RemovedEntities {
 public:
  RemovedEntities();
  RemovedEntities(RemovedEntities&&) noexcept;
  RemovedEntities& operator=(RemovedEntities&&) noexcept;
  ~RemovedEntities();

  /// How many entities it holds, and roughly how much memory.
  std::size_t size() const;
  std::size_t bytes() const;

 private:
  friend class Scene;
  std::unique_ptr<detail::RemovedData> data_;
};

/// Entities in an ordered hierarchy, with their components and the assets that they share.
///
/// A Scene is a plain value with no history: build one on any thread, then move it into an
/// EditorSession. Reading an entity that it does not contain gives a default, and writing one does
/// nothing. Views and pointers into it last until the next change.
class Scene {
 public:
  explicit Scene(ComponentRegistry registry = {});
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;
  ~Scene();

  /// An independent copy with the same IDs. Assets are shared.
  Scene clone() const;
  const SceneRevisions& revisions() const;

  // Entities

  std::size_t size() const;
  bool contains(EntityId entity) const;
  /// Makes room for `count` more entities.
  void reserve(std::size_t count);
  /// Gives none if the parent is not in the scene or the node number is in use.
  EntityId create(EntityOptions options = {});
  /// Copies `entity` and its descendants, components included, and puts the copy right after it.
  EntityId duplicate(EntityId entity);
  /// Removes the entities and their descendants.
  RemovedEntities remove(std::span<const EntityId> entities);
  /// Puts them back with the same IDs, numbers and places. Everything that was created or
  /// reparented since must have been undone; if it was not, this fails and changes nothing.
  Result<> restore(RemovedEntities&& removed);

  // Node numbers

  NodeNumber node(EntityId entity) const;
  /// For a duplicate, the number of the original, which is never a duplicate itself. Else None.
  NodeNumber copied_from(EntityId entity) const;
  /// The entity with that number now, or none.
  EntityId find(NodeNumber node) const;
  /// The first entity in tree order with that name, or none. It searches the whole scene.
  EntityId find(std::string_view name) const;
  /// Keeps the numbers below `count` for a file's nodes, whether or not they become entities.
  void reserve_nodes(std::size_t count);
  /// One more than the highest number ever used or reserved.
  std::size_t node_count() const;

  // Hierarchy. Wherever a parent is expected, none stands for the top level.

  EntityId parent(EntityId entity) const;
  EntityId first_child(EntityId parent) const;
  EntityId next_sibling(EntityId entity) const;
  EntityId previous_sibling(EntityId entity) const;
  EntityRange children(EntityId parent) const;
  EntityRange roots() const;
  /// `root` and its descendants in tree order: each parent, then its children.
  EntityRange subtree(EntityId root) const;
  /// Every entity, in tree order.
  EntityRange entities() const;
  /// Whether `entity` is `root` or one of its descendants.
  bool is_within(EntityId entity, EntityId root) const;
  /// Those of `entities` that have no ancestor among them, once each, in the order given.
  std::vector<EntityId> topmost(std::span<const EntityId> entities) const;
  /// Moves `entity`, keeping its local transform. Refuses a cycle.
  Result<> place(EntityId entity, Placement placement);

  // Components

  std::string_view name(EntityId entity) const;
  /// The name, or "Node 7" for an entity with none.
  std::string display_name(EntityId entity) const;
  void set_name(EntityId entity, std::string name);
  /// The identity for an entity with no transform.
  const Trs& local(EntityId entity) const;
  void set_local(EntityId entity, const Trs& local);
  MeshId mesh(EntityId entity) const;

  /// The built-in or registered component `T`, or null.
  template <class T>
  const T* get(EntityId entity) const {
    if constexpr (std::is_same_v<T, NameComponent> || std::is_same_v<T, Trs> ||
                  std::is_same_v<T, MeshComponent>) {
      return find_dense(entity, std::type_identity<T>{});
    } else {
      return std::any_cast<T>(find_sparse(entity, typeid(T)));
    }
  }
  /// Adds or replaces a component. False if `T` is not registered or the entity is gone.
  template <class T>
  bool set(EntityId entity, T value) {
    return set_component(entity, typeid(T), std::any(std::move(value)));
  }
  /// Takes a component away.
  template <class T>
  void erase(EntityId entity) {
    set_component(entity, typeid(T), {});
  }
  /// The entities that have a `T`, by node number. Quick for lights, cameras and your own kinds.
  template <class T>
  std::vector<EntityId> with() const {
    return with_component(typeid(T));
  }

  /// The same for code that does not know the type. An empty value is an absent component.
  std::any component(EntityId entity, const std::type_info& type) const;
  bool set_component(EntityId entity, const std::type_info& type, std::any value);
  std::vector<EntityId> with_component(const std::type_info& type) const;

  const ComponentRegistry& registry() const;
  ComponentRegistry& registry();
  /// The entity's registered components as text, in the order of registration.
  std::vector<ComponentText> component_texts(EntityId entity) const;
  /// Sets a registered component from its text. Fails for an unknown name or unreadable text.
  Result<> set_component_text(EntityId entity, const ComponentText& saved);

  // Editor state, which is no part of the document

  /// The entity's own flags.
  bool hidden(EntityId entity) const;
  bool locked(EntityId entity) const;
  void set_hidden(EntityId entity, bool hidden);
  void set_locked(EntityId entity, bool locked);

  // Assets and settings

  /// Never null. It is immutable: a change makes a new one.
  const std::shared_ptr<const SceneAssets>& assets() const;
  void set_assets(std::shared_ptr<const SceneAssets> assets);
  const SceneGridSettings& grid() const;
  void set_grid(const SceneGridSettings& grid);

  // Derived state, as of the last update(). An EditorSession's scene is always up to date.

  /// Runs the hierarchy system over the subtrees that changed. Nothing else writes derived state.
  void update();
  /// Local to world. The identity for none, so `world(parent(entity))` always works.
  glm::dmat4 world(EntityId entity) const;
  /// Whether neither the entity nor an ancestor is hidden or has an InvisibleComponent.
  bool visible(EntityId entity) const;
  /// Whether it is visible, and neither it nor an ancestor is locked.
  bool pickable(EntityId entity) const;
  /// The box around subtree(root), or the whole scene for none. An entity with no mesh counts as
  /// its origin. What an InvisibleComponent below `root` hides does not count.
  Bounds world_bounds(EntityId root = {}) const;
  /// The box around all the meshes, which a far light or camera does not stretch. With no mesh in
  /// the scene, it is world_bounds().
  Bounds content_bounds() const;
  /// Updates, then gives the scene for drawing, with no highlights.
  SceneSnapshot snapshot();

 private:
  friend struct detail::SceneData;
  const NameComponent* find_dense(EntityId entity, std::type_identity<NameComponent>) const;
  const Trs* find_dense(EntityId entity, std::type_identity<Trs>) const;
  const MeshComponent* find_dense(EntityId entity, std::type_identity<MeshComponent>) const;
  const std::any* find_sparse(EntityId entity, const std::type_info& type) const;

  std::unique_ptr<detail::SceneData> data_;
};

/// A walk over part of a scene, for a range-for. The hierarchy must not change during it.
class EntityRange {
 public:
  EntityRange begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  EntityId operator*() const { return current_; }
  EntityRange& operator++();
  bool operator==(std::default_sentinel_t) const { return !current_; }
  std::vector<EntityId> to_vector() const;

 private:
  friend class Scene;
  EntityRange(const detail::SceneData& scene, EntityId first, EntityId root, bool deep)
      : scene_(&scene), current_(first), root_(root), deep_(deep) {}

  const detail::SceneData* scene_;
  EntityId current_;
  EntityId root_;
  bool deep_;
};

}  // namespace zui
