#include <zui/app/app.hpp>

#include "gallery.hpp"

int main(int argc, char** argv) {
  auto app = zui::App::create(argc, argv,
                              {.title = "ZUI Gallery",
                               .min_size = {320, 240},
                               .description = "Every ZUI widget, beside its source.",
                               .file_help = "Words that find the page to open, such as plots"});
  if (!app) return app.error();

  gallery::Gallery window;
  if (const std::string& words = app->command_line().file; !window.open(words)) {
    return app->quit({"no page has the words \"" + words + '"'});
  }
  return app->run([&](zui::Ui& ui) { window.show(ui); });
}
