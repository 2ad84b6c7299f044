// Moving rows in the outliner, and the inspector's world values and materials.

#include <zui/editor_session/shared_nodes.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "panel_fixture.hpp"

namespace zui::test {
namespace {

/// "Rig" is at x = 10, turned a quarter about Y and doubled. It holds "Arm", 1 along its X.
Scene rig_scene() {
  Scene scene;
  const EntityId rig =
      scene.create({"Rig", {}, {{10, 0, 0}, from_euler_degrees({0, 90, 0}), {2, 2, 2}}});
  scene.create({"Arm", rig, {{1, 0, 0}}});
  for (const char* name : {"A", "B", "C"}) scene.create({name, {}, {{0, 3, 0}}});
  return scene;
}

std::string outline(const Scene& scene, EntityId parent = {}) {
  std::string text;
  for (const EntityId child : scene.children(parent)) {
    text += (text.empty() ? "" : " ") + std::string(scene.name(child));
    if (scene.first_child(child)) text += '(' + outline(scene, child) + ')';
  }
  return text;
}

/// `down` is how far down the target's row to let go, from 0 to 1.
void drop_row(PanelFixture& f, const char* row, const char* target, double down) {
  const Rect rect = f.ui.rect(target);
  f.ui.drag(f.ui.point_on(row), Vec2d{rect.x + 120, rect.y + rect.height * down});
}

bool lies_at(const PanelFixture& f, const char* name, const glm::dvec3& place) {
  return glm::distance(glm::dvec3(f.scene().world(f.id(name))[3]), place) < 1e-12;
}

TEST_CASE("a dragged row goes into, before or after another, and stays where it is in the world") {
  const auto [target, down, expected] = GENERATE(table<const char*, double, std::string>({
      {"Rig", 0.5, "Rig(Arm C) A B"},
      {"Rig", 0.05, "C Rig(Arm) A B"},
      {"Rig", 0.95, "Rig(C Arm) A B"},
      {"A", 0.95, "Rig(Arm) A C B"},
  }));
  PanelFixture f(outliner_panel, rig_scene());
  drop_row(f, "C", target, down);
  CHECK(outline(f.scene()) == expected);
  CHECK(lies_at(f, "C", {0, 3, 0}));
  CHECK(f.steps() == 1);
}

TEST_CASE("a drag carries the selection in tree order, and below the rows makes roots") {
  PanelFixture f(outliner_panel, rig_scene());
  f.select({"B", "Arm"});
  f.ui.drag(f.ui.point_on("B"), Vec2d{100, 500});
  CHECK(outline(f.scene()) == "Rig A C Arm B");
  CHECK(lies_at(f, "Arm", {10, 0, -2}));
}

TEST_CASE("a drop that would make a cycle is refused, and one that takes shear gets a helper") {
  PanelFixture f(outliner_panel, rig_scene());
  drop_row(f, "Rig", "Arm", 0.5);
  CHECK(f.steps() == 0);
  CHECK(f.session.messages().size() == 1);
  REQUIRE(f.session.apply(
      "Skew", set_component({f.id("A")}, Trs{{}, from_euler_degrees({0, 0, 45}), {3, 1, 1}})));
  drop_row(f, "C", "A", 0.5);
  CHECK(outline(f.scene()) == "Rig(Arm) A(Shear helper(C)) B");
  f.ui.click("C");
  f.ui.key("alt+left");
  CHECK(outline(f.scene()) == "Rig(Arm) A C B");
  CHECK(lies_at(f, "C", {0, 3, 0}));
}

TEST_CASE("the inspector says that a node is shared, for as long as it is") {
  Scene scene;
  const EntityId house = scene.create({"House"});
  const SharedTrees trees{{{.node = scene.node(house)}}};
  scene.set(house,
            SharedComponent{scene.node(house), {"Night"}, std::make_shared<SharedTrees>(trees)});
  PanelFixture f(inspector_panel, std::move(scene));
  f.select({"House"});
  constexpr const char* remark = "Shared with the scene “Night”. Changes show in both.";
  CHECK(f.ui.exists(remark));
  REQUIRE(f.session.create({"Chimney", house}));
  f.select({"House"});
  CHECK_FALSE(f.ui.exists(remark));
}

TEST_CASE("Alt and the arrows reorder and reparent rows") {
  PanelFixture f(outliner_panel, rig_scene());
  f.ui.click("B");
  const auto after = [&](Chord chord) {
    f.ui.key(chord);
    return outline(f.scene());
  };
  CHECK(after("alt+up") == "Rig(Arm) B A C");
  CHECK(after("alt+right") == "Rig(Arm B) A C");
  CHECK(after("alt+down") == "Rig(Arm B) A C");
  CHECK(after("alt+left") == "Rig(Arm) B A C");
  CHECK(after("alt+down") == "Rig(Arm) A B C");
  CHECK(f.steps() == 4);
  CHECK(lies_at(f, "B", {0, 3, 0}));
}

TEST_CASE("the inspector shows and sets world values") {
  PanelFixture f(inspector_panel, rig_scene());
  f.select({"Arm"});
  f.ui.click("In world");
  f.ui.expect("Position/Z", "-2.000");
  f.ui.expect("Scale/Y", "2.000");
  f.enter("Position/X", "14");
  CHECK(lies_at(f, "Arm", {14, 0, -2}));
  f.enter("Scale/Y", "5");
  f.enter("Rotation/Y", "0");
  const Trs& arm = f.scene().local(f.id("Arm"));
  CHECK(glm::distance(arm.scale, {1, 2.5, 1}) < 1e-12);
  CHECK(glm::distance(arm.rotation * glm::dvec3(1, 0, 0), {0, 0, 1}) < 1e-9);
  CHECK(f.steps() == 3);
  f.ui.click("In parent");
  f.ui.expect("Position/Z", "2.000");
}

TEST_CASE("each gesture on a material's factors is one step") {
  PanelFixture f(inspector_panel);
  f.select({"Crate 2"});
  const auto material = [&] {
    const SceneAssets& assets = *f.scene().assets();
    const Mesh& mesh = assets.meshes[static_cast<std::size_t>(f.scene().mesh(f.id("Crate 2")))];
    return assets.materials[static_cast<std::size_t>(mesh.primitives[0].material)];
  };
  const Material before = material();
  f.ui.drag_by("Metallic", {400, 0});
  CHECK((material().metallic == 1 && f.steps() == 1));
  f.ui.drag_by("Roughness", {-400, 0}, {.release = false});
  CHECK(material().roughness == 0);
  f.ui.key("escape");
  f.ui.release();
  CHECK(material().roughness == before.roughness);

  f.ui.click({Role::ColorField, "Colour"});
  f.enter("Hex", "#FF8000");
  CHECK(glm::distance(material().base_color, {1, 0.21586F, 0, 1}) < 1e-5F);
  CHECK(f.steps() == 2);
  f.session.undo();
  CHECK(material().base_color == before.base_color);
}

TEST_CASE("an emission's colour is edited, and a strength above 1 stays") {
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{{make_mesh("Lamp", make_geometry(BasicShape::Cube), MaterialId{0})},
                  {{.emissive = {5, 0, 0}}}}));
  scene.create({.name = "Lamp", .mesh = MeshId{0}});
  PanelFixture f(inspector_panel, std::move(scene));
  f.select({"Lamp"});
  CHECK_FALSE(f.ui.exists("Add a material"));
  f.ui.click({Role::ColorField, "Emission"});
  f.enter("Hex", "#00FFFF");
  CHECK(f.scene().assets()->materials[0].emissive == glm::vec3(0, 5, 5));
}

}  // namespace
}  // namespace zui::test
