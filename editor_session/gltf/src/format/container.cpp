#include "container.hpp"

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "fields.hpp"
#include "os/text.hpp"

namespace zui::gltf::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

constexpr std::string_view glb_magic = "glTF";
constexpr std::string_view json_type = "JSON";
constexpr std::string_view buffer_type{"BIN\0", 4};
constexpr std::size_t header_size = 12;
constexpr std::size_t chunk_header_size = 8;

std::uint32_t read_word(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

void append_word(std::string& bytes, std::size_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

std::string chunk_header(std::string_view type, std::size_t size) {
  std::string bytes;
  append_word(bytes, padded(size));
  return bytes.append(type);
}

void pad(os::FileWriter& file, char padding) {
  file.append(std::string(padded(file.size()) - file.size(), padding));
}

/// Takes the first chunk off `rest`, if it has this type.
std::optional<std::string_view> take_chunk(std::string_view& rest, std::string_view type) {
  if (rest.size() < chunk_header_size || rest.substr(4, 4) != type) return std::nullopt;
  const std::size_t length = read_word(rest, 0);
  rest.remove_prefix(chunk_header_size);
  if (length > rest.size()) {
    refuse(
        fmt::format("the file is truncated: a chunk of {} bytes has only {}", length, rest.size()));
  }
  const std::string_view data = rest.substr(0, length);
  rest.remove_prefix(length);
  return data;
}

Container split_glb(std::string_view bytes) {
  if (bytes.size() < header_size) refuse("the file is truncated: its header stops short");
  if (const std::uint32_t version = read_word(bytes, 4); version != 2) {
    refuse(fmt::format("this is binary glTF version {}; only version 2 can be read", version));
  }
  const std::size_t length = read_word(bytes, 8);
  if (length > bytes.size()) {
    refuse(fmt::format("the file is truncated: it has {} of its {} bytes", bytes.size(), length));
  }
  std::string_view rest =
      bytes.substr(header_size, length < header_size ? 0 : length - header_size);
  std::optional<std::string_view> json = take_chunk(rest, json_type);
  if (!json) refuse("the file is damaged: it does not start with a JSON chunk");
  // Some exporters pad the JSON with zeros rather than spaces.
  while (json->ends_with('\0')) json->remove_suffix(1);
  const std::optional<std::string_view> buffer = take_chunk(rest, buffer_type);
  return {true, *json, buffer, rest.size() < chunk_header_size ? std::string_view() : rest};
}

}  // namespace

Container split_container(std::string_view bytes) {
  if (bytes.starts_with(glb_magic)) return split_glb(bytes);
  const Result<std::string_view> text = os::utf8_text(bytes);
  if (!text) refuse(text.error().message);
  bytes = *text;
  const auto first = bytes.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) refuse("the file is empty");
  if (glb_magic.starts_with(bytes)) refuse("the file is truncated: its header stops short");
  if (bytes.starts_with("version https://git-lfs")) {
    refuse("this is a Git LFS pointer, not a glTF file: run \"git lfs pull\"");
  }
  if (bytes[first] != '{') refuse("this is not a glTF file: it is neither a JSON object nor GLB");
  return {.json = bytes};
}

void write_glb(os::FileWriter& file, FunctionRef<void()> append_json, const Container& parts) {
  // The headers hold lengths, so they are filled in once the JSON is written.
  constexpr std::size_t json_start = header_size + chunk_header_size;
  file.append(std::string(json_start, '\0'));
  append_json();
  pad(file, ' ');
  const std::size_t length = file.size() +
                             (parts.buffer ? chunk_header_size + padded(parts.buffer->size()) : 0) +
                             parts.other_chunks.size();
  if (length > std::numeric_limits<std::uint32_t>::max()) {
    refuse("a .glb file holds at most 4 GiB: save it as .gltf");
  }
  std::string header(glb_magic);
  append_word(header, 2);
  append_word(header, length);
  file.write_at(0, header + chunk_header(json_type, file.size() - json_start));
  if (parts.buffer) {
    file.append(chunk_header(buffer_type, parts.buffer->size()));
    file.append(*parts.buffer);
    pad(file, '\0');
  }
  file.append(parts.other_chunks);
}

}  // namespace zui::gltf::detail
