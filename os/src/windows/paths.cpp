#include "os/paths.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <zui/base/text.hpp>

#include "os/windows.hpp"

namespace zui::os {
namespace {

bool starts_with_drive(std::string_view path) {
  return path.size() >= 2 && path[1] == ':' && lower_case(path[0]) >= 'a' &&
         lower_case(path[0]) <= 'z';
}

/// "NUL" is a device in every folder, and so is "nul .txt".
bool names_device(std::string_view name) {
  const std::string stem = lower_case(trimmed(name.substr(0, name.find('.'))));
  constexpr std::array<std::string_view, 6> plain{"con", "prn", "aux", "nul", "conin$", "conout$"};
  if (std::ranges::count(plain, stem) > 0) return true;
  if (!stem.starts_with("com") && !stem.starts_with("lpt")) return false;
  const std::string number = stem.substr(3);
  return (number.size() == 1 && number[0] >= '1' && number[0] <= '9') || number == "\xC2\xB9" ||
         number == "\xC2\xB2" || number == "\xC2\xB3";
}

DWORD attributes_of(const std::wstring& native) {
  return is_device(native) ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(native.c_str());
}

/// With no links or short names, and in the case that it has on the disk.
std::string real_path(const Handle& file, const std::wstring& native) {
  std::wstring real(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) + 1, L'\0');
  const DWORD length =
      GetFinalPathNameByHandleW(file.get(), real.data(), static_cast<DWORD>(real.size()), 0);
  // Some RAM disks and virtual drives cannot say.
  const bool known = length > 0 && length < real.size();
  return normal_path(to_utf8(known ? real.substr(0, length) : native));
}

std::optional<BY_HANDLE_FILE_INFORMATION> information_of(Path path) {
  BY_HANDLE_FILE_INFORMATION facts{};
  const Handle file = open_existing(native_path(path));
  if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return std::nullopt;
  return facts;
}

}  // namespace

std::string with_slashes(Path path) {
  std::string text(path);
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("//?/UNC/")) return text.erase(2, 6);
  if (text.starts_with("//?/") && starts_with_drive(text.substr(4, 2))) return text.erase(0, 4);
  return text;
}

std::size_t root_length(Path path) {
  if (starts_with_drive(path)) return path.substr(2).starts_with('/') ? 3 : 2;
  if (!path.starts_with("//")) return path.starts_with('/') ? 1 : 0;
  const std::size_t share = path.find('/', 2);
  const std::size_t end = share == Path::npos ? share : path.find('/', share + 1);
  return end == Path::npos ? path.size() : end + 1;
}

std::string usable_name(std::string_view name) {
  std::string usable(name);
  const auto forbidden = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view(R"(<>:"/\|?*)").find(c) != std::string_view::npos;
  };
  std::ranges::replace_if(usable, forbidden, '_');
  // Windows would drop these.
  if (usable.ends_with('.') || usable.ends_with(' ')) usable.back() = '_';
  return names_device(usable) ? '_' + usable : usable;
}

Result<std::string> absolute_path(Path path) {
  const std::wstring native = native_path(path);
  if (native.empty()) return fail("this is not a valid path");
  if (is_device(native)) return fail("this is a device, not a file");
  const std::string full = to_utf8(native);
  const std::wstring above = native_path(normal_path(folder_of(full)));
  const Handle folder = open_existing(above);
  if (!folder) return failure(last_error());
  if ((attributes_of(above) & FILE_ATTRIBUTE_DIRECTORY) == 0) {
    return failure(make_error_code(std::errc::not_a_directory));
  }
  return join_path(real_path(folder, above), file_name_of(full));
}

Result<std::string> follow_links(Path path) {
  const std::wstring native = native_path(path);
  const Handle file = open_existing(native);
  return file ? real_path(file, native) : absolute_path(path);
}

bool name_is_taken(Path path) {
  return attributes_of(native_path(path)) != INVALID_FILE_ATTRIBUTES;
}

