#include "session/highlights.hpp"

#include <utility>

namespace zui::detail {

void Highlights::assign(const Scene& scene, std::span<const EntityId> roots, EntityId active,
                        std::size_t instance_count) {
  while (writer_.size() < instance_count) writer_.push_back(Highlight::None);
  wanted_.resize(instance_count);
  const std::vector<std::uint32_t> was_lit = std::exchange(lit_, {});
  for (const std::uint32_t instance : was_lit) wanted_[instance] = Highlight::None;
  for (const EntityId root : roots) want(scene, root, Highlight::Selected);
  if (active) want(scene, active, Highlight::Active);
  write(was_lit);
  write(lit_);
}

void Highlights::want(const Scene& scene, EntityId root, Highlight highlight) {
  for (const EntityId entity : scene.subtree(root)) {
    const std::uint32_t instance = entity.index - 1;
    if (instance >= wanted_.size()) continue;
    if (wanted_[instance] == Highlight::None) lit_.push_back(instance);
    wanted_[instance] = highlight;
  }
}

void Highlights::write(std::span<const std::uint32_t> instances) {
  for (const std::uint32_t instance : instances) {
    if (writer_[instance] != wanted_[instance]) writer_.edit(instance) = wanted_[instance];
  }
}

}  // namespace zui::detail
