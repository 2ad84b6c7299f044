#include <algorithm>
#include <cmath>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/scene.hpp>

#include "scene/scene_data.hpp"

namespace zui {
namespace {

glm::dquat to_rotation(std::span<const double> v) {
  return glm::normalize(glm::dquat(v[3], v[0], v[1], v[2]));
}

/// Leaves `out` empty for a track with no keys.
void sample(const Track& track, double seconds, std::vector<double>& out) {
  out.clear();
  const std::vector<float>& times = track.times;
  if (times.empty()) return;
  const bool cubic = track.interpolation == Track::Interpolation::Cubic;
  const std::size_t parts = cubic ? 3 : 1;
  const std::size_t width = track.values.size() / times.size() / parts;
  const auto number = [&](std::size_t key, std::size_t part, std::size_t i) -> double {
    return track.values[(key * parts + part) * width + i];
  };
  const auto value = [&](std::size_t key, std::size_t i) { return number(key, parts / 2, i); };

  const double time = track.period > 0 ? std::fmod(seconds, track.period) : seconds;
  const auto next =
      static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  const std::size_t last = std::max<std::size_t>(next, 1) - 1;
  for (std::size_t i = 0; i < width; ++i) out.push_back(value(last, i));
  if (next == 0 || next == times.size() || track.interpolation == Track::Interpolation::Step)
    return;

  const double span = static_cast<double>(times[next]) - times[last];
  const double t = (time - times[last]) / span;
  if (!cubic && track.property == Track::Property::Rotation && width == 4) {
    const std::array to{value(next, 0), value(next, 1), value(next, 2), value(next, 3)};
    const glm::dquat between = glm::slerp(to_rotation(out), to_rotation(to), t);
    out = {between.x, between.y, between.z, between.w};
    return;
  }
  for (std::size_t i = 0; i < width; ++i) {
    out[i] += (value(next, i) - out[i]) * (cubic ? t * t * (3 - 2 * t) : t);
    if (!cubic) continue;
    out[i] += span * t * (1 - t) * ((1 - t) * number(last, 2, i) - t * number(next, 0, i));
  }
}

void assign(Scene& scene, EntityId entity, Track::Property property, std::span<const double> v) {
  if (property == Track::Property::Weights) {
    if (const auto* deform = scene.get<DeformComponent>(entity)) {
      scene.set(entity, DeformComponent{deform->deformer, deform->joints, {v.begin(), v.end()}});
    }
    return;
  }
  if (v.size() != (property == Track::Property::Rotation ? 4 : 3)) return;
  Trs local = scene.local(entity);
  if (property == Track::Property::Rotation) {
    local.rotation = to_rotation(v);
  } else {
    (property == Track::Property::Scale ? local.scale : local.translation) = {v[0], v[1], v[2]};
  }
  scene.set_local(entity, local);
}

}  // namespace

bool has_animation(const Scene& scene) {
  const detail::SparsePool* pool = detail::SceneData::of(scene).pool(typeid(AnimationComponent));
  return pool && std::ranges::any_of(pool->values, [](const auto& entry) {
           return !std::any_cast<const AnimationComponent&>(entry.second).tracks.empty();
         });
}

void animate(Scene& scene, double seconds) {
  std::vector<double> value;
  for (const EntityId entity : scene.with<AnimationComponent>()) {
    for (const auto& track : scene.get<AnimationComponent>(entity)->tracks) {
      sample(*track, seconds, value);
      assign(scene, entity, track->property, value);
    }
  }
}

}  // namespace zui
