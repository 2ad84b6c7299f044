#include "inspector/frame_log.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

struct InputName {
  std::string_view operator()(const PointerMoveEvent& /*event*/) const {
    return "the pointer moved";
  }
  std::string_view operator()(const PointerLeaveEvent& /*event*/) const {
    return "the pointer left";
  }
  std::string_view operator()(const ButtonEvent& event) const {
    return event.down ? "a button went down" : "a button came up";
  }
  std::string_view operator()(const WheelEvent& /*event*/) const { return "the wheel turned"; }
  std::string_view operator()(const KeyEvent& /*event*/) const { return "a key"; }
  std::string_view operator()(const TextEvent& /*event*/) const { return "typed text"; }
  std::string_view operator()(const CompositionEvent& /*event*/) const { return "an input method"; }
  std::string_view operator()(const WindowFocusEvent& event) const {
    return event.focused ? "the window gained the focus" : "the window lost the focus";
  }
  std::string_view operator()(const WindowCloseEvent& /*event*/) const {
    return "a request to close";
  }
  std::string_view operator()(const FileDropEvent& /*event*/) const { return "dropped files"; }
  std::string_view operator()(const ActionEvent& /*event*/) const { return "assistive software"; }
};

}  // namespace

void FrameLog::note_cause(std::string_view cause, CallSite site) {
  if (std::ranges::count(causes_, cause, &Diagnostic::message) == 0) {
    causes_.push_back({std::string(cause), site});
  }
}

void FrameLog::note_input(const Event& event) { note_cause(std::visit(InputName{}, event.what)); }

void FrameLog::begin_frame(const Core& program, const FrameInput& input, bool inspector_asked) {
  if (count_ > 0) {
    if (input.size != program.output.frame.ui.size) note_cause("the window's size changed");
    if (input.scale != program.window_scale) note_cause("the scale changed");
  }
  if (std::ranges::any_of(program.picks,
                          [](const auto& pick) { return pick.result.has_value(); })) {
    note_cause("the result of a pick");
  }
  // The frame after a move or a scroll has the causes of the one before, which end_frame() kept.
  const bool follows_stream = program.streaming && !program.requests.frame;
  if (unsettled_ && !follows_stream) {
    note_cause(unsettled_->message, unsettled_->site);
  } else if (!unsettled_ && deadline_ && *deadline_ <= input.now) {
    note_cause("a timer", program.requests.deadline_site);
  }
  if (causes_.empty() && !inspector_asked && !follows_stream) note_cause("the host, as by wake()");
}

void FrameLog::end_frame(const Core& program) {
  const FrameOutput& output = program.output;
  unsettled_ = output.unsettled;
  deadline_ = output.next_frame;
  if (causes_.empty()) return;

  const Tree& tree = program.shown;
  const DrawList& list = output.frame.ui;
  const auto replayed = std::ranges::count_if(tree.regions, [&](const Region& region) {
    return tree.nodes[region.node].has(Flag::Replayed);
  });
  if (records_.size() == capacity) records_.pop_front();
  records_.push_back(
      {.causes = program.streaming ? causes_ : std::exchange(causes_, {}),
       .times = program.stopwatch.times,
       .passes = output.passes,
       .boxes = tree.nodes.size(),
       .regions = tree.regions.size(),
       .replayed = static_cast<std::size_t>(replayed),
       .quads = list.quads.size(),
       .batches = list.batches.size(),
       .bytes = std::span(list.quads).size_bytes() + std::span(list.shapes).size_bytes()});
  ++count_;
}

}  // namespace zui::detail
