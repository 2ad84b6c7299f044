// Text, number and vector fields, and sliders. Each edit begins, changes, and is then committed
// or cancelled, so one gesture makes one undo step.

#include <zui/ui/widgets/fields.hpp>

#include "page.hpp"

namespace gallery {

void fields_page(Ui& ui) {
  struct Data {
    std::string name = "Crate 2";
    std::string filter;
    double length = 1.75;
    int count = 12;
    float roughness = 0.7F;
    float angle = 45;
    std::array<double, 3> position{1.75, 0.5, 1};
    int edits = 0;
  };
  auto& data = state<Data>(ui);

  example(ui, "Text", [&] {
    text_field(ui, "Name", data.name);
    text_field(ui, "Filter", data.filter, {.placeholder = "Name or type", .icon = Icon::Search});
  });
  example(ui, "Numbers", [&] {
    number_field(ui, "Length", data.length, {.min = 0, .unit = Unit::Metres});
    number_field(ui, "Count", data.count, {.min = 1, .max = 99});
    vector_field(ui, "Position", data.position);
    note(ui, "Drag sideways, or click and type: 2*(3+1), 1,5 or 25 cm.");
  });
  example(ui, "Sliders", [&] {
    if (slider(ui, "Roughness", data.roughness, {.decimals = 2}).committed) ++data.edits;
    const NumberOptions turn{.min = 0, .max = 360, .decimals = 0, .unit = Unit::Degrees};
    if (slider(ui, "Angle", data.angle, turn).committed) ++data.edits;
    note(ui, "Undo steps: " + std::to_string(data.edits));
  });
}

}  // namespace gallery
