#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/text.hpp>

#include "log.hpp"

namespace logview {

/// All that the window shows.
class Viewer {
 public:
  /// Other threads call `wake` when there is something new to show.
  explicit Viewer(std::function<void()> wake) : wake_(std::move(wake)) {}

  zui::Result<> open(const std::string& path);
  void show(zui::Ui& ui);
  /// Whether what was last shown is still being indexed or filtered.
  bool busy() const { return log_ && log_->progress(); }
  /// Empty while no file is open.
  std::string file_name() const;

  /// Whether long lines wrap.
  bool wrap = false;

 private:
  void catch_up(zui::Ui& ui);
  void declare_commands(zui::Ui& ui);
  void top_bar(zui::Ui& ui) const;
  void filter_bar(zui::Ui& ui);
  void lines(zui::Ui& ui);
  zui::TextRow styled_row(const zui::Theme& theme, const Line& line);
  void status_bar(zui::Ui& ui);
  void ask_for_line(zui::Ui& ui);
  void ask_for_file(zui::Ui& ui);

  std::function<void()> wake_;
  std::optional<Log> log_;
  /// Counts the files that were shown, so that each has a scroll position and selection of its own.
  int generation_ = 0;
  /// The last one in which a line was shown that is not UTF-8.
  int lossy_generation_ = -1;
  std::optional<zui::Seconds> checked_at_;

  std::string filter_;
  Finder highlighted_;
  zui::Id filter_field_ = zui::Id::None;
  bool follow_ = true;
  std::optional<zui::RowIndex> reveal_;
  /// The line that the user last went to.
  std::int64_t marked_ = 0;
  zui::TextListResponse list_;

  bool choosing_file_ = false;
  bool choosing_line_ = false;
  bool palette_open_ = false;
  zui::Toasts toasts_;

  // The row that styled_row() last gave.
  Text text_;
  std::vector<zui::TextSpan> spans_;
  std::string number_;
  std::string note_;
};

}  // namespace logview
