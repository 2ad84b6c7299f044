#include "root_names.hpp"

#include <charconv>

#include <zui/editor_session/changes.hpp>

namespace zui::gltf::detail {
namespace {

/// 1 for a root named `stem`, its number for one named so with a number, and else 0.
std::uint64_t number_after(std::string_view stem, const Scene& scene, EntityId entity) {
  std::string_view rest = scene.name(entity);
  if (!scene.contains(entity) || scene.parent(entity) || !rest.starts_with(stem)) return 0;
  rest.remove_prefix(stem.size());
  if (!rest.starts_with(' ')) return rest.empty() ? 1 : 0;
  std::uint32_t number = 0;
  const char* const end = rest.data() + rest.size();
  return std::from_chars(rest.data() + 1, end, number).ptr == end ? number : 0;
}

}  // namespace

void RootNames::consider(const Scene& scene, EntityId entity) {
  const std::string_view name = scene.name(entity);
  for (const std::string_view stem : {name, name.substr(0, name.rfind(' '))}) {
    const auto found = highest_.find(stem);
    if (found == highest_.end()) continue;
    const std::uint64_t number = number_after(stem, scene, entity);
    if (number > found->second.number) found->second = {number, entity};
  }
}

std::string RootNames::next(const Scene& scene, const std::string& stem) {
  if (const auto changed = changed_since(scene, seen_)) {
    for (const EntityId entity : *changed) consider(scene, entity);
  } else {
    highest_.clear();
  }
  seen_ = scene.revisions();
  const auto [entry, is_new] = highest_.try_emplace(stem);
  Highest& highest = entry->second;
  if (is_new || number_after(stem, scene, highest.holder) != highest.number) {
    highest = {};
    for (const EntityId root : scene.roots()) consider(scene, root);
  }
  return highest.number == 0 ? stem : stem + ' ' + std::to_string(highest.number + 1);
}

}  // namespace zui::gltf::detail
