#include "channels.hpp"

#include <charconv>

#include "extensions.hpp"
#include "fields.hpp"

namespace zui::gltf::detail {

std::optional<NodeTarget> node_target_of(const Json& channel) {
  const Json& target = object_at(channel, "target");
  if (const Json* node = optional_member(target, "node")) {
    return NodeTarget{to_size(*node), text_at(target, "path")};
  }
  const Json* extensions = target.find("extensions");
  const Json* extension = extensions ? extensions->find(pointer_extension) : nullptr;
  const Json* pointer = extension ? extension->find("pointer") : nullptr;
  const std::string* text = pointer ? pointer->as<std::string>() : nullptr;
  constexpr std::string_view prefix = "/nodes/";
  if (!text || !text->starts_with(prefix)) return std::nullopt;
  std::size_t node = 0;
  const char* end = text->data() + text->size();
  const auto [rest, error] = std::from_chars(text->data() + prefix.size(), end, node);
  if (error != std::errc() || rest == end || *rest != '/') return std::nullopt;
  return NodeTarget{node, {rest + 1, end}};
}

}  // namespace zui::gltf::detail
