#include "scenes.hpp"

namespace {

std::string word(std::size_t value) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string chunk(std::string_view type, std::string_view content, char padding) {
  const std::string padded = std::string(content) + std::string(-content.size() % 4, padding);
  return word(padded.size()) + std::string(type) + padded;
}

// Few mutations of a .glb keep its lengths right. So JSON, a NUL and a buffer are packed into one,
// which lets the fuzzer reach the accessors. Any other input is the file itself.
std::string file_for(std::string_view input) {
  const std::size_t end = input.find('\0');
  if (!input.starts_with('{') || end == std::string_view::npos) return std::string(input);
  const std::string chunks =
      chunk("JSON", input.substr(0, end), ' ') + chunk({"BIN\0", 4}, input.substr(end + 1), '\0');
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace

void zui::test::fuzz(std::string_view input) {
  const ScratchFolder folder;
  const std::string path = folder.write("input.glb", file_for(input));
  Result<gltf::Loaded> loaded = gltf::load(path, fuzz_limits);
  if (loaded) return check_loaded(*loaded, folder);
  require(loaded.error().message.starts_with(path), "a refusal names the file");
}
