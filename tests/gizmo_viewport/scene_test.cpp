#include <limits>

#include "desk.hpp"

namespace zui::test {
namespace {

/// The world box around the lines of some overlays.
Bounds extent_of(std::span<const OverlayInstance> overlays) {
  Bounds bounds;
  for (const OverlayInstance& overlay : overlays) {
    for (const glm::vec3& end : overlay.mesh->lines) {
      bounds.add(overlay.translation + glm::dvec3(overlay.basis * end));
    }
  }
  return bounds;
}

/// `side` squared cells from -2 to 2 in X and Y, on the plane z = x / 4, in a scattered order.
Geometry slope(std::uint32_t side) {
  Geometry geometry;
  const float step = 4 / static_cast<float>(side);
  for (std::uint32_t i = 0; i < (side + 1) * (side + 1); ++i) {
    const std::uint32_t row = i / (side + 1);
    const float x = static_cast<float>(i % (side + 1)) * step - 2;
    geometry.positions.emplace_back(x, static_cast<float>(row) * step - 2, x / 4);
  }
  for (std::uint64_t n = 0; n < std::uint64_t{side} * side; ++n) {
    const auto cell = static_cast<std::uint32_t>(n * 7919 % (std::uint64_t{side} * side));
    const std::uint32_t a = cell + cell / side;
    for (const std::uint32_t offset : {0U, 1U, side + 2, 0U, side + 2, side + 1}) {
      geometry.indices.push_back(a + offset);
    }
  }
  return geometry;
}

TEST_CASE_METHOD(Desk, "Debug shapes reach the picture where they were asked for") {
  Bounds expected;
  SECTION("a line") {
    debug.line({1, 2, 3}, {4, 5, 6});
    expected = {{1, 2, 3}, {4, 5, 6}};
  }
  SECTION("a box") {
    debug.box({{0, 0, 0}, {1, 2, 3}}, to_matrix({{1e6, 0, 0}, from_euler_degrees({0, 0, 90})}));
    expected = {{1e6 - 2, 0, 0}, {1e6, 1, 3}};
  }
  SECTION("a circle") {
    debug.circle({1, 1, 1}, {0, 5, 0}, 2);
    expected = {{-1, 1, -1}, {3, 1, 3}};
  }
  SECTION("a sphere") {
    debug.sphere({1, 1, 1}, 2);
    expected = {{-1, -1, -1}, {3, 3, 3}};
  }
  debug.box({});
  debug.circle({}, {0, 0, 0}, 1);
  debug.sphere({}, std::numeric_limits<double>::infinity());
  ui.settle();
  CHECK(picture().overlays.size() == 1);
  CHECK(near(extent_of(picture().overlays).min, expected.min, 1e-5));
  CHECK(near(extent_of(picture().overlays).max, expected.max, 1e-5));
}

TEST_CASE_METHOD(Desk, "Lights, cameras and empties have markers that can be clicked and dragged") {
  Scene props = three_cubes();
  const EntityId group = props.create({"Group", {}, at(0, -3)});
  props.set(props.create({"Lamp", group, at(-3)}), LightComponent{});
  props.set(props.create({"Eye", group, at(-2)}), CameraComponent{});
  props.create({"Socket", group, at(2)});
  props.create({"Joint", {}, at(2, 0, -0.2)});
  props.set(props.create({"Bulb", {}, at(-2, 2)}), LightComponent{});
  load(std::move(props));
  use(Tool::Select);
  CHECK(picture().overlays.size() == 5);
  const std::array<std::pair<Vec2d, std::string>, 6> clicks{{{pixel(-3.05, -3), "Lamp"},
                                                             {pixel(-2, -3), "Eye"},
                                                             {pixel(0, -3), ""},
                                                             {pixel(2), "B"},
                                                             {pixel(-2, 2), "Bulb"},
                                                             {pixel(2, -3), "Socket"}}};
  for (const auto& [position, name] : clicks) {
    ui.click(position);
    CHECK(selection() == name);
  }
  use(Tool::Translate);
  grab(Handle::MoveX);
  ui.move_by({100, 0});
  const auto marker =
      std::ranges::find(picture().overlays, SceneColors{}.active, &OverlayInstance::line_color);
  REQUIRE(marker != picture().overlays.end());
  CHECK(near(marker->translation, {3, -3, 0}));
  ui.release();

  session.set_locked(scene.find("Lamp"), true);
  session.set_hidden(scene.find("Eye"), true);
  use(Tool::Select);
  CHECK(picture().overlays.size() == 4);
  for (const Vec2d position : {pixel(-3, -3), pixel(-2, -3)}) {
    ui.click(position);
    CHECK(selection().empty());
  }
}

TEST_CASE_METHOD(Desk, "A crowd of empties shows only the nearest markers, and every light") {
  Scene crowd;
  for (int i = 0; i < 5000; ++i) crowd.create({.local = at(i % 2 == 0 ? 1 : 50, 0, -i)});
  crowd.set(crowd.create({"Lamp", {}, at(-1, 0, -9000)}), LightComponent{});
  load(std::move(crowd));
  CHECK(picture().overlays.size() == 256);
  for (const OverlayInstance& overlay : picture().overlays) {
    CHECK((overlay.translation.x == -1 || overlay.translation.z >= -508));
  }
  ui.click(pixel(-1));
  CHECK(selection() == "Lamp");
}

TEST_CASE_METHOD(Desk, "V joins a corner of the selection to a corner of another mesh") {
  session.create({"Rider", scene.find("A"), at(0, -1), cube});
  select({"A"});
  ui.key_down(Key::V);
  ui.move(pixel(0.55, -1.55));
  ui.press();
  ui.move(pixel(1.4, 0.6));
  CHECK(near(origin("A"), {1, 2, 0}));

  // Neither a hidden mesh nor one that is being carried is a place to go.
  session.set_hidden(scene.find("B"), true);
  ui.move_by({1, 0});
  ui.release();
  CHECK(near(origin("A"), {-2, 3, 0}));
}

TEST_CASE_METHOD(Desk, "V and C find their place among a million triangles") {
  Scene land;
  land.set_assets(
      std::make_shared<const SceneAssets>(SceneAssets{{make_mesh("Slope", slope(724))}}));
  land.create({"Land", {}, at(0, 0, -1), MeshId{0}});
  land.create({"Flag", {}, at(-3, 3)});
  load(std::move(land));
  select({"Flag"});
  grab(Handle::MoveFree);
  Dice dice(1);
  for (const Key key : {Key::C, Key::V}) {
    ui.key_down(key);
    for (int i = 0; i < 200; ++i) {
      glm::dvec3 expected = dice.vector(-1.99, 1.99);
      ui.move(pixel(expected.x, expected.y));
      if (key == Key::V) expected = glm::round(expected * 181.0) / 181.0;
      REQUIRE(near(origin("Flag"), {expected.x, expected.y, expected.x / 4 - 1}, 1e-6));
    }
  }
}

TEST_CASE_METHOD(Desk, "Snapping agrees with a search of every vertex, from any camera") {
  const unsigned seed = GENERATE(range(0U, 6U));
  Dice dice(seed);
  Geometry cloud{.topology = Topology::Points};
  for (std::uint32_t i = 0; i < 1500; ++i) {
    cloud.positions.emplace_back(dice.vector(-3, 3));
    cloud.indices.push_back(i);
  }
  Scene sky;
  sky.set_assets(std::make_shared<const SceneAssets>(SceneAssets{{make_mesh("Cloud", cloud)}}));
  std::vector<glm::dvec3> points;
  for (int i = 0; i < 3; ++i) {
    const Trs placed = dice.trs();
    sky.create({.local = placed, .mesh = MeshId{0}});
    for (const glm::vec3& point : cloud.positions) {
      points.emplace_back(to_matrix(placed) * glm::dvec4(point, 1));
    }
  }
  sky.create({"Star"});
  load(std::move(sky));
  view.camera().set_perspective(dice.vector(-6, 6), {0, 0, 0}, 70);
  if (seed % 2 == 0) view.camera().set_projection(Projection::Orthographic);
  select({"Star"});
  grab(Handle::MoveFree);
  ui.key_down(Key::V);
  for (int i = 0; i < 10; ++i) {
    const Vec2d pointer = pixel(dice.between(-4, 4), dice.between(-4, 4));
    ui.move(pointer);
    const glm::dvec3 nearest = std::ranges::min(points, {}, [&](const glm::dvec3& point) {
      const Vec2d off =
          project(view.camera().camera(), view.bounds(), point).value_or(Vec2d{1e9, 0});
      return std::hypot(off.x - pointer.x, off.y - pointer.y);
    });
    CHECK(near(origin("Star"), nearest));
  }
}

TEST_CASE_METHOD(Desk, "Snapping among thousands of instances follows every edit") {
  const double shift = GENERATE(0.0, 1e6);
  Dice dice(3);
  const auto scattered = [&] {
    return Trs{dice.vector(-3, 3) + glm::dvec3(shift, 0, 0), dice.trs().rotation, glm::dvec3(0.02)};
  };
  Scene swarm = scene_with_assets();
  Ids specks(3000);
  for (EntityId& speck : specks) speck = swarm.create({.local = scattered(), .mesh = cube});
  swarm.create({"Pin", {}, at(shift), cube});
  load(std::move(swarm));
  view.camera().set_orthographic({shift, 0, 10}, {shift, 0, 0}, 8);
  select({"Pin"});

  // Whether V and C, aimed at a corner and at the middle of a speck, take the pin to that speck.
  const auto reaches = [&](const glm::dmat4& speck) {
    const glm::dvec3 corner(speck * glm::dvec4(0.5, 0.5, 0.5, 1));
    const glm::dvec3 middle(speck[3]);
    grab(Handle::MoveFree);
    ui.key_down(Key::V);
    ui.move(pixel(corner.x - shift, corner.y));
    const bool by_vertex = near(origin("Pin"), corner, 0.04);
    ui.key_up(Key::V);
    ui.key_down(Key::C);
    ui.move(pixel(middle.x - shift, middle.y));
    CHECK(near(origin("Pin"), middle, 0.018) == by_vertex);
    ui.key_up(Key::C);
    ui.key("escape");
    ui.release();
    return by_vertex;
  };
  // The nearest to the camera, which nothing covers.
  const auto front = [&] {
    return std::ranges::max(specks, {}, [&](EntityId id) { return origin_of(scene, id).z; });
  };
  const auto scatter = [&](const Ids& moved) {
    std::vector<Trs> locals(moved.size());
    std::ranges::generate(locals, scattered);
    TransformTransaction edit = session.begin_transform("Move", moved).value();
    REQUIRE(edit.preview(locals));
    edit.commit();
    ui.settle();
  };

  const glm::dmat4 first = scene.world(front());
  CHECK(reaches(first));
  scatter({front()});
  CHECK_FALSE(reaches(first));
  session.undo();
  CHECK(reaches(first));
  session.set_hidden(front(), true);
  CHECK_FALSE(reaches(first));
  session.set_hidden(front(), false);
  session.select(Ids{front(), scene.find("Pin")});
  ui.settle();
  CHECK_FALSE(reaches(first));

  const EntityId late =
      session.create({"Late", {}, {{shift, 3.5, 4}, {1, 0, 0, 0}, glm::dvec3(0.02)}, cube}).value();
  select({"Pin"});
  CHECK(reaches(scene.world(late)));
  scatter(specks);
  CHECK(reaches(scene.world(front())));
  CHECK_FALSE(reaches(first));
}

TEST_CASE_METHOD(Desk, "On a dense mesh V stays on the side that shows") {
  Scene globe = scene_with_assets();
  globe.create({"Globe", {}, {{}, from_euler_degrees({20, 35, 50})}, sphere});
  globe.create({"Pin", {}, at(-3)});
  load(std::move(globe));
  select({"Pin"});
  grab(Handle::MoveFree);
  ui.key_down(Key::V);
  Dice dice(2);
  for (int i = 0; i < 50; ++i) {
    ui.move(pixel(dice.between(-0.3, 0.3), dice.between(-0.3, 0.3)));
    CHECK(origin("Pin").z > 0);
    CHECK(glm::length(origin("Pin")) == Approx(0.5));
  }
}

}  // namespace
}  // namespace zui::test
