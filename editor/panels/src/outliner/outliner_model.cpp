#include "outliner/outliner_model.hpp"

#include <algorithm>
#include <utility>

#include <zui/base/text.hpp>
#include <zui/editor_session/changes.hpp>
#include <zui/editor_session/pieces.hpp>
#include <zui/fonts/unicode.hpp>

#include "panel_parts.hpp"

namespace zui::detail {
namespace {

/// A new scene opens as many levels as fit in this many rows.
constexpr std::size_t first_rows = 48;

template <class T>
T& slot_of(std::vector<T>& table, EntityId entity) {
  if (entity.index >= table.size()) table.resize(std::size_t{entity.index} + 1);
  return table[entity.index];
}

}  // namespace

bool OutlinerModel::update(const EditorSession& session, std::string_view filter) {
  const bool same_session = std::exchange(session_, &session) == &session;
  const bool current = same_session && follow_edits();
  seen_ = session.scene().revisions();
  if (current && trimmed(filter) == filter_) return false;

  filter_ = trimmed(filter);
  const std::string last_needle = needle_;
  fold_for_search(filter_, needle_);
  ++revision_;
  siblings_.clear();
  run_filter(current && !last_needle.empty() && needle_.find(last_needle) != std::string::npos);
  return filtered();
}

// Returns false if the rows have to be made afresh.
bool OutlinerModel::follow_edits() {
  const Scene& scene = session_->scene();
  const SceneRevisions& now = scene.revisions();
  const bool moved = now.structure != seen_.structure;
  const bool relabelled = now.names != seen_.names || now.components != seen_.components;
  if (filtered() && now.assets != seen_.assets) return false;
  if (!moved && !(filtered() && relabelled)) return true;
  const auto changed = changed_since(scene, seen_);
  if (!changed) return false;
  if (!filtered()) {
    siblings_.follow(scene, *changed);
    ++revision_;
    return true;
  }
  return std::ranges::none_of(*changed, [&](EntityId entity) {
    const bool matches = scene.contains(entity) && passes(entity);
    return matches != (kept(entity) == Kept::Match) || (moved && kept(entity) != Kept::No);
  });
}

bool OutlinerModel::passes(EntityId entity) {
  fold_for_search(entity_label(session_->scene(), entity, label_), folded_);
  return folded_.find(needle_) != std::string::npos;
}

void OutlinerModel::run_filter(bool narrower) {
  const std::vector<EntityId> last_matches = std::exchange(matches_, {});
  kept_.clear();
  if (!filtered()) return;
  const Scene& scene = session_->scene();
  const auto try_entity = [&](EntityId entity) {
    if (!passes(entity)) return;
    matches_.push_back(entity);
    slot_of(kept_, entity) = Kept::Match;
    for (EntityId up = scene.parent(entity); up && kept(up) == Kept::No; up = scene.parent(up)) {
      slot_of(kept_, up) = Kept::Ancestor;
    }
  };
  if (narrower) {
    std::ranges::for_each(last_matches, try_entity);
  } else {
    for (const EntityId entity : scene.entities()) try_entity(entity);
  }
}

OutlinerModel::Kept OutlinerModel::kept(EntityId entity) const {
  if (!filtered()) return Kept::Match;
  return entity.index < kept_.size() ? kept_[entity.index] : Kept::No;
}

const SiblingIndex::Family& OutlinerModel::children(EntityId parent) const {
  return siblings_.family(session_->scene(), parent,
                          [&](EntityId entity) { return kept(entity) != Kept::No; });
}

ExpandedNodes OutlinerModel::first_expanded() const {
  ExpandedNodes expanded;
  const Scene& scene = session_->scene();
  for (const EntityId match : matches_) {
    for (EntityId up = scene.parent(match); up && !expanded.contains(to_key(up));
         up = scene.parent(up)) {
      expanded.set(to_key(up), true);
    }
  }
  if (filtered() || children({}).size() > first_rows) return expanded;

  std::vector<EntityId> rows = scene.roots().to_vector();
  for (std::size_t at = 0; at < rows.size() && rows.size() < first_rows; ++at) {
    if (scene.get<PieceComponent>(rows[at]) != nullptr) continue;
    const std::size_t count = children(rows[at]).size();
    // With nothing beside it to push out of view, a node opens however large it is.
    const bool alone = at + 1 == rows.size() && at == expanded.nodes().size();
    if (count == 0 || (!alone && rows.size() + count > first_rows)) continue;
    expanded.set(to_key(rows[at]), true);
    if (count > first_rows) break;
    for (const EntityId child : scene.children(rows[at])) rows.push_back(child);
  }
  return expanded;
}

RowIndex OutlinerModel::child_count(TreeKey parent) const {
  return static_cast<RowIndex>(children(entity_of(parent)).size());
}

TreeKey OutlinerModel::child(TreeKey parent, RowIndex index) const {
  return to_key(children(entity_of(parent))[static_cast<std::size_t>(index)]);
}

std::optional<TreePlace> OutlinerModel::place(TreeKey node) const {
  const Scene& scene = session_->scene();
  const EntityId entity = entity_of(node);
  if (!scene.contains(entity) || kept(entity) == Kept::No) return std::nullopt;
  const EntityId parent = scene.parent(entity);
  children(parent);
  return TreePlace{to_key(parent), static_cast<RowIndex>(siblings_.index_of(entity))};
}

ListItem OutlinerModel::item(TreeKey node) const {
  const Scene& scene = session_->scene();
  const EntityId entity = entity_of(node);
  return {.text = entity_label(scene, entity, label_),
          .icon = entity_icon(scene, entity),
          .selected = session_->selection().contains(entity),
          .active = session_->selection().active() == entity,
          .muted = !scene.visible(entity) || kept(entity) == Kept::Ancestor,
          .show_text = entity != renaming_};
}

}  // namespace zui::detail
