#include "passes/scene_mirror.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include <zui/base/detail/prefetch.hpp>

namespace zui::render {
namespace {

constexpr std::uint32_t cluster_size = ClusterTree::fan_out;
static_assert(cluster_size == 64, "a cluster's unsent members are the bits of one word");

void convert(GpuInstance& result, const MeshInstance& instance, std::uint32_t slot) {
  const SplitPosition origin(instance.translation);
  result.axes_and_high[0] = {instance.basis[0], origin.high.x};
  result.axes_and_high[1] = {instance.basis[1], origin.high.y};
  result.axes_and_high[2] = {instance.basis[2], origin.high.z};
  result.low = origin.low;
  result.token = slot + 1;
}

// Puts the member's sphere around `bounds`, as its instance places them.
void measure(InstanceGroup::Member& member, const MeshInstance& instance, const Bounds& bounds) {
  if (bounds.empty()) {
    member.center = instance.translation;
    member.radius = std::numeric_limits<float>::infinity();
    return;
  }
  const glm::dvec3 middle = bounds.center();
  const glm::dvec3 half = (bounds.max - bounds.min) * 0.5;
  double square = 0;
  const auto along = [&](double x, double y, double z) {
    const double reach = std::abs(x) * half.x + std::abs(y) * half.y + std::abs(z) * half.z;
    square += reach * reach;
    return x * middle.x + y * middle.y + z * middle.z;
  };
  const glm::mat3& basis = instance.basis;
  member.center.x = instance.translation.x + along(basis[0].x, basis[1].x, basis[2].x);
  member.center.y = instance.translation.y + along(basis[0].y, basis[1].y, basis[2].y);
  member.center.z = instance.translation.z + along(basis[0].z, basis[1].z, basis[2].z);
  member.radius = static_cast<float>(std::sqrt(square));
}

bool drawn_alike(const MeshInstance& a, const MeshInstance& b) {
  return a.mesh == b.mesh && a.translation == b.translation && a.basis == b.basis;
}

// How many culled instances in a row are cheaper to draw than to split a draw call around.
std::uint32_t longest_gap(const Mesh& mesh) {
  constexpr std::size_t indices_per_call = 300;
  std::size_t indices = 1;
  for (const Primitive& primitive : mesh.primitives) {
    if (primitive.geometry) indices += primitive.geometry->indices.size();
  }
  return static_cast<std::uint32_t>(indices_per_call / indices);
}

// Joins members, given in order, into runs.
class RunList {
 public:
  void begin_group(const InstanceGroup& group, std::uint32_t gap) {
    group_ = &group;
    gap_ = gap;
    open_ = false;
  }

  void add(std::uint32_t first, std::uint32_t count) {
    // A few calls cost nothing, so only a long list is worth drawing culled instances to shorten.
    constexpr std::size_t few = 64;
    const std::uint32_t gap = runs.size() > few ? gap_ : 0;
    if (open_ && first - runs.back().first - runs.back().count <= gap) {
      runs.back().count = first + count - runs.back().first;
    } else {
      runs.push_back({group_, first, count});
      open_ = true;
    }
  }

  // What is out of sight does no harm in a gap, but a member that shows and is not wanted would.
  void leave_one_out() { open_ = false; }

  std::vector<InstanceRun> runs;

