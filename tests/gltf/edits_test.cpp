// What edits mean for animated, rigged, unevenly scaled and shared nodes, on screen and once saved.

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/detail/copy_transaction.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/shared_nodes.hpp>
#include <zui/gltf/kit.hpp>

#include "posing.hpp"

namespace zui::test {
namespace {

constexpr double tiny = 1e-6;

struct Editing {
  explicit Editing(ModelWriter model)
      : file(open(model.write(folder))), session(std::move(file.scene)) {}

  EntityId operator[](std::string_view name) const { return session.scene().find(name); }
  const Scene& scene() const { return session.scene(); }
  Result<> reparent(std::string_view name, std::string_view parent = {}) {
    return session.reparent(std::array{(*this)[name]}, {(*this)[parent]});
  }
  Scene reopened(std::size_t shown = 0) {
    const auto saved = gltf::save(file.document, scene(), folder / "saved.glb");
    if (!saved) FAIL(saved.error().message);
    return open(folder / "saved.glb", {.scene = shown}).scene;
  }
  /// What is on screen, and what the saved file gives.
  std::array<Scene, 2> both() { return {scene().clone(), reopened()}; }

  Folder folder;
  gltf::Loaded file;
  EditorSession session;
};

glm::dmat4 world_at(const Scene& scene, std::string_view name, double seconds) {
  return playing(scene, seconds).world(scene.find(name));
}

Points drawn_at(const Scene& scene, std::string_view name, std::optional<double> seconds = {}) {
  Scene shown = seconds ? playing(scene, *seconds) : scene.clone();
  return vertices_of(shown, scene.find(name));
}

/// Door rises from (3, 1, 0) to (3, 5, 0) in two seconds.
ModelWriter door() {
  ModelWriter model;
  model.triangle(model.node("Door", -1, {.translation = {3, 1, 0}}));
  model.node("House", -1, {.translation = {-2, 0, 0}, .rotation = turn(30, {1, 2, 3})});
  model.channel("Open", 0, "translation", {0, 2}, {3, 1, 0, 3, 5, 0});
  return model;
}

/// Fan makes a quarter turn about Y in two seconds.
ModelWriter fan() {
  ModelWriter model;
  model.triangle(model.node("Fan"));
  model.node("Wide", -1, {.scale = {4, 1, 1}});
  model.node("Tall", -1, {.scale = {2, 5, 2}});
  const float half = std::sqrt(0.5F);
  model.channel("Spin", 0, "rotation", {0, 2}, {0, 0, 0, 1, 0, half, 0, half});
  return model;
}

/// Body is a root of its own, skinned to Arm and to its child Hand at (0, 2, 0). Arm rises by 4.
ModelWriter loose_rig() {
  ModelWriter model;
  model.triangle(model.node("Body"));
  model.node("Hand", model.node("Arm", -1, {.rotation = turn(30, {0, 1, 0})}),
             {.translation = {0, 2, 0}});
  const glm::dmat4 arm = glm::mat4_cast(turn(30, {0, 1, 0}));
  model.skin(0, {1, 2},
             {glm::inverse(arm), glm::inverse(arm * to_matrix({.translation = {0, 2, 0}}))});
  model.channel("Lift", 1, "translation", {0, 2}, {0, 0, 0, 0, 4, 0});
  return model;
}

const Points body_at_rest{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}};

glm::dmat4 shift(double x, double y, double z) { return to_matrix({.translation = {x, y, z}}); }

}  // namespace

TEST_CASE("An animated node plays where it did once it is grouped or reparented") {
  Editing edit(door());
  SECTION("grouped") {
    edit.session.select(edit["Door"]);
    REQUIRE(group_selection(edit.session));
    CHECK(edit.scene().parent(edit["Door"]) == edit["Group"]);
  }
  SECTION("reparented") {
    REQUIRE(edit.reparent("Door", "House"));
    CHECK(edit.scene().parent(edit["Door"]) == edit["House"]);
  }
  for (const Scene& scene : edit.both()) {
    CHECK(gap(world_at(scene, "Door", 0), shift(3, 1, 0)) < tiny);
    CHECK(gap(world_at(scene, "Door", 1.5), shift(3, 4, 0)) < tiny);
  }
}

