// Scroll areas whose rows hold a label, three number fields that grow, a checkbox and a button.

#include "inspector.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <utility>

#include <imgui.h>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "benchmark.hpp"

namespace zui::bench {
namespace {

constexpr float label_width = 96;
constexpr float row_height = Theme().row_height;
constexpr int rows_in_view = 90;
/// A point on the first row's first field, in both toolkits.
constexpr Vec2d first_field{140, 20};

struct Row {
  int number = 0;
  std::string name;
  std::array<float, 3> position{};
  bool visible = false;
};

struct Area {
  std::string name;
  std::vector<Row> rows;
};

struct Screen {
  int areas = 8;
  int rows = rows_in_view;
  bool retained = false;
};

struct Model {
  explicit Model(const Screen& size) : retained(size.retained) {
    int number = 0;
    for (int index = 0; index < size.areas; ++index) {
      Area& area = areas.emplace_back(Area{"Area " + std::to_string(index), {}});
      for (; std::ssize(area.rows) < size.rows; ++number) {
        const auto n = static_cast<float>(number);
        area.rows.push_back({number,
                             "Object " + std::to_string(number),
                             {n * 0.137F, -n * 0.051F, 1 + n * 0.003F},
                             number % 2 == 0});
      }
    }
  }

  float first_value() const { return areas.front().rows.front().position[0]; }

  std::vector<Area> areas;
  bool retained;
  /// How often ZUI has declared the last area.
  int declarations = 0;
};

void zui_area(Ui& ui, Area& area) {
  scroll_area(ui, area.name, {}, [&] {
    for (Row& item : area.rows) {
      row(ui, {.width = grow(), .gap = spacing}, [&] {
        label(ui, item.name, {.width = label_width});
        number_field(ui, "X", item.position[0], {.label = LabelPlace::Hidden});
        number_field(ui, "Y", item.position[1], {.label = LabelPlace::Hidden});
        number_field(ui, "Z", item.position[2], {.label = LabelPlace::Hidden});
        checkbox(ui, "Visible", item.visible, {.show_label = false});
        if (button(ui, "Reset")) item.position = {};
      });
    }
  });
}

void zui_inspector(Ui& ui, Model& model) {
  row(ui, {.width = grow(), .height = grow(), .gap = spacing, .padding = spacing}, [&] {
    for (Area& area : model.areas) {
      if (!model.retained) {
        zui_area(ui, area);
        continue;
      }
      retained(ui, {.width = grow(), .height = grow()}, 0, [&] {
        if (&area == &model.areas.back()) ++model.declarations;
        zui_area(ui, area);
      });
    }
  });
}

void imgui_area(ImGuiHost& host, Area& area) {
  const float button = ImGui::CalcTextSize("Reset").x + 2 * ImGui::GetStyle().FramePadding.x;
  const float others = label_width + ImGui::GetFrameHeight() + button + 5 * spacing;
  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - others) / 3);
  for (Row& item : area.rows) {
    ImGui::PushID(item.number);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(item.name.c_str());
    host.note_row(item.number);
    ImGui::SameLine(label_width + spacing);
    ImGui::DragFloat("##X", &item.position[0]);
    ImGui::SameLine();
    ImGui::DragFloat("##Y", &item.position[1]);
    ImGui::SameLine();
    ImGui::DragFloat("##Z", &item.position[2]);
    ImGui::SameLine();
    ImGui::Checkbox("##Visible", &item.visible);
    ImGui::SameLine();
    if (ImGui::Button("Reset")) item.position = {};
    ImGui::PopID();
  }
  ImGui::PopItemWidth();
}

void imgui_inspector(ImGuiHost& host, Model& model) {
  // The one change to the default style, which makes the rows as high as ZUI's.
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, row_height - ImGui::GetFrameHeight());
  const auto count = static_cast<float>(model.areas.size());
  const float width = (ImGui::GetContentRegionAvail().x + spacing) / count - spacing;
  for (Area& area : model.areas) {
    if (ImGui::BeginChild(area.name.c_str(), {width, 0})) imgui_area(host, area);
    ImGui::EndChild();
    ImGui::SameLine();
  }
  ImGui::PopStyleVar();
}

enum class Toolkit : std::uint8_t { Zui, ZuiTriangles, ImGui };

/// The screen in one toolkit, with nothing happening. Each workload adds its input and its claims.
class Inspector {
 public:
  Inspector(Toolkit toolkit, const Screen& size) : model_(size), size_(size) {
    if (toolkit != Toolkit::ImGui) {
      host_ = std::make_unique<ZuiHost>([this](Ui& ui) { zui_inspector(ui, model_); },
                                        toolkit == Toolkit::ZuiTriangles);
    } else {
      host_ = std::make_unique<ImGuiHost>([this](ImGuiHost& in) { imgui_inspector(in, model_); });
    }
    // Dear ImGui learns from its first frame that it needs scroll bars.
    host_->frame();
    host_->move_pointer(first_field);
    host_->frame();
  }

