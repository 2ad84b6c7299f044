// Tabs, collapsing section, split, scroll area and retained region. A container takes its content
// as a function, so there is no end call to forget.

#include <string>

#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "page.hpp"

namespace gallery {

void containers_page(Ui& ui) {
  struct Data {
    std::size_t tab = 0;
    float left = 200;
    std::uint64_t version = 1;
  };
  auto& data = state<Data>(ui);
  const Look well{ui.theme().tab_strip, ui.theme().line, 4};

  example(ui, "Tabs", [&] {
    tabs(ui, "Settings", data.tab, {},
         {{"General", [&] { note(ui, "Only the page in front runs."); }},
          {"Display", [&] { note(ui, "The others keep their state."); }}});
  });
  example(ui, "Sections", [&] {
    section(ui, "Open at first", {}, [&] { note(ui, "Left and Right close and open it."); });
    section(ui, "Closed at first", {.starts_open = false}, [&] { note(ui, "Here it is."); });
  });
  example(ui, "A split, with a scroll area", [&] {
    const BoxOptions pane{.width = grow(), .height = grow(), .padding = 1, .look = well};
    const auto rows = [&] {
      scroll_area(ui, "Rows", {.gap = 8, .padding = 12}, [&] {
        for (int at = 1; at <= 30; ++at) label(ui, "Row " + std::to_string(at));
      });
    };
    const auto hint = [&] {
      box(ui, {.width = grow(), .padding = 12}, [&] { note(ui, "Drag the divider."); });
    };
    box(ui, {.width = grow(), .height = 160}, [&] {
      split(
          ui, "Divider", data.left, {}, [&] { box(ui, pane, rows); }, [&] { box(ui, pane, hint); });
    });
  });
  example(ui, "Retained region", [&] {
    if (button(ui, "Next version")) ++data.version;
    retained(ui, {.width = grow()}, data.version, [&] {
      note(ui,
           "Version " + std::to_string(data.version) + " is replayed without running its code.");
    });
  });
}

}  // namespace gallery
