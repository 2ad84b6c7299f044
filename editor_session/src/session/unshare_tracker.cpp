#include "session/unshare_tracker.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <zui/editor_session/visibility.hpp>

#include "scene/scene_data.hpp"

namespace zui::detail {
namespace {

using Member = SharedTrees::Member;

class WithKeptTrees final : public Operation {
 public:
  WithKeptTrees(std::unique_ptr<Operation> operation, KeptTrees changes, std::size_t bytes)
      : operation_(std::move(operation)), other_(std::move(changes)), bytes_(bytes) {}

  Result<> apply(Scene& scene) override {
    return operation_->apply(scene).map([&] { trade(scene); });
  }
  void revert(Scene& scene) override {
    trade(scene);
    operation_->revert(scene);
  }
  std::size_t bytes() const override { return operation_->bytes() + bytes_; }

  /// A save on another thread may be reading the old map.
  void trade(Scene& scene) {
    std::shared_ptr<const KeptTrees>& kept = SceneData::of(scene).kept_trees;
    KeptTrees next = kept ? *kept : KeptTrees();
    for (auto& [root, values] : other_) std::swap(next[root], values);
    kept = std::make_shared<const KeptTrees>(std::move(next));
  }

 private:
  std::unique_ptr<Operation> operation_;
  KeptTrees other_;
  std::size_t bytes_;
};

void copy_values(const Scene& scene, EntityId entity, Scene& kept) {
  const EntityId copy = kept.create({.name = std::string(scene.name(entity)),
                                     .local = scene.local(entity),
                                     .mesh = scene.mesh(entity),
                                     .node = scene.node(entity)});
  for (const SparsePool& pool : SceneData::of(scene).pools) {
    const auto found = pool.values.find(entity.index);
    if (found != pool.values.end()) kept.set_component(copy, *pool.type, found->second);
  }
}

template <class T>
bool same_or_absent(const T* a, const T* b) {
  return a && b ? *a == *b : a == b;
}

/// Going into a parent and out again may round a transform.
bool is_as_kept(const Scene& scene, const Scene& kept, NodeNumber node) {
  const EntityId now = scene.find(node);
  const EntityId was = kept.find(node);
  const glm::dmat4 a = to_matrix(scene.local(now));
  const glm::dmat4 b = to_matrix(kept.local(was));
  for (int column = 0; column < 4; ++column) {
    if (glm::distance(a[column], b[column]) > 1e-9 * glm::length(b[column])) return false;
  }
  return scene.name(now) == kept.name(was) && scene.mesh(now) == kept.mesh(was) &&
         !scene.get<InvisibleComponent>(now) == !kept.get<InvisibleComponent>(was) &&
         same_or_absent(scene.get<LightComponent>(now), kept.get<LightComponent>(was)) &&
         same_or_absent(scene.get<CameraComponent>(now), kept.get<CameraComponent>(was)) &&
         scene.component_texts(now) == kept.component_texts(was);
}

}  // namespace

UnshareTracker::UnshareTracker(const Scene& scene) {
  std::unordered_set<const SharedTrees*> seen;
  for (const EntityId root : scene.with<SharedComponent>()) {
    const std::shared_ptr<const SharedTrees>& trees = scene.get<SharedComponent>(root)->trees;
    if (!trees || trees->members.empty() || !seen.insert(trees.get()).second) continue;
    if (has_same_shape(scene, *trees)) shared_.push_back(trees);
  }
}

std::unique_ptr<Operation> UnshareTracker::follow(Scene& scene,
                                                  std::unique_ptr<Operation> operation) {
  const auto structure = scene.revisions().structure;
  if (std::exchange(structure_, structure) == structure) return operation;
  KeptTrees changes;
  const auto keep = [&](const SharedTrees& trees, const std::shared_ptr<const Scene>& values) {
    for (const auto& [node, parent] : trees.members) {
      if (parent == NodeNumber::None) changes[node] = values;
    }
  };
  std::vector<const SharedTrees*> parted;
  for (const auto& trees : shared_) {
    const Scene* kept = kept_for_others(scene, trees->members.front().node);
    if (!has_same_shape(scene, *trees)) {
      if (!kept) parted.push_back(trees.get());
    } else if (kept && std::ranges::all_of(trees->members, [&](const Member& member) {
                 return is_as_kept(scene, *kept, member.node);
               })) {
      keep(*trees, nullptr);
    }
  }
  std::size_t bytes = 0;
  if (!parted.empty()) {
    operation->revert(scene);
    scene.update();
    const auto values = std::make_shared<Scene>(scene.registry());
    for (const SharedTrees* trees : parted) {
      for (const Member& member : trees->members) {
        copy_values(scene, scene.find(member.node), *values);
      }
      keep(*trees, values);
    }
    operation->apply(scene);
    constexpr std::size_t entity_bytes = 200;
    bytes = values->size() * entity_bytes + values->node_count() * sizeof(std::uint32_t);
  }
  if (changes.empty()) return operation;
  auto both = std::make_unique<WithKeptTrees>(std::move(operation), std::move(changes), bytes);
  both->trade(scene);
  return both;
}

}  // namespace zui::detail
