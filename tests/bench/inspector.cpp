// 8 columns of 90 rows: a label, three number fields, a checkbox and a button.

#include "inspector.hpp"

#include <array>
#include <cmath>
#include <string>

#include <imgui.h>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"

namespace zui::bench {
namespace {

constexpr std::size_t column_count = 8;
constexpr std::size_t row_count = 90;
constexpr float column_width = float{screen.x} / column_count;
constexpr float label_width = 104;
constexpr float field_width = 88;

enum class Variant { Still, Live, Retained };

struct Row {
  std::string name;
  std::array<float, 3> position{};
  bool visible = false;
};

struct Model {
  std::array<std::array<Row, row_count>, column_count> columns;
  int frame = 0;

  Model() {
    int number = 0;
    for (auto& rows : columns) {
      for (Row& row : rows) {
        const auto n = static_cast<float>(number);
        row = {"Object " + std::to_string(number),
               {n * 0.137F, -n * 0.051F, 1 + n * 0.003F},
               number % 2 == 0};
        ++number;
      }
    }
  }

  /// Advances by a frame, and returns where the pointer is: on a new widget nearly every time.
  Vec2d step(Variant variant) {
    ++frame;
    if (variant == Variant::Live) {
      for (auto& rows : columns) {
        for (Row& row : rows) {
          for (float& value : row.position) value += 0.0131F;
        }
      }
    }
    const double width = variant == Variant::Retained ? column_width : screen.x;
    return {std::fmod(frame * 37.0, width), std::fmod(frame * 23.0, screen.y)};
  }
};

void zui_rows(Ui& ui, std::span<Row> rows) {
  const NumberOptions number{.width = field_width, .label = LabelPlace::Hidden};
  for (Row& item : rows) {
    row(ui, {.gap = 4}, [&] {
      label(ui, item.name, {.width = label_width});
      number_field(ui, "X", item.position[0], number);
      number_field(ui, "Y", item.position[1], number);
      number_field(ui, "Z", item.position[2], number);
      checkbox(ui, "Visible", item.visible, {.show_label = false});
      if (button(ui, "Reset")) item.position = {};
    });
  }
}

void zui_inspector(Ui& ui, Model& model, Variant variant) {
  row(ui, {}, [&] {
    for (auto& rows : model.columns) {
      if (variant == Variant::Retained) {
        retained(ui, {.width = column_width}, 0, [&] { zui_rows(ui, rows); });
      } else {
        column(ui, {.width = column_width}, [&] { zui_rows(ui, rows); });
      }
    }
  });
}

void imgui_row(Row& item) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(item.name.c_str());
  ImGui::SameLine(label_width + 4);
  ImGui::DragFloat("##x", &item.position[0], 0.01F);
  ImGui::SameLine();
  ImGui::DragFloat("##y", &item.position[1], 0.01F);
  ImGui::SameLine();
  ImGui::DragFloat("##z", &item.position[2], 0.01F);
  ImGui::SameLine();
  ImGui::Checkbox("##visible", &item.visible);
  ImGui::SameLine();
  if (ImGui::Button("Reset")) item.position = {};
}

void imgui_inspector(Model& model) {
  ImGui::PushItemWidth(field_width);
  int id = 0;
  float x = 0;
  for (auto& rows : model.columns) {
    ImGui::SetCursorPos({x, 0});
    ImGui::BeginGroup();
    for (Row& item : rows) {
      ImGui::PushID(id++);
      imgui_row(item);
      ImGui::PopID();
    }
    ImGui::EndGroup();
    x += column_width;
  }
  ImGui::PopItemWidth();
}

Contest contest(Variant variant) {
  const auto ours = std::make_shared<std::pair<ZuiHost, Model>>();
  const auto theirs = std::make_shared<std::pair<ImGuiHost, Model>>();
  return {.zui =
              [ours, variant] {
                Model& model = ours->second;
                return ours->first.frame(model.step(variant),
                                         [&](Ui& ui) { zui_inspector(ui, model, variant); });
              },
          .baseline =
              [theirs, variant] {
                Model& model = theirs->second;
                return theirs->first.frame(model.step(variant), [&] { imgui_inspector(model); });
              }};
}

}  // namespace

std::function<void(Ui&)> zui_inspector_screen() {
  return [model = std::make_shared<Model>()](Ui& ui) { zui_inspector(ui, *model, Variant::Still); };
}

std::function<void()> imgui_inspector_screen() {
  return [model = std::make_shared<Model>()] { imgui_inspector(*model); };
}

std::vector<Benchmark> ui_benchmarks() {
  return {{"inspector", "Dear ImGui", [] { return contest(Variant::Still); }},
          {"live", "Dear ImGui", [] { return contest(Variant::Live); }},
          {"retained", "Dear ImGui", [] { return contest(Variant::Retained); }},
          {"log", "Dear ImGui", log_contest},
          {"log-long", "a tenth of the lines", long_log_contest}};
}

}  // namespace zui::bench
