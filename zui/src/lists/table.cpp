#include <algorithm>
#include <utility>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/table.hpp>

#include "frame/describe.hpp"
#include "frame/widget_support.hpp"
#include "lists/list_controller.hpp"
#include "lists/table_header.hpp"

namespace zui {
namespace {

using detail::TableColumns;

constexpr float bar_height = 10;
/// Above and below the content of a cell that sets its row's height.
constexpr float measured_padding = 4;

class TableView {
 public:
  TableResponse run(Ui& ui, const Rows& rows, const TableColumns& columns,
                    const ListOptions& options, const TableContent& content) {
    columns.repair(seen_);
    view_ = detail::measured_box(ui).rect;
    find_range(columns);
    const bool has_bar = range_ > 0;
    controller_.scroller().set_chrome({.top = ui.theme().row_height,
                                       .bottom = has_bar ? bar_height : 0,
                                       .sideways = has_bar,
                                       .drags_scroll = !detail::TableHeader::moving(ui)});
    controller_.begin(ui, rows, options);
    scroll_sideways(ui);

    const auto sort_before = columns.layout.sort;
    const auto asked = header_.show(ui, columns, offset_);
    if (asked.reveal) {
      find_range(columns);
      reveal(asked.reveal->left, asked.reveal->right);
      ui.request_pass();
    }
    box(ui, {.width = grow(), .height = grow()}, [&] {
      controller_.scroller().show(ui, rows, [&](RowIndex index) {
        declare_row(ui, rows, index, columns, options.measure_rows, content);
      });
    });
    if (has_bar) declare_bar(ui);
    allow_wheel(ui, {.left = offset_ > 0, .right = offset_ < range_});
    const bool sorts = columns.layout.sort != sort_before;
    if (sorts) controller_.scroller().keep_position();
    return {controller_.response(), asked.edit, sorts};
  }

 private:
  void find_range(const TableColumns& columns) {
    const float spare = columns.total_width() - view_.width;
    range_ = spare > 0.5F ? spare : 0;
    // Or an edge would slide away under the pointer as its column narrows.
    if (header_.resizing()) range_ = std::max(range_, offset_);
  }

  void scroll_to(double offset) {
    offset_ = static_cast<float>(std::clamp<double>(offset, 0, range_));
  }
  /// The left edge wins if both do not fit.
  void reveal(float left, float right) {
    scroll_to(std::min(left, std::max(offset_, right - view_.width)));
  }

  void scroll_sideways(Ui& ui) {
    const double step = wheel_step(ui.theme());
    const Vec2d wheel = pointer_input(ui).wheel;
    double by = -step * (modifiers(ui).shift ? wheel.x + wheel.y : wheel.x);
    by += drag_scroll(ui, Flow::Row, offset_ > 0, offset_ < range_);
    if (take_key(ui, "left")) by -= step;
    if (take_key(ui, "right")) by += step;
    scroll_to(offset_ + by);
    if (const auto focused = focus_to_reveal(ui)) {
      const float left = focused->x - view_.x + offset_;
      reveal(left, left + focused->width);
    }
  }

  void declare_row(Ui& ui, const Rows& rows, RowIndex index, const TableColumns& columns,
                   bool measures, const TableContent& content) {
    const ListItem item = content.item(index);
    const Response response = controller_.interact_row(ui, rows, index, item);
    detail::describe(ui, {.role = Role::Row, .name = item.text, .selected = item.selected});
    // A measured row needs all of its cells, or its height would change as it scrolls sideways.
    const bool whole =
        measures || controller_.scroller().in_use(index) || detail::tab_direction(ui) != 0;
    const float least_height = detail::whole_pixels(ui, ui.theme().row_height);
    float right = -offset_;
    std::optional<float> first_left;
    for (const ColumnLayout& column : columns.layout.columns) {
      const float width = columns.width(column);
      const float left = std::exchange(right, right + width);
      if (!whole && (right <= 0 || left >= view_.width)) continue;
      if (column.hidden && !end_edits(ui, column.column)) continue;
      if (!first_left) first_left = left;
      const TableColumn& declared = columns.declared[column.column];
      const BoxOptions cell{.key = column.column,
                            .width = width,
                            .height = measures ? grow().at_least(least_height) : grow(),
                            .align_x = declared.align,
                            .gap = ui.theme().icon_gap,
                            .padding = {ui.theme().field_padding, measures ? measured_padding : 0},
                            .clip = true};
      const auto body = [&] {
        detail::describe(ui, {.role = Role::Cell, .name = declared.name});
        content.cell({index, column.column, declared.name, declared.align});
      };
      controller_.scroller().declare_part(ui, [&] { row(ui, cell, body); });
    }
    set_scrolling(ui, {.x = true, .y = false, .offset = {-first_left.value_or(0), 0}});
    if (!content.row_end) return;
    controller_.scroller().declare_part(ui, [&] { (*content.row_end)(index, response); });
  }

  // In a strip of its own, so that it never covers the last row.
  void declare_bar(Ui& ui) {
    box(ui, {.width = grow(), .height = bar_height}, [&] {
      double position = range_ > 0 ? offset_ / range_ : 0;
      if (!scroll_bar(ui, Flow::Row, position, view_.width / (view_.width + range_))) return;
      scroll_to(position * range_);
    });
  }

  detail::ListController controller_;
  detail::TableHeader header_;
  Rect view_;
  /// How far it is scrolled sideways, and how far it can be.
  float offset_ = 0;
  float range_ = 0;
  std::vector<bool> seen_;
};

}  // namespace

TableResponse table(Ui& ui, std::string_view name, const Rows& rows,
                    std::span<const TableColumn> columns, TableLayout& layout,
                    const ListOptions& options, const TableContent& content, CallSite site) {
  const auto body = [&] {
    detail::describe(ui, {.role = Role::Table, .name = name});
    return state<TableView>(ui).run(ui, rows, {columns, layout}, options, content);
  };
  return column(
      ui, {.key = options.key, .width = options.width, .height = options.height, .clip = true},
      body, site);
}

void cell_text(Ui& ui, const TableCell& cell, std::string_view text, const TextStyle& style) {
  detail::describe(ui, {.role = Role::Cell, .name = cell.name, .value = text});
  box(ui, {.width = grow(), .align_x = cell.align}, [&] { set_text(ui, text, style); });
}

}  // namespace zui
