#include "frame/focus_reveal.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "frame/core.hpp"
#include "layout/layout.hpp"

namespace zui {
namespace detail {
namespace {

// Not the page keys, which scroll, nor the program's shortcuts.
bool acts_in_field(Chord chord) {
  constexpr std::array own{Key::Backspace, Key::Delete, Key::Enter, Key::Left, Key::Right,
                           Key::Up,        Key::Down,   Key::Home,  Key::End};
  constexpr std::array with_ctrl{Key::V, Key::X, Key::Y, Key::Z};
  return std::ranges::count(own, chord.key) != 0 || chord == Chord("shift+insert") ||
         (chord.modifiers.ctrl && std::ranges::count(with_ctrl, chord.key) != 0);
}

bool scrolls_by_itself(const Node& node) {
  return node.role == Role::List || node.role == Role::Table || node.role == Role::Tree ||
         node.role == Role::ScrollArea;
}

/// `rect` after the least move that brings it into `view`, and cut to that size.
Rect moved_into(const Rect& rect, const Rect& view) {
  const float width = std::min(rect.width, view.width);
  const float height = std::min(rect.height, view.height);
  return {std::max(view.x, std::min(rect.x, view.right() - width)),
          std::max(view.y, std::min(rect.y, view.bottom() - height)), width, height};
}

}  // namespace

void FocusReveal::begin_pass(Core& self) {
  const Router& router = self.router;
  const PassInput& input = router.pass_input;
  answers_.clear();
  box_ = std::exchange(next_, Id::None);
  repeated_ = std::exchange(repeats_, false);
  if (input.focus_gained != Id::None) {
    box_ = router.focus_visible() ? input.focus_gained : Id::None;
    repeated_ = false;
    caret_.reset();
  }
  self.router.invalidate(self.shown.find(box_));

  const bool composing = !router.composition().empty();
  const bool began_composing = !std::exchange(composing_, composing) && composing;
  const bool typed = input.key_target == router.focus().id &&
                     (!input.text.empty() || (input.key && acts_in_field(*input.key)));
  const Node* field = typed || began_composing ? self.shown.find(router.focus()) : nullptr;
  if (field != nullptr && takes_typing(*field)) next_ = field->id;
}

bool FocusReveal::end_pass(Core& self, bool drafted) {
  caret_ = self.requests.caret;
  if (const Node* field = drafted ? with_layout(self.shown, self.shown.find(next_)) : nullptr) {
    const Rect rect = field->rect_at();
    if (moved_into(rect, clip_around(self.shown, *field)) == rect) next_ = Id::None;
  }
  return next_ != Id::None;
}

std::optional<Rect> FocusReveal::wanted_by_current(Core& self) {
  const Node* focused = with_layout(self.shown, self.shown.find(box_));
  if (focused == nullptr) return std::nullopt;
  const Node* view = focused->parent_in_layer();
  while (view != nullptr && view->id != self.id()) view = view->parent_in_layer();
  if (view == nullptr) return std::nullopt;
  // A view that scrolled in a dropped declaration must not go as far again.
  const auto answer = std::ranges::find(answers_, view->id, &Answer::view);
  if (answer == answers_.end()) {
    answers_.push_back({view->id, self.identity.repeats()});
  } else if (answer->declaration != self.identity.repeats()) {
    return std::nullopt;
  }

  // Of a text area that is taller than the view, the caret is what must show.
  const bool too_tall = focused->rect_at().height > view->rect_at().height;
  const Rect own = too_tall && caret_ ? *caret_ : focused->rect_at();
  Rect rect = own;
  for (const Node* at = focused->parent(); at != view; at = at->parent()) {
    if (scrolls_by_itself(*at)) rect = moved_into(rect, at->rect_at());
  }
  // A list in between scrolls too, and only its next layout tells exactly where to.
  if (rect != own && !repeated_ && next_ == Id::None) {
    next_ = box_;
    repeats_ = true;
  }
  const float unzoom = 1 / view->zoom;
  return Rect{rect.x * unzoom, rect.y * unzoom, rect.width * unzoom, rect.height * unzoom};
}

}  // namespace detail

std::optional<Rect> focus_to_reveal(Ui& ui) {
  return detail::core(ui).reveal.wanted_by_current(detail::core(ui));
}

}  // namespace zui
