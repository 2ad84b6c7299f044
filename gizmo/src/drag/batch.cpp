#include "drag/batch.hpp"

#include <algorithm>

namespace zui::gizmo::detail {
namespace {

constexpr double shear_tolerance = 1e-5;
/// Relative sizes below this are rounding noise.
constexpr double noise = 2e-15;

/// `a + b`, which keeps every bit of `a`, the sign of zero too, wherever `b` is zero.
glm::dvec3 plus(const glm::dvec3& a, const glm::dvec3& b) {
  // Zero less either zero is +0, and taking +0 away changes nothing. It needs no branch.
  return a - (glm::dvec3(0) - b);
}

glm::dvec3 without_noise(glm::dvec3 v, double size) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(v[i]) <= noise * size) v[i] = 0;
  }
  return v;
}

glm::dvec3 lever_of(const Selection& selection, Selection::Index root, const glm::dvec3& pivot) {
  const glm::dvec3 origin = selection.origin(root);
  const Bounds& bounds = selection.bounds(root);
  const double extent = bounds.empty() ? 0 : largest(bounds.max - origin);
  return without_noise(origin - pivot, largest(origin) + extent);
}

/// How far a turn about the unit `axis` displaces `point`.
glm::dvec3 displacement(const glm::dvec3& axis, SinCos angle, const glm::dvec3& point) {
  const glm::dvec3 across = glm::cross(axis, point);
  return across * angle.sin + glm::cross(axis, across) * (1 - angle.cos);
}

/// A world axis of rotation as the parent's orthonormal part sees it. A mirror reverses it.
glm::dvec3 local_axis(const LinearParts& parent, const glm::dvec3& axis) {
  return axis * parent.orthonormal * parent.handedness;
}

/// The length that a unit axis takes on when `share` of its square is scaled by `ratio`.
double stretched(double share, double ratio) {
  if (share == 0) return 1;
  return share == 1 ? std::abs(ratio) : std::sqrt(1 - share + ratio * ratio * share);
}

/// A sign for each axis. Scaling `count` directions by a negative ratio reverses as many axes:
/// those with the largest `shares`.
glm::dvec3 mirror_signs(const glm::dvec3& shares, int count) {
  glm::dvec3 signs{1};
  for (int i = 0; i < 3; ++i) {
    int ahead = 0;
    for (int j = 0; j < 3; ++j) {
      if (shares[j] > shares[i] || (shares[j] == shares[i] && j < i)) ++ahead;
    }
    if (ahead < count) signs[i] = -1;
  }
  return signs;
}

/// Once something `differs`, nothing more is compared.
template <class T>
void assign(T& target, const T& value, bool& differs) {
  if (!differs) differs = target != value;
  target = value;
}

}  // namespace

Result<> Batch::capture(const Selection& selection, const Settings& settings, Handle handle) {
  *this = {};
  info_ = &info_of(handle);
  const Motion motion = info_->motion;
  if (motion == Motion::Scale && selection.is_grid()) {
    return fail("The grid cannot be scaled.");
  }
  const Placement placement = selection.placement(settings);
  if (!in_range(placement.pivot)) return fail("The pivot is not finite, or is beyond 1e50.");
  const bool individual = settings.pivot == Pivot::Individual;
  const bool scales_on_own_axes = selection.scales_on_own_axes(settings);
  axes_ = placement.axes_for(motion);
  turns_on_own_axes_ = individual && settings.space == Space::Local && info_->form == Form::Ring;

  const std::size_t count = selection.roots().size();
  always_exact_ = count == 1 && settings.space == Space::Local;
  ids_.reserve(count);
  if (motion != Motion::Move) levers_.reserve(count);
  if (motion == Motion::Scale || turns_on_own_axes_) own_.reserve(count);
  for (const Selection::Index root : selection.roots()) {
    const glm::dmat3 linear(selection.parent_world(root));
    if (families_.empty() || families_.back().linear != linear) {
      families_.push_back({linear, split(linear), ids_.size()});
    }
    Family& family = families_.back();
    if (family.parts.singular) {
      return fail("A parent is scaled flat, or nearly so, and nothing under it can be dragged.");
    }
    ids_.push_back(selection.id(root));
    family.end = ids_.size();
    if (motion == Motion::Move) continue;
    levers_.push_back(individual ? glm::dvec3(0) : lever_of(selection, root, placement.pivot));
    const Trs& local = selection.local(root);
    if (motion == Motion::Scale) prepare_scale(family, local, scales_on_own_axes);
    if (turns_on_own_axes_) {
      own_.push_back(family.parts.orthonormal * axes_of(local.rotation)[info_->axis]);
    }
  }
  before_ = selection.root_locals();
  after_ = std::make_shared<std::vector<Trs>>(*before_);
  return {};
}

// For the newest root.
void Batch::prepare_scale(const Family& family, const Trs& local, bool own_axes) {
  const glm::dvec3 mask{info_->spans(0), info_->spans(1), info_->spans(2)};
  const glm::dmat3 rotation = axes_of(local.rotation);
  glm::dvec3& lever = levers_.back();
  glm::dvec3& own = own_.emplace_back(mask);
  if (info_->form == Form::Center) {
    lever = family.parts.inverse * lever;
  } else if (own_axes) {
    lever = rotation * (mask * (family.parts.inverse * lever * rotation));
  } else {
    lever = family.parts.inverse * (axes_ * (mask * (lever * axes_)));
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 along = glm::normalize(family.linear * rotation[i]) * axes_;
      const double share = glm::dot(along * along, mask);
      own[i] = std::min(share, 1 - share) < noise ? std::round(share) : share;
    }
  }
}

