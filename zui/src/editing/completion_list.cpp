#include "editing/completion_list.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "editing/text_edit.hpp"
#include "widgets/search_list.hpp"

namespace zui {
namespace {

constexpr std::size_t items_in_view = 8;
constexpr std::size_t max_before_bytes = 4096;
constexpr float least_list_width = 180;
constexpr float most_list_width = 480;

std::string_view last_bytes(std::string_view text, std::size_t count) {
  return text.substr(detail::on_character(text, text.size() - std::min(text.size(), count)));
}

}  // namespace

void Completions::set_word_size(std::size_t bytes) {
  word_ = last_bytes(before_, bytes);
  fold_for_search(word_, list_.folded_word_);
}

void Completions::add(std::string_view text, std::string_view detail, Icon icon) {
  using detail::Match;
  const std::string& word = list_.folded_word_;
  std::string folded;
  fold_for_search(text, folded);
  const Match match = word.empty() ? Match::Start : detail::match_name(folded, word);
  // Letters that merely come in order would bring up a list for nearly any word.
  const bool loose = match == Match::Scattered && folded.front() != word.front();
  if (text.empty() || match == Match::None || loose) return;
  list_.items_.push_back({std::string(text), std::string(detail), icon, static_cast<int>(match)});
}

namespace detail {

void CompletionList::close() {
  items_.clear();
  lit_.reset();
  clicked_.reset();
}

bool CompletionList::is_at(const Caret& caret) const {
  return caret.offset == offset_ && last_bytes(caret.before, max_before_bytes) == before_;
}

void CompletionList::fill(const Completer& complete, const Caret& caret, bool asked) {
  if (!is_open()) width_ = 0;
  close();
  scrolled_ = 0;
  offset_ = caret.offset;
  before_ = last_bytes(caret.before, max_before_bytes);
  Completions offered(*this);
  offered.before_ = before_;
  offered.line_ = caret.line;
  offered.set_word_size(caret.word_size);
  complete(offered);
  word_size_ = offered.word().size();
  std::ranges::stable_sort(items_, {}, &Item::rank);
  const bool nothing_to_add = items_.size() == 1 && items_.front().text == offered.word();
  if (!asked && (nothing_to_add || (word_size_ == 0 && !offered.without_word_))) close();
}

void CompletionList::light(std::size_t index) {
  lit_ = index;
  const auto at = static_cast<double>(index);
  scrolled_ = std::clamp(std::round(scrolled_), at + 1 - items_in_view, at);
}

std::optional<CompletionList::Choice> CompletionList::take_keys(Ui& ui, const Caret& caret) {
  if (!is_open() || !is_at(caret)) return std::nullopt;
  const std::size_t last = items_.size() - 1;
  const std::optional<Chord> key = pending_key(ui);
  const bool enters = key == Chord("enter") || key == Chord("tab");
  if (clicked_ || (enters && lit_ && take_key(ui, *key))) {
    Choice choice{offset_ - word_size_, std::move(items_[clicked_ ? *clicked_ : *lit_].text)};
    close();
    return choice;
  }
  if (enters || take_key(ui, Key::Escape)) {
    close();
  } else if (take_key(ui, Key::Down)) {
    light(lit_ && *lit_ < last ? *lit_ + 1 : 0);
  } else if (lit_ && take_key(ui, Key::Up)) {
    *lit_ > 0 ? light(*lit_ - 1) : lit_.reset();
  } else if (lit_ && take_key(ui, Key::PageDown)) {
    light(std::min(last, *lit_ + items_in_view - 1));
  } else if (lit_ && take_key(ui, Key::PageUp)) {
    light(*lit_ - std::min(*lit_, items_in_view - 1));
  }
  return std::nullopt;
}

void CompletionList::update(Ui& ui, const Response& field, const Completer& complete,
                            const Caret& caret, Cause cause) {
  const bool tidied = std::exchange(just_edited_, cause != Cause::None) && !is_at(caret);
  if (!field.focused || field.should_commit || field.pressed || field.context_clicked ||
      field.committed || field.cancelled) {
    close();
  } else if (take_key(ui, "ctrl+space")) {
    fill(complete, caret, true);
  } else if (pending_key(ui) == Chord("down")) {
    fill(complete, caret, true);
    if (is_open()) take_key(ui, Key::Down);
  } else if (cause == Cause::Typing || (is_open() && (cause == Cause::Edit || tidied))) {
    fill(complete, caret, false);
  }
  if (is_open() && !is_at(caret)) close();
}

void CompletionList::show_item(Ui& ui, std::size_t index) {
  const Theme& theme = ui.theme();
  const Item& item = items_[index];
  const bool lit = lit_ == index;
  const BoxOptions options{.key = index,
                           .width = grow(),
                           .height = theme.row_height,
                           .gap = theme.icon_gap,
                           .padding = {theme.field_padding / 2, 0, theme.field_padding, 0}};
  row(ui, options, [&] {
    semantics(ui,
              {.role = Role::ListItem, .name = item.text, .value = item.detail, .selected = lit});
    semantic_details(ui, {.current = lit,
                          .position = static_cast<std::int64_t>(index) + 1,
                          .siblings = std::ssize(items_)});
    const Response response = interact(ui, {.has_shortcut = true});
    if (response.clicked) clicked_ = index;
    const Color fill = lit ? theme.active_row : response.hovered ? theme.field_hovered : Color{};
    set_look(ui, {.background = fill, .radius = theme.control_radius});
    const Color quiet = lit ? theme.text : theme.muted_text;
    if (item.icon != Icon::None) icon(ui, item.icon, quiet);
    box(ui, {.width = grow()}, [&] { set_text(ui, item.text); });
    if (item.detail.empty()) return;
    box(ui, {.width = fit().at_most(most_list_width / 2), .padding = {theme.gap, 0, 0, 0}},
        [&] { set_text(ui, item.detail, {.color = quiet}); });
  });
}

// Not a virtual_list(), which would take the focus when it is clicked.
void CompletionList::show_items(Ui& ui) {
  const std::size_t shown = std::min(items_.size(), items_in_view);
  const auto range = static_cast<double>(items_.size() - shown);
  semantics(ui, {.role = Role::List, .name = "Completions"});
  interact(ui, {.wheel = true, .has_shortcut = true});
  const double turned = pointer_input(ui).wheel.y * wheel_step(ui.theme()) / ui.theme().row_height;
  scrolled_ = std::clamp(scrolled_ - turned, 0.0, range);
  width_ = std::max(width_, last_rect(ui, ui.id()).value_or(Rect{}).width);
  const auto first = static_cast<std::size_t>(std::lround(scrolled_));
  for (std::size_t index = first; index < first + shown; ++index) show_item(ui, index);
  if (range == 0) return;
  double position = scrolled_ / range;
  if (scroll_bar(ui, Flow::Column, position, 1 - range / static_cast<double>(items_.size()))) {
    scrolled_ = position * range;
  }
}

void CompletionList::show(Ui& ui, const Rect& word) {
  if (!is_open() || !composition(ui).empty()) return;
  const Theme& theme = ui.theme();
  const float least = std::max({least_list_width, width_, word.width});
  box(ui, {.width = 0, .height = word.height}, [&] {
    set_floating(ui, {.offset = word.origin()});
    column(ui,
           {.width = fit().at_least(least).at_most(most_list_width),
            .padding = 4,
            .look = {theme.popup, theme.line, theme.panel_radius}},
           [&] {
             set_floating(ui, {.layer = Layer::Popup, .anchor = {0, 1}, .offset = {0, 2}});
             show_items(ui);
           });
  });
}

}  // namespace detail
}  // namespace zui
