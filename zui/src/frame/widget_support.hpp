#pragma once

// What the built-in widgets need of the frame, beyond the public functions.

#include <optional>

#include <zui/ui/interact.hpp>
#include <zui/ui/ui.hpp>

#include "tree/line_view.hpp"

namespace zui::detail {

/// What a widget knows of its item before it takes its input.
struct Subject {
  std::string_view name{};
  /// The bytes of the caller's variable. Pass them to note_value() once the widget has changed it.
  std::optional<std::string_view> value{};
  /// Typed characters go only into a draft in the box's state, which nothing else shows.
  bool drafts = false;
};

/// interact(), for a widget that describes itself only afterwards. Input that comes as the rows of
/// an unkeyed loop change can then be checked without another pass.
Response interact_as(Ui& ui, const Subject& subject, const Interaction& interaction);
void note_value(Ui& ui, std::string_view bytes);

/// Says that the current box's key is only its position, so that it is followed like an item of an
/// unkeyed loop.
void mark_keyed_by_index(Ui& ui);

/// measured(), except that the content's width is right only if the box fits it or scrolls
/// sideways. It saves measuring text that is out of view.
Measured measured_box(Ui& ui);

/// transition() between 0 and 1, for a box whose semantics will say whether it is `checked`. The
/// box keeps no state until that changes in view.
float switch_transition(Ui& ui, bool checked, CallSite site = CallSite::current());

/// Makes the current box a hidden_box().
void hide_box(Ui& ui);

/// Like Ui::request_pass(), but during a drag, a hover or the wheel the next frame will do.
void request_refresh(Ui& ui, CallSite site = CallSite::current());

/// pointer_input() for a box that this pass has yet to declare, in the current box's units.
PointerInput pointer_input_of(Ui& ui, Id id);

/// allow_wheel() for the open box `id`, from within it.
void allow_wheel_of(Ui& ui, Id id, const WheelRoom& room);

/// Whether a popup that opened later, and not from within, lies over the current box, which has
/// called confine_input(). A menu then closes.
bool is_covered(Ui& ui);

/// The place nearest to `point` in the spans of a box, as they were last shown.
std::optional<TextPlace> place_in_spans(Ui& ui, Id id, Vec2d point);

}  // namespace zui::detail
