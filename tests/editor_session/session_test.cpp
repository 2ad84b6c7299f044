#include <cmath>
#include <stdexcept>

#include "session_fixture.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

namespace {

constexpr auto saved = [](const Scene&) -> Result<> { return {}; };

struct Recorder final : Actor {
  void on_edit(ActorEvent event, const Scene& scene, EntityId entity) override {
    events.push_back(event);
    x = scene.contains(entity) ? origin_of(scene, entity).x : -99;
  }
  std::vector<ActorEvent> events;
  double x = 0;
};

struct Heal final : Operation {
  Heal(EntityId patient, std::size_t size) : entity(patient), held(size) {}
  Result<> apply(Scene& scene) override {
    scene.set(entity, Health{100});
    return {};
  }
  void revert(Scene& scene) override { scene.erase<Health>(entity); }
  std::size_t bytes() const override { return held; }
  EntityId entity;
  std::size_t held;
};

}  // namespace

TEST_CASE_METHOD(SessionFixture, "The selection is ordered, and its last entity is active") {
  session.select(Ids{crate, ball, group, ball});
  CHECK(selected() == Ids{crate, group, ball});
  CHECK(std::ranges::equal(session.selection_roots(), Ids{group, ball}));
  const Revision revision = session.selection().revision();
  session.select(ball, SelectMode::Add);
  session.select(session.selection().entities());
  CHECK(session.selection().revision() == revision);
  session.select(crate, SelectMode::Add);
  CHECK(selected() == Ids{group, ball, crate});
  session.select(crate, SelectMode::Toggle);
  CHECK(session.selection().active() == ball);
  CHECK_FALSE(session.selection().contains(crate));
  session.select(Ids{crate, ball, crate}, SelectMode::Toggle);
  CHECK(selected() == Ids{group, crate});
  session.select_grid();
  CHECK(session.selection().target() == SceneTarget::Grid);
  CHECK_FALSE(session.selection().contains(group));
  session.select(ball, SelectMode::Add);
  CHECK(session.selection().target() == SceneTarget::Entities);
  session.select_grid();
  session.clear_selection();
  CHECK(session.selection().target() == SceneTarget::None);
  session.set_locked(group, true);
  session.select_all();
  CHECK(selected() == Ids{ball});
  CHECK_FALSE(session.dirty());
}

TEST_CASE_METHOD(SessionFixture, "Selecting highlights descendants and redraws no instance") {
  const SceneSnapshot before = session.snapshot();
  session.select(Ids{group, ball});
  const SceneSnapshot after = session.snapshot();
  CHECK(after.instances.same_as(before.instances));
  CHECK(after.highlights[1] == Highlight::Selected);
  CHECK(after.highlights[2] == Highlight::Active);
  const auto token = drag(ball, at(1));
  CHECK(session.snapshot().highlights.same_as(after.highlights));
}

TEST_CASE_METHOD(SessionFixture, "A drag is one step, however many previews it has") {
  auto token = drag(group, at(2));
  for (int i = 0; i <= 200; ++i) token.preview(std::vector{at(i)});
  CHECK(token.before()[0] == at(1));
  CHECK(origin_of(scene, crate).x == 202);
  CHECK_FALSE(token.preview(std::vector{at(std::nan(""))}));
  CHECK_FALSE(token.preview({}));
  CHECK(scene.local(group) == at(200));
  CHECK_FALSE(session.dirty());
  REQUIRE(token.commit());
  CHECK_FALSE(token.commit());
  CHECK_FALSE(token.cancelled());
  REQUIRE(history.size() == 1);
  CHECK(history.label(0) == "Move Group");
  REQUIRE(session.undo());
  CHECK(origin_of(scene, crate).x == 3);
  CHECK_FALSE(session.undo());

  SECTION("one that ends where it began records nothing and keeps redo") {
    auto still = drag(group, at(9));
    still.preview(still.before());
    CHECK_FALSE(still.commit());
    REQUIRE(session.redo());
    CHECK(scene.local(group) == at(200));
  }
  SECTION("the sign of a zero counts as a change") {
    CHECK(drag(group, at(1, -0.0)).commit());
    CHECK(history.redo_count() == 0);
  }
}

