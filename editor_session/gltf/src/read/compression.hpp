#pragma once

// Each decoder throws a Fault when its data is bad, or when the build lacks its library.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "accessors.hpp"

namespace zui::gltf::detail {

constexpr bool has_draco = ZUI_GLTF_DRACO;

/// Whether this build reads that one of the two meshopt extensions.
bool can_decode_meshopt(std::string_view name);
/// Throws a Fault that says what the build lacks, unless it does.
void require_meshopt(std::string_view name, const Json& extension);

// The next three are for an extension that the build reads.

/// The `length` bytes of a buffer view, from its extension's object and compressed bytes.
std::string decode_meshopt(const Json& extension, std::string_view bytes, std::size_t length);
/// The same before its filter is applied, which encode_meshopt() takes back without loss.
std::string decode_meshopt_stream(const Json& extension, std::string_view bytes,
                                  std::size_t length);
std::string encode_meshopt(std::string_view name, const Json& extension, std::string_view elements);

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