bool same_file(Path a, Path b) {
  const auto first = information_of(a);
  const auto second = information_of(b);
  if (!first || !second || (first->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return false;
  // Some network drives give every file the number 0.
  if (first->nFileIndexHigh == 0 && first->nFileIndexLow == 0)
    return follow_links(a).value_or("a") == follow_links(b).value_or("b");
  return first->dwVolumeSerialNumber == second->dwVolumeSerialNumber &&
         first->nFileIndexHigh == second->nFileIndexHigh &&
         first->nFileIndexLow == second->nFileIndexLow;
}

tl::expected<PathKind, std::error_code> kind_of(Path path) {
  const std::wstring native = native_path(path);
  if (is_device(native)) return PathKind::Special;
  const Handle file = open_existing(native);
  if (!file) {
    const std::error_code error = last_error();
    if (error == make_error_code(std::errc::no_such_file_or_directory)) return PathKind::Missing;
    return tl::unexpected(error);
  }
  if (GetFileType(file.get()) != FILE_TYPE_DISK) return PathKind::Special;
  return (attributes_of(native) & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PathKind::Folder
                                                                 : PathKind::File;
}

tl::expected<std::vector<FolderEntry>, std::error_code> list_folder(Path folder) {
  std::wstring pattern = native_path(folder);
  if (pattern.empty() || is_device(pattern) || kind_of(folder) == PathKind::File) {
    return tl::unexpected(make_error_code(std::errc::not_a_directory));
  }
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  std::vector<FolderEntry> entries;
  WIN32_FIND_DATAW found{};
  HANDLE first = FindFirstFileW(pattern.c_str(), &found);
  if (first == INVALID_HANDLE_VALUE) {
    // An empty drive has not even ".".
    if (GetLastError() == ERROR_FILE_NOT_FOUND) return entries;
    return tl::unexpected(last_error());
  }
  const std::unique_ptr<void, decltype(&FindClose)> search(first, FindClose);
  do {
    const std::string name = to_utf8(found.cFileName);
    if (name == "." || name == "..") continue;
    entries.push_back(
        {name, (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
         name.starts_with('.') || (found.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) != 0});
  } while (FindNextFileW(first, &found) != 0);
  if (GetLastError() != ERROR_NO_MORE_FILES) return tl::unexpected(last_error());
  return entries;
}

std::vector<std::string> drives() {
  std::vector<std::string> names;
  char letter = 'A';
  for (DWORD mask = GetLogicalDrives(); mask != 0; mask >>= 1U, ++letter) {
    if ((mask & 1U) != 0) names.push_back({letter, ':'});
  }
  return names;
}

std::error_code create_folders(Path folder) {
  const std::string full = normal_path(to_utf8(native_path(folder)));
  if (full.empty()) return make_error_code(std::errc::invalid_argument);
  const auto kind = kind_of(full);
  if (kind == PathKind::Folder) return {};
  if (!kind) return kind.error();
  if (*kind != PathKind::Missing) return make_error_code(std::errc::not_a_directory);
  if (is_root(full)) return make_error_code(std::errc::no_such_file_or_directory);
  if (const std::error_code error = create_folders(folder_of(full))) return error;
  const bool made = CreateDirectoryW(native_path(full).c_str(), nullptr) != 0;
  return made || GetLastError() == ERROR_ALREADY_EXISTS ? std::error_code() : last_error();
}

std::error_code rename_file(Path from, Path to) {
  const std::wstring source = native_path(from);
  const std::wstring target = native_path(to);
  const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  return MoveFileExW(source.c_str(), target.c_str(), flags) != 0 ? std::error_code() : last_error();
}

void remove_file(Path path) {
  const std::wstring native = native_path(path);
  if (!is_device(native) && DeleteFileW(native.c_str()) == 0) RemoveDirectoryW(native.c_str());
}

void remove_folder(Path folder) {
  const DWORD kind = attributes_of(native_path(folder)) &
                     (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
  if (kind == FILE_ATTRIBUTE_DIRECTORY) {
    for (const FolderEntry& entry : list_folder(folder).value_or(std::vector<FolderEntry>())) {
      // Windows takes a name such as ".. " for another one.
      if (usable_name(entry.name) == entry.name) remove_folder(join_path(folder, entry.name));
    }
  }
  remove_file(folder);
}

std::string working_folder() {
  const std::wstring folder = native_path(".");
  return folder.empty() ? home_folder() : normal_path(to_utf8(folder));
}

}  // namespace zui::os
