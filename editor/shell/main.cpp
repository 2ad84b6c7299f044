#include <csignal>

#include <zui/app/app.hpp>

#include "script_commands.hpp"
#include "shell.hpp"

namespace {

zui::Result<> open_at_start(zui::App& app, editor::Document& document) {
  const std::string& file = app.command_line().file;
  if (file.empty()) {
    document.open_example();
    return {};
  }
  if (!app.interactive()) return document.open(file);
  // Most files open or fail within this, so that neither a progress bar nor a window flashes.
  constexpr std::chrono::milliseconds patience{200};
  return document.open_first(file, patience, [&app](const zui::Error& error) { app.quit(error); });
}

}  // namespace

int main(int argc, char** argv) {
  auto app =
      zui::App::create(argc, argv,
                       {.title = "ZUI Editor",
                        .min_size = {640, 400},
                        .description = "Arranges a glTF scene.",
                        .file_help = "A .gltf or .glb file. Without one, an example opens."});
  if (!app) return app.error();
#ifdef SIGXFSZ
  // A write past the limit on a file's size then fails like any other, and does not end the
  // program.
  std::signal(SIGXFSZ, SIG_IGN);
#endif

  editor::Shell shell;
  if (app->interactive())
    shell.files.maintenance.textures = zui::gltf::TextureWatcher(app->waker());
  if (const std::string& folder = app->settings().folder(); !folder.empty()) {
    shell.stored.use_folder(folder);
    shell.recovery.use_folder(folder + "/recovery", app->interactive());
  }
  if (const zui::Result<> opened = open_at_start(*app, shell.document); !opened) {
    return app->quit(opened.error());
  }

  for (auto& command : editor::script_commands(shell)) app->add_command(std::move(command));
  app->set_busy([&] { return shell.busy(); });
  app->on_close_request([&] {
    shell.files.request_quit();
    return shell.files.should_quit();
  });
  app->on_end([&] { shell.end(app->interactive() || app->interrupted()); });

  shell.statistics.read = [&] { return app->render_stats(); };
  shell.on_problem = [&](std::string_view message) { app->report(message); };
  return app->run([&](zui::Ui& ui) {
    remember_layout(ui, shell.layout);
    shell.show(ui);
    app->set_title(shell.document.name() + (shell.session.dirty() ? " •" : "") + " – ZUI Editor");
    if (shell.files.should_quit()) app->quit();
  });
}