TEST_CASE("A path moves, turns and scales with its node, and an undo leaves no trace") {
  Editing edit(door());
  const Trs local{{6, 1, 0}, turn(90, {0, 0, 1}), {2, 3, 2}};
  REQUIRE(transform(edit.session, edit["Door"], local));
  for (const Scene& scene : edit.both()) {
    CHECK(gap(world_at(scene, "Door", 1), to_matrix({{0, 1, 0}, local.rotation, local.scale})) <
          tiny);
  }
  edit.session.undo();
  edit.reopened();
  CHECK(edit.folder.read("saved.glb") == edit.folder.read("model.glb"));
}

TEST_CASE("A node that turns stays rigid when it is stretched, and turns back in a mirror") {
  Editing edit(fan());
  REQUIRE(transform(edit.session, edit["Fan"], {.scale = {-3, 1, 1}}));
  for (const Scene& scene : edit.both()) {
    CHECK(gap(world_at(scene, "Fan", 1), to_matrix({{}, turn(-45, {0, 1, 0}), {-3, 1, 1}})) < tiny);
  }
}

TEST_CASE("A duplicate plays as its original does, from where it is put") {
  Editing edit(fan());
  const EntityId copy = edit.session.duplicate(std::array{edit["Fan"]})->front();
  REQUIRE(transform(edit.session, copy, {.translation = {5, 0, 0}}));
  const glm::dmat4 spun = glm::mat4_cast(turn(45, {0, 1, 0}));
  for (const Scene& scene : edit.both()) {
    CHECK(gap(world_at(scene, "Fan", 1), spun) < tiny);
    CHECK(gap(world_at(scene, "Fan 2", 1), shift(5, 0, 0) * spun) < tiny);
  }
}

TEST_CASE("Keys hold an uneven parent where they can, and a helper does where they cannot") {
  Editing edit(fan());
  const auto check = [&](std::size_t entities) {
    for (const Scene& scene : edit.both()) {
      CHECK(scene.size() == entities);
      CHECK(gap(world_at(scene, "Fan", 1), glm::mat4_cast(turn(45, {0, 1, 0}))) < tiny);
    }
  };
  REQUIRE(edit.reparent("Fan", "Wide"));
  check(4);
  REQUIRE(edit.reparent("Fan", "Tall"));
  check(3);
}

TEST_CASE("A helper carries shear for as long as it is needed, even after reopening") {
  ModelWriter model;
  const Trs crate{{3, 0, 0}, turn(45, {0, 1, 0})};
  model.triangle(model.node("Crate", -1, crate));
  model.triangle(model.node("Wall", -1, {.translation = {0, 0, -3}, .scale = {10, 3, 0.2}}));
  model.node("Lamp", 1);
  Editing edit(model);
  REQUIRE(edit.reparent("Crate", "Wall"));
  CHECK(edit.session.messages().empty());
  edit.session.load(edit.reopened());
  const EntityId helper = edit.scene().parent(edit["Crate"]);
  CHECK(is_helper(edit.scene(), helper));
  CHECK(edit.scene().parent(helper) == edit["Wall"]);
  CHECK(gap(edit.scene().world(edit["Crate"]), to_matrix(crate)) < 1e-12);

  SECTION("moving out") {
    REQUIRE(edit.reparent("Crate"));
    CHECK(gap(to_matrix(edit.scene().local(edit["Crate"])), to_matrix(crate)) < 1e-12);
    CHECK(!edit.scene().contains(helper));
  }
  SECTION("moving the helper out") {
    REQUIRE(edit.session.reparent({&helper, 1}, {}));
    CHECK(!edit.scene().parent(edit["Crate"]));
    CHECK(!edit.scene().contains(helper));
  }
  SECTION("deleting") {
    REQUIRE(edit.session.remove(std::array{edit["Crate"]}));
    CHECK(!edit.scene().contains(helper));
  }
  SECTION("reordering") {
    REQUIRE(edit.session.reparent(std::array{edit["Crate"]}, {edit["Wall"], edit["Lamp"]}));
    CHECK(edit.scene().first_child(edit["Wall"]) == helper);
  }
  SECTION("putting something beside it") {
    REQUIRE(edit.session.reparent(std::array{edit["Lamp"]}, {helper}));
    CHECK(edit.scene().next_sibling(helper) == edit["Lamp"]);
  }
  SECTION("grouping") {
    edit.session.select(edit["Crate"]);
    REQUIRE(group_selection(edit.session));
    CHECK(edit.scene().parent(edit["Group"]) == edit["Wall"]);
    CHECK(edit.scene().size() == 5);
  }
  edit.session.undo();
  CHECK(edit.scene().parent(edit["Crate"]) == helper);
  CHECK(edit.scene().size() == 4);
}

