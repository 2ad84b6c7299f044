#include "scene/scene_follower.hpp"

#include <algorithm>
#include <utility>

#include "scene/scene_data.hpp"

namespace zui::detail {

struct ScenePatch::Data {
  struct Row {
    std::uint32_t index = 0;
    Slot slot{};
    SlotRecord record{};
    Trs local{};
    NameComponent name{};
  };

  void add(const SceneData& scene, std::uint32_t slot) {
    rows.push_back(
        {slot, scene.slots[slot], scene.records[slot], scene.locals[slot], scene.names[slot]});
    if (!scene.slots[slot].maybe_sparse) return;
    for (const SparsePool& pool : scene.pools) {
      const auto found = pool.values.find(slot);
      if (found != pool.values.end()) components.emplace_back(*found);
    }
  }

  std::vector<Row> rows;
  std::vector<std::pair<std::uint32_t, std::any>> components;
  bool starts = false;
  bool completes = false;
  std::size_t size = 0;
  std::size_t node_count = 0;
  ComponentRegistry registry;
  std::shared_ptr<const SceneAssets> assets;
  SceneGridSettings grid;
  std::shared_ptr<const KeptTrees> kept_trees;
};

ScenePatch::ScenePatch() : data_(std::make_unique<Data>()) {}
ScenePatch::ScenePatch(ScenePatch&&) noexcept = default;
ScenePatch& ScenePatch::operator=(ScenePatch&&) noexcept = default;
ScenePatch::~ScenePatch() = default;

bool ScenePatch::completes() const { return data_->completes; }

void ScenePatch::apply_to(Scene& copy) && {
  const std::unique_ptr<Data> patch = std::move(data_);
  if (patch->starts) copy = Scene();
  SceneData& scene = SceneData::of(copy);
  copy.reserve_nodes(patch->node_count);
  const auto numbered = [&](std::uint32_t slot) -> std::uint32_t& {
    return scene.slot_of_node[static_cast<std::size_t>(scene.records[slot].node)];
  };
  for (Data::Row& row : patch->rows) {
    const std::uint32_t slot = row.index;
    if (slot >= scene.slots.size()) {
      scene.slots.resize(slot + 1);
      scene.records.resize(slot + 1);
      scene.locals.resize(slot + 1);
      scene.names.resize(slot + 1);
    }
    if (scene.slots[slot].generation != 0 && numbered(slot) == slot) numbered(slot) = 0;
    for (SparsePool& pool : scene.pools) pool.values.erase(slot);
    scene.slots[slot] = row.slot;
    scene.slots[slot].watched = false;
    scene.records[slot] = row.record;
    scene.locals[slot] = row.local;
    scene.names[slot] = std::move(row.name);
    if (row.slot.generation != 0) numbered(slot) = slot;
  }
  for (auto& [slot, value] : patch->components) {
    const std::type_info& type = value.type();
    scene.set_sparse(slot, type, std::move(value));
  }
  scene.size = patch->size;
  scene.registry = std::move(patch->registry);
  scene.assets = std::move(patch->assets);
  scene.grid = patch->grid;
  scene.kept_trees = std::move(patch->kept_trees);
}

ScenePatch SceneFollower::next(const Scene& scene, std::size_t slice) {
  const SceneData& data = SceneData::of(scene);
  ScenePatch result;
  ScenePatch::Data& patch = *result.data_;
  patch.starts = !log_ || data.change_log != log_;
  if (patch.starts) {
    data.change_log = log_ = std::make_shared<ChangeLog>();
    left_.reset();
  }
  ChangeLog& log = *log_;
  const std::size_t unseen = data.slots.size() - log.noted.size();
  const std::size_t waiting = log.slots.size() + unseen;
  const std::size_t count = std::min(waiting, slice + waiting - left_.value_or(waiting));
  patch.rows.reserve(count);
  while (patch.rows.size() < count && !log.slots.empty()) {
    patch.add(data, log.slots.back());
    log.noted[log.slots.back()] = false;
    log.slots.pop_back();
  }
  while (patch.rows.size() < count) {
    patch.add(data, static_cast<std::uint32_t>(log.noted.size()));
    log.noted.push_back(false);
  }
  patch.completes = count == waiting;
  left_ = patch.completes ? std::nullopt : std::optional(waiting - count);
  patch.size = data.size;
  patch.node_count = scene.node_count();
  patch.registry = data.registry;
  patch.assets = data.assets;
  patch.grid = data.grid;
  patch.kept_trees = data.kept_trees;
  return result;
}

}  // namespace zui::detail
