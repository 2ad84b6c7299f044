#pragma once

#include <string>

#include <zui/editor_session/primitives.hpp>
#include <zui/gltf/gltf.hpp>

#include "support/catch.hpp"

namespace zui::test {

/// Writes a scene of two unit cubes: "Cube" at the origin, and "Other" 4 m along -X.
inline std::string write_two_cubes(const std::string& path) {
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{.meshes = {make_mesh("Cube", make_geometry(BasicShape::Cube))}}));
  scene.create({.name = "Cube", .mesh = MeshId{0}});
  scene.create({.name = "Other", .local = {.translation = {-4, 0, 0}}, .mesh = MeshId{0}});
  gltf::Document document;
  REQUIRE(gltf::save(document, scene, path));
  return path;
}

}  // namespace zui::test
