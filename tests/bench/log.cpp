// A million lines of about 100 characters, formatted as they are shown. The wheel turns every
// frame.

#include <array>
#include <optional>
#include <utility>

#include <imgui.h>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "benchmark.hpp"
#include "hosts.hpp"
#include "printer.hpp"

namespace zui::bench {
namespace {

constexpr int line_count = 1'000'000;
constexpr int lines_per_frame = 3;
constexpr int lines_in_view = 90;
constexpr float row_height = Theme().row_height;

/// Passes a line's format and values to `print`.
template <class Print>
auto format_line(int number, Print&& print) {
  constexpr std::array levels{"info ", "debug", "warn "};
  return print(
      "%07d [%s] streaming: loaded assets/props/crate_%04d.glb into slot %3d, %6d bytes in %3d ms",
      number, levels[static_cast<std::size_t>(number % 3)], number % 9973, number % 512,
      number % 65521 * 13, number % 241);
}

UiFunction zui_log(int count, std::optional<RowIndex> reveal) {
  return [count, reveal](Ui& ui) mutable {
    Printer print;
    box(ui, {.width = grow(), .height = grow(), .padding = spacing}, [&] {
      virtual_list(ui, "Log", count, {.reveal = std::exchange(reveal, {})}, [&](RowIndex row) {
        label(ui, format_line(static_cast<int>(row), print), {.font = FontId::Mono});
      });
    });
  };
}

void imgui_log(ImGuiHost& host) {
  // The one change to the default style, which makes the rows as high as ZUI's.
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, row_height - ImGui::GetTextLineHeight());
  if (ImGui::BeginChild("Log")) {
    ImGuiListClipper clipper;
    clipper.Begin(line_count, row_height);
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        format_line(row, ImGui::Text);
        host.note_row(row);
      }
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

class Log {
 public:
  Log(std::unique_ptr<Host> host, int top) : host_(std::move(host)), top_(top) {
    host_->frame();
    host_->move_pointer({400, 400});
    host_->frame();
  }

  void prepare() { top_ += lines_per_frame; }
  std::size_t step() {
    host_->scroll(lines_per_frame * row_height);
    return host_->frame();
  }
  void check() { host_->expect_rows(top_, lines_in_view, row_height); }

 private:
  std::unique_ptr<Host> host_;
  int top_;
};

Side zui_side() {
  return std::make_shared<Log>(std::make_unique<ZuiHost>(zui_log(line_count, {})), 0);
}

Contest log_contest() {
  return {
      .zui = zui_side(),
      .baseline = std::make_shared<Log>(std::make_unique<ImGuiHost>(imgui_log, FontId::Mono), 0)};
}

// It starts with the last million of ten at the top.
Contest long_log_contest() {
  constexpr int top = 9 * line_count;
  auto host = std::make_unique<ZuiHost>(zui_log(10 * line_count, top + lines_in_view - 1));
  host->frame();
  host->move_pointer({400, 400});
  // Revealing the last row, which is otherwise cut, scrolled by the part that was cut.
  host->scroll(screen.y - 2 * spacing - lines_in_view * row_height);
  return {.zui = std::make_shared<Log>(std::move(host), top), .baseline = zui_side()};
}

}  // namespace

std::vector<Benchmark> log_benchmarks() {
  return {{"log", imgui_name(), log_contest},
          {"log-long", "a tenth of the lines", long_log_contest}};
}

}  // namespace zui::bench
