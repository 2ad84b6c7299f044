#include "lists/table_header.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/core.hpp"

namespace zui::detail {
namespace {

constexpr float least_width = 16;
constexpr float greatest_width = 16384;
constexpr float key_step = 16;
constexpr float grip_width = 8;
constexpr float divider_margin = 4;

struct DraggedColumn {
  Id table = Id::None;
  std::size_t column = 0;
};

/// Puts `column` just before or after `target`.
struct Move {
  std::size_t column = 0;
  std::size_t target = 0;
  bool after = false;
};

}  // namespace

void TableColumns::repair(std::vector<bool>& seen) const {
  seen.assign(declared.size(), false);
  std::size_t header = 0;
  for (ColumnLayout entry : layout.columns) {
    if (entry.column >= declared.size() || seen[entry.column]) continue;
    seen[entry.column] = true;
    entry.hidden = entry.hidden && declared[entry.column].hideable;
    if (!(entry.width > 0)) entry.width = 0;
    layout.columns[header++] = entry;
  }
  layout.columns.resize(header);
  for (std::size_t column = 0; column < declared.size(); ++column) {
    if (!seen[column]) layout.columns.push_back({column});
  }
  if (!declared.empty() && std::ranges::all_of(layout.columns, &ColumnLayout::hidden)) {
    layout.columns.front().hidden = false;
  }
  if (layout.sort && layout.sort->column >= declared.size()) layout.sort.reset();
}

float TableColumns::limited(std::size_t column, float width) const {
  const TableColumn& own = declared[column];
  const float least = std::max(least_width, own.min_width);
  return std::round(std::min(greatest_width, std::max(least, width > 0 ? width : own.width)));
}

float TableColumns::width(const ColumnLayout& column) const {
  return column.hidden ? 0 : limited(column.column, column.width);
}

float TableColumns::total_width() const {
  float sum = 0;
  for (const ColumnLayout& column : layout.columns) sum += width(column);
  return sum;
}

/// One pass over one header. The order changes only at its end, so that the loops see one order.
class TableHeader::Pass {
 public:
  Pass(Ui& ui, TableHeader& header, const TableColumns& columns)
      : ui_(ui),
        header_(header),
        columns_(columns),
        order_(columns.layout.columns),
        table_(ui.id()) {}

  Outcome run(float offset) {
    const Theme& theme = ui_.theme();
    const Look look{.background = theme.tab_strip};
    row(ui_, {.width = grow(), .height = theme.row_height, .look = look}, [&] {
      semantics(ui_, {.role = Role::Row, .name = "Header"});
      set_scrolling(ui_, {.x = true, .y = false, .offset = {offset, 0}});
      focus_group(ui_);
      context_menu(ui_, interact(ui_), [&] { menu_items(nullptr); });
      for (ColumnLayout& column : order_) {
        if (!column.hidden) declare_header(column);
      }
      box(ui_, {.width = grow()}, [&] {
        set_floating(ui_, {.anchor = {0, 1}, .pivot = {0, 1}, .passthrough = true});
        separator(ui_);
      });
      declare_grips(offset);
      if (step_) move_focus(ui_, *step_);
    });
    finish();
    return outcome_;
  }

 private:
  void note_edit() { outcome_.edit.began = outcome_.edit.changed = outcome_.edit.committed = true; }

  /// The nearest column that shows, to the left (-1) or the right (1).
  const ColumnLayout* beside(const ColumnLayout& column, std::ptrdiff_t way) const {
    for (auto at = &column - order_.data() + way; at >= 0 && at < std::ssize(order_); at += way) {
      if (!order_.begin()[at].hidden) return &order_.begin()[at];
    }
    return nullptr;
  }

  void declare_header(ColumnLayout& column) {
    const BoxOptions options{.key = column.column,
                             .width = columns_.width(column),
                             .height = grow(),
                             .align_x = columns_.declared[column.column].align,
                             .gap = 2,
                             .padding = {ui_.theme().field_padding, 0},
                             .clip = true};
    row(ui_, options, [&] {
      const Response response = interact(ui_, {.focusable = true});
      if (header_.next_focus_ == column.column) set_focus(ui_, ui_.id());
      if (response.clicked) ask_for_sort(column.column);
      if (pending_key(ui_) && !pointer_captured(ui_)) read_keys(column);
      const bool lifted = drag_and_drop(column.column, response);
      header_content(column.column, response, lifted);
      context_menu(ui_, response, [&] { menu_items(&column); });
    });
  }

