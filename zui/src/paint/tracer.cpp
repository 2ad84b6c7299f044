#include "paint/tracer.hpp"

#include <algorithm>
#include <span>

#include "tree/number.hpp"
#include "tree/pixels.hpp"

namespace zui::detail {
namespace {

/// The faint edge of a glyph may lie this many pixels outside the room that it was given.
constexpr std::int32_t overhang = 1;

bool overflows_x(const PixelRect& ink, const PixelRect& room) {
  return ink.x < room.x - overhang || ink.right() > room.right() + overhang;
}

bool overflows_y(const PixelRect& ink, const PixelRect& room) {
  return ink.y < room.y - overhang || ink.bottom() > room.bottom() + overhang;
}

}  // namespace

void Tracer::attribute(const Node& node, std::uint32_t end) {
  const Node* owner = &node;
  while (owner->role == Role::None && owner->parent() != nullptr) owner = owner->parent();
  trace_.owners.resize(end, owner->id);
  for (; texts_attributed_ < trace_.texts.size(); ++texts_attributed_) {
    TracedText& text = trace_.texts[texts_attributed_];
    text.owner = owner->id;
    text.site = node.site;
    text.disabled = node.has(Flag::Disabled);
    // A text field scrolls to whatever it does not show.
    text.cut_off = owner->role != Role::TextField && (text.cut_off || is_cut_off(node, text.ink));
  }
}

void Tracer::attribute_text(const Node& node, std::uint32_t end) {
  for (TracedText& text : std::span(trace_.texts).subspan(texts_attributed_)) {
    // Spans are drawn piece by piece, with any ellipsis as a piece of its own.
    std::string number;
    const std::string_view whole = text_of(tree_, node, number);
    const bool rounded = node.has(Flag::Number) && room_for_number(node) > 0;
    const bool shortened = node.overflow != Overflow::Wrap && !rounded &&
                           (node.has(Flag::Spans) ? whole.find(text.shown) == std::string_view::npos
                                                  : text.shown != whole);
    const PixelRect room = to_pixels(node.rect, window_scale_ * node.zoom);
    text.cut_off = shortened || (node.overflow == Overflow::Clip && overflows_x(text.ink, room));
  }
  const bool follows_own = texts_attributed_ > 0 && texts_attributed_ < trace_.texts.size() &&
                           trace_.texts[texts_attributed_ - 1].owner == node.id;
  attribute(node, end);
  // A combo paints its arrow first, but its text is read first.
  if (follows_own && node.role == Role::Combo && node.has(Flag::Inset)) {
    std::swap(trace_.texts.back(), trace_.texts[trace_.texts.size() - 2]);
  }
}

// From the first box that scrolls along an axis outwards, edges on that axis hide nothing for good.
bool Tracer::is_cut_off(const Node& node, const PixelRect& ink) const {
  bool moves_x = false;
  bool moves_y = false;
  for (const Node* at = &node; at != nullptr; at = at->parent_in_layer()) {
    if (at->role == Role::Canvas || at->has(Flag::TextInput)) return false;
    moves_x = moves_x || at->has(Flag::ScrollsX);
    moves_y = moves_y || at->has(Flag::ScrollsY);
    if (!at->has(Flag::Clip)) continue;
    const PixelRect room = to_pixels(at->rect, window_scale_ * at->zoom);
    if ((!moves_x && overflows_x(ink, room)) || (!moves_y && overflows_y(ink, room))) return true;
  }
  const PixelRect window = to_pixels(tree_.root_of(node).rect, window_scale_);
  return (!moves_x && overflows_x(ink, window)) || (!moves_y && overflows_y(ink, window));
}

void Tracer::find_undescribed(Id window) {
  const auto described = [](const Node& node) { return node.role != Role::None; };
  for (const Node& node : tree_.nodes) {
    if (!node.has(Flag::Interactive) || node.has(Flag::Disabled | Flag::HasShortcut) ||
        described(node) || tree_.window_of(node) != window)
      continue;
    const bool holds_widgets = std::any_of(&node, &node + node.span, described);
    if (holds_widgets && !node.has(Flag::TabStop)) continue;
    trace_.undescribed.push_back({node.rect_at(), node.site});
  }
}

}  // namespace zui::detail
