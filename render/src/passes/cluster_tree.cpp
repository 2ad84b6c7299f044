#include "passes/cluster_tree.hpp"

#include <bit>
#include <cmath>

namespace zui::render {
namespace {

// Judged from a sample, since a rough answer splits nearly as well.
int longest_axis(std::span<const ClusterTree::Member> members) {
  Bounds spread;
  const std::size_t step = members.size() / 61 | 1U;
  for (std::size_t at = 0; at < members.size(); at += step) spread.add(members[at].center);
  const glm::dvec3 size = spread.max - spread.min;
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

}  // namespace

// Each split is at a power of two, so no cluster or region straddles one.
void ClusterTree::arrange(std::span<Member> members) {
  if (members.size() <= fan_out) {
    std::ranges::sort(members, {}, &Member::slot);
    return;
  }
  const std::size_t half = std::bit_floor(members.size() - 1);
  const auto along = [axis = longest_axis(members)](const Member& member) {
    const double place = member.center[axis];
    return std::isnan(place) ? 0 : place;
  };
  std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {}, along);
  arrange(members.first(half));
  arrange(members.subspan(half));
}

void ClusterTree::refit(std::span<const Member> members, std::span<const std::uint32_t> changed) {
  clusters_.resize((members.size() + fan_out - 1) / fan_out);
  regions_.resize((clusters_.size() + fan_out - 1) / fan_out);
  for (const std::uint32_t cluster : changed) {
    if (cluster >= clusters_.size()) break;
    Bounds box;
    for (std::uint32_t index = cluster * fan_out; index < end_of(cluster, members); ++index) {
      const glm::dvec3 reach(members[index].radius);
      box.add(Bounds{members[index].center - reach, members[index].center + reach});
    }
    clusters_[cluster] = box;
  }
  std::uint32_t next = 0;
  for (const std::uint32_t within : changed) {
    const std::uint32_t region = within / fan_out;
    if (region < next || region >= regions_.size()) continue;
    next = region + 1;
    regions_[region] = {};
    for (std::uint32_t cluster = region * fan_out; cluster < end_of(region, clusters_); ++cluster) {
      regions_[region].add(clusters_[cluster]);
    }
  }
}

}  // namespace zui::render
