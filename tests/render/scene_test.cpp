#include <cmath>

#include "fixture.hpp"

// Linear 0.2 and 0.5 are 124 and 188 in sRGB. The tone map leaves both alone.

namespace zui::test {
namespace {

const glm::vec4 half_red(0.5F, 0, 0, 1);
const glm::vec4 half_green(0, 0.5F, 0, 1);
constexpr Color shown_red = rgb(0xBC0000);
constexpr Color shown_green = rgb(0x00BC00);

glm::mat3 scaling(float x, float y, float z) { return {x, 0, 0, 0, y, 0, 0, 0, z}; }

MaterialTexture texture_of(PixelVec size, const std::vector<Color>& colors) {
  return {.image = std::make_shared<Image>(image_of(size, colors)), .nearest = true};
}

Color center_of(Gpu& gpu, const Geometry& geometry, const Material& material,
                const std::vector<LightInstance>& lights = {}) {
  Stage stage;
  stage.place(stage.add_mesh(geometry, material));
  stage.view.scene.lights = std::make_shared<std::vector<LightInstance>>(lights);
  return pixel(gpu.shoot(stage.publish()), 32, 32);
}

double linear(std::uint8_t encoded) { return std::pow((encoded / 255.0 + 0.055) / 1.055, 2.4); }

TEST_CASE("meshes land where the camera projects them, nearest in front, with smooth edges") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  stage.place(stage.add_mesh(square(), paint(half_red)), {2, 1, 0});
  stage.place(stage.add_mesh(square(), paint(half_green)), {1 + 1.0 / 16, 0, -1});
  const Image flat = gpu.shoot(stage.publish());
  CHECK_COLOR(pixel(flat, 40, 16), shown_red);
  CHECK_COLOR(pixel(flat, 55, 31), shown_red);
  CHECK_COLOR(pixel(flat, 44, 28), shown_red);
  CHECK_COLOR(pixel(flat, 36, 36), shown_green);
  CHECK(pixel(flat, 56, 31) == black);
  CHECK(pixel(flat, 40, 15) == black);
  // Half of linear 0.5 is 137.
  CHECK_COLOR(pixel(flat, 32, 36), rgb(0x008900), 5);

  // From 10 away with a half height of 0.2, a unit is 16 pixels.
  stage.view.camera = {.half_height = 0.2};
  const Image deep = gpu.shoot(stage.publish());
  CHECK_COLOR(pixel(deep, 48, 31), shown_red);
  CHECK_COLOR(pixel(deep, 47, 31), shown_green);
  CHECK(pixel(deep, 47, 10) == black);

  stage.view.camera.far_depth = 10.5;
  CHECK(pixel(gpu.shoot(stage.publish()), 47, 31) == black);
}

TEST_CASE("back faces are culled unless double-sided, and mirrors keep the front in front") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  Material both = paint(half_green);
  both.double_sided = true;
  const MeshId one_sided = stage.add_mesh(square(), paint(half_red));
  stage.place(one_sided, {-2, 2, 0}, scaling(-1, 1, -1));
  stage.place(one_sided, {2, 2, 0}, scaling(-1, 1, 1));
  stage.place(stage.add_mesh(square(), both), {-2, -2, 0}, scaling(-1, 1, -1));
  const Image image = gpu.shoot(stage.publish());
  CHECK(pixel(image, 16, 16) == black);
  CHECK_COLOR(pixel(image, 48, 16), shown_red);
  CHECK_COLOR(pixel(image, 16, 48), shown_green);

  stage.view.camera.right = {-1, 0, 0};
  const Image reflected = gpu.shoot(stage.publish());
  CHECK_COLOR(pixel(reflected, 16, 16), shown_red);
  CHECK(pixel(reflected, 48, 16) == black);
}

TEST_CASE("textures are upright, transformed, wrapped, mipmapped and tinted by vertex colours") {
  Gpu gpu;
  if (!gpu) return;
  const auto draw = [&](const Geometry& geometry, const MaterialTexture& texture) {
    Stage stage;
    Material material = paint(glm::vec4(1));
    material.base_color_texture = texture;
    stage.place(stage.add_mesh(geometry, material));
    return gpu.shoot(stage.publish());
  };
  const Color a = rgb(0xC00000);
  const Color b = rgb(0x00C000);
  const Color c = rgb(0x0000C0);
  MaterialTexture texture = texture_of({2, 2}, {a, b, c, black});
  const Image plain = draw(square(), texture);
  CHECK_COLOR(pixel(plain, 28, 28), a);
  CHECK_COLOR(pixel(plain, 36, 28), b);
  CHECK_COLOR(pixel(plain, 28, 36), c);

  // u now runs from 1 to 2.
  texture.uv_transform[2] = {1, 0};
  for (const auto& [wrap, left, right] :
       {std::tuple{Wrap::Repeat, a, b}, {Wrap::Clamp, b, b}, {Wrap::Mirror, b, a}}) {
    texture.wrap_u = wrap;
    const Image image = draw(square(), texture);
    CHECK_COLOR(pixel(image, 28, 28), left);
    CHECK_COLOR(pixel(image, 36, 28), right);
  }

  Geometry second = square();
  second.uv1.assign(4, {0.25F, 0.75F});
  texture = texture_of({2, 2}, {a, b, white, black});
  texture.use_uv1 = true;
  second.colors.assign(4, {0.2F, 0.5F, 0, 1});
  CHECK_COLOR(pixel(draw(second, texture), 36, 28), rgb(0x7CBC00));

  // Far too fine to resolve, black and white average in linear light.
  texture = texture_of({2, 2}, {white, black, black, white});
  texture.uv_transform = glm::mat3x2(64);
  CHECK_COLOR(pixel(draw(square(), texture), 30, 30), rgb(0xBCBCBC), 2);
}

