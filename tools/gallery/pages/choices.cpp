// Checkbox, toggle, radio group, segmented control and combo. A choice is an integer or an enum.

#include <array>

#include <zui/ui/widgets/choices.hpp>

#include "page.hpp"

namespace gallery {

void choices_page(Ui& ui) {
  enum class Quality { Draft, Good, Best };
  struct Data {
    bool shadows = true;
    bool fog = false;
    bool autosave = true;
    bool snap = false;
    Quality quality = Quality::Good;
    int space = 0;
    int tool = 1;
    int mesh = 0;
    int frame = -1;
    std::string name;
  };
  auto& data = state<Data>(ui);

  example(ui, "On or off", [&] {
    box(ui, {.width = grow(), .flow = Flow::Grid, .columns = 3}, [&] {
      checkbox(ui, "Shadows", data.shadows);
      checkbox(ui, "Fog", data.fog);
      bool both = data.shadows && data.fog;
      if (checkbox(ui, "Both", both, {.mixed = data.shadows != data.fog})) {
        data.shadows = data.fog = both;
      }
      toggle(ui, "Autosave", data.autosave);
      toggle(ui, "Snap", data.snap);
      toggle(ui, "Locked", data.autosave, {.disabled = true});
    });
  });
  example(ui, "One of a few", [&] {
    radio_group(ui, "Quality", data.quality, {"Draft", "Good", "Best"});
    segmented(ui, "Space", data.space, {"World", "Local", "View"});
    const std::array icons{Icon::Pointer, Icon::Move, Icon::Rotate, Icon::Scale};
    segmented(ui, "Tool", data.tool, {"Select", "Move", "Rotate", "Scale"}, {.icons = icons});
  });
  example(ui, "One of many", [&] {
    combo(ui, "Mesh", data.mesh, {"Crate", "Bench", "Pillar", "Wall"});
    const auto frame_name = [&](std::size_t at) -> std::string_view {
      return data.name = "Frame " + std::to_string(at);
    };
    combo(ui, "Frame", data.frame, {100'000, frame_name}, {.placeholder = "One of 100,000"});
    note(ui, "A long list has a search field, and names only the rows in view.");
  });
}

}  // namespace gallery
