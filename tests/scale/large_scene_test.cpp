// What an action costs is counted, not timed: in a scene, and in one of ten times the size.

#include <filesystem>

#include <zui/gltf/recovery.hpp>
#include <zui/testing/harness.hpp>

#include "editor_session/scene_helpers.hpp"
#include "shell.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

/// The shell on a field of cubes, with one in the middle selected.
struct Field {
  explicit Field(std::size_t count) {
    Scene scene = scene_with_assets();
    scene.reserve(count);
    for (std::size_t made = 0; made < count; ++made) {
      const auto place = static_cast<double>(made);
      cubes.push_back(scene.create(
          {"Cube " + std::to_string(made), {}, at(std::fmod(place, 100), 0, -place / 100), cube}));
    }
    session.load(std::move(scene));
    session.select(cubes[count / 2]);
    shell.viewport.camera().frame(session.selection_bounds(), 1);
    ui.move(shell.viewport.bounds().center());
  }

  void grab() {
    ui.move(shell.viewport.handle_point(gizmo::Handle::MoveY).value());
    ui.press();
  }
  void drag() {
    grab();
    ui.move_by({0, -10});
    ui.release();
  }

  /// The least of three times, since a table may have to make room once.
  std::size_t bytes_for(const std::function<void(Field&)>& action) {
    std::size_t least = SIZE_MAX;
    for (int time = 0; time < 3; ++time) {
      const std::size_t before = allocated_bytes();
      action(*this);
      ui.settle();
      least = std::min(least, allocated_bytes() - before);
    }
    return least;
  }

  editor::Shell shell;
  EditorSession& session = shell.session;
  Ids cubes;
  testing::Harness ui{[this](Ui& in) { shell.show(in); }, {.size = {1280, 680}}};
};

}  // namespace