TEST_CASE("Grouping does not take an object away from what moves it") {
  ModelWriter model = door();
  model.node("Knob", 0);
  Editing edit(model);
  edit.session.select(std::array{edit["Knob"], edit["House"]});
  CHECK(group_selection(edit.session).error().message ==
        "Knob moves with Door, and would stop in a group outside it. Select Door too");
  CHECK(edit.session.history().size() == 0);
}

TEST_CASE("A transform of a skinned mesh acts on its rig, by any route") {
  Editing edit(loose_rig());
  Trs local{{3, 0, 0}, turn(90, {1, 0, 0}), {2, 2, 2}};
  const auto as_operation = [&] { return set_component({edit["Body"]}, local); };
  SECTION("a transaction") { REQUIRE(transform(edit.session, edit["Body"], local)); }
  SECTION("an operation") { REQUIRE(edit.session.apply("Move", as_operation())); }
  SECTION("previews of an operation") {
    auto drag = edit.session.begin("Move");
    REQUIRE(drag->preview(as_operation()));
    REQUIRE(drag->preview(as_operation()));
    drag->commit();
  }
  SECTION("an uneven scale") {
    local.scale = {4, 1, 1};
    REQUIRE(transform(edit.session, edit["Body"], local));
  }
  SECTION("its parent") {
    const EntityId holder = edit.session.create({.name = "Holder"}).value();
    REQUIRE(edit.reparent("Body", "Holder"));
    REQUIRE(transform(edit.session, holder, local));
  }
  SECTION("a nudge, with one of its joints") {
    local = {.translation = {3, 0, 0}};
    edit.session.select(std::array{edit["Body"], edit[GENERATE("Arm", "Hand")]});
    REQUIRE(nudge_selection(edit.session, local.translation));
  }
  for (const Scene& scene : edit.both()) {
    CHECK(gap(drawn_at(scene, "Body"), moved(to_matrix(local), body_at_rest)) < tiny);
    CHECK(gap(drawn_at(scene, "Body", 1), moved(to_matrix(local) * shift(0, 2, 0), body_at_rest)) <
          tiny);
  }
  edit.session.jump_to(0);
  edit.reopened();
  CHECK(edit.folder.read("saved.glb") == edit.folder.read("model.glb"));
}

TEST_CASE("A long drag of a rig uses one helper and one number, and gives both up") {
  Editing edit(loose_rig());
  auto drag = edit.session.begin_transform("Scale", std::array{edit["Body"]});
  for (const double x : {2, 3, 1, 4}) REQUIRE(drag->preview(std::array{Trs{.scale = {x, 1, 1}}}));
  CHECK(drag->preview(std::array{Trs{.scale = {0, 1, 1}}}).error().message ==
        "Body cannot be scaled flat, since its rig could not be scaled back");
  drag->commit();
  CHECK(gap(drawn_at(edit.scene(), "Body"), {{0, 0, 0}, {8, 0, 0}, {0, 3, 0}}) < tiny);
  CHECK(edit.scene().node_count() == 4);
  REQUIRE(transform(edit.session, edit["Body"], {}));
  CHECK(edit.scene().size() == 3);
}

