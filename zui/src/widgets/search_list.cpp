#include "widgets/search_list.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <zui/fonts/unicode.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/core.hpp"
#include "frame/edit_tracker.hpp"
#include "lists/row_scroller.hpp"

namespace zui::detail {
namespace {

constexpr RowIndex rows_in_view = 12;
constexpr auto nowhere = std::string_view::npos;

bool starts_word(std::string_view text, std::size_t at) {
  return at == 0 || std::string_view(" -_./:(").find(text[at - 1]) != nowhere;
}

std::size_t find_word_start(std::string_view text, std::string_view part, std::size_t from) {
  std::size_t at = text.find(part, from);
  while (at != nowhere && !starts_word(text, at)) at = text.find(part, at + 1);
  return at;
}

/// Whether the letters of `word` come in order; with `initials`, each after the last or at the
/// start of a word.
bool has_letters(std::string_view text, std::string_view word, bool initials) {
  for (std::size_t from = 0; !word.empty();) {
    std::size_t size = 1;
    while (size < word.size() && (static_cast<unsigned char>(word[size]) & 0xC0U) == 0x80) ++size;
    const std::string_view letter = word.substr(0, size);
    if (!text.substr(from).starts_with(letter)) {
      from = initials ? find_word_start(text, letter, from) : text.find(letter, from);
    }
    if (from == nowhere) return false;
    from += size;
    word.remove_prefix(size);
  }
  return true;
}

Match match_word(std::string_view text, std::string_view word) {
  if (!has_letters(text, word, false)) return Match::None;
  if (find_word_start(text, word, 0) != nowhere) return Match::WordStart;
  if (text.find(word) != nowhere) return Match::Within;
  return has_letters(text, word, true) ? Match::Initials : Match::Scattered;
}

}  // namespace

Match match_name(std::string_view text, std::string_view query) {
  if (text.starts_with(query)) return text.size() == query.size() ? Match::Whole : Match::Start;
  Match worst = Match::WordStart;
  while (!query.empty() && worst != Match::None) {
    const std::string_view word = query.substr(0, query.find(' '));
    worst = std::max(worst, match_word(text, word));
    query.remove_prefix(std::min(query.size(), word.size() + 1));
  }
  return worst;
}

void SearchList::search(const Choices& choices) {
  choice_count_ = choices.size();
  matches_.reset();
  std::string query;
  fold_for_search(query_, query);
  query.erase(query.find_last_not_of(' ') + 1).erase(0, query.find_first_not_of(' '));
  if (query.empty()) return;

  std::array<std::vector<std::size_t>, static_cast<std::size_t>(Match::None)> by_match;
  std::string name;
  for (std::size_t choice = 0; choice < choices.size(); ++choice) {
    fold_for_search(choices[choice], name);
    const Match found = match_name(name, query);
    if (found != Match::None) by_match[static_cast<std::size_t>(found)].push_back(choice);
  }
  matches_.emplace();
  for (const auto& found : by_match) matches_->insert(matches_->end(), found.begin(), found.end());
}

RowIndex SearchList::count() const {
  return static_cast<RowIndex>(matches_ ? matches_->size() : choice_count_.value_or(0));
}

std::size_t SearchList::choice_at(RowIndex row) const {
  const auto index = static_cast<std::size_t>(row);
  return matches_ ? (*matches_)[index] : index;
}

void SearchList::highlight(RowIndex row) {
  highlighted_ = std::max<RowIndex>(0, std::min(row, count() - 1));
  reveal_ = true;
}

void SearchList::take_keys(Ui& ui) {
  const auto pressed = [&](Chord chord, Chord other = {}) {
    return command(ui, {.shortcut = chord,
                        .other_shortcut = other,
                        .scope = CommandScope::Focus,
                        .repeats = true});
  };
  if (pressed("down", "tab")) highlight(highlighted_ + 1 < count() ? highlighted_ + 1 : 0);
  if (pressed("up", "shift+tab")) highlight((highlighted_ > 0 ? highlighted_ : count()) - 1);
  if (pressed("pagedown")) highlight(highlighted_ + rows_in_view - 1);
  if (pressed("pageup")) highlight(highlighted_ - rows_in_view + 1);
  if (pressed("home")) highlight(0);
  if (pressed("end")) highlight(count() - 1);
}

void SearchList::jump_to_letter(const Choices& choices, std::string_view typed) {
  std::string letter;
  std::string name;
  fold_for_search(typed, letter);
  for (RowIndex step = 1; step <= count(); ++step) {
    const RowIndex row = (highlighted_ + step) % count();
    fold_for_search(choices[choice_at(row)], name);
    if (name.starts_with(letter)) return highlight(row);
  }
}

void SearchList::show_rows(Ui& ui, std::string_view name, RowBody body, Outcome& outcome) {
  const Theme& theme = ui.theme();
  // Rows that scroll under a resting pointer must not take the highlight from the keys.
  const Vec2d pointer = pointer_input(ui).position;
  const bool pointer_moved = std::exchange(pointer_, pointer) != pointer;
  // Ahead of the rows, or the one that the pointer has left might be lit for one more frame.
  if (pointer_moved && !entered_) {
    const auto row = std::ranges::find(shown_, core(ui).router.hot().id, &ShownRow::id);
    if (row != shown_.end() && row->index < count()) highlighted_ = row->index;
  }
  shown_.clear();
  const bool reveal = std::exchange(reveal_, false) || entered_;
  const ListOptions options{

      .reveal = reveal ? std::optional(highlighted_) : std::nullopt};
  virtual_list(ui, name, count(), options, [&](RowIndex index) {
    const Response response = interact(ui, {.has_shortcut = true});
    shown_.push_back({response.id, index});
    const bool lit = index == highlighted_;
    if (lit) set_look(ui, {.background = theme.active_row, .radius = theme.control_radius});
    if (lit) semantic_details(ui, {.current = true, .position = index + 1, .siblings = count()});
    const bool entered = lit && std::exchange(entered_, false);
    if (body(choice_at(index), lit) && (response.clicked || entered)) {
      outcome.chosen = choice_at(index);
    }
  });
}

SearchList::Outcome SearchList::show(Ui& ui, std::string_view name, const Choices& choices,
                                     const Options& options, RowBody body) {
  const Theme& theme = ui.theme();
  if (choice_count_ != choices.size()) {
    if (!choice_count_) {
      highlighted_ = options.start < choices.size() ? static_cast<RowIndex>(options.start) : 0;
      pointer_ = pointer_input(ui).position;
    }
    search(choices);
    highlight(highlighted_);
  }
  Outcome outcome;
  column(ui, {.width = grow(), .gap = theme.gutter}, [&] {
    take_keys(ui);
    Response keys;
    if (options.field.empty()) {
      keys = interact(ui, {.focusable = true, .focus_ring = false});
      semantics(ui, {.role = Role::Group, .name = name});
      keys.clicked = keys.clicked && !keys.released;
      if (!typed_text(ui).empty()) jump_to_letter(choices, typed_text(ui));
    } else {
      state<PrivateEdits>(ui);
      keys = text_field(ui, options.field, query_,
                        {.label = LabelPlace::Inside, .icon = Icon::Search});
    }
    if (!keys.focused) set_focus(ui, keys.id);
    if (keys.changed) {
      search(choices);
      highlight(0);
    }
    outcome.cancelled = keys.cancelled;
    entered_ = (entered_ || keys.clicked) && count() > 0;
    const RowIndex rows = options.keeps_height ? static_cast<RowIndex>(choices.size()) : count();
    const float height = static_cast<float>(std::clamp<RowIndex>(rows, 1, rows_in_view)) *
                         whole_pixels(ui, theme.row_height);
    box(ui, {.width = grow(), .height = height}, [&] {
      if (count() > 0) return show_rows(ui, name, body, outcome);
      row(ui, {.height = theme.row_height, .padding = {theme.field_padding, 0}},
          [&] { label(ui, "No matches", {.color = theme.muted_text}); });
    });
  });
  return outcome;
}

}  // namespace zui::detail
