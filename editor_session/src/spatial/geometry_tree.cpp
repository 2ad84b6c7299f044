#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

#include <zui/editor_session/detail/geometry_tree.hpp>

namespace zui::detail {
namespace {

constexpr std::size_t leaf_size = 12;
constexpr unsigned axis_bits = 10;
constexpr unsigned cells = 1U << axis_bits;
/// A key has the element's place on a Z-order curve above this bit, and its number below.
constexpr unsigned code_shift = 32;

std::size_t corners_of(Topology topology) {
  if (topology == Topology::Triangles) return 3;
  return topology == Topology::Lines ? 2 : 1;
}

/// Puts two zero bits after each bit of the cell that `position`, from 0 to `cells`, lies in.
std::uint64_t spread_cell(float position) {
  std::uint64_t bits = position > 0 ? static_cast<unsigned>(std::min(position, cells - 1.0F)) : 0;
  bits = (bits | bits << 16U) & 0x030000FFU;
  bits = (bits | bits << 8U) & 0x0300F00FU;
  bits = (bits | bits << 4U) & 0x030C30C3U;
  return (bits | bits << 2U) & 0x09249249U;
}

std::vector<std::uint64_t> keys_of(const Geometry& geometry, std::size_t corners) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const glm::vec3& position : geometry.positions) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  const glm::vec3 size = high - low;
  const float scale = cells / std::max({size.x, size.y, size.z});
  std::vector<std::uint64_t> keys(geometry.indices.size() / corners);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const glm::vec3 at = (geometry.positions[geometry.indices[i * corners]] - low) * scale;
    const std::uint64_t code =
        spread_cell(at.x) << 2U | spread_cell(at.y) << 1U | spread_cell(at.z);
    keys[i] = code << code_shift | i;
  }
  return keys;
}

void sort_by_code(std::vector<std::uint64_t>& keys) {
  if (keys.size() < cells) {
    std::ranges::sort(keys);
    return;
  }
  std::vector<std::uint64_t> sorted(keys.size());
  for (unsigned shift = code_shift; shift < code_shift + 3 * axis_bits; shift += axis_bits) {
    std::array<std::size_t, cells> starts{};
    for (const std::uint64_t key : keys) ++starts[(key >> shift) % cells];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const std::uint64_t key : keys) sorted[starts[(key >> shift) % cells]++] = key;
    keys.swap(sorted);
  }
}

/// Where the highest bit that differs among the codes turns on, or else the middle.
std::size_t split_of(std::span<const std::uint64_t> keys) {
  const std::uint64_t bit = std::bit_floor(keys.front() ^ keys.back());
  if (bit >> code_shift == 0) return keys.size() / 2;
  const auto split =
      std::ranges::partition_point(keys, [bit](std::uint64_t key) { return (key & bit) == 0; });
  return static_cast<std::size_t>(split - keys.begin());
}

}  // namespace

GeometryTree::GeometryTree(const Geometry& geometry) : corners_(corners_of(geometry.topology)) {
  std::vector<std::uint64_t> keys = keys_of(geometry, corners_);
  if (keys.empty()) return;
  sort_by_code(keys);
  order_.reserve(keys.size());
  build(geometry, keys);
  nodes_.shrink_to_fit();
}

// Each level uses up a bit of the code or halves the keys, so this goes at most 62 deep.
std::uint32_t GeometryTree::build(const Geometry& geometry, std::span<const std::uint64_t> keys) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  if (keys.size() > leaf_size) {
    const std::size_t split = split_of(keys);
    const std::uint32_t first = build(geometry, keys.first(split));
    const std::uint32_t second = build(geometry, keys.subspan(split));
    nodes_[index] = {glm::min(nodes_[first].min, nodes_[second].min),
                     glm::max(nodes_[first].max, nodes_[second].max), second, 0};
    return index;
  }
  constexpr float most = std::numeric_limits<float>::max();
  Node leaf{glm::vec3(most), glm::vec3(-most), static_cast<std::uint32_t>(order_.size()),
            static_cast<std::uint32_t>(keys.size())};
  for (const std::uint64_t key : keys) {
    const auto element = static_cast<std::uint32_t>(key);
    order_.push_back(element);
    for (std::size_t i = 0; i < corners_; ++i) {
      const glm::vec3& corner = geometry.positions[geometry.indices[element * corners_ + i]];
      leaf.min = glm::min(leaf.min, corner);
      leaf.max = glm::max(leaf.max, corner);
    }
  }
  nodes_[index] = leaf;
  return index;
}

void GeometryTree::search(const Geometry& geometry, const double& limit,
                          FunctionRef<double(const Bounds&)> least,
                          FunctionRef<void(std::span<const std::uint32_t>)> visit) const {
  struct Waiting {
    std::uint32_t node;
    double cost;
  };
  const auto wait_for = [&](std::uint32_t node) {
    return Waiting{node, least({nodes_[node].min, nodes_[node].max})};
  };
  std::array<Waiting, 64> stack{};
  std::size_t size = 0;
  if (!nodes_.empty()) stack[size++] = wait_for(0);
  while (size > 0) {
    const Waiting next = stack[--size];
    if (!(next.cost <= limit)) continue;
    const Node& node = nodes_[next.node];
    if (node.count == 0) {
      const Waiting first = wait_for(next.node + 1);
      const Waiting second = wait_for(node.first);
      stack[size++] = first.cost < second.cost ? second : first;
      stack[size++] = first.cost < second.cost ? first : second;
      continue;
    }
    for (const std::uint32_t element : std::span(order_).subspan(node.first, node.count)) {
      visit(std::span(geometry.indices).subspan(element * corners_, corners_));
    }
  }
}

const GeometryTree& GeometryTrees::of(const std::shared_ptr<const Geometry>& geometry) {
  auto found = entries_.find(geometry.get());
  if (found == entries_.end() || found->second.geometry.expired()) {
    found =
        entries_.insert_or_assign(geometry.get(), Entry{geometry, GeometryTree(*geometry)}).first;
  }
  return found->second.tree;
}

void GeometryTrees::prune() {
  std::erase_if(entries_, [](const auto& entry) { return entry.second.geometry.expired(); });
}

}  // namespace zui::detail
