// Shows what a program sees of the browser, for the tests in browser/.

#include <cmath>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>

#include <emscripten/emscripten.h>

#include <zui/zui.hpp>

namespace {

using namespace zui;

struct Probe {
  std::string name;
  std::string other;
  std::string password;
  double travel = 0;
  std::string last_key;
  std::string dropped;
  float level = 0;
  int clicks = 0;
  int context_clicks = 0;
  int wakes = 0;
  bool unsaved = false;
  bool rang = false;
  std::optional<Seconds> alarm;
  std::function<void()> wake;

  void show(Ui& ui, App& app);
  void buttons(Ui& ui, App& app);
  void key_pad(Ui& ui);
};

void fact(Ui& ui, std::string_view name, const std::string& value) {
  box(ui, {.key = name}, [&] {
    set_text(ui, std::string(name) + ": " + value, {});
    semantics(ui, {.role = Role::Label, .name = name, .value = value});
  });
}

/// Black and white in turn, each one physical pixel wide.
void stripes(Ui& ui) {
  row(ui, {}, [&] {
    semantics(ui, {.role = Role::Image, .name = "Stripes"});
    for (int at = 0; at < 40; ++at) {
      const Color color = rgb(at % 2 == 0 ? 0xFFFFFF : 0x000000);
      box(ui, {.key = at, .width = 1 / ui.scale(), .height = 10, .look = {color}}, [] {});
    }
  });
}

void Probe::key_pad(Ui& ui) {
  box(ui, {.width = 100, .height = 30, .look = {ui.theme().field}}, [&] {
    const Response response = interact(ui, {.focusable = true, .cursor = Cursor::Crosshair});
    semantics(ui, {.role = Role::Group, .name = "Pad"});
    context_clicks += response.context_clicked ? 1 : 0;
    if (const std::optional<Chord> chord = pending_key(ui)) last_key = to_string(*chord);
    if (take_key(ui, "ctrl+/")) last_key = "Ctrl+/";
    if (response.dragged) endless_drag(ui);
    if (const PointerInput pointer = pointer_input(ui); response.dragged && response.held) {
      travel = pointer.position.x - pointer.press_position.x;
    }
    if (response.interrupted) travel = 0;
    for (const std::string& path : take_dropped_files(ui)) {
      std::getline(std::ifstream(path), dropped);
    }
  });
}

void Probe::buttons(Ui& ui, App& app) {
  if (button(ui, "Count")) ++clicks;
  if (button(ui, "Copy")) ui.set_clipboard("from a button");
  if (button(ui, "Alarm")) alarm = ui.now() + Seconds(1.5);
  if (button(ui, "Wake")) {
    const auto later = [](void* self) {
      ++static_cast<Probe*>(self)->wakes;
      static_cast<Probe*>(self)->wake();
    };
    emscripten_async_call(later, this, 1500);
  }
  if (button(ui, "Title")) app.set_title(name);
  if (button(ui, "Quit")) app.quit();
  if (button(ui, "Throw")) throw std::runtime_error(name);
  checkbox(ui, "Unsaved", unsaved);
}

void Probe::show(Ui& ui, App& app) {
  if (alarm) rang = ui.now() >= *alarm;
  if (alarm && !rang) ui.wake_at(*alarm);
  column(ui, {.width = 360, .gap = 4, .padding = 8}, [&] {
    stripes(ui);
    text_field(ui, "Name", name);
    text_field(ui, "Other", other);
    text_field(ui, "Password", password, {.password = true});
    slider(ui, "Level", level, {.min = 0, .max = 10, .decimals = 0});
    box(ui, {.width = grow(), .flow = Flow::Wrap, .gap = 4}, [&] { buttons(ui, app); });
    key_pad(ui);
    scroll_area(ui, "Rows", {.height = 200}, [&] {
      for (int at = 0; at < 200; ++at) {
        box(ui, {.key = at, .height = 24}, [&] { label(ui, "Row " + std::to_string(at)); });
      }
    });
    fact(ui, "Key", last_key);
    fact(ui, "Travel", std::to_string(std::lround(travel)));
    fact(ui, "Shift", modifiers(ui).shift ? "down" : "up");
    fact(ui, "Focused", ui.window_focused() ? "yes" : "no");
    fact(ui, "Clicks", std::to_string(clicks));
    fact(ui, "Right clicks", std::to_string(context_clicks));
    fact(ui, "Wakes", std::to_string(wakes));
    fact(ui, "Rang", rang ? "yes" : "no");
    fact(ui, "Scale", std::to_string(std::lround(ui.scale() * 100)));
    fact(ui, "Dropped", dropped);
    fact(ui, "Secret", password);
  });
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): the tests see the page fail
int main(int argc, char** argv) {
  Probe probe;
  auto app = App::create(argc, argv, {.title = "Probe"});
  if (!app) return app.error();
  probe.wake = app->waker();
  app->on_close_request([&] { return !probe.unsaved; });
  app->on_end([&] { std::ofstream(config_folder("last-name")) << probe.name; });
  std::getline(std::ifstream(config_folder("last-name")), probe.other);
  return app->run([&](Ui& ui) { probe.show(ui, *app); });
}
