#include "inspector/inspector.hpp"

#include <cmath>

#include "core/core.hpp"
#include "core/outbox.hpp"
#include "inspector/panel.hpp"

namespace zui::detail {
namespace {

bool* modifier_of(Modifiers& modifiers, Key key) {
  switch (key) {
    case Key::Shift: return &modifiers.shift;
    case Key::Ctrl: return &modifiers.ctrl;
    case Key::Alt: return &modifiers.alt;
    case Key::Super: return &modifiers.super;
    default: return nullptr;
  }
}

Key labelled(const KeyEvent& event) { return event.key != Key::None ? event.key : event.physical; }

template <class... Kinds>
bool is_one_of(const Event& event) {
  return (... || std::holds_alternative<Kinds>(event.what));
}

void draw_over(DrawList& list, const DrawList& top) {
  const auto quads = static_cast<std::uint32_t>(list.quads.size());
  const auto shapes = static_cast<std::uint32_t>(list.shapes.size());
  for (Quad quad : top.quads) {
    if (quad.kind() == Quad::Kind::Shape) quad.data += shapes;
    list.quads.push_back(quad);
  }
  list.shapes.insert(list.shapes.end(), top.shapes.begin(), top.shapes.end());
  for (Batch batch : top.batches) {
    batch.first_quad += quads;
    list.batches.push_back(batch);
  }
}

void add_output(FrameOutput& output, FrameOutput& top) {
  draw_over(output.frame.ui, top.frame.ui);
  for (TextureUpdate& update : top.frame.texture_updates) {
    output.frame.texture_updates.push_back(std::move(update));
  }
  output.diagnostics.insert(output.diagnostics.end(), top.diagnostics.begin(),
                            top.diagnostics.end());
  if (!output.unsettled) output.unsettled = top.unsettled;
  if (top.next_frame) {
    output.next_frame = std::min(*top.next_frame, output.next_frame.value_or(*top.next_frame));
  }
}

}  // namespace

struct Inspector::Session {
  explicit Session(const Core& program) : ui(program.text_owner), panel(program, log) {
    ui.clipboard = program.clipboard;
    ui.outbox->textures = program.outbox->textures;
    log.note_cause("the inspector opened");
  }

