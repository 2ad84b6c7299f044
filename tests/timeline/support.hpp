#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <zui/ui/widgets/timeline.hpp>

#include "widgets/support.hpp"

namespace zui::test {

/// A timeline whose axis runs from pixel 108 to 1108, so that 100 seconds take 10 pixels each.
struct TimelineRig {
  TimelineData data;
  TimelineState shown;
  TimelineOptions options{.height = grow(), .name_width = 100, .extent = {0, 100}};
  PhaseLog phases;
  int selections = 0;
  int activations = 0;
  int passes = 0;
  Harness h{[this](Ui& ui) {
              const TimelineResponse response = timeline(ui, "Trace", data, shown, options);
              phases.add(response);
              selections += response.selection_changed ? 1 : 0;
              activations += response.activated ? 1 : 0;
              ++passes;
            },
            {.size = {1120, 400}}};

  /// The middle of a row of the first lane, under a ruler of 24 pixels.
  static Vec2d at(double time, int row) { return {108 + 10 * time, 36.0 + 20 * row}; }

  void add_threads() {
    const LaneIndex main = data.add_lane({.name = "Main"});
    data.add_span(main, "Frame", 0, 50);
    data.add_span(main, "Physics", 10, 20);
    data.add_span(main, "Solve", 12, 18);
    data.add_span(main, "Draw", 20, 45);
    data.add_span(main, "Idle", 60, 100);
    const LaneIndex io = data.add_lane({.name = "IO", .group = "Workers"});
    data.add_span(io, "Read", 30, 40);
    data.add_marker(io, "Wake", 25);
    h.settle();
  }

  std::string selected() const {
    return shown.selected ? std::string(data.name(*shown.selected)) : "";
  }

  /// The colour of each pixel along a line, from the opaque boxes that cross it.
  std::vector<Color> pixels(double y) const {
    std::vector<Color> line(1120);
    for (const Quad& quad : h.output().frame.ui.quads) {
      if (quad.data >= Quad::box(0, 1) || quad.color.a < 255) continue;
      if (y < quad.y || y >= quad.y + quad.height) continue;
      std::fill_n(line.begin() + quad.x, quad.width, quad.color);
    }
    return line;
  }
};

}  // namespace zui::test
