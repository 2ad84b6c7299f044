// A window for atspi_test.py to work on. Each frame prints whether it was assisted.

#include <cstdio>
#include <string>
#include <vector>

#include <zui/app/app.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace {

using namespace zui;

struct Probe {
  int presses = 0;
  float speed = 2.5F;
  std::string title = "na\u00EFve \u732B toy";
  std::string password = "hunter2";
  std::string notes = "One. Two.\nThree";
  bool visible = true;
  bool asking = false;
  std::vector<std::string> steps{"Cut", "Fold", "Glue"};
  RowIndex fruit = 0;
  int size = 0;
  Seconds last_frame{-1};

  void buttons(Ui& ui) {
    if (button(ui, "Press", {.width = 100})) ++presses;
    if (button(ui, "Locked", {.disabled = true})) ++presses;
    if (button(ui, "Ask")) asking = true;
    if (button(ui, "Shuffle")) {
      steps = {"Glue", "Paint", "Cut"};
      fruit = 2;
    }
  }

  void fruit_list(Ui& ui) {
    static constexpr std::array<std::string_view, 3> names{"Apple", "Fig", "Plum"};
    const ListResponse response = list_box(ui, "Fruit", 3, {.height = 80}, [&](RowIndex row) {
      return ListItem{.text = names.at(static_cast<std::size_t>(row)), .selected = row == fruit};
    });
    if (response.action == SelectAction::Replace) fruit = response.to;
  }

  void show(Ui& ui) {
    if (std::exchange(last_frame, ui.now()) != ui.now()) {
      std::puts(ui.assisted() ? "assisted" : "alone");
      std::fflush(stdout);
    }
    column(ui, {.width = grow(), .gap = 8, .padding = 16}, [&] {
      row(ui, {.gap = 8}, [&] { buttons(ui); });
      slider(ui, "Speed", speed, {.min = 0, .max = 10, .step = 0.5});
      checkbox(ui, "Visible", visible);
      text_field(ui, "Title", title);
      text_field(ui, "Password", password, {.password = true});
      fruit_list(ui);
      combo(ui, "Size", size, {"Small", "Large"});
      combo(ui, "Searched", size, {"Small", "Large"}, {.search_from = 1});
      text_area(ui, "Notes", notes, {.height = 60});
      label(ui, "Presses: " + std::to_string(presses));
      label(ui, "Length: " + std::to_string(password.size()));
      label(ui, std::string_view("Latin-1 caf\xE9 \0 %s", 17));
      row(ui, {.gap = 8}, [&] {
        semantics(ui, {.name = "Steps"});
        for (const std::string& step : steps) label(ui, step, {.key = step});
      });
    });
    modal(ui, "Really?", asking, {}, [&] { asking = !button(ui, "Yes"); });
  }
};

}  // namespace

int main(int argc, char** argv) {
  Probe probe;
  const AppOptions options{.title = "Probe", .size = {480, 540}, .theme = {.reduced_motion = true}};
  auto app = App::create(argc, argv, options);
  if (!app) return app.error();
  return app->run([&](Ui& ui) {
    probe.show(ui);
    if (command(ui, {.shortcut = "ctrl+q"})) app->quit();
  });
}
