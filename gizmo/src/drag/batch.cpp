#include "drag/batch.hpp"

#include <algorithm>

namespace zui::gizmo::detail {
namespace {

constexpr double shear_tolerance = 1e-5;
/// Relative sizes below this are rounding noise.
constexpr double noise = 2e-15;

/// `a + b`, which keeps every bit of `a`, the sign of zero too, wherever `b` is zero.
glm::dvec3 plus(const glm::dvec3& a, const glm::dvec3& b) {
  return {b.x == 0 ? a.x : a.x + b.x, b.y == 0 ? a.y : a.y + b.y, b.z == 0 ? a.z : a.z + b.z};
}

glm::dvec3 without_noise(glm::dvec3 v, double size) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(v[i]) <= noise * size) v[i] = 0;
  }
  return v;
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
  return share == 1 ? ratio : std::sqrt(1 + (ratio * ratio - 1) * share);
}

template <class T>
bool assign(T& target, const T& value) {
  const bool differs = target != value;
  target = value;
  return differs;
}

}  // namespace

Result<> Batch::capture(const Selection& selection, const Settings& settings, Handle handle) {
  info_ = &info_of(handle);
  const Operation operation = info_->operation;
  if (operation == Operation::Scale && selection.is_grid()) {
    return fail("The grid cannot be scaled.");
  }
  const Placement placement = selection.placement(settings);
  if (!in_range(placement.pivot)) return fail("The pivot is not finite, or is beyond 1e50.");
  const bool individual = settings.pivot == Pivot::Individual;
  const bool scales_on_own_axes = selection.scales_on_own_axes(settings);
  axes_ = placement.axes_for(operation);
  turns_on_own_axes_ = individual && settings.space == Space::Local && info_->form == Form::Ring;

  ids_.clear();
  before_.clear();
  roots_.clear();
  parents_.clear();
  for (const std::size_t index : selection.roots()) {
    const Target& target = selection.targets()[index];
    const glm::dmat3 linear(target.parent_world);
    if (parents_.empty() || parents_.back().linear != linear) {
      parents_.push_back({linear, split(linear)});
    }
    const LinearParts& parent = parents_.back().parts;
    if (parent.singular) {
      return fail("A parent is scaled flat, or nearly so, and nothing under it can be dragged.");
    }
    Root root{.parent = static_cast<std::uint32_t>(parents_.size() - 1)};
    if (!individual) {
      const glm::dvec3 origin = world_origin(target);
      const double extent = target.bounds.empty() ? 0 : largest(target.bounds.max - origin);
      root.lever = without_noise(origin - placement.pivot, largest(origin) + extent);
    }
    if (operation == Operation::Scale) prepare_scale(root, target.local, scales_on_own_axes);
    if (turns_on_own_axes_) {
      root.own = parent.orthonormal * axes_of(target.local.rotation)[info_->axis];
    }
    ids_.push_back(target.id);
    before_.push_back(target.local);
    roots_.push_back(root);
  }
  after_ = before_;
  return {};
}

void Batch::prepare_scale(Root& root, const Trs& local, bool own_axes) const {
  const Parent& parent = parents_[root.parent];
  const glm::dvec3 mask{info_->spans(0), info_->spans(1), info_->spans(2)};
  const glm::dmat3 rotation = axes_of(local.rotation);
  root.own = mask;
  if (info_->form == Form::Center) {
    root.lever = parent.parts.inverse * root.lever;
  } else if (own_axes) {
    root.lever = rotation * (mask * (parent.parts.inverse * root.lever * rotation));
  } else {
    root.lever = parent.parts.inverse * (axes_ * (mask * (root.lever * axes_)));
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 along = glm::normalize(parent.linear * rotation[i]) * axes_;
      const double share = glm::dot(along * along, mask);
      root.own[i] = std::min(share, 1 - share) < noise ? std::round(share) : share;
    }
  }
}

