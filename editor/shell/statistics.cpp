#include "statistics.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/plots.hpp>

namespace editor {

using namespace zui;

namespace {

/// Slow enough to read.
constexpr Seconds reading_gap{0.3};
constexpr float text_size = 12;
constexpr std::size_t readings_kept = 40;

void record(std::vector<double>& history, std::optional<Seconds> time) {
  if (history.size() == readings_kept) history.erase(history.begin());
  history.push_back(time ? time->count() * 1000 : NAN);
}

AxisOptions latest_readings() { return {.follow = readings_kept - 1}; }

std::string fixed(double value, int decimals) {
  std::array<char, 32> text{};
  const auto [end, error] = std::to_chars(text.data(), text.data() + text.size(), value,
                                          std::chars_format::fixed, decimals);
  return error == std::errc() ? std::string(text.data(), end) : "–";
}

std::string as_time(Seconds time) { return fixed(time.count() * 1000, 2) + " ms"; }

std::string as_count(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, 1, ',');
  return text;
}

std::string as_bytes(std::uint64_t bytes) {
  if (bytes < 1000) return std::to_string(bytes) + " B";
  const double kilobytes = static_cast<double>(bytes) / 1000;
  return kilobytes < 1000 ? fixed(kilobytes, 1) + " kB" : fixed(kilobytes / 1000, 1) + " MB";
}

std::string as_title(std::string name) {
  if (name == "ui") return "UI";
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z')
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

/// A name, whatever `between` declares, and a value on the right.
void figure_row(Ui& ui, std::string_view name, std::string_view value, Color value_color,
                FunctionRef<void()> between) {
  row(ui, {.width = grow(), .height = 18, .gap = 8}, [&] {
    semantics(ui, {.role = Role::Label, .name = name, .value = value});
    box(ui, {.width = 92},
        [&] { set_text(ui, name, {.color = ui.theme().muted_text, .size = text_size}); });
    between();
    box(ui, {.width = fit().at_least(60), .align_x = Align::End},
        [&] { set_text(ui, value, {.color = value_color, .size = text_size}); });
  });
}

void rule(Ui& ui) {
  column(ui, {.width = grow(), .padding = {0, 6}}, [&] { separator(ui); });
}

}  // namespace

void Statistics::declare(Ui& ui) {
  if (command(ui, {.name = "Statistics", .disabled = read == nullptr, .checked = shown_})) {
    shown_ = !shown_;
    take_reading();
  }
  if (!shown_) return;
  if (due_ && ui.now() >= *due_) {
    take_reading();
    read_at_ = ui.now();
    due_.reset();
  }
  // The frame of a reading asks for no other.
  if (!due_ && read_at_ != ui.now()) due_ = ui.now() + reading_gap;
  if (due_) ui.wake_at(*due_);
}

void Statistics::take_reading() {
  const render::RenderStats before = std::exchange(totals_, read());
  const std::uint64_t frames = totals_.frames - before.frames;
  if (frames == 0 && !counts_.empty()) return;
  const auto each = [&](std::uint64_t render::RenderStats::* total) {
    return (totals_.*total - before.*total + frames / 2) / std::max<std::uint64_t>(frames, 1);
  };
  const auto mean = [](Seconds sum, std::uint64_t count) {
    return count == 0 ? Seconds() : sum / static_cast<double>(count);
  };

  const Seconds recording = mean(totals_.record_time - before.record_time, frames);
  const std::uint64_t timed = totals_.timed_frames - before.timed_frames;
  const Seconds drawing = mean(totals_.gpu_time - before.gpu_time, timed);
  frame_time_ = frames > 0 ? as_time(recording + drawing) : "–";
  times_ = {{"Recording", frames > 0 ? as_time(recording) : "–"},
            {"GPU", timed > 0 ? as_time(drawing) : "–"}};
  record(recording_, frames > 0 ? std::optional(recording) : std::nullopt);
  record(drawing_, timed > 0 ? std::optional(drawing) : std::nullopt);

  passes_.resize(totals_.pass_times.size());
  for (std::size_t index = 0; index < passes_.size(); ++index) {
    const render::PassTime& now = totals_.pass_times[index];
    const auto old =
        index < before.pass_times.size() ? before.pass_times[index] : render::PassTime();
    Pass& pass = passes_[index];
    pass.recent = now.frames > old.frames;
    if (pass.recent) {
      pass.name = as_title(now.name);
      pass.time = mean(now.time - old.time, now.frames - old.frames);
    }
    record(pass.history, pass.recent ? std::optional(pass.time) : std::nullopt);
  }

  if (const std::uint64_t scenes = totals_.scene_renders - before.scene_renders; scenes > 0) {
    instances_ = (totals_.instances_drawn - before.instances_drawn) / scenes;
  }
  counts_ = {
      {"Draw calls", as_count(each(&render::RenderStats::draw_calls))},
      {"Instances", as_count(instances_)},
      {"Uploaded", as_bytes(each(&render::RenderStats::uploaded_bytes))},
      {"Streamed", as_bytes(each(&render::RenderStats::streamed_bytes))},
      {"Memory", as_bytes(totals_.memory_used) + " of " + as_bytes(totals_.memory_reserved)}};
}

// A pass whose picture was kept shows its last time, in grey.
void Statistics::pass_rows(Ui& ui) {
  if (passes_.empty()) return;
  const Theme& theme = ui.theme();
  rule(ui);
  for (const Pass& pass : passes_) {
    figure_row(ui, pass.name, as_time(pass.time), pass.recent ? theme.text : theme.muted_text, [&] {
      const PlotOptions options{.height = 14,
                                .x = latest_readings(),
                                .y_view = &pass_scale_,
                                .bare = true,
                                .interactive = false};
      const Color color = pass.recent ? series_color(theme, 0) : theme.muted_text;
      plot(ui, "Recent times", options,
           [&](Plot& p) { p.bars("", pass.history, {.color = color}); });
    });
  }
}

void Statistics::history_plot(Ui& ui) const {
  const PlotOptions options{.height = 92,
                            .min = 0,
                            .unit = " ms",
                            .x = latest_readings(),
                            .x_ruler = false,
                            .title = false,
                            .interactive = false};
  plot(ui, "Recent frames", options, [&](Plot& p) {
    p.line("Recording", recording_, {.fill = true});
    p.line("GPU", drawing_, {.fill = true});
  });
}

void Statistics::show(Ui& ui) {
  if (!shown_) return;
  const Theme& theme = ui.theme();
  const auto figure_rows = [&](const std::vector<Figure>& figures) {
    for (const Figure& figure : figures) {
      figure_row(ui, figure.name, figure.value, theme.text, [&] { box(ui, {.width = grow()}); });
    }
  };
  const Look card{.background = theme.panel, .border = theme.line, .radius = theme.panel_radius};
  column(ui, {.width = 264, .padding = {12, 8}, .look = card, .clip = true}, [&] {
    set_floating(ui, {.anchor = {0, 1},
                      .pivot = {0, 1},
                      .offset = {8, -8},
                      .keep_inside = true,
                      .passthrough = true});
    semantics(ui, {.role = Role::Group, .name = "Render statistics"});
    row(ui, {.width = grow(), .height = theme.row_height}, [&] {
      semantics(ui, {.role = Role::Label, .name = "Frame time", .value = frame_time_});
      box(ui, {.width = grow()}, [&] { set_text(ui, "Frame time", {.font = FontId::Semibold}); });
      box(ui, {}, [&] { set_text(ui, frame_time_, {.font = FontId::Semibold}); });
    });
    column(ui, {.width = grow(), .padding = {0, 2, 0, 6}}, [&] { history_plot(ui); });
    figure_rows(times_);
    pass_rows(ui);
    rule(ui);
    figure_rows(counts_);
  });
}

}  // namespace editor
