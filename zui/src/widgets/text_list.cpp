#include <algorithm>
#include <vector>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/text.hpp>

#include "editing/text_input.hpp"
#include "frame/core.hpp"
#include "frame/describe.hpp"
#include "frame/widget_support.hpp"
#include "lists/row_scroller.hpp"

namespace zui {
namespace {

using Line = FunctionRef<TextRow(RowIndex)>;

constexpr float bar_height = 10;
constexpr int clicks_for_a_row = 3;
constexpr std::size_t row_end = std::string_view::npos;

/// The part of the margin that stays beside the gutter when the text scrolls sideways.
float gutter_gap_of(const Theme& theme) { return theme.panel_padding * 2 / 3; }

/// A place in the list's text.
struct TextPosition {
  RowIndex row = 0;
  std::size_t offset = 0;
  RowKey key{};

  friend auto operator<=>(const TextPosition&, const TextPosition&) = default;
};

/// Two positions, in either order.
struct SelectedRange {
  TextPosition from;
  TextPosition to;

  /// Keeps to its rows as they move. Returns false once the later one is gone.
  bool follow(const Rows& rows) {
    TextPosition& first = from <= to ? from : to;
    TextPosition& last = &first == &from ? to : from;
    const auto last_row = rows.find(last.key, last.row);
    if (!last_row) return false;
    if (const auto first_row = rows.find(first.key, first.row)) {
      first.row = *first_row;
    } else {
      // As when a log drops its oldest rows: what is left of the range stays.
      const RowIndex row = std::max<RowIndex>(0, *last_row - (last.row - first.row) + 1);
      first = {row, 0, rows.key(row)};
    }
    last.row = *last_row;
    return true;
  }

  TextRange within(RowIndex row, std::string_view text) const {
    const auto [first, last] = std::minmax(from, to);
    if (row < first.row || row > last.row) return {};
    return {row == first.row ? detail::on_character(text, first.offset) : 0,
            row == last.row ? detail::on_character(text, last.offset) : text.size()};
  }
};

class TextList {
 public:
  TextListResponse run(Ui& ui, const Rows& rows, const TextListOptions& options, Line line);

 private:
  struct ShownRow {
    RowIndex row = 0;
    RowKey key{};
    Id text = Id::None;
  };

  std::string_view text_of(const TextRow& row);
  std::optional<SelectedRange> unit_under(Ui& ui, const Rows& rows, const PointerInput& pointer,
                                          Line line);
  void apply_pointer(Ui& ui, const Rows& rows, const Response& response, Line line);
  void extend_by_rows(const Rows& rows, RowIndex distance);
  void select_all(const Rows& rows);
  RowRange selected_rows() const;
  /// Nothing if it is more than `limit` bytes.
  std::optional<std::string> selected_text(Line line, std::size_t limit);
  /// Returns false if it is more than `limit` bytes.
  bool copy(Ui& ui, Line line, std::size_t limit);
  /// These two return whether a copy was asked for.
  bool take_keys(Ui& ui, const Rows& rows);
  bool offer_menu(Ui& ui, const Rows& rows, const Response& response);
  void scroll_sideways(Ui& ui, const Response& response);
  void declare_row(Ui& ui, const Rows& rows, RowIndex row, const TextRow& content,
                   const TextListOptions& options);
  void declare_sideways_bar(Ui& ui);

  float text_left() const { return scroller_.view().x + gutter_; }
  float text_width() const { return std::max(0.0F, scroller_.view().width - gutter_); }
  float sideways_range() const {
    return widest_ > text_width() + 0.5F ? widest_ - text_width() : 0;
  }

