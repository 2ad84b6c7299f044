#include <array>
#include <bit>
#include <map>

#include "session_fixture.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

namespace {

// Every bit of the document that the edits below can change.
std::string fingerprint(const Scene& scene) {
  std::string text;
  const auto add = [&]<class T>(const T& value) {
    text.append(std::bit_cast<std::array<char, sizeof(T)>>(value).data(), sizeof(T));
  };
  for (const EntityId entity : scene.entities()) {
    add(entity);
    add(scene.parent(entity));
    add(scene.previous_sibling(entity));
    add(scene.node(entity));
    add(scene.find(scene.node(entity)));
    add(scene.copied_from(entity));
    add(scene.get<Trs>(entity) != nullptr);
    add(scene.local(entity));
    add(scene.world(entity));
    add(scene.mesh(entity));
    text += scene.name(entity);
    if (const auto* light = scene.get<LightComponent>(entity)) add(light->intensity);
    if (const auto* health = scene.get<Health>(entity)) add(health->points);
  }
  add(scene.size());
  add(scene.grid().origin);
  add(scene.assets()->meshes.size());
  add(scene.assets()->materials[0].roughness);
  return text;
}

struct Expected {
  glm::dmat4 world{1};
  bool hidden = false;
  bool locked = false;
  Highlight highlight = Highlight::None;
};

// Works an entity's drawn state out from scratch, by climbing through its ancestors.
Expected expected_of(const EditorSession& session, EntityId entity) {
  const Scene& scene = session.scene();
  Expected expected;
  for (; entity; entity = scene.parent(entity)) {
    expected.world = to_matrix(scene.local(entity)) * expected.world;
    expected.hidden |= scene.hidden(entity);
    expected.locked |= scene.locked(entity);
    if (session.selection().contains(entity) && expected.highlight != Highlight::Active) {
      expected.highlight =
          entity == session.selection().active() ? Highlight::Active : Highlight::Selected;
    }
  }
  return expected;
}

// Names the first difference between the session's snapshot and one made from scratch.
std::string snapshot_fault(EditorSession& session) {
  const Scene& scene = session.scene();
  const SceneSnapshot snapshot = session.snapshot();
  if (snapshot.highlights.size() != snapshot.instances.size()) return "highlight count";
  std::map<InstanceOwner, std::size_t> drawn;
  for (std::size_t i = 0; i < snapshot.instances.size(); ++i) {
    const MeshInstance& instance = snapshot.instances[i];
    if (instance.mesh != MeshId::None && !drawn.emplace(instance.owner, i).second) return "twice";
  }
  std::vector<LightInstance> lights;
  if (snapshot.lights) lights = *snapshot.lights;
  for (const EntityId entity : scene.entities()) {
    const Expected expected = expected_of(session, entity);
    if (expected.hidden) continue;
    if (const auto* light = scene.get<LightComponent>(entity)) {
      const auto found = std::ranges::find_if(lights, [&](const LightInstance& shown) {
        return near(shown.position, expected.world[3]) && shown.intensity == light->intensity;
      });
      if (found == lights.end()) return "missing light";
      lights.erase(found);
    }
    if (scene.mesh(entity) == MeshId::None) continue;
    const auto slot = drawn.extract(to_owner(entity));
    if (!slot) return "missing instance";
    const MeshInstance& instance = snapshot.instances[slot.mapped()];
    glm::dmat4 shown(instance.basis);
    shown[3] = glm::dvec4(instance.translation, 1);
    if (!near(shown, expected.world, 1e-4)) return "transform";
    if (instance.mesh != scene.mesh(entity)) return "mesh";
    if (instance.pickable == expected.locked) return "pickable";
    if (snapshot.highlights[slot.mapped()] != expected.highlight) return "highlight";
  }
  return drawn.empty() && lights.empty() ? "" : "left over";
}

class RandomEditor {
 public:
  RandomEditor(EditorSession& session, unsigned seed) : session_(session), dice_(seed) {}

  void act() {
    all_ = session_.scene().entities().to_vector();
    const std::size_t action = dice_.below(20);
    if (action < 7) {
      restructure();
    } else if (action < 13) {
      edit_values();
    } else {
      change_state();
    }
  }

