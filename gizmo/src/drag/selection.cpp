#include "drag/selection.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <unordered_map>

#include "math/linear.hpp"

namespace zui::gizmo::detail {
namespace {

/// What is known of an object's root, when it is not an index.
constexpr std::size_t unknown = std::numeric_limits<std::size_t>::max();
constexpr std::size_t visiting = unknown - 1;
constexpr std::size_t no_root = unknown - 2;

std::string label(TargetId id) {
  return "Target " + std::to_string(static_cast<std::uint64_t>(id));
}

bool is_sound(const Target& target) {
  const Trs& local = target.local;
  const double norm = glm::dot(local.rotation, local.rotation);
  bool sound = in_range(local.translation) && in_range(local.scale) && std::isfinite(norm);
  for (int i = 0; i < 4; ++i) sound = sound && in_range(target.parent_world[i]);
  return sound && (target.bounds.empty() || in_range(target.bounds.center()));
}

glm::dmat3 own_axes(const Target& target) {
  return split(glm::dmat3(target.parent_world)).orthonormal * axes_of(target.local.rotation);
}

/// The world transform that takes `root` from where it is to `local`.
glm::dmat4 motion_of(const Target& root, const Trs& local) {
  const glm::dmat4 from = root.parent_world * to_matrix(root.local);
  const glm::dmat4 to = root.parent_world * to_matrix(local);
  const LinearParts parts = split(glm::dmat3(from));
  const bool shifted = parts.singular || glm::dmat3(from) == glm::dmat3(to);
  const glm::dmat3 linear = shifted ? glm::dmat3{1} : glm::dmat3(to) * parts.inverse;
  glm::dmat4 motion(linear);
  motion[3] = {glm::dvec3(to[3]) - linear * glm::dvec3(from[3]), 1};
  return motion;
}

}  // namespace

Result<> Selection::assign(std::span<const Target> targets, const Scene& scene) {
  targets_.assign(targets.begin(), targets.end());
  Result<> result = index_targets();
  if (result) result = find_roots(scene);
  if (!result) *this = {};
  measure();
  return result;
}

bool Selection::has_same_ids(std::span<const Target> targets) const {
  return std::ranges::equal(targets_, targets, {}, &Target::id, &Target::id);
}

std::optional<std::size_t> Selection::index_of(TargetId id) const {
  const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
  if (found == entries_.end() || found->id != id) return std::nullopt;
  return found->index;
}

Result<> Selection::index_targets() {
  entries_.clear();
  for (const Target& target : targets_) {
    if (!is_sound(target)) {
      return fail(label(target.id) + " holds a number that is not finite, or is over 1e50.");
    }
    if (target.kind == TargetKind::Grid && targets_.size() > 1) {
      return fail("The grid can only be selected alone.");
    }
    entries_.push_back({target.id, entries_.size()});
  }
  if (!std::ranges::is_sorted(entries_, {}, &Entry::id))
    std::ranges::sort(entries_, {}, &Entry::id);
  const auto twin = std::ranges::adjacent_find(entries_, {}, &Entry::id);
  if (twin != entries_.end()) return fail(label(twin->id) + " is given twice.");
  return {};
}

// Each object is climbed through once, selected or not, so a deep hierarchy takes linear time.
Result<> Selection::find_roots(const Scene& scene) {
  struct Step {
    std::size_t* root;
    std::optional<std::size_t> index;
  };
  std::vector<Step> path;
  std::unordered_map<TargetId, std::size_t> root_of_unselected;
  root_of_.assign(targets_.size(), unknown);
  roots_.clear();

  for (std::size_t i = 0; i < targets_.size(); ++i) {
    std::size_t root = root_of_[i];
    if (root == unknown) {
      root = no_root;
      root_of_[i] = visiting;
      path.assign(1, {&root_of_[i], i});
      for (TargetId id = targets_[i].parent; id != TargetId::None;) {
        const std::optional<std::size_t> index = index_of(id);
        std::size_t& known =
            index ? root_of_[*index] : root_of_unselected.try_emplace(id, unknown).first->second;
        if (known == visiting) return fail(label(id) + " is its own ancestor.");
        if (known != unknown) {
          root = known;
          break;
        }
        known = visiting;
        path.push_back({&known, index});
        id = index ? targets_[*index].parent : scene.parent_of(id);
      }
      for (auto step = path.rbegin(); step != path.rend(); ++step) {
        if (root == no_root && step->index) root = *step->index;
        *step->root = root;
      }
    }
    if (root == i) roots_.push_back(i);
  }
  return {};
}

void Selection::measure() {
  if (empty()) return;
  // Summing offsets keeps the mean of equal origins exact.
  const glm::dvec3 first = world_origin(targets_[roots_.front()]);
  glm::dvec3 sum{0};
  for (const std::size_t root : roots_) sum += world_origin(targets_[root]) - first;
  median_ = first + sum / static_cast<double>(roots_.size());

  Bounds bounds;
  for (const Target& target : targets_) {
    if (target.bounds.empty()) {
      bounds.add(world_origin(target));
    } else {
      bounds.add(target.bounds);
    }
  }
  bounds_center_ = bounds.center();
  active_axes_ = own_axes(targets_.back());
  first_root_axes_ = own_axes(targets_[roots_.front()]);
}

void Selection::store(std::span<const TargetId> ids, std::span<const Trs> locals) {
  std::vector<const Trs*> local_of(targets_.size(), nullptr);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (const std::optional<std::size_t> index = index_of(ids[i])) local_of[*index] = &locals[i];
  }
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    Target& target = targets_[i];
    const std::size_t root = root_of_[i];
    if (local_of[root] == nullptr || (root == i && target.bounds.empty())) continue;
    const glm::dmat4 motion = motion_of(targets_[root], *local_of[root]);
    target.bounds = transform_bounds(motion, target.bounds);
    if (root != i) target.parent_world = motion * target.parent_world;
  }
  for (const std::size_t root : roots_) {
    if (local_of[root] != nullptr) targets_[root].local = *local_of[root];
  }
  measure();
}

bool Selection::scales_on_own_axes(const Settings& settings) const {
  const bool local = settings.space == Space::Local;
  if (local && settings.pivot == Pivot::Individual) return true;
  return roots_.size() == 1 && (!local || roots_.front() == targets_.size() - 1);
}

Placement Selection::placement(const Settings& settings) const {
  Placement placement{.pivot = world_origin(targets_.back()), .grid = is_grid()};
  if (settings.pivot == Pivot::Median) placement.pivot = median_;
  if (settings.pivot == Pivot::Bounds) placement.pivot = bounds_center_;
  if (settings.pivot == Pivot::Custom) placement.pivot = settings.custom_pivot;
  if (settings.space == Space::Local || is_grid()) {
    placement.axes = placement.scale_axes = active_axes_;
  } else if (roots_.size() == 1) {
    placement.scale_axes = first_root_axes_;
  }
  return placement;
}

}  // namespace zui::gizmo::detail
