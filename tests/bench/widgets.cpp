// Rows of one kind of widget or label: a full screen of them, and one long list that scrolls.

#include <array>
#include <string>
#include <vector>

#include <imgui.h>

#include <zui/ui/widgets.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"
#include "printer.hpp"

namespace zui::bench {
namespace {

struct Item {
  std::string name;
  /// New in every frame.
  int count = 0;
  float amount = 0.4F;
  std::array<float, 3> place{1.5F, 2, 3};
  int choice = 1;
  bool on = false;
  Color color = rgb(0x336699);
  std::array<float, 3> color_parts{0.2F, 0.4F, 0.6F};
  std::string text = "Some text";
  std::array<char, 32> text_buffer{"Some text"};
};

constexpr std::array<const char*, 3> levels{"Low", "Medium", "High"};

struct Kind {
  std::string name;
  std::function<void(Ui&, Item&)> zui;
  std::function<void(Item&, const char* name)> imgui;
};

Kind changing_label(std::string name, const char* format, Overflow overflow = Overflow::Ellipsis) {
  return {std::move(name),
          [=, print = Printer()](Ui& ui, Item& item) mutable {
            label(ui, print(format, item.count), {.overflow = overflow});
          },
          [=](Item& item, const char*) {
            (overflow == Overflow::Wrap ? ImGui::TextWrapped : ImGui::Text)(format, item.count);
          }};
}

std::vector<Kind> kinds() {
  return {
      {"label", [](Ui& ui, Item& it) { label(ui, it.name); },
       [](Item&, const char* name) { ImGui::TextUnformatted(name); }},
      {"button", [](Ui& ui, Item& it) { button(ui, it.name); },
       [](Item&, const char* name) { ImGui::Button(name); }},
      {"checkbox", [](Ui& ui, Item& it) { checkbox(ui, it.name, it.on); },
       [](Item& it, const char* name) { ImGui::Checkbox(name, &it.on); }},
      {"toggle", [](Ui& ui, Item& it) { toggle(ui, it.name, it.on); },
       [](Item& it, const char* name) { ImGui::Checkbox(name, &it.on); }},
      {"radio",
       [](Ui& ui, Item& it) { radio_group(ui, it.name, it.choice, levels, {.flow = Flow::Row}); },
       [](Item& it, const char* name) {
         ImGui::TextUnformatted(name);
         for (int level = 0; const char* text : levels) {
           ImGui::SameLine();
           ImGui::RadioButton(text, &it.choice, level++);
         }
       }},
      {"number", [](Ui& ui, Item& it) { number_field(ui, it.name, it.amount); },
       [](Item& it, const char* name) { ImGui::DragFloat(name, &it.amount); }},
      {"slider", [](Ui& ui, Item& it) { slider(ui, it.name, it.amount); },
       [](Item& it, const char* name) { ImGui::SliderFloat(name, &it.amount, 0, 1); }},
      {"vector", [](Ui& ui, Item& it) { vector_field(ui, it.name, it.place); },
       [](Item& it, const char* name) { ImGui::DragFloat3(name, it.place.data()); }},
      {"combo", [](Ui& ui, Item& it) { combo(ui, it.name, it.choice, levels); },
       [](Item& it, const char* name) { ImGui::Combo(name, &it.choice, levels.data(), 3); }},
      {"field", [](Ui& ui, Item& it) { text_field(ui, it.name, it.text); },
       [](Item& it, const char* name) {
         ImGui::InputText(name, it.text_buffer.data(), it.text_buffer.size());
       }},
      {"color", [](Ui& ui, Item& it) { color_field(ui, it.name, it.color); },
       [](Item& it, const char* name) { ImGui::ColorEdit3(name, it.color_parts.data()); }},
      {"progress", [](Ui& ui, Item& it) { progress_bar(ui, it.name, it.amount); },
       [](Item& it, const char* name) {
         ImGui::ProgressBar(it.amount, {200, 0});
         ImGui::SameLine();
         ImGui::TextUnformatted(name);
       }},
      {"section", [](Ui& ui, Item& it) { section(ui, it.name, {.starts_open = false}, [] {}); },
       [](Item&, const char* name) { ImGui::CollapsingHeader(name); }},
      changing_label("latin", "Größe: %d µm²"),
      changing_label("cyrillic", "Осталось %d мс"),
      changing_label("vietnamese", "Tốc độ %d"),
      changing_label("chinese", "速度 %d"),
      changing_label("tab", "id\t%d"),
      changing_label("wrapped", "Received %d bytes from the server", Overflow::Wrap),
      changing_label("cut",
                     "Received %d bytes from the server, says a line that is too long for an "
                     "eighth of the screen"),
  };
}

struct Screen {
  int areas = 0;
  int rows = 0;
  bool scrolls = false;
};

template <class AnyHost>
class Sheet {
 public:
  Sheet(Kind kind, Screen shape)
      : kind_(std::move(kind)), shape_(shape), host_([this](auto& ui) { show(ui); }) {
    int number = 0;
    for (int area = 0; area < shape.areas; ++area) {
      Area& added = areas_.emplace_back(Area{.name = "Area " + std::to_string(area)});
      for (int row = 0; row < shape.rows; ++row) {
        added.items.push_back({.name = "Item " + std::to_string(number++)});
      }
    }
  }

