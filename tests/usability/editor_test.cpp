#include <cmath>

#include "script_commands.hpp"
#include "shell.hpp"
#include "support.hpp"

namespace zui::test {
namespace {

/// Stands in for the GPU with some instance or none, always the same for the same place.
PickResult pick_anything(const PickRequest& request) {
  const auto place = static_cast<std::size_t>(std::abs(request.region.x + request.region.y));
  const auto token = static_cast<PickToken>(place % (request.scene.instances.size() + 1));
  return {.tokens = std::vector(static_cast<std::size_t>(request.region.width) *
                                    static_cast<std::size_t>(request.region.height),
                                token),
          .table = PickFrameTable(request.scene.instances)};
}

bool finite(const Trs& local) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!std::isfinite(local.translation[axis]) || !std::isfinite(local.scale[axis])) return false;
  }
  return std::isfinite(glm::dot(local.rotation, local.rotation));
}

Result<> check_editor(editor::Shell& shell, const testing::Harness& harness) {
  // This ends the run before any input, should the monkey ever fail to know a file dialog.
  for (const char* title : {"Open a scene", "Save the scene"}) {
    if (harness.exists({Role::Dialog, title})) return fail("the monkey is in a file dialog");
  }
  const EditorSession& session = shell.session;
  for (const EntityId entity : session.scene().entities()) {
    if (!finite(session.scene().local(entity))) {
      return fail(session.scene().display_name(entity) + " has a transform that is not finite");
    }
  }
  for (const EntityId entity : session.selection().entities()) {
    if (!session.scene().contains(entity)) return fail("a deleted entity is still selected");
  }
  if (shell.viewport.captured() && !harness.captured()) return fail("a drag outlived its capture");
  // A field's edit lasts while it has the focus, and a drag's while it has the capture.
  if (session.transaction_live() && !harness.captured() && !harness.output().wants_keyboard) {
    return fail("a transaction outlived its gesture");
  }
  return {};
}

// Left to itself, the monkey soon empties the scene and seldom finds a handle. These commands never
// fail, whatever it has done.
void add_commands(testing::Harness& harness, editor::Shell& shell) {
  for (auto& command : editor::script_commands(shell)) harness.add_command(std::move(command));
  const auto add = [&](const char* name, std::size_t words, auto run) {
    harness.add_command({name, "", words, words, [run](testing::ScriptCall& call) {
                           run(call);
                           return Result<>();
                         }});
  };
  add("restore", 0, [&shell](testing::ScriptCall&) {
    shell.document.open_example();
    shell.layout = editor::Shell::default_layout();
  });
  add("add-to-selection", 1, [&shell](testing::ScriptCall& call) {
    const std::vector<EntityId> all = shell.session.scene().entities().to_vector();
    const auto index = static_cast<std::size_t>(call.number(0).value());
    if (!all.empty()) shell.session.select(all[index % all.size()], SelectMode::Add);
  });
  add("towards", 1, [&shell](testing::ScriptCall& call) {
    const auto point = shell.viewport.handle_point(gizmo::parse_handle(call.word(0)).value());
    if (point) call.move_pointer(*point);
  });
}

/// The editor on its example, which has been saved to `path`.
testing::MonkeySubject editor_on(const std::string& path) {
  auto shell = std::make_shared<editor::Shell>();
  shell->document.open_example();
  REQUIRE(shell->document.save(path, {.overwrite_changed = true}));
  return {.ui = [shell](Ui& ui) { shell->show(ui); },
          .check = [shell](testing::Harness& harness) { return check_editor(*shell, harness); },
          .prepare = [shell](testing::Harness& harness) { add_commands(harness, *shell); },
          .harness = {.size = {1280, 720}, .answer_pick = pick_anything, .busy = [shell] {
                        return shell->busy();
                      }}};
}

TEST_CASE_METHOD(InScratchFolder, "the editor passes the audit with each panel, menu and dialog") {
  const Theme theme = GENERATE(dark_theme(), light_theme(), high_contrast_theme());
  for (const char* script : {"",
                             "select \"Crate 2\"",
                             "select Sun",
                             "select Camera",
                             "select Bench \"Crate 1\"",
                             "select-grid\nclick Grid",
                             "mode play\nkey ctrl+s\nclick Messages",
                             "move to Bench",
                             "click Assets",
                             "assets .",
                             "key ctrl+i",
                             "click File",
                             "click Edit",
                             "click Add",
                             "select Bench\nclick Arrange",
                             "click View\nclick \"Four viewports\"",
                             "click View",
                             "click Help",
                             "key ctrl+p",
                             "key f1",
                             "key ctrl+o",
                             "key ctrl+shift+s",
                             "select Bench\nkey ctrl+d\nkey ctrl+n"}) {
    CAPTURE(script, theme == dark_theme(), theme == light_theme());
    testing::MonkeySubject subject = editor_on(scratch.path("scene.glb"));
    subject.harness.context.theme = theme;
    testing::Harness harness(subject.ui, subject.harness);
    subject.prepare(harness);
    harness.play(script);
    CHECK_THAT(audit(harness), testing::has_no_findings());
  }
}

TEST_CASE_METHOD(InScratchFolder, "the editor survives the monkey") {
  testing::MonkeyOptions options{.gestures = 500};
  options.extra_gestures = {{"restore"},    {"restore"},    {"key f5"},     {"key f"},
                            {"key ctrl+p"}, {"key ctrl+s"}, {"key ctrl+o"}, {"select-grid"}};
  for (int entity = 0; entity < 20; entity += 2) {
    options.extra_gestures.push_back({"add-to-selection " + std::to_string(entity)});
  }
  for (const auto& [tool, handle] :
       {std::pair{"translate", "move-x"}, std::pair{"translate", "move-free"},
        std::pair{"rotate", "rotate-y"}, std::pair{"scale", "scale-uniform"},
        std::pair{"all", "scale-z"}}) {
    // The button stays down for whatever the monkey does next.
    options.extra_gestures.push_back(
        {std::string("tool ") + tool, std::string("towards ") + handle, "press", "move by 40 -25"});
  }
  check_with_monkeys([&] { return editor_on(scratch.path("scene.glb")); }, 4, options);
  CHECK(scratch.files() == Words{"scene.glb"});
}

}  // namespace
}  // namespace zui::test
