#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <zui/render/stats.hpp>
#include <zui/ui/widgets/axis.hpp>

namespace editor {

/// A card over the scene that says what recent frames cost. It reads the renderer's totals a
/// moment after a frame that something else caused, so it never keeps the program drawing.
class Statistics {
 public:
  /// Without it, the command is disabled.
  std::function<zui::render::RenderStats()> read;

  /// Declares "Statistics".
  void declare(zui::Ui& ui);
  /// Floats in a corner of the current box.
  void show(zui::Ui& ui);

 private:
  struct Figure {
    std::string name;
    std::string value;
  };
  struct Pass {
    std::string name;
    /// In the latest frames that ran it.
    zui::Seconds time{};
    /// Whether those are the frames that the other figures are about.
    bool recent = false;
    /// Milliseconds at each of the last readings, or NaN where it did not run.
    std::vector<double> history;
  };

  void take_reading();
  void history_plot(zui::Ui& ui) const;
  void pass_rows(zui::Ui& ui);

  bool shown_ = false;
  std::optional<zui::Seconds> read_at_;
  std::optional<zui::Seconds> due_;
  zui::render::RenderStats totals_;
  std::string frame_time_;
  std::vector<Figure> times_;
  std::vector<double> recording_;
  std::vector<double> drawing_;
  std::vector<Pass> passes_;
  /// All the passes' plots share it, so that their bars compare.
  zui::AxisView pass_scale_;
  /// In a view, when one was last drawn.
  std::uint64_t instances_ = 0;
  std::vector<Figure> counts_;
};

}  // namespace editor
