#include "spatial/instance_tree.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

/// Trying this many instances one by one costs too little to build a tree for.
constexpr std::size_t few_instances = 1024;

bool same_placing(const MeshInstance& a, const MeshInstance& b) {
  return a.mesh == b.mesh && a.translation == b.translation && a.basis == b.basis;
}

/// A box around the instance, with room for its basis and the corners being rounded to floats.
std::optional<Bounds> roomy_box(const MeshInstance& instance, const Bounds& mesh) {
  const glm::dmat3 basis(instance.basis);
  const glm::dmat3 sizes{glm::abs(basis[0]), glm::abs(basis[1]), glm::abs(basis[2])};
  const glm::dvec3 center = instance.translation + basis * mesh.center();
  const glm::dvec3 half = sizes * (mesh.max - mesh.center());
  const glm::dvec3 extent = glm::abs(center) + half + sizes * glm::abs(mesh.center());
  if (!(extent.x + extent.y + extent.z < 1e30)) return std::nullopt;
  const glm::dvec3 reach = half + extent * 1e-6;
  return Bounds{center - reach, center + reach};
}

}  // namespace

std::span<const std::uint32_t> InstanceTree::prepare(const SceneSnapshot& scene, Meshes among) {
  if (assets_.lock() != scene.assets) *this = {};
  assets_ = scene.assets;
  instances_ = scene.instances;
  among_ = among;
  if (!highlights_.same_as(scene.highlights)) {
    highlights_ = scene.highlights;
    list_selected();
  }
  singles_.clear();
  if (among != Meshes::Selected) {
    list_unselected_strays();
    if (singles_.size() > few_instances + slot_of_box_.size() / 32 + boundless_.size()) {
      build();
      list_unselected_strays();
    }
  }
  if (among == Meshes::Unselected) return singles_;
  for (const std::uint32_t slot : selected_) {
    if (slot < instances_.size() && instances_[slot].mesh != MeshId::None) singles_.push_back(slot);
  }
  return singles_;
}

void InstanceTree::search(const double& limit, FunctionRef<double(const Bounds&)> least,
                          FunctionRef<void(std::uint32_t)> visit) const {
  if (!tree_ || among_ == Meshes::Selected) return;
  tree_->search(boxes_, limit, least, [&](std::span<const std::uint32_t> ends) {
    const std::uint32_t slot = slot_of_box_[ends.front() / 2];
    if (!is_selected(slot) && !has_left(slot)) visit(slot);
  });
}

bool InstanceTree::is_selected(std::uint32_t slot) const {
  return slot < highlights_.size() && highlights_[slot] != Highlight::None;
}

bool InstanceTree::has_left(std::uint32_t slot) const {
  return slot >= std::min(built_.size(), instances_.size()) ||
         !same_placing(built_[slot], instances_[slot]);
}

void InstanceTree::list_selected() {
  selected_.clear();
  for (std::uint32_t slot = 0; slot < highlights_.size(); ++slot) {
    if (is_selected(slot)) selected_.push_back(slot);
  }
}

// What a drag moves is selected, so however much that is, it never causes a build.
void InstanceTree::list_unselected_strays() {
  singles_.clear();
  for (const std::uint32_t slot : boundless_) {
    if (!is_selected(slot) && !has_left(slot)) singles_.push_back(slot);
  }
  instances_.for_each_change(built_, [&](std::size_t first, std::size_t count) {
    for (auto slot = static_cast<std::uint32_t>(first); slot < first + count; ++slot) {
      if (instances_[slot].mesh == MeshId::None || is_selected(slot)) continue;
      if (has_left(slot)) singles_.push_back(slot);
    }
  });
}

void InstanceTree::build() {
  const std::shared_ptr<const SceneAssets> assets = assets_.lock();
  built_ = instances_;
  boxes_ = {.topology = Topology::Lines};
  slot_of_box_.clear();
  boundless_.clear();
  for (std::uint32_t slot = 0; slot < built_.size(); ++slot) {
    const MeshInstance& instance = built_[slot];
    if (instance.mesh == MeshId::None) continue;
    const Bounds& mesh = assets->meshes[static_cast<std::size_t>(instance.mesh)].bounds;
    if (mesh.empty()) continue;
    const std::optional<Bounds> box = roomy_box(instance, mesh);
    (box ? slot_of_box_ : boundless_).push_back(slot);
    if (!box) continue;
    for (const glm::dvec3& corner : {box->min, box->max}) {
      boxes_.indices.push_back(static_cast<std::uint32_t>(boxes_.positions.size()));
      boxes_.positions.emplace_back(corner);
    }
  }
  tree_.emplace(boxes_);
}

}  // namespace zui::detail