TEST_CASE("A character is aligned as one thing, whichever of its parts are selected") {
  ModelWriter model = loose_rig();
  model.triangle(model.node("Post", -1, {.translation = {7, 0, 0}}));
  Editing edit(model);
  edit.session.select_all();
  REQUIRE(align_selection(edit.session, WorldAxis::X, BoxSide::Max));
  CHECK(gap(drawn_at(edit.scene(), "Body"), moved(shift(7, 0, 0), body_at_rest)) < tiny);
}

TEST_CASE("A copy of a skinned mesh has a rig of its own") {
  Editing edit(loose_rig());
  const Trs local{.translation = {5, 0, 0}};
  SECTION("duplicated") {
    REQUIRE(
        transform(edit.session, edit.session.duplicate(std::array{edit["Body"]})->front(), local));
  }
  SECTION("dragged out") {
    auto drag = CopyTransaction::begin(edit.session, {edit["Body"]});
    REQUIRE(drag->preview({&local, 1}));
    CHECK(edit.scene().world_bounds().min.x == Approx(0).margin(tiny));
    CHECK(edit.scene().world_bounds().max.x == Approx(7));
    REQUIRE(drag->commit());
  }
  for (const Scene& scene : edit.both()) {
    CHECK(gap(drawn_at(scene, "Body", 1), moved(shift(0, 2, 0), body_at_rest)) < tiny);
    CHECK(gap(drawn_at(scene, "Body 2", 1), moved(shift(5, 2, 0), body_at_rest)) < tiny);
  }
}

TEST_CASE("A skinned mesh rides on an animated parent") {
  ModelWriter model = loose_rig();
  model.channel("Lift", model.node("Cart"), "translation", {0, 2}, {0, 0, 0, 6, 0, 0});
  Editing edit(model);
  REQUIRE(edit.reparent("Body", "Cart"));
  for (const Scene& scene : edit.both()) {
    CHECK(gap(drawn_at(scene, "Body", 1), moved(shift(3, 2, 0), body_at_rest)) < tiny);
  }
}

TEST_CASE("The vertices of a deleted joint stay put, and follow the joint above") {
  const bool imported = GENERATE(false, true);
  ModelWriter other;
  other.node("Other");
  Editing edit(imported ? other : loose_rig());
  if (imported) {
    REQUIRE(gltf::Kit::open(loose_rig().write(edit.folder, "rig.glb"))->place(edit.session, {}));
  }
  REQUIRE(transform(edit.session, edit["Hand"], {.translation = {0, 4, 0}}));
  const Points bent{{0, 0, 0}, {2, 2, 0}, {0, 4, 0}};
  const bool whole = GENERATE(false, true);
  REQUIRE(edit.session.remove(std::array{edit[whole ? "Arm" : "Hand"]}));
  for (const Scene& scene : edit.both()) {
    CHECK(gap(drawn_at(scene, "Body"), bent) < tiny);
    CHECK(gap(drawn_at(scene, "Body", 1), moved(shift(0, whole ? 0 : 2, 0), bent)) < tiny);
  }
  CHECK(edit.folder.read("saved.glb").find("Hand") == std::string::npos);
}

TEST_CASE("Another scene keeps a tree whose shape is changed, and sees a move of one that is not") {
  ModelWriter model = door();
  model.node("Knob", 0);
  model.json["scenes"].push_back({{"name", "Night"}, {"nodes", {0}}});
  Editing edit(model);
  CHECK(std::ranges::equal(scenes_sharing(edit.scene(), edit["Knob"]), std::array{"Night"}));
  CHECK(scenes_sharing(edit.scene(), edit["House"]).empty());
  REQUIRE(transform(edit.session, edit["Door"], {.translation = {4, 1, 0}}));
  CHECK(gap(world_at(edit.reopened(1), "Knob", 1), shift(4, 3, 0)) < tiny);
  edit.session.undo();

  edit.session.select(edit["Door"]);
  SECTION("grouped") { REQUIRE(group_selection(edit.session)); }
  SECTION("deleted") { REQUIRE(edit.session.remove(std::array{edit["Door"]})); }
  SECTION("with a child less") { REQUIRE(edit.session.remove(std::array{edit["Knob"]})); }
  SECTION("with a child more") { REQUIRE(edit.reparent("House", "Knob")); }
  CHECK(scenes_sharing(edit.scene(), edit["Door"]).empty());
  const Scene night = edit.reopened(1);
  CHECK(night.size() == 2);
  CHECK(gap(world_at(night, "Knob", 1), shift(3, 3, 0)) < tiny);
}

