// Whatever follows a scene by its changes must agree with reading the scene afresh.

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/changes.hpp>

#include "editor_session/scene_helpers.hpp"
#include "outliner/outliner_model.hpp"
#include "scene/marker_choice.hpp"
#include "support/catch.hpp"

namespace zui::test {
namespace {

using gizmo::detail::MarkerChoice;

const gizmo::View front_view{{.projection = Projection::Orthographic, .half_height = 4},
                             {0, 0, 800, 800}};

Scene crowd(std::size_t count, Dice& dice) {
  Scene scene = scene_with_assets();
  for (std::size_t made = 0; made < count; ++made) {
    scene.create({"Thing " + std::to_string(made), {}, {dice.vector(-5, 5)}});
  }
  return scene;
}

void edit_at_random(EditorSession& session, Dice& dice) {
  const Scene& scene = session.scene();
  const auto any = [&] {
    return scene.find(static_cast<NodeNumber>(dice.below(scene.node_count())));
  };
  Ids some(dice.below(20) == 0 ? 300 : 2);
  for (EntityId& entity : some) entity = any();
  const EntityId other = any();
  switch (dice.below(11)) {
    case 0: session.remove(some); break;
    case 1: session.duplicate(some); break;
    case 2: session.create({"New", other, {dice.vector(-5, 5)}}); break;
    case 3: session.reparent(some, {other}); break;
    case 4: session.reparent(some, {scene.parent(other), other}); break;
    case 5: session.rename(other, "Thing " + std::to_string(dice.below(2000))); break;
    case 6: session.set_hidden(scene.parent(other), dice.below(2) == 0); break;
    case 7: session.apply("", set_component({other}, LightComponent{})); break;
    case 8:
      session.select(some);
      nudge_selection(session, dice.vector(-3, 3));
      break;
    default: session.undo();
  }
}

/// Every row in order. Each must know its own place.
std::vector<TreeKey> rows_of(const TreeModel& model) {
  std::vector<TreeKey> rows{TreeKey::Root};
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const TreeKey parent = rows[at];
    for (RowIndex index = 0; index < model.child_count(parent); ++index) {
      rows.push_back(model.child(parent, index));
      const TreePlace place = model.place(rows.back()).value();
      if (place.parent != parent || place.index != index) FAIL("a row is out of place");
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("changed_since lists what changed, and gives up on a flood or another scene") {
  EditorSession session;
  const Scene& scene = session.scene();
  const EntityId parent = session.create({"Parent"}).value();
  const auto changes = [&](FunctionRef<void()> edit) -> std::optional<Ids> {
    const SceneRevisions then = scene.revisions();
    edit();
    const auto changed = changed_since(scene, then);
    if (!changed) return std::nullopt;
    return Ids(changed->begin(), changed->end());
  };
  EntityId child;
  CHECK(changes([] {}) == Ids{});
  const auto added = changes([&] { child = session.create({"Child", parent}).value(); });
  CHECK(added == Ids{child, parent});
  CHECK(changes([&] { session.rename(child, "Kid"); }) == Ids{child});
  session.select(parent);
  CHECK(changes([&] { nudge_selection(session, {1, 0, 0}); }) == Ids{parent});
  const auto flicker = [&] {
    for (int time = 0; time < 10'000; ++time) session.set_hidden(child, time % 2 == 0);
  };
  CHECK_FALSE(changes(flicker));
  CHECK_FALSE(changes([&] { session.load(scene.clone()); }));
}

TEST_CASE("the outliner's rows and the markers follow random edits") {
  Dice dice(3);
  EditorSession session(crowd(1500, dice));
  std::array<detail::OutlinerModel, 2> models;
  MarkerChoice markers;
  constexpr std::array filters{"thing 1", "thing 12", "g 1"};
  for (std::size_t round = 0; round < 150; ++round) {
    INFO("round " << round);
    for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) edit_at_random(session, dice);
    for (std::size_t which = 0; which < models.size(); ++which) {
      const char* filter = which == 0 ? "" : filters.at(round / 5 % filters.size());
      detail::OutlinerModel fresh;
      fresh.update(session, filter);
      models.at(which).update(session, filter);
      REQUIRE((rows_of(models.at(which)) == rows_of(fresh)));
    }
    MarkerChoice fresh;
    fresh.update(session.scene(), front_view, false);
    markers.update(session.scene(), front_view, false);
    REQUIRE(std::ranges::equal(markers.shown(), fresh.shown()));
  }
}

TEST_CASE("after an edit of one among many empties, few are looked at for their markers") {
  Dice dice(4);
  EditorSession session(crowd(50'000, dice));
  MarkerChoice markers;
  const auto work = [&] {
    const std::size_t before = markers.work();
    markers.update(session.scene(), front_view, false);
    return markers.work() - before;
  };
  REQUIRE(work() >= 50'000);
  session.remove(markers.shown().first(1));
  CHECK(work() < 1000);
  session.create();
  CHECK(work() < 1000);
  nudge_selection(session, {0, 0, 6});
  CHECK(work() < 1000);
  CHECK(markers.shown().front() == session.selection().active());
}

TEST_CASE("a copy's number is above its siblings', whatever has happened to them") {
  Dice dice(5);
  EditorSession session(crowd(30, dice));
  const Scene& scene = session.scene();
  for (int round = 0; round < 200; ++round) {
    if (scene.size() < 300) edit_at_random(session, dice);
    const EntityId original = scene.first_child({});
    if (!scene.name(original).starts_with("Thing ")) {
      session.remove(Ids{original});
      session.create({"Thing 1"});
      continue;
    }
    int highest = 0;
    for (const EntityId sibling : scene.roots()) {
      const std::string name(scene.name(sibling));
      if (name.starts_with("Thing ")) highest = std::max(highest, std::stoi(name.substr(6)));
    }
    const EntityId copy = session.duplicate(Ids{original}).value().at(0);
    REQUIRE(scene.name(copy) == "Thing " + std::to_string(highest + 1));
    if (scene.size() > 100) session.remove(Ids{copy});
  }
}

TEST_CASE("thousands of objects drop, each onto the one under it") {
  Scene scene = scene_with_assets();
  Ids upper;
  for (int row = 0; row < 50; ++row) {
    for (int column = 0; column < 50; ++column) {
      scene.create({"", {}, at(2 * column, 0.01 * (row + column), 2 * row), cube});
      upper.push_back(scene.create({"", {}, at(2 * column, 9, 2 * row), cube}));
    }
  }
  EditorSession session(std::move(scene));
  session.select(upper);
  REQUIRE(drop_selection(session));
  CHECK(std::ranges::all_of(upper, [&](EntityId entity) {
    const glm::dvec3 origin = origin_of(session.scene(), entity);
    return std::abs(origin.y - (1 + 0.005 * (origin.x + origin.z))) < 1e-6;
  }));
}

}  // namespace zui::test
