#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/interact.hpp>

#include "frame/inlined.hpp"
#include "input/shortcuts.hpp"

namespace zui {
namespace {

using detail::core;
using detail::Flag;

/// Makes the key that went down in this pass a shortcut, so that a list does not start a search
/// with its letter.
void keep_from_finding(Ui& ui) {
  const detail::Core& self = core(ui);
  const detail::PassInput& input = self.router.pass_input;
  if (!input.key || !detail::may_type(*input.key)) return;
  if (!detail::is_list(self.shown.find(input.key_target))) return;
  command(ui, {.shortcut = *input.key, .repeats = true, .fallback = true}, self.current().site);
}

void add_pointer(Response& response, const detail::Router& router) {
  const detail::PassInput& pass_input = router.pass_input;
  const bool left = router.press_button() == PointerButton::Left;
  const bool released = pass_input.capture_ended == CaptureEnd::Released;
  const bool click = released && router.hot().id == response.id && router.press_is_click();
  response.dragged = router.dragged();
  response.pressed = left && pass_input.pressed == PointerButton::Left;
  response.double_clicked = response.pressed && router.clicks() == 2;
  response.held = left && !pass_input.capture_ended;
  response.released = left && released;
  response.interrupted = left && pass_input.capture_ended && !released;
  response.clicked = left && click;
  response.context_clicked = click && router.press_button() == PointerButton::Right;
}

bool keys_are_mine(Ui& ui) { return core(ui).router.pass_input.key_target == ui.id(); }

}  // namespace

Response interact(Ui& ui, const Interaction& interaction) {
  return detail::inlined::interact_as(ui, {}, interaction);
}

void detail::note_value(Ui& ui, std::string_view bytes) {
  core(ui).identity.guard.note_value(core(ui), bytes);
}

Response detail::respond(Core& self, const Subject& subject, bool keys_click) {
  const Router& router = self.router;
  if (router.is_in_use(self.current().id)) self.identity.guard.check(self, subject);
  // The guard may have given the box another ID.
  const Id id = self.current().id;
  const PassInput& pass_input = router.pass_input;
  Response response;
  response.id = id;
  const Id captor = router.capture_owner();
  response.hovered = router.hot().id == id && (captor == Id::None || captor == id);
  if (pass_input.pointer_owner == id) add_pointer(response, router);
  const InputGuard& guard = self.identity.guard;
  response.clicked = response.clicked && guard.may_click(id);
  response.focused = guard.has_focus(router, id);
  response.focus_gained = pass_input.focus_gained == id;
  response.should_commit = pass_input.commit == id;
  if (pass_input.activated == id) response.clicked = true;
  if (response.focused && captor == Id::None) {
    if (keys_click && (take_first_press(self, "enter") || take_first_press(self, "space"))) {
      response.clicked = true;
    }
    if (take_key(self, "menu") || take_key(self, "shift+f10")) response.context_clicked = true;
  }
  return response;
}

Response detail::interact_as(Ui& ui, const Subject& subject, const Interaction& interaction) {
  return inlined::interact_as(ui, subject, interaction);
}

bool is_disabled(Ui& ui) { return core(ui).current().has(Flag::Disabled); }

PointerInput pointer_input(Ui& ui) { return detail::pointer_input_of(ui, ui.id()); }

void endless_drag(Ui& ui) {
  const auto& capture = core(ui).router.capture();
  if (capture && capture->owner.id == ui.id()) capture->endless = true;
}

void allow_wheel(Ui& ui, const WheelRoom& room) { detail::allow_wheel_of(ui, ui.id(), room); }

void detail::allow_wheel_of(Ui& ui, Id id, const WheelRoom& room) {
  Node* node = &core(ui).current();
  while (node->id != id) node = node->parent();
  node->wheel_room |= wheel_bits(room);
}

PointerInput detail::pointer_input_of(Ui& ui, Id id) {
  Router& router = core(ui).router;
  PassInput& pass_input = router.pass_input;
  const double unzoom = 1.0 / core(ui).current().zoom;
  PointerInput input{.position = router.pointer_in(core(ui).windows.current) * unzoom};
  if (id == Id::None) return input;
  if (pass_input.wheel_target == id) {
    input.wheel = pass_input.wheel;
    pass_input.wheel_read = true;
  }
  if (pass_input.pointer_owner != id) return input;
  router.follow_press();
  core(ui).identity.guard.note_pointer_reader(id);
  input.captured = !pass_input.capture_ended;
  input.press_position = router.press_position() * unzoom;
  input.button = router.press_button();
  input.clicks = router.clicks();
  input.path = router.path;
  if (unzoom != 1) {
    input.path = core(ui).zoomed_path = router.path;
    for (PointerSample& sample : core(ui).zoomed_path) sample.position = sample.position * unzoom;
  }
  input.pressed = pass_input.pressed;
  input.ended = pass_input.capture_ended;
  return input;
}

bool contains_pointer(Ui& ui) {
  const auto& chain = core(ui).router.hover_chain();
  return std::ranges::find(chain, ui.id(), &detail::NodeRef::id) != chain.end();
}

bool pointer_captured(Ui& ui) {
  return core(ui).router.capture() != nullptr || core(ui).identity.guard.holds_back_release();
}

std::span<const std::string> take_dropped_files(Ui& ui) {
  detail::PassInput& pass_input = core(ui).router.pass_input;
  const bool is_root = core(ui).current().parent() == nullptr;
  if (pass_input.files.empty() || pass_input.files_taken) return {};
  if (!is_root && !contains_pointer(ui)) return {};
  pass_input.files_taken = true;
  return pass_input.files;
}

PointerCapture& PointerCapture::operator=(PointerCapture&& other) noexcept {
  if (this != &other) {
    const PointerCapture dropped = std::move(*this);
    state_ = std::move(other.state_);
  }
  return *this;
}

PointerCapture::~PointerCapture() {
  if (held()) state_->ended = CaptureEnd::TokenDropped;
}

bool PointerCapture::held() const { return state_ && !state_->ended; }

std::optional<CaptureEnd> PointerCapture::ended() const {
  return state_ ? state_->ended : std::nullopt;
}

PointerCapture capture_pointer(Ui& ui, CallSite site) {
  const auto& capture = core(ui).router.capture();
  PointerCapture token;
  if (!capture || capture->owner.id != ui.id()) {
    ui.diagnose("capture_pointer() needs a press on this box", site);
  } else if (std::exchange(capture->has_token, true)) {
    ui.diagnose("this capture already has its token", site);
  } else {
    token.state_ = capture;
  }
  return token;
}

Modifiers modifiers(Ui& ui) { return core(ui).router.modifiers(); }

bool key_held(Ui& ui, Key physical) {
  detail::Core& self = core(ui);
  self.forbid_replay();
  if (!self.router.key_down(physical)) return false;
  if (Modifiers any; detail::modifier_of(any, physical) == nullptr) {
    const detail::Node* trap = self.shown.focus_trap();
    if (trap != nullptr && !trap->contains(self.current_as_shown())) return false;
    if (self.router.key_is_typed(self.shown, physical, ui.id())) return false;
    keep_from_finding(ui);
  }
  // A deadline rather than a transition, which a script would wait out for ever.
  ui.wake_at(ui.now(), self.current().site);
  return true;
}

std::optional<Chord> pending_key(Ui& ui) {
  const detail::PassInput& pass_input = core(ui).router.pass_input;
  return keys_are_mine(ui) && !pass_input.key_is_spent ? pass_input.key : std::nullopt;
}

bool take_key(Ui& ui, Chord chord) {
  detail::PassInput& pass_input = core(ui).router.pass_input;
  if (!keys_are_mine(ui)) return detail::take_as_shortcut(ui, chord, true);
  if (!core(ui).router.key_is(chord)) return false;
  pass_input.key.reset();
  return !pass_input.key_is_spent;
}

bool take_first_press(Ui& ui, Chord chord) {
  if (!keys_are_mine(ui)) return detail::take_as_shortcut(ui, chord, false);
  return take_key(ui, chord) && !core(ui).router.pass_input.key_repeats;
}

std::string_view typed_text(Ui& ui) {
  return keys_are_mine(ui) ? core(ui).router.pass_input.text : std::string_view();
}

std::string_view composition(Ui& ui) {
  return focused_id(ui) == ui.id() ? core(ui).router.composition() : std::string_view();
}

void set_caret_rect(Ui& ui, const Rect& rect) {
  const float zoom = core(ui).current().zoom;
  core(ui).requests.caret = {rect.x * zoom, rect.y * zoom, rect.width * zoom, rect.height * zoom};
  core(ui).forbid_replay();
}

const ActionEvent* pending_action(Ui& ui) {
  const std::optional<ActionEvent>& action = core(ui).router.pass_input.action;
  return action && action->target == ui.id() ? &*action : nullptr;
}

void set_focus(Ui& ui, Id id) {
  if (!core(ui).identity.guard.is_stand_in(id)) core(ui).router.request_focus(id);
}

Id focused_id(Ui& ui) { return core(ui).router.focus().id; }

bool contains_tab_stop(Ui& ui) {
  const detail::Core& self = core(ui);
  const auto within = std::span(self.tree.nodes).subspan(self.current_index() + 1);
  return std::ranges::any_of(within, [](const detail::Node& node) {
    return node.has(Flag::TabStop) && !node.has(Flag::Disabled);
  });
}

bool contains_focus(Ui& ui) {
  detail::Core& self = core(ui);
  if (self.router.focus().id == ui.id()) return true;
  const detail::Node* focused = self.shown.find(self.router.focus());
  if (focused == nullptr) return false;
  const detail::Node* box = self.current_as_shown();
  return box != nullptr && box->contains(focused);
}

bool focus_visible(Ui& ui) { return core(ui).router.focus_visible(); }

void focus_group(Ui& ui) { core(ui).current().set(Flag::FocusGroup); }

void move_focus(Ui& ui, FocusStep step) { core(ui).router.request_focus_step(ui.id(), step); }

bool confine_input(Ui& ui, Id also) {
  detail::Core& self = core(ui);
  self.tree.focus_traps.push_back({self.tree.index_of(self.current()), also});
  self.forbid_replay();
  return self.router.pass_input.dismissed == ui.id();
}

bool detail::is_covered(Ui& ui) {
  const Node* own = core(ui).current_as_shown();
  return own != nullptr && core(ui).shown.focus_trap() != nullptr &&
         !own->contains(core(ui).shown.focus_trap());
}

void leave_input_to_host(Ui& ui) {
  detail::Core& self = core(ui);
  self.forbid_replay();
  const detail::Router& router = self.router;
  const auto reaches = [&](const detail::NodeRef& otherwise) {
    return ui.id() == (router.capture() ? router.capture_owner() : otherwise.id);
  };
  if (reaches(router.hot())) self.requests.host_pointer = ui.id();
  if (reaches(router.focus())) self.requests.host_keyboard = ui.id();
}

}  // namespace zui
