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
#include "layout/layout.hpp"
#include "lists/cell_reader.hpp"

namespace zui::detail {
namespace {

constexpr float header_gap = 2;
constexpr float key_step = 16;
constexpr float grip_width = 8;
constexpr float divider_margin = 4;

struct DraggedColumn {
  Id table = Id::None;
  std::size_t column = 0;
  bool frozen = false;
};

/// Puts `column` just before or after `target`.
struct Move {
  std::size_t column = 0;
  std::size_t target = 0;
  bool after = false;
};

TextStyle rank_style(const Theme& theme) {
  return {.size = std::round(0.8F * theme.font_size), .overflow = Overflow::Clip};
}

/// The column's entry in the layout's order, or null, and its place there, counted from 1.
std::pair<TableSort*, std::ptrdiff_t> sort_of(TableLayout& layout, std::size_t column) {
  if (layout.sort && layout.sort->column == column) return {&*layout.sort, 1};
  const auto found = std::ranges::find(layout.then_by, column, &TableSort::column);
  if (found == layout.then_by.end()) return {nullptr, 0};
  return {&*found, found - layout.then_by.begin() + 2};
}

}  // namespace

float header_width(Ui& ui, const TableColumn& column, bool multi_sort) {
  const Theme& theme = ui.theme();
  const float rank = multi_sort ? header_gap + measure_text(ui, "8", rank_style(theme)).x : 0;
  return measure_text(ui, column.name, {.font = FontId::Semibold}).x +
         (column.sortable ? header_gap + theme.icon_size + rank : 0);
}

/// One pass over one header. The order changes only at its end, so that the loops see one order.
class TableHeader::Pass {
 public:
  Pass(Ui& ui, TableHeader& header, TableColumns& columns, const Options& options)
      : ui_(ui),
        header_(header),
        columns_(columns),
        options_(options),
        order_(columns.layout().columns),
        table_(ui.id()) {}

  Outcome run() {
    const Theme& theme = ui_.theme();
    const Look look{.background = theme.tab_strip};
    const std::size_t index = core(ui_).tree.nodes.size();
    row(ui_, {.width = grow(), .height = theme.row_height, .look = look}, [&] {
      semantics(ui_, {.role = Role::Row, .name = "Header"});
      focus_group(ui_);
      context_menu(ui_, interact(ui_), [&] { menu_items(nullptr); });
      const ColumnRun outer = columns_.outer();
      declare_headers(outer);
      if (const ColumnRun inner = columns_.inner(); !inner.columns.empty()) {
        row(ui_, {.width = inner.width, .height = grow()}, [&] {
          declare_headers(inner);
          declare_grips(inner);
        });
      }
      box(ui_, {.width = grow()}, [&] {
        set_floating(ui_, {.anchor = {0, 1}, .pivot = {0, 1}, .passthrough = true});
        separator(ui_);
      });
      declare_grips(outer);
      if (step_) move_focus(ui_, *step_);
    });
    ask_for_width(core(ui_).tree.nodes[index]);
    finish();
    return outcome_;
  }

 private:
  void note_edit() { outcome_.edit.began = outcome_.edit.changed = outcome_.edit.committed = true; }

  // Not the stretched width, or a parent that fits its content could never shrink again.
  void ask_for_width(Node& header) {
    Core& self = core(ui_);
    measure_fully(self.tree, header, self.text, self.window_scale);
    header.content.x = columns_.unstretched_width();
  }

