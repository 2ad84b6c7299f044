#include "scene/key_map.hpp"

#include <algorithm>
#include <cmath>

#include <zui/editor_session/scene.hpp>

namespace zui {
namespace detail {

KeyMap::KeyMap(const Trs& from, const Trs& to) : from_(from), to_(to) {
  from_.rotation = glm::normalize(from.rotation);
  to_.rotation = glm::normalize(to.rotation);
  for (int axis = 0; axis < 3; ++axis) {
    if (from.scale[axis] != 0) ratio_[axis] = to.scale[axis] / from.scale[axis];
  }
}

bool KeyMap::changes(Track::Property property) const {
  const bool turns = from_.rotation != to_.rotation;
  const bool scales = ratio_ != glm::dvec3(1);
  switch (property) {
    case Track::Property::Translation:
      return turns || scales || from_.translation != to_.translation;
    case Track::Property::Rotation: return turns || std::min({ratio_.x, ratio_.y, ratio_.z}) < 0;
    case Track::Property::Scale: return scales;
    case Track::Property::Weights: break;
  }
  return false;
}

glm::dmat3 KeyMap::axes() const {
  if (from_.rotation == to_.rotation && ratio_ == glm::dvec3(1)) return glm::dmat3(1);
  glm::dmat3 scaled = glm::mat3_cast(to_.rotation);
  for (int axis = 0; axis < 3; ++axis) scaled[axis] *= ratio_[axis];
  return scaled * glm::transpose(glm::mat3_cast(from_.rotation));
}

void KeyMap::apply(Track::Property property, std::span<double> value, bool is_tangent) const {
  glm::dvec3 v(value[0], value[1], value[2]);
  if (property == Track::Property::Scale) {
    v *= ratio_;
  } else if (property == Track::Property::Translation) {
    v = is_tangent ? axes() * v : to_.translation + axes() * (v - from_.translation);
  } else {
    // In a mirror, a turn about an axis that lies in the glass goes the other way.
    const glm::dvec3 sign(ratio_.x < 0 ? -1 : 1, ratio_.y < 0 ? -1 : 1, ratio_.z < 0 ? -1 : 1);
    const glm::dquat own = glm::conjugate(from_.rotation) * glm::dquat(value[3], v);
    const glm::dvec3 about = glm::dvec3(own.x, own.y, own.z) * sign * (sign.x * sign.y * sign.z);
    const glm::dquat turned = to_.rotation * glm::dquat(own.w, about);
    v = {turned.x, turned.y, turned.z};
    value[3] = turned.w;
  }
  std::ranges::copy(std::array{v.x, v.y, v.z}, value.begin());
}

bool has_transform_keys(const Scene& scene, EntityId entity) {
  const auto* animation = scene.get<AnimationComponent>(entity);
  return animation && std::ranges::any_of(animation->tracks, [](const auto& track) {
           return track->property != Track::Property::Weights;
         });
}

bool keys_can_stretch(const Scene& scene, EntityId entity, const glm::dvec3& ratio) {
  if (!has_transform_keys(scene, entity)) return true;
  const AnimationComponent& animation = *scene.get<AnimationComponent>(entity);
  const Trs authored_transform = animation.authored_transform.value_or(scene.local(entity));
  const auto differ = [](double a, double b) { return std::abs(a - b) > 1e-6 * std::abs(a); };
  const glm::dquat from_rest = glm::conjugate(glm::normalize(authored_transform.rotation));
  for (int axis = 0; axis < 3; ++axis) {
    const bool flat = authored_transform.scale[axis] == 0 || scene.local(entity).scale[axis] == 0;
    if (flat && differ(1, ratio[axis])) return false;
    if (!differ(std::abs(ratio[(axis + 1) % 3]), std::abs(ratio[(axis + 2) % 3]))) continue;
    for (const auto& track : animation.tracks) {
      if (track->property != Track::Property::Rotation) continue;
      for (std::span<const float> v = track->values; v.size() >= 4; v = v.subspan(4)) {
        const glm::dquat own = from_rest * glm::dquat(v[3], v[0], v[1], v[2]);
        if (std::abs(glm::dvec3(own.x, own.y, own.z)[axis]) > 1e-6) return false;
      }
    }
  }
  return true;
}

std::optional<std::vector<float>> moved_keys(const Scene& scene, EntityId entity,
                                             const Track& track) {
  const auto* animation = scene.get<AnimationComponent>(entity);
  if (!animation) return std::nullopt;
  const KeyMap map(*animation, scene.local(entity));
  if (!map.changes(track.property)) return std::nullopt;
  const bool cubic = track.interpolation == Track::Interpolation::Cubic;
  const std::size_t width = track.property == Track::Property::Rotation ? 4 : 3;
  std::vector<double> numbers(track.values.begin(), track.values.end());
  for (std::size_t i = 0; i < numbers.size() / width; ++i) {
    map.apply(track.property, std::span(numbers).subspan(i * width, width), cubic && i % 3 != 1);
  }
  std::vector<float> moved(numbers.begin(), numbers.end());
  if (moved == track.values) return std::nullopt;
  return moved;
}

}  // namespace detail
}  // namespace zui
