#include "scene/marker_choice.hpp"

#include <algorithm>
#include <utility>

#include <zui/editor_session/changes.hpp>

namespace zui::gizmo::detail {
namespace {

/// More are ranked than are shown, so that others are at hand when some go.
constexpr std::size_t front_runners_kept = 2 * MarkerChoice::max_shown;
constexpr std::size_t most_followed = 16'384;

void drop_repeats(std::vector<EntityId>& entities) {
  std::ranges::sort(entities, {}, &EntityId::bits);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

}  // namespace

void MarkerChoice::update(const Scene& scene, const View& view, bool previewing) {
  const SceneRevisions& now = scene.revisions();
  const bool others = !seen_ || now.structure != seen_->structure ||
                      now.components != seen_->components || now.flags != seen_->flags;
  const bool turned = std::exchange(view_, view) != view;
  stale_ = stale_ || turned;
  if (others && !(seen_ && changed_since(scene, *seen_))) {
    candidates_.clear();
    places_.clear();
    for (const EntityId entity : scene.entities()) list(scene, entity);
    stale_ = true;
  } else if (others || now.transforms != seen_->transforms) {
    follow_edits(scene);
  }
  seen_ = now;
  if (others || turned || (!previewing && (stale_ || stirred_))) choose(scene);
}

void MarkerChoice::follow_edits(const Scene& scene) {
  const auto changed = changed_since(scene, *seen_);
  stirred_ = true;
  stale_ = stale_ || !changed;
  if (!changed) return;
  for (const EntityId entity : *changed) list(scene, entity);
  std::size_t budget = most_followed;
  for (const EntityId root : *changed) {
    if (stale_) return;
    for (const EntityId entity : scene.subtree(root)) {
      ++work_;
      stale_ = --budget == 0;
      if (stale_) break;
      if (entity.index < places_.size() && places_[entity.index] != 0) {
        front_runners_.push_back(entity);
      }
    }
  }
  drop_repeats(front_runners_);
}

// Adds the entity to the candidates or takes it out. Another may have had its index, or have it
// now.
void MarkerChoice::list(const Scene& scene, EntityId entity) {
  ++work_;
  const bool bare = scene.mesh(entity) == MeshId::None && !scene.first_child(entity);
  const bool wanted = scene.contains(entity) && (bare || !is_empty_node(scene, entity));
  const std::uint32_t place = entity.index < places_.size() ? places_[entity.index] : 0;
  if (place == 0 && wanted) {
    candidates_.push_back(entity);
    places_.resize(std::max(places_.size(), std::size_t{entity.index} + 1));
    places_[entity.index] = static_cast<std::uint32_t>(candidates_.size());
  } else if (wanted) {
    candidates_[place - 1] = entity;
  } else if (place != 0 && candidates_[place - 1] == entity) {
    candidates_[place - 1] = candidates_.back();
    places_[candidates_.back().index] = place;
    places_[entity.index] = 0;
    candidates_.pop_back();
  }
}

void MarkerChoice::choose(const Scene& scene) {
  stirred_ = false;
  if (candidates_.size() <= max_shown) {
    shown_ = candidates_;
    std::erase_if(shown_, [&](EntityId entity) { return !scene.visible(entity); });
    std::ranges::sort(shown_, {}, &EntityId::index);
    front_runners_ = shown_;
    cut_off_.reset();
    stale_ = false;
    return;
  }
  if (!stale_) rank(scene, front_runners_);
  if (stale_ || (cut_off_ && front_runners_.size() < max_shown)) {
    cut_off_.reset();
    rank(scene, candidates_);
    stale_ = false;
  }
  const auto best = std::span(front_runners_).first(std::min(front_runners_.size(), max_shown));
  shown_.assign(best.begin(), best.end());
}

void MarkerChoice::rank(const Scene& scene, std::span<const EntityId> entities) {
  std::vector<Ranked> best;
  const auto cut = [&] {
    if (best.size() <= front_runners_kept) return;
    std::nth_element(best.begin(), best.begin() + front_runners_kept, best.end());
    cut_off_ = best[front_runners_kept].rank;
    best.resize(front_runners_kept);
  };
  work_ += entities.size();
  for (const EntityId entity : entities) {
    if (!scene.visible(entity) || places_[entity.index] == 0) continue;
    const glm::dvec3 origin(scene.world(entity)[3]);
    const Rank rank{is_empty_node(scene, entity), view_.camera.depth_of(origin), entity.index};
    if (cut_off_ && !(rank < *cut_off_)) continue;
    const std::optional<Vec2d> at = project(view_.camera, view_.viewport, origin);
    if (!at || !view_.viewport.contains(*at)) continue;
    best.push_back({rank, entity});
    if (best.size() == 4 * front_runners_kept) cut();
  }
  cut();
  std::sort(best.begin(), best.end());
  front_runners_.clear();
  for (const Ranked& ranked : best) front_runners_.push_back(ranked.entity);
}

}  // namespace zui::gizmo::detail