  void prepare() { ++frame_; }
  void check() {
    host_->expect_rows(top_row_, size_.areas * std::min(size_.rows, rows_in_view), row_height);
  }

 protected:
  // NOLINTBEGIN(readability-identifier-naming): named as private members are
  Model model_;
  Screen size_;
  std::unique_ptr<Host> host_;
  int frame_ = 0;
  int top_row_ = 0;
  // NOLINTEND(readability-identifier-naming)
};

struct Hover : Inspector {
  using Inspector::Inspector;
  std::size_t step() {
    host_->move_pointer(wandering_pointer(frame_));
    return host_->frame();
  }
};

struct Live : Hover {
  using Hover::Hover;
  void prepare() {
    ++frame_;
    for (Area& area : model_.areas) {
      for (Row& item : area.rows) {
        for (float& value : item.position) value += 0.0131F;
      }
    }
  }
};

struct HoverFirstArea : Inspector {
  using Inspector::Inspector;
  std::size_t step() {
    host_->move_pointer(Vec2d{spacing, 0} + wandering_pointer(frame_, 460));
    return host_->frame();
  }
  void check() {
    Inspector::check();
    host_->expect(model_.declarations == declared_, "the other regions are not declared again");
  }

 private:
  int declared_ = model_.declarations;
};

struct Drag : Inspector {
  Drag(Toolkit toolkit, const Screen& size) : Inspector(toolkit, size) {
    host_->button(true);
    host_->frame();
  }
  std::size_t step() {
    const float before = model_.first_value();
    host_->move_pointer(first_field + Vec2d{20.0 + 3 * std::abs(frame_ % 100 - 50), 0});
    const std::size_t bytes = host_->frame();
    host_->expect(model_.first_value() != before, "the drag changes the value in every frame");
    return bytes;
  }
};

/// Types one number after another. The frames that begin and end each edit are not timed.
struct Typing : Inspector {
  using Inspector::Inspector;
  void prepare() {
    if (typed_ < number_.size()) return;
    if (!number_.empty()) finish_edit();
    press(Key::Ctrl, true);
    for (const bool down : {true, false}) {
      host_->button(down);
      host_->frame();
    }
    tap(Key::A);
    press(Key::Ctrl, false);
    number_ = std::to_string(10'000 + ++frame_ * 7'919 % 90'000) + ".53125";
    typed_ = 0;
  }
  std::size_t step() {
    host_->type(number_[typed_++]);
    return host_->frame();
  }

 private:
  void press(Key key, bool down) {
    host_->key(key, down);
    host_->frame();
  }
  void tap(Key key) {
    press(key, true);
    press(key, false);
  }
  void finish_edit() {
    tap(Key::Enter);
    host_->expect(model_.first_value() == std::stof(number_), "the characters arrive");
  }

  std::string number_;
  std::size_t typed_ = 0;
};

/// Scrolls down and up again by ZUI's notch of three rows.
struct Scroll : Inspector {
  using Inspector::Inspector;
  std::size_t step() {
    if (top_row_ + rows_ < 0 || top_row_ + rows_ > size_.rows - rows_in_view) rows_ = -rows_;
    top_row_ += rows_;
    host_->scroll(static_cast<float>(rows_) * row_height);
    return host_->frame();
  }

 private:
  int rows_ = 3;
};

template <class Workload, Screen size = Screen{}, Toolkit ours = Toolkit::Zui>
Contest contest() {
  return {.zui = std::make_shared<Workload>(ours, size),
          .baseline = std::make_shared<Workload>(Toolkit::ImGui, size)};
}

}  // namespace

UiFunction zui_inspector_screen() {
  return [model = std::make_shared<Model>(Screen{})](Ui& ui) { zui_inspector(ui, *model); };
}

ImGuiHost::Body imgui_inspector_screen() {
  return [model = std::make_shared<Model>(Screen{})](ImGuiHost& host) {
    imgui_inspector(host, *model);
  };
}

std::vector<Benchmark> inspector_benchmarks() {
  return {{"inspector", imgui_name(), contest<Hover>},
          {"live", imgui_name(), contest<Live>},
          {"drag", imgui_name(), contest<Drag>},
          {"typing", imgui_name(), contest<Typing>},
          {"small", imgui_name(), contest<Drag, Screen{.areas = 1, .rows = 12}>},
          {"long", imgui_name(), contest<Scroll, Screen{.areas = 1, .rows = 3000}>},
          {"retained", imgui_name(), contest<HoverFirstArea, Screen{.retained = true}>},
          {"triangles", imgui_name(), contest<Hover, Screen{}, Toolkit::ZuiTriangles>}};
}

}  // namespace zui::bench
