// Drop to surface, in a scene of a usual size and in one of ten times that.

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <stdexcept>

#include <fmt/core.h>

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/primitives.hpp>

#include "benchmark.hpp"
#include "scratch.hpp"

namespace zui::bench {
namespace {

constexpr double terrain_metres = 200;

/// Rolling hills, none higher than 3 m.
Geometry make_terrain(std::size_t triangles) {
  const auto cells = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(triangles) / 2));
  Geometry terrain;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const glm::dvec2 at = glm::dvec2(column, row) * (terrain_metres / cells);
      terrain.positions.emplace_back(at.x, 3 * std::sin(at.x / 9) * std::cos(at.y / 7), at.y);
      if (row == cells || column == cells) continue;
      const std::uint32_t near = row * (cells + 1) + column;
      const std::uint32_t far = near + cells + 1;
      terrain.indices.insert(terrain.indices.end(), {near, far, near + 1, near + 1, far, far + 1});
    }
  }
  return terrain;
}

struct Drop {
  std::string_view name;
  /// In the larger scene.
  std::size_t objects;
  std::size_t triangles;
  glm::dvec3 (*place)(double number);
};

constexpr auto drops = std::to_array<Drop>({
    {"drop on terrain", 2'000, 1'000'000,
     [](double number) {
       return glm::dvec3(std::fmod(number * 0.7548776662, 1) * terrain_metres, 20,
                         std::fmod(number * 0.5698402910, 1) * terrain_metres);
     }},
    {"drop a stack", 50'000, 0, [](double number) { return glm::dvec3(0, 2 + 1.5 * number, 0); }},
    {"drop a heap", 50'000, 0,
     [](double number) {
       return glm::dvec3(std::fmod(number * 0.7548776662, 1) / 2,
                         std::fmod(number * 0.5698402910, 1) * 3, 0);
     }},
    {"drop copies", 50'000, 0, [](double /*number*/) { return glm::dvec3(0, 20, 0); }},
});

/// Processor time for the first drop in a new session, which builds every tree that it needs.
double microseconds_for(const Drop& drop, std::size_t divisor) {
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(SceneAssets{
      .meshes = {make_mesh("Cube", make_geometry(BasicShape::Cube)),
                 make_mesh("Terrain",
                           make_terrain(std::max<std::size_t>(drop.triangles / divisor, 2)))}}));
  if (drop.triangles > 0) scene.create({.mesh = MeshId{1}});
  std::vector<EntityId> props(drop.objects / divisor);
  for (std::size_t at = 0; at < props.size(); ++at) {
    props[at] = scene.create({.local = {drop.place(static_cast<double>(at))}, .mesh = MeshId{0}});
  }
  EditorSession session(std::move(scene));
  session.select(props);
  session.snapshot();

  const std::clock_t start = std::clock();
  checked(drop_selection(session));
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  if (session.history().undo_count() != 1) {
    throw std::runtime_error(fmt::format("\"{}\" did nothing", drop.name));
  }
  return std::max(seconds * 1e6, 1.0);
}

}  // namespace

void report_drops(bool json) {
  if (!json)
    fmt::print("{:<18} {:>12} {:>14} {:>6}\n", "drops", "a tenth: ms", "whole: ms", "ratio");
  for (const Drop& drop : drops) {
    const double tenth = microseconds_for(drop, 10);
    const double whole = microseconds_for(drop, 1);
    if (json) {
      fmt::print(R"({{"name": "scale: {}", "zui_us": {:.0f}, "baseline_us": {:.0f}, )"
                 R"("ratio": {:.4f}, "zui_bytes": 0, "baseline_bytes": 0}})"
                 "\n",
                 drop.name, whole, tenth, whole / tenth);
    } else {
      fmt::print("{:<18} {:>12.2f} {:>14.2f} {:>6.1f}\n", drop.name, tenth / 1000, whole / 1000,
                 whole / tenth);
    }
  }
}

}  // namespace zui::bench
