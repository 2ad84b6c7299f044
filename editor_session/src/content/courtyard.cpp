#include <cmath>
#include <initializer_list>
#include <utility>

#include <zui/editor_session/primitives.hpp>
#include <zui/editor_session/transform_math.hpp>

namespace zui {
namespace {

/// One shape of a mesh that is built from several.
struct Part {
  BasicShape shape = BasicShape::Cube;
  glm::vec3 size{1};
  glm::vec3 center{0};
  MaterialId material = MaterialId::Default;
};

float to_linear(std::uint8_t channel) {
  const float value = static_cast<float>(channel) / 255;
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

MaterialId add_material(SceneAssets& assets, std::string name, std::uint32_t hex, float roughness,
                        float metallic = 0) {
  const Color color = rgb(hex);
  assets.materials.push_back(
      {.name = std::move(name),
       .base_color = {to_linear(color.r), to_linear(color.g), to_linear(color.b), 1},
       .metallic = metallic,
       .roughness = roughness});
  return static_cast<MaterialId>(assets.materials.size() - 1);
}

void append(Geometry& whole, const Part& part) {
  const Geometry piece = make_geometry(part.shape, {.size = part.size});
  const auto first = static_cast<std::uint32_t>(whole.positions.size());
  for (const glm::vec3& at : piece.positions) whole.positions.push_back(at + part.center);
  whole.normals.insert(whole.normals.end(), piece.normals.begin(), piece.normals.end());
  whole.uv0.insert(whole.uv0.end(), piece.uv0.begin(), piece.uv0.end());
  for (const std::uint32_t index : piece.indices) whole.indices.push_back(first + index);
}

// Each run of parts with one material becomes one primitive.
MeshId add_mesh(SceneAssets& assets, std::string name, const std::vector<Part>& parts) {
  Mesh mesh{.name = std::move(name)};
  Geometry run;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    append(run, parts[i]);
    if (i + 1 < parts.size() && parts[i + 1].material == parts[i].material) continue;
    const Mesh piece = make_mesh({}, std::exchange(run, {}), parts[i].material);
    mesh.primitives.push_back(piece.primitives.front());
    mesh.bounds.add(piece.bounds);
  }
  assets.meshes.push_back(std::move(mesh));
  return static_cast<MeshId>(assets.meshes.size() - 1);
}

// A metre cube of boards, with a batten along each edge.
std::vector<Part> crate_parts(MaterialId boards, MaterialId battens) {
  std::vector<Part> parts{{BasicShape::Cube, glm::vec3(0.94F), {}, boards}};
  for (int edge = 0; edge < 12; ++edge) {
    const int along = edge / 4;
    Part batten{BasicShape::Cube, glm::vec3(0.125F), {}, battens};
    batten.size[along] = along == 1 ? 1 : 0.75F;
    batten.center[(along + 1) % 3] = edge % 2 == 0 ? 0.4375F : -0.4375F;
    batten.center[(along + 2) % 3] = edge % 4 < 2 ? 0.4375F : -0.4375F;
    parts.push_back(batten);
  }
  return parts;
}

struct Kit {
  MeshId long_wall, short_wall, pillar, beam, bench, crate, pedestal, orb, tree;
};

Kit add_kit(SceneAssets& assets) {
  using enum BasicShape;
  const MaterialId plaster = add_material(assets, "Plaster", 0xA9ABB4, 0.9F);
  const MaterialId stone = add_material(assets, "Limestone", 0xD6D0C0, 0.75F);
  const MaterialId pine = add_material(assets, "Pine", 0xC08A52, 0.7F);
  const MaterialId oak = add_material(assets, "Oak", 0x96643A, 0.7F);
  const MaterialId paint = add_material(assets, "Green paint", 0x6F9A86, 0.45F);
  const MaterialId glaze = add_material(assets, "Blue glaze", 0x3F78C8, 0.22F);
  const MaterialId clay = add_material(assets, "Terracotta", 0xB5654A, 0.85F);
  const MaterialId leaves = add_material(assets, "Leaves", 0x56874E, 0.95F);
  const auto wall = [&](float length) {
    return std::vector<Part>{{Cube, {length, 1.75F, 0.3F}, {0, 0.875F, 0}, plaster},
                             {Cube, {length, 0.1F, 0.4F}, {0, 1.8F, 0}, stone}};
  };
  return {.long_wall = add_mesh(assets, "Long wall", wall(9.2F)),
          .short_wall = add_mesh(assets, "Short wall", wall(6.3F)),
          .pillar = add_mesh(assets, "Pillar",
                             {{Cube, {0.7F, 0.16F, 0.7F}, {0, 0.08F, 0}, stone},
                              {Cylinder, {0.58F, 0.1F, 0.58F}, {0, 0.21F, 0}, stone},
                              {Cylinder, {0.44F, 2.5F, 0.44F}, {0, 1.51F, 0}, stone},
                              {Cylinder, {0.56F, 0.1F, 0.56F}, {0, 2.81F, 0}, stone},
                              {Cube, {0.66F, 0.14F, 0.66F}, {0, 2.93F, 0}, stone}}),
          .beam = add_mesh(assets, "Beam", {{Cube, {7.2F, 0.25F, 0.4F}, {}, oak}}),
          .bench = add_mesh(assets, "Bench",
                            {{Cube, {2.2F, 0.1F, 0.6F}, {0, 0.47F, 0}, paint},
                             {Cube, {0.16F, 0.42F, 0.5F}, {-0.8F, 0.21F, 0}, stone},
                             {Cube, {0.16F, 0.42F, 0.5F}, {0.8F, 0.21F, 0}, stone}}),
          .crate = add_mesh(assets, "Crate", crate_parts(pine, oak)),
          .pedestal = add_mesh(assets, "Pedestal",
                               {{Cylinder, {1.1F, 0.14F, 1.1F}, {0, 0.07F, 0}, stone},
                                {Cylinder, {0.7F, 0.46F, 0.7F}, {0, 0.37F, 0}, stone}}),
          .orb = add_mesh(assets, "Orb", {{Sphere, glm::vec3(0.8F), {}, glaze}}),
          .tree = add_mesh(assets, "Potted tree",
                           {{Cylinder, {0.56F, 0.42F, 0.56F}, {0, 0.21F, 0}, clay},
                            {Cylinder, {0.66F, 0.1F, 0.66F}, {0, 0.47F, 0}, clay},
                            {Cylinder, {0.1F, 0.3F, 0.1F}, {0, 0.67F, 0}, oak},
                            {Cone, {0.95F, 1.1F, 0.95F}, {0, 1.3F, 0}, leaves},
                            {Cone, {0.7F, 0.9F, 0.7F}, {0, 1.75F, 0}, leaves}})};
}

Trs at(const glm::dvec3& position, double degrees_about_y = 0) {
  return {position, from_euler_degrees({0, degrees_about_y, 0})};
}

Trs looking(const glm::dvec3& from, const glm::dvec3& to) {
  return {from, look_rotation(to - from)};
}

}  // namespace

Scene make_courtyard(ComponentRegistry registry) {
  Scene scene(std::move(registry));
  auto assets = std::make_shared<SceneAssets>();
  const Kit kit = add_kit(*assets);
  scene.set_assets(std::move(assets));

  const EntityId courtyard = scene.create({"Courtyard"});
  scene.create({"Wall north", courtyard, at({-0.1, 0, -4}), kit.long_wall});
  scene.create({"Wall west", courtyard, at({-4.5, 0, -0.65}, 90), kit.short_wall});

  const EntityId pillars = scene.create({"Pillars", courtyard, at({0.5, 0, -2.75})});
  for (int i = 0; i < 4; ++i) {
    scene.create({"Pillar " + std::to_string(i + 1), pillars, at({2 * i - 3, 0, 0}), kit.pillar});
  }
  scene.create({"Beam", pillars, at({0, 3.125, 0}), kit.beam});

  const EntityId props = scene.create({"Props", courtyard});
  scene.create({"Bench", props, at({-3.75, 0, -0.25}, 90), kit.bench});
  scene.create({"Crate 1", props, at({-1.25, 0.5, 2.75}, 20), kit.crate});
  scene.create({"Crate 2", props, at({1.75, 0.5, 1.5}), kit.crate});
  const EntityId pedestal = scene.create({"Pedestal", props, at({-0.75, 0, -0.75}), kit.pedestal});
  scene.create({"Orb", pedestal, at({0, 1, 0}), kit.orb});
  scene.create({"Tree 1", props, at({-3.75, 0, 2}), kit.tree});
  scene.create({"Tree 2", props, at({4.75, 0, -1.25}), kit.tree});

  const EntityId sun = scene.create({"Sun", {}, looking({-1, 4.5, 3}, {-2.5, 0, -0.5})});
  scene.set(sun, LightComponent{LightKind::Directional, {1, 0.96, 0.9}, 3});
  const EntityId camera = scene.create({"Camera", {}, looking({-2.5, 1.5, 5}, {0.5, 1, -1.5})});
  scene.set(camera, CameraComponent{.far_depth = 100});
  scene.update();
  return scene;
}

ViewCamera courtyard_view() {
  ViewCamera view;
  view.set_perspective({6, 5.5, 11}, {0, 0.75, -0.25}, 45);
  return view;
}

}  // namespace zui