TEST_CASE("Another scene keeps the edits that it shared before a tree became this scene's own") {
  ModelWriter model = door();
  model.node("Knob", 0);
  model.json["scenes"].push_back({{"name", "Night"}, {"nodes", {0}}});
  Editing edit(model);
  const EntityId knob = edit["Knob"];
  REQUIRE(transform(edit.session, edit["Door"], {.translation = {4, 1, 0}}));
  REQUIRE(edit.session.rename(knob, "Lamp"));
  REQUIRE(edit.session.apply("Light", set_component({knob}, LightComponent{.intensity = 7})));
  const auto check_night = [&](double x) {
    const Scene night = edit.reopened(1);
    CHECK(gap(world_at(night, "Lamp", 1), shift(x, 3, 0)) < tiny);
    const auto* light = night.get<LightComponent>(night.find("Lamp"));
    CHECK((light && light->intensity == 7));
  };
  const std::size_t shared = edit.session.history().undo_count();
  SECTION("deleted") { REQUIRE(edit.session.remove(std::array{edit["Door"]})); }
  SECTION("given its shape back somewhere else") {
    REQUIRE(edit.reparent("Door", "House"));
    REQUIRE(transform(edit.session, edit["House"], {.translation = {9, 9, 9}}));
    REQUIRE(edit.reparent("Door"));
    CHECK(scenes_sharing(edit.scene(), knob).empty());
  }
  SECTION("shared again, once it is back where it was") {
    REQUIRE((edit.reparent("Door", "House") && edit.reparent("Door")));
    CHECK(scenes_sharing(edit.scene(), knob).size() == 1);
  }
  check_night(4);
  edit.session.jump_to(shared);
  REQUIRE(transform(edit.session, edit["Door"], {.translation = {6, 1, 0}}));
  check_night(6);
}

TEST_CASE("A quarter turn turns the whole path, or is refused") {
  ModelWriter model;
  model.node("Pop", -1, {.scale = {0, 0, 0}});
  model.channel("grow", 0, "scale", {0, 1, 2}, {0, 0, 0, 1, 1, 1, 1, 1, 1});
  model.node("Wall", -1, {.scale = {4, 1, 1}});
  model.node("Vane", 1);
  model.channel("spin", 2, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0.6F, 0, 0.8F});
  Editing edit(model);
  edit.session.select(edit["Pop"]);
  REQUIRE(quarter_turn_selection(edit.session, {0, 1, 0}, {0, 0, 0}));
  for (const Scene& scene : edit.both()) {
    CHECK(gap(world_at(scene, "Pop", 1), to_matrix({.rotation = turn(90, {0, 1, 0})})) < tiny);
  }
  edit.session.select(edit["Vane"]);
  CHECK_FALSE(quarter_turn_selection(edit.session, {0, 1, 0}, {0, 0, 0}));
}

TEST_CASE("Tracks that a program made are saved, and follow their entity") {
  Scene scene;
  const EntityId lift = scene.create({.name = "Lift"});
  scene.set(lift, AnimationComponent{{std::make_shared<Track>(
                      Track{.times = {0, 10}, .values = {0, 0, 0, 0, 10, 0}})}});
  EditorSession session(std::move(scene));
  REQUIRE(transform(session, lift, {.translation = {2, 0, 0}}));
  const Folder folder;
  gltf::Document document;
  REQUIRE(gltf::save(document, session.scene(), folder / "lift.gltf"));
  CHECK(gap(world_at(open(folder / "lift.gltf").scene, "Lift", 4), shift(2, 4, 0)) < tiny);
}

}  // namespace zui::test
