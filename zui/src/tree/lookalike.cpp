#include "tree/lookalike.hpp"

namespace zui::detail {
namespace {

bool same_site(const Node& a, const Node& b) {
  return a.site.file == b.site.file && a.site.line == b.site.line && a.site.column == b.site.column;
}

}  // namespace

const Node* find_lookalike(const Node& node, const Tree& before) {
  const Node* row = &node;
  const Node* list = nullptr;
  while (row->parent() != nullptr && (list = before.find(row->parent()->id)) == nullptr) {
    row = row->parent();
  }
  if (list == nullptr) return nullptr;
  const auto offset = static_cast<std::uint32_t>(&node - row);
  for (const Node* other = list + 1; list->contains(other); other += other->span) {
    if (same_site(*other, *row) && offset < other->span && same_site(other[offset], node)) {
      return other + offset;
    }
  }
  return nullptr;
}

}  // namespace zui::detail
