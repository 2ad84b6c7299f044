#pragma once

// The bodies of box(), interact(), set_text() and the like. The widgets that come in thousands call
// them from here, so that their options go straight into the node and are never built in memory.

#include <bit>
#include <string_view>

#include <zui/ui/paint.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "layout/layout.hpp"
#include "tree/text.hpp"

namespace zui::detail {

Id keyed_id(Core& self, BoxKey key, CallSite site);
/// close_box() for a box that has children or a zoom.
void close_parent(Core& self) noexcept;
/// interact() for the current box, which has the pointer, the focus or some input.
Response respond(Core& self, const Subject& subject, bool keys_click);

namespace inlined {

/// The ID that the next box gets. Call it once for each box.
[[gnu::always_inline]] inline Id next_id(Core& self, BoxKey key, CallSite site) {
  const Id place = key.hash() == 0 ? self.id_from_site(site) : keyed_id(self, key, site);
  return self.identity.resolve(self, place);
}

/// `padding` is the total() of the box's.
[[gnu::always_inline]] inline void close_box(Core& self, Vec2 padding) noexcept {
  if (&self.current() != &self.tree.nodes.back() || self.current().has(Flag::Zooms)) {
    return close_parent(self);
  }
  measure_leaf(self.close_leaf(), padding);
}

/// The current box for as long as it lives.
class OpenBox {
 public:
  [[gnu::always_inline]] OpenBox(Ui& ui, const BoxOptions& options, CallSite site)
      : self_(core(ui)), padding_(total(options.padding)) {
    self_.open_node(next_id(self_, options.key, site), options, options.flow, site);
  }
  /// For a part of a widget, whose key cannot be in use already and so is not checked.
  struct OwnKey {};
  [[gnu::always_inline]] OpenBox(OwnKey /*tag*/, Ui& ui, const BoxOptions& options, CallSite site)
      : self_(core(ui)), padding_(total(options.padding)) {
    self_.open_node(self_.identity.resolve(self_, self_.id_from_key(options.key)), options,
                    options.flow, site);
  }
  OpenBox(const OpenBox&) = delete;
  OpenBox& operator=(const OpenBox&) = delete;
  [[gnu::always_inline]] ~OpenBox() { inlined::close_box(self_, padding_); }

