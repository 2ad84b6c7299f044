#include <algorithm>
#include <vector>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/text.hpp>

#include "editing/text_input.hpp"
#include "lists/row_scroller.hpp"
#include "paint/text_block.hpp"

namespace zui {
namespace {

using Line = FunctionRef<TextSpan(RowIndex)>;

constexpr float text_margin = 12;
constexpr std::size_t row_end = std::string_view::npos;

/// A place in the list's text.
struct Mark {
  RowIndex row = 0;
  std::size_t offset = 0;
  RowKey key{};

  friend auto operator<=>(const Mark&, const Mark&) = default;
};

/// Two marks, in either order.
struct Stretch {
  Mark from;
  Mark to;

  /// Keeps to its rows as they move. Returns false once the later one is gone.
  bool follow(const Rows& rows) {
    Mark& first = from <= to ? from : to;
    Mark& last = &first == &from ? to : from;
    const auto last_row = rows.find(last.key, last.row);
    if (!last_row) return false;
    if (const auto first_row = rows.find(first.key, first.row)) {
      first.row = *first_row;
    } else {
      // As when a log drops its oldest rows: what is left of the stretch stays.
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
  void run(Ui& ui, const Rows& rows, const ListOptions& options, const TextStyle& style, Line line);

 private:
  struct ShownRow {
    RowIndex row = 0;
    RowKey key{};
    Id text = Id::None;
  };

  std::optional<Stretch> unit_under(Ui& ui, const Rows& rows, const PointerInput& pointer,
                                    Line line) const;
  void apply_pointer(Ui& ui, const Rows& rows, const Response& response, Line line);
  void extend_by_rows(const Rows& rows, RowIndex distance);
  void take_keys(Ui& ui, const Rows& rows, Line line);
  std::string selected_text(Line line) const;

  detail::RowScroller scroller_;
  detail::EdgeScroll edge_;
  /// From the anchor to the end that moves.
  std::optional<Stretch> selection_;
  /// What the press selected, which a drag extends by the same unit.
  std::optional<Stretch> pressed_;
  std::vector<ShownRow> shown_;
};

std::optional<Stretch> TextList::unit_under(Ui& ui, const Rows& rows, const PointerInput& pointer,
                                            Line line) const {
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
  const TextRange unit = detail::unit_at(line(*row).text, *place, pointer.clicks);
  return Stretch{{*row, unit.begin, under.key}, {*row, unit.end, under.key}};
}

void TextList::apply_pointer(Ui& ui, const Rows& rows, const Response& response, Line line) {
  const PointerInput pointer = pointer_input(ui);
  const Rect& view = scroller_.view();
  const double step = edge_.step(ui, response.held, pointer.position.y, view.y, view.bottom());
  scroller_.scroll_by(step);
  if (!response.held && !response.released) return;
  // The rows under the pointer are known only once they have been laid out.
  if (step != 0) ui.request_pass();
  const auto unit = unit_under(ui, rows, pointer, line);
  if (response.pressed) {
    pressed_ =
        modifiers(ui).shift && selection_ ? Stretch{selection_->from, selection_->from} : unit;
  }
  if (!unit || !pressed_) return;
  selection_ = unit->from < pressed_->from
                   ? Stretch{pressed_->to, unit->from}
                   : Stretch{pressed_->from, std::max(unit->to, pressed_->to)};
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

std::string TextList::selected_text(Line line) const {
  const auto [first, last] = std::minmax(selection_->from.row, selection_->to.row);
  std::string copied;
  for (RowIndex row = first; row <= last; ++row) {
    const std::string_view text = line(row).text;
    copied.append(selection_->within(row, text).of(text)).append(row < last ? "\n" : "");
  }
  return copied;
}

void TextList::take_keys(Ui& ui, const Rows& rows, Line line) {
  if (!pending_key(ui) || rows.count() == 0 || shown_.empty()) return;
  const RowIndex last = rows.count() - 1;
  if (take_key(ui, "ctrl+a")) selection_ = {{0, 0, rows.key(0)}, {last, row_end, rows.key(last)}};
  if (selection_ && (take_key(ui, "ctrl+c") || take_key(ui, "ctrl+insert"))) {
    if (const std::string text = selected_text(line); !text.empty()) ui.set_clipboard(text);
  }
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
}

void TextList::run(Ui& ui, const Rows& rows, const ListOptions& options, const TextStyle& style,
                   Line line) {
  const Response response = scroller_.begin(ui, rows, options, true);
  interact(ui, {.keys_click = false, .cursor = Cursor::Text});
  for (std::optional<Stretch>* stretch : {&selection_, &pressed_}) {
    if (*stretch && !(*stretch)->follow(rows)) stretch->reset();
  }
  take_keys(ui, rows, line);
  apply_pointer(ui, rows, response, line);

  shown_.clear();
  scroller_.show(ui, rows, [&](RowIndex row) {
    const TextSpan span = line(row);
    semantics(ui, {.role = Role::ListItem, .name = span.text});
    const Size height = options.measure_rows ? fit() : grow();
    box(ui, {.width = grow(), .height = height, .padding = {text_margin, 0}}, [&] {
      shown_.push_back({row, rows.key(row), ui.id()});
      set_spans(ui, {&span, 1}, style,
                selection_ ? selection_->within(row, span.text) : TextRange{});
    });
  });
}

}  // namespace

void text_list(Ui& ui, std::string_view name, const Rows& rows, const TextListOptions& options,
               Line line, CallSite site) {
  ListOptions list = options.list;
  list.measure_rows = list.measure_rows || options.style.overflow == Overflow::Wrap;
  if (list.row_height <= 0) list.row_height = measure_text(ui, "", options.style).y;
  const auto content = [&] {
    semantics(ui, {.role = Role::List, .name = name});
    state<TextList>(ui).run(ui, rows, list, options.style, line);
  };
  box(ui, {.key = list.key, .width = list.width, .height = list.height}, content, site);
}

}  // namespace zui
