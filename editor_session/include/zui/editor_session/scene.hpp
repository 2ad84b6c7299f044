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
  EntityId parent{};  ///< Default: the top level.
  EntityId before{};  ///< The sibling to go in front of. Default: goes last.

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// The initial state of a new entity, which goes last among its siblings.
struct EntityOptions {
  std::string name{};                  ///< Default: unnamed.
  EntityId parent{};                   ///< Default: the top level.
  Trs local{};                         ///< Default: the identity.
  MeshId mesh = MeshId::None;          ///< Default: no mesh.
  NodeNumber node = NodeNumber::None;  ///< For loaders. Default: the next free number.
};

/// Counters that increase when a part of a scene changes, and in an EditorSession also on a load.
struct SceneRevisions {
  Revision structure = 0;   ///< Entities were added, removed, reparented or reordered.
  Revision names = 0;       ///< A name changed.
  Revision transforms = 0;  ///< A local transform changed.
  Revision components = 0;  ///< Any other component changed.
  Revision flags = 0;       ///< An entity's hidden or locked flag changed.
  Revision assets = 0;      ///< The meshes or materials changed.
  Revision grid = 0;        ///< The grid's settings changed.

  friend bool operator==(const SceneRevisions&, const SceneRevisions&) = default;
};

/// Entities removed from a scene, with everything that Scene::restore() needs to put them back.
class RemovedEntities {
 public:
  RemovedEntities();
  RemovedEntities(RemovedEntities&&) noexcept;
  RemovedEntities& operator=(RemovedEntities&&) noexcept;
  ~RemovedEntities();

  std::size_t size() const;   ///< The number of entities.
  std::size_t bytes() const;  ///< Their approximate memory use.

 private:
  /// Entities in an ordered hierarchy, with their components and the assets that they share.
  ///
  /// A Scene is a plain value with no undo history: build one on any thread, then move it into an
  /// EditorSession. For an entity that is not in the scene, getters return a default and setters do
  /// nothing. Views and pointers into a scene are valid until its next change.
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
  /// Adds an entity. Returns no entity if the parent is missing or the node number is taken.
  EntityId create(EntityOptions options = {});
  /// Copies `entity` and its descendants, components included, and puts the copy right after it.
  EntityId duplicate(EntityId entity);
  /// Removes the entities and their descendants.
  RemovedEntities remove(std::span<const EntityId> entities);
  /// Puts removed entities back, with the same IDs, node numbers and places. If anything created or
  /// reparented since has not been undone, this fails and changes nothing.
  Result<> restore(RemovedEntities&& removed);

  // Node numbers

  NodeNumber node(EntityId entity) const;
  /// For a duplicate, returns the node number of its first original. Otherwise returns None.
  NodeNumber copied_from(EntityId entity) const;
  /// Returns the entity that has this node number, or no entity.
  EntityId find(NodeNumber node) const;
  /// Returns the first entity in tree order with this name, or no entity. It is a linear search.
  EntityId find(std::string_view name) const;
  /// Reserves the numbers below `count` for a file's nodes, whether or not they become entities.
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
  /// Returns those of `entities` that have no ancestor in the list, once each, in the order given.
  std::vector<EntityId> topmost(std::span<const EntityId> entities) const;
  /// Reparents or reorders `entity`, keeping its local transform. It refuses a cycle.
  Result<> place(EntityId entity, Placement placement);

  // Components

  std::string_view name(EntityId entity) const;
  /// The name, or "Node 7" for an entity with none.
  std::string display_name(EntityId entity) const;
  void set_name(EntityId entity, std::string name);
  /// The transform relative to the parent. It is the identity for an entity that has none.
  const Trs& local(EntityId entity) const;
  void set_local(EntityId entity, const Trs& local);
  MeshId mesh(EntityId entity) const;

  /// Returns the entity's built-in or registered component `T`, or null.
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
  /// Removes a component.
  template <class T>
  void erase(EntityId entity) {
    set_component(entity, typeid(T), {});
  }
  /// Lists the entities with a `T` by node number. Fast for lights, cameras and your types.
  template <class T>
  std::vector<EntityId> with() const {
    return with_component(typeid(T));
  }

  /// Like get(), for a type known only at run time. An empty value means no such component.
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

  /// The entity's own flag. See visible() and pickable() for the inherited state.
  bool hidden(EntityId entity) const;
  bool locked(EntityId entity) const;
  void set_hidden(EntityId entity, bool hidden);
  void set_locked(EntityId entity, bool locked);

  // Assets and settings

  /// The meshes and materials, never null. They are immutable, so a change replaces the pointer.
  const std::shared_ptr<const SceneAssets>& assets() const;
  void set_assets(std::shared_ptr<const SceneAssets> assets);
  const SceneGridSettings& grid() const;
  void set_grid(const SceneGridSettings& grid);

  // Derived state, as of the last update(). An EditorSession's scene is always up to date.

  /// Recomputes derived state, such as world transforms, for the subtrees that changed.
  void update();
  /// The local-to-world matrix. No entity gives the identity, so `world(parent(e))` always works.
  glm::dmat4 world(EntityId entity) const;
  /// Whether neither the entity nor an ancestor is hidden or has an InvisibleComponent.
  bool visible(EntityId entity) const;
  /// Whether it is visible, and neither it nor an ancestor is locked.
  bool pickable(EntityId entity) const;
  /// The bounding box of `subtree(root)`, or by default of the whole scene. An entity with no mesh
  /// counts as its origin. Entities hidden by an InvisibleComponent below `root` do not count.
  Bounds world_bounds(EntityId root = {}) const;
  /// The bounding box of all meshes, without lights and cameras. With no mesh, it is
  /// world_bounds().
  Bounds content_bounds() const;
  /// Calls update(), and returns the scene for drawing, with no highlights.
  SceneSnapshot snapshot();

 private:
  friend struct detail::SceneData;
  const NameComponent* find_dense(EntityId entity, std::type_identity<NameComponent>) const;
  const Trs* find_dense(EntityId entity, std::type_identity<Trs>) const;
  const MeshComponent* find_dense(EntityId entity, std::type_identity<MeshComponent>) const;
  const std::any* find_sparse(EntityId entity, const std::type_info& type) const;

  std::unique_ptr<detail::SceneData> data_;
};

/// Iterates over part of a scene in a range-for. The hierarchy must not change during the loop.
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
