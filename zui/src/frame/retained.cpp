#include <algorithm>
#include <array>
#include <string>

#include "frame/inlined.hpp"
#include "tree/number.hpp"

namespace zui {
namespace {

using detail::Core;
using detail::Flag;
using detail::Node;
using detail::Range;
using detail::Region;
using detail::Tree;

template <class Array>
std::uint32_t size_of(const Array& array) {
  return static_cast<std::uint32_t>(array.size());
}

// Shifts are unsigned and wrap round, which moves a range down as well as up.
Range shifted(Range range, std::uint32_t shift) { return {range.begin + shift, range.end + shift}; }

const Region* find_replayable(Core& self, Id id, const BoxOptions& options, std::uint64_t version) {
  const Node* root = self.shown.find({id, size_of(self.tree.nodes)});
  if (root == nullptr || !root->has(Flag::Region) || self.router.is_invalid(id)) return nullptr;
  const Region& region = self.shown.region_of(*root);
  const bool disabled = options.disabled || self.current().has(Flag::Disabled);
  const bool same_theme = self.scoped_theme
                              ? region.theme != nullptr && *region.theme == self.theme()
                              : region.theme == nullptr;
  const bool measured_enough = root->has(Flag::WidthMatters) ||
                               options.width.rule == Size::Rule::Fixed ||
                               !self.current().has(Flag::WidthMatters);
  const bool holds = measured_enough && region.replayable && region.version == version &&
                     region.epoch == self.epoch && region.options == options &&
                     region.parent_zoom == self.current().zoom &&
                     region.window_scale == self.window_scale &&
                     root->has(Flag::Disabled) == disabled && same_theme &&
                     (!region.deadline || *region.deadline > self.now());
  return holds ? &region : nullptr;
}

void copy_node(const Node& from, Node* to, std::uint32_t byte_shift) {
  Node& node = *new (to) Node(from);
  node.line = nullptr;
  if (node.details_end != 0) node.details_end += byte_shift;
  node.text.offset += byte_shift;
  node.name.offset += byte_shift;
  node.value.offset += byte_shift;
  node.paints += byte_shift;
  node.floating += byte_shift;
}

// The two trees take turns, so a region that stays in place finds its nodes where they are needed.
void copy_nodes(Core& self, const Region& region, std::uint32_t byte_shift, bool in_place) {
  const Node& root = self.shown.nodes[region.node];
  self.make_room(root.span);
  const bool still_there = in_place && region.twin != 0 && region.twin == self.tree.overwrites &&
                           root.rect == region.laid_out;
  Node* const first = self.tree.nodes.extend(root.span);
  for (std::uint32_t at = 0; at < (still_there ? 1 : root.span); ++at) {
    copy_node((&root)[at], first + at, byte_shift);
  }
  first->to_parent = static_cast<std::uint32_t>(first - &self.current());
  self.current().set(Flag::HasFloats, root.has(Flag::Floats));
}

void replay(Core& self, const Region& region) {
  const Tree& from = self.shown;
  Tree& to = self.tree;
  const Node& root = from.nodes[region.node];
  const std::uint32_t node_shift = size_of(to.nodes) - region.node;
  const std::uint32_t byte_shift = to.bytes.size() - region.bytes.begin;
  const std::uint32_t command_shift = size_of(to.commands) - region.commands.begin;
  const std::uint32_t keep_alive_shift = size_of(to.keep_alive) - region.keep_alive.begin;
  const bool in_place = node_shift == 0 && byte_shift == 0;

  copy_nodes(self, region, byte_shift, in_place);
  to.bytes.add(from.bytes.view({region.bytes.begin, region.bytes.end - region.bytes.begin}));
  to.keep_alive.insert(to.keep_alive.end(), from.keep_alive.data() + region.keep_alive.begin,
                       from.keep_alive.data() + region.keep_alive.end);
  for (std::uint32_t at = region.commands.begin; at < region.commands.end; ++at) {
    detail::CommandRecord& command = to.commands.emplace_back(from.commands[at]);
    command.node += node_shift;
    command.name.offset += byte_shift;
  }
  const auto first_node = [](const detail::ThemeRange& range) { return range.nodes.begin; };
  for (auto at = std::ranges::upper_bound(from.themes, region.node, {}, first_node);
       at != from.themes.end() && at->nodes.begin < region.node + root.span; ++at) {
    to.themes.push_back({shifted(at->nodes, node_shift), at->theme});
  }
  const Region* const end = from.regions.data() + from.regions.size();
  for (const Region* at = &region; at != end && at->node < region.node + root.span; ++at) {
    Region& copy = to.regions.emplace_back(*at);
    copy.node += node_shift;
    copy.bytes = shifted(copy.bytes, byte_shift);
    copy.commands = shifted(copy.commands, command_shift);
    copy.keep_alive = shifted(copy.keep_alive, keep_alive_shift);
    copy.laid_out = to.nodes[copy.node].rect;
    copy.twin = in_place && from.nodes[at->node].has(Flag::Replayed) ? from.serial : 0;
    to.nodes[copy.node].set(Flag::Replayed);
  }
  if (region.deadline) self.wake_at(*region.deadline, root.site);
}

/// Whether two subtrees mean the same. What they paint is compared later, from their quads.
bool same_meaning(const Tree& a, const Node& a_root, const Tree& b, const Node& b_root) {
  const auto same = [&](const Node& x, const Node& y) {
    const auto same_text = [&](auto read) {
      std::array<std::string, 2> numbers;
      return read(a, x, numbers[0]) == read(b, y, numbers[1]);
    };
    return x.id == y.id && x.width == y.width && x.height == y.height && x.role == y.role &&
           x.checked == y.checked && x.selected == y.selected && x.expanded == y.expanded &&
           a.bytes.view(x.name) == b.bytes.view(y.name) && same_text(detail::value_of) &&
           (!x.has(Flag::Text) || (y.has(Flag::Text) && same_text(detail::text_of)));
  };
  return std::ranges::equal(std::span(&a_root, a_root.span), std::span(&b_root, b_root.span), same);
}

/// Keeps a region open while its body runs, and notes what the body added to the tree.
class OpenRegion {
 public:
  OpenRegion(Core& self, Id id, const BoxOptions& options, std::uint64_t version, CallSite site)
      : self_(self) {
    Tree& tree = self.tree;
    self.open_regions.push_back(size_of(tree.regions));
    tree.regions.push_back({.node = size_of(tree.nodes),
                            .version = version,
                            .epoch = self.epoch,
                            .options = options,
                            .parent_zoom = self.current().zoom,
                            .window_scale = self.window_scale,
                            .theme = self.scoped_theme ? &self.theme() : nullptr,
                            .bytes = {tree.bytes.size()},
                            .commands = {size_of(tree.commands)},
                            .keep_alive = {size_of(tree.keep_alive)}});
    if (self.scoped_theme) tree.keep_alive.push_back(self.scoped_theme);
    self.open_node(id, options, options.flow, site);
    self.current().set(Flag::Region | Flag::NeedsLayout);
  }
  OpenRegion(const OpenRegion&) = delete;
  OpenRegion& operator=(const OpenRegion&) = delete;

