#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/gizmo/settings.hpp>
#include <zui/gizmo/target.hpp>

#include "handles/layout.hpp"

namespace zui::gizmo::detail {

/// Local transforms that a selection and a drag share, where each would hold the same values.
using SharedLocals = std::shared_ptr<std::vector<Trs>>;

/// A list that holds each run of equal values once.
template <class T>
class Runs {
 public:
  const T& operator[](std::size_t index) const { return values_[runs_[index]]; }
  void push_back(const T& value) {
    if (values_.empty() || values_.back() != value) values_.push_back(value);
    runs_.push_back(static_cast<std::uint32_t>(values_.size() - 1));
  }
  void clear(std::size_t room) {
    values_.clear();
    runs_.clear();
    runs_.reserve(room);
  }

 private:
  std::vector<T> values_{};
  std::vector<std::uint32_t> runs_{};
};

/// The gizmo's copy of the targets, with their roots and pivots worked out once. It keeps them by
/// column, since siblings have most of a Target in common.
class Selection {
 public:
  using Index = std::uint32_t;
  using Source = FunctionRef<Target(std::size_t)>;

  /// On failure the selection is empty.
  Result<> assign(std::size_t count, Source target, const HostScene& scene);
  bool has_same_ids(std::size_t count, Source target) const;

  /// Gives these targets new local transforms, and carries their selected descendants along.
  /// IDs that are not among the roots are passed over. `locals` must not change afterwards.
  void store(std::span<const TargetId> ids, const SharedLocals& locals);

  bool empty() const { return ids_.empty(); }
  bool is_grid() const { return grid_; }
  TargetId id(Index index) const { return ids_[index]; }
  const Trs& local(Index index) const { return (*locals_)[index]; }
  const glm::dmat4& parent_world(Index index) const { return parent_worlds_[index]; }
  const Bounds& bounds(Index index) const { return bounds_[index]; }
  glm::dvec3 origin(Index index) const {
    return parent_world(index) * glm::dvec4(local(index).translation, 1);
  }
  /// The targets with no selected ancestor, in order, and their transforms, which never change.
  std::span<const Index> roots() const { return roots_; }
  SharedLocals root_locals() const;

  /// These two need a target.
  Placement placement(const Settings& settings) const;
  /// Whether each root scales along its own axes, rather than all along the gizmo's.
  bool scales_on_own_axes(const Settings& settings) const;

 private:
  Index active() const { return static_cast<Index>(ids_.size() - 1); }
  std::optional<Index> index_of(TargetId id) const;
  Result<> read_targets(std::size_t count, Source target);
  Result<> index_targets();
  Result<> find_roots(const HostScene& scene);
  void carry_along(FunctionRef<const Trs*(Index)> new_local);
  glm::dmat3 own_axes(Index index) const;
  void measure();

  std::vector<TargetId> ids_{};
  SharedLocals locals_{};
  Runs<TargetId> parents_{};
  Runs<glm::dmat4> parent_worlds_{};
  Runs<Bounds> bounds_{};
  bool grid_ = false;
  std::vector<Index> by_id_{};
  std::vector<Index> roots_{};
  /// For each target, the root that carries it, which may be itself.
  std::vector<Index> root_of_{};
  glm::dvec3 median_{0};
  glm::dvec3 bounds_center_{0};
  glm::dmat3 active_axes_{1};
  glm::dmat3 first_root_axes_{1};
};

}  // namespace zui::gizmo::detail
