#include <algorithm>
#include <random>

#include "fixture.hpp"

namespace zui::test {
namespace {

const glm::vec4 half_red(0.5F, 0, 0, 1);
constexpr Color shown_red = rgb(0xBC0000);
constexpr Color yellow = rgb(0xFFFF00);

Camera from_above(Projection projection, glm::dvec3 target) {
  const bool perspective = projection == Projection::Perspective;
  return {target + glm::dvec3(0, 10, 0), {1, 0, 0}, {0, 0, -1}, {0, -1, 0}, projection,
          perspective ? 0.4 : 4};
}

OverlayInstance line(glm::vec3 from, glm::vec3 to) {
  return {.mesh = std::make_shared<OverlayMesh>(OverlayMesh{.lines = {from, to}}),
          .line_color = yellow,
          .line_width = 2};
}

int largest_difference(const Image& a, const Image& b) {
  REQUIRE(a.pixels.size() == b.pixels.size());
  int largest = 0;
  for (std::size_t at = 0; at < a.pixels.size(); ++at) {
    largest = std::max(largest, std::abs(a.pixels[at] - b.pixels[at]));
  }
  return largest;
}

TEST_CASE("the background runs between the given colours") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  stage.view.colors = {.background_top = rgb(0x30353F), .background_bottom = rgb(0x70757F)};
  const Image image = gpu.shoot(stage.view);
  CHECK_COLOR(pixel(image, 5, 0), rgb(0x30353F));
  CHECK_COLOR(pixel(image, 5, 32), rgb(0x50555F));
  CHECK_COLOR(pixel(image, 5, 63), rgb(0x70757F));
}

TEST_CASE("the grid has lines at its spacing, coloured axes, and hides behind what is above it") {
  Gpu gpu;
  if (!gpu) return;
  const Projection projection = GENERATE(Projection::Perspective, Projection::Orthographic);
  Stage stage;
  // Half a pixel off, so that the lines pass through pixel centres.
  stage.view.camera = from_above(projection, {-1.0 / 16, 0, -1.0 / 16});
  stage.view.grid = {.spacing = 3};
  const Image open = gpu.shoot(stage.publish());
  CHECK(pixel(open, 44, 44) == black);
  CHECK(pixel(open, 55, 44) == black);
  CHECK(pixel(open, 56, 44).b > 5);
  CHECK(pixel(open, 44, 8).b > 5);
  CHECK(pixel(open, 44, 32).r > pixel(open, 44, 32).b + 60);
  CHECK(pixel(open, 32, 44).b > pixel(open, 32, 44).r + 60);

  const glm::mat3 lying{1, 0, 0, 0, 0, -1, 0, 1, 0};
  const MeshId mesh = stage.add_mesh(square(), paint(half_red));
  stage.place(mesh, {0, 0.1, -2}, lying);
  stage.place(mesh, {0, -0.1, 2}, lying);
  const Image covered = gpu.shoot(stage.publish());
  CHECK_COLOR(pixel(covered, 32, 16), shown_red);
  CHECK(pixel(covered, 32, 48).b > 100);
}

TEST_CASE("seen along its plane, the grid is the one axis that runs across the view") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  stage.view.grid = {.origin = {0, -1 - 1.0 / 16, 0}};
  const Image front = gpu.shoot(stage.publish());
  CHECK(pixel(front, 5, 40).r > pixel(front, 5, 40).b + 60);
  CHECK(pixel(front, 5, 38) == black);
  CHECK(pixel(front, 32, 20) == black);

  stage.view.camera.right = {0, 0, -1};
  stage.view.camera.forward = {-1, 0, 0};
  const Image side = gpu.shoot(stage.publish());
  CHECK(pixel(side, 60, 40).b > pixel(side, 60, 40).r + 60);
}

TEST_CASE("a view a million units out is the same as one at the origin") {
  Gpu gpu;
  if (!gpu) return;
  const Projection projection = GENERATE(Projection::Perspective, Projection::Orthographic);
  const auto draw_at = [&](const glm::dvec3& place) {
    Stage stage;
    stage.view.camera = {place + glm::dvec3(0.013, 0.6, 0.8),
                         {1, 0, 0},
                         {0, 0.8, -0.6},
                         {0, -0.6, -0.8},
                         projection,
                         0.5};
    stage.view.grid = {.spacing = 0.25};
    const MeshId mesh = stage.add_mesh(square(), {});
    stage.highlights.edit(stage.place(mesh, place + glm::dvec3(0.021), glm::mat3(0.1F))) =
        Highlight::Active;
    stage.view.overlays = {line({0, 0, 0}, {0.3F, 0.1F, 0})};
    stage.view.overlays[0].translation = place + glm::dvec3(0.017);
    return gpu.shoot(stage.publish());
  };
  // Both are whole numbers of the coarsest cell, and out of sight of the axes.
  CHECK(largest_difference(draw_at({250, 0, 250}), draw_at({1e6, 0, -1e6})) <= 1);
}

