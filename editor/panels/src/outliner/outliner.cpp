#include <utility>

#include <zui/editor_panels/panels.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "hiding.hpp"
#include "outliner/moving.hpp"
#include "outliner/outliner_model.hpp"
#include "panel_parts.hpp"

namespace zui {
namespace {

using detail::entity_of;
using detail::RowStep;
using detail::to_key;

struct StepKey {
  RowStep step;
  std::string_view text;
  Chord shortcut;
};

constexpr auto step_keys = std::to_array<StepKey>({
    {RowStep::Up, "Move up", "alt+up"},
    {RowStep::Down, "Move down", "alt+down"},
    {RowStep::In, "Move into the one above", "alt+right"},
    {RowStep::Out, "Move out of its parent", "alt+left"},
});

/// The outliner's state and behaviour. What rows ask for is carried out after the tree, as its
/// model must not change while it is declared.
class Outliner {
 public:
  void run(Ui& ui, EditorSession& session) {
    follow_loads(session);
    box(ui, {.width = grow(), .padding = {8, 8, 8, 4}}, [&] { filter_field(ui); });
    if (model_.update(session, filter_)) matches_expanded_ = model_.first_expanded();
    if (!expanded_ && !model_.filtered()) expanded_ = model_.first_expanded();

    // Keyed, here and on the tree, so that each scene and each filter starts at the top.
    column(ui, {.key = loads_, .width = grow(), .height = grow(), .padding = {0, 4}}, [&] {
      if (session.scene().size() == 0) {
        detail::empty_state(ui, Icon::Folder, "The scene is empty");
      } else if (model_.child_count(TreeKey::Root) == 0) {
        detail::empty_state(ui, Icon::Search, "Nothing matches");
      } else {
        hierarchy(ui, session);
      }
    });
  }

 private:
  enum class Action : std::uint8_t {
    None,
    Rename,
    Duplicate,
    Delete,
    Hide,
    HideInFile,
    Show,
    Lock,
    Unlock
  };

  struct Renaming {
    EntityId entity{};
    std::string text{};
    bool was_focused = false;
    /// In this pass: its field was declared, and the field is done.
    bool shown = false;
    bool ended = false;
  };

  // A change of mode moves the epoch on by one and keeps the IDs. Anything else was a load.
  void follow_loads(const EditorSession& session) {
    const bool other_mode = std::exchange(mode_, session.mode()) != session.mode();
    const Revision steps = session.epoch() - std::exchange(epoch_, session.epoch());
    if (steps == 0) return;
    renaming_ = {};
    if (steps == 1 && other_mode) return;
    ++loads_;
    expanded_.reset();
    filter_.clear();
  }

  void filter_field(Ui& ui) {
    const Response response =
        text_field(ui, "Filter", filter_, {.label = LabelPlace::Inside, .icon = Icon::Search});
    if (response.changed) seen_selection_.reset();
    const bool down = command(ui, {.shortcut = "down", .scope = CommandScope::Focus});
    if ((down || response.clicked) && last_rect(ui, tree_)) set_focus(ui, tree_);
    if (command(
            ui,
            {.shortcut = "escape", .disabled = filter_.empty(), .scope = CommandScope::Focus})) {
      filter_.clear();
      seen_selection_.reset();
    }
  }

  ExpandedNodes& expanded() {
    return model_.filtered() || !expanded_ ? matches_expanded_ : *expanded_;
  }

  void hierarchy(Ui& ui, EditorSession& session) {
    const SelectionModel& selection = session.selection();
    TreeOptions options{.key = filter_};
    if (seen_selection_ != selection.revision() && selection.active()) {
      options.reveal = to_key(selection.active());
    }
    if (renaming_.entity && !renaming_.was_focused) options.reveal = to_key(renaming_.entity);
    seen_selection_ = selection.revision();
    read_shortcuts(ui, session);

    model_.set_renaming(renaming_.entity);
    renaming_.shown = false;
    const TreeResponse asked = tree(ui, "Scene", model_, expanded(), options,
                                    [&](const TreeRow& row) { row_end(ui, session, row); });
    tree_ = asked.id;
    if (std::exchange(refocus_, false)) set_focus(ui, tree_);

    if (renaming_.entity && (renaming_.ended || !renaming_.shown)) end_renaming(ui, session);
    select(session, asked);
    if (asked.activated) begin_renaming(ui, session, entity_of(*asked.activated));
    carry_out(ui, session, std::exchange(action_, Action::None));
    move_rows(ui, session);
  }

