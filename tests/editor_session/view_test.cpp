#include <cmath>
#include <numbers>

#include <zui/editor_session/detail/pick_tracker.hpp>
#include <zui/editor_session/picking.hpp>
#include <zui/editor_session/view_camera.hpp>

#include "session_fixture.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

namespace {

constexpr Rectd viewport{200, 100, 800, 800};

// 100 pixels a unit when orthographic, and else 40 at z = 0.
ViewCamera front_view(Projection projection) {
  ViewCamera view;
  if (projection == Projection::Perspective) {
    REQUIRE(view.set_perspective({0, 0, 10}, {0, 0, 0}, 90));
  } else {
    REQUIRE(view.set_orthographic({0, 0, 10}, {0, 0, 0}, 8));
  }
  return view;
}

bool shows_at(const ViewCamera& view, const glm::dvec3& point, Vec2d pixel) {
  const Vec2d shown = project(view.camera(), viewport, point).value();
  return std::hypot(shown.x - pixel.x, shown.y - pixel.y) < 1e-9;
}

struct PickFixture : SessionFixture {
  /// Clicks, and gives the answer that a renderer would, for the test to deliver when it likes.
  PickResult click(EntityId under, SelectMode mode = SelectMode::Replace) {
    ++clock;
    const PickRequest request = tracker.request(session, view, {RequestId{clock}, {5, 5}, mode});
    return {request.id,
            {token_of(request, under)},
            PickFrameTable(request.scene.instances),
            TimelineValue{clock},
            TimelineValue{clock}};
  }
  static PickToken token_of(const PickRequest& request, EntityId entity) {
    for (std::uint32_t i = 0; entity && i < request.scene.instances.size(); ++i) {
      if (request.scene.instances[i].owner == to_owner(entity)) return PickToken{i + 1};
    }
    return PickToken::Nothing;
  }
  PickOutcome deliver(const PickResult& result) { return tracker.resolve(session, view, result); }

  PickTracker tracker;
  PickView view{.size = {800, 600}};
  std::uint64_t clock = 0;
};

}  // namespace

TEST_CASE("A view camera is set exactly, from any direction") {
  CHECK(shows_at(front_view(Projection::Perspective), {5, 1, 0}, {800, 460}));
  CHECK(shows_at(front_view(Projection::Orthographic), {1, 2, -7}, {700, 300}));
  ViewCamera view;
  REQUIRE(view.set_orthographic({0, 10, 0}, {0, 0, 0}, 8));
  CHECK(shows_at(view, {1, 0, -2}, {700, 300}));
  REQUIRE(view.set_perspective({1e6 + 0.1, 3, 4}, {1e6 + 0.1, 0, 0}, 60));
  CHECK(view.camera().eye == glm::dvec3(1e6 + 0.1, 3, 4));
  CHECK(near(view.camera().up, {0, 0.8, -0.6}));

  for (const double distance : {1e-4, 1e7}) {
    REQUIRE(view.set_perspective({distance, 0, 0}, {0, 0, 0}, 60));
    CHECK(view.camera().near_depth < distance / 10);
    CHECK(view.camera().far_depth > distance * 10);
  }
}

TEST_CASE("A view camera ignores what it cannot use, and keeps its revision") {
  ViewCamera view;
  const ViewCamera before = view;
  CHECK_FALSE(view.set_perspective({1, 1, 1}, {1, 1, 1}, 60));
  CHECK_FALSE(view.set_perspective({0, 0, 1}, {0, 0, 0}, 180));
  CHECK_FALSE(view.set_orthographic({0, 0, 1}, {0, 0, 0}, 0));
  view.orbit({std::nan(""), 0});
  view.orbit({});
  view.pan({1, 1}, {});
  view.zoom(0);
  view.frame({}, 1);
  CHECK(view.camera() == before.camera());
  CHECK(view.revision() == before.revision());
  view.zoom(2);
  CHECK(view.distance() == Approx(before.distance() / 2));
  CHECK(view.revision() > before.revision());
}

TEST_CASE("Orbiting keeps the target, looking keeps the eye, and both stop at the poles") {
  constexpr double quarter = std::numbers::pi / 2;
  ViewCamera view = front_view(Projection::Perspective);
  view.orbit({quarter, 0});
  CHECK(near(view.camera().eye, {-10, 0, 0}));
  view.orbit({0, 5});
  CHECK(near(view.camera().eye, {0, 10, 0}));
  view.orbit({0, -quarter});
  CHECK(near(view.camera().eye, {-10, 0, 0}));
  view.view_from(ViewAxis::Back);
  CHECK(view.camera().eye == glm::dvec3(0, 0, -10));
  view.view_from(ViewAxis::Front);
  view.look({quarter, 0});
  view.fly({0, 1, 2});
  CHECK(near(view.camera().eye, {2, 1, 10}));
  CHECK(near(view.target(), {12, 1, 10}));
}

TEST_CASE("Panning and zooming keep a point under the pointer, and framing fills the view") {
  const Projection projection = GENERATE(Projection::Perspective, Projection::Orthographic);
  ViewCamera view = front_view(projection);
  const glm::dvec3 point{2, 1, 0};
  const Vec2d pixel = project(view.camera(), viewport, point).value();
  view.zoom(3, pixel, viewport);
  CHECK(shows_at(view, point, pixel));
  view.pan({30, -20}, viewport);
  CHECK(shows_at(view, point, pixel + Vec2d{30, -20}));
  view.set_projection(Projection::Orthographic);
  view.set_projection(Projection::Perspective);
  view.set_projection(projection);
  CHECK(shows_at(view, point, pixel + Vec2d{30, -20}));

  Dice dice(3);
  for (int i = 0; i < 50; ++i) {
    const Bounds box{dice.vector(-90, -1), dice.vector(1, 90)};
    const Rectd narrow{0, 0, 400, 800};
    view.orbit({dice.between(-3, 3), dice.between(-1, 1)});
    view.frame(box, 0.5);
    double reach = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 which(corner % 2, corner / 2 % 2, corner > 3);
      const Vec2d shown = project(view.camera(), narrow, glm::mix(box.min, box.max, which)).value();
      reach = std::max({reach, std::abs(shown.x / 200 - 1), std::abs(shown.y / 400 - 1)});
    }
    REQUIRE(reach < 1);
    REQUIRE(reach > 0.5);
  }
}

