#include "widgets/files/file_chooser.hpp"

#include <utility>

namespace zui::detail {

FileChooser::FileChooser(FileRequest request) : name(request.name), request_(std::move(request)) {
  // A folder that is gone or closed gives way to the nearest one round it.
  std::string start = request_.folder;
  std::string first_error;
  while (!go_to(start)) {
    if (first_error.empty()) first_error = error;
    if (os::is_root(start)) break;
    start = path_from(start, "..");
  }
  // Its whole drive may be gone.
  if (folder().empty() && !go_to(os::home_folder())) list = FileList(start);
  if (!first_error.empty()) error = first_error;
}

bool FileChooser::go_to(const std::string& folder) {
  const Result<> read = list.read(folder);
  error = read ? "" : read.error().message;
  if (!read) return false;
  if (!saving()) name.clear();
  apply_filters();
  return true;
}

void FileChooser::go_up() {
  const std::string left = os::file_name_of(folder());
  if (!go_to(path_from(folder(), ".."))) return;
  for (std::size_t row = 0; row < list.count(); ++row) {
    if (list.entry(row).name == left) select(row);
  }
}

void FileChooser::apply_filters() {
  list.filter([&](const FolderEntry& found) {
    if (found.hidden && !hidden_files) return false;
    return found.folder || all_files || request_.extensions.empty() ||
           has_extension(found.name, request_.extensions);
  });
  count_selection();
}

void FileChooser::count_selection() {
  selected_files_ = list.selected_files().size();
  placeholder_ =
      selected_files_ > 1 ? std::to_string(selected_files_) + " files" : "File name or path";
}

void FileChooser::select(SelectAction action, std::size_t from, std::size_t to) {
  list.select(action, from, to);
  error.clear();
  count_selection();
  if (request_.mode == FileDialogMode::Folder) return;
  if (selected_files_ == 1) {
    name = list.entry(list.selected_files().front()).name;
  } else if (request_.multiple) {
    name.clear();
  }
}

void FileChooser::name_changed() {
  list.deselect();
  count_selection();
  error.clear();
}

void FileChooser::take_dropped(std::span<const std::string> paths) {
  name = request_.multiple && paths.size() > 1 ? quoted_list(paths) : paths.front();
  name_changed();
}

bool FileChooser::would_enter() const {
  return list.active() && list.entry(*list.active()).folder && selected_files_ == 0;
}

Result<> FileChooser::accept_files(std::vector<std::string> paths) {
  for (const std::string& path : paths) {
    const Result<PathKind> kind = kind_of(path);
    if (!kind) return fail(kind.error());
    if (*kind == PathKind::Missing) return fail("There is no file " + path + '.');
    if (*kind != PathKind::File) return fail(path + " is not an ordinary file.");
  }
  chosen = std::move(paths);
  return {};
}

Result<> FileChooser::accept_path(std::string path) {
  auto kind = kind_of(path);
  if (kind == PathKind::Folder) {
    if (go_to(path)) name = request_.name;
    return {};
  }
  if (os::with_slashes(name).ends_with('/') && kind)
    return fail("There is no folder " + path + '.');
  if (!saving()) return accept_files({std::move(path)});
  path = with_extension(std::move(path), request_.extensions);
  return would_replace(path).map([&](bool replaces) {
    if (replaces) to_replace = path;
    if (!replaces) chosen = {path};
  });
}

Result<> FileChooser::accept_name() {
  std::vector<std::string> paths;
  if (selected_files_ > 1) {
    for (const std::size_t row : list.selected_files()) paths.push_back(list.path(row));
    return accept_files(std::move(paths));
  }
  if (name.empty()) {
    return fail(saving() ? "Type a name for the file." : "Choose a file, or type its path.");
  }
  // A file's real name may look like a quoted one, or end in a space.
  std::string literal = path_from(folder(), name);
  if (selected_files_ > 0 || kind_of(literal) == PathKind::File) {
    return accept_path(std::move(literal));
  }
  const std::vector<std::string_view> names = split_quoted_list(name);
  if (!request_.multiple || names.size() < 2) {
    return resolve_typed(folder(), name).and_then([&](std::string&& path) {
      return accept_path(std::move(path));
    });
  }
  for (const std::string_view typed : names) {
    Result<std::string> path = resolve_typed(folder(), typed);
    if (!path) return fail(path.error());
    paths.push_back(std::move(*path));
  }
  return accept_files(std::move(paths));
}

void FileChooser::choose_folder() {
  const Result<std::string> path = would_enter()  ? list.path(*list.active())
                                   : name.empty() ? folder()
                                                  : resolve_typed(folder(), name);
  if (path && kind_of(*path) == PathKind::Folder) {
    chosen = {*path};
  } else {
    error = path ? "There is no folder " + *path + '.' : path.error().message;
  }
}

void FileChooser::accept() {
  if (would_enter()) {
    go_to(list.path(*list.active()));
  } else if (request_.mode == FileDialogMode::Folder) {
    choose_folder();
  } else if (const Result<> accepted = accept_name(); !accepted) {
    error = accepted.error().message;
  }
}

}  // namespace zui::detail
