// A debug overlay: 720 rows of a name and three labels, whose numbers are new in every frame.

#include <array>
#include <string>

#include <imgui.h>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"
#include "printer.hpp"

namespace zui::bench {
namespace {

constexpr int area_count = 8;
constexpr int row_count = 90;
/// Dear ImGui's default space between rows, and what that makes of a row of text.
constexpr float row_gap = 4;
constexpr float row_height = 16 + row_gap;

struct Unit {
  int number = 0;
  std::string name;
  int health = 0;
  int cooldown = 0;
  int ammo = 0;
  int reserve = 0;
};

struct Squad {
  std::string name;
  std::array<Unit, row_count> units;
};

using Squads = std::array<Squad, area_count>;

void show(Ui& ui, const Squads& squads) {
  Printer print;
  row(ui, {.width = grow(), .height = grow(), .gap = spacing, .padding = spacing}, [&] {
    for (const Squad& squad : squads) {
      scroll_area(ui, squad.name, {.gap = row_gap}, [&] {
        for (const Unit& unit : squad.units) {
          row(ui, {.gap = spacing}, [&] {
            label(ui, unit.name);
            label(ui, print("HP %d", unit.health));
            label(ui, print("%d ms left", unit.cooldown));
            label(ui, print("Ammo %d/%d", unit.ammo, unit.reserve));
          });
        }
      });
    }
  });
}

void show(ImGuiHost& host, const Squads& squads) {
  const float width = (ImGui::GetContentRegionAvail().x + spacing) / area_count - spacing;
  for (const Squad& squad : squads) {
    if (ImGui::BeginChild(squad.name.c_str(), {width, 0})) {
      for (const Unit& unit : squad.units) {
        ImGui::TextUnformatted(unit.name.c_str());
        host.note_row(unit.number);
        ImGui::SameLine();
        ImGui::Text("HP %d", unit.health);
        ImGui::SameLine();
        ImGui::Text("%d ms left", unit.cooldown);
        ImGui::SameLine();
        ImGui::Text("Ammo %d/%d", unit.ammo, unit.reserve);
      }
    }
    ImGui::EndChild();
    ImGui::SameLine();
  }
}

template <class AnyHost>
class Overlay {
 public:
  Overlay() : host_([this](auto& ui) { show(ui, squads_); }) {
    int number = 0;
    for (Squad& squad : squads_) {
      squad.name = "Squad " + std::to_string(number / row_count);
      for (Unit& unit : squad.units) {
        unit = {.number = number, .name = "Soldier " + std::to_string(number)};
        ++number;
      }
    }
  }

  // The moduli are primes, so a label comes back only after some 100,000 others of its kind.
  void prepare() {
    ++frame_;
    for (Squad& squad : squads_) {
      for (Unit& unit : squad.units) {
        ++serial_;
        unit.health = static_cast<int>(serial_ * 7'919 % 99'991);
        unit.cooldown = static_cast<int>(serial_ * 4'217 % 99'989);
        unit.ammo = static_cast<int>(serial_ % 97);
        unit.reserve = static_cast<int>(serial_ % 997);
      }
    }
  }
  std::size_t step() {
    host_.move_pointer(wandering_pointer(frame_));
    return host_.frame();
  }
  void check() { host_.expect_rows(0, area_count * row_count, row_height); }

 private:
  Squads squads_;
  AnyHost host_;
  int frame_ = 0;
  std::int64_t serial_ = 0;
};

}  // namespace

Benchmark text_benchmark() {
  return {"text", imgui_name(), [] {
            return Contest{.zui = std::make_shared<Overlay<ZuiHost>>(),
                           .baseline = std::make_shared<Overlay<ImGuiHost>>()};
          }};
}

}  // namespace zui::bench
