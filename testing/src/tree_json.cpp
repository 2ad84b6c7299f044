#include <array>

#include <zui/testing/detail/tree_json.hpp>
#include <zui/testing/json_writer.hpp>

namespace zui::testing {
namespace {

void write_node(JsonWriter& json, const SemanticNode& node) {
  json.object([&] {
    json.field("role", to_string(node.role));
    json.field("name", node.name);
    json.field("value", node.value);
    json.field("rect", std::array{node.rect.x, node.rect.y, node.rect.width, node.rect.height});
    json.field("focused", node.focused);
    if (node.disabled) json.field("disabled", true);
    if (node.checked) json.field("checked", node.checked);
    if (node.selected) json.field("selected", node.selected);
    if (node.expanded) json.field("expanded", node.expanded);
    json.key("children").array([&] {
      for (const SemanticNode& child : node.children) write_node(json, child);
    });
  });
}

}  // namespace

std::string tree_json(const SemanticNode& root) {
  JsonWriter json;
  write_node(json, root);
  return json.text();
}

}  // namespace zui::testing
