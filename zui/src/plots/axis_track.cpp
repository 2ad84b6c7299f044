// Links boxes to a view, and moves it as the user asks.

#include <algorithm>
#include <cmath>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "plots/axis_member.hpp"

namespace zui {
namespace detail {
namespace {

constexpr double notches_to_double = 3;
constexpr double key_zoom = 1.5;
constexpr double key_pan = 0.1;
constexpr double notch_pixels = 48;
/// A box zoom leaves X alone if it is narrower than this, and Y if it is lower than twice this.
constexpr double least_box = 10;
/// Boxes whose sides are this near to each other lie above each other, and are lined up.
constexpr float stack_tolerance = 64;

/// The views that a box uses. It has a destructor, so another pass follows when the box goes.
struct Membership {
  std::uint64_t pass = 0;
  std::vector<const void*> now;
  std::vector<const void*> before;

  /// Returns whether the box may have left another view for this one.
  bool changes_to(const AxisView& view, std::uint64_t this_pass) {
    if (std::exchange(pass, this_pass) != this_pass) {
      before.swap(now);
      now.clear();
    }
    now.push_back(&view);
    return !before.empty() && std::ranges::count(before, now.back()) == 0;
  }
};

/// What the wheel asks of an axis.
struct WheelUse {
  double zoom = 0;
  double pan = 0;
  double unused = 0;
};

double along(const AxisMap& map, Vec2d point) { return map.vertical ? point.y : point.x; }

bool in_scrolling_page(Core& self) {
  const Node* own = self.current_as_shown();
  constexpr std::uint8_t vertical = wheel_bits({.up = true, .down = true}) & ~wheel_bits({});
  for (const Node* node = own != nullptr ? own->parent_in_layer() : nullptr; node != nullptr;
       node = node->parent_in_layer()) {
    if (node->has(Flag::Wheel) && (node->wheel_room & vertical) != 0) return true;
  }
  return false;
}

}  // namespace

/// One box's use of a view in one pass.
///
/// The first box in a pass takes the drags and the wheel of all the linked ones, and fixes the
/// range for the pass. So they move in the same frame, in whatever order they are declared.
class AxisLink {
 public:
  AxisLink(Ui& ui, AxisView& view, CallSite site) : self_(core(ui)), view_(view), site_(site) {}

  AxisTrack join(const AxisTrackOptions& options) {
    if (!options.unshared) self_.forbid_replay();
    const bool relinked = state<Membership>(self_).changes_to(view_, self_.trees_begun);
    begin_pass();
    const bool first = !std::exchange(view_.fixed_, true);

    AxisMember& own = member();
    const bool gutters_changed =
        own.options.before != options.before || own.options.after != options.after;
    own.options = options;
    place(own);
    take_press(own);
    if (options.keys) take_keys(options.vertical);
    const AxisMap wanted = view_.resolve();
    if (first) view_.shown_ = wanted;
    own.map.range = view_.shown_.range;
    own.map.log = view_.shown_.log;
    own.map.step = view_.shown_.step;
    const std::optional<double> cursor = find_cursor();
    if (first) view_.cursor_ = cursor;
    const bool stale =
        wanted.range != view_.shown_.range || cursor != view_.cursor_ || gutters_changed;
    refresh_if(self_, (stale && !first) || relinked, own.settling_since, site_);
    offer_wheel(own);
    return {.map = own.map,
            .cursor = view_.cursor_,
            .zoom_box = view_.zoom_box_,
            .dragging = own.drag != Drag::None,
            .unused_wheel = wheel_of(own).unused};
  }

  AxisTrack preview(const AxisRange& data) {
    begin_pass();
    AxisMember& own = member();
    own.options.data = data;
    if (!view_.fixed_) {
      view_.shown_ = view_.resolve();
      view_.cursor_ = find_cursor();
    }
    AxisMap map = own.map;
    map.range = view_.shown_.range;
    map.log = view_.shown_.log;
    return {.map = map.within(measured_box(self_).rect), .cursor = view_.cursor_};
  }

  static bool is_live(const AxisView& view) { return view.options.follow > 0 || view.window_ > 0; }

  /// After a pan: one that has reached the newest data ends the pause.
  static void resume_following(AxisView& view) {
    const AxisRange now = view.range();
    if (is_live(view) && view.is_manual() && now.high >= view.data().high) view.follow(now.size());
  }

 private:
  using Drag = AxisMember::Drag;

  void begin_pass() {
    const std::uint64_t last = std::exchange(view_.pass_, self_.trees_begun);
    if (last == self_.trees_begun) return;
    std::erase_if(view_.members_, [&](const AxisMember& member) {
      const Node* node = self_.shown.find(member.box);
      return node == nullptr || node->has(Flag::Hidden) || member.pass != last;
    });
    view_.fixed_ = false;
    follow_pointer();
  }

  AxisMember& member() {
    auto& members = view_.members_;
    const NodeRef box = self_.tree.ref(&self_.current());
    auto own = std::ranges::find(members, box.id, [](const AxisMember& one) { return one.box.id; });
    if (own == members.end()) own = members.insert(own, {.map = {.end = 0}});
    own->box = box;
    own->pass = self_.trees_begun;
    own->window = self_.windows.current;
    own->zoom = self_.current().zoom;
    return *own;
  }

