#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drag/selection.hpp"
#include "handles/layout.hpp"
#include "math/linear.hpp"

namespace zui::gizmo::detail {

/// The whole of a drag so far. Each motion reads only its own fields.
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

  /// Gives back the memory of the last capture, which must be repeated before any other call.
  void release() {
    if (before_) *this = {};
  }

  std::span<const TargetId> ids() const { return ids_; }
  std::span<const Trs> before() const { return *before_; }
  std::span<const Trs> after() const { return *after_; }
  /// The same values. Neither is written again once the drag has ended.
  const SharedLocals& shared_before() const { return before_; }
  const SharedLocals& shared_after() const { return after_; }
  bool changed() const { return *before_ != *after_; }

 private:
  /// Neighbouring roots, from `first` up to `end`, with the same parent matrix.
  struct Family {
    glm::dmat3 linear{1};
    LinearParts parts{};
    std::size_t first = 0;
    std::size_t end = 0;
  };

  void prepare_scale(const Family& family, const Trs& local, bool own_axes);
  bool turn_shears(const Change& change) const;
  bool move(const Change& change);
  bool turn(const Change& change);
  bool turn_range(std::size_t first, std::size_t end, const glm::dquat& rotation,
                  const glm::dmat3& shift);
  bool scale(double ratio);

  const HandleInfo* info_ = nullptr;
  glm::dmat3 axes_{1};
  bool turns_on_own_axes_ = false;
  /// One root in local space: the drag is an edit of its own channel, whatever its parent.
  bool always_exact_ = false;
  std::vector<Family> families_{};
  // The rest are by root.
  std::vector<TargetId> ids_{};
  SharedLocals before_{};
  SharedLocals after_{};
  /// For a turn, the way from the pivot in the world. For a scale, how far the local translation
  /// goes for each unit that the ratio gains. Zero on the pivot. A move has none.
  std::vector<glm::dvec3> levers_{};
  /// For a turn about its own axis, that axis in the world. For a scale, the squared share of each
  /// of its own axes that lies in the directions being scaled. Otherwise there are none.
  std::vector<glm::dvec3> own_{};
};

}  // namespace zui::gizmo::detail
