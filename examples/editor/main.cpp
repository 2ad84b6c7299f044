#include <zui/app/app.hpp>

#include "script_commands.hpp"
#include "shell.hpp"

int main(int argc, char** argv) {
  auto app =
      zui::App::create(argc, argv,
                       {.title = "ZUI Editor",
                        .min_size = {640, 400},
                        .description = "Arranges a glTF scene.",
                        .file_help = "A .gltf or .glb file. Without one, an example opens."});
  if (!app) return app.error();

  editor::Shell shell;
  if (const std::string& folder = app->settings().folder(); !folder.empty()) {
    shell.memory.use_folder(folder);
    shell.recovery.use_folder(folder + "/recovery", app->interactive());
  }
  if (const std::string& file = app->command_line().file; file.empty()) {
    shell.document.open_example();
  } else if (const zui::Result<> opened = shell.document.open(file); !opened) {
    return app->quit(opened.error());
  }

  for (auto& command : editor::script_commands(shell)) app->add_command(std::move(command));
  app->set_busy([&] { return shell.document.opening() || shell.kit.busy(); });
  app->on_close_request([&] {
    shell.files.request_quit();
    return shell.files.should_quit();
  });

  shell.on_problem = [&](std::string_view message) { app->report(message); };
  const int status = app->run([&](zui::Ui& ui) {
    remember_layout(ui, shell.layout);
    shell.show(ui);
    app->set_title(shell.document.name() + (shell.session.dirty() ? " •" : "") + " – ZUI Editor");
    if (shell.files.should_quit()) app->quit();
  });
  shell.memory.store();
  // Unless the user quit, the window ended by a fault, such as a lost device.
  if (app->interactive() && !shell.files.should_quit()) {
    shell.recovery.keep();
  } else {
    shell.recovery.discard();
  }
  return status;
}