  void declare_headers(const ColumnRun& run) {
    set_scrolling(ui_, {.x = true, .y = false, .offset = {run.offset, 0}});
    for (ColumnLayout& column : run.columns) {
      if (column.hidden) continue;
      const std::size_t index = core(ui_).tree.nodes.size();
      declare_header(column);
      tooltip_if_cut_off(ui_, index, columns_.declared(column.column).name);
    }
  }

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
                             .align_x = columns_.declared(column.column).align,
                             .gap = header_gap,
                             .padding = columns_.padding(ui_.theme(), column.column),
                             .clip = true};
    row(ui_, options, [&] {
      const Response response = interact(ui_, {.focusable = true});
      if (header_.next_focus_ == column.column) set_focus(ui_, ui_.id());
      if (response.clicked) ask_for_sort(column.column, modifiers(ui_).shift);
      if (pending_key(ui_) && !pointer_captured(ui_)) read_keys(column);
      const bool lifted = drag_and_drop(column.column, response);
      header_content(column.column, response, lifted);
      context_menu(ui_, response, [&] { menu_items(&column); });
    });
  }

  void header_content(std::size_t column, const Response& response, bool lifted) {
    const Theme& theme = ui_.theme();
    const TableColumn& declared = columns_.declared(column);
    const auto [sort, rank] = sort_of(columns_.layout(), column);
    const bool lit = response.held || response.hovered || lifted;
    if (lit) set_look(ui_, {.background = response.held ? theme.field_hovered : theme.field});
    std::string order;
    if (sort != nullptr) order = sort->descending ? "descending" : "ascending";
    if (rank > 1) order += ' ' + std::to_string(rank);
    semantics(ui_, {.role = Role::ColumnHeader, .name = declared.name, .value = order});
    const Color color = sort != nullptr || lit ? theme.text : theme.muted_text;
    const auto name = [&] {
      box(ui_, {},
          [&] { set_text(ui_, declared.name, {.color = color, .font = FontId::Semibold}); });
    };
    if (sort == nullptr) return name();
    // The name stays in line with the cells under it.
    const bool name_leads = declared.align != Align::End;
    name_leads ? name() : sort_rank(rank);
    icon(ui_, sort->descending ? Icon::ChevronDown : Icon::ChevronUp, color);
    name_leads ? sort_rank(rank) : name();
  }

  void sort_rank(std::ptrdiff_t rank) {
    if (columns_.layout().then_by.empty()) return;
    box(ui_, {}, [&] { set_text(ui_, std::to_string(rank), rank_style(ui_.theme())); });
  }

  /// With `add`, the column goes from ascending to descending, and then leaves the order.
  void ask_for_sort(std::size_t column, bool add) {
    if (!columns_.declared(column).sortable) return;
    TableLayout& layout = columns_.layout();
    const auto [sort, rank] = sort_of(layout, column);
    if (!add || !options_.multi_sort || !layout.sort || (rank == 1 && layout.then_by.empty())) {
      layout.sort = TableSort{column, layout.sort == TableSort{column, false}};
      layout.then_by.clear();
    } else if (sort == nullptr) {
      layout.then_by.push_back({column});
    } else if (!sort->descending) {
      sort->descending = true;
    } else {
      if (rank == 1) layout.sort = layout.then_by.front();
      layout.then_by.erase(layout.then_by.begin() + std::max<std::ptrdiff_t>(0, rank - 2));
    }
    outcome_.sorted = true;
    note_edit();
  }

  void fit(ColumnLayout& column) { columns_.fit(column, options_.content_width(column.column)); }

  void read_keys(ColumnLayout& column) {
    if (take_first_press(ui_, "shift+enter") || take_first_press(ui_, "shift+space")) {
      ask_for_sort(column.column, true);
    }
    if (take_first_press(ui_, "shift+home")) {
      fit(column);
      note_edit();
      reveal_ = column.column;
    }
    if (take_key(ui_, "home")) step_ = FocusStep::First;
    if (take_key(ui_, "end")) step_ = FocusStep::Last;
    for (const auto& [key, way] : {std::pair{Key::Left, -1}, {Key::Right, 1}}) {
      const ColumnLayout* neighbour = beside(column, way);
      if (take_key(ui_, key) && neighbour != nullptr) {
        step_ = way < 0 ? FocusStep::Previous : FocusStep::Next;
      }
      if (take_key(ui_, {key, {.ctrl = true}}) && neighbour != nullptr &&
          columns_.declared(neighbour->column).frozen == columns_.declared(column.column).frozen) {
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
    const TableColumn& declared = columns_.declared(column);
    const bool lifted = drag_source(ui_, response, {.text = declared.name},
                                    [&] { return DraggedColumn{table_, column, declared.frozen}; });
    const auto* carried = dragged<DraggedColumn>(ui_);
    const bool takes =
        !lifted &&
        (carried == nullptr || (carried->table == table_ && carried->frozen == declared.frozen));
    const auto drop =
        drop_target<DraggedColumn>(ui_, {.inside = false, .between = takes, .flow = Flow::Row});
    if (drop) move_ = {drop.dropped->column, column, drop.place == DropPlace::After};
    return lifted;
  }

  void menu_items(ColumnLayout* under) {
    const bool one_left = std::ranges::count(order_, false, &ColumnLayout::hidden) == 1;
    for (ColumnLayout& column : order_) {
      const TableColumn& declared = columns_.declared(column.column);
      const MenuItemOptions options{
          .key = column.column,
          .checked = !column.hidden,
          .disabled = !columns_.hideable(column.column) || (one_left && !column.hidden)};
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
    if (under != nullptr && menu_item(ui_, "Fit column", {.shortcut = "shift+home"})) {
      fit(*under);
      note_edit();
    }
    if (menu_item(ui_, "Fit all columns")) {
      for (ColumnLayout& column : order_) {
        if (!column.hidden) fit(column);
      }
      note_edit();
    }
    if (menu_item(ui_, "Reset columns")) reset_ = true;
  }

  /// Returns whether the width that shows has changed.
  bool resize(ColumnLayout& column, float width) const {
    const float limited = columns_.limited(column.column, std::max(1.0F, width));
    if (limited == columns_.width(column)) return false;
    column.width = limited;
    columns_.solve();
    return true;
  }

  // After the headers, so that a grip lies over both of its neighbours.
  void declare_grips(const ColumnRun& run) {
    const float hairline = std::max(1.0F, std::floor(ui_.scale())) / ui_.scale();
    float edge = -run.offset;
    for (ColumnLayout& column : run.columns) {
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
        // The table's own edge needs no line.
        const Color line = std::abs(edge - run.width) < 1 ? Color{} : ui_.theme().line;
        box(ui_, {.width = lit ? 2 * hairline : hairline,
                  .height = grow(),
                  .look = {.background = lit ? ui_.theme().focus_ring : line}});
        header_.grip_name_.assign(columns_.declared(column.column).name).append(" width");
        const std::string value = std::to_string(std::lround(columns_.width(column)));
        semantics(ui_, {.role = Role::Splitter, .name = header_.grip_name_, .value = value});
        return response;
      });
    }
  }

  void drag_grip(ColumnLayout& column, Response& response) {
    if (!response.held && !response.released && !response.interrupted) return;
    const float before = column.width;
    std::optional<Resize> drag = std::exchange(header_.resize_, std::nullopt);
    if (response.pressed) {
      drag = {column.width, columns_.width(column)};
      columns_.hold_left_of(column.column);
      if (response.double_clicked) fit(column);
      drag->fits = response.double_clicked;
    }
    if (!drag) return;
    if (const PointerInput pointer = pointer_input(ui_); !pointer.path.empty() && !drag->fits) {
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
    if (core(ui_).router.pass_input.pointer_owner == Id::None) header_.resize_.reset();
    if (!header_.resize_) columns_.hold_left_of(std::nullopt);
    if (move_) apply(*move_);
    if (reset_) {
      for (std::size_t column = 0; column < order_.size(); ++column) order_[column] = {column};
      columns_.forget_fits();
      note_edit();
    }
    if (outcome_.edit.any()) columns_.update();
    // Not before the next pass, in which the menu closes and would give the focus back.
    header_.next_focus_ = next_focus_;
    if (outcome_.edit.committed) ui_.request_pass();
    if (!reveal_) return;
    float left = 0;
    for (const ColumnLayout& column : order_) {
      if (column.column == reveal_)
        outcome_.reveal = {left, left + columns_.width(column), columns_.is_frozen(column.column)};
      left += columns_.width(column);
    }
  }

  Ui& ui_;
  TableHeader& header_;
  TableColumns& columns_;
  const Options& options_;
  std::vector<ColumnLayout>& order_;
  Id table_;
  Outcome outcome_;
  std::optional<Move> move_;
  std::optional<FocusStep> step_;
  std::optional<std::size_t> reveal_;
  std::optional<std::size_t> next_focus_;
  bool reset_ = false;
};

TableHeader::Outcome TableHeader::show(Ui& ui, TableColumns& columns, const Options& options) {
  return Pass(ui, *this, columns, options).run();
}

bool TableHeader::moving(Ui& ui) {
  const auto* carried = dragged<DraggedColumn>(ui);
  return carried != nullptr && carried->table == ui.id();
}

}  // namespace zui::detail
