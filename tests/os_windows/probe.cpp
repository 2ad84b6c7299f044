// A program with two docked panels, each of one colour, for tests in real windows. With the
// argument "ask" it starts with a modal.

#include <iostream>
#include <string>

#include <zui/zui.hpp>

using namespace zui;

int main(int argc, char** argv) {
  auto app = App::create(argc, argv, {.title = "Main", .size = {500, 300}, .file_help = "ask"});
  if (!app) return app.error();
  DockLayout layout{dock_row({dock_tabs({"Red"}, 200), dock_tabs({"Image"})})};
  Texture texture;
  bool counting = false;
  bool asking = app->command_line().file == "ask";
  int frames = 0;

  return app->run([&](Ui& ui) {
    remember_layout(ui, layout);
    // It is sent once, long before another window opens.
    if (texture.id() == TextureId::None) {
      texture = Texture(ui);
      texture.replace({.size = {1, 1}, .pixels = {0x20, 0xC0, 0x40, 0xFF}});
    }
    if (command(ui, {.shortcut = "f1"})) {
      std::cout << "frames " << frames << ' ' << app->render_stats().frames << ' '
                << app->render_stats().pixels_drawn << '\n'
                << std::flush;
    }
    if (command(ui, {.shortcut = "f2"})) counting = !counting;
    if (command(ui, {.shortcut = "f3"})) asking = true;
    if (command(ui, {.shortcut = "f4"})) app->quit();
    if (ui.first_pass()) ++frames;

    const auto red = [&] {
      box(ui, {.width = grow(), .height = grow(), .look = {.background = rgb(0xC02020)}});
    };
    const auto image = [&] {
      box(ui, {.width = grow(), .height = grow()}, [&] {
        int& clicks = state<int>(ui);
        if (interact(ui).clicked) std::cout << "clicks " << ++clicks << '\n' << std::flush;
        paint(
            ui, [](Painter& painter, TextureId id) { painter.image(painter.rect(), id); },
            texture.id());
        if (!counting) return;
        // Ever new sizes bring ever new glyphs.
        label(ui, std::to_string(frames), {.size = static_cast<float>(10 + frames % 40)});
        ui.wake_at(ui.now());
      });
    };
    dock_space(ui, layout, {{"Red", red}, {"Image", image}});
    modal(ui, "Question", asking, [&] {
      box(ui, {.width = grow(), .height = 100, .look = {.background = rgb(0x2040C0)}});
    });
  });
}
