#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include <zui/base/text.hpp>
#include <zui/testing/detail/reference_file.hpp>
#include <zui/testing/references.hpp>

#include "os/files.hpp"
#include "words.hpp"

namespace zui::testing {
namespace {

Result<> write_whole(const std::string& path, std::string_view bytes) {
  const std::error_code error = os::create_folders(os::folder_of(path) + '.');
  if (error) return fail("cannot write " + path + ": " + error.message());
  const Result<os::FileStamp> written = os::replace_file(path, bytes);
  return written ? Result<>() : fail("cannot write " + path + ": " + written.error().message);
}

/// Editors and version control may add a byte order mark, carriage returns or a last newline.
std::vector<std::string_view> lines_of(std::string_view text) {
  text = os::utf8_text(text).value_or(text);
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string marked(std::span<const std::string_view> lines, char mark) {
  constexpr std::size_t shown = 20;
  std::string text;
  for (const std::string_view line : lines.first(std::min(lines.size(), shown))) {
    text += std::string{'\n', mark, ' '}.append(line);
  }
  if (lines.size() > shown) text += "\n  and " + std::to_string(lines.size() - shown) + " more";
  return text;
}

Result<> compare_lines(std::span<const std::string_view> expected,
                       std::span<const std::string_view> actual, const std::string& path) {
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
  expected = expected.subspan(same);
  actual = actual.subspan(same);
  while (!expected.empty() && !actual.empty() && expected.back() == actual.back()) {
    expected = expected.first(expected.size() - 1);
    actual = actual.first(actual.size() - 1);
  }
  if (expected.empty() && actual.empty()) return {};
  return fail(path + ':' + std::to_string(same + 1) + ": the text differs (- expected, + actual)" +
              marked(expected, '-') + marked(actual, '+'));
}

}  // namespace

bool update_requested() {
  const char* value = std::getenv("ZUI_UPDATE_REFERENCES");
  return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

Result<> match_text(std::string_view text, const References& references, std::string_view name) {
  const Result<ReferenceFile> file = ReferenceFile::locate(references, name, "txt");
  if (!file) return fail(file.error());
  file->withdraw("actual");
  Result<> matched = file->read().and_then([&](const std::string& expected) {
    return compare_lines(lines_of(expected), lines_of(text), file->path());
  });
  if (matched) return matched;
  if (references.update) return file->write(text);
  return fail(matched.error().message + file->leave("actual", text));
}

Result<ReferenceFile> ReferenceFile::locate(const References& references, std::string_view name,
                                            std::string_view extension) {
  if (os::file_name_of(name).empty() || os::leaves_folder(name) ||
      name.find('\0') != std::string_view::npos ||
      ('/' + os::with_slashes(name) + '/').find("/../") != std::string::npos) {
    return fail(detail::excerpt(name) + " does not name a file within " + references.folder);
  }
  ReferenceFile file;
  file.extension_ = '.' + std::string(extension);
  file.path_ = os::join_path(references.folder, name) + file.extension_;
  file.failure_stem_ = os::join_path(references.failure_folder, name) + '.';
  return file;
}

Result<std::string> ReferenceFile::read() const {
  if (!os::name_is_taken(path_)) {
    return fail("the reference " + path_ + " is missing; ZUI_UPDATE_REFERENCES=1 writes it");
  }
  return os::read_file(path_).map_error(
      [&](const Error& error) { return Error{"cannot read " + path_ + ": " + error.message}; });
}

Result<> ReferenceFile::write(std::string_view bytes) const { return write_whole(path_, bytes); }

std::string ReferenceFile::leave(std::string_view kind, std::string_view bytes) const {
  const std::string path = failure_stem_ + std::string(kind) + extension_;
  const Result<> written = write_whole(path, bytes);
  return '\n' + std::string(kind) + ": " + (written ? path : written.error().message);
}

void ReferenceFile::withdraw(std::string_view kind) const {
  os::remove_file(failure_stem_ + std::string(kind) + extension_);
}

}  // namespace zui::testing
