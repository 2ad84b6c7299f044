#include "lists/cell_reader.hpp"

#include <algorithm>
#include <utility>

#include <zui/ui/widgets/basic.hpp>

#include "layout/layout.hpp"
#include "tree/box_kinds.hpp"
#include "tree/number.hpp"
#include "tree/semantic_tree.hpp"

namespace zui::detail {
namespace {

/// With all boxes taken to be out of view, their text is not shaped.
constexpr Range all_nodes{0, UINT32_MAX};
constexpr std::size_t max_scratch_nodes = 512;
constexpr std::size_t max_tooltip_bytes = 2000;

bool shows_words(const Node& node) { return node.has(Flag::Text) && node.font != FontId::Icons; }

void append_shown(const Tree& tree, const Node& node, std::string& text) {
  const auto add = [&](std::string_view words) {
    if (!text.empty() && !words.empty()) text += ' ';
    text += words;
  };
  if (node.has(Flag::OwnLayer | Flag::Hidden)) return;
  if (node.checked) return add(*node.checked ? "true" : "false");
  // An empty field may show a hint, and a password must give only its bullets.
  if (node.has(Flag::Secret | Flag::TextInput) || (is_control(node) && node.value.size != 0)) {
    return add(shown_value(tree, node));
  }
  if (std::string number; shows_words(node)) add(text_of(tree, node, number));
  for_each_child(node, [&](const Node& child) { append_shown(tree, child, text); });
}

// A field scrolls its own text.
bool is_cut_off(const Tree& tree, const Node& node, float height) {
  if (node.has(Flag::OwnLayer | Flag::TextInput | Flag::Number)) return false;
  bool cut = false;
  if (shows_words(node)) {
    const Rect rect = node.rect_at();
    const Rect clip = clip_around(tree, node);
    const float width = std::min(rect.width, node.content.x * node.zoom);
    const float left =
        rect.x + (node.align_x == Align::Auto ? 0 : offset_for(node.align_x, rect.width - width));
    cut = left < clip.x - 1 || left + width > clip.right() + 1 ||
          (node.overflow == Overflow::Wrap ? node.content.y > height + 1
                                           : node.content.x > node.rect.width + text_slack);
  }
  for_each_child(node, [&](const Node& child) { cut = cut || is_cut_off(tree, child, height); });
  return cut;
}

}  // namespace

OffScreen::OffScreen(Ui& ui)
    : self_(core(ui)), zoom_(self_.current().zoom), out_of_view_(&all_nodes) {
  for (const Node* node = &self_.current(); node != nullptr; node = node->parent()) {
    ancestors_.insert(ancestors_.begin(), node->id);
  }
  swap_with_frame();
}

OffScreen::~OffScreen() { swap_with_frame(); }

void OffScreen::swap_with_frame() {
  std::swap(static_cast<TreeBuilder&>(self_), builder_);
  std::swap(self_.misuse, misuse_);
  std::swap(self_.requests, requests_);
  std::swap(self_.open_regions, open_regions_);
  std::swap(self_.out_of_view, out_of_view_);
  std::swap(self_.label_column, label_column_);
}

bool OffScreen::active(const Ui& ui) { return core(ui).out_of_view == &all_nodes; }

const Node& OffScreen::declare(BoxKey key, FunctionRef<void()> body) {
  const NodeArray& nodes = self_.tree.nodes;
  if (nodes.empty() || nodes.size() > ancestors_.size() + max_scratch_nodes) {
    self_.misuse.begin_pass();
    self_.open_root(ancestors_.front(), {});
    const BoxOptions fixed{.width = 0};
    for (const Id id : std::span(ancestors_).subspan(1)) self_.open_node(id, fixed, {}, {});
    self_.open_node(self_.id_from_key("off screen"), fixed, {}, {});
    self_.current().zoom = zoom_;
  }
  const std::size_t index = nodes.size();
  row(self_, {.key = key, .width = 0}, body);
  return nodes[index];
}

void read_cell(const Tree& tree, const Node& cell, std::string& text) {
  text = tree.bytes.view(cell.value);
  if (text.empty()) append_shown(tree, cell, text);
}

float content_width(Ui& ui, const Node& box) {
  Core& self = core(ui);
  measure_fully(self.tree, box, self.text, self.window_scale);
  return box.content.x;
}

void tooltip_if_cut_off(Ui& ui, std::size_t index, std::string_view text) {
  Core& self = core(ui);
  const Node& box = self.tree.nodes[index];
  const auto& hovered = self.router.hover_chain();
  const auto own = std::ranges::find(hovered, box.id, &NodeRef::id);
  if (own == hovered.end()) return;
  // The program has given the box, or a widget in it, a tooltip of its own.
  if (self.tooltip.best != Id::None && self.tooltip.widget >= index) return;
  const Node* shown = with_layout(self.shown, self.shown.find(*own));
  if (shown == nullptr || !is_cut_off(self.shown, *shown, shown->rect.height)) return;

  std::string& whole = state<std::string>(ui, "cut-off text");
  whole = text;
  if (text.empty()) read_cell(self.tree, box, whole);
  if (whole.size() > max_tooltip_bytes) {
    whole.resize(previous_grapheme(whole, max_tooltip_bytes));
    whole += "…";
  }
  tooltip(ui, whole, {.at_pointer = true});
}

}  // namespace zui::detail
