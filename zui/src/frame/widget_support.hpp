#pragma once

// What the built-in widgets need of the frame, beyond the public functions.

#include <optional>

#include <zui/ui/keys.hpp>
#include <zui/ui/ui.hpp>

#include "tree/line_view.hpp"

namespace zui::detail {

/// take_key(), for a key that acts once however long it is held: a repeat is taken, and gives
/// false.
bool take_first_press(Ui& ui, Chord chord);

/// The place nearest to `point` in the spans of a box, as they were last shown.
std::optional<TextPlace> place_in_spans(Ui& ui, Id id, Vec2d point);

}  // namespace zui::detail
