#include "session/copy_names.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <unordered_set>
#include <utility>

#include <zui/editor_session/changes.hpp>

namespace zui::detail {
namespace {

constexpr std::size_t most_stems_remembered = 64;

struct NumberedName {
  std::string_view stem;
  std::uint64_t number = 1;
};

NumberedName split_number(std::string_view name) {
  const std::size_t space = name.rfind(' ');
  if (space == std::string_view::npos) return {name};
  std::uint32_t number = 0;
  const char* const end = name.data() + name.size();
  const auto parsed = std::from_chars(name.data() + space + 1, end, number);
  if (parsed.ec != std::errc{} || parsed.ptr != end) return {name};
  return {name.substr(0, space), number};
}

}  // namespace

std::uint64_t CopyNames::read(const Scene& scene, EntityId entity) {
  const NumberedName name = split_number(scene.name(entity));
  const auto parent = std::bit_cast<std::array<char, sizeof(EntityId)>>(scene.parent(entity));
  key_.assign(parent.data(), parent.size()).append(name.stem);
  return name.number;
}

void CopyNames::consider(const Scene& scene, EntityId entity) {
  if (!scene.contains(entity)) return;
  const std::uint64_t number = read(scene, entity);
  const auto found = highest_.find(key_);
  if (found != highest_.end() && number > found->second.number) found->second = {number, entity};
}

// Afterwards, every entry that is left is right.
void CopyNames::catch_up(const Scene& scene) {
  const auto changed = changed_since(scene, seen_);
  if (!changed) highest_.clear();
  if (highest_.empty()) return;
  for (const EntityId entity : *changed) consider(scene, entity);
  std::erase_if(highest_, [&](const auto& entry) {
    const auto [number, holder] = entry.second;
    return !scene.contains(holder) || read(scene, holder) != number || key_ != entry.first;
  });
}

void CopyNames::number(Scene& scene, std::span<const EntityId> copies) {
  catch_up(scene);
  seen_ = scene.revisions();
  std::unordered_set<std::uint64_t> unread;
  for (const EntityId copy : copies) {
    if (scene.name(copy).empty()) continue;
    read(scene, copy);
    if (highest_.try_emplace(key_).second) unread.insert(scene.parent(copy).bits());
  }
  for (const std::uint64_t parent : unread) {
    for (const EntityId sibling : scene.children(to_entity(InstanceOwner{parent}))) {
      consider(scene, sibling);
    }
  }
  // The new names are learnt only if they are still there next time, so an undo loses nothing.
  const bool few = highest_.size() <= most_stems_remembered;
  auto taken = few ? highest_ : std::exchange(highest_, {});
  for (const EntityId copy : copies) {
    if (scene.name(copy).empty()) continue;
    read(scene, copy);
    const std::string stem = key_.substr(sizeof(EntityId));
    scene.set_name(copy, stem + " " + std::to_string(++taken.at(key_).number));
  }
}

}  // namespace zui::detail
