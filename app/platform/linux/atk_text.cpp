// ATK counts in characters, and the toolkit in bytes.

#include <algorithm>
#include <cstring>

#include <zui/fonts/unicode.hpp>

#include "platform/linux/atk_mirror.hpp"

namespace zui::detail {
namespace {

using Action = ActionEvent::Action;

/// The length of the first character of `bytes`, which is not empty, or zero if it is no character.
std::size_t character_size(std::string_view bytes) {
  const gunichar code = g_utf8_get_char_validated(&bytes.front(), std::ssize(bytes));
  if (code == 0 || g_unichar_validate(code) == FALSE) return 0;
  return static_cast<std::size_t>(g_unichar_to_utf8(code, nullptr));
}

std::size_t next_character(std::string_view bytes, std::size_t at) {
  return at + std::max<std::size_t>(1, character_size(bytes.substr(at)));
}

gint characters_before(std::string_view bytes, std::size_t end) {
  gint count = 0;
  for (std::size_t at = 0; at < std::min(end, bytes.size()); at = next_character(bytes, at))
    ++count;
  return count;
}

/// A negative count means the end, as does one past it.
std::size_t bytes_before(std::string_view bytes, gint characters) {
  if (characters < 0) return bytes.size();
  std::size_t at = 0;
  for (; characters > 0 && at < bytes.size(); --characters) at = next_character(bytes, at);
  return at;
}

gchar* copy_of(std::string_view text) {
  return g_strndup(text.empty() ? "" : text.data(), text.size());
}

gint caret_of(const Peer& peer) {
  const auto& selection = peer.node.details.selection;
  return selection ? characters_before(peer.node.value, selection->caret) : 0;
}

/// In characters. Equal when nothing is selected.
std::pair<gint, gint> selection_of(const Peer& peer) {
  const TextSelection selection = peer.node.details.selection.value_or(TextSelection{});
  if (selection.anchor == selection.caret) return {};
  return {characters_before(peer.node.value, std::min(selection.anchor, selection.caret)),
          characters_before(peer.node.value, std::max(selection.anchor, selection.caret))};
}

bool starts_unit(std::string_view text, std::size_t at, AtkTextGranularity unit) {
  if (at == 0 || unit == ATK_TEXT_GRANULARITY_CHAR) return true;
  if (unit == ATK_TEXT_GRANULARITY_WORD) {
    return at < text.size() && g_unichar_isalnum(g_utf8_get_char(&text[at])) != FALSE;
  }
  if (text[at - 1] == '\n') return true;
  if (unit != ATK_TEXT_GRANULARITY_SENTENCE || text[at - 1] != ' ' || at == text.size())
    return false;
  const std::size_t last = text.find_last_not_of(' ', at - 1);
  return text[at] != ' ' && last != std::string_view::npos &&
         std::strchr(".!?", text[last]) != nullptr;
}

/// From the start of the unit that holds `at` to the start of the next.
TextRange unit_at(std::string_view text, std::size_t at, AtkTextGranularity unit) {
  const bool words = unit == ATK_TEXT_GRANULARITY_WORD;
  const auto forward = [&](std::size_t from) {
    return words ? next_word_boundary(text, from) : next_character(text, from);
  };
  TextRange range{at, at < text.size() ? forward(at) : at};
  if (words) range.begin = previous_word_boundary(text, range.end);
  while (!starts_unit(text, range.begin, unit)) {
    range.begin = words ? previous_word_boundary(text, range.begin) : range.begin - 1;
  }
  while (range.end < text.size() && !starts_unit(text, range.end, unit)) {
    range.end = forward(range.end);
  }
  return range;
}

AtkTextGranularity unit_of(AtkTextBoundary boundary) {
  switch (boundary) {
    case ATK_TEXT_BOUNDARY_CHAR: return ATK_TEXT_GRANULARITY_CHAR;
    case ATK_TEXT_BOUNDARY_WORD_START:
    case ATK_TEXT_BOUNDARY_WORD_END: return ATK_TEXT_GRANULARITY_WORD;
    case ATK_TEXT_BOUNDARY_SENTENCE_START:
    case ATK_TEXT_BOUNDARY_SENTENCE_END: return ATK_TEXT_GRANULARITY_SENTENCE;
    default: return ATK_TEXT_GRANULARITY_LINE;
  }
}

enum class Which : std::uint8_t { Before, At, After };

gchar* read_unit(AtkText* self, gint offset, AtkTextGranularity unit, Which which, gint* start,
                 gint* end) {
  const std::string_view text = read_peer(self).text;
  TextRange range = unit_at(text, bytes_before(text, offset), unit);
  if (which == Which::After) {
    range = {range.end, unit_at(text, range.end, unit).end};
  } else if (which == Which::Before) {
    const gint previous = std::max(0, characters_before(text, range.begin) - 1);
    range = {unit_at(text, bytes_before(text, previous), unit).begin, range.begin};
  }
  *start = characters_before(text, range.begin);
  *end = characters_before(text, range.end);
  return copy_of(range.of(text));
}

template <Which Unit>
gchar* read_by_boundary(AtkText* self, gint offset, AtkTextBoundary boundary, gint* start,
                        gint* end) {
  return read_unit(self, offset, unit_of(boundary), Unit, start, end);
}

TextSelection in_bytes(gpointer self, gint anchor, gint caret) {
  const std::string_view value = read_peer(self).node.value;
  return {bytes_before(value, anchor), bytes_before(value, caret)};
}

gboolean select_text(AtkText* self, gint anchor, gint caret) {
  return read_peer(self).states[ATK_STATE_SELECTABLE_TEXT] &&
         act_on(self, {.action = Action::Select, .selection = in_bytes(self, anchor, caret)});
}

void fill_reading(AtkTextIface& table) {
  table.get_text = [](AtkText* self, gint start, gint end) {
    const std::string_view text = read_peer(self).text;
    const std::size_t begin = bytes_before(text, std::max(0, start));
    return copy_of(TextRange{begin, std::max(begin, bytes_before(text, end))}.of(text));
  };
  table.get_character_count = [](AtkText* self) {
    const std::string_view text = read_peer(self).text;
    return characters_before(text, text.size());
  };
  table.get_character_at_offset = [](AtkText* self, gint offset) {
    const std::string& text = read_peer(self).text;
    return g_utf8_get_char(text.c_str() + bytes_before(text, offset));
  };
  table.get_string_at_offset = [](AtkText* self, gint offset, AtkTextGranularity unit, gint* start,
                                  gint* end) {
    return read_unit(self, offset, unit, Which::At, start, end);
  };
  table.get_text_before_offset = read_by_boundary<Which::Before>;
  table.get_text_at_offset = read_by_boundary<Which::At>;
  table.get_text_after_offset = read_by_boundary<Which::After>;
  table.get_run_attributes = [](AtkText* self, gint, gint* start, gint* end) -> AtkAttributeSet* {
    *start = 0;
    *end = atk_text_get_character_count(self);
    return nullptr;
  };
  // A magnifier follows the caret. Of other characters, only their box's place is known.
  table.get_character_extents = [](AtkText* self, gint offset, gint* x, gint* y, gint* width,
                                   gint* height, AtkCoordType coordinates) {
    const Peer& peer = read_peer(self);
    const bool at_caret = peer.mirror != nullptr && peer.node.focused && offset == caret_of(peer);
    const Rect rect =
        at_caret ? peer.mirror->window().caret.value_or(peer.node.rect) : peer.node.rect;
    const AtkRectangle place = place_on_screen(peer, rect, coordinates);
    *x = place.x;
    *y = place.y;
    *width = place.width;
    *height = place.height;
  };
}

void fill_selecting(AtkTextIface& table) {
  table.get_caret_offset = [](AtkText* self) { return caret_of(read_peer(self)); };
  table.set_caret_offset = [](AtkText* self, gint offset) {
    return select_text(self, offset, offset);
  };
  table.get_n_selections = [](AtkText* self) {
    const auto [start, end] = selection_of(read_peer(self));
    return start != end ? 1 : 0;
  };
  table.get_selection = [](AtkText* self, gint index, gint* start, gint* end) -> gchar* {
    std::tie(*start, *end) = index == 0 ? selection_of(read_peer(self)) : std::pair(0, 0);
    return *start != *end ? atk_text_get_text(self, *start, *end) : nullptr;
  };
  table.add_selection = select_text;
  table.set_selection = [](AtkText* self, gint index, gint start, gint end) {
    return index == 0 ? select_text(self, start, end) : FALSE;
  };
  table.remove_selection = [](AtkText* self, gint index) {
    const gint caret = caret_of(read_peer(self));
    return index == 0 ? select_text(self, caret, caret) : FALSE;
  };
}

bool continues_character(std::string_view text, std::size_t at) {
  return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
}

void announce_part(AtkObject* object, const char* signal, std::string_view text, TextRange part) {
  if (part.begin == part.end) return;
  const std::string changed(part.of(text));
  g_signal_emit_by_name(object, signal, characters_before(text, part.begin),
                        characters_before(changed, changed.size()), changed.c_str());
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at = next_character(bytes, at)) {
    const std::size_t size = character_size(bytes.substr(at));
    text += size != 0 ? bytes.substr(at, size) : "\uFFFD";
  }
  return text;
}

void fill_text_interface(AtkTextIface& table) {
  fill_reading(table);
  fill_selecting(table);
}

void fill_editable_text_interface(AtkEditableTextIface& table) {
  table.set_text_contents = [](AtkEditableText* self, const gchar* text) {
    act_on(self, {.action = Action::SetText, .text = text});
  };
  table.insert_text = [](AtkEditableText* self, const gchar* text, gint length, gint* position) {
    std::string_view typed = text;
    if (length >= 0) typed = typed.substr(0, static_cast<std::size_t>(length));
    const ActionEvent action{.action = Action::ReplaceText,
                             .text = valid_utf8(typed),
                             .selection = in_bytes(self, *position, *position)};
    if (act_on(self, action)) *position = caret_of(peer_of(self));
  };
  table.delete_text = [](AtkEditableText* self, gint start, gint end) {
    act_on(self, {.action = Action::ReplaceText, .selection = in_bytes(self, start, end)});
  };
}

void announce_text(AtkObject* object, const Peer& before) {
  const Peer& peer = peer_of(object);
  const std::string_view was = before.text;
  const std::string_view is = peer.text;
  if (was != is) {
    // In a run of equal characters, such as a password's bullets, only the caret tells where.
    const std::size_t caret =
        peer.node.details.selection ? bytes_before(is, caret_of(peer)) : std::size_t{0};
    std::size_t tail = 0;
    const std::size_t longest = std::min(was.size(), is.size() - caret);
    while (tail < longest && was[was.size() - 1 - tail] == is[is.size() - 1 - tail]) ++tail;
    while (tail > 0 && continues_character(is, is.size() - tail)) --tail;
    std::size_t head = 0;
    while (head < std::min(was.size(), is.size()) - tail && was[head] == is[head]) ++head;
    while (continues_character(is, head)) --head;
    announce_part(object, "text-remove", was, {head, was.size() - tail});
    announce_part(object, "text-insert", is, {head, is.size() - tail});
  }
  if (!peer.node.details.selection || !before.node.details.selection) return;
  if (caret_of(peer) != caret_of(before)) {
    g_signal_emit_by_name(object, "text-caret-moved", caret_of(peer));
  }
  if (selection_of(peer) != selection_of(before)) {
    g_signal_emit_by_name(object, "text-selection-changed");
  }
}

}  // namespace zui::detail
