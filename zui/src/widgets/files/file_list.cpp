#include "widgets/files/file_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "os/clock.hpp"
#include "os/files.hpp"

namespace zui::detail {
namespace {

std::string date_text(std::int64_t seconds) {
  const std::optional<std::tm> time = os::local_time(seconds);
  std::array<char, 32> text{};
  return {text.data(),
          time ? std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &*time) : 0};
}

}  // namespace

std::string file_size_text(std::uint64_t bytes) {
  constexpr std::array units{" B", " kB", " MB", " GB", " TB", " PB", " EB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 999.5; ++unit) amount /= 1000;
  const long tenths = std::lround(amount * 10);
  if (unit == 0 || tenths >= 100) return std::to_string(std::lround(amount)) + units.at(unit);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + units.at(unit);
}

Result<> FileList::read(const std::string& folder) {
  return read_folder(folder).map([&](std::vector<FolderEntry>&& entries) {
    folder_ = folder;
    files_.clear();
    shown_.clear();
    active_.reset();
    for (FolderEntry& found : entries) files_.push_back({std::move(found)});
  });
}

const FileList::Details& FileList::details_of(File& file) const {
  if (file.details) return *file.details;
  // Asking about another drive may wake a disk or wait for a network.
  const bool drive = os::root_length(file.entry.name + '/') > 0;
  const auto stamp = drive ? std::nullopt : os::stamp_of(path_from(folder_, file.entry.name));
  Details found;
  if (stamp) {
    found.modified = stamp->modified_seconds;
    found.modified_text = date_text(found.modified);
  }
  if (stamp && !file.entry.folder) {
    found.size = stamp->size;
    found.size_text = file_size_text(found.size);
  }
  return file.details.emplace(std::move(found));
}

void FileList::filter(FunctionRef<bool(const FolderEntry&)> passes) {
  deselect();
  shown_.clear();
  for (std::size_t at = 0; at < files_.size(); ++at) {
    if (passes(files_[at].entry)) shown_.push_back(at);
  }
  sort(order_);
}

void FileList::sort(TableSort order) {
  order_ = order;
  const auto key = [&](std::size_t at) {
    const auto column = static_cast<FileColumn>(order.column);
    if (column == FileColumn::Name) return static_cast<std::int64_t>(at);
    const Details& found = details_of(files_[at]);
    return column == FileColumn::Size ? static_cast<std::int64_t>(found.size) : found.modified;
  };
  const std::size_t active_file = active_ ? shown_[*active_] : 0;
  std::sort(shown_.begin(), shown_.end(), [&](std::size_t a, std::size_t b) {
    if (files_[a].entry.folder != files_[b].entry.folder || key(a) == key(b)) return a < b;
    return (key(a) < key(b)) != order.descending;
  });
  if (!active_) return;
  active_ = static_cast<std::size_t>(std::ranges::find(shown_, active_file) - shown_.begin());
}

void FileList::select(SelectAction action, std::size_t from, std::size_t to) {
  if (action == SelectAction::Replace) deselect();
  for (std::size_t row = std::min(from, to); row <= std::max(from, to); ++row) {
    files_[shown_[row]].selected = action != SelectAction::Toggle || !selected(row);
  }
  active_ = selected(to) ? std::optional(to) : std::nullopt;
}

void FileList::deselect() {
  for (const std::size_t at : shown_) files_[at].selected = false;
  active_.reset();
}

std::vector<std::size_t> FileList::selected_files() const {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < count(); ++row) {
    if (selected(row) && !entry(row).folder) rows.push_back(row);
  }
  return rows;
}

}  // namespace zui::detail
