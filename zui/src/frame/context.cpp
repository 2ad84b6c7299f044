#include <algorithm>
#include <cmath>

#include <zui/ui/context.hpp>

#include "frame/core.hpp"
#include "frame/overlay.hpp"
#include "layout/layout.hpp"
#include "tree/semantic_tree.hpp"

namespace zui {
namespace {

using detail::Node;
using detail::Overlay;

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

// The constructor is in create_context.cpp, above the inspector that it names.
Context::Context(Context&& other) noexcept = default;
Context& Context::operator=(Context&& other) noexcept = default;
Context::~Context() = default;

void Context::push_event(Event event) {
  // The overlay lies over the main window alone.
  if (event.window != Id::None) return core_->router.push(std::move(event));
  const auto* key = std::get_if<KeyEvent>(&event.what);
  if (key != nullptr && overlay_->take_key(*core_, *key, event.time)) return;
  if (Overlay* overlay = overlay_->get()) return overlay->route(std::move(event));
  core_->router.push(std::move(event));
}

void Context::push_pick_result(PickResult result) {
  const auto pick = std::ranges::find(core_->picks, result.id, &detail::PendingPick::sent_as);
  if (pick == core_->picks.end()) return;
  result.id = pick->asked_as;
  pick->result = std::move(result);
}

const FrameOutput& Context::run_frame(const FrameInput& input, FunctionRef<void(Ui&)> body) {
  const bool overlaid = overlay_->get() != nullptr;
  const std::uint64_t glyphs = core_->text.atlas_generation();
  core_->text.begin_frame();
  // A new font starts a generation, and retained text may have been measured without it.
  if (core_->text.atlas_generation() != glyphs) ++core_->epoch;
  if (overlaid) overlay_->get()->begin_frame(input);
  const auto placed = [&](Ui& ui) { within_area(ui, *input.area, body); };
  run_passes(*core_, input, input.area ? FunctionRef<void(Ui&)>(placed) : body);
  if (Overlay* overlay = overlay_->get(); overlaid && overlay != nullptr) {
    core_->complete_shown();
    if (!overlay->end_frame(input)) overlay_->close(input.now);
  }

  FrameOutput& output = core_->output;
  if (input.withhold_pointer) output.wants_pointer = false;
  if (input.withhold_keyboard) {
    output.wants_keyboard = output.wants_text = false;
    output.caret.reset();
  }
  return output;
}

bool Context::end_edits() { return core_->edits.end_all(*core_); }

void Context::set_theme(const Theme& theme) { core_->set_theme(theme); }

void Context::set_assisted(bool assisted) {
  if (core_->assisted() != assisted) ++core_->epoch;
  core_->set_assisted(assisted);
}

TextEngine& Context::text_engine() { return core_->text; }

SemanticNode Context::semantic_tree(Id window) const {
  Overlay* overlay = window == Id::None ? overlay_->get() : nullptr;
  const bool overlay_types = overlay != nullptr && overlay->has_keyboard();
  const Id focus = (overlay_types ? overlay->ui() : *core_).router.focus().id;
  finish_layout(core_->shown);
  SemanticNode root = detail::build_semantic_tree(core_->shown, focus, window);
  if (overlay == nullptr) return root;
  finish_layout(overlay->ui().shown);
  SemanticNode above = detail::build_semantic_tree(overlay->ui().shown, focus);
  std::ranges::move(above.children, std::back_inserter(root.children));
  return root;
}

FrameTrace Context::trace(Id window) {
  finish_layout(core_->shown);
  const FrameOutput& output = core_->output;
  const auto other = std::ranges::find(output.windows, window, &WindowOutput::id);
  return trace_tree(core_->paint_context(window),
                    other != output.windows.end() ? other->frame.ui : output.frame.ui);
}

Id Context::node_at(Vec2d position, Id window) const {
  Overlay* overlay = window == Id::None ? overlay_->get() : nullptr;
  const bool covered = overlay != nullptr && overlay->covers(position);
  const detail::Tree& tree = (covered ? overlay->ui() : *core_).shown;
  const auto described = [](const Node* node) {
    while (node != nullptr && node->role == Role::None) node = node->parent();
    return node;
  };
  // A modal's backdrop has no role, and so leads out to a node that the pointer may not reach.
  const Node* node = described(hit_test(tree, position, window));
  return tree.ref(pointer_may_reach(tree, node) ? node : described(tree.focus_trap())).id;
}

std::optional<Vec2d> Context::pointer() const { return core_->router.pointer(); }

Id Context::capture_owner() const {
  const Id owner = core_->router.capture_owner();
  Overlay* overlay = overlay_->get();
  return owner != Id::None || overlay == nullptr ? owner : overlay->ui().router.capture_owner();
}

}  // namespace zui