TEST_CASE("an edit of one entity allocates no more in a scene of ten times the size") {
  const std::array<std::pair<const char*, void (*)(Field&)>, 9> edits{{
      {"drag", [](Field& f) { f.drag(); }},
      {"duplicate", [](Field& f) { f.ui.key("ctrl+d"); }},
      {"undo", [](Field& f) { f.ui.key("ctrl+z"); }},
      {"group", [](Field& f) { f.ui.key("ctrl+g"); }},
      {"add", [](Field& f) { f.session.create(); }},
      {"delete", [](Field& f) { f.session.remove(Ids{f.session.scene().first_child({})}); }},
      {"reorder",
       [](Field& f) {
         f.session.reparent(Ids{f.cubes.back()}, {{}, f.cubes[50]});
         f.ui.settle();
         f.session.undo();
       }},
      {"select two",
       [](Field& f) { f.session.select(Ids{f.cubes[20], f.cubes.back()}, SelectMode::Toggle); }},
      {"rename under a filter",
       [](Field& f) {
         if (f.ui.value("Filter").empty()) {
           f.ui.click("Filter");
           f.ui.type("cube");
         }
         f.session.rename(f.cubes[30], "Cube " + std::to_string(f.session.history().size()));
       }},
  }};
  Field small(10'000);
  Field large(100'000);
  for (auto [name, edit] : edits) {
    INFO(name);
    // Under a quarter of a byte for each further entity.
    CHECK(large.bytes_for(edit) < small.bytes_for(edit) + 20'000);
  }
}

TEST_CASE("a drag of everything holds few bytes for each entity, and gives them back") {
  constexpr std::size_t count = 50'000;
  Field f(count);
  const std::size_t at_rest = live_bytes();
  f.ui.key("ctrl+a");
  f.shell.viewport.camera().frame(f.session.selection_bounds(), 1);
  f.ui.settle();
  CHECK(f.bytes_for([](Field& field) { field.ui.frame(); }) < 10'000);
  f.grab();
  f.ui.move_by({0, -10});
  REQUIRE(f.session.scene().local(f.cubes[0]).translation.y > 0);
  CHECK(live_bytes() < at_rest + 360 * count);
  f.ui.key("escape");
  f.ui.release();
  f.ui.key("ctrl+shift+a");
  CHECK(live_bytes() < at_rest + 32 * count);
}

TEST_CASE("the autosave of a large scene waits for a drag to end") {
  constexpr std::size_t count = 140'000;
  Scene scene;
  for (std::size_t made = 0; made < count; ++made) scene.create();
  EditorSession session(std::move(scene));
  session.mark_unsaved();
  const ScratchFolder folder;
  const std::string recovery = folder.write("file", "") + "-recovery";
  gltf::Autosaver autosaver(recovery);
  const gltf::Document document;
  TransformTransaction drag =
      session.begin_transform("Move", session.scene().entities().to_vector()).value();
  REQUIRE(drag.preview(std::vector(count, at(1, 0, 0))));
  const std::size_t before = allocated_bytes();
  Seconds now(60);
  CHECK(autosaver.update(session, document, now) > now);
  CHECK(allocated_bytes() < before + 10'000);

  drag.commit();
  int frames = 1;
  while (autosaver.update(session, document, now) == now) ++frames;
  CHECK(frames == 18);
  autosaver.flush(session, document);
  CHECK(!std::filesystem::is_empty(recovery));
}

TEST_CASE("a very large file takes little memory while it is open, and is saved whole") {
  constexpr std::size_t count = 200'000;
  std::string nodes = R"({"asset":{"version":"2.0"},"nodes":[)";
  std::string scenes = R"(],"scenes":[{"nodes":[0)";
  for (std::size_t node = 1; node < count; ++node) {
    nodes += R"({"scale":[1,2.0,3]},)";
    scenes += ',' + std::to_string(node);
  }
  nodes += R"({"name":"Last","extras":{"n":1e-07}})";
  const ScratchFolder folder;
  const std::string path = folder.write("large.gltf", nodes + scenes + "]}]}");

  const std::size_t before = live_bytes();
  gltf::Loaded loaded = gltf::load(path).value();
  CHECK(live_bytes() < before + 300 * count);
  loaded.scene.set_name(loaded.scene.duplicate(loaded.scene.find("Last")), "Copy");
  REQUIRE(gltf::save(loaded.document, loaded.scene, path));
  const bool whole = read_text(path).starts_with(
      nodes + R"(,{"name":"Copy","extras":{"n":1e-07}})" + scenes + ",200000]}]}");
  CHECK(whole);

  // Parsed, these nodes would take over 600 bytes each, and their text another 100.
  for (const EntityId entity : loaded.scene.entities().to_vector()) {
    loaded.scene.set_local(entity, {{0.1, 0.2, 1.0 / 3}, glm::angleAxis(1.0, glm::dvec3(0, 1, 0))});
  }
  const std::size_t at_rest = live_bytes();
  take_peak_bytes();
  REQUIRE(gltf::save(loaded.document, loaded.scene, folder.write("large.glb", "")));
  CHECK(take_peak_bytes() < at_rest + 200 * count);
}

TEST_CASE("a very large file is saved just as a smaller one is") {
  const std::string used = GENERATE("", R"("extensionsUsed":["ACME_things"],)");
  const ScratchFolder folder;
  const auto edited = [&](std::size_t spare) {
    std::string text = R"({"asset":{"version":"2.0"},)" + used + R"("skins":[{"joints":[8,9]}],
      "nodes":[{"name":"Parent","children":[1,2]},{"name":"Moved","translation":[1.0,0,0]},
      {"name":"Deleted"},{"name":"Adopter","extras":{"n":123456789012345678901234567890}},
      {"name":"Lamp"},{"name":"Lens"},{"name":"Copied","scale":[2,2,2]},{"name":"Skin","skin":0},
      {"name":"Joint"},{"name":"Hip","children":[8]})";
    for (std::size_t node = 0; node < spare; ++node) text += ",{}";
    gltf::Loaded loaded = gltf::load(folder.write("in.gltf", text + "]}")).value();
    Scene& scene = loaded.scene;
    scene.set_local(scene.find("Moved"), at(1, 2, 0));
    scene.set(scene.find("Lamp"), LightComponent{});
    scene.set(scene.find("Lens"), CameraComponent{});
    scene.set_name(scene.duplicate(scene.find("Copied")), "Copy");
    REQUIRE(scene.place(scene.find("Copy"), {scene.find("Adopter")}));
    Ids gone{scene.find("Deleted"), scene.find("Hip")};
    for (std::size_t node = 0; node < spare; ++node) {
      gone.push_back(scene.find(static_cast<NodeNumber>(10 + node)));
    }
    scene.remove(gone);
    REQUIRE(gltf::save(loaded.document, scene, loaded.document.path()));
    text = read_text(loaded.document.path());
    // With the unknown extension the spare nodes stay, and so new nodes have other indices.
    if (used.empty() || spare == 0) return text;
    text.erase(text.find("{},{},{},{},"), 3 * spare);
    for (std::size_t at = 0; (at = text.find("20001")) != std::string::npos;) text.erase(at, 4);
    return text;
  };
  CHECK(edited(200'000) == edited(0));
}

}  // namespace zui::test