TEST_CASE_METHOD(SessionFixture, "Whatever interrupts a drag restores it and tells its owner why") {
  drag(ball, at(7)).commit();
  drag(ball, at(8)).commit();
  session.undo();
  session.select(crate);
  auto token = drag(crate, at(50));
  const auto cancelled_by = [&](CancelCause cause) {
    CHECK(token.cancelled() == cause);
    CHECK_FALSE(token.preview(std::vector{at(60)}));
    CHECK_FALSE(token.commit());
    CHECK(same_bits(scene.local(crate), at(2)));
    CHECK(scene.local(ball) == at(7));
    CHECK(history.undo_count() == 1);
  };
  session.select(crate);
  REQUIRE(token.live());

  SECTION("its owner") { token.cancel(), cancelled_by(CancelCause::Owner); }
  SECTION("selecting") { session.select(ball), cancelled_by(CancelCause::SelectionChanged); }
  SECTION("the grid") { session.select_grid(), cancelled_by(CancelCause::SelectionChanged); }
  SECTION("undo") { session.undo(), cancelled_by(CancelCause::UndoOrRedo); }
  SECTION("redo") { session.redo(), cancelled_by(CancelCause::UndoOrRedo); }
  SECTION("play") { session.set_mode(EditorMode::Play), cancelled_by(CancelCause::ModeChanged); }
  SECTION("another gesture") { session.begin("Other"), cancelled_by(CancelCause::OtherEdit); }
  SECTION("saving") {
    const auto check_restored = [&](const Scene&) -> Result<> {
      cancelled_by(CancelCause::Saving);
      return {};
    };
    CHECK(session.save(check_restored));
  }
  SECTION("deleting") {
    session.remove(session.selection().entities());
    session.undo();
    cancelled_by(CancelCause::TargetRemoved);
  }
  SECTION("loading") {
    session.load(Scene());
    CHECK(token.cancelled() == CancelCause::SceneLoaded);
  }
  SECTION("the session's end") {
    session = EditorSession();
    CHECK(token.cancelled() == CancelCause::SessionClosed);
  }
  SECTION("dropping the token, though not moving it") {
    {
      const TransformTransaction moved = std::move(token);
      CHECK(moved.live());
    }
    CHECK(scene.local(crate) == at(2));
    CHECK_FALSE(session.transaction_live());
  }
}

TEST_CASE_METHOD(SessionFixture, "The grid and components are edited by gestures too") {
  auto grid = session.begin_grid("Move grid").value();
  REQUIRE(grid.preview({.origin = {1, 0, 0}}));
  REQUIRE(grid.preview({.origin = {2, 0, 0}}));
  CHECK_FALSE(grid.preview({.spacing = 0}));
  CHECK_FALSE(grid.preview({.rotation = {2, 0, 0, 0}}));
  CHECK(scene.grid().origin.x == 2);
  CHECK(grid.before() == SceneGridSettings{});
  REQUIRE(grid.commit());

  auto slider = session.begin("Set light").value();
  REQUIRE(slider.preview(set_component({ball}, LightComponent{.intensity = 2})));
  REQUIRE(slider.preview(set_component({crate}, LightComponent{.intensity = 3})));
  CHECK_FALSE(slider.preview(set_component({crate}, LightComponent{.intensity = -1})));
  CHECK(scene.with<LightComponent>() == Ids{crate});
  REQUIRE(slider.commit());
  CHECK(session.snapshot().lights->front().intensity == 3);
  REQUIRE(session.jump_to(0));
  CHECK(scene.grid() == SceneGridSettings{});
  CHECK_FALSE(session.snapshot().lights);
}

TEST_CASE_METHOD(SessionFixture, "Edits that are refused or change nothing record nothing") {
  CHECK(session.rename(ball, "Ball"));
  CHECK(session.reparent(Ids{group, ball}, {}));
  CHECK(session.reparent(Ids{group}, {{}, group}));
  CHECK(session.remove({}));
  CHECK(session.duplicate({}));
  CHECK(session.apply("", set_material(MaterialId{0}, {})));
  CHECK(session.apply("", set_grid({})));
  CHECK(session.apply("", erase_component<Health>({ball})));
  CHECK(session.messages().empty());

  CHECK_FALSE(session.apply("", set_component({ball}, MeshComponent{MeshId{9}})));
  CHECK_FALSE(session.apply("", set_component({ball}, CameraComponent{.near_depth = 0})));
  CHECK_FALSE(session.apply("", set_component({ball}, 1.5F)));
  CHECK_FALSE(session.apply("", set_component({ball, EntityId{77, 1}}, Health{1})));
  CHECK_FALSE(session.apply("", set_material(MaterialId{1}, {})));
  CHECK_FALSE(session.create({.local = at(std::nan(""))}));
  CHECK_FALSE(session.begin_transform("Move", {}));
  CHECK_FALSE(session.reparent(Ids{ball, group}, {crate}));
  CHECK(last_message() == "Group cannot go inside itself or one of its descendants");
  CHECK(outline(scene) == "Group .Crate Ball");
  CHECK(scene.local(ball) == at(-3));
  CHECK(scene.get<Health>(ball) == nullptr);
  CHECK(history.size() == 0);
}

