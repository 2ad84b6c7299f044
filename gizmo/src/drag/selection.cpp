#include "drag/selection.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <string>
#include <unordered_map>

#include "math/linear.hpp"

namespace zui::gizmo::detail {
namespace {

using Index = Selection::Index;

/// What is known of an object's root, when it is not an index.
constexpr Index unknown = std::numeric_limits<Index>::max();
constexpr Index visiting = unknown - 1;
constexpr Index no_root = unknown - 2;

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

/// The world transform that takes a root from `before` to `after`.
glm::dmat4 motion_of(const glm::dmat4& parent_world, const Trs& before, const Trs& after) {
  const glm::dmat4 from = parent_world * to_matrix(before);
  const glm::dmat4 to = parent_world * to_matrix(after);
  const LinearParts parts = split(glm::dmat3(from));
  const bool shifted = parts.singular || glm::dmat3(from) == glm::dmat3(to);
  const glm::dmat3 linear = shifted ? glm::dmat3{1} : glm::dmat3(to) * parts.inverse;
  glm::dmat4 motion(linear);
  motion[3] = {glm::dvec3(to[3]) - linear * glm::dvec3(from[3]), 1};
  return motion;
}

}  // namespace

Result<> Selection::assign(std::size_t count, Source target, const HostScene& scene) {
  // The room that a much larger selection took is given back.
  constexpr std::size_t always_kept = 1024;
  if (ids_.capacity() > always_kept + 4 * count) *this = {};
  Result<> result = read_targets(count, target);
  if (result) result = index_targets();
  if (result) result = find_roots(scene);
  if (!result) *this = {};
  measure();
  return result;
}

bool Selection::has_same_ids(std::size_t count, Source target) const {
  if (count != ids_.size()) return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (target(i).id != ids_[i]) return false;
  }
  return true;
}

std::optional<Index> Selection::index_of(TargetId id) const {
  const auto found = std::ranges::lower_bound(by_id_, id, {}, [&](Index at) { return ids_[at]; });
  if (found == by_id_.end() || ids_[*found] != id) return std::nullopt;
  return *found;
}

Result<> Selection::read_targets(std::size_t count, Source target) {
  if (count >= no_root) return fail("There are too many targets.");
  if (locals_.use_count() != 1) locals_ = std::make_shared<std::vector<Trs>>();
  locals_->clear();
  locals_->reserve(count);
  ids_.clear();
  ids_.reserve(count);
  parents_.clear(count);
  parent_worlds_.clear(count);
  bounds_.clear(count);
  grid_ = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Target next = target(i);
    if (!is_sound(next)) {
      return fail(label(next.id) + " holds a number that is not finite, or is over 1e50.");
    }
    grid_ = next.kind == TargetKind::Grid;
    if (grid_ && count > 1) return fail("The grid can only be selected alone.");
    ids_.push_back(next.id);
    locals_->push_back(next.local);
    parents_.push_back(next.parent);
    parent_worlds_.push_back(next.parent_world);
    bounds_.push_back(next.bounds);
  }
  return {};
}

Result<> Selection::index_targets() {
  by_id_.resize(ids_.size());
  std::iota(by_id_.begin(), by_id_.end(), Index{0});
  const auto id_at = [&](Index at) { return ids_[at]; };
  if (!std::ranges::is_sorted(ids_)) std::ranges::stable_sort(by_id_, {}, id_at);
  const auto twin = std::ranges::adjacent_find(by_id_, {}, id_at);
  if (twin != by_id_.end()) return fail(label(ids_[*twin]) + " is given twice.");
  return {};
}