  void move_rows(Ui& ui, EditorSession& session) {
    if (auto dropped = detail::drop_beside_rows(ui, session)) move_ = std::move(dropped);
    if (const auto step = std::exchange(step_, {})) move_ = detail::step_selection(session, *step);
    const std::optional<detail::RowMove> move = std::exchange(move_, {});
    if (!move) return;
    if (session.reparent(move->entities, move->to)) seen_selection_.reset();
    ui.request_pass();
  }

  void read_shortcuts(Ui& ui, const EditorSession& session) {
    const bool enabled =
        session.mode() == EditorMode::Edit && session.selection().active() && !renaming_.entity;
    const auto pressed = [&](Chord chord) {
      return command(ui, {.shortcut = chord, .disabled = !enabled, .scope = CommandScope::Focus});
    };
    if (pressed("f2")) action_ = Action::Rename;
    if (pressed("ctrl+d")) action_ = Action::Duplicate;
    if (pressed("delete")) action_ = Action::Delete;
    for (const StepKey& key : step_keys) {
      if (pressed(key.shortcut)) step_ = key.step;
    }
  }

  void row_end(Ui& ui, EditorSession& session, const TreeRow& row) {
    const EntityId entity = entity_of(row.node);
    if (entity == renaming_.entity) return rename_field(ui);
    const bool open = expanded().contains(row.node);
    if (auto dropped = detail::drag_and_drop_row(ui, session, row, open))
      move_ = std::move(dropped);
    toggles(ui, session, entity);
    if (row.response.context_clicked) menu_entity_ = entity;
    if (entity != menu_entity_) return;
    context_menu(ui, row.response, [&] { menu_items(ui, session, entity); });
  }

  // A toggle shows on hover, and for as long as it is on. Flags do not move rows.
  void toggles(Ui& ui, EditorSession& session, EntityId entity) {
    const bool hovered = contains_pointer(ui);
    const bool locked = session.scene().locked(entity);
    const bool hidden = detail::hides_itself(session.scene(), entity);
    if (detail::hidden_in_file(session.scene(), entity)) {
      const Theme& theme = ui.theme();
      const Color color = session.selection().contains(entity) ? theme.text : theme.muted_text;
      row(ui, {.padding = {8, 0, 2, 0}},
          [&] { label(ui, "hidden in file", {.color = color, .size = 12}); });
    }
    const auto toggle = [&](Icon shown, std::string_view name, BoxKey key) {
      const Response response = icon_button(ui, shown, name, {.key = key, .tab_stop = false});
      refocus_ = refocus_ || response.focused;
      return response.clicked;
    };
    if ((hovered || locked) &&
        toggle(locked ? Icon::Locked : Icon::Unlocked, locked ? "Unlock" : "Lock", "lock")) {
      session.set_locked(entity, !locked);
    }
    if (!hovered && !hidden) {
      if (locked) box(ui, {.width = ui.theme().row_height});
    } else if (toggle(hidden ? Icon::Hidden : Icon::Visible, hidden ? "Show" : "Hide", "hide")) {
      toggled_ = entity;
    }
  }

  void menu_items(Ui& ui, const EditorSession& session, EntityId entity) {
    const bool playing = session.mode() == EditorMode::Play;
    const auto item = [&](Action action, std::string_view text, const MenuItemOptions& options) {
      if (menu_item(ui, text, options)) action_ = action;
    };
    item(Action::Rename, "Rename", {.shortcut = "f2", .disabled = playing});
    item(Action::Duplicate, "Duplicate",
         {.icon = Icon::Copy, .shortcut = "ctrl+d", .disabled = playing});
    item(Action::Delete, "Delete",
         {.icon = Icon::Delete, .shortcut = "delete", .disabled = playing});
    menu_separator(ui);
    for (const StepKey& key : step_keys) {
      if (menu_item(ui, key.text, {.shortcut = key.shortcut, .disabled = playing}))
        step_ = key.step;
    }
    menu_separator(ui);
    if (detail::hides_itself(session.scene(), entity)) {
      item(Action::Show, "Show", {.icon = Icon::Visible});
    } else {
      item(Action::Hide, "Hide", {.icon = Icon::Hidden});
    }
    if (!detail::hidden_in_file(session.scene(), entity)) {
      item(Action::HideInFile, "Hide in the file", {.disabled = playing});
    }
    if (session.scene().locked(entity)) {
      item(Action::Unlock, "Unlock", {.icon = Icon::Unlocked});
    } else {
      item(Action::Lock, "Lock", {.icon = Icon::Locked});
    }
    if (action_ == Action::Rename) renamed_from_menu_ = entity;
  }