TEST_CASE_METHOD(SessionFixture, "Deleting and duplicating undo with their IDs and selection") {
  session.apply("Set health", set_component({crate}, Health{5}));
  session.select(Ids{crate, ball});
  const Ids copies = session.duplicate(session.selection().entities()).value();
  session.duplicate(Ids{crate});
  CHECK(outline(scene) == "Group .Crate .Crate 3 .Crate 2 Ball Ball 2");
  CHECK(history.label(1) == "Duplicate 2 objects");
  session.undo();
  CHECK(selected() == copies);
  REQUIRE(session.remove(Ids{group}));
  CHECK(selected() == Ids{copies[1]});
  REQUIRE(session.jump_to(1));
  CHECK(selected() == Ids{crate, ball});
  REQUIRE(session.redo());
  CHECK(scene.node(copies[0]) == NodeNumber{3});
  CHECK(scene.get<Health>(copies[0])->points == 5);
}

TEST_CASE_METHOD(SessionFixture, "Reparenting keeps the world transform") {
  drag(group, {{1, 2, 3}, from_euler_degrees({20, 35, 50}), {-2, 2, 2}}).commit();
  const glm::dmat4 world = scene.world(ball);
  REQUIRE(session.reparent(Ids{ball}, {group, crate}));
  CHECK(outline(scene) == "Group .Ball .Crate");
  CHECK(near(scene.world(ball), world));
  CHECK(session.messages().empty());

  SECTION("reordering leaves every bit") {
    const Trs local = scene.local(ball);
    REQUIRE(session.reparent(Ids{ball}, {group}));
    CHECK(history.label(2) == "Reorder Ball");
    CHECK(same_bits(scene.local(ball), local));
  }
  session.jump_to(1);
  SECTION("shear goes into a helper") {
    drag(group, {{}, from_euler_degrees({0, 0, 45}), {2, 1, 1}}).commit();
    REQUIRE(session.reparent(Ids{ball}, {group}));
    CHECK(outline(scene) == "Group .Crate .Shear helper ..Ball");
    CHECK(near(scene.world(ball), world));
  }
  SECTION("a flat parent is refused") {
    drag(group, {.scale = {1, 0, 1}}).commit();
    CHECK_FALSE(session.reparent(Ids{ball}, {group}));
    CHECK(contains(last_message(), "flat"));
  }
}

TEST_CASE_METHOD(SessionFixture, "A group of edits is one step, or none if it fails") {
  const auto gather = [&]() -> Result<> {
    const EntityId parent = session.create({"Set", {}, at(5)}).value();
    return session.reparent(Ids{crate, ball}, {parent});
  };
  session.select(ball);
  REQUIRE(session.group("Group 2 objects", gather));
  CHECK(outline(scene) == "Group Set .Crate .Ball");
  CHECK(history.size() == 1);
  session.undo();
  CHECK_FALSE(session.group("", [&]() -> Result<> { return gather(), fail("No room"); }));
  CHECK(last_message() == "No room");
  CHECK_THROWS(session.group("", [&]() -> Result<> {
    gather();
    throw std::runtime_error("thrown");
  }));
  CHECK(outline(scene) == "Group .Crate Ball");
  CHECK(selected() == Ids{ball});
  CHECK(history.redo_count() == 1);
}

TEST_CASE_METHOD(SessionFixture, "The history knows the saved state") {
  session.rename(ball, "One");
  CHECK_FALSE(session.save([](const Scene&) -> Result<> { return fail("The disk is full"); }));
  CHECK(session.dirty());
  REQUIRE(session.save(saved));
  CHECK_FALSE(session.dirty());
  session.undo();
  CHECK(session.dirty());
  session.redo();
  CHECK_FALSE(session.dirty());
  session.undo();
  session.rename(ball, "Two");
  CHECK(session.dirty());
}

