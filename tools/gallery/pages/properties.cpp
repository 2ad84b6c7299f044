// A property grid lines up the fields within it. Its label column fits the longest name, and its
// edge can be dragged.

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/groups.hpp>

#include "page.hpp"

namespace gallery {

void properties_page(Ui& ui) {
  struct Data {
    std::array<double, 3> position{1.75, 0.5, 1};
    std::array<double, 3> rotation{};
    int mesh = 0;
    bool shadows = true;
    int sides = 0;
    Color color = rgb(0xC08A52);
    float roughness = 0.7F;
    float occlusion = 1;
  };
  auto& data = state<Data>(ui);

  example(ui, "An inspector", [&] {
    property_grid(ui, "Crate", {}, [&] {
      section(ui, "Transform", {}, [&] {
        vector_field(ui, "Position", data.position);
        vector_field(ui, "Rotation", data.rotation, {.decimals = 1, .unit = Unit::Degrees});
      });
      section(ui, "Geometry", {}, [&] {
        combo(ui, "Mesh", data.mesh, {"Crate", "Bench", "Pillar"});
        property(ui, "Triangles", [&] { label(ui, "12"); });
        property(ui, "Casts shadows",
                 [&] { toggle(ui, "Casts shadows", data.shadows, {.show_label = false}); });
      });
      section(ui, "Material", {}, [&] {
        color_field(ui, "Colour", data.color);
        slider(ui, "Roughness", data.roughness, {.decimals = 2});
        slider(ui, "Ambient occlusion", data.occlusion, {.decimals = 2});
        segmented(ui, "Faces", data.sides, {"Front", "Back", "Both"}, {.width = grow()});
      });
    });
  });
}

}  // namespace gallery
