// Text, number and vector fields, and sliders. Each edit begins, changes, and is then committed
// or cancelled, so one gesture makes one undo step.

#include <array>
#include <cstdint>
#include <string>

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
    std::string port = "8080";
    std::uint64_t address = 0xFFFF'8000'0010'4A00;
    std::int64_t time = 1767225600123456789;
    double rate = 0.0004;
    std::array<double, 3> masses{1, 2.5, 4};
    std::array<double, 3> masses_before{};
    int edits = 0;
  };
  auto& data = state<Data>(ui);

  example(ui, "Text", [&] {
    text_field(ui, "Name", data.name);
    text_field(ui, "Filter", data.filter, {.placeholder = "Name or type", .icon = Icon::Search});
    const auto is_digit = [](char32_t c) { return c >= '0' && c <= '9'; };
    text_field(ui, "Port", data.port, {.filter = is_digit, .max_length = 5});
  });
  example(ui, "Numbers", [&] {
    number_field(ui, "Length", data.length, {.min = 0, .unit = Unit::Metres});
    number_field(ui, "Count", data.count, {.min = 1, .max = 99});
    number_field(ui, "Address", data.address, {.step = 16, .hex = true});
    number_field(ui, "Time", data.time, {.suffix = " ns"});
    vector_field(ui, "Position", data.position);
    note(ui, "Drag sideways, or click and type: 2*(3+1), 1,5 or 25 cm.");
  });
  example(ui, "Sliders", [&] {
    if (slider(ui, "Roughness", data.roughness, {.decimals = 2}).committed) ++data.edits;
    const NumberOptions turn{.min = 0, .max = 360, .decimals = 0, .unit = Unit::Degrees};
    if (slider(ui, "Angle", data.angle, turn).committed) ++data.edits;
    const NumberOptions decades{.min = 1e-6, .max = 1, .logarithmic = true};
    if (slider(ui, "Rate", data.rate, decades).committed) ++data.edits;
    note(ui, "Undo steps: " + std::to_string(data.edits));
  });
  example(ui, "Several values", [&] {
    double shown = data.masses[0];
    NumberChange change;
    const bool mixed = data.masses != std::array{shown, shown, shown};
    const Response edit =
        number_field(ui, "All masses", shown, {.mixed = mixed, .change = &change});
    if (edit.began) data.masses_before = data.masses;
    for (std::size_t at = 0; edit.changed && at < data.masses.size(); ++at) {
      data.masses[at] = change.applied_to(data.masses_before[at]);
    }
    vector_field(ui, "Each mass", data.masses);
    note(ui, "Type +=1 or *=2 to change each from its own value.");
  });
}

}  // namespace gallery
