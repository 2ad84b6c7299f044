#include "widgets/files/file_chooser.hpp"

namespace zui::detail {

FileChooser::FileChooser(const FileDialogOptions& options)
    : saving_(options.mode == FileDialogMode::Save),
      wants_folder_(options.mode == FileDialogMode::Folder),
      extensions_(split_extensions(options.extensions)) {
  for (const std::string& extension : extensions_) {
    filter_name_.append(filter_name_.empty() ? "*" : ", *").append(extension);
  }
  std::string start = path_from(os::working_folder(), options.start);
  if (kind_of(start) != PathKind::Folder) {
    if (saving_) name = suggested_ = os::file_name_of(start);
    start = path_from(start, "..");
  }
  // A folder that is gone or closed gives way to the nearest one round it.
  std::string first_error;
  while (!go_to(start)) {
    if (first_error.empty()) first_error = error;
    if (os::is_root(start)) break;
    start = path_from(start, "..");
  }
  // Its whole drive may be gone.
  if (folder_.empty() && !go_to(os::home_folder())) folder_ = start;
  if (!first_error.empty()) error = first_error;
}

bool FileChooser::go_to(const std::string& folder) {
  auto entries = read_folder(folder);
  error = entries ? "" : entries.error().message;
  if (!entries) return false;
  folder_ = folder;
  entries_ = std::move(*entries);
  if (!saving_) name.clear();
  apply_filters();
  return true;
}

void FileChooser::go_up() {
  const std::string left = os::file_name_of(folder_);
  if (!go_to(path_from(folder_, ".."))) return;
  for (std::size_t row = 0; row < count(); ++row) {
    if (entry(row).name == left) selected_ = row;
  }
}

void FileChooser::apply_filters() {
  selected_.reset();
  shown_.clear();
  for (std::size_t at = 0; at < entries_.size(); ++at) {
    const FolderEntry& found = entries_[at];
    if (found.hidden && !hidden_files) continue;
    if (found.folder || all_files || extensions_.empty() ||
        has_extension(found.name, extensions_)) {
      shown_.push_back(at);
    }
  }
}

void FileChooser::select(std::size_t row) {
  selected_ = row;
  error.clear();
  if (!entry(row).folder && !wants_folder_) name = entry(row).name;
}

void FileChooser::name_changed() {
  selected_.reset();
  error.clear();
}

// A file's real name may look like a quoted one, or end in a space.
Result<std::string> FileChooser::named_path() const {
  std::string literal = path_from(folder_, name);
  if (selected_ || kind_of(literal) == PathKind::File) return literal;
  return resolve_typed(folder_, name);
}

Result<> FileChooser::accept_path(std::string path) {
  auto kind = kind_of(path);
  if (kind == PathKind::Folder) {
    if (go_to(path)) name = suggested_;
    return {};
  }
  if (os::with_slashes(name).ends_with('/') && kind)
    return fail("There is no folder " + path + '.');
  if (saving_ && !extensions_.empty() && !has_extension(path, extensions_)) {
    path += extensions_.front();
    kind = kind_of(path);
  }
  if (!kind) return fail(kind.error());
  if (*kind == PathKind::File) {
    (saving_ ? to_replace : chosen) = path;
    return {};
  }
  if (*kind != PathKind::Missing) return fail(path + " is not an ordinary file.");
  if (!saving_) return fail("There is no file " + path + '.');
  const std::string parent = path_from(path, "..");
  if (kind_of(parent) != PathKind::Folder) return fail("There is no folder " + parent + '.');
  chosen = path;
  return {};
}

void FileChooser::choose_folder() {
  const bool picked = selected_ && entry(*selected_).folder;
  const Result<std::string> path = picked         ? path_from(folder_, entry(*selected_).name)
                                   : name.empty() ? folder_
                                                  : resolve_typed(folder_, name);
  if (path && kind_of(*path) == PathKind::Folder) {
    chosen = *path;
  } else {
    error = path ? "There is no folder " + *path + '.' : path.error().message;
  }
}

void FileChooser::accept() {
  if (selected_ && entry(*selected_).folder) {
    go_to(path_from(folder_, entry(*selected_).name));
  } else if (wants_folder_) {
    choose_folder();
  } else if (name.empty()) {
    error = saving_ ? "Type a name for the file." : "Choose a file, or type its path.";
  } else if (const auto path = named_path(); !path) {
    error = path.error().message;
  } else if (const auto accepted = accept_path(*path); !accepted) {
    error = accepted.error().message;
  }
}

}  // namespace zui::detail
