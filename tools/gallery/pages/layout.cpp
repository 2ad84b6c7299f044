// Rows, columns, wrapping and grids. Layout is solved after the boxes are declared, so the first
// frame is already right. Drag the divider beside this page to see it follow.

#include "page.hpp"

namespace gallery {
namespace {

void cell(Ui& ui, std::string_view text, Size width = fit()) {
  const Look look{ui.theme().selected_row, ui.theme().field_border, 4};
  box(ui,
      {.width = width, .height = 28, .align_x = Align::Center, .padding = {10, 0}, .look = look},
      [&] { set_text(ui, text); });
}

}  // namespace

void layout_page(Ui& ui) {
  example(ui, "Sizes", [&] {
    row(ui, {.width = grow(), .gap = 4}, [&] {
      cell(ui, "96", 96);
      cell(ui, "fit()");
      cell(ui, "grow()", grow());
      cell(ui, "grow(2)", grow(2));
    });
    row(ui, {.width = grow(), .gap = 4}, [&] {
      cell(ui, "percent(30)", percent(30));
      cell(ui, "grow().at_most(200)", grow().at_most(200));
    });
  });
  example(ui, "Alignment", [&] {
    row(ui, {.width = grow(), .align_x = Align::Center}, [&] { cell(ui, "Center"); });
    row(ui, {.width = grow()}, [&] {
      cell(ui, "Before a spacer");
      spacer(ui);
      cell(ui, "After it");
    });
  });
  example(ui, "Wrap", [&] {
    box(ui, {.width = grow(), .flow = Flow::Wrap, .gap = 4}, [&] {
      for (const char* tag : {"stone", "weathered", "outdoor", "static", "casts shadows", "prop",
                              "level 2", "reviewed", "low detail", "collides"}) {
        cell(ui, tag);
      }
    });
  });
  example(ui, "Grid", [&] {
    box(ui, {.width = grow(), .flow = Flow::Grid, .columns = 4, .gap = 4}, [&] {
      for (const char* name : {"A", "B", "C", "D", "E", "F", "G"}) cell(ui, name, grow());
    });
  });
}

}  // namespace gallery
