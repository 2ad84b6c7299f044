// One call makes a table of your own structs. It sorts, filters, selects and copies by itself.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <zui/app/remember.hpp>
#include <zui/ui/widgets/data_table.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "page.hpp"

namespace gallery {
namespace {

struct Mesh {
  std::string name;
  std::string material;
  int triangles = 0;
  double megabytes = 0;
  std::optional<int> levels;
};

std::vector<Mesh> make_meshes() {
  constexpr std::array things{"Barrel",    "Crate", "Lantern", "Pillar",
                              "Roof tile", "Well",  "Éolienne"};
  constexpr std::array materials{"Oak", "Iron", "Granite", "Glass", "Clay"};
  std::vector<Mesh> meshes;
  for (unsigned at = 0; at < 2000; ++at) {
    const int triangles = static_cast<int>(at * 7919 % 48'000) + 12;
    meshes.push_back({things[at % things.size()] + (' ' + std::to_string(at / things.size() + 1)),
                      materials[at * at % 11 % materials.size()], triangles, triangles * 96e-6,
                      triangles > 8000 ? std::optional(triangles / 8000) : std::nullopt});
  }
  return meshes;
}

}  // namespace

void data_table_page(Ui& ui) {
  struct Data {
    std::vector<Mesh> meshes = make_meshes();
    DataTable table;
    std::string search;
  };
  auto& data = state<Data>(ui);
  example(ui, "2,000 meshes", [&] {
    text_field(ui, "Filter", data.search, {.label = LabelPlace::Inside, .icon = Icon::Search});
    box(ui, {.width = grow(), .padding = 1, .look = {.border = ui.theme().line}}, [&] {
      data_table(ui, "Meshes", data.meshes,
                 {{"Name", &Mesh::name, {.frozen = true}},
                  {"Material", &Mesh::material},
                  {"Triangles", &Mesh::triangles},
                  {"Size", &Mesh::megabytes, {.decimals = 2, .unit = " MB"}},
                  {"Levels", &Mesh::levels}},
                 data.table, {.height = 360, .filter = data.search, .sort = TableSort{0}});
      remember_layout(ui, data.table, "meshes");
    });
    int triangles = 0;
    for (const std::size_t at : data.table.selected()) triangles += data.meshes[at].triangles;
    note(ui, std::to_string(data.table.selected().size()) + " selected, with " +
                 std::to_string(triangles) + " triangles");
    note(ui,
         "Shift+click a header to sort by a further column. Type in the rows to find one, and "
         "press Ctrl+C to copy them for a spreadsheet.");
  });
}

}  // namespace gallery
