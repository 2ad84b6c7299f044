#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "index.hpp"

namespace logview {

/// Whichever file has a certain path, as it grows and is truncated, replaced or deleted.
class Log {
 public:
  /// Other threads call `wake` when update() would find something new.
  Log(std::string path, std::shared_ptr<const File> file, std::function<void()> wake);

  /// Looks at the disk. If it has had to start again, it returns why.
  std::optional<std::string_view> check_file();
  void set_filter(const std::string& filter);
  /// Takes what the threads have found.
  void update();

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return seen_.size; }
  /// No readable file has the path now. What was open stays so.
  bool gone() const { return gone_; }
  /// Set once some part of the file could not be read.
  std::error_code read_error() const { return file_->error(); }
  std::int64_t line_count() const { return all_->rows(); }
  /// The lines that pass the filter.
  Index& shown() { return matching_ ? *matching_ : *all_; }
  /// From 0 to 1, and nothing once the whole file has been searched.
  std::optional<double> progress() const;

 private:
  void start_again();
  std::string fingerprint() const;
  void watch(const std::stop_token& stop);

  const std::string path_;
  const std::function<void()> wake_;
  std::shared_ptr<const File> file_;
  Stamp seen_;
  std::string fingerprint_;
  bool gone_ = false;
  Format format_;
  std::string filter_;
  std::optional<Index> all_;
  std::optional<Index> matching_;
  zui::Worker watcher_;
};

}  // namespace logview
