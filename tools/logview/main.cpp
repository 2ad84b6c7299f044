#include <zui/app/app.hpp>
#include <zui/app/remember.hpp>

#include "viewer.hpp"

int main(int argc, char** argv) {
  auto app = zui::App::create(argc, argv,
                              {.title = "Log viewer",
                               .size = {1280, 800},
                               .min_size = {480, 240},
                               .description = "Shows, follows and filters a log of any length.",
                               .file_help = "A text file. Without one, it offers to open one."});
  if (!app) return app.error();

  logview::Viewer viewer(app->waker());
  if (const std::string& file = app->command_line().file; !file.empty()) {
    if (const zui::Result<> opened = viewer.open(file); !opened) return app->quit(opened.error());
  }
  app->set_busy([&] { return viewer.busy(); });
  return app->run([&](zui::Ui& ui) {
    remember(ui, "wrap", viewer.wrap);
    viewer.show(ui);
    const std::string name = viewer.file_name();
    app->set_title(name.empty() ? "Log viewer" : name + " – Log viewer");
  });
}