  void place(AxisMember& own) {
    const AxisTrackOptions& options = own.options;
    const Rect box = measured_box(self_).rect;
    float start = options.vertical ? box.bottom() - options.before : box.x + options.before;
    float end = options.vertical ? box.y + options.after : box.right() - options.after;
    for (const AxisMember& other : view_.members_) {
      if (options.vertical || other.options.vertical || &other == &own) continue;
      if (other.window != own.window || other.zoom != own.zoom) continue;
      const Rect rect = last_rect(self_, other.box.id).value_or(Rect{});
      if (rect.empty() || std::abs(rect.x - box.x) > stack_tolerance ||
          std::abs(rect.right() - box.right()) > stack_tolerance) {
        continue;
      }
      start = std::max(start, rect.x + other.options.before);
      end = std::min(end, rect.right() - other.options.after);
    }
    const auto snap = [scale = double{self_.scale()}](float at) {
      return std::round(at * scale) / scale;
    };
    own.map.box = box;
    own.map.vertical = options.vertical;
    own.map.start = snap(start);
    own.map.end = snap(options.vertical ? std::min(start, end) : std::max(start, end));
  }

  Vec2d pointer_at(const AxisMember& member) const {
    return self_.router.pointer_in(member.window) * (1.0 / member.zoom);
  }

  bool takes_input_at_pointer(const AxisMember& member) const {
    const std::optional<Rect>& area = member.options.input_area;
    return !area || area->contains(pointer_at(member).as<float>());
  }

  /// The member's map, with the range as it is now.
  AxisMap current_map(const AxisMember& member) const {
    AxisMap map = member.map;
    map.range = view_.range();
    return map;
  }

  void follow_pointer() {
    view_.zoom_box_ = {};
    for (AxisMember& member : view_.members_) {
      if (!(member.map.length() > 0)) continue;
      const WheelUse wheel = wheel_of(member);
      view_.zoom(std::exp2(std::clamp(wheel.zoom / notches_to_double, -60.0, 60.0)),
                 current_map(member).value(along(member.map, pointer_at(member))));
      view_.pan(-wheel.pan * notch_pixels / member.map.length());
      if (wheel.pan < 0) resume_following(view_);
      if (member.drag != Drag::None) follow_drag(member);
    }
  }

  WheelUse wheel_of(const AxisMember& member) {
    if (self_.router.pass_input.wheel_target != member.box.id) return {};
    const Vec2d notches = pointer_input_of(self_, member.box.id).wheel;
    if (member.options.wheel == AxisWheel::Never || !takes_input_at_pointer(member)) {
      return {.unused = notches.y};
    }
    // A touchpad's scroll is never quite straight, so its main direction decides.
    const bool sideways = std::abs(notches.x) > std::abs(notches.y);
    const Modifiers held = modifiers(self_);
    if (sideways || held.shift) {
      return {.pan = member.options.vertical ? 0 : sideways ? notches.x : notches.y};
    }
    if (held.ctrl || member.plain_wheel) return {.zoom = notches.y};
    return {.unused = notches.y};
  }

  void offer_wheel(AxisMember& own) {
    const AxisWheel wheel = own.options.wheel;
    own.plain_wheel = wheel == AxisWheel::Auto && self_.current().has(Flag::Wheel) &&
                      (contains_focus(self_) || !in_scrolling_page(self_));
    if (wheel == AxisWheel::Never || !takes_input_at_pointer(own)) return allow_wheel(self_, {});
    const bool zooms = own.plain_wheel || modifiers(self_).ctrl;
    const AxisRange now = view_.shown_.range;
    AxisRange limits = view_.options.limits;
    if (view_.options.limit_to_data) limits = view_.data();
    const bool lower = limits.empty() || now.low > limits.low;
    const bool higher = limits.empty() || now.high < limits.high;
    const bool pans = !own.options.vertical;
    allow_wheel(self_, {zooms, zooms && (lower || higher), pans && lower, pans && higher});
  }

  void take_press(AxisMember& own) {
    if (self_.router.pass_input.pointer_owner != own.box.id) return;
    const PointerInput pointer = pointer_input(self_);
    if (pointer.pressed != pointer.button) return;
    const AxisTrackOptions& options = own.options;
    const bool left = pointer.button == PointerButton::Left;
    own.drag = Drag::None;
    own.grabbed.reset();
    if (left && pointer.clicks == 2 && options.double_click) return view_.reset();
    if (left && !options.left_drag) return;
    if (pointer.button == PointerButton::Right || (left && modifiers(self_).ctrl)) {
      if (options.box_zoom) own.drag = Drag::Box;
    } else if (takes_input_at_pointer(own)) {
      own.drag = Drag::Pan;
    }
  }