  detail::RowScroller scroller_;
  detail::EdgeScroll edge_;
  /// From the anchor to the end that moves.
  std::optional<SelectedRange> selection_;
  /// What the press selected, which a drag extends by the same unit.
  std::optional<SelectedRange> pressed_;
  std::vector<ShownRow> shown_;
  std::string joined_;
  /// The gutter's width, with its margins.
  float gutter_ = 0;
  /// Above and below a measured row's text.
  float row_padding_ = 0;
  /// Of the rows that have been in view, since no other's width is known.
  float widest_ = 0;
  float sideways_ = 0;
  detail::EdgeScroll sideways_edge_;
};

std::string_view TextList::text_of(const TextRow& row) {
  if (row.spans().size() == 1) return row.spans().front().text;
  joined_.clear();
  for (const TextSpan& span : row.spans()) joined_ += span.text;
  return joined_;
}

std::optional<SelectedRange> TextList::unit_under(Ui& ui, const Rows& rows,
                                                  const PointerInput& pointer, Line line) {
  if (shown_.empty()) return std::nullopt;
  const auto rect_of = [&](const ShownRow& row) {
    return last_rect(ui, row.text).value_or(Rect{});
  };
  const Rect& view = scroller_.view();
  const double y =
      std::clamp<double>(pointer.position.y, view.y, std::max(view.y, view.bottom() - 1));
  const auto below = std::ranges::find_if(shown_.begin() + 1, shown_.end(),
                                          [&](const ShownRow& row) { return rect_of(row).y > y; });
  const ShownRow& under = below[-1];
  const auto row = rows.find(under.key, under.row);
  auto place = detail::place_in_spans(ui, under.text, {pointer.position.x, y});
  if (!row || !place) return std::nullopt;
  if (*row == 0 && pointer.position.y < rect_of(under).y) place = {0, false};
  if (*row == rows.count() - 1 && pointer.position.y > rect_of(under).bottom())
    place = {row_end, true};
  const int clicks = pointer.press_position.x < text_left() ? clicks_for_a_row : pointer.clicks;
  const TextRange unit = detail::unit_at(text_of(line(*row)), *place, clicks);
  return SelectedRange{{*row, unit.begin, under.key}, {*row, unit.end, under.key}};
}

void TextList::apply_pointer(Ui& ui, const Rows& rows, const Response& response, Line line) {
  const PointerInput pointer = pointer_input(ui);
  const Rect& view = scroller_.view();
  const double step = edge_.step(ui, response.held, pointer.position.y, view.y, view.bottom());
  scroller_.scroll_by(step);
  if (!response.held && !response.released) return;
  // The rows under the pointer are known only once they have been laid out.
  if (step != 0) detail::request_refresh(ui);
  const auto unit = unit_under(ui, rows, pointer, line);
  if (response.pressed) {
    pressed_ = modifiers(ui).shift && selection_ ? SelectedRange{selection_->from, selection_->from}
                                                 : unit;
  }
  if (!unit || !pressed_) return;
  selection_ = unit->from < pressed_->from
                   ? SelectedRange{pressed_->to, unit->from}
                   : SelectedRange{pressed_->from, std::max(unit->to, pressed_->to)};
}

void TextList::extend_by_rows(const Rows& rows, RowIndex distance) {
  if (!selection_) {
    const ShownRow& top = shown_.front();
    const RowIndex row = rows.find(top.key, top.row).value_or(0);
    selection_ = {{row, 0, rows.key(row)}, {row, 0, rows.key(row)}};
  }
  const RowIndex from = selection_->to.row;
  const RowIndex below = rows.count() - 1 - from;
  const RowIndex row = from + std::clamp(distance, -from, below);
  selection_->to = {row, distance > below ? row_end : 0, rows.key(row)};
  scroller_.reveal(row);
}

void TextList::select_all(const Rows& rows) {
  const RowIndex last = rows.count() - 1;
  selection_ = {{0, 0, rows.key(0)}, {last, row_end, rows.key(last)}};
}

RowRange TextList::selected_rows() const {
  if (!selection_ || selection_->from == selection_->to) return {};
  const auto [first, last] = std::minmax(selection_->from, selection_->to);
  return {first.row, last.offset > 0 ? last.row + 1 : last.row};
}

std::optional<std::string> TextList::selected_text(Line line, std::size_t limit) {
  if (!selection_) return "";
  const auto [first, last] = std::minmax(selection_->from.row, selection_->to.row);
  std::string copied;
  for (RowIndex row = first; row <= last; ++row) {
    const TextRow content = line(row);
    const std::string_view text = text_of(content);
    copied.append(selection_->within(row, text).of(text)).append(row < last ? "\n" : "");
    if (copied.size() > limit) return std::nullopt;
  }
  return copied;
}

bool TextList::copy(Ui& ui, Line line, std::size_t limit) {
  const std::optional<std::string> copied = selected_text(line, limit);
  if (copied && !copied->empty()) ui.set_clipboard(*copied);
  return copied.has_value();
}

bool TextList::take_keys(Ui& ui, const Rows& rows) {
  if (!pending_key(ui) || rows.count() == 0 || shown_.empty()) return false;
  if (take_key(ui, "ctrl+a")) select_all(rows);
  const RowIndex page = scroller_.page();
  for (const auto& [key, distance] : {std::pair<Key, RowIndex>{Key::Up, -1},
                                      {Key::Down, 1},
                                      {Key::PageUp, -page},
                                      {Key::PageDown, page},
                                      {Key::Home, -rows.count()},
                                      {Key::End, rows.count()}}) {
    if (take_key(ui, {key, {.shift = true}})) extend_by_rows(rows, distance);
  }
  detail::scroll_by_keys(ui, scroller_, rows.count());
  return selection_ && (take_key(ui, "ctrl+c") || take_key(ui, "ctrl+insert"));
}

bool TextList::offer_menu(Ui& ui, const Rows& rows, const Response& response) {
  bool copies = false;
  context_menu(ui, response, [&] {
    const bool nothing = selected_rows() == RowRange{};
    copies = menu_item(ui, "Copy", {.icon = Icon::Copy, .shortcut = "ctrl+c", .disabled = nothing});
    if (menu_item(ui, "Select all", {.shortcut = "ctrl+a", .disabled = rows.count() == 0})) {
      select_all(rows);
    }
  });
  return copies;
}

void TextList::scroll_sideways(Ui& ui, const Response& response) {
  const PointerInput pointer = pointer_input(ui);
  const double step = wheel_step(ui.theme());
  const bool selecting = response.held && pointer.press_position.x >= text_left();
  double by = -step * (modifiers(ui).shift ? pointer.wheel.x + pointer.wheel.y : pointer.wheel.x);
  by +=
      sideways_edge_.step(ui, selecting, pointer.position.x, text_left(), scroller_.view().right());
  if (take_key(ui, "left")) by -= step;
  if (take_key(ui, "right")) by += step;
  sideways_ = static_cast<float>(std::clamp<double>(sideways_ + by, 0, sideways_range()));
}

void TextList::declare_row(Ui& ui, const Rows& rows, RowIndex row, const TextRow& content,
                           const TextListOptions& options) {
  const std::string_view text = text_of(content);
  detail::describe(ui, {.role = Role::ListItem, .name = text, .value = content.gutter()});
  if (ui.assisted()) semantic_details(ui, {.position = row + 1, .siblings = rows.count()});
  const TextStyle& style = options.style;
  const float text_margin = ui.theme().panel_padding;
  const float gutter_gap = gutter_gap_of(ui.theme());
  const Size height = options.list.measure_rows ? fit() : grow();
  if (gutter_ > 0) {
    const Insets padding{0, row_padding_, gutter_gap, row_padding_};
    const Align align_y = options.list.measure_rows ? Align::Start : Align::Center;
    const BoxOptions gutter{.width = gutter_,
                            .height = grow(),
                            .align_x = Align::End,
                            .align_y = align_y,
                            .padding = padding};
    box(ui, gutter,
        [&] { set_text(ui, content.gutter(), {ui.theme().muted_text, style.size, style.font}); });
  }
  const Insets margins{gutter_ > 0 ? text_margin - gutter_gap : text_margin, row_padding_,
                       text_margin, row_padding_};
  const auto declare_text = [&](Size width) {
    return box(ui, {.width = width, .height = height, .padding = margins}, [&] {
      shown_.push_back({row, rows.key(row), ui.id()});
      const TextRange selected = selection_ ? selection_->within(row, text) : TextRange{};
      set_spans(ui, content.spans(), style, selected);
      // Known at once, where measured() would cost a pass for every row that comes into view.
      return detail::core(ui).current().content.x;
    });
  };
  if (style.overflow != Overflow::Clip) {
    declare_text(grow());
    return;
  }
  box(ui, {.width = grow(), .height = height}, [&] {
    set_scrolling(ui, {.x = true, .y = false, .offset = {sideways_, 0}});
    widest_ = std::max(widest_,
                       declare_text(fit().at_least(text_width())) + margins.left + margins.right);
  });
}

// In a strip of its own, so that it never covers the last row.
void TextList::declare_sideways_bar(Ui& ui) {
  box(ui, {.width = grow(), .height = bar_height}, [&] {
    double position = sideways_ / sideways_range();
    if (!scroll_bar(ui, Flow::Row, position, text_width() / widest_)) return;
    sideways_ = static_cast<float>(position) * sideways_range();
  });
}

TextListResponse TextList::run(Ui& ui, const Rows& rows, const TextListOptions& options,
                               Line line) {
  gutter_ = options.gutter_width > 0
                ? ui.theme().panel_padding + options.gutter_width + gutter_gap_of(ui.theme())
                : 0;
  const float spare_height = options.list.row_height - measure_text(ui, "", options.style).y;
  row_padding_ = options.list.measure_rows ? std::max(0.0F, spare_height / 2) : 0;
  if (options.style.overflow != Overflow::Clip || rows.count() == 0) widest_ = 0;
  const bool has_bar = sideways_range() > 0;
  scroller_.set_chrome({.bottom = has_bar ? bar_height : 0, .sideways = has_bar});
  const Response response = scroller_.begin(ui, rows, options.list);
  interact(ui, {.keys_click = false, .cursor = Cursor::Text});
  for (std::optional<SelectedRange>* stretch : {&selection_, &pressed_}) {
    if (*stretch && !(*stretch)->follow(rows)) stretch->reset();
  }
  const RowRange before_keys = selected_rows();
  const bool copies_by_key = take_keys(ui, rows);
  apply_pointer(ui, rows, response, line);
  sideways_ = std::min(sideways_, sideways_range());
  if (sideways_range() > 0) scroll_sideways(ui, response);

  shown_.clear();
  box(ui, {.width = grow(), .height = grow()}, [&] {
    scroller_.show(ui, rows, [&](RowIndex row) { declare_row(ui, rows, row, line(row), options); });
  });
  if (has_bar != (sideways_range() > 0)) detail::request_refresh(ui);
  if (has_bar && sideways_range() > 0) declare_sideways_bar(ui);
  allow_wheel(ui, {.left = sideways_ > 0, .right = sideways_ < sideways_range()});
  const bool copies = offer_menu(ui, rows, response) || copies_by_key;
  const bool refused = copies && !copy(ui, line, options.copy_limit);
  const bool reselected = response.released || (!response.held && selected_rows() != before_keys);
  if (Clipboard& clipboard = *detail::core(ui).clipboard; reselected && clipboard.has_primary()) {
    // Nobody asked for this copy, so it must not take long.
    constexpr std::size_t most = 1 << 20;
    const std::optional<std::string> text = selected_text(line, std::min(options.copy_limit, most));
    if (text && !text->empty()) clipboard.set_primary_text(*text);
  }
  return {selected_rows(), scroller_.at_end(), refused, response.id};
}

}  // namespace

TextListResponse text_list(Ui& ui, std::string_view name, const Rows& rows,
                           const TextListOptions& options, Line line, CallSite site) {
  TextListOptions settled = options;
  ListOptions& list = settled.list;
  list.measure_rows = list.measure_rows || options.style.overflow == Overflow::Wrap;
  if (list.row_height <= 0) list.row_height = measure_text(ui, "", options.style).y;
  const auto content = [&] {
    detail::describe(ui, {.role = Role::List, .name = name});
    return state<TextList>(ui).run(ui, rows, settled, line);
  };
  return column(ui, {.key = list.key, .width = list.width, .height = list.height}, content, site);
}

}  // namespace zui