 private:
  const InstanceGroup* group_ = nullptr;
  std::uint32_t gap_ = 0;
  bool open_ = false;
};

}  // namespace

const Mesh* SceneMirror::mesh(MeshId id) const {
  const auto index = static_cast<std::size_t>(id);
  return assets_ && index < assets_->meshes.size() ? &assets_->meshes[index] : nullptr;
}

Bounds SceneMirror::bounds_of(MeshId id) const {
  const Mesh* found = mesh(id);
  return found != nullptr ? found->bounds : Bounds{};
}

void SceneMirror::follow(const SceneSnapshot& scene) {
  const bool new_assets = assets_ != scene.assets;
  const ChunkedArray<MeshInstance> older = std::exchange(instances_, scene.instances);
  assets_ = scene.assets;

  for (std::uint32_t slot = count_of(instances_); slot < older.size(); ++slot) remove(slot);
  places_.resize(instances_.size());
  instances_.for_each_change(older, [&](std::size_t first, std::size_t count) {
    for (auto slot = static_cast<std::uint32_t>(first); slot < first + count; ++slot) {
      if (slot >= older.size() || !drawn_alike(older[slot], instances_[slot])) place(slot);
    }
  });
  for (InstanceGroup* group : std::exchange(touched_, {})) send(*group);

  if (!new_assets) return;
  for (auto& [key, group] : groups_) {
    if (group.bounds == bounds_of(group.mesh)) continue;
    group.bounds = bounds_of(group.mesh);
    measure_all(group);
    std::vector<std::uint32_t> all(group.unsent.size());
    std::iota(all.begin(), all.end(), 0U);
    group.tree.refit(group.members, all);
  }
}

void SceneMirror::place(std::uint32_t slot) {
  const MeshInstance& instance = instances_[slot];
  const bool mirrored = glm::determinant(glm::dmat3(instance.basis)) < 0;
  Place& place = places_[slot];
  if (place.group == nullptr || place.group->mesh != instance.mesh ||
      place.group->mirrored != mirrored) {
    remove(slot);
    if (instance.mesh == MeshId::None) return;
    InstanceGroup& group = groups_[{instance.mesh, mirrored}];
    if (group.mesh == MeshId::None) group = {instance.mesh, mirrored, bounds_of(instance.mesh)};
    place = {&group, count_of(group.members)};
    group.members.push_back({.slot = slot});
  }
  mark(*place.group, place.index);
}

// The group's last member fills the hole, so a removal rewrites one instance.
void SceneMirror::remove(std::uint32_t slot) {
  const auto [group, index] = places_[slot];
  if (group == nullptr) return;
  group->members[index] = group->members.back();
  places_[group->members[index].slot].index = index;
  group->members.pop_back();
  places_[slot] = {};
  mark(*group, index);
  mark(*group, count_of(group->members));
}

void SceneMirror::mark(InstanceGroup& group, std::uint32_t index) {
  const std::uint32_t cluster = index / cluster_size;
  if (group.changed.empty()) touched_.push_back(&group);
  if (cluster >= group.unsent.size()) group.unsent.resize(cluster + 1);
  if (group.unsent[cluster] == 0) group.changed.push_back(cluster);
  group.unsent[cluster] |= std::uint64_t{1} << (index % cluster_size);
}

void SceneMirror::measure_all(InstanceGroup& group) const {
  for (InstanceGroup::Member& member : group.members) {
    measure(member, instances_[member.slot], group.bounds);
  }
}

// A new buffer is filled whole, which is the time to put neighbours together.
void SceneMirror::grow(InstanceGroup& group) {
  const std::size_t count = group.members.size();
  group.capacity = count + count / 4 + 3;
  group.buffer =
      gpu_.create_buffer(group.capacity * instance_stride,
                         VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                         MemoryKind::DeviceBuffer);
  measure_all(group);
  ClusterTree::arrange(group.members);
  for (std::uint32_t index = 0; index < count; ++index) {
    places_[group.members[index].slot].index = index;
    mark(group, index);
  }
}

void SceneMirror::send(InstanceGroup& group) {
  if (group.members.empty()) {
    groups_.erase(GroupKey{group.mesh, group.mirrored});
    return;
  }
  if (group.members.size() > group.capacity) grow(group);
  std::ranges::sort(group.changed);
  for (const std::uint32_t cluster : group.changed) {
    send_cluster(group, cluster, std::exchange(group.unsent[cluster], 0));
  }
  group.tree.refit(group.members, group.changed);
  group.changed.clear();
}

void SceneMirror::send_cluster(InstanceGroup& group, std::uint32_t cluster, std::uint64_t unsent) {
  while (unsent != 0) {
    const int skipped = std::countr_zero(unsent);
    const std::size_t first = cluster * cluster_size + static_cast<std::uint32_t>(skipped);
    if (first >= group.members.size()) return;
    const std::size_t count = std::min(static_cast<std::size_t>(std::countr_one(unsent >> skipped)),
                                       group.members.size() - first);
    send_run(group, first, count);
    // Clears the lowest run of ones.
    unsent &= unsent + (std::uint64_t{1} << skipped);
  }
}

// Neighbours in space lie anywhere in the snapshot. Asking for them a few ahead lets the waits for
// memory overlap, and each is then read once, for both its sphere and the buffer.
void SceneMirror::send_run(InstanceGroup& group, std::size_t first, std::size_t count) {
  constexpr std::size_t lead = 8;
  for (std::size_t index = 0; index < count; ++index) {
    if (first + index + lead < group.members.size()) {
      const MeshInstance& coming = instances_[group.members[first + index + lead].slot];
      zui::detail::prefetch(&coming.translation);
      zui::detail::prefetch(&coming.basis[2].z);
    }
    InstanceGroup::Member& member = group.members[first + index];
    const MeshInstance& instance = instances_[member.slot];
    measure(member, instance, group.bounds);
    convert(packed_[index], instance, member.slot);
  }
  uploader_.write(*group.buffer, first * instance_stride,
                  std::as_bytes(std::span(packed_).first(count)));
}

std::vector<InstanceRun> SceneMirror::visible(const Lens& lens) const {
  RunList list;
  for (const auto& [key, group] : groups_) {
    const Mesh* shape = mesh(group.mesh);
    if (shape == nullptr) continue;
    list.begin_group(group, longest_gap(*shape));
    gpu_.stats.cull_tests +=
        group.tree.cull(group.members, lens,
                        [&](std::uint32_t first, std::uint32_t count) { list.add(first, count); });
  }
  return std::move(list.runs);
}

std::vector<InstanceRun> SceneMirror::visible(const Lens& lens,
                                              FunctionRef<bool(std::uint32_t)> wanted) const {
  RunList list;
  for (const auto& entry : groups_) {
    const InstanceGroup& group = entry.second;
    const Mesh* shape = mesh(group.mesh);
    if (shape == nullptr) continue;
    list.begin_group(group, longest_gap(*shape));
    const auto sift = [&](std::uint32_t first, std::uint32_t count) {
      for (std::uint32_t index = first; index < first + count; ++index) {
        wanted(group.members[index].slot) ? list.add(index, 1) : list.leave_one_out();
      }
    };
    gpu_.stats.cull_tests += group.tree.cull(group.members, lens, sift);
  }
  return std::move(list.runs);
}

std::vector<InstanceRun> SceneMirror::visible(const Lens& lens,
                                              std::span<const std::uint32_t> slots) const {
  // Past this share of the scene, walking it is quicker than sorting them.
  if (slots.size() > places_.size() / 32) {
    std::vector<bool> listed(places_.size());
    for (const std::uint32_t slot : slots) {
      if (slot < listed.size()) listed[slot] = true;
    }
    return visible(lens, [&](std::uint32_t slot) -> bool { return listed[slot]; });
  }
  std::vector<Place> seen;
  for (const std::uint32_t slot : slots) {
    if (slot >= places_.size()) break;
    const Place place = places_[slot];
    if (place.group == nullptr || mesh(place.group->mesh) == nullptr) continue;
    const InstanceGroup::Member& member = place.group->members[place.index];
    if (lens.sees(member.center, member.radius)) seen.push_back(place);
  }
  gpu_.stats.cull_tests += slots.size();
  std::ranges::sort(seen, {}, [](const Place& place) {
    return std::tuple(place.group->mesh, place.group->mirrored, place.index);
  });
  RunList list;
  for (const Place& place : seen) {
    if (list.runs.empty() || list.runs.back().group != place.group)
      list.begin_group(*place.group, 0);
    list.add(place.index, 1);
  }
  return std::move(list.runs);
}

PixelRect SceneMirror::screen_area(const Lens& lens, std::span<const InstanceRun> runs,
                                   int margin) const {
  // With more instances than this, the answer is most of the view, and not worth working out.
  std::int64_t budget = 2048;
  const PixelRect all = whole(lens.size());
  glm::dvec2 low(1);
  glm::dvec2 high(-1);
  for (const InstanceRun& run : runs) {
    const Bounds& bounds = run.group->bounds;
    budget -= run.count;
    if (budget < 0 || bounds.empty()) return all;
    for (const auto& member : std::span(run.group->members).subspan(run.first, run.count)) {
      const MeshInstance& instance = instances_[member.slot];
      for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 local =
            glm::mix(bounds.min, bounds.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const glm::dvec3 offset =
            instance.translation - lens.camera().eye + glm::dmat3(instance.basis) * local;
        const glm::dvec4 clip = lens.clip_from_world() * glm::dvec4(offset, 1);
        if (!(clip.w > 0) || !std::isfinite(clip.x + clip.y)) return all;
        const glm::dvec2 point = glm::clamp(glm::dvec2(clip) / clip.w, -1.0, 1.0);
        low = glm::min(low, point);
        high = glm::max(high, point);
      }
    }
  }
  if (runs.empty()) return {};
  const glm::dvec2 half = glm::dvec2(all.width, all.height) / 2.0;
  const glm::ivec2 first(glm::floor((low + 1.0) * half));
  const glm::ivec2 last(glm::ceil((high + 1.0) * half));
  return PixelRect{first.x, first.y, last.x - first.x, last.y - first.y}.inset(-margin).intersect(
      all);
}

const SceneMirror* SceneMirrors::reserve(const SceneSnapshot& scene) {
  for (Entry& entry : entries_) {
    if (!entry.mirror.holds(scene)) continue;
    entry.last_frame = gpu_.frame();
    return &entry.mirror;
  }
  return nullptr;
}

const SceneMirror& SceneMirrors::acquire(const SceneSnapshot& scene) {
  if (const SceneMirror* mirror = reserve(scene)) return *mirror;
  auto entry = std::ranges::find_if(
      entries_, [&](const Entry& candidate) { return candidate.last_frame != gpu_.frame(); });
  if (entry == entries_.end()) entry = entries_.insert(entry, {SceneMirror(gpu_, uploader_)});
  entry->last_frame = gpu_.frame();
  entry->mirror.follow(scene);
  return entry->mirror;
}

void SceneMirrors::drop_idle(std::uint64_t frames) {
  entries_.remove_if([&](const Entry& entry) { return entry.last_frame + frames <= gpu_.frame(); });
}

}  // namespace zui::render