TEST_CASE("masks cut at the cutoff, and blended surfaces go back to front") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  Material masked = paint(glm::vec4(1));
  masked.alpha_mode = AlphaMode::Mask;
  masked.base_color_texture = texture_of({2, 1}, {{0xBC, 0, 0, 120}, {0xBC, 0, 0, 135}});
  stage.place(stage.add_mesh(square(), masked), {-2, 0, 0});

  Material glass = paint({0.4F, 0, 0, 0.5F});
  glass.alpha_mode = AlphaMode::Blend;
  stage.place(stage.add_mesh(square(), glass), {2, 0, 2});
  glass.base_color = {0, 0.8F, 0, 0.5F};
  stage.place(stage.add_mesh(square(), glass), {2, 0, 1});
  stage.place(stage.add_mesh(square(), paint({0, 0, 0.8F, 0.1F})), {2, 0, 0});

  const Image image = gpu.shoot(stage.publish());
  CHECK(pixel(image, 12, 32) == black);
  CHECK_COLOR(pixel(image, 20, 32), shown_red);
  // A half of 0.4, and a quarter of each 0.8.
  CHECK_COLOR(pixel(image, 48, 32), rgb(0x7C7C7C));
}

TEST_CASE("lines and points are drawn") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  const Material material{.base_color = half_red};
  const float row = -1.0F / 16;
  stage.place(stage.add_mesh(
      {.topology = Topology::Lines, .positions = {{-3, row, 0}, {3, row, 0}}, .indices = {0, 1}},
      material));
  stage.place(stage.add_mesh(
      {.topology = Topology::Points, .positions = {{-row, 2 + row, 0}}, .indices = {0}}, material));
  const Image image = gpu.shoot(stage.publish());
  CHECK_COLOR(pixel(image, 20, 32), shown_red);
  CHECK_COLOR(pixel(image, 32, 16), shown_red);
  CHECK(pixel(image, 20, 30) == black);
}

