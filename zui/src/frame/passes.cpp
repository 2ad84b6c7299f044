#include <algorithm>
#include <cmath>

#include "frame/core.hpp"
#include "input/shortcuts.hpp"
#include "input/stacking.hpp"
#include "layout/layout.hpp"
#include "tree/lookalike.hpp"

namespace zui {
namespace {

using detail::Core;
using detail::Flag;
using detail::Node;
using detail::PassCause;

/// Passes from this one on take no new event, which leaves the frame room to settle.
constexpr int last_event_pass = Context::max_passes - 8;
/// A box that moves away when hovered would otherwise keep a frame going for ever.
constexpr int max_hover_passes = 2;
constexpr Id root_id{1};

void declare(Core& self, FunctionRef<void(Ui&)> body) {
  const detail::PassRequests before = std::exchange(self.requests, {});
  if (self.repeats_in_part()) {
    self.requests.frame = before.frame;
    self.requests.deadline = before.deadline;
    self.requests.deadline_site = before.deadline_site;
  }
  self.commands_were_read = false;
  self.misuse.begin_pass();
  self.out_of_view = self.shown.out_of_view.data();
  self.output.frame.views.clear();
  self.windows.views.clear();
  self.windows.declared.clear();

  self.open_root(root_id, self.window_size());
  self.current().role = Role::Window;
  body(self);
  if (!self.windows.declared.empty()) dim_blocked_windows(self);
  advance_drag(self);
  close_box(self);
}

bool same_size(const Rect& a, const Rect& b) {
  constexpr float rounding = 0.01F;
  return std::abs(a.width - b.width) < rounding && std::abs(a.height - b.height) < rounding;
}

// Runs after the swap, so `self.tree` is what measured() answered from.
void check_measurements(Core& self) {
  for (const std::uint32_t index : self.shown.measured) {
    const Node& node = self.shown.nodes[index];
    const Node* before = self.tree.find({node.id, index});
    if (node.has(Flag::WidthIsRead)) measure_fully(self.shown, node, self.text, self.window_scale);
    if (before != nullptr && before->rect == node.rect && before->content.y == node.content.y &&
        (before->content.x == node.content.x ||
         !node.has(Flag::WidthIsRead | Flag::WidthMatters))) {
      continue;
    }
    self.router.invalidate(&node);
    // A size may be a frame old, but what is new must be right when it first shows.
    const Node* guess =
        before == nullptr && self.streaming ? find_lookalike(node, self.tree) : nullptr;
    const bool may_wait =
        before != nullptr || (guess != nullptr && same_size(guess->rect, node.rect));
    (may_wait ? self.requests.refresh : self.requests.pass) = node.site;
  }
}

bool commands_changed(Core& self) {
  const std::uint64_t hash = hash_commands(self.shown);
  if (std::exchange(self.commands_hash, hash) == hash) return false;
  ++self.epoch;
  return self.commands_were_read || !self.shown.regions.empty();
}

/// Runs the UI function once. Returns whether the frame needs another pass.
bool run_pass(Core& self, FunctionRef<void(Ui&)> body, bool take_events) {
  const PassCause cause = self.router.begin_pass(self.shown, take_events);
  const bool ends_edits = self.edits.begin_pass(self);
  self.reveal.begin_pass(self);
  self.streaming =
      cause == PassCause::Stream && self.output.passes == 0 && !self.router.has_events();
  self.identity.begin_pass(self);
  declare(self, body);
  while (self.identity.must_repeat(self)) {
    ++self.output.passes;
    self.set_first_pass(false);
    self.edits.repeat_pass();
    declare(self, body);
  }
  self.stopwatch.lap(&detail::FrameTimes::declaring);
  lay_out(self.tree, self.text, self.window_scale);
  stack_popups(self.tree, self.shown);
  std::swap(self.tree, self.shown);

  const Node* focused = self.shown.find(self.router.focus());
  self.output.typing_secret |= focused != nullptr && focused->has(Flag::Secret);

  check_measurements(self);
  bool again = self.edits.end_pass(self) || ends_edits;
  // A character in a draft changes nothing but its field, which has shown it.
  const bool drafted = self.identity.guard.only_drafted() && !self.router.pass_input.pointer_moved;
  again |= self.reveal.end_pass(self, drafted);
  bool stale = (cause != PassCause::Nothing && !drafted) || self.requests.refresh;
  stale |= commands_changed(self);
  stale |= self.tooltip.end_pass();
  self.misuse.end_pass(self);
  stale |= self.states.sweep(self.shown);
  stale |= self.next_theme != self.theme();
  again |= self.router.end_pass(self.shown, self.tree) || self.requests.pass;
  self.stopwatch.lap(&detail::FrameTimes::layout);
  // A stream comes in long runs, so what it leaves stale is mended by a frame, not by a pass.
  if (again) self.streaming = false;
  return again || (stale && !self.streaming);
}

void report_input(Core& self, FrameOutput& output) {
  detail::Router& router = self.router;
  const detail::Tree& tree = self.shown;
  const Node* pointed = tree.find(router.capture() ? router.capture()->owner : router.hot());
  const Node* focused = tree.find(router.focus());
  const Id typed_into = router.capture() ? router.capture_owner() : tree.ref(focused).id;
  output.cursor = pointed != nullptr ? pointed->cursor : Cursor::Arrow;
  output.endless_drag = router.capture() && router.capture()->endless;
  output.caret = self.requests.caret;
  output.wants_pointer = router.wants_pointer(tree, self.requests.host_pointer);
  output.wants_keyboard = typed_into != Id::None && typed_into != self.requests.host_keyboard;
  output.wants_text =
      focused != nullptr && focused->has(Flag::TextInput) && !router.pointer_has_keys(tree);
  output.composing = !router.composition().empty();
  output.input_waiting = router.has_events();
  output.pointer_window = router.pointer_window();
  output.keyboard_window = router.keyboard_window();
  output.raise_keyboard_window = router.take_raise() && router.window_focused();
}

void report_timing(Core& self, bool settled, FrameOutput& output) {
  // The last frame's string is reused, since a 32-bit one holds only ten letters in place.
  const auto unsettle = [&](std::string_view cause, CallSite site = CallSite()) {
    if (!output.unsettled) output.unsettled.emplace();
    output.unsettled->message = cause;
    output.unsettled->site = site;
  };
  if (!settled) {
    unsettle("the UI keeps changing",
             self.requests.pass.value_or(self.requests.refresh.value_or(CallSite())));
    if (!self.router.has_events()) self.diagnose(output.unsettled->message, output.unsettled->site);
  } else if (self.router.has_events()) {
    unsettle("input is waiting");
  } else if (self.text.needs_another_frame()) {
    unsettle("the glyph atlas is full");
    ++self.epoch;
  } else if (self.windows.waits_for_host && !output.windows.empty()) {
    unsettle("a window is opening or moving");
  } else if (self.requests.frame) {
    unsettle("a transition", *self.requests.frame);
  } else if (self.streaming) {
    unsettle("pointer input");
  } else {
    output.unsettled.reset();
  }
  output.next_frame = output.unsettled ? self.now() : self.requests.deadline;
}

void hand_over_requests(Core& self) {
  Frame& frame = self.output.frame;
  frame.picks = std::exchange(self.unsent_picks, {});
  frame.texture_updates = std::exchange(self.textures->updates, {});
  frame.ui.glyph_atlas = self.textures->own(TextureId::GlyphAtlas);
  frame.ui.color_glyph_atlas = self.textures->own(TextureId::ColorGlyphAtlas);
  detail::add_atlas_updates(self.text, frame);
  std::erase_if(self.picks, [&](const detail::PendingPick& pick) {
    return pick.result || self.shown.find(pick.owner) == nullptr;
  });
}

}  // namespace

void detail::run_passes(Core& self, const FrameInput& input, FunctionRef<void(Ui&)> body) {
  FrameOutput& output = self.output;
  output.diagnostics.clear();
  const bool resized = follow_host(self, input);
  const float scale = self.router.windows.main().scale;
  const PixelVec pixels = self.router.windows.main().size;
  const Vec2 size = self.router.windows.main().logical_size();
  const Seconds dt = self.clock.advance(input.now, output.next_frame, self.router.has_events());
  self.set_dt(static_cast<float>(dt.count()));
  self.identity.guard.begin_frame();
  self.router.begin_frame(std::exchange(self.streaming, false));
  if (self.router.share({input.withhold_pointer, input.withhold_keyboard, input.area.has_value()},
                        self.shown)) {
    ++self.epoch;
  }

  // Events are matched against a layout, so there must be one, and for these windows.
  bool settled = !self.shown.nodes.empty() && !resized;
  int hover_passes = 0;
  output.passes = 0;
  output.typing_secret = false;
  do {
    self.configure(self.next_theme, size, scale, input.now);
    self.set_first_pass(output.passes == 0);
    settled = !run_pass(self, body, settled && output.passes < last_event_pass);
    if (self.router.update_hover(self.shown) && settled && !self.streaming) {
      settled = ++hover_passes > max_hover_passes;
    }
    ++output.passes;
  } while (settled ? self.router.has_events() && output.passes < last_event_pass
                   : output.passes < Context::max_passes);

  self.misuse.end_frame(self);
  paint_tree(self.paint_context(), pixels, self.paint_cache, output.frame.ui);
  for (const CallSite site : self.paint_cache.stale) self.diagnose(stale_region_message, site);
  if (!self.windows.declared.empty() || !output.windows.empty()) put_out_windows(self);
  self.stopwatch.lap(&FrameTimes::painting);
  hand_over_requests(self);
  report_input(self, output);
  report_timing(self, settled, output);
}

}  // namespace zui