TEST_CASE("the outline is two logical pixels wide, outside the silhouette, in the state's colour") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  const MeshId mesh = stage.add_mesh(square(), paint(half_red));
  stage.highlights.edit(stage.place(mesh, {-2, 0, 0})) = Highlight::Selected;
  stage.highlights.edit(stage.place(mesh, {2 + 1.0 / 16, 0, 0})) = Highlight::Active;
  stage.view.colors.selected = rgb(0x0000FF);
  stage.view.colors.active = rgb(0x00FF00);
  for (const int scale : {1, 2}) {
    stage.view.scale = static_cast<float>(scale);
    const Image image = gpu.shoot(stage.publish());
    CHECK_COLOR(pixel(image, 8, 32), shown_red);
    CHECK(pixel(image, 7, 32) == rgb(0x0000FF));
    CHECK(pixel(image, 8 - 2 * scale, 32) == rgb(0x0000FF));
    CHECK(pixel(image, 7 - 2 * scale, 32) == black);
    CHECK(pixel(image, 48, 39 + 2 * scale) == rgb(0x00FF00));
    CHECK(pixel(image, 48, 40 + 2 * scale) == black);
    // The second square's edges fall in the middle of a pixel.
    CHECK_COLOR(pixel(image, 56 + 2 * scale, 32), rgb(0x008000), 2);
  }
}

TEST_CASE("a translucent path shows no beads at its joints") {
  Gpu gpu;
  if (!gpu) return;
  OverlayMesh path;
  for (const float x : {-3.0F, -2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
    path.lines.insert(path.lines.end(), {{x, 0, 0}, {x + 1, 0, 0}});
  }
  Stage stage;
  stage.view.overlays = {{.mesh = std::make_shared<OverlayMesh>(path),
                          .line_color = {255, 255, 255, 100},
                          .line_width = 4}};
  const Image image = gpu.shoot(stage.publish());
  for (int x = 8; x < 56; ++x) CHECK(near(pixel(image, x, 31), rgb(0x646464), 1));
}

TEST_CASE("overlays keep their width at any depth, and are dimmed or hidden behind meshes") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  stage.view.camera = {.half_height = 0.4, .far_depth = 20};
  stage.place(stage.add_mesh(square(), paint(half_red)));
  // It starts behind the eye and ends far beyond the far plane.
  stage.view.overlays = {line({-900, 0, 300}, {900, 0, -900})};
  stage.view.overlays[0].outline_width = 1;
  stage.view.overlays[0].outline_color = white;
  const Image dimmed = gpu.shoot(stage.publish());
  for (const int x : {0, 63}) {
    CHECK(pixel(dimmed, x, 29) == black);
    CHECK(pixel(dimmed, x, 30) == white);
    CHECK(pixel(dimmed, x, 31) == yellow);
    CHECK(pixel(dimmed, x, 32) == yellow);
    CHECK(pixel(dimmed, x, 34) == black);
  }
  const Color behind = pixel(dimmed, 32, 32);
  CHECK(behind.g < 230);
  CHECK(behind.g > 170);

  stage.view.overlays.push_back(stage.view.overlays[0]);
  CHECK(pixel(gpu.shoot(stage.view), 32, 32) == behind);
  stage.view.overlays.pop_back();
  stage.view.overlays[0].occluded = Occluded::Hidden;
  CHECK_COLOR(pixel(gpu.shoot(stage.view), 32, 32), shown_red);
  stage.view.overlays[0].occluded = Occluded::Shown;
  CHECK(pixel(gpu.shoot(stage.view), 32, 32) == yellow);

  const OverlayMesh face{.triangles = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  stage.view.overlays = {{.mesh = std::make_shared<OverlayMesh>(face),
                          .translation = {0, 0, 0.5},
                          .basis = glm::mat3(3),
                          .face_color = yellow}};
  const Image filled = gpu.shoot(stage.view);
  CHECK(pixel(filled, 34, 30) == yellow);
  CHECK(pixel(filled, 50, 30) == yellow);
  CHECK(pixel(filled, 50, 14) == black);
}

TEST_CASE("a view draws again only the stages that a change touches") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  stage.place(stage.add_mesh(square(), {}));
  using Counts = std::array<std::uint64_t, 3>;
  const auto stages_drawn = [&] {
    const render::RenderStats before = gpu.stats();
    const Image kept = gpu.shoot(stage.publish());
    const render::RenderStats after = gpu.stats();
    SceneView fresh = stage.view;
    fresh.texture = texture_b;
    Frame frame = frame_of(fresh);
    frame.texture_updates = {{texture_b, TextureUpdate::Kind::Free}};
    CHECK(largest_difference(kept, gpu.shoot(frame)) == 0);
    return Counts{after.scene_renders - before.scene_renders,
                  after.grid_renders - before.grid_renders,
                  after.overlay_renders - before.overlay_renders};
  };
  CHECK(stages_drawn() == Counts{1, 1, 1});
  CHECK(stages_drawn() == Counts{0, 0, 0});
  stage.view.overlays = {line({0, 0, 1}, {3, 3, 1})};
  CHECK(stages_drawn() == Counts{0, 0, 1});
  stage.view.overlays.clear();
  CHECK(stages_drawn() == Counts{0, 0, 1});
  stage.highlights.edit(0) = Highlight::Active;
  CHECK(stages_drawn() == Counts{0, 1, 1});
  stage.view.grid = {.origin = {0, -1, 0}};
  CHECK(stages_drawn() == Counts{0, 1, 1});
  stage.instances.edit(0).translation.x = 1;
  CHECK(stages_drawn() == Counts{1, 1, 1});
  stage.view.scene.lights = std::make_shared<std::vector<LightInstance>>(1);
  CHECK(stages_drawn() == Counts{1, 1, 1});
  stage.view.size = {80, 40};
  CHECK(stages_drawn() == Counts{1, 1, 1});
}

