// What Settings keeps for the system theme and the file dialog.

#include <filesystem>

#include <zui/app/settings.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/dialogs.hpp>

#include "support/catch.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

struct Program {
  explicit Program(const ScratchFolder& folder) : settings(folder.path("config")) {}

  Color panel() {
    h.frame();
    h.settle();
    return shown;
  }

  Settings settings;
  Color shown;
  bool open = false;
  std::string to_run;
  Words checked;
  testing::Harness h{[this](Ui& ui) {
    settings.run(ui, [&] {
      shown = ui.theme().panel;
      file_dialog(ui, "Open", open);
      if (!to_run.empty()) run_command(ui, std::exchange(to_run, {}));
      checked.clear();
      for (const char* name : {"Dark theme", "Light theme", "System theme"}) {
        const auto found = find_command(ui, name);
        if (found && found->checked == true) checked.emplace_back(name);
      }
    });
  }};
};

TEST_CASE("each theme that version 1 stored is kept, whatever the desktop prefers") {
  using Case = std::pair<std::string, Theme>;
  for (const auto& [word, theme] :
       {Case{"default", dark_theme()}, Case{"dark", dark_theme()}, Case{"light", light_theme()},
        Case{"high-contrast", high_contrast_theme()}}) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path("config"));
    folder.write("config/preferences",
                 "zui-preferences 1\nscale 1\ntheme " + word + "\nreduced-motion off\n");
    Program program(folder);
    for (const bool dark : {false, true}) {
      program.settings.set_system_dark(dark);
      CHECK(program.panel() == theme.panel);
    }
    CHECK(program.settings.take_messages().empty());
  }
}

TEST_CASE("the system theme follows the desktop, is the one checked, and is remembered") {
  const ScratchFolder folder;
  Program first(folder);
  first.to_run = "System theme";
  CHECK(first.panel() == dark_theme().panel);
  first.settings.set_system_dark(false);
  CHECK(first.panel() == light_theme().panel);
  CHECK(first.checked == Words{"System theme"});
  first.settings.set_system_dark(true);
  CHECK(first.panel() == dark_theme().panel);
  first.settings.save();

  Program second(folder);
  second.settings.set_system_dark(false);
  CHECK(second.panel() == light_theme().panel);
  second.to_run = "Light theme";
  second.panel();
  second.settings.set_system_dark(true);
  CHECK(second.panel() == light_theme().panel);
  CHECK(second.checked == Words{"Light theme"});
}

TEST_CASE("recent places come back after a restart, with any bytes in their names") {
  const ScratchFolder folder;
  const std::string name = on_windows ? "a b" : "a \"b\" \\ \xE9\n模";
  const std::string typed = on_windows ? "a%20b" : "a%20%22b%22%20%5C%20%E9%0A模";
  std::filesystem::create_directory(folder.path(name));
  folder.write(name + "/scene", "");
  Program first(folder);
  first.open = true;
  first.panel();
  first.h.type((on_windows ? "file:///" : "file://") + folder.path(typed) + "/scene");
  first.h.key("enter");
  REQUIRE_FALSE(first.open);
  first.settings.save();

  Program second(folder);
  second.open = true;
  second.panel();
  second.h.click("Recent places");
  second.h.click(Role::MenuItem);
  CHECK(second.h.exists({Role::Row, "scene"}));
  CHECK(second.settings.take_messages().empty());
}

}  // namespace
}  // namespace zui::test
