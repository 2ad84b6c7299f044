#include "lists/list_controller.hpp"

#include <algorithm>
#include <utility>

#include <zui/ui/widgets/basic.hpp>

#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

Color row_fill(const Theme& theme, const ListItem& item, bool hovered, bool striped, RowIndex row) {
  if (item.selected) return item.active ? theme.active_row : theme.selected_row;
  if (!hovered) return striped ? stripe_color(theme, row) : Color{};
  // Weaker than a field, so that one in the row still shows, but stronger than a stripe.
  Color lit = theme.field;
  lit.a = static_cast<std::uint8_t>(lit.a * (striped ? 3 : 2) / 4);
  return lit;
}

}  // namespace

void ListController::follow(const Rows& rows, std::optional<RowRef>& mark) {
  if (rows.count() == 0) mark.reset();
  if (!mark) return;
  const RowIndex row =
      rows.find(mark->key, mark->row).value_or(std::min(mark->row, rows.count() - 1));
  mark = {rows.key(row), row};
}

Response ListController::begin(Ui& ui, const Rows& rows, const ListOptions& options, ItemOf item) {
  return start(ui, rows, rows, options, item);
}

Response ListController::begin_tiles(Ui& ui, const Rows& rows, const Rows& lines, RowIndex columns,
                                     const ListOptions& options, ItemOf item) {
  tiled_ = true;
  columns_ = columns;
  const Response response = start(ui, rows, lines, options, item);
  // A tile that was asked for before the last layout may have changed its line since.
  if (scroller_.revealing()) reveal(last_revealed_);
  return response;
}

void ListController::reveal(RowIndex row) {
  last_revealed_ = row;
  scroller_.reveal(row / columns_);
}

Response ListController::start(Ui& ui, const Rows& rows, const Rows& lines, ListOptions options,
                               ItemOf item) {
  single_ = options.single;
  striped_ = options.striped;
  follow(rows, cursor_);
  follow(rows, range_start_);
  if (options.reveal && rows.count() > 0) {
    const RowIndex row = std::clamp<RowIndex>(*options.reveal, 0, rows.count() - 1);
    // A caller that reveals what was just chosen must not cut a range short.
    if (cursor() != row) cursor_ = range_start_ = {rows.key(row), row};
    reveal(row);
  }
  options.reveal.reset();
  const Response list = scroller_.begin(ui, lines, options, cursor_.has_value());
  response_ = {.id = list.id};
  focused_ = list.focused;
  if (list.focus_gained) shows_cursor_ = focus_visible(ui);
  if (pending_key(ui)) shows_cursor_ = true;
  menu_key_ = list.context_clicked && !pointer_input(ui).ended;
  if (menu_key_ && cursor_) reveal(cursor_->row);
  if (!options.type_to_find || !focused_) {
    finder_.end();
  } else if (const auto found = finder_.run(ui, rows.count(), cursor(), item)) {
    choose(rows, *found);
  }
  if (const auto chord = pending_key(ui); chord && rows.count() > 0) read_key(ui, rows, *chord);
  return list;
}

std::optional<RowIndex> ListController::cursor() const {
  return cursor_ ? std::optional(cursor_->row) : std::nullopt;
}

std::optional<RowIndex> ListController::destination(Key key, RowIndex count) const {
  const auto step = [&](RowIndex by) {
    return cursor_ ? cursor_->row + std::clamp(by, -cursor_->row, count - 1 - cursor_->row) : 0;
  };
  const auto step_lines = [&](RowIndex by) {
    const RowIndex line = step(0) / columns_;
    return step(std::clamp(by, -line, (count - 1) / columns_ - line) * columns_);
  };
  switch (key) {
    case Key::Left: return tiled_ ? std::optional(step(-1)) : std::nullopt;
    case Key::Right: return tiled_ ? std::optional(step(1)) : std::nullopt;
    case Key::Up: return step_lines(-1);
    case Key::Down: return step_lines(1);
    case Key::PageUp: return step_lines(-scroller_.page());
    case Key::PageDown: return step_lines(scroller_.page());
    case Key::Home: return 0;
    case Key::End: return count - 1;
    case Key::Space: return step(0);
    default: return std::nullopt;
  }
}

