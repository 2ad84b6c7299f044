// Keys go where the user is looking.

#include <zui/gizmo/tools.hpp>
#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "script_commands.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

/// The two cubes from the front, with "Cube" clicked in the outliner.
struct Looking {
  ScratchFolder folder;
  editor::Shell shell;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); }, {.size = {1280, 680}}};

  Looking() {
    for (auto& command : editor::script_commands(shell)) h.add_command(std::move(command));
    REQUIRE(shell.document.open(write_two_cubes(folder.path("cubes.glb"))));
    h.play("camera ortho 0 0 10 0 0 0 12");
    h.click({Role::TreeItem, "Cube"});
  }
  void point_at_viewport() { h.move(shell.viewport.bounds().center() + Vec2d{200, 200}); }
  EntityId active() const { return shell.session.selection().active(); }
  std::string name() const { return shell.session.scene().display_name(active()); }
  glm::dvec3 position() const { return shell.session.scene().local(active()).translation; }
  bool from_top() const { return shell.viewport.camera().camera().forward.y < -0.999; }
  gizmo::Tool tool() { return gizmo::settings_of(shell.session).tool; }
};

}  // namespace

TEST_CASE_METHOD(Looking, "a number field that is done leaves every key to the viewport") {
  h.play("click Position/X\ntype -3\nkey enter");
  point_at_viewport();
  h.play("key 7\nkey 2\ntype 4\nkey enter\nkey 9\nkey shift+up");
  CHECK(from_top());
  h.click("Position/Z");
  CHECK(position() == glm::dvec3(-3, 0, 0));
}

TEST_CASE_METHOD(Looking, "a text field that is done leaves every key to the viewport") {
  h.click({Role::TextField, "Name"});
  h.play("key ctrl+a\ntype Box\nkey enter");
  point_at_viewport();
  h.play("key e\nkey backspace\nkey right\nkey 7");
  CHECK((from_top() && tool() == gizmo::Tool::Rotate));
  CHECK((name() == "Box" && position() == glm::dvec3(0.25, 0, 0)));
  h.key("ctrl+a");
  CHECK(shell.session.selection().entities().size() == 2);
}

TEST_CASE_METHOD(Looking,
                 "in the outliner, a tool's key finds no row unless a search is under way") {
  const EntityId cube = active();
  h.key("e");
  CHECK(tool() == gizmo::Tool::Rotate);
  h.key("r");
  CHECK(tool() == gizmo::Tool::Scale);
  h.play("key f\nkey w");
  CHECK((tool() == gizmo::Tool::Translate && !h.exists("Typed to find")));
  h.play("select\nkey c\nkey u\nkey b\nkey e");
  CHECK((tool() == gizmo::Tool::Translate && active() == cube));
  h.advance(Seconds(1.1));
  h.key("e");
  CHECK(tool() == gizmo::Tool::Rotate);
}

TEST_CASE_METHOD(Looking, "F10 and a held Enter ask about the changes, and answer nothing") {
  h.play("key delete\nkey f10");
  for (int repeat = 0; repeat < 10; ++repeat) h.key_down(Key::Enter);
  CHECK(h.find(Role::Dialog).name == "Save your changes?");
}

TEST_CASE_METHOD(Looking, "the question about changes opens over the list of shortcuts") {
  h.play("key delete\nkey f1");
  shell.files.request_quit();
  h.settle();
  CHECK(h.find_all(Role::Dialog).back().name == "Save your changes?");
  h.click("Cancel");
  CHECK(h.find(Role::Dialog).name != "Save your changes?");
}

TEST_CASE_METHOD(Looking, "a handle's drag and an orbit take one pass, and show in that frame") {
  const bool orbits = GENERATE(false, true);
  h.move(shell.viewport.handle_point(gizmo::Handle::MoveX).value());
  h.press(orbits ? PointerButton::Middle : PointerButton::Left);
  h.move_by({10, 0});
  const auto shown = [&] {
    const SceneView& view = h.output().frame.views.at(0);
    double x = view.camera.forward.x;
    for (std::uint32_t at = 0; at < view.scene.instances.size(); ++at) {
      x += view.scene.instances[at].translation.x;
    }
    return x;
  };
  for (int step = 0; step < 5; ++step) {
    const double before = shown();
    h.driver().move_to(h.driver().pointer() + Vec2d{20, 0});
    CHECK(h.frame().passes == 1);
    const double moving = shown();
    CHECK(moving != before);
    h.settle();
    CHECK(shown() == moving);
  }
}

TEST_CASE_METHOD(Looking, "typing stays in its field wherever the pointer drifts") {
  h.click("Position/X");
  point_at_viewport();
  h.play("key 7\nmove by 3 0\nkey 1\nkey enter\nkey tab\nkey 5\nkey enter");
  CHECK(position() == glm::dvec3(71, 5, 0));
  h.click({Role::TextField, "Name"});
  point_at_viewport();
  h.play("key ctrl+a\nkey e\nkey 7\nkey enter");
  CHECK((name() == "e7" && !from_top() && tool() == gizmo::Tool::Translate));
}

TEST_CASE_METHOD(Looking, "Down nudges once the pointer has moved to the viewport") {
  point_at_viewport();
  h.key("down");
  CHECK((name() == "Cube" && position() == glm::dvec3(0, 0, 0.25)));
  h.hover({Role::TreeItem, "Cube"});
  h.key("down");
  CHECK(name() == "Other");
}

TEST_CASE_METHOD(Looking, "a pointer that lies still in the viewport takes no keys") {
  h.click("Filter");
  point_at_viewport();
  h.play("key down\nkey down");
  CHECK((name() == "Other" && position() == glm::dvec3(-4, 0, 0)));
  h.play("move by 1 0\nkey down");
  CHECK(position() == glm::dvec3(-4, 0, 0.25));
}

TEST_CASE_METHOD(Looking, "the focus keeps the shortcuts that the viewport has no use for") {
  point_at_viewport();
  h.play("key f2\ntype Box\nkey enter");
  CHECK(name() == "Box");
}

TEST_CASE_METHOD(Looking, "Space over the viewport does not press the last button again") {
  h.click({Role::Button, "Play"});
  point_at_viewport();
  h.key("space");
  CHECK(shell.session.mode() == EditorMode::Play);
}

}  // namespace zui::test
