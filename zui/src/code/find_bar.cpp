#include "code/find_bar.hpp"

#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/groups.hpp>

#include "frame/core.hpp"
#include "widgets/grouped_digits.hpp"

namespace zui::detail {
namespace {

constexpr std::size_t max_query_size = 1024;
/// A keystroke pays for a small text's whole count. The frames after it do the rest of a large one.
constexpr std::size_t counted_bytes_at_once = std::size_t{32} << 10U;
constexpr std::size_t counted_bytes_per_frame = std::size_t{2} << 20U;

/// A narrower bar leaves out its fields' icons, and then the buttons that Enter stands in for.
constexpr float roomy_width = 420;
constexpr float cramped_width = 320;

constexpr Icon case_icon{0xE262};
constexpr Icon word_icon{0xE256};
constexpr Icon replace_icon{0xE881};

/// A field that keeps what was typed when Escape cancels its edit.
Response lasting_field(Ui& ui, std::string_view name, Icon icon, std::string& text,
                       std::string& draft, std::size_t max_length) {
  const Response response = text_field(
      ui, name, draft,
      {.key = name, .label = LabelPlace::Inside, .icon = icon, .max_length = max_length});
  response.cancelled ? draft = text : text = draft;
  return response;
}

/// Undo in the bar is the text's, once a field has no typing of its own to take back.
bool take_undo_keys(Ui& ui, CodeText& text) {
  const auto pressed = [&](Chord chord, Chord other, bool possible) {
    return command(ui, {.shortcut = chord,
                        .other_shortcut = other,
                        .disabled = !possible,
                        .scope = CommandScope::Focus,
                        .repeats = true});
  };
  const bool undone = pressed("ctrl+z", {}, text.can_undo()) && text.undo();
  const bool redone = pressed("ctrl+shift+z", "ctrl+y", text.can_redo()) && text.redo();
  if (undone || redone) text.show(text.selection());
  return undone || redone;
}

}  // namespace

void FindBar::open(const CodeText& text, bool replacing) {
  replacing_ = replacing || (open_ && replacing_);
  const bool was_open = std::exchange(open_, true);
  wants_focus_ = true;
  const TextRange selected = text.selection().range();
  const bool usable = selected.begin < selected.end &&
                      selected.end - selected.begin <= max_query_size &&
                      selected.end <= text.lines().line_at(selected.begin).end();
  if (usable && !(was_open && search_.is_match(text.lines(), selected))) {
    query_draft_ = query_.text = TextView(text.lines()).copy(selected);
  }
}

void FindBar::forget_text() {
  search_ = {};
  revision_ = ~std::uint64_t{0};
  seeking_.reset();
  replaced_.reset();
}

bool FindBar::step(CodeText& text, bool forward) {
  if (query_.text.empty()) return false;
  search_.follow(text.lines(), query_);
  seeking_.reset();
  replaced_.reset();
  const TextRange selected = text.selection().range();
  const std::size_t from = forward ? selected.end : selected.begin;
  if (const auto match = search_.next(text.lines(), from, forward, true)) {
    text.show({match->begin, match->end});
  }
  return true;
}

void FindBar::update(Ui& ui, CodeText& text) {
  if (!open_) return;
  const LineStore& lines = text.lines();
  const bool edited = std::exchange(revision_, lines.revision()) != lines.revision();
  const bool another = search_.follow(lines, query_);
  if (another) replaced_.reset();
  if (query_.text.empty()) return;
  if (edited || seeking_ != text.selection()) seeking_.reset();

  const PassInput& input = core(ui).router.pass_input;
  const bool spare_time = core(ui).output.passes == 0 && !input.key && input.text.empty();
  const std::size_t from = text.selection().range().begin;
  if (spare_time || edited || another || wants_focus_) {
    search_.count(lines, from, spare_time ? counted_bytes_per_frame : counted_bytes_at_once);
  }
  if (seeking_) {
    const auto match = search_.next(lines, from, true, false);
    if (match) text.show({match->begin, match->end});
    if (match || search_.is_counted()) seeking_.reset();
  }
  if (!search_.is_counted()) ui.request_frame();
}

std::string FindBar::status(const CodeText& text) const {
  if (query_.text.empty()) return "";
  if (replaced_ && replaced_->second == text.lines().revision()) {
    return grouped_digits(replaced_->first) + " replaced";
  }
  const std::string total = grouped_digits(search_.total());
  if (!search_.is_counted()) return total + "…";
  if (search_.total() == 0) return "No matches";
  const TextRange selected = text.selection().range();
  if (!search_.is_match(text.lines(), selected)) return total + " found";
  const std::size_t before = search_.matches_before(text.lines(), selected.begin);
  return grouped_digits(std::min(before + 1, search_.total())) + " of " + total;
}

// Only a match that the user can see selected is replaced.
bool FindBar::replace_one(CodeText& text) {
  search_.follow(text.lines(), query_);
  const TextRange selected = text.selection().range();
  const bool changed =
      search_.is_match(text.lines(), selected) && text.apply(replacing(selected, replacement_));
  step(text, true);
  return changed;
}

bool FindBar::replace_all(CodeText& text) {
  search_.follow(text.lines(), query_);
  CodeEdit edit;
  std::size_t begin = 0;
  for (const LineStore::Block& block : text.lines().blocks()) {
    search_.for_each_match(block.text, 0, [&](TextRange match) {
      edit.parts.push_back({{begin + match.begin, begin + match.end}, replacement_});
      return true;
    });
    begin += block.text.size();
  }
  const std::size_t count = edit.parts.size();
  const bool changed = text.apply(std::move(edit));
  replaced_ = {count, text.lines().revision()};
  return changed;
}

float FindBar::height(Ui& ui, bool editable) const {
  const Theme& theme = ui.theme();
  const float rows = replacing_ && editable ? 2 : 1;
  return open_ ? rows * (theme.row_height + theme.gutter) + theme.gutter + 1 : 0;
}

void FindBar::show_fields(Ui& ui, CodeText& text, bool replacing, Outcome& outcome) {
  const auto shown = [&](Icon icon) { return width_ < roomy_width ? Icon::None : icon; };
  const Response find =
      lasting_field(ui, "Find", shown(Icon::Search), query_.text, query_draft_, max_query_size);
  if (std::exchange(wants_focus_, false)) {
    find.focused ? core(ui).router.send_key(find.id, "ctrl+a") : set_focus(ui, find.id);
  }
  if (find.changed && !find.cancelled) seeking_ = text.selection();
  if (find.clicked) step(text, true);
  outcome.closed = outcome.closed || find.cancelled;
  if (!replacing) return;
  const Response with =
      lasting_field(ui, "Replace with", shown(replace_icon), replacement_, replacement_draft_, 0);
  if (with.clicked) outcome.changed = replace_one(text);
  outcome.closed = outcome.closed || with.cancelled;
}

void FindBar::toggle(const CodeText& text, bool& option) {
  option = !option;
  seeking_ = text.selection();
}

void FindBar::show_find_buttons(Ui& ui, CodeText& text, bool editable, Outcome& outcome) {
  constexpr float status_width = 76;
  const Theme& theme = ui.theme();
  const bool fails = search_.is_counted() && search_.total() == 0 && !replaced_;
  row(ui, {.gap = theme.gutter}, [&] {
    label(ui, status(text),
          {.width = fit().at_least(width_ < roomy_width ? 0 : status_width),
           .align = Align::Center,
           .color = fails ? theme.error : theme.muted_text});
    toolbar(ui, "Find options", [&] {
      const auto option = [&](Icon icon, std::string_view name, Chord shortcut, bool& on) {
        if (icon_button(ui, icon, name, {.key = name, .checked = on, .shortcut = shortcut})) {
          toggle(text, on);
        }
      };
      option(case_icon, "Match case", "alt+c", query_.match_case);
      option(word_icon, "Whole word", "alt+w", query_.whole_word);
      if (width_ >= cramped_width) {
        const bool back =
            icon_button(ui, Icon::ArrowUp, "Previous match", {.shortcut = "shift+f3"}).clicked;
        const bool on = icon_button(ui, Icon::ArrowDown, "Next match", {.shortcut = "f3"}).clicked;
        if (back || on) step(text, on);
      }
      if (editable && icon_button(ui, replace_icon, "Show replace",
                                  {.checked = replacing_, .shortcut = "ctrl+h"})) {
        replacing_ = !replacing_;
      }
      if (icon_button(ui, Icon::Close, "Close find bar", {.shortcut = "escape"}))
        outcome.closed = true;
    });
  });
}

FindBar::Outcome FindBar::show(Ui& ui, CodeText& text, bool editable) {
  Outcome outcome;
  if (!open_) return outcome;
  const Theme& theme = ui.theme();
  const bool replacing = replacing_ && editable;
  const float radius = theme.control_radius;
  const auto pressed = [&](Chord chord) {
    return command(ui, {.shortcut = chord, .scope = CommandScope::Focus});
  };
  const auto body = [&] {
    set_floating(ui, {.anchor = {0, 1}, .pivot = {0, 1}});
    state<PrivateEdits>(ui);
    width_ = measured(ui).rect.width;
    semantics(ui, {.role = Role::Group, .name = "Find bar"});
    interact(ui, {.has_shortcut = true});
    paint(
        ui,
        [](Painter& painter, float corner) {
          const Rect inside = painter.rect().inset(1);
          painter.fill(inside, painter.theme().panel, {0, 0, corner, corner});
          painter.fill({inside.x, inside.y - 1, inside.width, 1}, painter.theme().line);
        },
        radius - 1);
    outcome.closed = pressed("escape");
    if (pressed("shift+enter")) step(text, false);
    if (pressed("alt+c")) toggle(text, query_.match_case);
    if (pressed("alt+w")) toggle(text, query_.whole_word);
    const bool all = replacing && pressed("ctrl+alt+enter");
    column(ui, {.width = grow(), .gap = theme.gutter},
           [&] { show_fields(ui, text, replacing, outcome); });
    column(ui, {.gap = theme.gutter}, [&] {
      show_find_buttons(ui, text, editable, outcome);
      if (!replacing) return;
      row(ui, {.width = grow(), .gap = theme.gutter}, [&] {
        const bool none = query_.text.empty();
        if (button(ui, "Replace", {.width = grow(), .disabled = none}))
          outcome.changed = replace_one(text);
        if (button(ui, "Replace all", {.width = grow(), .disabled = none}) || all)
          outcome.changed = replace_all(text);
        tooltip(ui, "Replace all", "ctrl+alt+enter");
      });
    });
    if (editable && take_undo_keys(ui, text)) outcome.changed = true;
  };
  row(ui,
      {.width = grow(),
       .height = height(ui, editable),
       .align_y = Align::Start,
       .gap = theme.gutter,
       .padding = {theme.gutter + 1, theme.gutter, theme.gutter + 1, 0}},
      body);
  return outcome;
}

}  // namespace zui::detail
