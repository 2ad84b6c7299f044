// system_fonts() for a build without Fontconfig.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <zui/app/system_fonts.hpp>
#include <zui/fonts/typeface.hpp>

namespace zui {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != 0 ? value : otherwise;
}

std::vector<fs::path> font_folders() {
  const std::string home = variable("HOME", "");
  const std::string shares = variable("XDG_DATA_HOME", home + "/.local/share") + ':' +
                             variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share");
  std::vector<fs::path> folders{home + "/.fonts"};
  for (std::size_t start = 0; start < shares.size();) {
    const std::size_t end = std::min(shares.find(':', start), shares.size());
    const fs::path share = shares.substr(start, end - start);
    if (share.is_absolute()) folders.push_back(share / "fonts");
    start = end + 1;
  }
  return folders;
}

/// Only a file's name is read until a character is asked of it.
struct FontFile {
  explicit FontFile(const fs::path& file) : path(file.string()), name(file.filename().string()) {
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }

  bool is(std::string_view word) const { return name.find(word) != std::string::npos; }
  bool is_font() const {
    return name.ends_with(".ttf") || name.ends_with(".otf") || name.ends_with(".ttc") ||
           name.ends_with(".otc");
  }
  /// Plain sans-serif faces come first, and among them the shortest name is the plainest.
  auto rank() const {
    const bool styled = is("bold") || is("italic") || is("oblique") || is("light") || is("thin");
    return std::tuple(styled, !is("sans"), name.size(), std::string_view(path));
  }

  std::string path;
  std::string name;
  std::optional<Result<Typeface>> face;
};

std::vector<FontFile> list_fonts() {
  std::vector<FontFile> files;
  for (const fs::path& folder : font_folders()) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      if (FontFile file(entry->path()); file.is_font()) files.push_back(std::move(file));
    }
  }
  std::ranges::sort(files, {}, &FontFile::rank);
  return files;
}

class FolderLookup final : public FontLookup {
 public:
  std::optional<Typeface> find(FontRequest request) override {
    const std::lock_guard lock(mutex_);
    if (!files_) files_ = list_fonts();
    for (const bool emoji : {request.emoji, !request.emoji}) {
      for (FontFile& file : *files_) {
        if (file.is("emoji") != emoji) continue;
        if (!file.face) file.face = Typeface::from_file(file.path);
        if (*file.face && (*file.face)->covers(request.character)) return **file.face;
      }
    }
    return std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::optional<std::vector<FontFile>> files_;
};

}  // namespace

std::shared_ptr<FontLookup> system_fonts() { return std::make_shared<FolderLookup>(); }

}  // namespace zui