  void header_content(std::size_t column, const Response& response, bool lifted) {
    const Theme& theme = ui_.theme();
    const auto& sort = columns_.layout.sort;
    const bool sorted = sort && sort->column == column;
    const bool lit = response.held || response.hovered || lifted;
    if (lit) set_look(ui_, {.background = response.held ? theme.field_hovered : theme.field});
    const std::string_view name = columns_.declared[column].name;
    const std::string_view order = sorted && sort->descending ? "descending" : "ascending";
    semantics(ui_, {.role = Role::ColumnHeader, .name = name, .value = sorted ? order : ""});
    const Color color = sorted || lit ? theme.text : theme.muted_text;
    const auto arrow = [&] {
      icon(ui_, sort->descending ? Icon::ChevronDown : Icon::ChevronUp, color);
    };
    // The name stays in line with the cells under it.
    const bool arrow_leads = columns_.declared[column].align == Align::End;
    if (sorted && arrow_leads) arrow();
    box(ui_, {}, [&] { set_text(ui_, name, {.color = color, .font = FontId::Semibold}); });
    if (sorted && !arrow_leads) arrow();
  }

  void ask_for_sort(std::size_t column) {
    if (!columns_.declared[column].sortable) return;
    auto& sort = columns_.layout.sort;
    sort = TableSort{column, sort == TableSort{column, false}};
    note_edit();
  }

  void read_keys(ColumnLayout& column) {
    if (take_key(ui_, "home")) step_ = FocusStep::First;
    if (take_key(ui_, "end")) step_ = FocusStep::Last;
    for (const auto& [key, way] : {std::pair{Key::Left, -1}, {Key::Right, 1}}) {
      const ColumnLayout* neighbour = beside(column, way);
      if (take_key(ui_, key) && neighbour != nullptr) {
        step_ = way < 0 ? FocusStep::Previous : FocusStep::Next;
      }
      if (take_key(ui_, {key, {.ctrl = true}}) && neighbour != nullptr) {
        move_ = {column.column, neighbour->column, way > 0};
        reveal_ = column.column;
      }
      if (take_key(ui_, {key, {.shift = true}})) {
        if (resize(column, columns_.width(column) + static_cast<float>(way) * key_step)) {
          note_edit();
        }
        reveal_ = column.column;
      }
    }
  }

  /// Returns whether this header is the one being dragged.
  bool drag_and_drop(std::size_t column, const Response& response) {
    const bool lifted = drag_source(ui_, response, {.text = columns_.declared[column].name},
                                    [&] { return DraggedColumn{table_, column}; });
    const auto* carried = dragged<DraggedColumn>(ui_);
    const bool takes = !lifted && (carried == nullptr || carried->table == table_);
    const auto drop =
        drop_target<DraggedColumn>(ui_, {.inside = false, .between = takes, .flow = Flow::Row});
    if (drop) move_ = {drop.dropped->column, column, drop.place == DropPlace::After};
    return lifted;
  }

  void menu_items(const ColumnLayout* under) {
    const bool one_left = std::ranges::count(order_, false, &ColumnLayout::hidden) == 1;
    for (ColumnLayout& column : order_) {
      const TableColumn& declared = columns_.declared[column.column];
      const MenuItemOptions options{.key = column.column,
                                    .checked = !column.hidden,
                                    .disabled = !declared.hideable || (one_left && !column.hidden)};
      if (!menu_item(ui_, declared.name, options)) continue;
      column.hidden = !column.hidden;
      note_edit();
      if (&column != under) continue;
      const ColumnLayout* right = beside(column, 1);
      if (const ColumnLayout* next_focus = right != nullptr ? right : beside(column, -1)) {
        next_focus_ = next_focus->column;
      }
    }
    menu_separator(ui_);
    if (menu_item(ui_, "Reset columns")) reset_ = true;
  }

  /// Returns whether the width that shows has changed.
  bool resize(ColumnLayout& column, float width) const {
    const float limited = columns_.limited(column.column, std::max(1.0F, width));
    if (limited == columns_.width(column)) return false;
    column.width = limited;
    return true;
  }

