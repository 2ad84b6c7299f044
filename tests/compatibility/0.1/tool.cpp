// A tool with a widget, a shortcut and a script command of its own. stored/tool.script drives it.

#include <zui/testing/json_writer.hpp>
#include <zui/zui.hpp>

namespace {

enum class Quality : std::uint8_t { Low, High };

struct Model {
  std::string name = "Cube";
  int count = 1;
  float speed = 0.5F;
  Quality quality = Quality::Low;
  int dropped = 0;
  int commits = 0;
};

void counter(zui::Ui& ui, std::string_view name, zui::CallSite site = zui::CallSite::current()) {
  const auto body = [&] {
    int& clicks = zui::state<int>(ui);
    const zui::Response response = interact(ui, {.focusable = true});
    if (response.clicked) ++clicks;
    drag_source(ui, response, {"Clicks"}, [&] { return clicks; });
    semantics(ui, {.role = zui::Role::Button, .name = name, .value = std::to_string(clicks)});
    paint(
        ui, [](zui::Painter& painter, zui::Color color) { painter.fill(painter.rect(), color); },
        ui.theme().accent);
  };
  box(ui, {.width = 80, .height = 24}, body, site);
}

void form(zui::Ui& ui, Model& model) {
  text_field(ui, "Name", model.name);
  model.commits += number_field(ui, "Count", model.count, {.min = 0, .max = 9}).committed ? 1 : 0;
  slider(ui, "Speed", model.speed);
  radio_group(ui, "Quality", model.quality, {"Low", "High"});
  row(ui, {.gap = 8}, [&] {
    counter(ui, "Counter");
    box(ui, {.width = 80, .height = 24}, [&] {
      semantics(ui, {.role = zui::Role::Group, .name = "Tray"});
      if (const auto drop = zui::drop_target<int>(ui)) model.dropped = *drop.dropped;
    });
  });
  if (command(ui, {.name = "Stop", .shortcut = "ctrl+k"})) model.speed = 0;
  virtual_list(ui, "Log", 10'000'000, {},
               [&](zui::RowIndex index) { label(ui, "Line " + std::to_string(index)); });
}

}  // namespace

int main(int argc, char** argv) {
  auto app = zui::App::create(argc, argv, {.title = "Tool"});
  if (!app) return app.error();
  Model model;
  app->add_command({.name = "model", .run = [&](zui::testing::ScriptCall& call) -> zui::Result<> {
                      zui::testing::JsonWriter json;
                      json.object([&] {
                        json.field("name", model.name);
                        json.field("count", model.count);
                        json.field("speed", model.speed);
                        json.field("high", model.quality == Quality::High);
                        json.field("dropped", model.dropped);
                        json.field("commits", model.commits);
                      });
                      call.print(json.text());
                      return {};
                    }});
  return app->run([&](zui::Ui& ui) {
    column(ui, {.width = zui::grow(), .height = zui::grow(), .gap = 8, .padding = 16},
           [&] { form(ui, model); });
  });
}
