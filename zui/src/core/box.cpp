#include <cmath>
#include <string>

#include "core/core.hpp"
#include "core/hash.hpp"
#include "layout/layout.hpp"
#include "paint/text.hpp"
#include "paint/text_block.hpp"

namespace zui {
namespace detail {
namespace {

std::uint64_t site_hash(CallSite site) {
  const std::uint64_t place = std::uint64_t{site.line()} << 12U ^ site.column();
  return reinterpret_cast<std::uintptr_t>(site.file_name()) * 0x9E3779B97F4A7C15 + place;
}

// A parent has as many entries as it has distinct call sites, so the search is short.
Id id_from_site(Core& self, CallSite site) {
  const std::uint64_t hash = site_hash(site);
  auto& counts = self.site_counts;
  auto known = counts.begin() + self.current().first_site;
  while (known != counts.end() && known->site != hash) ++known;
  const std::uint64_t occurrence = known != counts.end() ? ++known->count : 0;
  if (occurrence == 0) counts.push_back({hash, 0});
  const auto parent = static_cast<std::uint64_t>(self.current().id);
  return Id{combine(parent, hash + (occurrence << 36U))};
}

[[gnu::cold]] void report_duplicate(Core& self, CallSite first, CallSite second) {
  self.diagnose("duplicate key, first used at " + std::string(first.file_name()) + ':' +
                    std::to_string(first.line()),
                second);
}

[[gnu::noinline]] Id id_from_key(Core& self, BoxKey key, CallSite site) {
  const Id id{combine(static_cast<std::uint64_t>(self.current().id), key.hash())};
  const auto first = self.keyed.insert(id, static_cast<std::uint32_t>(self.tree.nodes.size()));
  if (!first) return id;
  report_duplicate(self, self.tree.nodes[*first].site, site);
  return id_from_site(self, site);
}

}  // namespace

Id next_id(Core& self, BoxKey key, CallSite site) {
  return key.hash() == 0 ? id_from_site(self, site) : id_from_key(self, key, site);
}

void open_root(Core& self, Id id, Vec2 size) {
  self.tree.clear();
  self.site_counts.clear();
  self.keyed.clear();
  self.open =
      &self.tree.nodes.emplace_back(id, BoxOptions{.width = size.x, .height = size.y}, CallSite());
}

[[gnu::noinline]] void Core::make_room(std::size_t count) {
  auto& nodes = tree.nodes;
  if (nodes.capacity() - nodes.size() >= count) return;
  const std::uint32_t index = current_index();
  nodes.reserve(2 * (nodes.size() + count));
  open = &nodes[index];
}

void open_node(Core& self, Id id, const BoxOptions& options, Flow flow, CallSite site) {
  auto& nodes = self.tree.nodes;
  if (nodes.size() == nodes.capacity()) self.make_room(1);
  const Node& parent = self.current();
  Node& node = nodes.emplace_back(id, options, site);
  node.flow = flow;
  node.zoom = parent.zoom;
  node.to_parent = static_cast<std::uint32_t>(&node - &parent);
  node.first_site = static_cast<std::uint32_t>(self.site_counts.size());
  node.set(Flag::Clip, options.clip);
  node.set(Flag::Disabled, options.disabled || parent.has(Flag::Disabled));
  self.open = &node;
}

[[gnu::flatten]] void open_box(Ui& ui, const BoxOptions& options, Flow flow, CallSite site) {
  Core& self = core(ui);
  open_node(self, next_id(self, options.key, site), options, flow, site);
}

void close_box(Ui& ui) noexcept {
  Core& self = core(ui);
  Node& node = self.current();
  if (const Node& last = self.tree.nodes.back(); &last != &node) {
    node.span = static_cast<std::uint32_t>(&last - &node) + 1;
    self.site_counts.erase(self.site_counts.begin() + node.first_site, self.site_counts.end());
  }
  measure(node);
  self.open -= node.to_parent;
  if (node.has(Flag::Zooms)) self.use_zoom_of(self.current());
}

}  // namespace detail

using detail::core;
using detail::Flag;

void set_look(Ui& ui, const Look& look) { core(ui).current().look = look; }

void set_content_width(Ui& ui, float width) { core(ui).current().content.x = width; }

void set_text(Ui& ui, std::string_view text, const TextStyle& style) {
  detail::Core& self = core(ui);
  const SizedFont font = self.sized(style.font, style.size);
  detail::Node& node = self.current();
  node.set(Flag::Text);
  node.text = self.tree.bytes.add(text);
  node.text_color = style.color == Color{} ? ui.theme().text : style.color;
  node.font = font.face;
  node.font_pixels = font.pixels;
  node.overflow = style.overflow;
  if (style.overflow == Overflow::Wrap) {
    node.set(Flag::HeightForWidth);
    node.line = nullptr;
    node.content = detail::unwrapped_size(self, node);
  } else {
    node.line = &self.text.shape(text, font);
    node.content = detail::size_of(*node.line, ui.scale());
  }
}

void set_icon(Ui& ui, Icon icon, Color color, float size) {
  const detail::IconText text(icon);
  set_text(ui, text.view(),
           {color, size > 0 ? size : ui.theme().icon_size, FontId::Icons, Overflow::Clip});
}

Vec2 measure_text(Ui& ui, std::string_view text, const TextStyle& style) {
  detail::Core& self = core(ui);
  return detail::size_of(self.text.shape(text, self.sized(style.font, style.size)), ui.scale());
}

TextEngine& text_engine(Ui& ui) { return core(ui).text; }

void set_floating(Ui& ui, const Floating& floating) {
  detail::Core& self = core(ui);
  detail::Node& node = self.current();
  if (node.parent() == nullptr) return ui.diagnose("the window cannot float: declare a box");
  node.set(Flag::Floats);
  node.set(Flag::OwnLayer, floating.layer != Layer::Inline);
  node.set(Flag::Passthrough, floating.passthrough);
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
  node.set(Flag::Zooms | Flag::Overflows);
  core(ui).use_zoom_of(node);
}

void set_scrolling(Ui& ui, const Scrolling& scrolling) {
  detail::Node& node = core(ui).current();
  node.set(Flag::Clip);
  node.set(Flag::ScrollsX, scrolling.x);
  node.set(Flag::ScrollsY, scrolling.y);
  // Whole pixels, or neighbouring edges would round different ways as the content moves.
  const auto snap = [&](float length) { return std::round(length * ui.scale()) / ui.scale(); };
  node.scroll = {snap(scrolling.offset.x), snap(scrolling.offset.y)};
}

Measured measured(Ui& ui) {
  detail::Core& self = core(ui);
  self.current().set(Flag::Measured);
  const detail::Node* before = self.current_as_shown();
  if (before != nullptr && !before->has(Flag::Hidden)) return {before->rect, before->content};
  return self.states.measured_before_hiding(ui.id());
}

void hidden_box(Ui& ui, BoxKey key, CallSite site) {
  const detail::OpenBox open(ui, {.key = key}, Flow::Column, site);
  set_floating(ui, {.passthrough = true});
  detail::Core& self = core(ui);
  self.current().set(Flag::Hidden | Flag::Disabled);
  const detail::Node* before = self.current_as_shown();
  if (before != nullptr && !before->has(Flag::Hidden)) self.states.hide(self.shown, *before);
}

std::optional<Rect> last_rect(Ui& ui, Id id) {
  const detail::Core& self = core(ui);
  const detail::Node* node = self.shown.find({id, self.current_index()});
  if (node == nullptr) return std::nullopt;
  return node->rect_at(self.current().zoom);
}

}  // namespace zui