  // After the headers, so that a grip lies over both of its neighbours.
  void declare_grips(float offset) {
    const float hairline = std::max(1.0F, std::floor(ui_.scale())) / ui_.scale();
    float edge = -offset;
    for (ColumnLayout& column : order_) {
      if (column.hidden && !end_edits(ui_, ~column.column)) continue;
      const BoxOptions options{.key = ~column.column,
                               .width = grip_width,
                               .height = grow(),
                               .align_x = Align::End,
                               .padding = {0, divider_margin, grip_width / 2, divider_margin}};
      box(ui_, options, [&] {
        Response response = interact(ui_, {.cursor = Cursor::ResizeX, .has_shortcut = true});
        drag_grip(column, response);
        edge += columns_.width(column);
        set_floating(ui_, {.offset = {edge - grip_width / 2, 0}});
        const bool lit = response.held || response.hovered;
        box(ui_, {.width = lit ? 2 * hairline : hairline,
                  .height = grow(),
                  .look = {.background = lit ? ui_.theme().focus_ring : ui_.theme().line}});
        header_.grip_name_.assign(columns_.declared[column.column].name).append(" width");
        const std::string value = std::to_string(std::lround(columns_.width(column)));
        semantics(ui_, {.role = Role::Splitter, .name = header_.grip_name_, .value = value});
        return response;
      });
    }
    if (core(ui_).router.pass_input.pointer_owner == Id::None) header_.resize_.reset();
  }

  void drag_grip(ColumnLayout& column, Response& response) {
    if (!response.held && !response.released && !response.interrupted) return;
    const float before = column.width;
    std::optional<Resize> drag = std::exchange(header_.resize_, std::nullopt);
    if (response.pressed) {
      drag = {column.width, columns_.width(column)};
      if (response.double_clicked) column.width = 0;
    }
    if (!drag) return;
    if (const PointerInput pointer = pointer_input(ui_); !pointer.path.empty()) {
      const auto travel = static_cast<float>(pointer.position.x - pointer.press_position.x);
      resize(column, drag->shown_before + travel);
    }
    if (response.interrupted) column.width = drag->stored_before;
    if (response.held) header_.resize_ = drag;
    outcome_.edit = {response.pressed, column.width != before, response.released,
                     response.interrupted};
    static_cast<EditPhases&>(response) = outcome_.edit;
  }

  void apply(const Move& move) {
    const auto from = std::ranges::find(order_, move.column, &ColumnLayout::column);
    const auto to =
        std::ranges::find(order_, move.target, &ColumnLayout::column) + (move.after ? 1 : 0);
    if (from == order_.end() || to == from || to == from + 1) return;
    if (from < to) {
      std::rotate(from, from + 1, to);
    } else {
      std::rotate(to, from, from + 1);
    }
    note_edit();
  }

  void finish() {
    if (move_) apply(*move_);
    if (reset_) {
      for (std::size_t column = 0; column < order_.size(); ++column) order_[column] = {column};
      note_edit();
    }
    // Not before the next pass, in which the menu closes and would give the focus back.
    header_.next_focus_ = next_focus_;
    if (outcome_.edit.committed) ui_.request_pass();
    if (!reveal_) return;
    float left = 0;
    for (const ColumnLayout& column : order_) {
      if (column.column == reveal_) outcome_.reveal = {left, left + columns_.width(column)};
      left += columns_.width(column);
    }
  }

  Ui& ui_;
  TableHeader& header_;
  const TableColumns& columns_;
  std::vector<ColumnLayout>& order_;
  Id table_;
  Outcome outcome_;
  std::optional<Move> move_;
  std::optional<FocusStep> step_;
  std::optional<std::size_t> reveal_;
  std::optional<std::size_t> next_focus_;
  bool reset_ = false;
};

TableHeader::Outcome TableHeader::show(Ui& ui, const TableColumns& columns, float offset) {
  return Pass(ui, *this, columns).run(offset);
}

bool TableHeader::moving(Ui& ui) {
  const auto* carried = dragged<DraggedColumn>(ui);
  return carried != nullptr && carried->table == ui.id();
}

}  // namespace zui::detail
