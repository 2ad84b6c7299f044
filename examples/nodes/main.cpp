#include <zui/app/app.hpp>

#include "editor.hpp"

int main(int argc, char** argv) {
  nodes::Editor editor;
  return zui::run(argc, argv,
                  {.title = "Nodes",
                   .size = {1280, 720},
                   .min_size = {480, 320},
                   .description = "Makes a pattern from a graph of nodes."},
                  [&](zui::Ui& ui) { editor.show(ui); });
}
