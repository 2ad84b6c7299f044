#pragma once

#include <cstdint>
#include <optional>

#include <zui/base/trs.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo {

/// The caller's ID for an object, such as an index, an entity or an address. Zero is valid.
enum class TargetId : std::uint64_t { None = ~std::uint64_t{0} };

/// What a target is. A Grid must be the only target, and is never scaled. It moves and rotates on
/// its own axes in either Space, and its X, Y and Z handles are labelled U, N and V.
enum class TargetKind : std::uint8_t { Object, Grid };

/// One selected object.
struct Target {
  TargetId id{};  ///< Must differ from every other target's.
  /// Its parent, or its nearest selected ancestor, which makes HostScene::parent_of() unnecessary.
  TargetId parent = TargetId::None;
  Trs local{};                 ///< Its transform relative to its direct parent.
  glm::dmat4 parent_world{1};  ///< The world matrix of its direct parent.
  /// In world space, with its descendants, for Pivot::Bounds. Default: its origin.
  Bounds bounds{};
  TargetKind kind = TargetKind::Object;  ///< An object or the grid.
};

/// Which meshes to search: those that move with the drag, or all the others.
enum class Among : std::uint8_t { Selected, Unselected };

/// The gizmo's queries about the rest of the caller's scene. Override any of them, or none.
class HostScene {
 public:
  virtual ~HostScene() = default;

  /// Returns the parent of an unselected object. The gizmo uses it to find targets that descend
  /// from another target through unselected objects.
  virtual TargetId parent_of(TargetId /*id*/) const { return TargetId::None; }

  /// Returns the world position of the vertex that is nearest to `pointer` on the screen.
  virtual std::optional<glm::dvec3> nearest_vertex(const View& /*view*/, Vec2d /*pointer*/,
                                                   Among /*among*/) const {
    return std::nullopt;
  }

  /// Returns the first point at which `ray` hits an unselected mesh.
  virtual std::optional<glm::dvec3> surface_hit(const ScreenRay& /*ray*/) const {
    return std::nullopt;
  }
};

}  // namespace zui::gizmo
