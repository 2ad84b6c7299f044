#include <cmath>
#include <limits>
#include <thread>

#include <zui/editor_session/editor_session.hpp>

#include "scene_helpers.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

TEST_CASE("A deleted entity's ID never names another") {
  Scene scene;
  const EntityId first = scene.create({"First"});
  RemovedEntities removed = scene.remove(Ids{first});
  const auto restore = [&] { return scene.restore(std::move(removed)); };
  const EntityId second = scene.create({"Second"});
  CHECK(second.index == first.index);
  CHECK_FALSE(scene.contains(first));
  CHECK(scene.name(first).empty());
  scene.set_name(first, "Ghost");
  CHECK(outline(scene) == "Second");
  CHECK(to_entity(to_owner(second)) == second);
  CHECK(to_owner({}) == InstanceOwner::None);

  SECTION("restoring it over the newcomer is refused") {
    CHECK_FALSE(restore());
    CHECK(outline(scene) == "Second");
  }
  SECTION("even after an older generation came back") {
    scene.remove(Ids{second});
    REQUIRE(restore());
    CHECK(scene.name(first) == "First");
    scene.remove(Ids{first});
    const EntityId third = scene.create();
    CHECK(third != first);
    CHECK(third != second);
  }
}

TEST_CASE("Node numbers follow the file, and new entities come after all of its nodes") {
  Scene scene;
  scene.reserve_nodes(10);
  const EntityId loaded = scene.create({.node = NodeNumber{4}});
  CHECK(scene.find(NodeNumber{4}) == loaded);
  CHECK_FALSE(scene.find(NodeNumber{3}));
  CHECK_FALSE(scene.create({.node = NodeNumber{4}}));
  CHECK(scene.display_name(loaded) == "Node 4");
  const EntityId copy = scene.duplicate(loaded);
  const EntityId copy_of_copy = scene.duplicate(copy);
  CHECK(scene.node(copy) == NodeNumber{10});
  CHECK(scene.node(copy_of_copy) == NodeNumber{11});
  CHECK(scene.copied_from(loaded) == NodeNumber::None);
  CHECK(scene.copied_from(copy_of_copy) == NodeNumber{4});
}

TEST_CASE("The hierarchy keeps its order and refuses cycles") {
  Scene scene;
  const EntityId a = scene.create({"A"});
  const EntityId b = scene.create({"B", a});
  const EntityId c = scene.create({"C", a});
  const EntityId d = scene.create({"D", b});
  CHECK(outline(scene) == "A .B ..D .C");
  CHECK_FALSE(scene.place(a, {d}));
  CHECK_FALSE(scene.place(a, {a}));
  CHECK_FALSE(scene.place(c, {a, d}));
  REQUIRE(scene.place(c, {a, b}));
  CHECK(outline(scene) == "A .C .B ..D");
  CHECK(scene.previous_sibling(b) == c);
  CHECK(scene.topmost(Ids{d, c, b, c}) == Ids{c, b});
  REQUIRE(scene.place(b, {{}, a}));
  CHECK(outline(scene) == "B .D A .C");
  CHECK(scene.roots().to_vector() == Ids{b, a});
  scene.duplicate(b);
  CHECK(outline(scene) == "B .D B .D A .C");
  CHECK(scene.find("D") == d);
}

TEST_CASE("World transforms and bounds compose through parents") {
  Scene scene = scene_with_assets();
  const EntityId parent =
      scene.create({.local = {{10, 0, 0}, from_euler_degrees({0, 0, 90}), {2, 2, 2}}});
  const EntityId child = scene.create({.parent = parent, .local = at(3), .mesh = cube});
  scene.update();
  CHECK(near(origin_of(scene, child), {10, 6, 0}));
  CHECK(near(scene.world_bounds(child).min, {9, 5, -1}));
  CHECK(near(scene.world_bounds(parent).min, {9, 0, -1}));
  CHECK(near(scene.world_bounds().max, {11, 7, 1}));
  CHECK(scene.world({}) == glm::dmat4(1));
  STATIC_REQUIRE_FALSE(std::is_reference_v<decltype(scene.world(child))>);
}

