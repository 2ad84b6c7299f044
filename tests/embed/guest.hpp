#pragma once

#include <functional>
#include <stdexcept>

#include <zui/ui/context.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "support/catch.hpp"

namespace zui::test {

/// A context as a host drives it, with a frame after each gesture.
struct Guest {
  explicit Guest(std::function<void(Ui&)> ui, const ContextOptions& options = {})
      : context(options), body(std::move(ui)) {}

  const FrameOutput& run() {
    input.now += Seconds(1);
    output = &context.run_frame(input, body);
    CHECK(output->diagnostics.empty());
    return *output;
  }
  const FrameOutput& send(decltype(Event::what) what) {
    context.push_event({input.now, std::move(what)});
    return run();
  }
  const FrameOutput& move(Vec2d to) { return send(PointerMoveEvent{to}); }
  const FrameOutput& press() { return send(ButtonEvent{}); }
  const FrameOutput& release() { return send(ButtonEvent{.down = false}); }
  const FrameOutput& click(Vec2d at) {
    move(at);
    press();
    return release();
  }

  /// The last node of that name, in tree order.
  std::optional<Rect> find(std::string_view name) const {
    std::optional<Rect> found;
    const std::function<void(const SemanticNode&)> visit = [&](const SemanticNode& node) {
      if (node.name == name) found = node.rect;
      for (const SemanticNode& child : node.children) visit(child);
    };
    visit(context.semantic_tree());
    return found;
  }
  Vec2d center(std::string_view name) const { return find(name).value().center().as<double>(); }

  Context context;
  std::function<void(Ui&)> body;
  FrameInput input{.size = {400, 300}};
  const FrameOutput* output = nullptr;
};

inline void filled(Ui& ui, FunctionRef<void()> body) {
  column(ui, {.width = grow(), .height = grow(), .look = {.background = ui.theme().panel}}, body);
}

}  // namespace zui::test