  Core ui;
  FrameLog log;
  Panel panel;
  bool has_pointer = false;
  /// Whether it has had input since the last frame.
  bool had_input = false;
};

Inspector::Inspector(Core& program, Key key) : program_(program), key_(key) {}

Inspector::~Inspector() = default;

void Inspector::route(Event event) {
  const bool dragging = buttons_.any();
  track(event);
  if (take_hot_key(event)) return;
  if (!session_) return program_.router.push(std::move(event));

  if (is_one_of<PointerMoveEvent, PointerLeaveEvent, ButtonEvent, WheelEvent, FileDropEvent>(
          event)) {
    route_pointer(std::move(event), dragging);
  } else if (const auto* action = std::get_if<ActionEvent>(&event.what)) {
    const Node* target = session_->ui.shown.find(action->target);
    session_->panel.has_keyboard = target != nullptr && target->parent() != nullptr;
    send(session_->panel.has_keyboard, std::move(event));
  } else if (is_one_of<WindowFocusEvent>(event)) {
    send(true, event);
    send(false, std::move(event));
  } else {
    route_key(std::move(event));
  }
}

void Inspector::track(const Event& event) {
  if (const auto* move = std::get_if<PointerMoveEvent>(&event.what)) {
    if (std::isfinite(move->position.x) && std::isfinite(move->position.y)) {
      pointer_ = move->position;
    }
  } else if (const auto* button = std::get_if<ButtonEvent>(&event.what)) {
    buttons_.set(static_cast<std::size_t>(button->button), button->down);
  } else if (const auto* key = std::get_if<KeyEvent>(&event.what)) {
    if (bool* held = modifier_of(modifiers_, labelled(*key))) *held = key->down;
  } else if (is_one_of<PointerLeaveEvent>(event)) {
    pointer_.reset();
  } else if (const auto* focus = std::get_if<WindowFocusEvent>(&event.what)) {
    if (focus->focused) return;
    buttons_.reset();
    modifiers_ = {};
  }
}

bool Inspector::take_hot_key(const Event& event) {
  const auto* key = std::get_if<KeyEvent>(&event.what);
  if (key == nullptr || key_ == Key::None || labelled(*key) != key_) return false;
  if (session_) session_->had_input = true;
  if (!key->down) return std::exchange(hot_key_down_, false);
  if (key->repeat) return hot_key_down_;
  hot_key_down_ = !modifiers_.ctrl && !modifiers_.alt && !modifiers_.super &&
                  !program_.router.keyboard_withheld();
  if (!hot_key_down_) return false;

  if (!session_) {
    session_ = std::make_unique<Session>(program_);
    session_->panel.start_at(pointer_);
  } else if (!modifiers_.shift) {
    close(event.time);
  }
  if (modifiers_.shift) session_->panel.has_keyboard = !session_->panel.has_keyboard;
  return true;
}

void Inspector::route_pointer(Event event, bool dragging) {
  // A drag stays with the UI in which it began, wherever it goes.
  if (!dragging && pointer_) give_pointer(covers(*pointer_), event.time);
  const auto* button = std::get_if<ButtonEvent>(&event.what);
  if (button != nullptr && button->down) session_->panel.has_keyboard = session_->has_pointer;
  send(session_->has_pointer, std::move(event));
}

void Inspector::give_pointer(bool to_inspector, Seconds time) {
  if (std::exchange(session_->has_pointer, to_inspector) == to_inspector) return;
  (to_inspector ? program_ : session_->ui).router.push({time, PointerLeaveEvent{}});
  if (!pointer_) return;
  (to_inspector ? session_->ui : program_).router.push({time, PointerMoveEvent{*pointer_}});
}

void Inspector::route_key(Event event) {
  const bool to_inspector = session_->panel.has_keyboard;
  if (const auto* key = std::get_if<KeyEvent>(&event.what)) {
    // Both hear of these, or a key that went down in one would stay down there.
    if (!key->down || modifier_of(modifiers_, labelled(*key)) != nullptr) {
      (to_inspector ? program_ : session_->ui).router.push(event);
    } else if (to_inspector && labelled(*key) == Key::Escape && buttons_.none()) {
      session_->had_input = true;
      return session_->panel.step_back();
    }
  }
  send(to_inspector, std::move(event));
}

void Inspector::send(bool to_inspector, Event event) {
  if (to_inspector) {
    session_->had_input = true;
  } else {
    session_->log.note_input(event);
  }
  (to_inspector ? session_->ui : program_).router.push(std::move(event));
}

bool Inspector::covers(Vec2d position) const {
  if (!session_) return false;
  const Node* hit = hit_test(session_->ui.shown, position);
  return hit != nullptr && hit->parent() != nullptr;
}

void Inspector::close(Seconds time) {
  give_pointer(false, time);
  session_.reset();
}

void Inspector::begin_frame(const FrameInput& input) {
  const std::optional<Seconds> due = session_->ui.outbox->output.next_frame;
  const bool asked = std::exchange(session_->had_input, false) || (due && *due <= input.now);
  session_->log.begin_frame(program_, input, asked);
  program_.stopwatch.start();
}

void Inspector::end_frame(const FrameInput& input) {
  Session& session = *session_;
  program_.stopwatch.stop();
  session.log.end_frame(program_);
  session.ui.next_theme = program_.theme();
  // A transition here would run the program's UI function in frames that it did not ask for.
  session.ui.next_theme.reduced_motion = true;
  session.panel.begin_frame();
  run_passes(session.ui, input, [&](Ui& ui) { session.panel.show(ui); });

  FrameOutput& output = program_.outbox->output;
  FrameOutput& own = session.ui.outbox->output;
  if (session.panel.closed()) {
    own.frame.ui = {};
    own.unsettled = {"the inspector closed", CallSite()};
    own.next_frame = input.now;
  }
  add_output(output, own);
  if (session.has_pointer) output.cursor = own.cursor;
  output.wants_pointer = output.wants_pointer || session.has_pointer;
  if (session.panel.has_keyboard) output.wants_keyboard = true;
  if (session.panel.closed()) close(input.now);
}

const Core& Inspector::topmost() const { return session_ ? session_->ui : program_; }

const Core& Inspector::keyboard_owner() const {
  return session_ && session_->panel.has_keyboard ? session_->ui : program_;
}

const Core& Inspector::owner_at(Vec2d position) const {
  return covers(position) ? session_->ui : program_;
}

}  // namespace zui::detail