bool Batch::shears(const Change& change) const {
  if (info_->motion == Motion::Move || always_exact_) return false;
  if (info_->motion == Motion::Rotate) return turn_shears(change);
  // The sine of the angle that an axis should swing through, and cannot, compared as squares.
  const double gain = change.ratio - 1;
  const double limit = shear_tolerance * shear_tolerance;
  const auto swings = [&](double share) {
    return gain * gain * share * (1 - share) > limit * (1 + gain * (change.ratio + 1) * share);
  };
  return std::ranges::any_of(
      own_, [&](const glm::dvec3& own) { return swings(own.x) || swings(own.y) || swings(own.z); });
}

bool Batch::turn_shears(const Change& change) const {
  const SinCos angle = sin_cos(change.degrees);
  const auto shears_about = [&](const Family& family, const glm::dvec3& axis) {
    const glm::dvec3 local = local_axis(family.parts, axis);
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 exact = family.parts.inverse * displacement(axis, angle, family.linear[i]);
      const glm::dvec3 applied = displacement(local, angle, glm::dmat3{1}[i]);
      if (glm::length(exact - applied) > shear_tolerance) return true;
    }
    return false;
  };
  return std::ranges::any_of(families_, [&](const Family& family) {
    if (family.parts.uniform) return false;
    if (!turns_on_own_axes_) return shears_about(family, change.axis);
    return std::ranges::any_of(std::span(own_).subspan(family.first, family.end - family.first),
                               [&](const glm::dvec3& axis) { return shears_about(family, axis); });
  });
}

bool Batch::preview(const Change& change) {
  switch (info_->motion) {
    case Motion::Move: return move(change);
    case Motion::Rotate: return turn(change);
    case Motion::Scale: break;
  }
  return scale(change.ratio);
}

bool Batch::restore() {
  const bool differed = changed();
  std::ranges::copy(before(), after_->begin());
  return differed;
}

bool Batch::move(const Change& change) {
  const glm::dvec3 world = axes_ * change.distances;
  const std::span<const Trs> from = before();
  const std::span<Trs> to = *after_;
  bool differs = false;
  for (const Family& family : families_) {
    glm::dvec3 local = family.parts.inverse * world;
    local = without_noise(local, largest(local));
    for (std::size_t i = family.first; i < family.end; ++i) {
      assign(to[i].translation, plus(from[i].translation, local), differs);
    }
  }
  return differs;
}

bool Batch::turn(const Change& change) {
  const double degrees = std::remainder(change.degrees, 360);
  if (degrees == 0) return restore();
  const SinCos angle = sin_cos(degrees);
  const SinCos half = sin_cos(degrees / 2);
  glm::dmat3 world{1};
  for (int i = 0; i < 3; ++i) world[i] = displacement(change.axis, angle, world[i]);

  bool differs = false;
  for (const Family& family : families_) {
    const glm::dmat3 shift = family.parts.inverse * world;
    const std::size_t together = turns_on_own_axes_ ? 1 : family.end - family.first;
    for (std::size_t first = family.first; first < family.end; first += together) {
      const glm::dvec3 axis = turns_on_own_axes_ ? own_[first] : change.axis;
      const glm::dquat rotation{half.cos, local_axis(family.parts, axis) * half.sin};
      differs = turn_range(first, first + together, rotation, shift) || differs;
    }
  }
  return differs;
}

// A large turn spends its time here, where calls cost as much as the arithmetic.
[[gnu::flatten]] bool Batch::turn_range(std::size_t first, std::size_t end,
                                        const glm::dquat& rotation, const glm::dmat3& shift) {
  const std::span<const Trs> from = before();
  const std::span<const glm::dvec3> levers = levers_;
  const std::span<Trs> to = *after_;
  bool differs = false;
  for (std::size_t i = first; i < end; ++i) {
    assign(to[i].rotation, rotation * from[i].rotation, differs);
    assign(to[i].translation, plus(from[i].translation, shift * levers[i]), differs);
  }
  return differs;
}

bool Batch::scale(double ratio) {
  if (ratio == 1) return restore();
  const std::span<const Trs> from = before();
  const std::span<Trs> to = *after_;
  bool differs = false;
  const int spanned = int{info_->spans(0)} + int{info_->spans(1)} + int{info_->spans(2)};
  for (std::size_t i = 0; i < from.size(); ++i) {
    glm::dvec3 factors{stretched(own_[i].x, ratio), stretched(own_[i].y, ratio),
                       stretched(own_[i].z, ratio)};
    if (ratio < 0) factors *= mirror_signs(own_[i], spanned);
    assign(to[i].scale, from[i].scale * factors, differs);
    assign(to[i].translation, plus(from[i].translation, levers_[i] * (ratio - 1)), differs);
  }
  return differs;
}

}  // namespace zui::gizmo::detail
