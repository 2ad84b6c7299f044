#include <unordered_map>
#include <unordered_set>

#include <zui/editor_session/pieces.hpp>

namespace zui {
namespace {

/// Finds the outermost closed piece at or above an entity, climbing through each entity once.
class ClosedPieces {
 public:
  ClosedPieces(const EditorSession& session, bool enter) : scene_(session.scene()) {
    const EntityId active = session.selection().active();
    for (EntityId open = enter ? active : scene_.parent(active); open; open = scene_.parent(open)) {
      known_[open.bits()] = {};
    }
  }

  EntityId target(EntityId hit) {
    path_.clear();
    EntityId above = hit;
    for (; above && !known_.contains(above.bits()); above = scene_.parent(above)) {
      path_.push_back(above);
    }
    EntityId piece = known_[above.bits()];
    for (auto entity = path_.rbegin(); entity != path_.rend(); ++entity) {
      if (!piece && scene_.get<PieceComponent>(*entity)) piece = *entity;
      known_[entity->bits()] = piece;
    }
    return piece ? piece : hit;
  }

 private:
  const Scene& scene_;
  std::unordered_map<std::uint64_t, EntityId> known_;
  std::vector<EntityId> path_;
};

}  // namespace

EntityId click_target(const EditorSession& session, EntityId hit, bool enter) {
  return ClosedPieces(session, enter).target(hit);
}

std::vector<EntityId> click_targets(const EditorSession& session, std::vector<EntityId> hits) {
  if (session.scene().with<PieceComponent>().empty()) return hits;
  ClosedPieces pieces(session, false);
  std::unordered_set<std::uint64_t> seen;
  std::vector<EntityId> targets;
  for (const EntityId hit : hits) {
    const EntityId target = pieces.target(hit);
    if (seen.insert(target.bits()).second) targets.push_back(target);
  }
  return targets;
}

}  // namespace zui
