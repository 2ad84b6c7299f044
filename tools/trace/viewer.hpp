#pragma once

#include <functional>
#include <memory>
#include <string>

#include <zui/zui.hpp>

#include "description.hpp"
#include "loader.hpp"

namespace trace {

/// All that the window shows.
class Viewer {
 public:
  /// Another thread calls `wake` when a trace has been read.
  explicit Viewer(std::function<void()> wake) : loader_(std::move(wake)) {}

  /// Begins to open a file, or the sample for an empty path. The open trace stays until it has.
  void open(std::string path) { loader_.open(std::move(path)); }
  void show(zui::Ui& ui);
  bool busy() const { return loader_.busy(); }
  /// Null while no trace is open.
  const Document* document() const { return document_.get(); }
  std::string title() const { return document_ ? file_name(document_->path) : ""; }

  /// Told of each load that has ended, with an error if it failed.
  std::function<void(const zui::Result<>&)> on_loaded = [](const zui::Result<>&) {};

 private:
  static zui::DockLayout default_layout();

  // The window, in viewer.cpp.
  void take_loaded();
  void declare_commands(zui::Ui& ui);
  void top_bar(zui::Ui& ui) const;
  void panels(zui::Ui& ui);
  void welcome(zui::Ui& ui);
  void progress(zui::Ui& ui, float text_size, zui::Size width);
  void status_bar(zui::Ui& ui);
  void ask_for_file(zui::Ui& ui);

  // The panels, in panels.cpp.
  void search_bar(zui::Ui& ui);
  void threads(zui::Ui& ui);
  void counter(zui::Ui& ui, const Counter& shown);
  void zones(zui::Ui& ui, bool async);
  void details(zui::Ui& ui);

  Loader loader_;
  std::unique_ptr<const Document> document_;
  /// Counts the traces that were shown, so that widgets know when their data is new.
  std::uint64_t generation_ = 0;

  zui::DockLayout layout_ = default_layout();
  zui::TimelineState timeline_;
  zui::DataTable tables_[2];  ///< Of the threads' zones, and of the async ones.
  std::optional<zui::SpanIndex> described_;
  Description description_;
  std::string search_;
  bool focus_search_ = false;
  /// The file that was opened last, in this run or an earlier one.
  std::string last_path_;
  /// Why the last load failed.
  std::string error_;

  bool choosing_file_ = false;
  bool palette_open_ = false;
  zui::Toasts toasts_;
};

}  // namespace trace