void ListController::read_key(Ui& ui, const Rows& rows, Chord chord) {
  if (!single_ && take_key(ui, "ctrl+a")) {
    response_.action = SelectAction::All;
    response_.to = rows.count() - 1;
    return;
  }
  if (cursor_ && take_first_press(ui, "enter")) {
    response_.activated = cursor_->row;
    return;
  }
  const Modifiers held = chord.modifiers;
  const auto row = destination(chord.key, rows.count());
  if (!row || held.alt || held.super) return;
  take_key(ui, chord);
  if (held.ctrl && !held.shift && chord.key != Key::Space) {
    cursor_ = {rows.key(*row), *row};
    reveal(*row);
  } else {
    choose(rows, *row, held);
  }
}

void ListController::choose(const Rows& rows, RowIndex row, Modifiers held) {
  if (single_) held = {};
  cursor_ = {rows.key(row), row};
  if (!held.shift || !range_start_) range_start_ = cursor_;
  const SelectAction with_ctrl = held.shift ? SelectAction::Add : SelectAction::Toggle;
  response_.action = held.ctrl ? with_ctrl : SelectAction::Replace;
  response_.from = range_start_->row;
  response_.to = row;
  reveal(row);
}

void ListController::fall_back_to(RowIndex row) {
  for (std::optional<RowRef>* mark : {&cursor_, &range_start_}) {
    if (*mark) (*mark)->row = std::min((*mark)->row, row);
  }
}

Response ListController::interact_row(Ui& ui, const Rows& rows, RowIndex row,
                                      const ListItem& item) {
  Response response = interact(ui);
  if (response.pressed) {
    shows_cursor_ = false;
    finder_.end();
    const Modifiers held = modifiers(ui);
    const bool plain = !held.ctrl && !held.shift;
    choose_on_release_ = plain && item.selected && !response.double_clicked;
    if (!choose_on_release_) choose(rows, row, held);
    if (plain && response.double_clicked) response_.activated = row;
  } else if (response.clicked && !response.released) {
    choose(rows, row);
    set_focus(ui, response_.id);
  }
  const bool has_cursor = cursor() == row;
  if (ui.assisted() || (has_cursor && focused_)) {
    semantic_details(
        ui, {.current = has_cursor && focused_, .position = row + 1, .siblings = rows.count()});
  }
  response.context_clicked = response.context_clicked || (menu_key_ && has_cursor);
  const bool waited = response.released && std::exchange(choose_on_release_, false);
  if ((waited && response.clicked) || (response.context_clicked && !item.selected)) {
    choose(rows, row);
  }

  const Theme& theme = ui.theme();
  set_look(ui, {.background = row_fill(theme, item, contains_pointer(ui), striped_, row),
                .border = focused_ && shows_cursor_ && has_cursor ? theme.focus_ring : Color{},
                .radius = tiled_ ? theme.control_radius : 0});
  return response;
}

Color stripe_color(const Theme& theme, RowIndex row) {
  return row % 2 != 0 ? theme.text.faded(0.025F) : Color{};
}

// Muted text would be too faint on the fill of a selected row.
Color text_color(const Theme& theme, const ListItem& item) {
  return item.muted && !item.selected ? theme.muted_text : theme.text;
}

Color icon_color(const Theme& theme, const ListItem& item) {
  return item.selected ? theme.text : theme.muted_text.faded(item.muted ? 0.6F : 1);
}

void item_content(Ui& ui, const ListItem& item) {
  const Color color = text_color(ui.theme(), item);
  if (item.icon != Icon::None) {
    box(ui, {.padding = {0, 0, ui.theme().icon_gap, 0}},
        [&] { icon(ui, item.icon, icon_color(ui.theme(), item)); });
  }
  if (item.show_text)
    box(ui, {.width = grow()}, [&] { set_text(ui, item.text, {.color = color}); });
}

}  // namespace zui::detail
