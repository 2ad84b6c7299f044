#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/describe.hpp"
#include "frame/inlined.hpp"
#include "lists/cell_reader.hpp"
#include "lists/table_view.hpp"
#include "lists/tree_pass.hpp"

namespace zui {
namespace detail {
namespace {

constexpr float bar_height = 10;
/// Above and below the content of a cell that sets its row's height.
constexpr float measured_padding = 4;
/// How many rows around the view a column is fitted to.
constexpr RowIndex rows_fitted = 1000;

/// Whether the focus is in a cell or a header that lies straight in its row.
bool focus_is_in_outer_run(const Core& self) {
  const Node* part = nullptr;
  for (const Node* at = self.shown.find(self.router.focus()); at != nullptr && at->id != self.id();
       at = at->parent()) {
    if (at->parent() != nullptr && at->parent()->role == Role::Row) part = at;
  }
  return part != nullptr && part->role != Role::None;
}

}  // namespace

void TableView::declare(Ui& ui, std::string_view name, const ListOptions& options,
                        FunctionRef<void(TableView&)> body, CallSite site) {
  const auto content = [&] {
    describe(ui, {.role = Role::Table, .name = name});
    body(state<TableView>(ui));
  };
  column(ui, {.key = options.key, .width = options.width, .height = options.height, .clip = true},
         content, site);
}

TableResponse TableView::run(Ui& ui, const TableInput& input) {
  view_ = measured_box(ui).rect;
  columns_.begin(input.columns, input.layout, view_.width, input.tree != nullptr);
  fit_columns(ui, input);
  const bool has_bar = columns_.range() > 0;
  RowScroller& scroller = controller_.scroller();
  scroller.set_chrome({.top = ui.theme().row_height,
                       .bottom = has_bar ? bar_height : 0,
                       .sideways = has_bar,
                       .drags_scroll = !TableHeader::moving(ui)});
  const Response list = controller_.begin(ui, input.rows, input.options, input.content.item);
  if (input.tree != nullptr) input.tree->read_input(input.rows, list);
  scroll_sideways(ui);
  bool refused = input.options.copy && !copy(ui, input);

  const auto content_width = [&](std::size_t column) { return measure_column(ui, input, column); };
  const auto asked = header_.show(ui, columns_, {input.options.multi_sort, content_width});
  if (asked.reveal) {
    columns_.reveal(*asked.reveal);
    ui.request_pass();
  }
  box(ui, {.width = grow(), .height = grow()}, [&] {
    const auto gone = [&](RowKey key) {
      if (input.tree == nullptr) return;
      input.tree->end_edits_under_collapsed(
          key, [&] { declare_cells(ui, input, TreePass::collapsed_row, true); });
    };
    scroller.show(ui, input.rows, [&](RowIndex index) { declare_row(ui, input, index); }, gone);
  });
  if (has_bar) declare_bar(ui);
  declare_frozen_edge(ui);
  allow_wheel(ui, {.left = columns_.offset() > 0, .right = columns_.offset() < columns_.range()});
  controller_.end(ui);
  if (takes_copy_key(ui)) refused = !copy(ui, input);
  show_refusal(ui, refused);

  const bool restored = std::exchange(input.layout.needs_sort, false) && input.layout.sort;
  if (restored) ui.request_pass();
  if (asked.sorted || restored) scroller.keep_position();
  return {controller_.response(), asked.edit, asked.sorted || restored, refused};
}

void TableView::scroll_sideways(Ui& ui) {
  const double step = wheel_step(ui.theme());
  const Vec2d wheel = pointer_input(ui).wheel;
  double by = -step * (modifiers(ui).shift ? wheel.x + wheel.y : wheel.x);
  by += drag_scroll(ui, Flow::Row, columns_.offset() > 0, columns_.offset() < columns_.range());
  if (take_key(ui, "left")) by -= step;
  if (take_key(ui, "right")) by += step;
  columns_.scroll_to(columns_.offset() + by);
  if (const auto focused = focus_to_reveal(ui)) {
    const bool frozen = !columns_.inner().columns.empty() && focus_is_in_outer_run(core(ui));
    const float left =
        focused->x - view_.x + (frozen ? columns_.outer().offset : columns_.offset());
    columns_.reveal({left, left + focused->width, frozen});
  }
}

// A column is measured afresh for other text sizes or columns, and when its first rows come.
void TableView::fit_columns(Ui& ui, const TableInput& input) {
  if (std::ranges::none_of(input.columns, &TableColumn::fit)) return;
  std::uint64_t hash = input.rows.count() > 0 ? 1 : 0;
  for (const float length : {ui.scale(), ui.theme().font_size, ui.theme().field_padding}) {
    hash = combine(hash, std::bit_cast<std::uint32_t>(length));
  }
  for (const TableColumn& column : input.columns) hash = combine(hash, BoxKey(column.name).hash());
  if (std::exchange(fitted_for_, hash) != hash) columns_.forget_fits();
  for (ColumnLayout& column : input.layout.columns) {
    if (columns_.needs_fit(column)) columns_.fit(column, measure_column(ui, input, column.column));
  }
}

float TableView::measure_column(Ui& ui, const TableInput& input, std::size_t column) {
  float widest = header_width(ui, input.columns[column], input.options.multi_sort) +
                 total(columns_.padding(ui.theme(), column)).x;
  const RowIndex count = std::min(rows_fitted, input.rows.count());
  const RowIndex first = std::clamp<RowIndex>(controller_.scroller().top_row() - rows_fitted / 2, 0,
                                              input.rows.count() - count);
  OffScreen scratch(ui);
  for (RowIndex index = first; index < first + count; ++index) {
    const Node& row = scratch.declare(index, [&] { declare_cell(ui, input, index, {column}); });
    widest = std::max(widest, content_width(ui, (&row)[1]));
  }
  return widest;
}

void TableView::declare_row(Ui& ui, const TableInput& input, RowIndex index) {
  const ListItem item = input.content.item(index);
  const Response response = controller_.interact_row(ui, input.rows, index, item);
  describe(ui, {.role = Role::Row, .name = item.text, .selected = item.selected});
  if (input.tree != nullptr) input.tree->make_row_a_branch(index);
  // A measured row needs all of its cells, or its height would change as it scrolls sideways.
  declare_cells(
      ui, input, index,
      input.options.measure_rows || controller_.scroller().in_use(index) || tab_direction(ui) != 0);
  if (!input.content.row_end) return;
  controller_.scroller().declare_part(ui, [&] { (*input.content.row_end)(index, response); });
}

void TableView::declare_cells(Ui& ui, const TableInput& input, RowIndex index, bool whole) {
  declare_run(ui, input, index, columns_.outer(), whole);
  const ColumnRun inner = columns_.inner();
  if (inner.columns.empty()) return;
  row(ui, {.key = "scrolled", .width = inner.width, .height = grow()},
      [&] { declare_run(ui, input, index, inner, whole); });
}

void TableView::declare_run(Ui& ui, const TableInput& input, RowIndex index, const ColumnRun& run,
                            bool whole) {
  Core& self = core(ui);
  const bool hovered = contains_pointer(ui);
  float right = -run.offset;
  std::optional<float> first_left;
  for (const ColumnLayout& column : run.columns) {
    const float left = std::exchange(right, right + columns_.width(column));
    if (!whole && (right <= 0 || left >= run.width)) continue;
    if (column.hidden && !end_edits(ui, column.column)) continue;
    if (!first_left) first_left = left;
    controller_.scroller().declare_part(ui, [&] {
      const std::size_t cell = self.tree.nodes.size();
      declare_cell(ui, input, index, column);
      if (columns_.fits(column) &&
          columns_.widen(column.column, content_width(ui, self.tree.nodes[cell]))) {
        request_refresh(ui);
      }
      if (hovered) tooltip_if_cut_off(ui, cell);
    });
  }
  set_scrolling(ui, {.x = true, .y = false, .offset = {-first_left.value_or(0), 0}});
}

void TableView::declare_cell(Ui& ui, const TableInput& input, RowIndex index,
                             const ColumnLayout& column) {
  const Theme& theme = ui.theme();
  const TableColumn& declared = input.columns[column.column];
  const bool measures = input.options.measure_rows;
  const BoxOptions options{
      .key = column.column,
      .width = columns_.width(column),
      .height = measures ? grow().at_least(whole_pixels(ui, theme.row_height)) : grow(),
      .align_x = declared.align,
      .gap = theme.icon_gap,
      .padding = columns_.padding(theme, column.column, measures ? measured_padding : 0),
      .clip = true};
  row(ui, options, [&] {
    describe(ui, {.role = Role::Cell, .name = declared.name});
    input.content.cell({index, column.column, declared.name, declared.align});
  });
}

void TableView::declare_frozen_edge(Ui& ui) {
  const ColumnRun inner = columns_.inner();
  if (inner.columns.empty() || columns_.range() == 0 || inner.width >= view_.width) return;
  const float hairline = std::max(1.0F, std::floor(ui.scale())) / ui.scale();
  const float height = std::max(0.0F, view_.height - bar_height);
  box(ui, {.width = hairline, .height = height, .look = {.background = ui.theme().line}}, [&] {
    set_floating(ui, {.offset = {view_.width - inner.width - hairline, 0}, .passthrough = true});
  });
}

// In a strip of its own, so that it never covers the last row.
void TableView::declare_bar(Ui& ui) {
  box(ui, {.width = grow(), .height = bar_height}, [&] {
    const float range = columns_.range();
    double position = range > 0 ? columns_.offset() / range : 0;
    if (!scroll_bar(ui, Flow::Row, position, view_.width / (view_.width + range))) return;
    columns_.scroll_to(position * range);
  });
}

}  // namespace detail

TableResponse table(Ui& ui, std::string_view name, const Rows& rows,
                    std::span<const TableColumn> columns, TableLayout& layout,
                    const ListOptions& options, const TableContent& content, CallSite site) {
  TableResponse response;
  const auto body = [&](detail::TableView& view) {
    response = view.run(ui, {rows, columns, layout, options, content});
  };
  detail::TableView::declare(ui, name, options, body, site);
  return response;
}

void cell_text(Ui& ui, const TableCell& cell, std::string_view text, const TextStyle& style) {
  detail::describe(ui, {.role = Role::Cell, .name = cell.name, .value = text});
  box(ui, {.width = grow(), .align_x = cell.align}, [&] {
    if (!detail::OffScreen::active(ui)) return set_text(ui, text, style);
    detail::inlined::set_only_text(ui, text, style);
  });
}

bool sorts_before(const TableLayout& layout,
                  FunctionRef<std::partial_ordering(std::size_t)> compare) {
  for (std::size_t rank = 0; layout.sort && rank <= layout.then_by.size(); ++rank) {
    const TableSort& by = rank == 0 ? *layout.sort : layout.then_by[rank - 1];
    const std::partial_ordering order = compare(by.column);
    if (std::is_lt(order) || std::is_gt(order)) return std::is_lt(order) != by.descending;
  }
  return false;
}

}  // namespace zui
