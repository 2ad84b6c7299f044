#include <algorithm>
#include <cmath>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/paint.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui {
namespace {

using detail::core;
using detail::DragSession;

constexpr double start_distance = 5;
constexpr Vec2 preview_offset{14, 16};
constexpr Seconds rest_time{0.6};

/// The depth of the band that scrolls, and the speed at its outer edge, for each second.
constexpr float scroll_band = 32;
constexpr float top_speed = 900;
/// So that a payload on its way across an edge scrolls nothing.
constexpr Seconds scroll_delay{0.15};
constexpr Seconds scroll_tick{0.016};
constexpr Seconds longest_scroll_step{0.1};

struct EdgeScroll {
  std::optional<Seconds> last{};
};

struct Rest {
  /// The last tree in which the payload was over the box.
  std::optional<std::uint64_t> seen{};
  /// Cleared once it has been reported.
  std::optional<Seconds> due{};
};

/// The drag, unless it was cancelled. What asks during one cannot be replayed.
DragSession* live_drag(Ui& ui) {
  std::optional<DragSession>& drag = core(ui).drag;
  if (!drag) return nullptr;
  core(ui).forbid_replay();
  const bool cancelled =
      drag->capture->ended.value_or(CaptureEnd::Released) != CaptureEnd::Released;
  return cancelled ? nullptr : &*drag;
}

/// How far the pointer is into the current box along `flow`, and the box's length.
std::pair<float, float> pointer_along(Ui& ui, Flow flow) {
  const Rect rect = last_rect(ui, ui.id()).value_or(Rect{});
  const Vec2 at = pointer_input(ui).position.as<float>() - rect.origin();
  return flow == Flow::Row ? std::pair(at.x, rect.width) : std::pair(at.y, rect.height);
}

DropPlace place_of_pointer(Ui& ui, const DropOptions& options) {
  if (!options.between) return DropPlace::Inside;
  const auto [at, length] = pointer_along(ui, options.flow);
  const float band = length / (options.inside ? 4.0F : 2.0F);
  if (at < band) return DropPlace::Before;
  return at >= length - band ? DropPlace::After : DropPlace::Inside;
}

void draw_feedback(Painter& painter, DropPlace place, Flow flow) {
  const Theme& theme = painter.theme();
  Rect rect = painter.rect();
  if (place == DropPlace::Inside) {
    painter.fill(rect, theme.accent.faded(0.2F), theme.control_radius);
    painter.outline(rect, {theme.focus_ring, 2}, theme.control_radius);
    return;
  }
  float& start = flow == Flow::Row ? rect.x : rect.y;
  float& length = flow == Flow::Row ? rect.width : rect.height;
  if (place == DropPlace::After) start += length - 2;
  length = 2;
  painter.fill(rect, theme.focus_ring, 1);
}

void show_label(Ui& ui, const DragSession& drag) {
  const Theme& theme = ui.theme();
  row(ui, {.width = fit().at_most(280), .gap = 6, .padding = {4, 0}}, [&] {
    if (drag.icon != Icon::None) box(ui, {}, [&] { set_icon(ui, drag.icon, theme.muted_text); });
    if (!drag.text.empty()) box(ui, {}, [&] { set_text(ui, drag.text); });
  });
}

}  // namespace

bool detail::drag_starts(Ui& ui, const Response& response) {
  const Router& router = core(ui).router;
  if (core(ui).drag || response.clicked) return false;
  if (response.held && router.capture_owner() != response.id) return false;
  const Vec2d travel = router.pointer().value_or(Vec2d{}) - router.press_position();
  return std::hypot(travel.x, travel.y) >= start_distance;
}

void detail::start_drag(Ui& ui, const DragLabel& label, const PayloadType& type,
                        std::unique_ptr<StateBase> payload) {
  Core& self = core(ui);
  self.drag = {.type = &type,
               .payload = std::move(payload),
               .capture = self.router.capture(),
               .source = ui.id(),
               .text = std::string(label.text),
               .icon = label.icon};
  // A quick drag's moves and its release may all come in one pass.
  if (!self.drag->capture) {
    self.drag->capture =
        std::make_shared<CaptureState>(CaptureState{.ended = CaptureEnd::Released});
  }
  // The source may scroll out of a virtual list, so the capture passes to a box that stays.
  const Node* focus_trap = self.shown.focus_trap();
  self.drag->capture->owner =
      self.shown.ref(focus_trap != nullptr ? focus_trap : self.shown.nodes.data());
  self.drag->capture->carries_payload = true;
  ++self.epoch;
  request_refresh(ui);
}

bool detail::is_drag_source(Ui& ui) {
  const DragSession* drag = live_drag(ui);
  return drag != nullptr && drag->source == ui.id();
}

