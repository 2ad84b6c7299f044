// Tabs. Only the page in front runs, and the others keep the state of their widgets.

#include <array>
#include <string>
#include <vector>

#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "page.hpp"

namespace gallery {

void tabs_page(Ui& ui) {
  struct Data {
    std::size_t page = 0;
    std::size_t month = 0;
    std::string name = "Crate";
    std::string saved_name = "Barrel";
    bool shadows = true;
  };
  auto& data = state<Data>(ui);

  example(ui, "Pages", [&] {
    const auto general = [&] {
      text_field(ui, "Name", data.name);
      if (button(ui, "Save")) data.saved_name = data.name;
    };
    const auto light = [&] {
      section(ui, "Shadows", {}, [&] { checkbox(ui, "Cast shadows", data.shadows); });
    };
    tabs(ui, "Object", data.page, {.height = 130},
         {{.title = "General", .body = general, .unsaved = data.name != data.saved_name},
          {"Light", light, Icon::Light},
          {.title = "Physics", .body = [] {}, .disabled = true}});
  });
  example(ui, "More than fit", [&] {
    constexpr std::array months{"January",   "February", "March",    "April",
                                "May",       "June",     "July",     "August",
                                "September", "October",  "November", "December"};
    const auto page = [&] {
      note(ui, "The strip scrolls by the wheel, and its button lists all.");
    };
    std::vector<Tab> pages;
    pages.reserve(months.size());
    for (const char* month : months) pages.push_back({month, page});
    tabs(ui, "Months", data.month, {}, pages);
  });
}

}  // namespace gallery
