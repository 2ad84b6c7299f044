#include <algorithm>
#include <optional>
#include <string>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/core.hpp"
#include "tree/box_kinds.hpp"

namespace zui {
namespace {

using detail::Core;
using detail::Flag;
using detail::Node;

constexpr Seconds delay{0.5};
/// The pointer's arrow, which a tooltip at the pointer keeps clear of.
constexpr Vec2 arrow_size{12, 16};

struct HoverDelay {
  Id widget = Id::None;
  Seconds since{};
  /// A press puts the tooltip away until the pointer comes back.
  bool pressed = false;
};

/// The current box's latest child, passing over popups, other tooltips and their holders.
const Node* last_widget(const Core& self) {
  const Node* const parent = &self.current();
  for (const Node* at = &self.tree.nodes.back(); at != parent; --at) {
    while (at->parent() != parent) at = at->parent();
    const bool overlay =
        at->has(Flag::Floats) && (at->has(Flag::OwnLayer) || !at->has(Flag::Interactive));
    if (!overlay) return at;
  }
  return nullptr;
}

/// Whether `box` fits around `widget` and its decorations, as around a label and its icon.
bool only_decorates(const Node& box, Id widget) {
  bool only = box.width.rule == Size::Rule::Fit && box.height.rule == Size::Rule::Fit;
  for_each_child(box, [&](const Node& child) {
    if (child.has(Flag::Floats)) return;
    const bool decoration =
        child.role == Role::None && child.span == 1 && !child.has(Flag::Interactive);
    only = only && decoration == (child.id != widget);
  });
  return only;
}

bool ends_with(const Node& box, Id widget) {
  Id last = Id::None;
  for_each_child(box, [&](const Node& child) {
    if (!child.has(Flag::Floats)) last = child.id;
  });
  return last == widget;
}

/// The box that a tooltip declared now describes.
const Node& described_box(const Core& self) {
  const Node* last = last_widget(self);
  // A widget may call interact() and semantics() after its tooltip.
  const Node* shown = self.current_as_shown();
  if (last == nullptr || shown == nullptr || is_control(*shown)) return self.current();
  // A section's heading stands for it.
  if (last->span > 1 && last[1].role == Role::Section) return last[1];
  if (contains_input(*last)) return *last;
  const bool whole = is_item(*shown) ? last->role == Role::None || ends_with(*shown, last->id)
                                     : only_decorates(*shown, last->id);
  return whole ? self.current() : *last;
}

/// Where the tooltip of `widget` is attached, relative to the current box.
Rect anchor_of(Ui& ui, Id widget, bool at_pointer) {
  Rect rect = last_rect(ui, widget).value_or(Rect{});
  if (at_pointer) {
    const Vec2 pointer = pointer_input(ui).position.as<float>();
    const float zoom = detail::core(ui).current().zoom;
    rect = {pointer.x, pointer.y, arrow_size.x / zoom, arrow_size.y / zoom};
  }
  const Rect parent = last_rect(ui, ui.id()).value_or(Rect{});
  return {rect.x - parent.x, rect.y - parent.y, rect.width, rect.height};
}

void show(Ui& ui, const TooltipOptions& options, FunctionRef<void()> body) {
  const Theme& theme = ui.theme();
  const float middle = options.at_pointer ? 0 : 0.5F;
  column(ui,
         {.width = fit().at_most(options.max_width),
          .gap = theme.gutter,
          .padding = {theme.field_padding, theme.gutter + 1},
          .look = {theme.popup, theme.line, theme.control_radius}},
         [&] {
           set_floating(ui, {.layer = Layer::Tooltip,
                             .anchor = {middle, 1},
                             .pivot = {middle, 0},
                             .offset = {0, 6},
                             .passthrough = true});
           // It may be what explains why its widget is disabled, so it is not dimmed.
           detail::core(ui).current().clear(Flag::Disabled);
           body();
         });
}

/// Runs `body` in the tooltip, once that is due, with the name of the widget that it describes.
void offer(Ui& ui, const TooltipOptions& options, FunctionRef<void(std::string_view)> body,
           CallSite site) {
  Core& self = detail::core(ui);
  const Node& current = self.current();
  if (!current.has(Flag::Text) && !is_control(current) && last_widget(self) == nullptr) {
    self.misuse.note_leading_tooltip(self.current_index(), site);
  }
  if (!contains_pointer(ui)) return;
  const Node& described = described_box(self);
  const Id widget = described.id;
  const auto& hovered = self.router.hover_chain();
  if (described.parent() == nullptr ||
      std::ranges::find(hovered, widget, &detail::NodeRef::id) == hovered.end())
    return;
  const std::uint32_t index = self.tree.index_of(described);
  const OwnedText name = self.tree.bytes.view(described.name);
  const Rect anchor = anchor_of(ui, widget, options.at_pointer);

  // This box, and so its state, exists only while the pointer is over the widget.
  box(ui, {.width = anchor.width, .height = anchor.height}, [&] {
    set_floating(ui, {.offset = anchor.origin(), .passthrough = true});
    auto& timer = state<HoverDelay>(ui);
    if (timer.widget != widget) timer = {widget, ui.now()};
    timer.pressed = timer.pressed || pointer_captured(ui);
    const bool due = ui.now() >= timer.since + delay;
    detail::TooltipChoice& choice = self.tooltip;
    const bool chosen = choice.last_pass == ui.id();
    if (index >= choice.widget) choice = {choice.last_pass, ui.id(), index, due && !chosen};
    if (timer.pressed) return;
    if (!due) return ui.wake_at(timer.since + delay);
    self.forbid_replay();
    if (chosen) show(ui, options, [&] { body(name); });
  });
}

}  // namespace

void detail::text_tooltip(Ui& ui, std::string_view text, Chord shortcut,
                          const TooltipOptions& options, CallSite site) {
  if (text.empty() && shortcut.key == Key::None) return;
  const auto body = [&](std::string_view /*widget*/) {
    const std::string keys = to_string(shortcut);
    semantics(ui, {.role = Role::Tooltip, .name = text, .value = keys});
    row(ui, {.gap = ui.theme().control_padding}, [&] {
      box(ui, [&] { set_text(ui, text, {.overflow = Overflow::Wrap}); });
      if (!keys.empty()) box(ui, [&] { set_text(ui, keys, {.color = ui.theme().muted_text}); });
    });
  };
  offer(ui, options, body, site);
}

void tooltip(Ui& ui, std::string_view text, Chord shortcut, CallSite site) {
  detail::text_tooltip(ui, text, shortcut, {}, site);
}

void tooltip(Ui& ui, const TooltipOptions& options, FunctionRef<void()> body, CallSite site) {
  const auto content = [&](std::string_view widget) {
    semantics(ui, {.role = Role::Tooltip, .name = widget});
    body();
  };
  offer(ui, options, content, site);
}

}  // namespace zui
