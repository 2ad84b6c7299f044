#include "settings_file.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>
#include <random>

namespace editor {

using namespace zui;

namespace {

constexpr std::string_view format_name = "zui-editor-settings";
constexpr int format_version = 1;

/// Zero for a file that is not one of these.
int read_version(std::ifstream& file, const std::string& path) {
  constexpr std::uintmax_t largest = std::uintmax_t{256} << 20U;
  std::error_code error;
  if (std::filesystem::file_size(path, error) > largest || error) return 0;
  file.open(path);
  std::string name;
  int version = 0;
  file >> name >> version;
  return name.ends_with(format_name) ? version : 0;
}

}  // namespace

std::istringstream SettingsFile::read() const {
  std::ifstream file;
  std::ostringstream text;
  if (read_version(file, path) == format_version) text << file.rdbuf();
  return std::istringstream(text.str());
}

std::ostringstream SettingsFile::blank() {
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::max_digits10);
  return text;
}

Result<> SettingsFile::write(const std::ostringstream& text) const {
  if (std::ifstream old; read_version(old, path) > format_version) {
    return fail(path + " is from a newer version, so it is left as it is");
  }
  std::error_code error;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
  const std::string temporary = path + '.' + std::to_string(std::random_device()());
  std::ofstream file(temporary);
  file << format_name << ' ' << format_version << '\n' << text.str();
  file.close();
  if (file) {
    std::filesystem::rename(temporary, path, error);
  } else {
    error.assign(errno, std::generic_category());
  }
  if (!error) return {};
  std::error_code ignored;
  std::filesystem::remove(temporary, ignored);
  return fail("cannot write " + path + ": " + error.message());
}

}  // namespace editor