  void follow_drag(AxisMember& member) {
    const PointerInput pointer = pointer_input_of(self_, member.box.id);
    const bool cancelled = !pointer.captured && pointer.ended != CaptureEnd::Released;
    if (!cancelled && self_.router.dragged()) {
      const AxisMap map = current_map(member);
      if (!member.grabbed) {
        member.grabbed = map.value(along(map, self_.router.press_position() * (1.0 / member.zoom)));
        member.mode_before = static_cast<std::uint8_t>(view_.mode_);
        member.range_before = view_.manual_;
      }
      const double at = along(map, pointer_at(member));
      const double travel = (map.pixel(*member.grabbed) - at) * (map.vertical ? -1 : 1);
      if (member.drag == Drag::Box && std::abs(travel) >= least_box * (map.vertical ? 2 : 1)) {
        view_.zoom_box_.add(std::clamp(*member.grabbed, map.range.low, map.range.high));
        view_.zoom_box_.add(std::clamp(map.value(at), map.range.low, map.range.high));
      } else if (member.drag == Drag::Pan && std::abs(travel) > 1e-3) {
        view_.pan(travel / map.length());
      }
    }
    if (!pointer.captured) end_drag(member, cancelled);
  }

  void end_drag(AxisMember& member, bool cancelled) {
    const Drag drag = std::exchange(member.drag, Drag::None);
    if (!member.grabbed) return;
    if (drag == Drag::Box) {
      view_.move_to(std::exchange(view_.zoom_box_, {}));
    } else if (cancelled) {
      view_.mode_ = static_cast<AxisView::Mode>(member.mode_before);
      view_.manual_ = member.range_before;
    } else {
      resume_following(view_);
    }
  }

  void take_keys(bool vertical) {
    if (!pending_key(self_) || pointer_captured(self_)) return;
    const auto either = [&](Chord one, Chord other) {
      return take_key(self_, one) || take_key(self_, other);
    };
    AxisKey key = take_zoom_keys(self_);
    if (vertical) {
      if (take_key(self_, "up")) key.pan = key_pan;
      if (take_key(self_, "down")) key.pan = -key_pan;
      if (take_key(self_, "shift+up")) key.zoom = key_zoom;
      if (take_key(self_, "shift+down")) key.zoom = 1 / key_zoom;
      return apply(key, view_);
    }
    if (either("right", "shift+right") || take_key(self_, "d")) key.pan = key_pan;
    if (either("left", "shift+left") || take_key(self_, "a")) key.pan = -key_pan;
    apply(key, view_);
    const AxisRange data = view_.data();
    if (take_key(self_, "home")) view_.reveal({data.low, data.low});
    if (take_key(self_, "end")) go_to_end(view_);
  }

  std::optional<double> find_cursor() const {
    const Router& router = self_.router;
    std::optional<double> found;
    for (const AxisMember& member : view_.members_) {
      if (member.options.cursor) return member.options.cursor;
      const Id id = member.box.id;
      if (router.capture() ? router.capture_owner() != id
                           : std::ranges::count(router.hover_chain(), id, &NodeRef::id) == 0) {
        continue;
      }
      AxisMap map = member.map;
      map.range = view_.shown_.range;
      const double value = map.value(along(map, pointer_at(member)));
      if (map.length() > 0 && map.range.contains(value)) found = value;
    }
    return found;
  }

  Core& self_;
  AxisView& view_;
  CallSite site_;
};

AxisTrack preview_track(Ui& ui, AxisView& view, const AxisRange& data) {
  return AxisLink(ui, view, {}).preview(data);
}

bool is_live(const AxisView& view) { return AxisLink::is_live(view); }

void go_to_end(AxisView& view) {
  const double end = view.data().high;
  if (std::isfinite(end)) view.reveal({end, end});
  AxisLink::resume_following(view);
}

void refresh_if(Ui& ui, bool stale, std::optional<int>& since, CallSite site) {
  constexpr int passes_to_settle = 5;
  const Core& self = core(ui);
  if (!since || self.output.passes == 0 || self.router.has_events()) since = self.output.passes;
  if (stale && self.output.passes < *since + passes_to_settle) request_refresh(ui, site);
}

AxisKey take_zoom_keys(Ui& ui) {
  const auto any = [&](std::initializer_list<Chord> chords) {
    return std::ranges::any_of(chords, [&](Chord chord) { return take_key(ui, chord); });
  };
  if (any({"=", "shift+=", "plus", "w"})) return {.zoom = key_zoom};
  if (any({"-", "s"})) return {.zoom = 1 / key_zoom};
  return {.reset = any({"f", "0"})};
}

void apply(const AxisKey& key, AxisView& view) {
  if (key.reset) view.reset();
  view.zoom(key.zoom, view.cursor());
  view.pan(key.pan);
  if (key.pan > 0) AxisLink::resume_following(view);
}

}  // namespace detail

AxisTrack axis_track(Ui& ui, AxisView& view, const AxisTrackOptions& options, CallSite site) {
  if (detail::per_second_of(view.options) != view.options.per_second) {
    ui.diagnose("an axis needs a per_second from 1e-12 to 1e18", site);
  }
  return detail::AxisLink(ui, view, site).join(options);
}

}  // namespace zui
