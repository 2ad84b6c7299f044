#include "inspector/inspector.hpp"

#include "inspector/panel.hpp"

namespace zui::detail {
namespace {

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

class Inspector final : public Overlay {
 public:
  Inspector(Core& program, const DeviceState& devices)
      : program_(program), ui_(&program), panel_(program, log_), devices_(devices) {
    log_.note_cause("the inspector opened");
    panel_.start_at(devices.pointer);
  }

  void route(Event event) override;
  void note_hot_key() override { had_input_ = true; }
  void toggle_keyboard() override { panel_.has_keyboard = !panel_.has_keyboard; }
  void release_pointer(Seconds time) override { give_pointer(false, time); }
  void begin_frame(const FrameInput& input) override;
  bool end_frame(const FrameInput& input) override;
  Core& ui() override { return ui_; }
  bool has_keyboard() const override { return panel_.has_keyboard; }
  bool covers(Vec2d position) const override;

 private:
  void route_pointer(Event event, bool dragging);
  void route_key(Event event);
  void give_pointer(bool to_inspector, Seconds time);
  void send(bool to_inspector, Event event);

  Core& program_;
  Core ui_;
  FrameLog log_;
  Panel panel_;
  /// As of the events routed so far, which may be ahead of both UIs.
  DeviceState devices_;
  bool has_pointer_ = false;
  /// Whether it has had input since the last frame.
  bool had_input_ = false;
};

void Inspector::route(Event event) {
  const bool dragging = devices_.buttons.any();
  devices_.apply(event);

  if (is_one_of<PointerMoveEvent, PointerLeaveEvent, ButtonEvent, WheelEvent, FileDropEvent>(
          event)) {
    route_pointer(std::move(event), dragging);
  } else if (const auto* action = std::get_if<ActionEvent>(&event.what)) {
    const Node* target = ui_.shown.find(action->target);
    panel_.has_keyboard = target != nullptr && target->parent() != nullptr;
    send(panel_.has_keyboard, std::move(event));
  } else if (is_one_of<WindowFocusEvent>(event)) {
    send(true, event);
    send(false, std::move(event));
  } else {
    route_key(std::move(event));
  }
}

void Inspector::route_pointer(Event event, bool dragging) {
  // A drag stays with the UI in which it began, wherever it goes.
  if (!dragging && devices_.pointer) give_pointer(covers(*devices_.pointer), event.time);
  const auto* button = std::get_if<ButtonEvent>(&event.what);
  if (button != nullptr && button->down) panel_.has_keyboard = has_pointer_;
  send(has_pointer_, std::move(event));
}

void Inspector::give_pointer(bool to_inspector, Seconds time) {
  if (std::exchange(has_pointer_, to_inspector) == to_inspector) return;
  (to_inspector ? program_ : ui_).router.push({time, PointerLeaveEvent{}});
  if (!devices_.pointer) return;
  (to_inspector ? ui_ : program_).router.push({time, PointerMoveEvent{*devices_.pointer}});
}

void Inspector::route_key(Event event) {
  const bool to_inspector = panel_.has_keyboard;
  if (const auto* key = std::get_if<KeyEvent>(&event.what)) {
    // Both hear of these, or a key that went down in one would stay down there.
    if (!key->down || modifier_of(devices_.modifiers, logical_key(*key)) != nullptr) {
      (to_inspector ? program_ : ui_).router.push(event);
    } else if (to_inspector && logical_key(*key) == Key::Escape && devices_.buttons.none()) {
      had_input_ = true;
      return panel_.step_back();
    }
  }
  send(to_inspector, std::move(event));
}

void Inspector::send(bool to_inspector, Event event) {
  if (to_inspector) {
    had_input_ = true;
  } else {
    log_.note_input(event);
  }
  (to_inspector ? ui_ : program_).router.push(std::move(event));
}

bool Inspector::covers(Vec2d position) const {
  const Node* hit = hit_test(ui_.shown, position);
  return hit != nullptr && hit->parent() != nullptr;
}

void Inspector::begin_frame(const FrameInput& input) {
  const std::optional<Seconds> due = ui_.output.next_frame;
  const bool asked = std::exchange(had_input_, false) || (due && *due <= input.now);
  log_.begin_frame(program_, input, asked);
  program_.stopwatch.start();
}

bool Inspector::end_frame(const FrameInput& input) {
  program_.stopwatch.stop();
  log_.end_frame(program_);
  ui_.next_theme = program_.theme();
  // A transition here would run the program's UI function in frames that it did not ask for.
  ui_.next_theme.reduced_motion = true;
  panel_.begin_frame();
  run_passes(ui_, input, [&](Ui& ui) { panel_.show(ui); });

  FrameOutput& output = program_.output;
  FrameOutput& own = ui_.output;
  if (panel_.closed()) {
    own.frame.ui = {};
    own.unsettled = {"the inspector closed", CallSite()};
    own.next_frame = input.now;
  }
  add_output(output, own);
  if (has_pointer_) output.cursor = own.cursor;
  output.wants_pointer = output.wants_pointer || has_pointer_;
  if (panel_.has_keyboard) output.wants_keyboard = true;
  return !panel_.closed();
}

}  // namespace

std::unique_ptr<Overlay> open_inspector(Core& program, const DeviceState& devices) {
  return std::make_unique<Inspector>(program, devices);
}

}  // namespace zui::detail
