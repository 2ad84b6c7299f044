#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/files.hpp"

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
/// Writes a .glb file whose JSON `append_json` adds to it, in place of the one in `parts`. Throws a
/// Fault when it passes the format's 4 GiB.
void write_glb(os::FileWriter& file, FunctionRef<void()> append_json, const Container& parts);

}  // namespace zui::gltf::detail