// Each object is climbed through once, selected or not, so a deep hierarchy takes linear time.
Result<> Selection::find_roots(const HostScene& scene) {
  struct Step {
    Index* root;
    std::optional<Index> index;
  };
  std::vector<Step> path;
  std::unordered_map<TargetId, Index> root_of_unselected;
  root_of_.assign(ids_.size(), unknown);
  roots_.clear();
  roots_.reserve(ids_.size());

  for (Index i = 0; i < ids_.size(); ++i) {
    Index root = root_of_[i];
    if (root == unknown) {
      root = no_root;
      root_of_[i] = visiting;
      path.assign(1, {&root_of_[i], i});
      for (TargetId id = parents_[i]; id != TargetId::None;) {
        const std::optional<Index> index = index_of(id);
        Index& known =
            index ? root_of_[*index] : root_of_unselected.try_emplace(id, unknown).first->second;
        if (known == visiting) return fail(label(id) + " is its own ancestor.");
        if (known != unknown) {
          root = known;
          break;
        }
        known = visiting;
        path.push_back({&known, index});
        id = index ? parents_[*index] : scene.parent_of(id);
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

glm::dmat3 Selection::own_axes(Index index) const {
  return split(glm::dmat3(parent_world(index))).orthonormal * axes_of(local(index).rotation);
}

void Selection::measure() {
  if (empty()) return;
  // Summing offsets keeps the mean of equal origins exact.
  const glm::dvec3 first = origin(roots_.front());
  glm::dvec3 sum{0};
  for (const Index root : roots_) sum += origin(root) - first;
  median_ = first + sum / static_cast<double>(roots_.size());

  Bounds all;
  for (Index i = 0; i < ids_.size(); ++i) {
    if (bounds(i).empty()) {
      all.add(origin(i));
    } else {
      all.add(bounds(i));
    }
  }
  bounds_center_ = all.center();
  active_axes_ = own_axes(active());
  first_root_axes_ = own_axes(roots_.front());
}

SharedLocals Selection::root_locals() const {
  if (roots_.size() == ids_.size()) return locals_;
  auto locals = std::make_shared<std::vector<Trs>>();
  locals->reserve(roots_.size());
  for (const Index root : roots_) locals->push_back(local(root));
  return locals;
}

// `new_local` gives null for a root that stays.
void Selection::carry_along(FunctionRef<const Trs*(Index)> new_local) {
  Runs<glm::dmat4> parent_worlds;
  Runs<Bounds> boxes;
  parent_worlds.clear(ids_.size());
  boxes.clear(ids_.size());
  for (Index i = 0; i < ids_.size(); ++i) {
    const Index root = root_of_[i];
    const Trs* after = new_local(root);
    if (after == nullptr || (root == i && bounds(i).empty())) {
      parent_worlds.push_back(parent_world(i));
      boxes.push_back(bounds(i));
      continue;
    }
    const glm::dmat4 motion = motion_of(parent_world(root), local(root), *after);
    parent_worlds.push_back(root == i ? parent_world(i) : motion * parent_world(i));
    boxes.push_back(transform_bounds(motion, bounds(i)));
  }
  parent_worlds_ = std::move(parent_worlds);
  bounds_ = std::move(boxes);
}

void Selection::store(std::span<const TargetId> ids, const SharedLocals& locals) {
  if (empty()) return;
  if (roots_.size() == ids_.size() && std::ranges::equal(ids, ids_)) {
    carry_along([&](Index root) { return &(*locals)[root]; });
    locals_ = locals;
    return measure();
  }
  std::vector<const Trs*> local_of(ids_.size(), nullptr);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (const std::optional<Index> index = index_of(ids[i])) local_of[*index] = &(*locals)[i];
  }
  carry_along([&](Index root) { return local_of[root]; });
  if (locals_.use_count() != 1) locals_ = std::make_shared<std::vector<Trs>>(*locals_);
  for (const Index root : roots_) {
    if (local_of[root] != nullptr) (*locals_)[root] = *local_of[root];
  }
  measure();
}

bool Selection::scales_on_own_axes(const Settings& settings) const {
  return roots_.size() == 1 ||
         (settings.space == Space::Local && settings.pivot == Pivot::Individual);
}

Placement Selection::placement(const Settings& settings) const {
  Placement placement{.pivot = origin(active()), .grid = is_grid()};
  if (settings.pivot == Pivot::Median) placement.pivot = median_;
  if (settings.pivot == Pivot::Bounds) placement.pivot = bounds_center_;
  if (settings.pivot == Pivot::Custom) placement.pivot = settings.custom_pivot;
  if (settings.space == Space::Local || is_grid()) {
    placement.axes = placement.scale_axes = active_axes_;
  }
  if (roots_.size() == 1) placement.scale_axes = first_root_axes_;
  return placement;
}

}  // namespace zui::gizmo::detail
