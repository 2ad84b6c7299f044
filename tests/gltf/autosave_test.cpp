// What an autosave costs the editing thread, and that it holds the scene of one moment.

#include <random>

#include <zui/gltf/recovery.hpp>

#include "fixtures.hpp"

namespace zui::test {
namespace {

/// A component that counts how often it is copied.
struct Tally {
  std::size_t* copies = nullptr;

  explicit Tally(std::size_t* counter) : copies(counter) {}
  Tally(const Tally& other) : copies(other.copies) { ++*copies; }
  Tally(Tally&&) noexcept = default;
  Tally& operator=(const Tally&) = delete;
  Tally& operator=(Tally&&) = delete;
  ~Tally() = default;
};

struct Crowd {
  static constexpr std::size_t size = 30'000;

  Folder folder;
  std::size_t copies = 0;
  gltf::Document document;
  EditorSession session;
  gltf::Autosaver autosaver{folder / "recovery"};
  Seconds now{0};

  Crowd() {
    Scene scene;
    REQUIRE(scene.registry().add<Tally>(
        {"test.tally", [](const Tally&) { return std::string("1"); },
         [](std::string_view) -> Result<Tally> { return fail("it is never read"); }}));
    EntityId parent;
    for (std::size_t i = 0; i < size; ++i) {
      const EntityId entity = scene.create({.parent = i % 4 == 0 ? EntityId() : parent});
      scene.set(entity, Tally(&copies));
      if (i % 4 == 0) parent = entity;
    }
    session.load(std::move(scene));
    session.mark_unsaved();
  }

  EntityId entity(std::size_t node) const {
    return session.scene().find(static_cast<NodeNumber>(node));
  }
  /// Runs frames until no more are asked for at once. Returns how many entities each copied.
  std::vector<std::size_t> autosave(FunctionRef<void()> between) {
    now += gltf::Autosaver::interval * 2;
    std::vector<std::size_t> counts;
    for (bool more = true; more && counts.size() < 100;) {
      between();
      copies = 0;
      more = autosaver.update(session, document, now) == now;
      counts.push_back(copies);
    }
    return counts;
  }
  bool autosave_matches() {
    autosaver.flush(session, document);
    gltf::Document direct = document;
    REQUIRE(gltf::save(direct, session.scene(), folder / "direct.gltf"));
    const auto slot = std::filesystem::directory_iterator(folder / "recovery")->path();
    return read_bytes(slot / "files/scene.gltf") == folder.read("direct.gltf");
  }
};

}  // namespace

TEST_CASE_METHOD(Crowd, "An autosave copies a slice in each frame, and later only what changed") {
  using Counts = std::vector<std::size_t>;
  // The first slice also has the top level, which is no entity.
  CHECK(autosave([] {}) == Counts{8191, 8192, 8192, 5425});
  REQUIRE(session.rename(entity(7), "Seven"));
  CHECK(autosave([] {}) == Counts{1});
  CHECK(autosave_matches());
}

TEST_CASE_METHOD(Crowd, "An autosave takes larger slices when frames are far apart") {
  CHECK(autosave([&] { now += Seconds(0.5); }).size() == 2);
}

TEST_CASE_METHOD(Crowd, "An autosave finishes during a drag of more than a slice") {
  const std::vector<EntityId> all = session.scene().entities().to_vector();
  TransformTransaction drag = session.begin_transform("Move", all).value();
  double x = 0;
  const auto counts = autosave(
      [&] { REQUIRE(drag.preview(std::vector(all.size(), Trs{.translation = {++x, 0, 0}}))); });
  CHECK(counts.size() == 4);
  drag.commit();
  CHECK(autosave_matches());
}

TEST_CASE_METHOD(Crowd, "An autosave equals a save, whatever is edited between its slices") {
  std::mt19937 random(6);
  const auto any = [&] { return entity(random() % session.scene().node_count()); };
  const auto edit = [&] {
    const std::vector<EntityId> one{any()};
    const Trs local{.translation = {random() % 9, 1, 2}};
    switch (random() % 10) {
      case 0: session.remove(one); break;
      case 1: session.duplicate(one); break;
      case 2: session.reparent(one, {.parent = any()}); break;
      case 3: session.reparent(one, {.before = session.scene().first_child({})}); break;
      case 4: session.rename(one[0], std::to_string(random())); break;
      case 5: session.create({.parent = any()}); break;
      case 6: session.apply("Light", set_component(one, LightComponent{})); break;
      case 7: session.undo(); break;
      case 8: session.redo(); break;
      default:
        if (auto move = session.begin_transform("Move", one); move && move->preview({&local, 1})) {
          move->commit();
        }
    }
  };
  for (int round = 0; round < 3; ++round) {
    autosave([&] {
      for (int i = 0; i < 200; ++i) edit();
    });
    CHECK(autosave_matches());
  }
}

}  // namespace zui::test
