#pragma once

#include <optional>
#include <span>

#include "session/tree_edit.hpp"

namespace zui::detail {

/// How an entity is to stand in a parent.
struct Refit {
  EntityId entity{};
  Placement place{};
  /// Nothing leaves its transform as it is.
  std::optional<Trs> local{};
  /// The transform of a helper, if it needs one. That then takes `place`.
  std::optional<Trs> helper{};
  /// A free number for a new helper to take. It is filled in with the one that it took.
  NodeNumber helper_node = NodeNumber::None;
};

/// Whether nothing can be placed by way of this matrix's inverse.
bool is_singular(const glm::dmat4& matrix);

/// Plans to put `entity` at `place`, whose parent is at `parent`, so that at all times it is as it
/// would be under a parent with the world axes `axes`, with its origin at rest on `origin`.
/// Its keys follow its transform, so this takes a helper only where there would be shear.
Result<Refit> plan_refit(const Scene& scene, EntityId entity, Placement place,
                         const glm::dmat4& parent, const glm::dmat3& axes,
                         const glm::dvec3& origin);

/// Carries the plans out, and removes the helpers that this leaves empty.
Result<> refit(Scene& scene, std::span<Refit> plans, TreeEdit& edit);

}  // namespace zui::detail
