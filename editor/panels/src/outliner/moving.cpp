#include "outliner/moving.hpp"

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/ui/drag_drop.hpp>

#include "outliner/outliner_model.hpp"
#include "panel_parts.hpp"

namespace zui::detail {
namespace {

struct DraggedRows {
  const EditorSession* session = nullptr;
  Revision epoch = 0;
  /// In tree order.
  SelectionModel rows{};

  RowMove to(Placement placement) const {
    return {{rows.entities().begin(), rows.entities().end()}, placement};
  }
};

/// Null unless rows of this very scene are being dragged.
const DraggedRows* dragged_rows(Ui& ui, const EditorSession& session) {
  const auto* found = dragged<DraggedRows>(ui);
  return found && found->session == &session && found->epoch == session.epoch() ? found : nullptr;
}

void offer_drag(Ui& ui, const EditorSession& session, const TreeRow& row) {
  if (session.mode() == EditorMode::Play || !(row.response.held || row.response.released)) return;
  const EntityId entity = entity_of(row.node);
  const bool selected = session.selection().contains(entity);
  const std::size_t count = selected ? session.selection_roots().size() : 1;
  std::string text;
  const std::string_view label = count > 1 ? text = std::to_string(count) + " objects"
                                           : entity_label(session.scene(), entity, text);
  drag_source(ui, row.response, {label, entity_icon(session.scene(), entity)}, [&] {
    DraggedRows payload{&session, session.epoch()};
    payload.rows.select(selected ? roots_in_tree_order(session) : std::vector{entity});
    return payload;
  });
}

}  // namespace

std::optional<RowMove> drag_and_drop_row(Ui& ui, const EditorSession& session, const TreeRow& row,
                                         bool open) {
  offer_drag(ui, session, row);
  const DraggedRows* payload = dragged_rows(ui, session);
  if (!payload) return std::nullopt;
  const Scene& scene = session.scene();
  const EntityId entity = entity_of(row.node);
  EntityId dragged_ancestor = entity;
  while (dragged_ancestor && !payload->rows.contains(dragged_ancestor))
    dragged_ancestor = scene.parent(dragged_ancestor);

  // A row that is being carried shows no mark, but takes the drop, so that the session says why
  // not.
  const auto drop =
      drop_target<DraggedRows>(ui, {.between = !dragged_ancestor, .feedback = !dragged_ancestor});
  if (!drop || dragged_ancestor == entity) return std::nullopt;
  if (drop.place == DropPlace::Inside) return payload->to({entity});
  if (drop.place == DropPlace::Before) return payload->to({scene.parent(entity), entity});
  // The line under an open row is above its first child.
  if (open && scene.first_child(entity)) return payload->to({entity, scene.first_child(entity)});
  return payload->to({scene.parent(entity), scene.next_sibling(entity)});
}

std::optional<RowMove> drop_beside_rows(Ui& ui, const EditorSession& session) {
  if (!dragged_rows(ui, session)) return std::nullopt;
  const auto drop = drop_target<DraggedRows>(ui);
  return drop ? std::optional(drop.dropped->to({})) : std::nullopt;
}

std::optional<RowMove> step_selection(const EditorSession& session, RowStep step) {
  const Scene& scene = session.scene();
  const std::vector<EntityId> roots = roots_in_tree_order(session);
  if (roots.empty()) return std::nullopt;
  const EntityId first = helper_or_self(scene, roots.front());
  const EntityId parent = scene.parent(first);
  const EntityId above = scene.previous_sibling(first);
  const EntityId below = scene.next_sibling(helper_or_self(scene, roots.back()));
  if (step == RowStep::Up && above) return RowMove{roots, {parent, above}};
  if (step == RowStep::In && above) {
    return RowMove{roots, {is_helper(scene, above) ? scene.first_child(above) : above}};
  }
  if (step == RowStep::Down && below) {
    return RowMove{roots, {scene.parent(below), scene.next_sibling(below)}};
  }
  if (step == RowStep::Out && parent) {
    const EntityId outer = helper_or_self(scene, parent);
    return RowMove{roots, {scene.parent(outer), scene.next_sibling(outer)}};
  }
  return std::nullopt;
}

}  // namespace zui::detail
