#include <zui/zui.hpp>

int main(int argc, char** argv) {
  std::string name = "Cube";
  float speed = 1;
  return zui::run(argc, argv, {.title = "Hello"}, [&](zui::Ui& ui) {
    column(ui, {.gap = 8, .padding = 16}, [&] {
      text_field(ui, "Name", name);
      slider(ui, "Speed", speed, {.min = 0, .max = 10});
      if (button(ui, "Reset")) speed = 1;
    });
  });
}