TEST_CASE_METHOD(PickFixture, "Clicks replace, add and toggle") {
  CHECK(deliver(click(crate)) == PickOutcome::Applied);
  deliver(click(ball, SelectMode::Add));
  deliver(click({}, SelectMode::Add));
  CHECK(selected() == Ids{crate, ball});
  deliver(click(crate, SelectMode::Toggle));
  CHECK(selected() == Ids{ball});
  deliver(click({}));
  CHECK(selected().empty());
}

TEST_CASE_METHOD(PickFixture, "Two quick clicks both count, in the order they were made") {
  const PickResult first = click(ball, SelectMode::Add);
  const PickResult second = click(crate, SelectMode::Add);
  SECTION("answered in order") {
    CHECK(deliver(first) == PickOutcome::Applied);
    CHECK(deliver(second) == PickOutcome::Applied);
  }
  SECTION("answered in reverse") {
    CHECK(deliver(second) == PickOutcome::Waiting);
    CHECK(selected().empty());
    CHECK(deliver(first) == PickOutcome::Applied);
  }
  CHECK(selected() == Ids{ball, crate});
  CHECK(deliver(first) == PickOutcome::Unknown);
  CHECK(tracker.pending() == 0);
}

TEST_CASE_METHOD(PickFixture, "A late pick is dropped when what it saw no longer holds") {
  using enum PickOutcome;
  deliver(click({}));
  PickResult late = click(crate);
  const auto dropped_as = [&](PickOutcome outcome) {
    const Ids before = selected();
    CHECK(deliver(late) == outcome);
    CHECK(selected() == before);
    CHECK(tracker.pending() == 0);
  };
  SECTION("a load") { session.load(build()), dropped_as(StaleScene); }
  SECTION("a change of mode") { session.set_mode(EditorMode::Play), dropped_as(StaleScene); }
  SECTION("a new viewport") { ++view.generation, dropped_as(StaleViewport); }
  SECTION("a resize") { ++view.size.x, dropped_as(StaleViewport); }
  SECTION("a camera move") { ++view.camera_revision, dropped_as(StaleCamera); }
  SECTION("another selection") { session.select(ball), dropped_as(StaleTarget); }
  SECTION("a deletion") { session.remove(Ids{crate}), dropped_as(StaleTarget); }
  SECTION("a lock above it") { session.set_locked(group, true), dropped_as(StaleTarget); }
  SECTION("hiding") { session.set_hidden(crate, true), dropped_as(StaleTarget); }
  SECTION("an early read") { late.read_at = {}, dropped_as(StaleTimeline); }
  SECTION("an older frame") { late.drawn_at = {}, dropped_as(StaleTimeline); }
  SECTION("a drag") {
    const auto token = drag(ball, at(1));
    dropped_as(Dragging);
    CHECK(token.live());
  }
}

TEST_CASE_METHOD(PickFixture, "A click with a radius takes the nearest hit, and a marker wins") {
  const EntityId marker = GENERATE(true, false) ? group : EntityId{};
  const PickRequest request =
      tracker.request(session, view, {.pixel = {10, 20}, .radius = 2, .marker = marker});
  CHECK(request.region == PixelRect{8, 18, 5, 5});
  PickResult result{request.id, std::vector<PickToken>(25),
                    PickFrameTable(request.scene.instances)};
  result.tokens[2] = token_of(request, crate);
  result.tokens[13] = token_of(request, ball);
  deliver(result);
  CHECK(selected() == Ids{marker ? marker : ball});
}

TEST_CASE_METHOD(SessionFixture, "A box selects by what is really inside it") {
  const Camera flat = front_view(Projection::Orthographic).camera();
  const auto in_box = [&](const Camera& camera, const Rectd& box) {
    return entities_in_box(scene, camera, viewport, box);
  };
  // The crate spans 850 to 950 across, the ball 250 to 350, and both 450 to 550 down.
  CHECK(in_box(flat, viewport) == Ids{crate, ball});
  CHECK(in_box(flat, {855, 455, -100, -100}) == Ids{crate});
  CHECK(in_box(flat, {910, 480, 2, 2}) == Ids{crate});
  CHECK(in_box(flat, {355, 100, 490, 800}).empty());
  CHECK(in_box(flat, {240, 440, 20, 20}).empty());
  CHECK(in_box(flat, {240, 440, 30, 30}) == Ids{ball});

  const Camera deep = front_view(Projection::Perspective).camera();
  const EntityId occluded = session.create({"Occluded", {}, at(6, 0, -10), cube}).value();
  const EntityId empty = session.create({"Empty", {}, at(3, 0.1, 0)}).value();
  session.create({"Behind the eye", {}, at(-3, 0, 20), cube});
  CHECK(in_box(deep, {715, 490, 10, 20}) == Ids{crate, occluded, empty});
  session.set_locked(group, true);
  session.set_hidden(empty, true);
  CHECK(in_box(deep, {715, 490, 10, 20}) == Ids{occluded});
}