  ~OpenRegion() {
    detail::close_box(self_);
    Tree& tree = self_.tree;
    Region& region = tree.regions[self_.open_regions.back()];
    region.bytes.end = tree.bytes.size();
    region.commands.end = size_of(tree.commands);
    region.keep_alive.end = size_of(tree.keep_alive);
    self_.open_regions.pop_back();
  }

 private:
  Core& self_;
};

}  // namespace

void detail::Core::forbid_replay() {
  for (const std::uint32_t region : open_regions) tree.regions[region].replayable = false;
}

void retained(Ui& ui, const BoxOptions& options, std::uint64_t version, FunctionRef<void()> body,
              CallSite site) {
  Core& self = detail::core(ui);
  const Id id = detail::inlined::next_id(self, options.key, site);
  const Region* before = find_replayable(self, id, options, version);
  if (before != nullptr && !self.paint_cache.check) return replay(self, *before);

  const std::size_t index = self.tree.regions.size();
  {
    const OpenRegion open(self, id, options, version, site);
    body();
  }
  if (before == nullptr) return;
  Region& region = self.tree.regions[index];
  region.painted = before->painted;
  if (!same_meaning(self.tree, self.tree.nodes[region.node], self.shown,
                    self.shown.nodes[before->node])) {
    ui.diagnose(detail::stale_region_message, site);
  }
}

}  // namespace zui
