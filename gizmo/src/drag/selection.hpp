#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <zui/gizmo/settings.hpp>
#include <zui/gizmo/target.hpp>

#include "handles/layout.hpp"

namespace zui::gizmo::detail {

inline glm::dvec3 world_origin(const Target& target) {
  return target.parent_world * glm::dvec4(target.local.translation, 1);
}

/// The gizmo's copy of the targets, with their roots and pivots worked out once.
class Selection {
 public:
  /// On failure the selection is empty.
  Result<> assign(std::span<const Target> targets, const Scene& scene);
  bool has_same_ids(std::span<const Target> targets) const;

  /// Gives these targets new local transforms, and carries their selected descendants along.
  /// IDs that are not among the roots are passed over.
  void store(std::span<const TargetId> ids, std::span<const Trs> locals);

  bool empty() const { return targets_.empty(); }
  bool is_grid() const { return !empty() && targets_.back().kind == TargetKind::Grid; }
  std::span<const Target> targets() const { return targets_; }
  /// The indices of the targets with no selected ancestor, in order.
  std::span<const std::size_t> roots() const { return roots_; }

  /// These two need a target.
  Placement placement(const Settings& settings) const;
  /// Whether each root scales along its own axes, rather than all along the gizmo's.
  bool scales_on_own_axes(const Settings& settings) const;

 private:
  struct Entry {
    TargetId id{};
    std::size_t index = 0;
  };

  std::optional<std::size_t> index_of(TargetId id) const;
  Result<> index_targets();
  Result<> find_roots(const Scene& scene);
  void measure();

  std::vector<Target> targets_{};
  /// Sorted by ID.
  std::vector<Entry> entries_{};
  std::vector<std::size_t> roots_{};
  /// For each target, the index of the root that carries it, which may be its own.
  std::vector<std::size_t> root_of_{};
  glm::dvec3 median_{0};
  glm::dvec3 bounds_center_{0};
  glm::dmat3 active_axes_{1};
  glm::dmat3 first_root_axes_{1};
};

}  // namespace zui::gizmo::detail
