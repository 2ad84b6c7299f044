#include "passes/lighting.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace zui::render {
namespace {

// In lux. With the ambient light, 2.2 shows a surface that faces it in about its base colour.
constexpr float studio_illuminance = 2.2F;
// Lights within this range are left as they are, so that editing one has a visible effect.
constexpr double dimmest = 1.0;
constexpr double brightest = 2.4;

struct Probe {
  glm::dvec3 center{0};
  double radius = 0;
};

// A spread of the scene's instances, at which to meter the light. The camera plays no part, so the
// exposure holds still while it moves.
std::vector<Probe> place_probes(const SceneSnapshot& scene) {
  constexpr std::size_t most = 64;
  std::vector<Probe> probes;
  const std::size_t count = scene.assets ? scene.instances.size() : 0;
  for (std::size_t slot = 0; slot < count;) {
    const MeshInstance& instance = scene.instances[slot];
    const auto mesh = static_cast<std::size_t>(instance.mesh);
    if (mesh >= scene.assets->meshes.size() || scene.assets->meshes[mesh].bounds.empty()) {
      ++slot;
      continue;
    }
    const Bounds bounds =
        transform_bounds(glm::dmat4(glm::dmat3(instance.basis)), scene.assets->meshes[mesh].bounds);
    probes.push_back(
        {instance.translation + bounds.center(), glm::distance(bounds.min, bounds.max) / 2});
    slot += count / most + 1;
  }
  return probes;
}

double typical_illuminance(const LightInstance& light, const std::vector<Probe>& probes) {
  const double power = light.intensity * std::max({light.color.r, light.color.g, light.color.b});
  if (light.kind == LightKind::Directional || probes.empty()) return power;
  double sum = 0;
  for (const Probe& probe : probes) {
    const double distance =
        std::max({glm::distance(light.position, probe.center), probe.radius / 2, 1e-4});
    if (light.range <= 0 || distance - probe.radius < light.range) sum += 1 / (distance * distance);
  }
  return power * sum / static_cast<double>(probes.size());
}

GpuLight to_gpu(const LightInstance& light, const Camera& camera, double exposure) {
  const float length = glm::length(light.direction);
  GpuLight result{.direction = {length > 0 ? light.direction / length : glm::vec3(0, -1, 0), 0},
                  .color = {light.color * static_cast<float>(light.intensity * exposure), 0}};
  if (light.kind == LightKind::Directional) return result;
  result.position = {light.position - camera.eye, 1};
  if (light.range > 0) result.direction.w = 1 / (light.range * light.range);
  if (light.kind == LightKind::Spot) {
    const float outer = std::cos(light.outer_cone_radians);
    const float scale = 1 / std::max(std::cos(light.inner_cone_radians) - outer, 1e-3F);
    result.cone = {scale, -outer * scale, 0, 0};
  }
  return result;
}

}  // namespace

Lighting light_scene(const SceneSnapshot& scene, const Camera& camera) {
  Lighting lighting;
  if (!scene.lights || scene.lights->empty()) {
    const glm::dvec3 travel = camera.right * 0.45 - camera.up * 0.65 + camera.forward * 0.6;
    const LightInstance studio{.direction = travel, .intensity = studio_illuminance};
    lighting.lights[lighting.count++] = to_gpu(studio, camera, 1);
    return lighting;
  }

  const std::vector<Probe> probes = place_probes(scene);
  std::vector<std::pair<double, const LightInstance*>> ranked;
  for (const LightInstance& light : *scene.lights) {
    const double illuminance = typical_illuminance(light, probes);
    if (std::isfinite(illuminance) && light.intensity > 0)
      ranked.emplace_back(-illuminance, &light);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.resize(std::min(ranked.size(), lighting.lights.size()));

  double total = 0;
  for (const auto& [negated, light] : ranked) total -= negated;
  const double exposure = total > 0 ? std::clamp(total, dimmest, brightest) / total : 1;
  for (const auto& [negated, light] : ranked) {
    lighting.lights[lighting.count++] = to_gpu(*light, camera, exposure);
    lighting.local = lighting.local || light->kind != LightKind::Directional;
  }
  return lighting;
}

}  // namespace zui::render
