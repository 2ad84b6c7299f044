#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace zui::gltf::detail {

/// The parts of a .gltf or .glb file, as views of its bytes.
struct Container {
  bool binary = false;
  std::string_view json{};
  std::optional<std::string_view> buffer{};
  /// Whole chunks of types that glTF leaves to extensions.
  std::string_view other_chunks{};
};

/// Tells the two forms apart by content. Throws a Fault for anything else.
Container split_container(std::string_view bytes);
/// The bytes of a .glb file. Throws a Fault when they pass the format's 4 GiB.
std::string join_glb(const Container& parts);
/// The same text in UTF-8, if `bytes` are UTF-16 with a byte-order mark, as Windows tools save it.
std::optional<std::string> utf8_from_utf16(std::string_view bytes);

}  // namespace zui::gltf::detail
