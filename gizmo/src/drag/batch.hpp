#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drag/selection.hpp"
#include "handles/layout.hpp"
#include "math/linear.hpp"

namespace zui::gizmo::detail {

/// The whole of a drag so far. Each operation reads only its own fields.
struct Change {
  /// A move's distances along the gizmo's axes.
  glm::dvec3 distances{0};
  /// A turn, counter-clockwise about a unit axis of the world.
  glm::dvec3 axis{0, 0, 1};
  double degrees = 0;
  double ratio = 1;

  friend bool operator==(const Change&, const Change&) = default;
};

inline constexpr double least_ratio = 0.01;

/// Turns a change into new local transforms for the roots of a selection, always starting from
/// their values at the press. Whatever does not depend on the change is worked out once.
class Batch {
 public:
  Result<> capture(const Selection& selection, const Settings& settings, Handle handle);

  /// Whether a TRS would be off the exact result of `change` for any root.
  bool shears(const Change& change) const;
  /// These two rewrite after(), and say whether it differs from what it was.
  bool preview(const Change& change);
  bool restore();

  std::span<const TargetId> ids() const { return ids_; }
  std::span<const Trs> before() const { return before_; }
  std::span<const Trs> after() const { return after_; }
  bool changed() const { return before_ != after_; }

 private:
  struct Parent {
    glm::dmat3 linear{1};
    LinearParts parts{};
  };
  struct Root {
    /// For a turn, the way from the pivot in the world. For a scale, how far the local translation
    /// goes for each unit that the ratio gains. Zero on the pivot.
    glm::dvec3 lever{0};
    /// For a turn about its own axis, that axis in the world. For a scale, the squared share of
    /// each of its own axes that lies in the directions being scaled.
    glm::dvec3 own{0};
    std::uint32_t parent = 0;
  };

  void prepare_scale(Root& root, const Trs& local, bool own_axes) const;
  glm::dvec3 turn_axis(const Root& root, const Change& change) const {
    return turns_on_own_axes_ ? root.own : change.axis;
  }
  bool turn_shears(const Change& change) const;
  bool move(const Change& change);
  bool turn(const Change& change);
  bool scale(double ratio);

  const HandleInfo* info_ = nullptr;
  glm::dmat3 axes_{1};
  bool turns_on_own_axes_ = false;
  std::vector<TargetId> ids_{};
  std::vector<Trs> before_{};
  std::vector<Trs> after_{};
  std::vector<Root> roots_{};
  /// Neighbouring roots with the same parent matrix share an entry.
  std::vector<Parent> parents_{};
};

}  // namespace zui::gizmo::detail
