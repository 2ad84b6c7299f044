#include <zui/app/app.hpp>

#include "viewer.hpp"

int main(int argc, char** argv) {
  auto app =
      zui::App::create(argc, argv,
                       {.title = "ZUI Trace",
                        .min_size = {640, 360},
                        .description = "Shows a trace as a timeline, with the time of each zone.",
                        .file_help = "Chrome's trace event JSON, which may be gzipped."});
  if (!app) return app.error();

  trace::Viewer viewer(app->waker());
  // A file that the command line or a script names ends the program if it cannot be read.
  bool must_open = false;
  const auto open = [&](std::string_view path) {
    viewer.open(std::string(path));
    must_open = true;
  };
  viewer.on_loaded = [&](const zui::Result<>& loaded) {
    if (!loaded)
      return must_open ? void(app->quit(loaded.error())) : app->report(loaded.error().message);
    for (const std::string& warning : viewer.document()->trace.warnings)
      app->report(viewer.document()->path + ": " + warning);
  };
  if (!app->command_line().file.empty()) open(app->command_line().file);
  app->add_command({.name = "open",
                    .usage = "PATH",
                    .min_words = 1,
                    .max_words = 1,
                    .run = [&](zui::testing::ScriptCall& call) -> zui::Result<> {
                      open(call.word(0));
                      return {};
                    },
                    .takes_text = true});
  app->set_busy([&] { return viewer.busy(); });
  return app->run([&](zui::Ui& ui) {
    viewer.show(ui);
    must_open = must_open && viewer.busy();
    app->set_title(viewer.document() != nullptr ? viewer.title() + " – ZUI Trace" : "ZUI Trace");
  });
}