bool Batch::shears(const Change& change) const {
  if (info_->operation == Operation::Move) return false;
  if (info_->operation == Operation::Rotate) return turn_shears(change);
  // The sine of the angle that an axis should swing through, and cannot, compared as squares.
  const double gain = change.ratio - 1;
  const double limit = shear_tolerance * shear_tolerance;
  const auto swings = [&](double share) {
    return gain * gain * share * (1 - share) > limit * (1 + gain * (change.ratio + 1) * share);
  };
  return std::ranges::any_of(roots_, [&](const Root& root) {
    return swings(root.own.x) || swings(root.own.y) || swings(root.own.z);
  });
}

bool Batch::turn_shears(const Change& change) const {
  if (std::ranges::all_of(parents_, [](const Parent& p) { return p.parts.uniform; })) return false;
  const SinCos angle = sin_cos(change.degrees);
  const Parent* checked = nullptr;
  for (const Root& root : roots_) {
    const Parent& parent = parents_[root.parent];
    if (parent.parts.uniform || (&parent == checked && !turns_on_own_axes_)) continue;
    checked = &parent;
    const glm::dvec3 axis = turn_axis(root, change);
    const glm::dvec3 local = local_axis(parent.parts, axis);
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 exact = parent.parts.inverse * displacement(axis, angle, parent.linear[i]);
      const glm::dvec3 applied = displacement(local, angle, glm::dmat3{1}[i]);
      if (glm::length(exact - applied) > shear_tolerance) return true;
    }
  }
  return false;
}

bool Batch::preview(const Change& change) {
  switch (info_->operation) {
    case Operation::Move: return move(change);
    case Operation::Rotate: return turn(change);
    case Operation::Scale: break;
  }
  return scale(change.ratio);
}

bool Batch::restore() {
  const bool differed = changed();
  std::ranges::copy(before_, after_.begin());
  return differed;
}

bool Batch::move(const Change& change) {
  const glm::dvec3 world = axes_ * change.distances;
  const Parent* parent = nullptr;
  glm::dvec3 local{0};
  bool differs = false;
  for (std::size_t i = 0; i < roots_.size(); ++i) {
    if (parent != &parents_[roots_[i].parent]) {
      parent = &parents_[roots_[i].parent];
      local = parent->parts.inverse * world;
      local = without_noise(local, largest(local));
    }
    differs = assign(after_[i].translation, plus(before_[i].translation, local)) || differs;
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

  const Parent* parent = nullptr;
  glm::dquat rotation{1, 0, 0, 0};
  glm::dmat3 shift{0};
  bool differs = false;
  for (std::size_t i = 0; i < roots_.size(); ++i) {
    const Root& root = roots_[i];
    if (parent != &parents_[root.parent] || turns_on_own_axes_) {
      parent = &parents_[root.parent];
      rotation = {half.cos, local_axis(parent->parts, turn_axis(root, change)) * half.sin};
      shift = parent->parts.inverse * world;
    }
    const Trs& from = before_[i];
    differs = assign(after_[i].rotation, rotation * from.rotation) || differs;
    differs = assign(after_[i].translation, plus(from.translation, shift * root.lever)) || differs;
  }
  return differs;
}

bool Batch::scale(double ratio) {
  if (ratio == 1) return restore();
  bool differs = false;
  for (std::size_t i = 0; i < roots_.size(); ++i) {
    const Root& root = roots_[i];
    const Trs& from = before_[i];
    const glm::dvec3 factors{stretched(root.own.x, ratio), stretched(root.own.y, ratio),
                             stretched(root.own.z, ratio)};
    const glm::dvec3 shift = root.lever * (ratio - 1);
    differs = assign(after_[i].scale, from.scale * factors) || differs;
    differs = assign(after_[i].translation, plus(from.translation, shift)) || differs;
  }
  return differs;
}

}  // namespace zui::gizmo::detail
