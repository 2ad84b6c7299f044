#include "uri.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <fmt/core.h>

#include <zui/base/text.hpp>

#include "os/paths.hpp"
#include "os/text.hpp"

namespace zui::gltf::detail {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view letters_and_digits = base64_digits.substr(0, 62);

constexpr std::uint8_t skipped = 64;
constexpr std::uint8_t invalid = 65;
constexpr auto base64_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(invalid);
  for (std::uint8_t i = 0; i < 64; ++i) values[static_cast<unsigned char>(base64_digits[i])] = i;
  values['-'] = 62;
  values['_'] = 63;
  for (const char c : std::string_view("= \t\r\n")) values[static_cast<unsigned char>(c)] = skipped;
  return values;
}();

std::optional<std::string> decode_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    const std::uint8_t value = base64_values[static_cast<unsigned char>(c)];
    if (value == invalid) return std::nullopt;
    if (value == skipped) continue;
    bits = bits << 6U | value;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

bool starts_ignoring_case(std::string_view text, std::string_view start) {
  return lower_case(text.substr(0, start.size())) == start;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return starts_ignoring_case(uri, "data:"); }

std::optional<std::string> decode_data_uri(std::string_view uri) {
  const auto comma = uri.find(',');
  if (comma == none) return std::nullopt;
  const std::string_view header = uri.substr(0, comma);
  const std::string_view data = uri.substr(comma + 1);
  if (lower_case(header.substr(header.rfind(';') + 1)) != "base64") {
    return os::decode_percents(data);
  }
  return data.find('%') == none ? decode_base64(data) : decode_base64(os::decode_percents(data));
}

std::string make_data_uri(std::string_view media_type, std::string_view bytes) {
  std::string uri = fmt::format("data:{};base64,", media_type);
  uri.reserve(uri.size() + bytes.size() / 3 * 4 + 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8U | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      uri += i <= count ? base64_digits[bits >> (18 - 6 * i) & 63U] : '=';
    }
  }
  return uri;
}

std::vector<std::string> paths_of_uri(std::string_view uri) {
  if (starts_ignoring_case(uri, "file:///")) {
    uri.remove_prefix(7);
  } else if (uri.starts_with("//") || uri.find("://") != none) {
    return {};
  }
  std::string with_slashes = os::decode_percents(uri);
  std::replace(with_slashes.begin(), with_slashes.end(), '\\', '/');
  // Windows would log in to that host, merely to see whether the file is there.
  if (with_slashes.starts_with("//")) return {};
  std::vector<std::string> paths{os::decode_percents(uri), std::string(uri), with_slashes};
  // The operating system would end the path at a zero byte, and so open some other file.
  std::erase_if(paths, [](const std::string& path) { return path.find('\0') != none; });
  for (std::string& path : paths) path = os::path_of_uri_path(path);
  return paths;
}

std::string uri_of_path(std::string_view path) {
  std::string uri;
  // A file on another drive has no relative path.
  if (const std::size_t root = os::root_length(path); root > 1 && !is_on_a_share(path)) {
    uri = "file:///" + std::string(path.substr(0, root));
    path.remove_prefix(root);
  }
  for (const char c : path) {
    if (letters_and_digits.find(c) != none || std::string_view("-._~/").find(c) != none) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", unsigned{static_cast<unsigned char>(c)});
    }
  }
  return uri;
}

}  // namespace zui::gltf::detail
