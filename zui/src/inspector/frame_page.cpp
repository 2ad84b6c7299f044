#include <algorithm>
#include <array>

#include <zui/ui/widgets/basic.hpp>

#include "inspector/explain.hpp"
#include "inspector/format.hpp"
#include "inspector/pages.hpp"

namespace zui::detail {
namespace {

constexpr std::size_t max_flattened = 20;
constexpr float chart_height = 72;

struct Part {
  std::string_view name;
  Seconds FrameTimes::* time;
  Color Theme::* color;
};
constexpr std::array<Part, 3> parts{{{"UI function", &FrameTimes::declaring, &Theme::axis_z},
                                     {"Layout", &FrameTimes::layout, &Theme::axis_y},
                                     {"Painting", &FrameTimes::painting, &Theme::warning}}};

/// The newest last.
using RecentTimes = std::array<FrameTimes, FrameLog::capacity>;

std::string format_time(Seconds time) {
  const double micros = time.count() * 1e6;
  return micros < 1000 ? format_number(std::round(micros)) + " \u00B5s"
                       : format_number(micros / 1000) + " ms";
}

std::string format_cause(const Diagnostic& cause) {
  return cause.site.line == 0 ? cause.message : cause.message + " at " + format_site(cause.site);
}

void draw_chart(Painter& painter, const RecentTimes& recent, Seconds slowest) {
  const Rect area = painter.rect();
  const float pitch = area.width / static_cast<float>(recent.size());
  painter.fill({area.x, area.bottom(), area.width, 1}, painter.theme().line);
  float x = area.x;
  for (const FrameTimes& times : recent) {
    float y = area.bottom();
    for (const Part& part : parts) {
      const float height = area.height * static_cast<float>(times.*part.time / slowest);
      y -= height;
      painter.fill({x, y, pitch - 1, height}, painter.theme().*part.color);
    }
    x += pitch;
  }
}

void legend(Ui& ui, const FrameTimes& times) {
  const Theme& theme = ui.theme();
  row(ui, {.width = grow(), .gap = 8}, [&] {
    for (const Part& part : parts) {
      column(ui, {.width = grow(), .gap = 2}, [&] {
        const std::string time = format_time(times.*part.time);
        semantics(ui, {.role = Role::Label, .name = part.name, .value = time});
        row(ui, {.gap = 6}, [&] {
          box(ui, {.width = 8, .height = 8, .look = {theme.*part.color, {}, 2}});
          box(ui, {}, [&] { set_text(ui, part.name, {theme.muted_text, 12}); });
        });
        box(ui, {.padding = {14, 0, 0, 0}}, [&] { set_text(ui, time); });
      });
    }
  });
}

void chart(Ui& ui, const FrameLog& log) {
  RecentTimes recent{};
  const auto& records = log.records();
  std::ranges::transform(records, recent.end() - std::ssize(records), &FrameRecord::times);
  const Seconds slowest =
      std::max(Seconds(1e-6), std::ranges::max(recent, {}, &FrameTimes::total).total());
  card(ui, {}, [&] {
    row(ui, {.width = grow(), .gap = 8}, [&] {
      box(ui, {}, [&] {
        const std::string total = format_time(recent.back().total());
        set_text(ui, total, {.size = 18, .font = FontId::Semibold});
        semantics(ui, {.role = Role::Label, .name = "Total", .value = total});
      });
      label(ui, "slowest of " + std::to_string(records.size()) + ": " + format_time(slowest),
            {.width = grow(), .align = Align::End, .color = ui.theme().muted_text, .size = 12});
    });
    box(ui, {.width = grow(), .height = chart_height}, [&] {
      semantics(ui, {.role = Role::Plot, .name = "Recent frames"});
      paint(
          ui, [](Painter& painter, const auto&... values) { draw_chart(painter, values...); },
          recent, slowest);
    });
    legend(ui, recent.back());
  });
}

void work(Ui& ui, const FrameRecord& record) {
  caption(ui, "Work");
  info_row(ui, "Passes", std::to_string(record.passes));
  info_row(ui, "Box count", std::to_string(record.boxes));
  info_row(ui, "Retained",
           std::to_string(record.replayed) + " of " + std::to_string(record.regions) + " replayed");
  info_row(ui, "Quads", std::to_string(record.quads));
  info_row(ui, "Draw calls", std::to_string(record.batches));
  info_row(ui, "Upload", format_number(static_cast<double>(record.bytes) / 1000) + " kB");
}

std::string next_frame(const Core& program, const FrameLog& log) {
  if (log.unsettled()) return "at once, for " + format_cause(*log.unsettled());
  if (!log.deadline()) return "none: the UI is idle";
  const Seconds wait = std::max(Seconds(0), *log.deadline() - program.now());
  return "in " + format_number(std::round(wait.count() * 1000)) + " ms, for " +
         format_cause({"a timer", program.requests.deadline_site});
}

void all_clear(Ui& ui, std::string_view text) {
  row(ui, {.height = ui.theme().row_height, .gap = 6}, [&] {
    icon(ui, Icon::Check, ui.theme().axis_y);
    label(ui, text, {.color = ui.theme().muted_text});
  });
}

bool has_something_to_show(const Node& node) {
  if (node.role == Role::None && is_widget_part(node)) return false;
  return node.has(Flag::Paints) || node.has(Flag::Focusable) || node.look.background.a != 0 ||
         node.look.border.a != 0 || (node.has(Flag::Text) && node.text.size != 0) ||
         (node.has(Flag::Clip) && node.span > 1 &&
          !Rect{0, 0, node.content.x, node.content.y}.empty());
}

}  // namespace

void frame_page(Ui& ui, const Core& program, const FrameLog& log) {
  const FrameRecord& record = log.records().back();
  std::string causes;
  for (const Diagnostic& cause : record.causes) {
    causes += (causes.empty() ? "" : ", ") + format_cause(cause);
  }
  info_row(ui, "Number", std::to_string(log.count()));
  info_row(ui, "Asked for by", causes);
  info_row(ui, "Next frame", next_frame(program, log));
  caption(ui, "Time");
  chart(ui, log);
  work(ui, record);
}

void find_zero_area(const Tree& tree, std::vector<const Node*>& found) {
  found.clear();
  const Node& root = tree.nodes.front();
  for (const Node* node = &root + 1; root.contains(node) && found.size() < max_flattened;) {
    const bool zero_area = node->rect.empty() && has_something_to_show(*node);
    if (zero_area) found.push_back(node);
    node += zero_area ? node->span : 1;
  }
}

void problems_page(Ui& ui, const Core& program, std::span<const Node* const> zero_area,
                   BoxLinks& links) {
  const Theme& theme = ui.theme();
  const auto& diagnostics = program.past_diagnostics;
  heading(ui, "Diagnostics");
  if (diagnostics.empty()) all_clear(ui, "There have been none.");
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string place = diagnostic.site.line != 0 ? format_site(diagnostic.site) : "The UI";
    card(ui, theme.error,
         [&] { message_card(ui, "Diagnostic", place, diagnostic.message, theme.error); });
  }

  caption(ui, "Boxes with no area");
  if (zero_area.empty()) all_clear(ui, "Every box has room to show.");
  for (const Node* node : zero_area) {
    const Side side = node->rect.width > 0 ? Side::Height : Side::Width;
    card(ui, theme.warning, [&] {
      box_link_row(ui, side == Side::Width ? "0 wide" : "0 high", program.shown, node, links);
      message_card(ui, "Why", {}, explain_length(*node, side, program.shown).text);
    });
  }
}

}  // namespace zui::detail