TEST_CASE("in a million instances, a move uploads one and an orbit none") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  const MeshId mesh = stage.add_mesh(square(), paint(half_red));
  // Rows of a thousand, 4 apart. The view holds the 2 x 2 at the far corner.
  for (int row = 0; row < 1000; ++row) {
    for (int column = 0; column < 1000; ++column) stage.place(mesh, {column * 4, row * 4, 0});
  }
  stage.view.camera.eye = {3994, 3994, 10};
  CHECK_COLOR(pixel(gpu.shoot(stage.publish()), 48, 16), shown_red);
  CHECK(gpu.stats().instances_drawn == 4);
  // The meshes take one call for each row in view; the rest are the passes after them.
  CHECK(gpu.stats().draw_calls < 10);

  const std::uint64_t loaded = gpu.stats().uploaded_bytes;
  stage.view.camera.eye = {2, 2, 10};
  CHECK_COLOR(pixel(gpu.shoot(stage.publish()), 16, 48), shown_red);
  CHECK(gpu.stats().uploaded_bytes == loaded);

  stage.instances.edit(777'777).translation = {2, 2, 0};
  CHECK_COLOR(pixel(gpu.shoot(stage.publish()), 32, 32), shown_red);
  CHECK(gpu.stats().uploaded_bytes == loaded + 64);
}

TEST_CASE("after any run of edits, every instance is where the snapshot says") {
  Gpu gpu;
  if (!gpu) return;
  Stage stage;
  const std::array meshes{stage.add_mesh(square(), paint(half_red)),
                          stage.add_mesh(square(), paint({0, 0.5F, 0, 1})), MeshId::None};
  const std::array colors{shown_red, rgb(0x00BC00), black};
  std::mt19937 random(7);
  // Slot n owns the nth cell of 4 x 4 pixels.
  std::vector<std::size_t> kinds;
  for (int round = 0; round < 24; ++round) {
    for (int edit = 0; edit < 30; ++edit) {
      const std::size_t slot = std::min<std::size_t>(random() % 256, kinds.size());
      if (slot == kinds.size()) kinds.push_back(stage.place(MeshId::None));
      kinds[slot] = random() % 3;
      const glm::dvec2 cell(slot % 16, slot / 16);
      const float flip = random() % 2 == 0 ? 0.25F : -0.25F;
      stage.instances.edit(slot) = {{cell.x / 2 - 3.75, 3.75 - cell.y / 2, 0},
                                    {flip, 0, 0, 0, 0.25F, 0, 0, 0, 1},
                                    meshes[kinds[slot]]};
    }
    // Every so often the view shows an unrelated, shorter scene in between.
    if (round % 5 == 4) gpu.shoot(Stage().publish());
    const Image image = gpu.shoot(stage.publish());
    int wrong = 0;
    for (int cell = 0; cell < static_cast<int>(kinds.size()); ++cell) {
      const Color expected = colors[kinds[static_cast<std::size_t>(cell)]];
      if (!near(pixel(image, cell % 16 * 4 + 1, cell / 16 * 4 + 1), expected)) ++wrong;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("freeing a view and dropping its scene gives all their memory back") {
  Gpu gpu;
  if (!gpu) return;
  const auto settle = [&] {
    gpu.run({.texture_updates = {{texture_a, TextureUpdate::Kind::Free}}});
    gpu.run({});
    return gpu.stats().memory_used;
  };
  // The pool keeps its transient images, so one scene comes first to fill it.
  const auto show = [&](int meshes) {
    Stage stage;
    Material material;
    material.base_color_texture.image = std::make_shared<Image>(solid({32, 32}, white));
    for (int mesh = 0; mesh < meshes; ++mesh) stage.place(stage.add_mesh(square(), material));
    gpu.shoot(stage.publish());
  };
  show(1);
  const std::uint64_t before = settle();
  show(20);
  CHECK(gpu.stats().memory_used > before);
  CHECK(settle() == before);
}

}  // namespace
}  // namespace zui::test
