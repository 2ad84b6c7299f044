#include "code/editor.hpp"

#include <algorithm>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/go_to_line.hpp>

#include "code/colors.hpp"
#include "code/picture.hpp"
#include "frame/describe.hpp"

namespace zui::detail {
namespace {

/// The semantic tree is filled in every pass, so of a longer text it gets the part round the caret.
constexpr std::size_t max_described_size = 65536;
constexpr std::size_t described_step = 2 * LineStore::block_bytes;
constexpr int clicks_for_a_line = 3;

/// It stays the same while the caret moves nearby, or a screen reader would announce the change.
TextRange described_part(const CodeText& text) {
  const LineStore& lines = text.lines();
  if (lines.size() <= max_described_size) return {0, lines.size()};
  const std::size_t caret = text.selection().caret;
  const std::size_t block = lines.line_at(caret).block;
  const std::size_t step = caret / described_step * described_step;
  const std::size_t begin = lines.offset_of(block - std::min<std::size_t>(block, 1));
  const std::size_t end = lines.offset_of(std::min(block + 2, lines.blocks().size()));
  return {text.fitted(std::max(begin, step - std::min(step, described_step))),
          text.fitted(std::min(end, step + 2 * described_step))};
}

/// The offset of a line and a column as the user counts them.
std::size_t offset_for(const LineStore& lines, LineNumber number) {
  const StoredLine line = lines.line(static_cast<std::size_t>(number.line - 1));
  if (number.column == 1) return line.begin;
  std::vector<std::size_t> ends{0};
  if (!line.text.empty()) grapheme_ends(line.text, ends);
  return line.begin + ends[static_cast<std::size_t>(
                               std::min<std::int64_t>(number.column - 1, std::ssize(ends))) -
                           1];
}

}  // namespace

void CodeEditor::adopt(const std::shared_ptr<CodeText>& text) {
  text_ = text.get();
  if (known_.lock() == text) return;
  known_ = text;
  shows_ = text->scroll.shows;
  view_.adopt(*text);
  find_.forget_text();
  completions_.close();
  column_.reset();
  pointed_revision_.reset();
  pressed_mark_.reset();
  asking_for_line_ = false;
  end_edit();
}

void CodeEditor::load_selection() {
  const CodeSelection selection = text_->selection();
  if (selection == CodeSelection{input_.edit.anchor(), input_.edit.caret().offset}) return;
  input_.edit.select(selection.anchor, {selection.caret, changed_});
}

void CodeEditor::store_selection() {
  text_->select({input_.edit.anchor(), input_.edit.caret().offset});
  load_selection();
}

void CodeEditor::open_tools(Ui& ui) {
  const auto pressed = [&](Chord chord, bool repeats = false) {
    return command(ui, {.shortcut = chord, .scope = CommandScope::Focus, .repeats = repeats});
  };
  const CodeTool asked = is_disabled(ui) ? CodeTool::None : options_->open;
  if (pressed("ctrl+f") || asked == CodeTool::Find) find_.open(*text_, false);
  if ((editable_ && pressed("ctrl+h")) || asked == CodeTool::Replace) find_.open(*text_, editable_);
  if (pressed("ctrl+g") || asked == CodeTool::GoToLine) asking_for_line_ = true;
  const bool next = pressed("f3", true);
  const bool previous = pressed("shift+f3", true);
  if ((next || previous) && !find_.step(*text_, next)) find_.open(*text_, false);
}

std::optional<std::size_t> CodeEditor::mark_under_pointer(Ui& ui) const {
  const Vec2d at = pointer_input(ui).position;
  const Vec2 corner = view_.corner();
  const Rect column{corner.x, corner.y, view_.mark_width(), view_.gutter_area().height};
  if (!options_->clickable_marks || !column.as<double>().contains(at)) return std::nullopt;
  const RowIndex line = view_.line_at(at.y);
  if (line < 0 || line >= static_cast<RowIndex>(text_->lines().line_count())) return std::nullopt;
  return static_cast<std::size_t>(line);
}

TextRange CodeEditor::unit_at(const StoredLine& line, TextPlace place, int clicks) const {
  if (clicks >= clicks_for_a_line) return {line.begin, line.next()};
  if (clicks < 2) return {place.offset, place.offset};
  const bool before = place.offset > line.begin && (place.upstream || place.offset == line.end());
  return text_->word_at(
      before ? boundary_from(text_->lines(), place.offset, TextEdit::Granularity::Grapheme, false)
             : place.offset);
}

void CodeEditor::apply_pointer(Ui& ui, CodeResponse& response) {
  const PointerInput pointer = pointer_input(ui);
  const Rect rows = view_.rows_in_window();
  if (response.pressed) {
    pointed_revision_ = text_->lines().revision();
    pressed_mark_ = mark_under_pointer(ui);
    pressed_in_gutter_ = options_->line_numbers && pointer.position.x < rows.x;
  }
  if (pressed_mark_ && response.released && mark_under_pointer(ui) == pressed_mark_) {
    response.mark_clicked = pressed_mark_;
  }
  const bool selects = !pressed_mark_ && composition(ui).empty();
  if (!response.held) pressed_mark_.reset();
  const bool dragging = selects && pointed_revision_ && response.held && response.dragged;
  const Vec2d step{
      edge_x_.step(ui, dragging && !pressed_in_gutter_, pointer.position.x, rows.x, rows.right()),
      edge_y_.step(ui, dragging, pointer.position.y, rows.y, rows.bottom())};
  view_.scroll_by(step);
  const bool pastes = selects && editable_ && TextInput::pastes_primary(ui);
  const bool moves = pointed_revision_ && (response.held || response.released) &&
                     (!pointer.path.empty() || step != Vec2d{});
  if (!pastes && !(selects && (response.pressed || moves))) return;

  // A drag past an edge selects only as far as has been scrolled into view.
  const Rect area = view_.text_area();
  const double top = view_.corner().y + area.y;
  const RowIndex row = view_.line_at(std::clamp(pointer.position.y, top, top + area.height));
  const StoredLine line = text_->lines().line(static_cast<std::size_t>(std::max<RowIndex>(0, row)));
  const double x = std::clamp<double>(pointer.position.x, rows.x - 1, rows.right() + 1);
  TextPlace place = view_.place_at(line, x);
  if (row > static_cast<RowIndex>(line.index)) place = {line.end(), true};
  if (row < 0 && pointer.position.y < top) place = {};
  if (pastes) {
    input_.paste_primary(ui, place);
  } else {
    if (pointed_revision_ != text_->lines().revision()) {
      // An edit during the drag has moved the anchor with its text, so the drag starts from there.
      pointed_revision_ = text_->lines().revision();
      const std::size_t anchor = text_->selection().anchor;
      input_.point_at_unit(ui, {anchor, anchor}, false, true, 1);
    }
    const int clicks = pressed_in_gutter_ ? clicks_for_a_line : pointer.clicks;
    input_.point_at_unit(ui, unit_at(line, place, clicks), place.upstream, response.pressed,
                         clicks);
  }
  store_selection();
  column_.reset();
}

void CodeEditor::explain_problem(Ui& ui, const Rect& caret) {
  const auto problems = text_->notes.problems();
  const auto problem = std::ranges::find(problems, explained_, &Annotations::Entry::label);
  if (problem == problems.end() ||
      text_->selection().caret != text_->fitted(problem->range.begin)) {
    return explained_.reset();
  }
  const Theme& theme = ui.theme();
  const BoxOptions card{
      .width = fit().at_most(480),
      .padding = {theme.field_padding, theme.gutter + 1},
      .look = {theme.popup, severity_color(theme, explained_->severity), theme.control_radius}};
  box(ui, {.width = 0, .height = caret.height}, [&] {
    set_floating(ui, {.offset = caret.origin()});
    // A screen reader announces an alert when it is new.
    box(ui, {.key = problem - problems.begin()}, [&] {
      set_floating(
          ui, {.layer = Layer::Tooltip, .anchor = {0, 1}, .offset = {0, 2}, .passthrough = true});
      describe(ui, {.role = Role::Alert, .name = explained_->text});
      box(ui, card, [&] { set_text(ui, explained_->text, {.overflow = Overflow::Wrap}); });
    });
  });
}

void CodeEditor::draw(Ui& ui, const CodeResponse& response) {
  const bool jumps = std::exchange(shows_, text_->show_count()) != text_->show_count();
  const std::string_view composed = composition(ui);
  load_selection();
  if (input_.take_touch() || jumps || !composed.empty()) view_.reveal(input_.edit.caret(), jumps);
  view_.settle(ui);
  const bool blinks = response.focused && (text_->selection().empty() || !composed.empty());
  const CodePicture picture{
      .caret = input_.edit.caret(),
      .focused = response.focused,
      .caret_lit = blinks && input_.caret_lit(ui),
      .marks_current_line = contains_focus(ui) || text_->selection().caret > 0,
      .line_numbers = options_->line_numbers,
      .composition = composed,
      .composition_caret = core(ui).router.composition_caret(),
      .search = find_.is_open() ? &find_.search() : nullptr,
      .hovered_mark = response.hovered && !response.dragged ? mark_under_pointer(ui) : std::nullopt,
      .placeholder = options_->placeholder};
  const DrawnCode drawn = draw_code(ui, *text_, view_, picture);
  view_.finish(ui, drawn.widest);
  if (!drawn.caret) return completions_.close();

  const Rect& caret = *drawn.caret;
  set_caret_rect(
      ui, {view_.corner().x + caret.x, view_.corner().y + caret.y, caret.width, caret.height});
  if (explained_) explain_problem(ui, caret);
  if (!completions_.is_open()) return;
  // The items' text starts under the word's.
  const std::size_t offset = text_->selection().caret;
  const double word = view_.x_of({offset, true}) - view_.x_of({offset - completions_.word_size()});
  const float x = std::max(view_.text_area().x, caret.x - static_cast<float>(word) / ui.scale());
  completions_.show(ui, {x - ui.theme().field_padding, caret.y, 0, caret.height});
}

void CodeEditor::show_tools(Ui& ui, CodeResponse& response) {
  const FindBar::Outcome found = find_.show(ui, *text_, editable_);
  changed_ = changed_ || found.changed;
  if (found.closed) {
    find_.close();
    set_focus(ui, ui.id());
  }
  const auto lines = static_cast<std::int64_t>(text_->lines().line_count());
  if (const auto number = go_to_line_dialog(ui, asking_for_line_, lines)) {
    const std::size_t offset = offset_for(text_->lines(), *number);
    text_->show({offset, offset});
    set_focus(ui, ui.id());
  }
  if (input_.menu.update(ui, response)) input_.show_menu(ui, text_->lines(), editable_);
}

void CodeEditor::describe_text(Ui& ui) {
  const TextRange part = described_part(*text_);
  Arena& bytes = core(ui).tree.bytes;
  Span value{bytes.size(), 0};
  TextView(text_->lines()).read(part, [&](std::string_view text) {
    value.size += bytes.add(text).size;
  });
  core(ui).current().value = value;
  input_.described_from = part.begin;
  const auto described = [&](std::size_t offset) {
    return std::clamp(offset, part.begin, part.end) - part.begin;
  };
  const CodeSelection selection = text_->selection();
  semantic_details(ui, {.selection = {{described(selection.anchor), described(selection.caret)}},
                        .multiline = true,
                        .read_only = !editable_});
}

void CodeEditor::report_phases(CodeResponse& response) {
  response.changed = changed_;
  response.began = changed_ && !editing_;
  const bool ends =
      std::exchange(ends_edit_, false) || response.should_commit || !response.focused || !editable_;
  response.committed = (editing_ || changed_) && ends;
  editing_ = (editing_ || changed_) && !ends;
}

CodeResponse CodeEditor::run(Ui& ui, std::string_view name, const std::shared_ptr<CodeText>& text,
                             const CodeOptions& options, bool editable) {
  options_ = &options;
  editable_ = editable;
  changed_ = false;
  adopt(text);
  describe(ui, {.role = Role::TextField, .name = name});
  core(ui).current().set(Flag::TextInput, editable);
  open_tools(ui);
  CodeResponse response{view_.begin(ui, *text_, options, find_.height(ui, editable))};
  response.clicked = false;
  const bool over_text = pointer_input(ui).position.x >= view_.rows_in_window().x;
  core(ui).current().cursor = over_text ? Cursor::Text : Cursor::Arrow;
  if (options.border) set_look(ui, code_editor_look(ui.theme(), response.focused));
  if (options.autofocus && !std::exchange(autofocused_, true)) set_focus(ui, ui.id());

  load_selection();
  take_input(ui, response);
  apply_pointer(ui, response);
  find_.update(ui, *text_);
  draw(ui, response);
  show_tools(ui, response);
  describe_text(ui);
  report_phases(response);
  response.caret = text_->place_at(text_->selection().caret);
  return response;
}

}  // namespace zui::detail
