#pragma once

#include <cstdint>
#include <optional>

#include <zui/base/trs.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo {

/// The caller's own name for an object: an index, an entity or an address. Zero is a valid one.
enum class TargetId : std::uint64_t { None = ~std::uint64_t{0} };

/// A grid is selected alone and is never scaled. It moves and turns on its own axes in either
/// space, and its x, y and z handles are lettered U, N and V.
enum class TargetKind : std::uint8_t { Object, Grid };

/// One selected object.
struct Target {
  TargetId id{};
  /// Its parent; or its nearest selected ancestor, which saves implementing HostScene::parent_of.
  TargetId parent = TargetId::None;
  Trs local{};
  /// The world matrix of its direct parent.
  glm::dmat4 parent_world{1};
  /// In world space, with its descendants. Only Pivot::Bounds reads it. Empty means its origin.
  Bounds bounds{};
  TargetKind kind = TargetKind::Object;
};

/// The meshes that a drag carries along, or all the others.
enum class Among : std::uint8_t { Selected, Unselected };

/// What the gizmo may ask about the rest of the caller's scene. Override any of these, or none.
class HostScene {
 public:
  virtual ~HostScene() = default;

  /// The parent of an object that is not selected. It finds the targets that descend from another
  /// target through unselected objects.
  virtual TargetId parent_of(TargetId /*id*/) const { return TargetId::None; }

  /// The world position of the vertex that shows nearest to `pointer`.
  virtual std::optional<glm::dvec3> nearest_vertex(const View& /*view*/, Vec2d /*pointer*/,
                                                   Among /*among*/) const {
    return std::nullopt;
  }

  /// Where `ray` first meets an unselected mesh.
  virtual std::optional<glm::dvec3> surface_hit(const ScreenRay& /*ray*/) const {
    return std::nullopt;
  }
};

}  // namespace zui::gizmo
