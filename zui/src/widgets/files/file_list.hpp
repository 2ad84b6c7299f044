#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <zui/ui/widgets/table.hpp>

#include "widgets/files/paths.hpp"

namespace zui::detail {

/// The index of each TableColumn.
enum class FileColumn : std::uint8_t { Name, Size, Modified };

/// The rows of a file dialog: one folder's entries, filtered, sorted and selected.
class FileList {
 public:
  struct Details {
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    /// Empty where the system does not say, and for a folder's size.
    std::string size_text{};
    std::string modified_text{};
  };

  /// With no entries.
  explicit FileList(std::string folder = {}) : folder_(std::move(folder)) {}

  /// After a failure it is as it was. After a success, no rows show until filter().
  Result<> read(const std::string& folder);
  /// Shows the entries that pass, and selects none.
  void filter(FunctionRef<bool(const FolderEntry&)> passes);
  /// Folders stay first, and the selection stays with its files.
  void sort(TableSort order);

  const std::string& folder() const { return folder_; }
  std::size_t count() const { return shown_.size(); }
  const FolderEntry& entry(std::size_t row) const { return files_[shown_[row]].entry; }
  std::string path(std::size_t row) const { return path_from(folder_, entry(row).name); }
  /// It asks the file system only the first time, so that rows out of view cost nothing.
  const Details& details(std::size_t row) { return details_of(files_[shown_[row]]); }

  void select(SelectAction action, std::size_t from, std::size_t to);
  void deselect();
  bool selected(std::size_t row) const { return files_[shown_[row]].selected; }
  /// The row that was selected last, if it still is.
  std::optional<std::size_t> active() const { return active_; }
  /// The rows of the selected files. Folders are left out.
  std::vector<std::size_t> selected_files() const;

 private:
  struct File {
    FolderEntry entry{};
    bool selected = false;
    std::optional<Details> details{};
  };

  const Details& details_of(File& file) const;

  std::string folder_;
  /// In read_folder()'s order.
  std::vector<File> files_;
  std::vector<std::size_t> shown_;
  std::optional<std::size_t> active_;
  TableSort order_;
};

/// Three digits at most, in powers of 1,000: "999 B", "1.5 kB", "24 MB".
std::string file_size_text(std::uint64_t bytes);

}  // namespace zui::detail