TEST_CASE("A chain of 100,000 is built on another thread, moved, copied, deleted and restored") {
  constexpr std::size_t count = 100'000;
  Scene scene;
  Ids chain;
  std::thread([&] {
    for (std::size_t i = 0; i < count; ++i) chain.push_back(scene.create({.local = at(1)}));
    for (std::size_t i = 1; i < count; ++i) scene.place(chain[i], {chain[i - 1]});
  }).join();
  EditorSession session(std::move(scene));
  CHECK(origin_of(session.scene(), chain.back()).x == 100'000);
  CHECK_FALSE(session.reparent(Ids{chain.front()}, {chain.back()}));

  const Ids leaf_first(chain.rbegin(), chain.rend());
  session.select(leaf_first);
  CHECK(session.selection_roots().size() == 1);
  auto drag = session.begin_transform("Move", leaf_first);
  REQUIRE(drag->preview(std::vector<Trs>(count, at(2))));
  CHECK(origin_of(session.scene(), chain.back()).x == 200'000);
  drag->cancel();

  REQUIRE(session.duplicate(chain));
  REQUIRE(session.remove(chain));
  CHECK(session.scene().size() == count);
  REQUIRE(session.jump_to(0));
  CHECK(session.selection_bounds().max.x == 100'000);
}

TEST_CASE("Registered components are copied, and saved and read as text") {
  Scene scene = scene_with_assets();
  const EntityId entity = scene.create();
  CHECK_FALSE(scene.set(entity, 3.5F));
  REQUIRE(scene.set(entity, Health{7}));
  const EntityId copy = scene.duplicate(entity);
  CHECK(scene.component_texts(copy) == std::vector<ComponentText>{{"test.health", "7"}});
  REQUIRE(scene.set_component_text(copy, {"test.health", "9"}));
  CHECK(scene.get<Health>(copy)->points == 9);
  CHECK(scene.get<Health>(entity)->points == 7);
  CHECK(scene.with<Health>() == Ids{entity, copy});
  CHECK(contains(scene.set_component_text(copy, {"test.health", "x"}).error().message, "a number"));
  CHECK(contains(scene.set_component_text(copy, {"other", "1"}).error().message, "registered"));
  CHECK_FALSE(scene.registry().add(health_hooks()));
  CHECK_FALSE(scene.registry().add(ComponentHooks<int>{"no hooks"}));

  scene.remove(Ids{copy});
  CHECK(scene.get<Health>(scene.create()) == nullptr);
  scene.erase<Trs>(entity);
  CHECK(scene.get<Trs>(entity) == nullptr);
}

TEST_CASE("Hidden and locked pass down to descendants") {
  Scene scene = scene_with_assets();
  const EntityId parent = scene.create();
  const EntityId child = scene.create({.parent = parent, .mesh = cube});
  scene.set(child, LightComponent{});
  scene.set_locked(parent, true);
  CHECK(scene.snapshot().instances[1].mesh == cube);
  CHECK_FALSE(scene.snapshot().instances[1].pickable);
  scene.set_locked(parent, false);
  scene.set_hidden(parent, true);
  CHECK(scene.snapshot().instances[1].mesh == MeshId::None);
  CHECK_FALSE(scene.snapshot().lights);
  CHECK_FALSE(scene.pickable(child));
  CHECK_FALSE(scene.hidden(child));
  scene.set_hidden(parent, false);
  CHECK(scene.snapshot().instances[1].pickable);
  CHECK(scene.snapshot().lights->size() == 1);
}

TEST_CASE("A snapshot shares all that did not change, and old ones stay as they were") {
  Scene scene = scene_with_assets();
  Ids all;
  for (int i = 0; i < 20'000; ++i) all.push_back(scene.create({.mesh = cube}));
  const EntityId lamp = scene.create({.local = {{0, 4, 0}, look_rotation({0, -1, 0})}});
  scene.set(lamp, LightComponent{.kind = LightKind::Spot});
  const SceneSnapshot before = scene.snapshot();
  CHECK(near(glm::dvec3(before.lights->front().direction), {0, -1, 0}, 1e-6));

  scene.set_name(all[0], "Renamed");
  CHECK(scene.snapshot().instances.same_as(before.instances));
  scene.set_local(all[7000], at(5));
  const SceneSnapshot after = scene.snapshot();
  std::size_t changed = 0;
  after.instances.for_each_change(before.instances,
                                  [&](std::size_t, std::size_t count) { changed += count; });
  CHECK(changed == ChunkedArray<MeshInstance>::chunk_size);
  CHECK(after.instances[7000].translation.x == 5);
  CHECK(before.instances[7000].translation.x == 0);
  CHECK(after.lights == before.lights);
}

TEST_CASE("An entity draws only while its mesh is in the assets") {
  Scene scene;
  scene.create({.mesh = sphere});
  CHECK(scene.snapshot().instances.size() == 0);
  scene.set_assets(scene_with_assets().assets());
  CHECK(scene.snapshot().instances[0].mesh == sphere);
  scene.set_assets(nullptr);
  CHECK(scene.snapshot().instances[0].mesh == MeshId::None);
}

TEST_CASE("Decomposition keeps mirrors and zero scales, and reports shear") {
  Dice dice(1);
  for (int i = 0; i < 500; ++i) {
    Trs trs = dice.trs();
    for (int axis = 0; axis < 3; ++axis) {
      trs.scale[axis] *= std::array{1.0, -1.0, 0.0, 1e-8}[dice.below(4)];
    }
    const Decomposition parts = decompose(to_matrix(trs));
    REQUIRE(near(to_matrix(parts.trs), to_matrix(trs), 1e-12));
    REQUIRE_FALSE(parts.sheared);
    REQUIRE(near(decompose(to_matrix(trs), trs.scale).trs.scale, trs.scale, 1e-12));
  }
  const Trs mirrored{.scale = {1, -3, 1}};
  CHECK(decompose(to_matrix(mirrored)).trs == mirrored);
  const glm::dmat4 skewed =
      to_matrix({.scale = {2, 1, 1}}) * to_matrix({{1, 2, 3}, from_euler_degrees({0, 0, 45})});
  CHECK(decompose(skewed).sheared);
  CHECK(decompose(skewed).trs.translation == glm::dvec3(2, 2, 3));
}

TEST_CASE("Euler angles follow a turn without flipping") {
  const glm::dquat turn = glm::angleAxis(glm::radians(20.0), glm::dvec3(0, 1, 0));
  CHECK(to_euler_degrees(turn * from_euler_degrees({0, 80, 0}), {0, 80, 0}) ==
        glm::dvec3(0, 100, 0));
  CHECK(to_euler_degrees(turn * from_euler_degrees({0, 70, 0}), {0, 70, 0}) ==
        glm::dvec3(0, 90, 0));
  CHECK(to_euler_degrees(from_euler_degrees({0, 0, 10}), {0, 0, 355}) == glm::dvec3(0, 0, 370));
  CHECK(near(to_euler_degrees(from_euler_degrees({35, -90, 20}), {30, -89, 20}), {35, -90, 20}));
  // X first, then Z: +Y goes to +Z and stays there.
  CHECK(near(from_euler_degrees({90, 0, 90}) * glm::dvec3(0, 1, 0), {0, 0, 1}));

  Dice dice(2);
  for (int i = 0; i < 500; ++i) {
    const glm::dvec3 angles = dice.vector(-400, 400);
    const glm::dquat rotation = from_euler_degrees(angles);
    REQUIRE(to_euler_degrees(rotation, angles) == angles);
    REQUIRE(near(to_euler_degrees(rotation, angles + dice.vector(-20, 20)), angles, 1e-7));
  }
}

TEST_CASE("Bits tell zero from minus zero, and finite from not") {
  CHECK_FALSE(same_bits(at(0.0), at(-0.0)));
  CHECK(is_finite(at(-std::numeric_limits<double>::max())));
  CHECK_FALSE(is_finite(at(0, std::nan(""))));
  CHECK_FALSE(is_finite({.scale = {1, 1, -std::numeric_limits<double>::infinity()}}));
}

TEST_CASE("Shapes fill their box, enclose the right volume and face outward") {
  constexpr double pi = 3.141592653589793;
  const std::array<std::pair<BasicShape, double>, 5> volumes{{{BasicShape::Cube, 24},
                                                              {BasicShape::Sphere, 4 * pi},
                                                              {BasicShape::Cylinder, 6 * pi},
                                                              {BasicShape::Cone, 2 * pi},
                                                              {BasicShape::Plane, 0}}};
  for (const auto& entry : volumes) {
    const Geometry shape = make_geometry(entry.first, {.size = {2, 3, 4}, .segments = 128});
    double volume = 0;
    bool outward = true;
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
      const glm::dvec3 a = shape.positions.at(shape.indices[i]);
      const glm::dvec3 b = shape.positions.at(shape.indices[i + 1]);
      const glm::dvec3 c = shape.positions.at(shape.indices[i + 2]);
      volume += glm::dot(a, glm::cross(b, c)) / 6;
      const glm::dvec3 face = glm::normalize(glm::cross(b - a, c - a));
      outward &= glm::dot(face, glm::dvec3(shape.normals.at(shape.indices[i]))) > 0.99;
    }
    CHECK(outward);
    CHECK(volume == Approx(entry.second).epsilon(0.002));
    CHECK(shape.uv0.size() == shape.positions.size());
    CHECK(
        near(make_mesh("", shape).bounds.max, {1, entry.first == BasicShape::Plane ? 0 : 1.5, 2}));
  }
}

TEST_CASE("The courtyard has unique names, a sun and a camera, and stands on the grid") {
  Scene scene = make_courtyard();
  for (const EntityId entity : scene.entities()) CHECK(scene.find(scene.name(entity)) == entity);
  CHECK(scene.parent(scene.find("Crate 2")) == scene.find("Props"));
  CHECK(scene.with<CameraComponent>().size() == 1);
  CHECK(scene.snapshot().lights->front().direction.y < 0);
  CHECK(scene.world_bounds().min.y == Approx(0).margin(1e-6));
}
