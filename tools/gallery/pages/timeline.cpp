// Lanes of nested spans and markers. Drag to pan, Ctrl+wheel to zoom, and Shift+drag to measure.

#include <array>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/plots.hpp>
#include <zui/ui/widgets/timeline.hpp>

#include "page.hpp"

namespace gallery {
namespace {

struct Profile {
  TimelineData data;
  TimelineState shown;
  std::string search;
  std::vector<double> times;
  std::vector<double> draws;
  std::mt19937 random{1};

  Profile() {
    const LaneIndex game = data.add_lane({.name = "Main", .group = "Game"});
    const LaneIndex render = data.add_lane({.name = "Render", .group = "Game"});
    const LaneIndex jobs = data.add_lane({.name = "Jobs", .group = "Game", .collapsed = true});
    const LaneIndex gpu = data.add_lane({.name = "Graphics", .group = "GPU"});
    data.add_lane({.name = "Draw calls", .group = "GPU", .custom_height = 64});
    for (int frame = 0; frame < 600; ++frame) {
      const double start = frame / 60.0;
      const double end = start + between(0.011, 0.016);
      times.push_back(start);
      draws.push_back(std::round(between(200, 400)));
      data.add_marker(gpu, "V-sync", start);
      add_calls(game, "Frame", start, end, 3);
      add_calls(render, "Record", start + 0.004, end + 0.002, 2);
      add_calls(jobs, "Batch", start + 0.001, start + 0.007, 1);
      add_calls(gpu, "Draw", start + 0.008, end + 0.006, 1);
    }
    shown.axis.show({1, 1.05});
  }

  double between(double low, double high) {
    return std::lerp(low, high, static_cast<double>(random() % 1000) / 1000);
  }

  void add_calls(LaneIndex lane, const char* name, double begin, double end, int levels) {
    constexpr std::array names{"Physics",  "Animation", "Scripts", "Culling",  "Shadows",
                               "Lighting", "Particles", "Audio",   "Streaming"};
    data.add_span(lane, name, begin, end);
    for (double at = begin; levels > 0;) {
      const double from = at + (end - begin) * between(0.005, 0.04);
      at = from + (end - begin) * between(0.1, 0.5);
      if (at > end) break;
      add_calls(lane, names[random() % names.size()], from, at, levels - 1);
    }
  }
};

struct Clip {
  TimelineData keys;
  TimelineState shown;
  int scrubs = 0;

  Clip() {
    int every = 10;
    for (const char* channel : {"Position", "Rotation", "Scale"}) {
      const LaneIndex lane = keys.add_lane({.name = channel});
      for (int frame = 0; frame <= 60; frame += every) keys.add_marker(lane, "", frame / 30.0);
      every += 10;
    }
    shown.playhead = 0.5;
  }
};

void profiler(Ui& ui) {
  auto& profile = state<Profile>(ui);
  TimelineState& shown = profile.shown;
  row(ui, {.width = grow(), .gap = 8}, [&] {
    text_field(ui, "Find", profile.search);
    if (icon_button(ui, Icon::ChevronUp, "Previous match")) shown.previous_match();
    if (icon_button(ui, Icon::ChevronDown, "Next match")) shown.next_match();
    label(ui, std::to_string(shown.match_number()) + " of " + std::to_string(shown.match_count()));
  });
  const auto caller = [&](SpanIndex span) {
    const auto parent = profile.data.span(span).parent;
    if (parent) label(ui, "Called by " + std::string(profile.data.name(*parent)));
  };
  const auto counter = [&](LaneIndex) {
    plot(ui, "Calls",
         {.height = grow(),
          .x_view = &shown.axis,
          .x_ruler = false,
          .title = false,
          .legend = false},
         [&](Plot& chart) { chart.steps("Calls", profile.times, profile.draws, {.fill = true}); });
  };
  timeline(ui, "Threads", profile.data, shown,
           {.height = fit(), .search = profile.search, .card = caller, .custom_lane = counter});
}

}  // namespace

void timeline_page(Ui& ui) {
  example(ui, "One call", [&] {
    timeline(ui, "Build",
             {{"Compile", 0, 4.2}, {"Parse", 0.1, 1.5}, {"Optimise", 1.5, 4}, {"Link", 4.2, 5}});
  });
  example(ui, "A profiler", [&] { profiler(ui); });
  example(ui, "Keyframes and a playhead", [&] {
    auto& clip = state<Clip>(ui);
    if (timeline(ui, "Clip", clip.keys, clip.shown, {.playhead_step = 1.0 / 30}).committed) {
      ++clip.scrubs;
    }
    note(ui, "Drag in the ruler. Finished edits: " + std::to_string(clip.scrubs));
  });
}

}  // namespace gallery
