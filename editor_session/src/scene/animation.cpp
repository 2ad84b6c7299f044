#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/scene.hpp>

#include "scene/key_map.hpp"
#include "scene/scene_data.hpp"

namespace zui {
namespace {

glm::dquat to_rotation(std::span<const double> v) {
  return glm::normalize(glm::dquat(v[3], v[0], v[1], v[2]));
}

void sample(const Track& track, double time, std::vector<double>& out) {
  out.clear();
  const std::vector<float>& times = track.times;
  const bool cubic = track.interpolation == Track::Interpolation::Cubic;
  const std::size_t parts = cubic ? 3 : 1;
  const std::size_t width = track.values.size() / times.size() / parts;
  const auto number = [&](std::size_t key, std::size_t part, std::size_t i) -> double {
    return track.values[(key * parts + part) * width + i];
  };
  const auto value = [&](std::size_t key, std::size_t i) { return number(key, parts / 2, i); };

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

void assign(Scene& scene, EntityId entity, Track::Property property, std::span<double> v) {
  if (property == Track::Property::Weights) {
    if (const auto* deform = scene.get<DeformComponent>(entity)) {
      scene.set(entity, DeformComponent{deform->deformer, deform->joints, {v.begin(), v.end()}});
    }
    return;
  }
  if (v.size() != (property == Track::Property::Rotation ? 4 : 3)) return;
  Trs local = scene.local(entity);
  const detail::KeyMap map(*scene.get<AnimationComponent>(entity), local);
  if (map.changes(property)) map.apply(property, v);
  if (property == Track::Property::Rotation) {
    local.rotation = to_rotation(v);
  } else {
    (property == Track::Property::Scale ? local.scale : local.translation) = {v[0], v[1], v[2]};
  }
  scene.set_local(entity, local);
}

/// The tracks of one clip, or one track that has none.
struct ClipTracks {
  std::size_t order = 0;
  double period = 0;
  std::vector<std::pair<EntityId, const Track*>> tracks{};
};

/// This goes by what is in the scene now, as opening it again would.
std::vector<ClipTracks> cues_of(const Scene& scene, std::span<const EntityId> entities) {
  std::vector<ClipTracks> cues;
  std::vector<ClipTracks> clips;
  std::unordered_map<const Clip*, std::size_t> places;
  for (const EntityId entity : entities) {
    for (const auto& track : scene.get<AnimationComponent>(entity)->tracks) {
      if (track->times.empty()) continue;
      if (!track->clip) {
        cues.push_back({.period = track->period, .tracks = {{entity, track.get()}}});
        continue;
      }
      const auto [place, is_new] = places.try_emplace(track->clip.get(), clips.size());
      ClipTracks& clip =
          is_new ? clips.emplace_back(ClipTracks{track->clip->index}) : clips[place->second];
      clip.period = std::max<double>(clip.period, track->times.back());
      clip.tracks.emplace_back(entity, track.get());
    }
  }
  std::ranges::stable_sort(clips, {}, &ClipTracks::order);
  // By slot, a bit for each property.
  std::unordered_map<std::uint32_t, unsigned> taken;
  const auto bit = [](const Track* track) { return 1U << static_cast<unsigned>(track->property); };
  for (ClipTracks& clip : clips) {
    if (std::ranges::any_of(clip.tracks, [&](const auto& use) {
          return (taken[use.first.index] & bit(use.second)) != 0;
        })) {
      continue;
    }
    for (const auto& [entity, track] : clip.tracks) taken[entity.index] |= bit(track);
    cues.push_back(std::move(clip));
  }
  return cues;
}

}  // namespace

bool has_animation(const Scene& scene) {
  const detail::SparsePool* pool = detail::SceneData::of(scene).pool(typeid(AnimationComponent));
  return pool && std::ranges::any_of(pool->values, [](const auto& entry) {
           return !std::any_cast<const AnimationComponent&>(entry.second).tracks.empty();
         });
}

void animate(Scene& scene, double seconds) {
  const std::vector<EntityId> entities = scene.with<AnimationComponent>();
  for (const EntityId entity : entities) {
    if (scene.get<AnimationComponent>(entity)->rest) continue;
    AnimationComponent animation = *scene.get<AnimationComponent>(entity);
    animation.rest = scene.local(entity);
    scene.set(entity, std::move(animation));
  }
  std::vector<double> value;
  for (const ClipTracks& cue : cues_of(scene, entities)) {
    for (const auto& [entity, track] : cue.tracks) {
      sample(*track, cue.period > 0 ? std::fmod(seconds, cue.period) : seconds, value);
      assign(scene, entity, track->property, value);
    }
  }
}

void detail::anchor_keys(SceneData& scene) {
  for (const std::uint32_t slot : std::exchange(scene.unanchored, {})) {
    const auto& values = scene.pool(typeid(AnimationComponent))->values;
    const auto found = values.find(slot);
    if (found == values.end()) continue;
    auto animation = std::any_cast<AnimationComponent>(found->second);
    if (animation.authored_transform) continue;
    animation.authored_transform = animation.rest.value_or(scene.locals[slot]);
    scene.set_sparse(slot, typeid(AnimationComponent), std::move(animation));
  }
}

}  // namespace zui
