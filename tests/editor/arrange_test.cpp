#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/transform_math.hpp>
#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "shell.hpp"

namespace zui::test {
namespace {

/// The editor on a scene that has a unit cube to place, seen from +Z.
struct Yard {
  editor::Shell shell;
  EditorSession& session = shell.session;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); }, {.size = {1280, 680}}};

  Yard() {
    Scene scene;
    scene.set_assets(std::make_shared<SceneAssets>(
        SceneAssets{.meshes = {make_mesh("Cube", make_geometry(BasicShape::Cube))}}));
    session.load(std::move(scene));
    REQUIRE(view().camera().set_orthographic({0, 0, 10}, {0, 0, 0}, view().bounds().height / 100));
  }
  gizmo::SceneViewport& view() { return shell.viewport; }
  EntityId cube(const Trs& local, EntityId parent = {}) {
    return session.create({"Cube", parent, local, MeshId{0}}).value();
  }
  /// Selects them, with the pointer in the viewport, and counts steps from here.
  void choose(const std::vector<EntityId>& entities) {
    session.select(entities);
    h.move(view().bounds().center() + Vec2d{200, 200});
    start = session.history().undo_count();
  }
  std::size_t steps() const { return session.history().undo_count() - start; }
  bool at(EntityId entity, const glm::dvec3& place) const {
    return glm::distance(glm::dvec3(session.scene().world(entity)[3]), place) < 1e-9;
  }
  std::size_t start = 0;
};

}  // namespace

TEST_CASE_METHOD(Yard, "Ctrl+G groups under the shared ancestor, and moves nothing") {
  const EntityId room = cube({{5, 0, 0}, from_euler_degrees({0, 90, 0})});
  const EntityId shelf = cube({{0, 2, 0}}, room);
  const EntityId book = cube({{1, 0, 0}}, shelf);
  const EntityId stool = cube({{-3, 0, 0}}, room);
  choose({stool, book});
  h.key("ctrl+g");
  const Scene& scene = session.scene();
  const EntityId group = session.selection().active();
  CHECK(scene.children(room).to_vector() == std::vector{group, shelf});
  CHECK(scene.children(group).to_vector() == std::vector{book, stool});
  CHECK((at(group, {5, -0.5, 1}) && at(book, {5, 2, -1}) && at(stool, {5, 0, 3})));
  CHECK(steps() == 1);
  h.key("ctrl+z");
  CHECK((scene.parent(book) == shelf && scene.size() == 4 && session.selection().active() == book));
}

TEST_CASE_METHOD(Yard, "align lines up the boxes' sides, and distribute evens their gaps") {
  const EntityId small = cube({{0, 0, 0}});
  const EntityId far = cube({{10, 5, 0}});
  const EntityId big = cube({{1, 1, 0}, {1, 0, 0, 0}, {3, 3, 3}}, cube({{2, 0, 0}}));
  choose({small, far, big});
  h.click({Role::MenuItem, "Arrange"});
  h.click("Align");
  h.click("Align Y maximum");
  CHECK((at(small, {0, 5, 0}) && at(far, {10, 5, 0}) && at(big, {3, 4, 0})));
  REQUIRE(distribute_selection(session, WorldAxis::X));
  CHECK((at(small, {0, 5, 0}) && at(far, {10, 5, 0}) && at(big, {5, 4, 0})));
  REQUIRE(distribute_selection(session, WorldAxis::X));
  CHECK(steps() == 2);
}

TEST_CASE_METHOD(Yard, "End stacks objects on what is under them, or else on the grid") {
  cube({{0.4, 1, 0.4}, {1, 0, 0, 0}, {0.01, 2, 0.01}});  // A pin under one corner.
  cube({{1, 2, 0}, {1, 0, 0, 0}, {1, 4, 1}});            // A wall that only touches.
  cube({{0, 20, 0}});
  session.set_hidden(cube({{0, 3, 0}}), true);
  const EntityId upper = cube({{0, 9, 0}});
  const EntityId lower = cube({{0, 6, 0}});
  const EntityId tilted = cube({{-5, 6, 0}, from_euler_degrees({0, 0, 45})});
  choose({upper, lower, tilted});
  h.key("end");
  CHECK((at(lower, {0, 2.5, 0}) && at(upper, {0, 3.5, 0}) && at(tilted, {-5, std::sqrt(0.5), 0})));
  h.key("end");
  CHECK(steps() == 1);
}

TEST_CASE_METHOD(Yard, "a tall stack drops in order, onto a slope or a floor under a roof") {
  // The slope's top face is y = x + 3√2, and is highest at the right edge of what is on it.
  cube({{0, 0, 0}, from_euler_degrees({0, 0, 45}), {6, 6, 6}});
  cube({{30, 1, 0}, {1, 0, 0, 0}, {4, 2, 4}});
  cube({{30, 900, 0}, {1, 0, 0, 0}, {4, 2, 4}});
  std::vector<EntityId> stacks;
  for (int level = 199; level >= 0; --level) {
    for (const double x : {-2.0, 30.0}) stacks.push_back(cube({{x, 10 + 2.5 * level, 0}}));
  }
  choose(stacks);
  REQUIRE(drop_selection(session));
  const double slope = 3 * std::sqrt(2) - 1.5 - 1e-4;
  for (std::size_t place = 0; place < stacks.size(); place += 2) {
    const double height = 199.5 - static_cast<double>(place) / 2;
    REQUIRE(
        (at(stacks[place], {-2, slope + height, 0}) && at(stacks[place + 1], {30, 2 + height, 0})));
  }
}

