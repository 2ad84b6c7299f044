#include <utility>

#include <zui/editor_panels/panels.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/lists.hpp>

namespace zui {
namespace {

struct SeenHistory {
  std::optional<Revision> revision{};
};

}  // namespace

// Row 0 is the state before any step, so a row's index is the position that jump_to() takes.
void history_panel(Ui& ui, EditorSession& session, CallSite site) {
  const History& history = session.history();
  const auto item = [&](RowIndex row) {
    const auto position = static_cast<std::size_t>(row);
    return ListItem{.text = position == 0 ? history.start_label() : history.label(position - 1),
                    .selected = position == history.undo_count(),
                    .muted = position == 0 || position > history.undo_count()};
  };
  const auto content = [&] {
    // Selecting a step undoes those after it, which a stray letter must not do.
    ListOptions options{.single = true, .type_to_find = false};
    if (std::exchange(state<SeenHistory>(ui).revision, history.revision()) != history.revision()) {
      options.reveal = static_cast<RowIndex>(history.undo_count());
    }
    const ListResponse asked =
        list_box(ui, "Steps", static_cast<RowIndex>(history.size()) + 1, options, item);
    if (asked.action != SelectAction::None) {
      session.jump_to(static_cast<std::size_t>(asked.to));
    }
  };
  box(ui,
      {.width = grow(),
       .height = grow(),
       .padding = {0, 4},
       .disabled = session.mode() == EditorMode::Play},
      content, site);
}

}  // namespace zui