 private:
  Core& self_;
  Vec2 padding_;
};

/// Call it last in the box of a widget that edits, as box() would for its body's result.
[[gnu::always_inline]] inline void report(Ui& ui, Response& response) {
  if (response.any() || response.should_commit) track_edit(ui, response);
}

[[gnu::always_inline]] inline Response interact_as(Ui& ui, const Subject& subject,
                                                   const Interaction& interaction) {
  Core& self = core(ui);
  Node& node = self.current();
  node.set(Flag::Interactive | only_if(interaction.focusable, Flag::Focusable) |
           only_if(interaction.focusable && interaction.tab_stop, Flag::TabStop) |
           only_if(interaction.focus_ring, Flag::FocusRing) |
           only_if(interaction.text_input, Flag::TextInput) |
           only_if(interaction.wheel, Flag::Wheel) | only_if(interaction.secret, Flag::Secret) |
           only_if(interaction.has_shortcut, Flag::HasShortcut));
  node.cursor = interaction.cursor;

  const Id id = node.id;
  if (self.router.is_in_use(id) || id == self.router.hot().id) [[unlikely]] {
    return respond(self, {subject.name, subject.value, subject.drafts}, interaction.keys_click);
  }
  Response idle;
  idle.id = id;
  return idle;
}

template <class T>
[[gnu::always_inline]] inline T* existing_state(Ui& ui) {
  StateBase* found = core(ui).states.find(core(ui).current().id, state_type<T>);
  return found != nullptr ? &static_cast<StateOf<T>*>(found)->value : nullptr;
}

/// Gives the current box a text that is in the arena already, but does not measure it.
[[gnu::always_inline]] inline SizedFont assign_text(Ui& ui, Span text, const TextStyle& style) {
  const SizedFont font = sized_font(ui.theme(), style.font, style.size, ui.scale());
  Node& node = core(ui).current();
  node.set(Flag::Text);
  node.text = text;
  node.text_color = std::bit_cast<std::uint32_t>(style.color) == 0 ? ui.theme().text : style.color;
  node.font = font.face;
  node.font_pixels = font.pixels;
  node.overflow = style.overflow;
  return font;
}

/// Returns the copy of the text, which can serve as the box's name too.
[[gnu::always_inline]] inline Span set_text(Ui& ui, std::string_view text,
                                            const TextStyle& style = {}) {
  Core& self = core(ui);
  Node& node = self.current();
  const Span stored = self.tree.bytes.add(text);
  const SizedFont font = assign_text(ui, stored, style);
  if (style.overflow == Overflow::Wrap) {
    node.set(Flag::HeightForWidth);
    node.line = nullptr;
    node.content = unwrapped_size(self.text, self.tree, node, ui.scale());
  } else if (self.was_out_of_view()) {
    node.line = nullptr;
    node.content = size_of(self.text.measure(text, font), ui.scale());
  } else {
    node.line = &self.text.shape(text, font);
    node.content = size_of(*node.line, ui.scale());
  }
  return stored;
}

/// Gives the current box a line of text that is in the arena already, with only its height.
[[gnu::always_inline]] inline void set_unmeasured_text(Ui& ui, Span text, const TextStyle& style) {
  Node& node = core(ui).current();
  node.set(Flag::Unmeasured);
  node.content.y = core(ui).line_height(assign_text(ui, text, style));
}

/// The same, with its width too if that may decide the width of some box.
[[gnu::always_inline]] inline void set_inset_text(Ui& ui, Span text, const TextStyle& style = {}) {
  Core& self = core(ui);
  Node& node = self.current();
  node.set(Flag::Inset);
  if (!node.has(Flag::WidthMatters)) return set_unmeasured_text(ui, text, style);
  const SizedFont font = assign_text(ui, text, style);
  node.content = size_of(self.text.measure(self.tree.bytes.view(text), font), ui.scale());
}

/// set_text() for a box that will have nothing else. If its width decides nothing, the text is
/// shaped only if it comes to be painted.
[[gnu::always_inline]] inline Span set_only_text(Ui& ui, std::string_view text,
                                                 const TextStyle& style = {}) {
  Core& self = core(ui);
  Node& node = self.current();
  if (node.has(Flag::WidthMatters) || style.overflow == Overflow::Wrap) {
    return inlined::set_text(ui, text, style);
  }
  const Span stored = self.tree.bytes.add(text);
  set_unmeasured_text(ui, stored, style);
  return stored;
}

[[gnu::always_inline]] inline void set_icon(Ui& ui, Icon icon, Color color, float size) {
  inlined::set_only_text(ui, core(ui).icons.of(icon), {color, size, FontId::Icons, Overflow::Clip});
}

/// paint(), for values that are trivially copyable.
template <class Draw, class... Values>
[[gnu::always_inline]] inline void paint(Ui& ui, Draw /*draw*/, Values... values) {
  const auto closure = [values...](Painter& painter) { Draw{}(painter, values...); };
  using Closure = std::remove_const_t<decltype(closure)>;
  const PaintCall call = [](Painter& painter, const std::byte* stored) {
    std::array<std::byte, sizeof(Closure)> bytes;
    std::memcpy(bytes.data(), stored, bytes.size());
    std::bit_cast<Closure>(bytes)(painter);
  };
  Core& self = core(ui);
  append_paint(self.tree.bytes, self.current(), call, std::as_bytes(std::span(&closure, 1)),
               self.scoped_theme ? &ui.theme() : nullptr);
}

/// semantics() for a box that has had none, with texts that are in the arena already.
[[gnu::always_inline]] inline void describe(Ui& ui, Role role, Span name, Span value = {}) {
  Node& node = core(ui).current();
  node.role = role;
  node.name = name;
  node.value = value;
}

[[gnu::always_inline]] inline Span store(Ui& ui, std::string_view text) {
  return core(ui).tree.bytes.add(text);
}

}  // namespace inlined
}  // namespace zui::detail
