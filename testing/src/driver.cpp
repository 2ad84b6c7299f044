#include <algorithm>
#include <cmath>
#include <span>

#include <zui/testing/driver.hpp>
#include <zui/ui/context.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "node_search.hpp"
#include "words.hpp"

namespace zui::testing {
namespace {

using detail::spell;

/// Ten seconds of them.
constexpr int max_settling_frames = 625;
/// A long wait visits deadlines more coarsely, so that a blinking caret cannot make it slow.
constexpr double max_waiting_frames = 4000;

constexpr std::array modifier_keys{
    std::pair{&Modifiers::ctrl, Key::Ctrl}, std::pair{&Modifiers::shift, Key::Shift},
    std::pair{&Modifiers::alt, Key::Alt}, std::pair{&Modifiers::super, Key::Super}};

/// Whether a press on the last of `hit` is meant for `target`.
bool reaches(const SemanticNode& root, const SemanticNode& target,
             std::span<const SemanticNode* const> hit) {
  if (hit.empty()) return false;
  const auto found = std::ranges::find(hit, &target);
  if (found == hit.end()) {
    // A caption may let the pointer through to what holds it.
    return !target.interactive && std::ranges::count(ancestry(root, target.id), hit.back()) > 0;
  }
  return std::none_of(found + 1, hit.end(), [&](const SemanticNode* inner) {
    return inner->role == Role::Menu || inner->role == Role::Dialog ||
           (target.interactive && inner->interactive);
  });
}

std::string describe_cover(std::span<const SemanticNode* const> hit) {
  if (hit.size() < 2) return "a box with no semantics";
  std::string text = describe(*hit.back());
  for (const SemanticNode* outer : hit.first(hit.size() - 1)) {
    if (outer->role == Role::Menu || outer->role == Role::Dialog) text += " in " + describe(*outer);
  }
  return text;
}

/// The turn of the wheel that brings `rect` to the middle of `view`, along each axis that hides it.
Vec2d notches_toward(const Rect& view, const Rect& rect) {
  const Rect common = view.intersect(rect);
  const Vec2 way = (view.center() - rect.center()) * (1 / wheel_step(Theme()));
  return {common.width > 0 ? 0 : way.x, common.height > 0 ? 0 : way.y};
}

}  // namespace

PixelVec Display::pixels() const {
  return Vec2d{std::round(size.x * scale), std::round(size.y * scale)}.as<std::int32_t>();
}

Result<> Display::check() const {
  if (!(scale >= min_scale && scale <= max_scale)) {
    return fail("the scale must be from " + spell(min_scale) + " to " + spell(max_scale) +
                ", not " + spell(scale));
  }
  const auto fits = [this](double side) { return side >= 0 && side * scale <= max_side; };
  if (fits(size.x) && fits(size.y)) return {};
  return fail("a window of " + spell(size.x) + " by " + spell(size.y) + " at scale " +
              spell(scale) + " is out of range: each side must be from 0 to " +
              std::to_string(max_side) + " physical pixels");
}

void Driver::set_display(const Display& display) {
  SimulatedWindow& addressed = windows_[addressed_];
  addressed.maximized = addressed.maximized && addressed.display.size == display.size;
  addressed.display = display;
  frame_wanted_ = true;
}

void Driver::set_time(Seconds time) { now_ = std::max(now_, time); }

void Driver::move_to(Vec2d position) { push(PointerMoveEvent{position}); }

void Driver::push(decltype(Event::what) what) {
  if (const auto* move = std::get_if<PointerMoveEvent>(&what))
    windows_[addressed_].pointer = move->position;
  if (const auto* key = std::get_if<KeyEvent>(&what)) {
    held_.set(static_cast<std::size_t>(key->key != Key::None ? key->key : key->physical),
              key->down);
  }
  if (const auto* focus = std::get_if<WindowFocusEvent>(&what); focus && !focus->focused) {
    held_.reset();
  }
  frame_wanted_ = true;
  host_->push_event({now_, std::move(what), window().id});
}

Modifiers Driver::modifiers() const {
  Modifiers modifiers;
  for (const auto& [flag, key] : modifier_keys) modifiers.*flag = held(key);
  return modifiers;
}

void Driver::key_down(Key key, Key physical) {
  push(KeyEvent{.key = key, .physical = physical, .repeat = held(key)});
  std::string text = key_text({key, modifiers()});
  if (!text.empty()) push(TextEvent{std::move(text)});
}

void Driver::key_up(Key key, Key physical) {
  push(KeyEvent{.key = key, .physical = physical, .down = false});
}

void Driver::tap(Chord chord) {
  std::vector<Key> keys;
  for (const auto& [flag, key] : modifier_keys) {
    if (chord.modifiers.*flag && !held(key)) keys.push_back(key);
  }
  keys.push_back(chord.key);
  for (const Key key : keys) key_down(key);
  std::for_each(keys.rbegin(), keys.rend(), [this](Key key) { key_up(key); });
}

const FrameOutput& Driver::output() const {
  static const FrameOutput before_the_first;
  return output_ != nullptr ? *output_ : before_the_first;
}

const FrameOutput& Driver::frame() {
  ++frame_count_;
  frame_wanted_ = false;
  const SimulatedWindow& main = windows_.front();
  FrameInput input{.size = main.display.pixels(),
                   .scale = main.display.scale,
                   .now = now_,
                   .can_open_windows = host_->can_open_windows(),
                   .position = main.position};
  for (const SimulatedWindow& other : windows().subspan(1)) {
    input.windows.push_back(
        {other.id, other.display.pixels(), other.display.scale, other.position, other.maximized});
  }
  output_ = &host_->run_frame(input);
  follow_windows();
  return *output_;
}

Result<> Driver::settle() {
  for (int restless = 0; restless <= max_settling_frames;) {
    const bool unsettled = frame().unsettled.has_value();
    const Result<bool> worked = host_->wait_for_work();
    if (!worked) return fail(worked.error());
    // How long outside work takes must not show on the clock, or no two runs would be alike.
    if (*worked) continue;
    if (!unsettled) return {};
    now_ += tick;
    ++restless;
  }
  return fail("the UI does not settle; frames are still asked for by " +
              to_string(*output_->unsettled));
}

Result<> Driver::catch_up() {
  if (frame_wanted_ || (output().next_frame && *output().next_frame <= now_)) return settle();
  return host_->wait_for_work().and_then(
      [this](bool worked) { return worked ? settle() : Result<>(); });
}

Result<> Driver::run_until(Seconds time) {
  pass_time(time);
  return settle();
}

void Driver::pass_time(Seconds time) {
  const Seconds least_step = (time - now_) / max_waiting_frames;
  while (const std::optional<Seconds> deadline = output().next_frame) {
    const Seconds next = std::max(*deadline > now_ ? *deadline : now_ + tick, now_ + least_step);
    if (!(next < time && next > now_)) break;
    now_ = next;
    frame();
  }
  set_time(time);
}

Result<Vec2d> Driver::aim(const Query& query, Purpose purpose) const {
  const SemanticNode root = tree();
  const Result<const SemanticNode*> found = query.find(root);
  if (!found) return fail(found.error());
  const SemanticNode& target = **found;
  if (purpose == Purpose::Press && target.disabled) {
    return fail(std::string(to_string(target.role)) + ' ' + detail::excerpt(target.name) +
                " is disabled");
  }
  const Rectd area = target.visible.intersect(root.rect).as<double>();
  if (area.empty()) return fail(describe(target) + " is out of view");

  constexpr std::array fractions{0.5, 0.25, 0.75, 0.05, 0.95};
  for (const double y : fractions) {
    for (const double x : fractions) {
      const Vec2d point{area.x + area.width * x, area.y + area.height * y};
      if (reaches(root, target, ancestry(root, context_->node_at(point, window().id))))
        return point;
    }
  }
  const auto cover = ancestry(root, context_->node_at(area.center(), window().id));
  if (cover.empty())
    return fail(describe(target) + " is blocked by a popup or a dialog in another window");
  // Rows leave no gap between them, and the wheel reaches their list through them.
  const bool has_rows = target.role == Role::List || target.role == Role::Tree ||
                        target.role == Role::Table || target.role == Role::ScrollArea;
  if (purpose == Purpose::Hover && has_rows && std::ranges::count(cover, &target) != 0) {
    return area.center();
  }
  return fail(describe(target) + " is covered by " + describe_cover(cover));
}

Result<> Driver::reveal(const Query& query, std::size_t max_pages) {
  if (Result<> searched = search_lists(query, max_pages); !searched) return searched;
  constexpr int max_turns = 16;
  std::optional<Rect> before;
  for (int turn = 0; turn < max_turns; ++turn) {
    const SemanticNode root = tree();
    const Result<const SemanticNode*> found = query.find(root);
    if (!found) return fail(found.error());
    const SemanticNode& target = **found;
    const SemanticNode* scroller = scroller_around(root, target);
    if (!target.visible.empty() || scroller == nullptr || target.rect == before) break;
    const Result<Vec2d> over = aim(*scroller, Purpose::Hover);
    if (!over) return fail(over.error());

    before = target.rect;
    push(PointerLeaveEvent{});  // It ends the last turn's run of notches, which may have been for
                                // another box.
    move_to(*over);
    push(WheelEvent{notches_toward(scroller->visible, target.rect)});
    if (Result<> settled = settle(); !settled) return settled;
  }
  return {};
}

std::string key_text(Chord chord) {
  const Modifiers held = chord.modifiers;
  if (held.ctrl || held.alt || held.super) return {};
  if (chord.key == Key::Space) return " ";
  if (chord.key == Key::Plus) return "+";
  const std::string_view name = key_names[static_cast<std::size_t>(chord.key)];
  if (name.size() != 1) return {};
  if (!held.shift) return lower_case(name);
  constexpr std::string_view plain = R"(0123456789-=,./\;'`[])";
  constexpr std::string_view shifted = R"()!@#$%^&*(_+<>?|:"~{})";
  const std::size_t at = plain.find(name);
  return std::string(at == std::string_view::npos ? name : shifted.substr(at, 1));
}

}  // namespace zui::testing
