#include <algorithm>
#include <cmath>
#include <string>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/widget_support.hpp"

namespace zui {
namespace {

constexpr float key_step = 16;

struct Limits {
  float min = 0;
  float max = 0;
};

struct DividerDrag {
  Id divider = Id::None;
  float length_before = 0;
  float shown_before = 0;
};

// Where both minimums do not fit, they shrink in proportion.
Limits limits_of(const SplitOptions& options, float room) {
  const float own = options.size_second ? options.min_second : options.min_first;
  const float both = options.min_first + options.min_second;
  if (room >= both) return {own, room - (both - own)};
  const float share = both > 0 ? std::max(0.0F, room) * own / both : 0;
  return {share, share};
}

float moved(float from, double by, const SplitOptions& options, Limits limits) {
  const auto to = static_cast<float>(from + (options.size_second ? -by : by));
  return std::clamp(std::round(to), limits.min, limits.max);
}

void follow_drag(Ui& ui, const DividerDrag& drag, float& length, const SplitOptions& options,
                 Limits limits) {
  const PointerInput pointer = detail::pointer_input_of(ui, drag.divider);
  if (pointer.path.empty() || pointer.button != PointerButton::Left) return;
  const Vec2d travel = pointer.position - pointer.press_position;
  length =
      moved(drag.shown_before, options.flow == Flow::Row ? travel.x : travel.y, options, limits);
}

void move_divider(Ui& ui, Response& response, DividerDrag& drag, float& length,
                  const SplitOptions& options, Limits limits) {
  const bool in_row = options.flow == Flow::Row;
  const float before = length;
  if (drag.divider == response.id) follow_drag(ui, drag, length, options, limits);
  const float shown = std::clamp(length, limits.min, limits.max);
  if (response.pressed) drag = {response.id, length, shown};
  if (response.interrupted) length = drag.length_before;

  const int keys = static_cast<int>(take_key(ui, in_row ? Key::Right : Key::Down)) -
                   static_cast<int>(take_key(ui, in_row ? Key::Left : Key::Up));
  bool stepped = keys != 0 && !response.held;
  if (stepped) length = moved(shown, static_cast<float>(keys) * key_step, options, limits);
  if (const ActionEvent* asked = pending_action(ui);
      asked != nullptr && asked->action == ActionEvent::Action::SetValue) {
    length = static_cast<float>(std::clamp<double>(asked->value, limits.min, limits.max));
    stepped = true;
  }
  response.began = response.pressed || stepped;
  response.changed = length != before;
  response.committed = response.released || stepped;
  response.cancelled = response.interrupted;
}

Response divider(Ui& ui, std::string_view name, DividerDrag& drag, float& length,
                 const SplitOptions& options, Limits limits) {
  const bool in_row = options.flow == Flow::Row;
  const Size gutter = ui.theme().gutter;
  return box(ui, {.width = in_row ? gutter : grow(), .height = in_row ? grow() : gutter}, [&] {
    Response response = interact(ui, {.focusable = true,
                                      .keys_click = false,
                                      .cursor = in_row ? Cursor::ResizeX : Cursor::ResizeY});
    response.clicked = false;
    move_divider(ui, response, drag, length, options, limits);
    if (response.held || response.hovered) {
      set_look(ui,
               {.background = ui.theme().focus_ring.faded(response.held ? 1 : 0.5F), .radius = 2});
    }
    const float shown = std::clamp(length, limits.min, limits.max);
    const std::string value = std::to_string(std::lround(shown));
    semantics(ui, {.role = Role::Splitter, .name = name, .value = value});
    semantic_details(ui, {.range = {{shown, limits.min, limits.max, key_step}}});
    return response;
  });
}

}  // namespace

Response split(Ui& ui, std::string_view name, float& length, const SplitOptions& options,
               FunctionRef<void()> first, FunctionRef<void()> second, CallSite site) {
  const bool in_row = options.flow == Flow::Row;
  const auto body = [&] {
    const Rect rect = detail::measured_box(ui).rect;
    const Limits limits =
        limits_of(options, (in_row ? rect.width : rect.height) - ui.theme().gutter);
    const auto pane = [&](BoxKey key, bool sized, float wanted, FunctionRef<void()> content) {
      const Size size = sized ? Size(std::clamp(wanted, limits.min, limits.max)) : grow();
      box(ui,
          {.key = key,
           .width = in_row ? size : grow(),
           .height = in_row ? grow() : size,
           .clip = true},
          content);
    };
    auto& drag = state<DividerDrag>(ui);
    // The first pane keeps up with the pointer, but only the divider may write `length`: until it
    // has taken its input, this call may be for another item of a loop.
    float ahead = length;
    follow_drag(ui, drag, ahead, options, limits);
    pane("first", !options.size_second, ahead, first);
    const Response response = divider(ui, name, drag, length, options, limits);
    pane("second", options.size_second, length, second);
    return response;
  };
  return box(ui,
             {.key = options.key,
              .width = grow(),
              .height = grow(),
              .flow = in_row ? Flow::Row : Flow::Column},
             body, site);
}

}  // namespace zui
