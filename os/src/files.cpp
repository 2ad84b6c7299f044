#include <algorithm>
#include <charconv>
#include <chrono>
#include <memory>
#include <set>

#include "system_files.hpp"

namespace zui::os {
namespace {

constexpr std::string_view temporary_prefix = ".zui-";

/// The process that temporary_name() gave this name for, if it did.
std::optional<std::int64_t> writer_of(std::string_view name) {
  if (!name.starts_with(temporary_prefix)) return std::nullopt;
  const char* const end = name.data() + name.size();
  std::int64_t writer = 0;
  unsigned attempt = 0;
  const char* dash = std::from_chars(name.data() + temporary_prefix.size(), end, writer).ptr;
  if (dash != end) std::from_chars(dash + 1, end, attempt);
  return name == temporary_name(writer, attempt) ? std::optional(writer) : std::nullopt;
}

// Removes the temporary files of writers that were killed. An open file shows from any machine or
// container, but not between its close and its rename; a process's number shows then too, but is
// given out again.
void remove_abandoned(const std::string& folder) {
  constexpr std::int64_t longest_pause = 3600;
  const std::int64_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  for (const FolderEntry& entry : list_folder(folder).value_or(std::vector<FolderEntry>())) {
    const std::optional<std::int64_t> writer = writer_of(entry.name);
    if (!writer || entry.folder) continue;
    const std::string path = join_path(folder, entry.name);
    const std::optional<FileStamp> stamp = stamp_of(path);
    if (stamp && (now - stamp->modified_seconds >= longest_pause || !is_other_process(*writer)))
      remove_unless_open(path);
  }
}

/// Fills a temporary file and renames it to `target`, which has no links.
Result<> write_over(const std::string& target, FunctionRef<void(FileWriter&)> fill) {
  Result<Temporary> temporary = create_temporary(target);
  if (!temporary) return fail(temporary.error());
  bool renamed = false;
  const auto clean_up = [&renamed](const Temporary* left) {
    if (!renamed) discard(*left);
  };
  const std::unique_ptr<Temporary, decltype(clean_up)> scope(&*temporary, clean_up);
  FileWriter writer(temporary->file);
  fill(writer);
  return writer.status()
      .and_then([&] { return close_and_rename(*temporary, writer.size(), target); })
      .map([&] { renamed = true; });
}

}  // namespace

std::string temporary_name(std::int64_t writer, unsigned attempt) {
  return std::string(temporary_prefix) + std::to_string(writer) + '-' + std::to_string(attempt) +
         ".tmp";
}

Result<FileContents> read_file(Path path, FunctionRef<void(std::uint64_t)> admit,
                               FunctionRef<void()> tick) {
  const auto whole = [&](std::uint64_t size) {
    admit(size);
    return static_cast<std::size_t>(size);
  };
  return read_part(path, whole, tick);
}

Result<std::string> read_file(Path path, std::size_t limit) {
  const auto start = [limit](std::uint64_t size) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(size, limit));
  };
  return read_part(path, start, [] {}).map([](FileContents&& file) {
    return std::move(file.bytes);
  });
}

bool file_holds(Path path, std::string_view bytes) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  return stamp && stamp->size == bytes.size() && read_file(path) == bytes;
}

Result<FileStamp> replace_file(Path path, std::string_view bytes) {
  return replace_file(path, [bytes](FileWriter& file) { file.append(bytes); });
}

Result<FileStamp> replace_file(Path path, FunctionRef<void(FileWriter&)> fill) {
  const Result<std::string> target = follow_links(path);
  if (!target) return fail(target.error());
  if (const Result<> written = write_over(*target, fill); !written) return fail(written.error());
  // Some file systems set a file's time as it is closed, or its number as it is renamed.
  const FileStamp stamp = stamp_of(*target).value_or(FileStamp{});
  remove_abandoned(folder_of(*target));
  return stamp;
}

NewFiles::~NewFiles() {
  for (auto path = paths_.rbegin(); path != paths_.rend(); ++path) remove_file(*path);
}

Result<> NewFiles::add(Path path, std::string_view bytes) {
  const std::string file = with_slashes(path);
  for (std::size_t end = file.find('/', root_length(file)); end != std::string::npos;
       end = file.find('/', end + 1)) {
    std::string folder = file.substr(0, end);
    if (name_is_taken(folder)) continue;
    if (Result<> created = create_folder(folder); !created) return created;
    paths_.push_back(std::move(folder));
  }
  return write_over(file, [bytes](FileWriter& writer) { writer.append(bytes); }).map([&] {
    paths_.push_back(file);
  });
}

void NewFiles::keep() {
  std::set<std::string> folders;
  for (const std::string& path : paths_) folders.insert(folder_of(path));
  for (const std::string& folder : folders) remove_abandoned(folder);
  paths_.clear();
}

}  // namespace zui::os
