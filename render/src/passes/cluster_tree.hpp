#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <zui/base/trs.hpp>

#include "gpu/vulkan.hpp"
#include "passes/lens.hpp"

namespace zui::render {

/// Boxes around consecutive members of a group, and boxes around those, so that culling can take
/// or leave thousands at once.
class ClusterTree {
 public:
  /// How many members a cluster has, and how many clusters a region has.
  static constexpr std::uint32_t fan_out = 64;

  struct Member {
    glm::dvec3 center{0};
    float radius = 0;
    std::uint32_t slot = 0;
  };

  /// Reorders members so that each cluster, and each region, lies close together.
  static void arrange(std::span<Member> members);

  /// Measures the clusters in `changed` again. They ascend, and may lie past the end.
  void refit(std::span<const Member> members, std::span<const std::uint32_t> changed);

  /// Calls `visit(first, count)`, in order, for members that may show. Returns how many boxes and
  /// spheres it tested.
  template <class Visit>
  std::size_t cull(std::span<const Member> members, const Lens& lens, Visit visit) const {
    std::size_t tests = 0;
    // Whether the box is cut by the view's edge, so that what it holds must be looked at.
    const auto cut = [&](const Bounds& box, std::uint32_t first, std::uint32_t count) {
      ++tests;
      const Lens::Sight sight = lens.sight_of(box);
      if (sight == Lens::Sight::All) visit(first, std::min(count, count_of(members) - first));
      return sight == Lens::Sight::Some;
    };
    for (std::uint32_t region = 0; region < regions_.size(); ++region) {
      if (!cut(regions_[region], region * fan_out * fan_out, fan_out * fan_out)) continue;
      for (std::uint32_t cluster = region * fan_out; cluster < end_of(region, clusters_);
           ++cluster) {
        if (!cut(clusters_[cluster], cluster * fan_out, fan_out)) continue;
        for (std::uint32_t index = cluster * fan_out; index < end_of(cluster, members); ++index) {
          ++tests;
          if (lens.sees(members[index].center, members[index].radius)) visit(index, 1U);
        }
      }
    }
    return tests;
  }

 private:
  template <class Children>
  static std::uint32_t end_of(std::uint32_t parent, const Children& children) {
    return std::min((parent + 1) * fan_out, count_of(children));
  }

  std::vector<Bounds> clusters_;
  std::vector<Bounds> regions_;
};

}  // namespace zui::render
