#pragma once

#include <optional>
#include <string_view>

#include "json.hpp"

namespace zui::gltf::detail {

/// What an animation channel drives in a node, whether it says so plainly or by a pointer.
struct NodeTarget {
  /// A pointer's is not checked against the count of nodes.
  std::size_t node = 0;
  /// Such as "rotation" or, from a pointer, "weights/2". It lasts as long as the channel.
  std::string_view path{};
};

/// Nothing for a channel that drives no node.
std::optional<NodeTarget> node_target_of(const Json& channel);

}  // namespace zui::gltf::detail