TEST_CASE("light follows the cosine law, cones and ranges, and any intensity is exposed for") {
  Gpu gpu;
  if (!gpu) return;
  const Material chalk{.base_color = {0.5F, 0.5F, 0.5F, 1}, .roughness = 1};
  const auto lit_by = [&](const LightInstance& light) {
    return linear(center_of(gpu, square(), chalk, {light}).r);
  };
  const double ambient = lit_by({.direction = {0, 0, 1}, .intensity = 2});
  CHECK(ambient > 0.1);
  // Lambert: albedo x illuminance x cosine / pi, less the little that is reflected at the surface.
  const double full = 0.5 * 2 / 3.14159;
  const auto adds = [&](double light) { return Approx(ambient + light).margin(0.012); };
  CHECK(lit_by({.direction = {0, 0, -1}, .intensity = 2}) == adds(full));
  CHECK(lit_by({.direction = {0.866F, 0, -0.5F}, .intensity = 2}) == adds(full / 2));

  LightInstance lamp{LightKind::Point, {0, 0, 4}, {0, 0, -1}, glm::vec3(1), 32};
  CHECK(lit_by(lamp) == adds(full));
  lamp.kind = LightKind::Spot;
  CHECK(lit_by(lamp) == adds(full));
  lamp.direction = {1, 0, -0.5F};
  CHECK(lit_by(lamp) == adds(0));
  lamp.kind = LightKind::Point;
  lamp.range = 3.9F;
  CHECK(lit_by(lamp) == adds(0));

  for (const float intensity : {0.001F, 100'000.0F}) {
    const double light = lit_by({.direction = {0, 0, -1}, .intensity = intensity}) - ambient;
    CHECK(light > full * 0.4);
    CHECK(light < full * 1.3);
  }
}

TEST_CASE("normals, and normal, occlusion, metal and emissive maps change the shading") {
  Gpu gpu;
  if (!gpu) return;
  const Material chalk{.base_color = {0.5F, 0.5F, 0.5F, 1}, .roughness = 1};
  const Color plain = center_of(gpu, square(), chalk);
  Geometry faceted = square();
  faceted.normals.clear();
  CHECK_COLOR(center_of(gpu, faceted, chalk), plain);

  // A map's red leans the normal to the right and its green leans it up.
  for (const auto& [texel, normal] : {std::pair{rgb(0xCC80E6), glm::vec3(0.6F, 0, 0.8F)},
                                      {rgb(0x8033E6), glm::vec3(0, -0.6F, 0.8F)}}) {
    Geometry leaning = square();
    leaning.normals.assign(4, normal);
    Material bumpy = chalk;
    bumpy.normal_texture = texture_of({1, 1}, {texel});
    const Color expected = center_of(gpu, leaning, chalk);
    CHECK_FALSE(near(expected, plain, 10));
    CHECK_COLOR(center_of(gpu, square(), bumpy), expected);
  }

  // With the light behind and the ambient occluded, only what is emitted is left.
  Material glowing = chalk;
  glowing.occlusion_texture = texture_of({1, 1}, {rgb(0x00FFFF)});
  glowing.emissive = {0.5F, 0.5F, 0.2F};
  glowing.emissive_texture = texture_of({1, 1}, {rgb(0xFF00FF)});
  const std::vector<LightInstance> behind{{.direction = {0, 0, 1}}};
  CHECK_COLOR(center_of(gpu, square(), glowing, behind), rgb(0xBC007C));
  glowing.metallic_roughness_texture = glowing.occlusion_texture;
  CHECK_COLOR(center_of(gpu, square(), glowing, behind), rgb(0xBC007C));

  Material metal = chalk;
  metal.metallic = 1;
  CHECK_FALSE(near(center_of(gpu, square(), metal), plain, 4));
  CHECK(center_of(gpu, square(), metal, behind).r > 100);
  metal.metallic_roughness_texture = texture_of({1, 1}, {rgb(0xFFFF00)});
  CHECK_COLOR(center_of(gpu, square(), metal), plain);
}

TEST_CASE("brightness past white is compressed and keeps its hue") {
  Gpu gpu;
  if (!gpu) return;
  const Color bright = center_of(gpu, square(), paint({1, 0.5F, 0, 1}));
  const Color brighter = center_of(gpu, square(), paint({2, 1, 0, 1}));
  CHECK(bright.r > 235);
  CHECK(brighter.r > bright.r);
  CHECK(linear(brighter.g) / linear(brighter.r) == Approx(0.5).margin(0.08));
}

TEST_CASE("a malformed mesh is named and left out") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  Geometry broken = square();
  broken.indices[0] = 4;
  stage.place(stage.add_mesh(broken, paint(half_red)));
  stage.place(MeshId{77});
  stage.place(stage.add_mesh(square(), paint(half_red)), {NAN, 0, 0});
  CHECK(gpu.shoot(stage.publish()).pixels == solid({64, 64}, black).pixels);
  CHECK(gpu.recorder().take_warnings().size() == 1);
}

TEST_CASE("a pick gives the nearest pickable owner in each pixel of its own snapshot") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  Material masked = paint(glm::vec4(1));
  masked.alpha_mode = AlphaMode::Mask;
  masked.base_color_texture = texture_of({2, 1}, {Color{}, white});
  const MeshId solid_mesh = stage.add_mesh(square(), paint(half_red));
  stage.place(solid_mesh, {0, 0, 0});
  stage.place(stage.add_mesh(square(), masked), {0, 0, 1});
  stage.instances.edit(stage.place(solid_mesh, {0, 0, 2})).pickable = false;
  stage.place(solid_mesh, {-4, 4, 0});
  const SceneView seen = stage.publish();
  const auto ask = [&](std::uint64_t id, PixelRect region) {
    return PickRequest{RequestId{id}, seen.scene, seen.camera, seen.size, region};
  };

  // The frame that draws the picks shows a scene that has since changed.
  stage.instances.edit(0) = {.translation = {50, 0, 0}, .mesh = solid_mesh};
  Frame frame = frame_of(stage.publish());
  frame.picks = {ask(1, {23, 39, 18, 2}), ask(2, {-1, -1, 2, 2}), ask(3, {70, 0, 1, 1}),
                 ask(4, {0, 0, 0, 0})};
  const std::vector<PickResult> picks = gpu.run(frame).picks;
  REQUIRE(picks.size() == 4);

  std::vector<PickToken> expected(36);
  std::fill_n(expected.begin() + 1, 8, PickToken{1});
  std::fill_n(expected.begin() + 9, 8, PickToken{2});
  CHECK(picks[0].tokens == expected);
  CHECK(picks[0].table.owner_of(PickToken{1}) == InstanceOwner{1000});
  CHECK(picks[0].drawn_at == TimelineValue{1});
  CHECK(picks[0].read_at >= picks[0].drawn_at);
  CHECK(picks[1].tokens == std::vector<PickToken>{{}, {}, {}, PickToken{4}});
  CHECK(picks[2].tokens == std::vector{PickToken::Nothing});
  CHECK(picks[3].id == RequestId{4});
  CHECK(picks[3].tokens.empty());
}

}  // namespace
}  // namespace zui::test
