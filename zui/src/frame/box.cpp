#include <cmath>
#include <string>

#include "frame/describe.hpp"
#include "frame/inlined.hpp"
#include "tree/lookalike.hpp"

namespace zui {
namespace detail {

[[gnu::noinline]] Id keyed_id(Core& self, BoxKey key, CallSite site) {
  const Id id = self.id_from_key(key);
  const Node* first = self.claim(id);
  if (first == nullptr) return id;
  self.diagnose("duplicate key, first used at " + file_and_line(first->site), site);
  return self.id_from_site(site);
}

void open_box(Ui& ui, const BoxOptions& options, Flow flow, CallSite site) {
  Core& self = core(ui);
  self.open_node(inlined::next_id(self, options.key, site), options, flow, site);
}

[[gnu::noinline]] void close_parent(Core& self) noexcept {
  Node& node = self.close_node();
  measure(node);
  if (node.has(Flag::Zooms)) self.use_zoom_of(self.current());
}

void close_box(Ui& ui) noexcept { inlined::close_box(core(ui), total(core(ui).current().padding)); }

}  // namespace detail

using detail::core;
using detail::Flag;

void set_look(Ui& ui, const Look& look) { core(ui).current().look = look; }

void set_content_width(Ui& ui, float width) { core(ui).current().content.x = width; }

void set_floating(Ui& ui, const Floating& floating) {
  detail::Core& self = core(ui);
  detail::Node& node = self.current();
  if (node.parent() == nullptr) return ui.diagnose("the window cannot float: declare a box");
  node.set(Flag::Floats);
  node.set(Flag::OwnLayer, floating.layer != Layer::Inline);
  node.set(Flag::Passthrough, floating.passthrough);
  const bool fills_parent = floating.layer == Layer::Inline && !floating.on_window &&
                            node.height == grow() && floating.offset.y == 0 &&
                            floating.anchor.y == floating.pivot.y;
  node.set(Flag::NeedsLayout, !fills_parent);
  Floating placed = floating;
  if (node.has(Flag::OwnLayer) && node.zoom != 1) {
    if (placed.on_window) placed.offset = placed.offset * node.zoom;
    node.zoom = 1;
    node.set(Flag::Zooms);
    self.use_zoom_of(node);
  }
  node.floating = self.tree.bytes.add_value(placed);
  node.parent()->set(Flag::HasFloats);
  if (node.has(Flag::OwnLayer) || floating.on_window) self.forbid_replay();
}

void set_zoom(Ui& ui, float zoom, CallSite site) {
  detail::Node& node = core(ui).current();
  if (!node.has(Flag::Floats)) return ui.diagnose("only a floating box can be zoomed", site);
  if (!(zoom > 0) || !std::isfinite(zoom)) return ui.diagnose("a zoom must be above zero", site);
  node.zoom *= zoom;
  node.set(Flag::Zooms | Flag::Overflows | Flag::NeedsLayout);
  core(ui).use_zoom_of(node);
}

void set_scrolling(Ui& ui, const Scrolling& scrolling) {
  detail::Core& self = core(ui);
  detail::Node& node = self.current();
  for (const auto* child = &node + 1; scrolling.x && child != self.tree.nodes.end();
       child += child->span) {
    measure_fully(self.tree, *child, self.text, self.window_scale);
  }
  node.set(Flag::Clip);
  node.set(Flag::ScrollsX | Flag::WidthMatters, scrolling.x);
  node.set(Flag::ScrollsY, scrolling.y);
  // Whole pixels, or neighbouring edges would round different ways as the content moves.
  const auto snap = [&](float length) { return std::round(length * ui.scale()) / ui.scale(); };
  node.scroll = {snap(scrolling.offset.x), snap(scrolling.offset.y)};
}

Measured measured(Ui& ui) {
  core(ui).current().set(Flag::WidthIsRead);
  return detail::measured_box(ui);
}

Measured detail::measured_box(Ui& ui) {
  Core& self = core(ui);
  self.current().set(Flag::Measured | Flag::NeedsLayout);
  const detail::Node* before = self.current_as_shown();
  // A right guess saves the pass that each new row of a scrolling list would cost.
  if (before == nullptr && self.streaming) before = find_lookalike(self.current(), self.shown);
  before = with_layout(self.shown, before);
  if (before == nullptr || before->has(Flag::Hidden))
    return self.states.measured_before_hiding(ui.id());
  if (self.current().has(Flag::WidthIsRead))
    measure_fully(self.shown, *before, self.text, self.window_scale);
  return {before->rect, before->content};
}

void hidden_box(Ui& ui, BoxKey key, CallSite site) {
  const detail::inlined::OpenBox open(ui, {.key = key}, site);
  detail::hide_box(ui);
}

void detail::hide_box(Ui& ui) {
  set_floating(ui, {.passthrough = true});
  detail::Core& self = core(ui);
  self.current().set(Flag::Hidden | Flag::Disabled);
  self.current().clear(Flag::NeedsLayout);
  const detail::Node* before = self.current_as_shown();
  if (before == nullptr || before->has(Flag::Hidden)) return;
  Identity::remember_hidden(self, *before);
  self.states.hide(self.shown, *before);
}

std::optional<Rect> last_rect(Ui& ui, Id id) {
  detail::Core& self = core(ui);
  const detail::Node* node = with_layout(self.shown, self.shown.find({id, self.current_index()}));
  if (node == nullptr) return std::nullopt;
  return node->rect_at(self.current().zoom);
}

void semantics(Ui& ui, const Semantics& described) {
  detail::describe(ui, {described.role, described.name, described.value, described.checked,
                        described.selected, described.expanded});
}

void semantic_details(Ui& ui, const SemanticDetails& details) {
  detail::Core& self = detail::core(ui);
  self.tree.bytes.add_value(details);
  self.current().details_end = self.tree.bytes.size();
}

}  // namespace zui