  void carry_out(Ui& ui, EditorSession& session, Action action) {
    if (const EntityId entity = std::exchange(toggled_, {})) {
      detail::set_shown(session, {&entity, 1}, detail::hides_itself(session.scene(), entity));
      ui.request_pass();
    }
    if (action == Action::None) return;
    const EntityId from_menu = std::exchange(renamed_from_menu_, {});
    if (action == Action::Rename) {
      return begin_renaming(ui, session, from_menu ? from_menu : session.selection().active());
    }
    const std::span<const EntityId> selected = session.selection().entities();
    const std::vector<EntityId> entities(selected.begin(), selected.end());
    // The session logs whatever it refuses.
    if (action == Action::Duplicate) session.duplicate(entities);
    if (action == Action::Delete) session.remove(entities);
    if (action == Action::Hide) detail::set_shown(session, entities, false);
    if (action == Action::HideInFile) detail::set_hidden_in_file(session, entities, true);
    if (action == Action::Show) detail::set_shown(session, entities, true);
    if (action == Action::Lock) session.set_locked(entities, true);
    if (action == Action::Unlock) session.set_locked(entities, false);
  }

  void select(EditorSession& session, const TreeResponse& asked) {
    if (asked.action == SelectAction::None) return;
    std::vector<EntityId> entities;
    entities.reserve(asked.nodes.size());
    for (const TreeKey node : asked.nodes) entities.push_back(entity_of(node));
    switch (asked.action) {
      case SelectAction::Add: session.select(entities, SelectMode::Add); break;
      case SelectAction::Toggle: session.select(entities, SelectMode::Toggle); break;
      case SelectAction::All:
        model_.filtered() ? session.select(model_.matches()) : session.select_all();
        break;
      default: session.select(entities); break;
    }
    seen_selection_ = session.selection().revision();
  }

  void begin_renaming(Ui& ui, const EditorSession& session, EntityId entity) {
    if (session.mode() == EditorMode::Play || !model_.place(to_key(entity))) return;
    std::string scratch;
    renaming_ = {entity, std::string(detail::entity_label(session.scene(), entity, scratch))};
    ui.request_pass();
  }

  void rename_field(Ui& ui) {
    renaming_.shown = true;
    box(ui, {.width = grow()}, [&] {
      const Response response = text_field(ui, "New name", renaming_.text,
                                           {.label = LabelPlace::Hidden, .autofocus = true});
      const bool escape = command(ui, {.shortcut = "escape", .scope = CommandScope::Focus});
      const bool left = renaming_.was_focused && !response.focused;
      renaming_.ended =
          left || escape || response.clicked || response.cancelled || response.committed;
      renaming_.was_focused = renaming_.was_focused || response.focused;
    });
  }

  // After Escape the field has put the old text back, and so nothing is recorded.
  void end_renaming(Ui& ui, EditorSession& session) {
    if (contains_focus(ui)) set_focus(ui, tree_);
    Renaming done = std::exchange(renaming_, {});
    std::string scratch;
    if (session.scene().contains(done.entity) &&
        done.text != detail::entity_label(session.scene(), done.entity, scratch)) {
      session.rename(done.entity, std::move(done.text));
    }
    ui.request_pass();
  }

  detail::OutlinerModel model_;
  std::string filter_;
  /// The user's own, which a filter leaves alone; nothing until the scene is first shown.
  std::optional<ExpandedNodes> expanded_;
  ExpandedNodes matches_expanded_;
  Revision epoch_ = 0;
  EditorMode mode_ = EditorMode::Edit;
  std::uint64_t loads_ = 0;
  /// The selection's revision as last shown or made here. Any other is revealed.
  std::optional<Revision> seen_selection_;
  Id tree_ = Id::None;
  bool refocus_ = false;
  Renaming renaming_;
  EntityId menu_entity_;
  EntityId toggled_{};
  EntityId renamed_from_menu_;
  Action action_ = Action::None;
  std::optional<RowStep> step_;
  std::optional<detail::RowMove> move_;
};

}  // namespace

void outliner_panel(Ui& ui, EditorSession& session, CallSite site) {
  column(
      ui, {.width = grow(), .height = grow(), .clip = true},
      [&] { state<Outliner>(ui).run(ui, session); }, site);
}

}  // namespace zui
