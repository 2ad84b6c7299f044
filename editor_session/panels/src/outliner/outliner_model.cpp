#include "outliner/outliner_model.hpp"

#include <utility>

#include <zui/editor_session/pieces.hpp>
#include <zui/fonts/case_folding.hpp>

#include "panel_parts.hpp"

namespace zui::detail {
namespace {

/// A new scene opens as many levels as fit in this many rows.
constexpr std::size_t first_rows = 48;

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

template <class T>
T& slot_of(std::vector<T>& table, EntityId entity) {
  if (entity.index >= table.size()) table.resize(std::size_t{entity.index} + 1);
  return table[entity.index];
}

}  // namespace

bool OutlinerModel::update(const EditorSession& session, std::string_view filter) {
  const bool other_session = std::exchange(session_, &session) != &session;
  const bool other_filter = trimmed(filter) != filter_;
  if (other_filter) {
    filter_ = trimmed(filter);
    fold_case(filter_, needle_);
  }
  const SceneRevisions& now = session.scene().revisions();
  std::array<Revision, 4> stamp{now.structure};
  if (filtered()) stamp = {now.structure, now.names, now.components, now.assets};
  if (std::exchange(stamp_, stamp) == stamp && !other_filter && !other_session) return false;

  ++revision_;
  families_.clear();
  run_filter();
  return filtered();
}

void OutlinerModel::run_filter() {
  matches_.clear();
  kept_.clear();
  if (!filtered()) return;
  const Scene& scene = session_->scene();
  std::string folded;
  for (const EntityId entity : scene.entities()) {
    fold_case(entity_label(scene, entity, label_), folded);
    if (folded.find(needle_) == std::string::npos) continue;
    matches_.push_back(entity);
    slot_of(kept_, entity) = Kept::Match;
    for (EntityId up = scene.parent(entity); up && kept(up) == Kept::No; up = scene.parent(up)) {
      slot_of(kept_, up) = Kept::Ancestor;
    }
  }
}

OutlinerModel::Kept OutlinerModel::kept(EntityId entity) const {
  if (!filtered()) return Kept::Match;
  return entity.index < kept_.size() ? kept_[entity.index] : Kept::No;
}

std::span<const EntityId> OutlinerModel::children(EntityId parent) const {
  const Scene& scene = session_->scene();
  if (!scene.first_child(parent)) return {};
  const auto [found, fresh] = families_.try_emplace(to_key(parent));
  std::vector<EntityId>& family = found->second;
  if (!fresh) return family;
  for (const EntityId entity : scene.children(parent)) {
    if (kept(entity) == Kept::No) continue;
    slot_of(sibling_index_, entity) = static_cast<std::uint32_t>(family.size());
    family.push_back(entity);
  }
  return family;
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

  std::vector<EntityId> rows(children({}).begin(), children({}).end());
  for (std::size_t at = 0; at < rows.size() && rows.size() < first_rows; ++at) {
    if (scene.get<PieceComponent>(rows[at]) != nullptr) continue;
    const std::span<const EntityId> family = children(rows[at]);
    // With nothing beside it to push out of view, a node opens however large it is.
    const bool alone = at + 1 == rows.size() && at == expanded.nodes().size();
    if (family.empty() || (!alone && rows.size() + family.size() > first_rows)) continue;
    expanded.set(to_key(rows[at]), true);
    rows.insert(rows.end(), family.begin(), family.end());
  }
  return expanded;
}

RowIndex OutlinerModel::child_count(TreeKey parent) const {
  return std::ssize(children(entity_of(parent)));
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
  return TreePlace{to_key(parent), sibling_index_[entity.index]};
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
