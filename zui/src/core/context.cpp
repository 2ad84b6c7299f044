#include <algorithm>
#include <cmath>

#include <zui/ui/context.hpp>

#include "commands/shortcuts.hpp"
#include "core/core.hpp"
#include "core/outbox.hpp"
#include "core/semantic_tree.hpp"
#include "inspector/inspector.hpp"
#include "layout/layout.hpp"
#include "paint/paint_tree.hpp"

namespace zui {
namespace {

using detail::Core;
using detail::Flag;
using detail::Node;

/// Passes from this one on take no new event, which leaves the frame room to settle.
constexpr int last_event_pass = Context::max_passes - 8;
/// A box that moves away when hovered would otherwise keep a frame going for ever.
constexpr int max_hover_passes = 2;
constexpr std::int32_t max_window_side = 32767;
constexpr Id window_id{1};

class OwnClipboard final : public Clipboard {
 public:
  std::string text() override { return text_; }
  void set_text(std::string_view text) override { text_ = text; }

 private:
  std::string text_;
};

void declare(Core& self, FunctionRef<void(Ui&)> body) {
  self.requests = {};
  self.commands_were_read = false;
  self.outbox->output.frame.views.clear();

  open_root(self, window_id, self.window_size());
  self.current().role = Role::Window;
  body(self);
  advance_drag(self);
  close_box(self);
}

// Runs after the swap, so `self.tree` is what measured() answered from.
bool measurements_changed(Core& self) {
  bool changed = false;
  for (const std::uint32_t index : self.shown.measured) {
    const Node& node = self.shown.nodes[index];
    const Node* before = self.tree.find({node.id, index});
    if (before != nullptr && before->rect == node.rect && before->content == node.content) continue;
    self.router.touch(&node);
    self.requests.pass = node.site;
    changed = true;
  }
  return changed;
}

bool commands_changed(Core& self) {
  const std::uint64_t hash = hash_commands(self.shown);
  if (std::exchange(self.outbox->commands_hash, hash) == hash) return false;
  ++self.epoch;
  return self.commands_were_read || !self.shown.regions.empty();
}

/// Runs the UI function once. Returns whether what it showed may already be out of date.
bool run_pass(Core& self, FunctionRef<void(Ui&)> body, bool take_events) {
  bool again = self.router.begin_pass(self.shown, take_events);
  declare(self, body);
  // Scrolling comes in long runs, so what it leaves stale is mended by a frame, not by a pass.
  if (self.router.only_scrolled()) {
    again = false;
    if (!self.requests.frame) self.requests.frame = CallSite();
  }
  self.stopwatch.lap(&detail::FrameTimes::declaring);
  lay_out(self);
  std::swap(self.tree, self.shown);

  const Node* focused = self.shown.find(self.router.focus());
  self.outbox->output.typing_secret |= focused != nullptr && focused->has(Flag::Secret);

  again |= measurements_changed(self);
  again |= commands_changed(self);
  again |= self.states.sweep(self.shown);
  again |= self.router.end_pass(self.shown);
  self.stopwatch.lap(&detail::FrameTimes::layout);
  return again || self.requests.pass || self.next_theme != self.theme();
}

/// Finds what is now under the pointer. Returns whether that calls for another pass.
bool hover_changed(Core& self) {
  const Id control = self.router.under().id;
  if (!self.router.update_hover(self.shown)) return false;
  // A region would be replayed in the next frame, and a control's highlight would lag.
  return !self.router.only_scrolled() || control != self.router.under().id ||
         !self.shown.regions.empty();
}

void report_input(const Core& self, FrameOutput& output) {
  const detail::Router& router = self.router;
  const detail::Tree& tree = self.shown;
  const Node* pointed = tree.find(router.capture() ? router.capture()->owner : router.under());
  const Node* focused = tree.find(router.focus());
  const Id typed_into = router.capture() ? router.capture_owner() : tree.ref(focused).id;
  output.cursor = pointed != nullptr ? pointed->cursor : Cursor::Arrow;
  output.caret = self.requests.caret;
  output.wants_pointer = router.wants_pointer(tree, self.requests.host_pointer);
  output.wants_keyboard = typed_into != Id::None && typed_into != self.requests.host_keyboard;
  output.wants_text = focused != nullptr && focused->has(Flag::TextInput);
  output.input_waiting = router.has_events();
}

void report_timing(Core& self, bool settled, FrameOutput& output) {
  output.unsettled.reset();
  if (!settled) {
    output.unsettled = {"the UI keeps changing", self.requests.pass.value_or(CallSite())};
    if (!self.router.has_events()) self.diagnose(output.unsettled->message, output.unsettled->site);
  } else if (self.router.has_events()) {
    output.unsettled = {"input is waiting", CallSite()};
  } else if (self.text.needs_another_frame()) {
    output.unsettled = {"the glyph atlas is full", CallSite()};
    ++self.epoch;
  } else if (self.requests.frame) {
    output.unsettled = {"a transition", *self.requests.frame};
  }
  output.next_frame = output.unsettled ? self.now() : self.requests.deadline;
}

void hand_over_requests(Core& self) {
  detail::Outbox& outbox = *self.outbox;
  Frame& frame = outbox.output.frame;
  frame.picks = std::exchange(outbox.unsent_picks, {});
  frame.texture_updates = std::exchange(outbox.textures->updates, {});
  frame.ui.glyph_atlas = outbox.textures->own(TextureId::GlyphAtlas);
  frame.ui.color_glyph_atlas = outbox.textures->own(TextureId::ColorGlyphAtlas);
  detail::add_atlas_updates(self.text, frame);
  std::erase_if(outbox.picks, [&](const detail::Outbox::Pick& pick) {
    return pick.result || self.shown.find(pick.owner) == nullptr;
  });
}

void within_area(Ui& ui, const Rect& area, FunctionRef<void(Ui&)> body) {
  const bool finite = std::isfinite(area.right()) && std::isfinite(area.bottom());
  if (!finite) ui.diagnose("FrameInput::area is not finite");
  const Rect rect = finite && !area.empty() ? area : Rect{};
  box(ui, {.width = rect.width, .height = rect.height, .clip = true}, [&] {
    set_floating(ui, {.offset = rect.origin()});
    body(ui);
  });
}

}  // namespace

void leave_input_to_host(Ui& ui) {
  Core& self = detail::core(ui);
  self.forbid_replay();
  const detail::Router& router = self.router;
  const auto reaches = [&](const detail::NodeRef& otherwise) {
    return ui.id() == (router.capture() ? router.capture_owner() : otherwise.id);
  };
  if (reaches(router.under())) self.requests.host_pointer = ui.id();
  if (reaches(router.focus())) self.requests.host_keyboard = ui.id();
}

Context::Context(ContextOptions options)
    : core_(std::make_unique<Core>(std::make_shared<TextEngine>(std::move(options.system_fonts)))),
      inspector_(std::make_unique<detail::Inspector>(*core_, options.inspector_key)) {
  core_->next_theme = options.theme;
  core_->check_retained = options.check_retained;
  core_->outbox->textures->slot = options.slot;
  core_->outbox->last_request = std::uint64_t{options.slot} << 56U;
  core_->clipboard = std::move(options.clipboard);
  if (!core_->clipboard) core_->clipboard = std::make_shared<OwnClipboard>();
}

Context::Context(Context&& other) noexcept = default;
Context& Context::operator=(Context&& other) noexcept = default;
Context::~Context() = default;

void Context::push_event(Event event) { inspector_->route(std::move(event)); }

void Context::push_pick_result(PickResult result) {
  auto& picks = core_->outbox->picks;
  const auto pick = std::ranges::find(picks, result.id, &detail::Outbox::Pick::sent_as);
  if (pick == picks.end()) return;
  result.id = pick->asked_as;
  pick->result = std::move(result);
}

void detail::run_passes(Core& self, const FrameInput& input, FunctionRef<void(Ui&)> body) {
  FrameOutput& output = self.outbox->output;
  output.diagnostics.clear();
  const float scale = std::isfinite(input.scale) && input.scale > 0 ? input.scale : 1;
  const PixelVec pixels{std::clamp(input.size.x, 0, max_window_side),
                        std::clamp(input.size.y, 0, max_window_side)};
  const Vec2 size{static_cast<float>(pixels.x) / scale, static_cast<float>(pixels.y) / scale};
  self.router.begin_frame();
  if (self.router.share({input.withhold_pointer, input.withhold_keyboard, input.area.has_value()},
                        self.shown)) {
    ++self.epoch;
  }

  // Events are matched against a layout, so there must be one, and for this window.
  bool settled =
      !self.shown.nodes.empty() && size == self.window_size() && scale == self.window_scale;
  int hover_passes = 0;
  output.passes = 0;
  output.typing_secret = false;
  do {
    self.configure(self.next_theme, size, scale, input.now);
    settled = !run_pass(self, body, settled && output.passes < last_event_pass);
    if (hover_changed(self) && settled) settled = ++hover_passes > max_hover_passes;
    ++output.passes;
  } while (settled ? self.router.has_events() && output.passes < last_event_pass
                   : output.passes < Context::max_passes);

  paint_tree(self, pixels);
  self.stopwatch.lap(&FrameTimes::painting);
  hand_over_requests(self);
  report_input(self, output);
  report_timing(self, settled, output);
}

const FrameOutput& Context::run_frame(const FrameInput& input, FunctionRef<void(Ui&)> body) {
  const bool inspected = inspector_->open();
  core_->text.begin_frame();
  if (inspected) inspector_->begin_frame(input);
  const auto placed = [&](Ui& ui) { within_area(ui, *input.area, body); };
  run_passes(*core_, input, input.area ? FunctionRef<void(Ui&)>(placed) : body);
  if (inspected && inspector_->open()) inspector_->end_frame(input);

  FrameOutput& output = core_->outbox->output;
  if (input.withhold_pointer) output.wants_pointer = false;
  if (input.withhold_keyboard) {
    output.wants_keyboard = output.wants_text = false;
    output.caret.reset();
  }
  return output;
}

void Context::set_theme(const Theme& theme) { core_->set_theme(theme); }

void Context::set_assisted(bool assisted) {
  if (core_->assisted() != assisted) ++core_->epoch;
  core_->set_assisted(assisted);
}

TextEngine& Context::text_engine() { return core_->text; }

SemanticNode Context::semantic_tree() const {
  const Id focus = inspector_->keyboard_owner().router.focus().id;
  SemanticNode window = detail::build_semantic_tree(core_->shown, focus);
  if (!inspector_->open()) return window;
  SemanticNode inspector = detail::build_semantic_tree(inspector_->topmost().shown, focus);
  std::ranges::move(inspector.children, std::back_inserter(window.children));
  return window;
}

FrameTrace Context::trace() { return detail::trace_tree(*core_); }

Id Context::node_at(Vec2d position) const {
  const detail::Tree& tree = inspector_->owner_at(position).shown;
  const auto described = [](const Node* node) {
    while (node != nullptr && node->role == Role::None) node = node->parent();
    return node;
  };
  // A modal's backdrop has no role, and so leads out to a node that the pointer may not reach.
  const Node* node = described(hit_test(tree, position));
  return tree.ref(pointer_may_reach(tree, node) ? node : described(tree.confiner())).id;
}

std::optional<Vec2d> Context::pointer() const { return core_->router.pointer(); }

Id Context::capture_owner() const {
  const Id owner = core_->router.capture_owner();
  return owner != Id::None ? owner : inspector_->topmost().router.capture_owner();
}

}  // namespace zui