const detail::StateBase* detail::find_payload(Ui& ui, const PayloadType& type) {
  const DragSession* drag = live_drag(ui);
  return drag != nullptr && drag->type == &type ? drag->payload.get() : nullptr;
}

Drop<detail::StateBase> detail::offer_drop(Ui& ui, const PayloadType& type,
                                           const DropOptions& options) {
  DragSession* drag = live_drag(ui);
  if (drag == nullptr || drag->type != &type) return {};
  if (!(options.inside || options.between) || core(ui).current().has(Flag::Disabled)) return {};
  if (drag->dropping) {
    if (drag->target.id != ui.id()) return {};
    drag->target.id = Id::None;
    return {.dropped = drag->payload.get(), .place = drag->target.place};
  }
  const auto& chain = core(ui).router.hover_chain();
  const auto own = std::ranges::find(chain, ui.id(), &NodeRef::id);
  if (own == chain.end()) return {};
  const DropPlace place = place_of_pointer(ui, options);
  if (drag->offered.id == Id::None || own - chain.begin() < drag->offered.distance) {
    drag->offered = {ui.id(), own - chain.begin(), place};
  }
  if (drag->target.id != ui.id()) return {};
  if (options.feedback) {
    paint(
        ui, [](Painter& painter, auto... values) { draw_feedback(painter, values...); }, place,
        options.flow);
  }
  return {.over = drag->payload.get(), .place = place};
}

void detail::advance_drag(Core& self) {
  if (!self.drag) return;
  DragSession* drag = live_drag(self);
  if (drag == nullptr || drag->dropping) {
    self.drag.reset();
    ++self.epoch;
    return self.request_pass();
  }
  if (!drag->has_preview && (!drag->text.empty() || drag->icon != Icon::None)) {
    drag_preview(self, [&] { show_label(self, *drag); });
  }
  drag->has_preview = false;
  drag->dropping = !std::exchange(drag->just_started, false) && drag->capture->ended.has_value();
  if (drag->dropping || drag->offered.id != drag->target.id) request_refresh(self);
  drag->target = std::exchange(drag->offered, {});
}

void drag_preview(Ui& ui, FunctionRef<void()> body, CallSite site) {
  DragSession* drag = live_drag(ui);
  if (drag == nullptr || std::exchange(drag->has_preview, true)) return;
  const Theme& theme = ui.theme();
  const Color border = drag->target.id != Id::None ? theme.focus_ring : theme.line;
  const auto content = [&] {
    const Vec2 at = pointer_input(ui).position.as<float>() + preview_offset;
    set_floating(ui,
                 {.layer = Layer::Tooltip, .offset = at, .on_window = true, .passthrough = true});
    semantics(ui, {.role = Role::Tooltip, .name = "Drag preview", .value = drag->text});
    body();
  };
  detail::over_window(ui, core(ui).router.hover_window(), [&] {
    box(ui, {.padding = 4, .look = {theme.popup, border, theme.control_radius}}, content, site);
  });
}

bool drag_rests(Ui& ui) {
  const DragSession* drag = live_drag(ui);
  if (drag == nullptr || drag->source == ui.id() || is_disabled(ui) || !contains_pointer(ui)) {
    return false;
  }
  auto& [seen, due] = state<Rest>(ui);
  const std::uint64_t tree = core(ui).trees_begun;
  if (!seen || *seen + 1 < tree) due = ui.now() + rest_time;
  seen = tree;
  if (due && ui.now() < *due) {
    ui.wake_at(*due);
    return false;
  }
  return std::exchange(due, std::nullopt).has_value();
}

float drag_scroll(Ui& ui, Flow flow, bool can_go_back, bool can_go_on) {
  if (live_drag(ui) == nullptr) return 0;
  float depth = 0;
  if (contains_pointer(ui)) {
    const auto [at, length] = pointer_along(ui, flow);
    const float band = std::min(scroll_band, length / 4);
    if (can_go_back && at < band) depth = at / band - 1;
    if (can_go_on && at > length - band) depth = 1 - (length - at) / band;
  }
  // The clock lives in a box that exists only while the pointer is in a band.
  if (depth == 0) return 0;
  return box(ui, {.key = flow == Flow::Row ? "sideways drag scroll" : "drag scroll"}, [&] {
    set_floating(ui, {.passthrough = true});
    auto& last = state<EdgeScroll>(ui).last;
    if (!last) last = ui.now() + scroll_delay;
    const Seconds elapsed = std::clamp(ui.now() - *last, Seconds(0), longest_scroll_step);
    last = std::max(*last, ui.now());
    ui.wake_at(*last + scroll_tick);
    return std::clamp(depth, -1.0F, 1.0F) * top_speed * static_cast<float>(elapsed.count());
  });
}

}  // namespace zui
