// A custom widget of 200,000 small filled rectangles, such as a heat map or a flame graph.

#include <random>
#include <vector>

#include <imgui.h>

#include <zui/ui/paint.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"

namespace zui::bench {
namespace {

constexpr std::size_t count = 200'000;

using Cells = std::shared_ptr<const std::vector<ColoredRect>>;

/// From 2 to 10 pixels a side, relative to the widget and all inside it, in no order.
Cells scattered_cells() {
  std::mt19937 random(1);
  const auto up_to = [&](float limit) {
    return std::uniform_real_distribution<float>(0, limit)(random);
  };
  std::vector<ColoredRect> cells(count);
  for (ColoredRect& cell : cells) {
    cell.rect = {up_to(screen.x - 32), up_to(screen.y - 32), 2 + up_to(8), 2 + up_to(8)};
    cell.color = rgb(static_cast<std::uint32_t>(random() & 0xFFFFFFU));
  }
  return std::make_shared<const std::vector<ColoredRect>>(std::move(cells));
}

struct InBulk {
  void operator()(Painter& painter, const Cells& cells) const {
    painter.fill_rects(*cells, painter.rect().origin());
  }
};

struct OneByOne {
  void operator()(Painter& painter, const Cells& cells) const {
    const Vec2 at = painter.rect().origin();
    for (const auto& [rect, color] : *cells) {
      painter.fill({at.x + rect.x, at.y + rect.y, rect.width, rect.height}, color);
    }
  }
};

template <class Draw>
UiFunction zui_widget(const Cells& cells) {
  return [cells](Ui& ui) {
    box(ui, {.width = grow(), .height = grow(), .padding = spacing}, [&] {
      box(ui, {.width = grow(), .height = grow(), .clip = true}, [&] { paint(ui, Draw{}, cells); });
    });
  };
}

ImGuiHost::Body imgui_widget(const Cells& cells) {
  struct Packed {
    ImVec2 min;
    ImVec2 max;
    ImU32 color;
  };
  std::vector<Packed> packed;
  for (const auto& [rect, color] : *cells) {
    packed.push_back({{rect.x, rect.y},
                      {rect.right(), rect.bottom()},
                      IM_COL32(color.r, color.g, color.b, color.a)});
  }
  return [packed = std::move(packed)](ImGuiHost&) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [min, max, color] : packed) {
      list.AddRectFilled({at.x + min.x, at.y + min.y}, {at.x + max.x, at.y + max.y}, color);
    }
    ImGui::Dummy(ImGui::GetContentRegionAvail());
  };
}

class Widget {
 public:
  Widget(std::unique_ptr<Host> host, std::size_t bytes_each)
      : host_(std::move(host)), bytes_each_(bytes_each) {}

  void prepare() { ++frame_; }
  std::size_t step() {
    host_->move_pointer(wandering_pointer(frame_));
    return bytes_ = host_->frame();
  }
  void check() const { host_->expect(bytes_ >= count * bytes_each_, "every rectangle is drawn"); }

 private:
  std::unique_ptr<Host> host_;
  std::size_t bytes_each_;
  std::size_t bytes_ = 0;
  int frame_ = 0;
};

template <class Draw>
Contest contest() {
  const Cells cells = scattered_cells();
  return {.zui = std::make_shared<Widget>(std::make_unique<ZuiHost>(zui_widget<Draw>(cells)),
                                          sizeof(Quad)),
          .baseline = std::make_shared<Widget>(std::make_unique<ImGuiHost>(imgui_widget(cells)),
                                               4 * sizeof(ImDrawVert) + 6 * sizeof(ImDrawIdx))};
}

}  // namespace

std::vector<Benchmark> rects_benchmarks() {
  return {{"rects", imgui_name(), contest<InBulk>},
          {"rects-single", imgui_name(), contest<OneByOne>}};
}

}  // namespace zui::bench
