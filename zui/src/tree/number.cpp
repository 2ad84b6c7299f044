#include "tree/number.hpp"

namespace zui::detail {
namespace {

std::string_view write(const Arena& bytes, Span stored, std::string& buffer) {
  offer_texts(bytes, stored, [&](std::string_view whole) {
    buffer = whole;
    return true;
  });
  return buffer;
}

}  // namespace

std::string_view text_of(const Tree& tree, const Node& node, std::string& buffer) {
  if (node.has(Flag::Number)) return write(tree.bytes, node.text, buffer);
  return tree.bytes.view(node.text);
}

std::string_view value_of(const Tree& tree, const Node& node, std::string& buffer) {
  if (node.has(Flag::NumberValue)) return write(tree.bytes, node.value, buffer);
  return tree.bytes.view(node.value);
}

}  // namespace zui::detail
