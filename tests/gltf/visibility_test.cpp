// KHR_node_visibility.

#include <zui/editor_session/visibility.hpp>
#include <zui/gltf/kit.hpp>

#include "parts.hpp"

namespace zui::test {
namespace {

using Names = std::vector<std::string>;

/// "Hidden", far below, holds "Child", which asks to be visible, and "Lamp".
struct HiddenNodes {
  Folder folder;
  std::string path = folder.write("hidden.glb", glb(document(triangle_members("") + R"(,
    "extensionsUsed": ["KHR_node_visibility", "KHR_lights_punctual"],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
    "scenes": [{"nodes": [0, 1]}],
    "nodes": [
      {"name": "Shown", "mesh": 0},
      {"name": "Hidden", "mesh": 0, "translation": [0, -50, 0], "children": [2, 3],
       "extensions": {"KHR_node_visibility": {"visible": false}}},
      {"name": "Child", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}},
      {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}])"),
                                                    triangle_bytes()));
  gltf::Loaded file = open(path);
  EditorSession session{std::move(file.scene)};

  std::vector<EntityId> named(std::string_view name) const { return {session.scene().find(name)}; }
  static Names visible_in(const Scene& scene) {
    Names names;
    for (const EntityId entity : scene.entities()) {
      if (scene.visible(entity)) names.emplace_back(scene.name(entity));
    }
    return names;
  }
  /// In the editor, and in the saved file.
  void check_visible(const Names& names) {
    CHECK(visible_in(session.scene()) == names);
    saved_to(file.document, session.scene(), folder / "saved.glb");
    CHECK(visible_in(open(folder / "saved.glb").scene) == names);
  }
};

}  // namespace

TEST_CASE_METHOD(HiddenNodes, "A hidden node and its descendants are not drawn, picked or framed") {
  CHECK(file.warnings.empty());
  check_visible({"Shown"});
  CHECK(json_at(folder / "saved.glb") == json_at(path));
  const SceneSnapshot snapshot = session.snapshot();
  CHECK_FALSE(snapshot.lights);
  for (std::size_t i = 1; i < snapshot.instances.size(); ++i) {
    CHECK(snapshot.instances[i].mesh == MeshId::None);
  }
  session.select_all();
  CHECK(session.selection().entities().size() == 1);
  CHECK(session.scene().content_bounds().min.y == 0);
  CHECK(session.scene().world_bounds(named("Hidden")[0]).min.y == -50);
}

TEST_CASE_METHOD(HiddenNodes, "What is hidden in the editor after an edit is hidden in the file") {
  REQUIRE(session.duplicate(named("Hidden")));
  check_visible({"Shown"});
  REQUIRE(session.remove(named("Hidden")));
  session.undo();
  check_visible({"Shown"});
  REQUIRE(session.reparent(named("Child"), {}));
  check_visible({"Shown", "Child"});
  REQUIRE(session.reparent(named("Shown"), {.parent = named("Hidden")[0]}));
  check_visible({"Child"});
  REQUIRE(session.apply("Show", erase_component<InvisibleComponent>(named("Hidden"))));
  check_visible({"Hidden", "Lamp", "Shown", "Child"});
  CHECK(session.snapshot().lights->size() == 1);
  session.jump_to(0);
  check_visible({"Shown"});
}

TEST_CASE_METHOD(HiddenNodes, "A node that is imported or made hidden declares the extension") {
  session.load(Scene());
  file.document = gltf::Document();
  if (GENERATE(true, false)) {
    const gltf::Kit kit = gltf::Kit::open(path).value();
    CHECK(kit.bounds().min.y == 0);
    REQUIRE(kit.place(session));
    check_visible({"hidden", "Shown"});
  } else {
    REQUIRE(session.apply("Hide", set_component({session.create().value()}, InvisibleComponent{})));
    check_visible({});
  }
  CHECK(contains(json_at(folder / "saved.glb")["extensionsUsed"].dump(), "KHR_node_visibility"));
}

}  // namespace zui::test
