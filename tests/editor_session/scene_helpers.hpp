#pragma once

#include <charconv>
#include <random>
#include <string>
#include <vector>

#include <zui/editor_session/primitives.hpp>
#include <zui/editor_session/scene.hpp>
#include <zui/editor_session/transform_math.hpp>

namespace zui::test {

using Ids = std::vector<EntityId>;
constexpr MeshId cube{0};
constexpr MeshId sphere{1};

struct Health {
  int points = 0;
};

inline ComponentHooks<Health> health_hooks() {
  return {.name = "test.health",
          .to_text = [](const Health& health) { return std::to_string(health.points); },
          .from_text = [](std::string_view text) -> Result<Health> {
            Health health;
            const auto read =
                std::from_chars(text.data(), text.data() + text.size(), health.points);
            if (read.ec != std::errc{}) return fail("not a number");
            return health;
          }};
}

/// No entities yet, a unit cube and sphere, one material, and Health registered.
inline Scene scene_with_assets() {
  Scene scene;
  scene.registry().add(health_hooks());
  scene.set_assets(std::make_shared<const SceneAssets>(
      SceneAssets{{make_mesh("Cube", make_geometry(BasicShape::Cube)),
                   make_mesh("Sphere", make_geometry(BasicShape::Sphere))},
                  {Material{}}}));
  return scene;
}

inline Trs at(double x, double y = 0, double z = 0) { return {.translation = {x, y, z}}; }

inline glm::dvec3 origin_of(const Scene& scene, EntityId entity) { return scene.world(entity)[3]; }

inline bool near(const glm::dvec3& a, const glm::dvec3& b, double tolerance = 1e-9) {
  return glm::length(a - b) <= tolerance;
}

inline bool near(const glm::dmat4& a, const glm::dmat4& b, double tolerance = 1e-9) {
  for (int i = 0; i < 4; ++i) {
    if (!near(glm::dvec3(a[i]), glm::dvec3(b[i]), tolerance)) return false;
  }
  return true;
}

/// The names in tree order, each behind one dot for each ancestor: "A .B C".
inline std::string outline(const Scene& scene) {
  std::string text;
  for (const EntityId entity : scene.entities()) {
    if (!text.empty()) text += ' ';
    for (EntityId above = scene.parent(entity); above; above = scene.parent(above)) text += '.';
    text += scene.name(entity);
  }
  return text;
}

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  std::size_t below(std::size_t count) { return engine_() % count; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(below(1U << 24U)) / (1U << 24U);
  }
  glm::dvec3 vector(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  Trs trs() { return {vector(-5, 5), from_euler_degrees(vector(-180, 180)), vector(0.5, 1.5)}; }

 private:
  std::mt19937 engine_;
};

}  // namespace zui::test
