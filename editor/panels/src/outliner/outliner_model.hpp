#pragma once

#include <span>
#include <string>
#include <vector>

#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/widgets/tree.hpp>

#include "outliner/sibling_index.hpp"

namespace zui::detail {

constexpr TreeKey to_key(EntityId entity) { return TreeKey{entity.bits()}; }
constexpr EntityId entity_of(TreeKey key) {
  return to_entity(InstanceOwner{static_cast<std::uint64_t>(key)});
}

/// A scene as a TreeModel, cut down to the matches of a filter and their ancestors.
class OutlinerModel final : public TreeModel {
 public:
  /// Call it before all else in each pass. Returns whether the filter was run again.
  bool update(const EditorSession& session, std::string_view filter);
  /// That entity's row leaves its text out.
  void set_renaming(EntityId entity) { renaming_ = entity; }

  bool filtered() const { return !needle_.empty(); }
  /// In tree order.
  std::span<const EntityId> matches() const { return matches_; }
  /// Opens all that leads to a match, or with no filter, the top levels as far as they stay few.
  ExpandedNodes first_expanded() const;

  std::uint64_t revision() const override { return revision_; }
  RowIndex child_count(TreeKey parent) const override;
  TreeKey child(TreeKey parent, RowIndex index) const override;
  std::optional<TreePlace> place(TreeKey node) const override;
  ListItem item(TreeKey node) const override;

 private:
  enum class Kept : std::uint8_t { No, Ancestor, Match };

  bool follow_edits();
  bool passes(EntityId entity);
  /// With `narrower`, only the last matches are tried.
  void run_filter(bool narrower);
  Kept kept(EntityId entity) const;
  const SiblingIndex::Family& children(EntityId parent) const;

  const EditorSession* session_ = nullptr;
  std::uint64_t revision_ = 0;
  SceneRevisions seen_{};
  std::string filter_;
  std::string needle_;
  std::string folded_;
  std::vector<EntityId> matches_;
  /// By EntityId::index.
  std::vector<Kept> kept_;
  EntityId renaming_;

  mutable SiblingIndex siblings_;
  mutable std::string label_;
};

}  // namespace zui::detail
