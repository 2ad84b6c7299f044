// Which of a panel's content keeps away from its edge.

#include <optional>

#include "dock/space.hpp"
#include "frame/core.hpp"
#include "tree/box_kinds.hpp"

namespace zui::detail {
namespace {

bool fills(const Size& size, float room) {
  return size.rule == Size::Rule::Grow || (size.rule == Size::Rule::Percent && size.value >= 100) ||
         (size.rule == Size::Rule::Fixed && size.value >= room);
}

/// A box that is made to reach from edge to edge, and spaces its own content.
bool is_surface(const Node& node) {
  return node.role == Role::None || node.role == Role::Group ? node.look.background.a != 0
                                                             : !is_control(node);
}

/// Whether the first thing that shows within `node` is a widget with no padding around it. Nothing
/// if it shows no widget, as with a spacer or a popup.
std::optional<bool> is_bare(const Node& node, const Node& panel) {
  if (node.has(Flag::Floats | Flag::Hidden)) return std::nullopt;
  const bool plain = node.role == Role::None && !node.has(Flag::Text | Flag::Interactive);
  if (plain && node.span == 1 && !node.has(Flag::Paints)) return std::nullopt;
  if (node.parent() == &panel && fills(node.height, panel.height.value)) return false;
  // A caption's padding is only the room for the field's label.
  if (is_control(node) || node.has(Flag::Caption)) return true;
  const bool wide = fills(node.width, panel.width.value);
  if (node.padding != Insets{} && (wide || node.role != Role::Group)) return false;
  if (node.role == Role::Toolbar || node.role == Role::MenuBar) return false;
  if (wide && is_surface(node)) return false;
  for (const Node* child = &node + 1; node.contains(child); child += child->span) {
    if (const std::optional<bool> bare = is_bare(*child, panel)) return bare;
  }
  return plain && !node.has(Flag::Paints) ? std::nullopt
                                          : std::optional(!wide || node.has(Flag::Text));
}

}  // namespace

void pad_bare_widgets(Ui& ui) {
  Node& panel = core(ui).current();
  panel.span = static_cast<std::uint32_t>(core(ui).tree.nodes.end() - &panel);
  std::optional<bool> first;
  bool last = false;
  bool any = false;
  bool bleeds = false;
  for_each_child(panel, [&](Node& child) {
    const std::optional<bool> bare = is_bare(child, panel);
    if (!bare) return;
    if (!first) first = bare;
    last = *bare;
    any = any || last;
    bleeds = bleeds || !last;
    child.set(Flag::Bleeds, !last && !panel.has(Flag::ScrollsX));
  });
  if (!any) return;
  const float padding = ui.theme().panel_padding;
  panel.padding = {padding, *first ? padding : 0, padding, last ? padding : 0};
  // Layout looks for boxes that bleed where it looks for those that float.
  panel.set(Flag::HasFloats, bleeds);
}

}  // namespace zui::detail
