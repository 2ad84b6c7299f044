#pragma once

// Reparenting and reordering rows, by a drag or by a key.

#include <optional>
#include <vector>

#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/widgets/tree.hpp>

namespace zui::detail {

/// What a drop or a key asks of EditorSession::reparent().
struct RowMove {
  std::vector<EntityId> entities{};
  Placement to{};
};

/// Makes the current box, which is `row`, a drag source and a drop target. `open` is whether its
/// children show.
std::optional<RowMove> drag_and_drop_row(Ui& ui, const EditorSession& session, const TreeRow& row,
                                         bool open);
/// Makes the current box take what is dropped beside the rows, to the end of the top level.
std::optional<RowMove> drop_beside_rows(Ui& ui, const EditorSession& session);

enum class RowStep : std::uint8_t { Up, Down, In, Out };

/// The selection one place on, into the sibling above, or out of its parent; nothing at an end.
std::optional<RowMove> step_selection(const EditorSession& session, RowStep step);

}  // namespace zui::detail