  void prepare() {
    ++frame_;
    for (Area& area : areas_) {
      for (Item& item : area.items) item.count = static_cast<int>(++serial_ * 7'919 % 999'983);
    }
  }
  std::size_t step() {
    host_.move_pointer(shape_.scrolls ? Vec2d{300, 300} : wandering_pointer(frame_));
    if (shape_.scrolls) host_.scroll(frame_ % 200 < 100 ? 60 : -60);
    return bytes_ = host_.frame();
  }
  void check() {
    constexpr std::size_t least_area_bytes = std::size_t{60} * 4 * sizeof(Quad);
    host_.expect(bytes_ >= least_area_bytes * areas_.size(), "each area draws 60 rows");
  }

 private:
  struct Area {
    std::string name;
    std::vector<Item> items{};
  };

  void show(Ui& ui) {
    row(ui, {.width = grow(), .height = grow(), .gap = spacing, .padding = spacing}, [&] {
      for (Area& area : areas_) {
        scroll_area(ui, area.name, {.gap = 4}, [&] {
          for (Item& item : area.items) kind_.zui(ui, item);
        });
      }
    });
  }

  void show(ImGuiHost& /*host*/) {
    const float room = ImGui::GetContentRegionAvail().x + spacing;
    for (Area& area : areas_) {
      if (ImGui::BeginChild(area.name.c_str(),
                            {room / static_cast<float>(shape_.areas) - spacing, 0})) {
        for (Item& item : area.items) {
          ImGui::PushID(&item);
          kind_.imgui(item, item.name.c_str());
          ImGui::PopID();
        }
      }
      ImGui::EndChild();
      ImGui::SameLine();
    }
  }

  Kind kind_;
  Screen shape_;
  std::vector<Area> areas_;
  AnyHost host_;
  int frame_ = 0;
  std::int64_t serial_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<Benchmark> widget_benchmarks() {
  std::vector<Benchmark> all;
  for (const Kind& kind : kinds()) {
    for (const Screen shape : {Screen{8, 70, false}, Screen{1, 3000, true}}) {
      all.push_back({kind.name + (shape.scrolls ? "-list" : "-screen"), imgui_name(), [=] {
                       return Contest{.zui = std::make_shared<Sheet<ZuiHost>>(kind, shape),
                                      .baseline = std::make_shared<Sheet<ImGuiHost>>(kind, shape),
                                      .turns = 8};
                     }});
    }
  }
  return all;
}

}  // namespace zui::bench
