#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "session/session_state.hpp"

namespace zui {
namespace {

Placement placement_of(const Scene& scene, EntityId entity) {
  return {scene.parent(entity), scene.next_sibling(entity)};
}

struct Move {
  EntityId entity{};
  /// Nothing leaves the local transform as it is.
  std::optional<Trs> local{};
  /// Noted as it is applied.
  Placement from{};
  std::any local_before{};
};

class Reparent final : public Operation {
 public:
  Reparent(std::vector<Move> moves, Placement to) : moves_(std::move(moves)), to_(to) {}

  Result<> apply(Scene& scene) override {
    std::vector<Placement> at_start;
    at_start.reserve(moves_.size());
    for (const Move& move : moves_) at_start.push_back(placement_of(scene, move.entity));
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      Move& move = moves_[i];
      move.from = placement_of(scene, move.entity);
      if (Result<> placed = scene.place(move.entity, to_); !placed) {
        take_back(scene, i);
        return placed;
      }
      if (!move.local) continue;
      move.local_before = scene.component(move.entity, typeid(Trs));
      scene.set_local(move.entity, *move.local);
    }
    changed_ = !std::ranges::equal(at_start, moves_, {}, {}, [&](const Move& move) {
      return placement_of(scene, move.entity);
    });
    return {};
  }

  void revert(Scene& scene) override { take_back(scene, moves_.size()); }
  std::size_t bytes() const override {
    return sizeof(*this) + moves_.size() * (sizeof(Move) + sizeof(Trs));
  }
  bool changed() const override { return changed_; }

 private:
  void take_back(Scene& scene, std::size_t count) {
    while (count-- > 0) {
      Move& move = moves_[count];
      scene.place(move.entity, move.from);
      if (move.local) scene.set_component(move.entity, typeid(Trs), std::move(move.local_before));
    }
  }

  std::vector<Move> moves_;
  Placement to_;
  bool changed_ = false;
};

double norm(const glm::dmat3& m) {
  return std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]));
}

// Subtracting the origins first keeps the precision far from the world's origin.
Decomposition relative_to(const glm::dmat4& parent, const glm::dmat4& world, const Trs& like) {
  const glm::dmat3 inverse = glm::inverse(glm::dmat3(parent));
  glm::dmat4 local(inverse * glm::dmat3(world));
  local[3] = glm::dvec4(inverse * glm::dvec3(world[3] - parent[3]), 1);
  return decompose(local, like.scale);
}

bool singular(const glm::dmat4& matrix) {
  const glm::dmat3 axes(matrix);
  const double condition = norm(axes) * norm(glm::inverse(axes));
  return std::isnan(condition) || condition > 1e12;
}

// Entities cannot go in front of one of themselves, so this finds the next sibling that stays.
Placement past_movers(const Scene& scene, std::span<const EntityId> movers, Placement placement) {
  if (!placement.before || scene.parent(placement.before) != placement.parent) return placement;
  std::vector<EntityId> moving(movers.begin(), movers.end());
  std::ranges::sort(moving, {}, &EntityId::bits);
  while (std::ranges::binary_search(moving, placement.before.bits(), {}, &EntityId::bits)) {
    placement.before = scene.next_sibling(placement.before);
  }
  return placement;
}

}  // namespace

Result<> EditorSession::reparent(std::span<const EntityId> entities, Placement placement) {
  const std::vector<EntityId> listed(entities.begin(), entities.end());
  if (Result<> started = state_->start_edit(); !started) return started;
  const std::vector<EntityId> tops = scene().topmost(listed);
  const glm::dmat4 parent_world = scene().world(placement.parent);
  std::vector<Move> moves;
  std::vector<EntityId> sheared;
  bool reorder_only = true;
  for (const EntityId entity : tops) {
    moves.push_back({entity});
    reorder_only = reorder_only && scene().parent(entity) == placement.parent;
    if (scene().world(scene().parent(entity)) == parent_world) continue;
    if (singular(parent_world)) {
      return state_->refuse(scene().display_name(placement.parent) +
                            " is scaled flat, so nothing can keep its place inside it");
    }
    const auto local = relative_to(parent_world, scene().world(entity), scene().local(entity));
    if (!is_finite(local.trs)) {
      return state_->refuse(scene().display_name(entity) + " is too large or too far to reparent");
    }
    if (local.sheared) sheared.push_back(entity);
    moves.back().local = local.trs;
  }

  Result<> done =
      apply(detail::step_label(scene(), reorder_only ? "Reorder" : "Reparent", tops),
            std::make_unique<Reparent>(std::move(moves), past_movers(scene(), tops, placement)));
  if (done && !sheared.empty()) {
    log(Severity::Warning,
        detail::step_label(scene(), "Reparenting changed the shape of", sheared) +
            ": keeping it would take shear");
  }
  return done;
}

}  // namespace zui
