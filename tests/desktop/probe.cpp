// A program for the tests of a real desktop. It prints a line for each thing that its UI sees. With
// the argument "busy" it draws without end.

#include <cstdio>
#include <sstream>

#include <zui/zui.hpp>

namespace {

using namespace zui;

template <class... Parts>
void say(const Parts&... parts) {
  std::ostringstream line;
  ((line << parts), ...);
  std::puts(line.str().c_str());
  std::fflush(stdout);
}

struct Probe {
  App& app;
  std::string text{};
  int number = 0;
  Vec2 size{};
  float scale = 0;
  std::uint32_t frames = 0;

  // From the top: a text field and a number field of 40 pixels each, and a pad for drags and keys.
  void show(Ui& ui) {
    if (size != ui.window_size() || scale != ui.scale()) {
      size = ui.window_size();
      scale = ui.scale();
      say("size ", size.x, ' ', size.y, " at ", scale);
    }
    for (const Chord chord : {Chord("ctrl+/"), Chord("ctrl+["), Chord("ctrl+."), Chord("ctrl+6")}) {
      const std::string name = to_string(chord);
      if (command(ui, {.name = name, .shortcut = chord})) say("command ", name);
    }
    if (command(ui, {.shortcut = "f2"})) ui.set_clipboard(std::string(1 << 20, 'x'));
    if (command(ui, {.shortcut = "f4"})) app.quit();
    row(ui, {.width = grow(), .height = 40, .padding = 8}, [&] {
      if (!text_field(ui, "Text", text, {.label = LabelPlace::Hidden}).changed) return;
      text.size() < 100 ? say("text ", text) : say("text of ", text.size(), " bytes");
    });
    row(ui, {.width = grow(), .height = 40, .padding = 8}, [&] {
      if (number_field(ui, "Number", number, {.step = 1}).committed) say("number ", number);
    });
    const bool busy = app.command_line().file == "busy";
    if (busy) ui.wake_at(ui.now());
    const Color color = rgb(0x20C040 + (busy ? ++frames % 16 : 0));
    box(ui, {.width = grow(), .height = grow(), .look = {.background = color}}, [&] {
      pad(ui);
      // So many layers that the renderer is always in the middle of a picture.
      for (int layer = 0; busy && layer < 40; ++layer) {
        const Look veil{.background = Color{0, 0, 0, 2}};
        box(ui, {.key = layer, .width = grow(), .height = grow(), .look = veil},
            [&] { set_floating(ui, {}); });
      }
    });
    box(ui, {}, [&] { menus(ui); });
  }

  // They float in the bottom left corner, where no test clicks.
  static void menus(Ui& ui) {
    set_floating(ui, {.anchor = {0, 1}, .pivot = {0, 1}});
    menu_bar(ui, [&] {
      for (const auto& names : {std::pair{"Файл", "Копия"}, {"Προβολή", "Νέο"}}) {
        menu(ui, names.first, {.key = names.first}, [&] {
          if (menu_item(ui, names.second)) say("chose ", names.second);
        });
      }
    });
  }

  static void pad(Ui& ui) {
    if (interact(ui, {.focusable = true, .keys_click = false}).dragged) endless_drag(ui);
    const PointerInput pointer = pointer_input(ui);
    const Vec2d moved = pointer.position - pointer.press_position;
    if (pointer.pressed) say("press at ", pointer.position.x, ' ', pointer.position.y);
    if (pointer.captured && !pointer.path.empty()) say("dragged ", moved.x, ' ', moved.y);
    if (pointer.ended) say(pointer.ended == CaptureEnd::Released ? "released" : "cancelled");
    if (const std::optional<Chord> key = pending_key(ui)) say("key ", to_string(*key));
  }
};

}  // namespace

int main(int argc, char** argv) {
  auto app = App::create(argc, argv, {.title = "Probe", .file_help = "busy"});
  if (!app) return app.error();
  Probe probe{*app};
  app->on_close_request([&] {
    say("asked to close with ", probe.number);
    return true;
  });
  return app->run([&](Ui& ui) { probe.show(ui); });
}