 private:
  EntityId any() {
    const std::size_t index = dice_.below(all_.size() + 1);
    return index < all_.size() ? all_[index] : EntityId{};
  }
  Ids some() {
    Ids ids{any(), any(), any()};
    ids.resize(1 + dice_.below(3));
    return ids;
  }
  int number() { return static_cast<int>(dice_.below(9)); }

  void restructure() {
    const EntityId target = any();
    switch (dice_.below(all_.size() > 40 ? 3 : 7)) {
      case 0: session_.remove(some()); break;
      case 1: session_.reparent(some(), {target}); break;
      case 2: session_.reparent(some(), {session_.scene().parent(target), target}); break;
      case 3: session_.duplicate(some()); break;
      case 4:
        session_.group("Group", [&]() -> Result<> {
          return session_.reparent(some(), {session_.create({"Set", target}).value()});
        });
        break;
      default: session_.create({"New", target, dice_.trs(), number() < 6 ? cube : MeshId::None});
    }
  }

  void edit_values() {
    const auto apply = [&](std::unique_ptr<Operation> op) { session_.apply("", std::move(op)); };
    switch (dice_.below(12)) {
      case 0: apply(set_component(some(), Health{number()})); break;
      case 1: apply(set_component(some(), LightComponent{.intensity = 1.0 * number()})); break;
      case 2: apply(erase_component<LightComponent>(some())); break;
      case 3: apply(erase_component<Trs>(some())); break;
      case 4: apply(set_component(some(), MeshComponent{sphere})); break;
      case 5: apply(set_grid({.origin = dice_.vector(-1, 1)})); break;
      case 6:
        apply(set_material(MaterialId{0}, {.roughness = static_cast<float>(number())}));
        break;
      case 7: apply(add_assets({{session_.scene().assets()->meshes[0]}})); break;
      case 8: session_.rename(any(), "Name " + std::to_string(number())); break;
      default: drag();
    }
  }

  void drag() {
    auto begun = session_.begin_transform("Move", some());
    if (!begun) return;
    token_ = std::move(*begun);
    for (int step = 0; step < 2; ++step) {
      std::vector<Trs> locals(token_.targets().size());
      for (Trs& local : locals) local = dice_.trs();
      token_.preview(locals);
    }
    // The rest stay live, for the next action to interrupt.
    if (number() < 6) token_.commit();
  }

  void change_state() {
    switch (dice_.below(8)) {
      case 0: session_.undo(); break;
      case 1: session_.redo(); break;
      case 2: session_.set_hidden(any(), number() < 3); break;
      case 3: session_.set_locked(any(), number() < 3); break;
      case 4:
        session_.set_mode(EditorMode::Play);
        session_.simulate([&](Scene& scene) { scene.remove(some()); });
        session_.set_mode(EditorMode::Edit);
        break;
      default: session_.select(some(), static_cast<SelectMode>(dice_.below(4)));
    }
  }

  EditorSession& session_;
  Dice dice_;
  Ids all_;
  TransformTransaction token_;
};

}  // namespace

TEST_CASE("After random edits, snapshots are right and every step comes back bit for bit") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    EditorSession session(SessionFixture::build());
    const History& history = session.history();
    std::vector<std::string> states{fingerprint(session.scene())};
    {
      RandomEditor editor(session, seed);
      for (int action = 0; action < 300; ++action) {
        INFO("seed " << seed << ", action " << action);
        const std::size_t undo_count = history.undo_count();
        editor.act();
        REQUIRE(snapshot_fault(session).empty());
        if (session.transaction_live()) continue;
        const bool advanced = history.undo_count() > undo_count;
        // The last redo looks like a new step, so it too is noted afresh.
        if (advanced && history.redo_count() == 0) {
          states.resize(undo_count + 1);
          states.push_back(fingerprint(session.scene()));
        }
        REQUIRE((fingerprint(session.scene()) == states.at(history.undo_count())));
      }
    }
    INFO("seed " << seed);
    REQUIRE(history.size() > 60);
    Dice dice(seed);
    for (const std::size_t step :
         {std::size_t{0}, history.size(), dice.below(history.size()), std::size_t{0}}) {
      session.jump_to(step);
      REQUIRE((fingerprint(session.scene()) == states.at(step)));
      REQUIRE(snapshot_fault(session).empty());
    }
  }
}
