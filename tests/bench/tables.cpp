// A table of a million items: scrolling it, and sorting it by a number and by a name.

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <imgui.h>

#include <zui/ui/widgets/data_table.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"

namespace zui::bench {
namespace {

constexpr int zone_count = 1'000'000;
constexpr int rows_per_frame = 3;
constexpr int rows_in_view = 88;
constexpr float row_height = Theme().row_height;

struct Zone {
  std::string name;
  int count = 0;
  double total = 0;
  double self = 0;
};

struct Zones {
  Zones() {
    std::mt19937 random(1);
    for (int at = 0; at < zone_count; ++at) {
      const auto total = static_cast<double>(random() % 10'000'000) / 1000;
      items.push_back({"instantiate " + std::to_string(random()), at, total, total / 3});
    }
  }

  void declare(Ui& ui) {
    data_table(ui, "Zones", items,
               {{"Zone", &Zone::name},
                {"Count", [this](const Zone& zone) { return last_row = zone.count; }},
                {"Total", &Zone::total},
                {"Self", &Zone::self}},
               table, {.version = 1});
  }

  void declare_in_imgui() {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                      ImGuiTableFlags_Resizable | ImGuiTableFlags_Sortable;
    if (!ImGui::BeginTable("Zones", 4, flags)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Zone", ImGuiTableColumnFlags_WidthStretch);
    for (const char* name : {"Count", "Total", "Self"}) {
      ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed);
    }
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    clipper.Begin(zone_count, row_height);
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        const Zone& zone = items[static_cast<std::size_t>(row)];
        ImGui::TableNextRow(0, row_height);
        ImGui::TableNextColumn();
        ImGui::Selectable(zone.name.c_str(), false, ImGuiSelectableFlags_SpanAllColumns);
        ImGui::TableNextColumn();
        ImGui::Text("%d", last_row = zone.count);
        for (const double time : {zone.total, zone.self}) {
          ImGui::TableNextColumn();
          ImGui::Text("%.3f", time);
        }
      }
    }
    ImGui::EndTable();
  }

  std::vector<Zone> items;
  DataTable table;
  /// The last that was declared.
  int last_row = 0;
};

class Scrolling {
 public:
  explicit Scrolling(bool in_imgui) {
    if (in_imgui) {
      host_ = std::make_unique<ImGuiHost>([this](ImGuiHost&) { zones_.declare_in_imgui(); });
    } else {
      host_ = std::make_unique<ZuiHost>([this](Ui& ui) { zones_.declare(ui); });
    }
    host_->frame();
    host_->move_pointer({400, 400});
    host_->frame();
  }

  void prepare() { top_ += rows_per_frame; }
  std::size_t step() {
    host_->scroll(rows_per_frame * row_height);
    return host_->frame();
  }
  void check() const {
    host_->expect(std::abs(zones_.last_row - (top_ + rows_in_view)) <= rows_per_frame,
                  "the table has scrolled");
  }

 private:
  Zones zones_;
  std::unique_ptr<Host> host_;
  int top_ = 0;
};

Contest scroll_contest() {
  return {std::make_shared<Scrolling>(false), std::make_shared<Scrolling>(true)};
}

/// Each step reverses the order. The baseline compares names as bytes, which is less work.
template <class Value>
Contest sort_contest(std::size_t column, Value Zone::* member) {
  const auto zones = std::make_shared<Zones>();
  const auto host = std::make_shared<ZuiHost>([zones](Ui& ui) { zones->declare(ui); });
  const auto order = std::make_shared<std::vector<std::size_t>>(zones->items.size());
  Side ours = [=] {
    auto& sort = zones->table.layout.sort;
    sort = TableSort{column, sort && !sort->descending};
    return host->frame();
  };
  ours.check = [=] {
    const auto total = [&](std::size_t at) { return zones->items[at].total; };
    const auto shown = zones->table.shown();
    host->expect(column == 0 || std::ranges::is_sorted(shown, std::greater(), total),
                 "the rows are sorted");
  };
  const Side theirs = [=] {
    std::iota(order->begin(), order->end(), 0);
    std::stable_sort(order->begin(), order->end(), [&](std::size_t a, std::size_t b) {
      return zones->items[a].*member < zones->items[b].*member;
    });
    return std::size_t{0};
  };
  return {ours, theirs, 2, 2};
}

}  // namespace

std::vector<Benchmark> table_benchmarks() {
  return {{"table", imgui_name(), scroll_contest},
          {"table-sort", "std::stable_sort", [] { return sort_contest(2, &Zone::total); }},
          {"table-sort-text", "std::stable_sort", [] { return sort_contest(0, &Zone::name); }}};
}

}  // namespace zui::bench
