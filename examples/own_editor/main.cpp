// An editor of your own: the library's panels and viewport in a layout that you choose, with a
// component, an inspector section, an operation and a graph pass added.

#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/gltf/gltf.hpp>

#include "guides_pass.hpp"
#include "round_positions.hpp"
#include "trigger.hpp"

using namespace zui;

namespace {

struct Editor {
  EditorSession session;
  gltf::Document document;
  std::string path = "level.glb";
  gizmo::SceneViewport view{courtyard_view()};
  std::shared_ptr<GuidesPass> guides = std::make_shared<GuidesPass>();
  DockLayout layout{dock_row(
      {dock_column({dock_tabs({"Outliner"}), dock_tabs({"History", "Messages"}, 200)}, 240),
       dock_tabs({"Scene"}), dock_tabs({"Inspector"}, 320)})};

  Result<> open(const std::string& file) {
    return gltf::load(file, {.registry = session.registry()}).map([&](gltf::Loaded&& loaded) {
      path = file;
      document = loaded.document;
      session.load(std::move(loaded.scene));
      for (const std::string& warning : loaded.warnings) session.log(Severity::Warning, warning);
      view.camera().frame(session.scene().content_bounds(), 1);
    });
  }

  void commands(Ui& ui) {
    gizmo::tool_commands(ui, session);
    if (command(ui, {.name = "Save", .shortcut = "ctrl+s"})) {
      session.save([&](const Scene& scene) {
        return gltf::save(document, scene, path).map([&](const gltf::Saved& /*saved*/) {});
      });
    }
    if (command(ui, {.name = "Undo", .shortcut = "ctrl+z"})) session.undo();
    if (command(ui, {.name = "Redo", .shortcut = "ctrl+shift+z"})) session.redo();
    const std::span<const EntityId> selected = session.selection().entities();
    if (command(ui,
                {.name = "Round positions", .shortcut = "ctrl+r", .disabled = selected.empty()})) {
      session.apply("Round positions", std::make_unique<RoundPositions>(selected));
    }
    if (command(ui, {.name = "Guides", .shortcut = "g", .checked = guides->shown.load()})) {
      guides->shown = !guides->shown;
    }
  }

  void scene_panel(Ui& ui) {
    const gizmo::DebugDraw triggers = trigger_shapes(session.scene());
    gizmo::viewport_toolbar(ui, session);
    gizmo::scene_viewport(ui, session, view, {.debug = &triggers});
  }

  void show(Ui& ui) {
    commands(ui);
    column(ui, {.width = grow(), .height = grow(), .gap = 4, .padding = 4}, [&] {
      menu_bar(ui, [&] {
        menu(ui, "Level", {}, [&] {
          for (const char* name : {"Save", "Undo", "Redo", "Round positions", "Guides"}) {
            command_item(ui, name);
          }
        });
      });
      dock_space(ui, layout,
                 {{"Outliner", [&] { outliner_panel(ui, session); }},
                  {"History", [&] { history_panel(ui, session); }},
                  {"Messages", [&] { messages_panel(ui, session); }},
                  {"Scene", [&] { scene_panel(ui); }},
                  {"Inspector",
                   [&] { inspector_panel(ui, session, [&] { trigger_section(ui, session); }); }}});
    });
  }
};

}  // namespace

int main(int argc, char** argv) {
  auto app = App::create(
      argc, argv, {.size = {1400, 900}, .file_help = "A .gltf or .glb file, which Ctrl+S saves."});
  if (!app) return app.error();

  Editor editor;
  Result<> ready = editor.session.registry().add(trigger_hooks());
  if (const std::string& file = app->command_line().file; ready && !file.empty()) {
    ready = editor.open(file);
  } else {
    editor.session.load(make_courtyard(editor.session.registry()), "New level");
  }
  if (!ready) return app->quit(ready.error());

  app->add_pass(render::PassStage::Overlay, [&](const auto& /*device*/) { return editor.guides; });
  return app->run([&](Ui& ui) {
    editor.show(ui);
    app->set_title(editor.path + (editor.session.dirty() ? " •" : ""));
  });
}