TEST_CASE("The history drops its oldest steps to fit its budget, but never the newest") {
  EditorSession session(SessionFixture::build(), {.history_bytes = 25'000});
  const Ids all = session.scene().entities().to_vector();
  session.apply("A", std::make_unique<Heal>(all[0], 10'000));
  session.save(saved);
  session.apply("B", std::make_unique<Heal>(all[1], 10'000));
  session.apply("C", std::make_unique<Heal>(all[2], 10'000));
  CHECK(session.history().size() == 2);
  CHECK(session.history().start_label() == "A");
  CHECK(session.history().bytes() <= 25'000);
  REQUIRE(session.jump_to(0));
  CHECK(session.scene().with<Health>() == Ids{all[0]});
  CHECK_FALSE(session.dirty());
  session.redo();
  session.apply("Huge", std::make_unique<Heal>(all[2], 1'000'000));
  CHECK(session.history().size() == 1);
  REQUIRE(session.undo());
  CHECK(session.dirty());
}

TEST_CASE_METHOD(SessionFixture, "Play refuses edits, and Stop restores the scene") {
  drag(ball, at(4)).commit();
  CHECK_FALSE(session.simulate([](Scene&) {}));
  session.set_mode(EditorMode::Play);
  CHECK_FALSE(session.begin_transform("Move", Ids{ball}));
  CHECK_FALSE(session.remove(Ids{ball}));
  CHECK(session.messages().back().count == 2);
  CHECK_FALSE(session.undo());
  CHECK_FALSE(session.save(saved));
  CHECK(contains(last_message(), "Play mode"));
  REQUIRE(session.simulate([&](Scene& playing) {
    playing.set_local(ball, at(40));
    playing.remove(Ids{group});
  }));
  CHECK(session.snapshot().instances[2].translation.x == 40);
  session.set_locked(ball, true);
  const Revision structure = scene.revisions().structure;
  session.set_mode(EditorMode::Edit);
  CHECK(outline(scene) == "Group .Crate Ball");
  CHECK(session.snapshot().instances[2].translation.x == 4);
  CHECK(scene.locked(ball));
  CHECK(scene.revisions().structure > structure);
  CHECK(session.undo());
}

TEST_CASE_METHOD(SessionFixture, "Loading starts afresh, and no cache survives it") {
  session.rename(ball, "Renamed");
  session.select(ball);
  session.snapshot();
  session.set_mode(EditorMode::Play);
  const SceneRevisions revisions = scene.revisions();
  session.load(make_courtyard(), "Open courtyard");
  CHECK(session.mode() == EditorMode::Edit);
  CHECK(history.size() == 0);
  CHECK(history.start_label() == "Open courtyard");
  CHECK_FALSE(session.dirty());
  CHECK(session.selection_roots().empty());
  CHECK(session.snapshot().highlights[2] == Highlight::None);
  CHECK(scene.revisions().names > revisions.names);
  CHECK(scene.registry().find("test.health") != nullptr);
}

TEST_CASE_METHOD(SessionFixture, "An actor hears of each edit that reaches its entity") {
  using enum ActorEvent;
  const auto actor = std::make_shared<Recorder>();
  session.bind_actor(crate, actor);
  drag(ball, at(1)).commit();
  session.set_hidden(crate, true);
  CHECK(actor->events.empty());
  drag(crate, at(5)).cancel();
  CHECK(actor->x == 3);
  drag(group, at(10)).commit();
  CHECK(actor->x == 12);
  session.undo();
  session.redo();
  session.remove(Ids{group});
  CHECK(actor->x == -99);
  session.undo();
  session.set_mode(EditorMode::Play);
  session.simulate([&](Scene& playing) { playing.set_local(crate, at(0)); });
  session.set_mode(EditorMode::Edit);
  CHECK(actor->x == 12);
  CHECK(actor->events == std::vector{Preview, Cancel, Preview, Commit, Undo, Redo, Commit, Undo,
                                     Play, Preview, Stop});
}

TEST_CASE("The message log keeps the newest") {
  EditorSession session(Scene(), {.max_messages = 2});
  for (const char* text : {"a", "b", "{} %s"}) session.log(Severity::Info, text);
  REQUIRE(session.messages().size() == 2);
  CHECK(session.messages()[0].text == "b");
  CHECK(session.messages()[1].text == "{} %s");
}
