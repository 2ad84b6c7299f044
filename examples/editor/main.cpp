#include <zui/app/app.hpp>

#include "script_commands.hpp"
#include "shell.hpp"

namespace {

/// Repeats the session's new warnings and errors on standard error.
void report_problems(const zui::App& app, const zui::EditorSession& session, zui::Revision& seen) {
  if (session.messages().empty() || session.messages().back().serial <= seen) return;
  for (const zui::Message& message : session.messages()) {
    if (message.serial > seen && message.severity != zui::Severity::Info) app.report(message.text);
  }
  seen = session.messages().back().serial;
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

  editor::Shell shell;
  if (const std::string& file = app->command_line().file; file.empty()) {
    shell.document.open_example();
  } else if (const zui::Result<> opened = shell.document.open(file); !opened) {
    return app->quit(opened.error());
  }

  for (auto& command : editor::script_commands(shell)) app->add_command(std::move(command));
  app->set_busy([&] { return shell.document.opening(); });
  app->on_close_request([&] {
    shell.files.request_quit();
    return shell.files.should_quit();
  });

  zui::Revision reported = 0;
  return app->run([&](zui::Ui& ui) {
    shell.show(ui);
    report_problems(*app, shell.session, reported);
    app->set_title(shell.document.name() + (shell.session.dirty() ? " •" : "") + " – ZUI Editor");
    if (shell.files.should_quit()) app->quit();
  });
}
