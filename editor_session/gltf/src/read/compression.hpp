#pragma once

// Each decoder throws a Fault when its data is bad, or when the build lacks its library.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "accessors.hpp"

namespace zui::gltf::detail {

constexpr bool has_draco = ZUI_GLTF_DRACO;
constexpr bool has_meshopt = ZUI_GLTF_MESHOPT;

/// The `length` bytes of a buffer view, from its extension's object and compressed bytes.
std::string decode_meshopt(const Json& extension, std::string_view bytes, std::size_t length);

struct DracoMesh {
  struct Attribute {
    std::string name;
    Elements elements;
  };

  /// Three for each triangle, or none for a point cloud.
  std::optional<Elements> indices{};
  std::vector<Attribute> attributes{};
};

DracoMesh decode_draco(const Json& primitive, const Json& extension, Accessors& accessors,
                       Job& job);

}  // namespace zui::gltf::detail