TEST_CASE_METHOD(Yard,
                 "what is added lands on or above the surface in view, however far the zoom") {
  const double floor = GENERATE(0.0, 3.0);
  if (floor > 0) cube({{0, floor - 0.5, 0}, {1, 0, 0, 0}, {40, 1, 40}});
  // As after zooming in: the target has gone through the floor, which is met at the origin.
  REQUIRE(view().camera().set_perspective({0, floor + 2, 2}, {0, floor - 1, -1}, 45));
  const auto add = [&](const std::string& name) {
    h.click({Role::MenuItem, "Add"});
    h.click({Role::MenuItem, name});
    return session.selection().active();
  };
  for (const char* name : {"Point light", "Spot light", "Sun", "Camera"}) {
    const glm::dvec3 place = session.scene().local(add(name)).translation;
    CHECK(place.y > floor + 0.1);
    CHECK(view().bounds().contains(view().screen_point(place).value()));
  }
  CHECK(at(add("Empty"), {0, floor, 0}));
  CHECK(at(add("Sphere"), {0, floor + 0.5, 0}));
}

TEST_CASE_METHOD(Yard, "a heap of dropped poles does not hide the table among them") {
  cube({{0, 1, 0}, {1, 0, 0, 0}, {1, 2, 1}});
  std::vector<EntityId> dropped{cube({{0, 9, 0}, {1, 0, 0, 0}, {8, 1, 8}})};
  for (int pole = 0; pole < 100; ++pole) {
    dropped.push_back(cube({{2, 11, -2.5 + 0.05 * pole}, {1, 0, 0, 0}, {0.04, 20, 0.04}}));
  }
  choose(dropped);
  REQUIRE(drop_selection(session));
  CHECK((at(dropped[0], {0, 2.5, 0}) && at(dropped[1], {2, 10, -2.5})));
}

TEST_CASE_METHOD(Yard, "a heap of poles does not hide a table that is dropped with them") {
  std::vector<EntityId> dropped{cube({{0, 9, 0}, {1, 0, 0, 0}, {8, 1, 8}}),
                                cube({{0, 3, 0}, {1, 0, 0, 0}, {1, 2, 1}})};
  for (int pole = 0; pole < 300; ++pole) {
    dropped.push_back(cube({{2, 11, -3 + 0.02 * pole}, {1, 0, 0, 0}, {0.01, 20, 0.01}}));
  }
  choose(dropped);
  REQUIRE(drop_selection(session));
  CHECK((at(dropped[1], {0, 1, 0}) && at(dropped[0], {0, 2.5, 0})));
}

TEST_CASE_METHOD(Yard, "what is added against a wall stands in front of it") {
  cube({{0, 0, 2}, {1, 0, 0, 0}, {9, 9, 2}});
  h.click({Role::MenuItem, "Add"});
  h.click({Role::MenuItem, "Cube"});
  CHECK(at(session.selection().active(), {0, 0, 3.5}));
}

TEST_CASE_METHOD(Yard, "scaling a turned crate with a wall is refused, with what would work") {
  const EntityId crate = cube({{0, 0, 2}, from_euler_degrees({0, 45, 0})});
  choose({crate, cube({})});
  h.key("r");
  h.move(view().handle_point(gizmo::Handle::ScaleX).value());
  h.play("press\nkey 4");
  CHECK(contains(h.value("Warning"), "shear"));
  h.release();
  CHECK(contains(session.messages().back().text, "scale the group"));
  CHECK((session.scene().local(crate).scale == glm::dvec3(1) && steps() == 0));
}

TEST_CASE_METHOD(Yard, "arrows nudge by the snap step as the camera sees it, and brackets turn") {
  const EntityId other = cube({{2, 0, 0}});
  const EntityId active = cube({{1, 0, 0}});
  choose({other, active});
  h.key("[");
  CHECK((at(other, {1, 0, -1}) && at(active, {1, 0, 0})));
  CHECK(glm::distance(session.scene().local(active).rotation * glm::dvec3(1, 0, 0), {0, 0, -1}) <
        1e-12);
  h.play("key ]\nkey right\nkey pageup");
  CHECK(at(other, {2.25, 0.25, 0}));
  view().camera().view_from(ViewAxis::Right);
  h.play("key right\nkey up");
  CHECK(at(other, {2, 0.25, -0.25}));
  CHECK(steps() == 6);
}

TEST_CASE_METHOD(Yard, "a quarter turn that would take shear is refused") {
  const EntityId parent = cube({{}, from_euler_degrees({0, 0, 30}), {3, 1, 1}});
  choose({cube({}, parent)});
  CHECK_FALSE(quarter_turn_selection(session, {0, 1, 0}, {0, 0, 0}));
  CHECK(steps() == 0);
}

TEST_CASE_METHOD(Yard, "a drag that begins with D held moves a copy, in one step") {
  const EntityId original = cube({});
  cube({{0, 2, 0}}, original);
  choose({original});
  h.move(view().handle_point(gizmo::Handle::MoveX).value());
  h.play("keydown d\npress\nkeyup d\nmove by 100 0\nmove by 50 0");
  CHECK(session.scene().size() == 4);
  SECTION("released") {
    h.release();
    const EntityId copy = session.selection().active();
    CHECK((copy != original && at(copy, {1.5, 0, 0}) && session.scene().size() == 4));
    CHECK(at(original, {0, 0, 0}));
    CHECK(steps() == 1);
    h.key("ctrl+z");
  }
  SECTION("cancelled") { h.play(GENERATE("key escape\nrelease", "key ctrl+z\nrelease")); }
  CHECK((session.scene().size() == 2 && at(original, {0, 0, 0}) && steps() == 0));
  CHECK(session.selection().active() == original);
}

}  // namespace zui::test
