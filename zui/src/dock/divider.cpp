#include <algorithm>
#include <cmath>
#include <string>

#include <zui/ui/semantics.hpp>

#include "dock/layout.hpp"
#include "dock/space.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

constexpr float key_step = 16;

/// The node of `edited` that is where `wanted` is in `shown`, while the two have the same shape.
DockNode* counterpart(DockNode& edited, const DockNode& shown, const DockNode* wanted) {
  if (edited.children.size() != shown.children.size()) return nullptr;
  if (&shown == wanted) return &edited;
  for (std::size_t index = 0; index < shown.children.size(); ++index) {
    if (auto* found = counterpart(edited.children[index], shown.children[index], wanted)) {
      return found;
    }
  }
  return nullptr;
}

// The other children are held at the lengths they show, so only this divider moves. The weights
// keep their sum, so a closed neighbour comes back in proportion.
void resize(DockNode& split, std::span<const Share> shares, std::size_t before, float length) {
  const Share& first = shares[before];
  const Share& second = shares[before + 1];
  const float by =
      std::clamp(std::round(length) - first.length, std::min(0.0F, first.least - first.length),
                 std::max(0.0F, second.length - second.least));
  if (by == 0) return;
  const auto length_of = [&](const Share& share) {
    return share.length + (&share == &first ? by : 0) - (&share == &second ? by : 0);
  };
  float weights = 0;
  float grown = 0;
  for (const Share& share : shares) {
    if (is_fixed(split.children[share.child])) continue;
    weights += split.children[share.child].length.value;
    grown += length_of(share);
  }
  for (const Share& share : shares) {
    DockNode& child = split.children[share.child];
    const Size resized =
        is_fixed(child) ? length_of(share) : grow(weights * (length_of(share) / grown));
    child.length = resized.at_least(child.length.min);
  }
}

void operate(const Space& space, const Divider& divider, const Response& response) {
  Ui& ui = space.ui;
  DockNode* split = counterpart(space.layout.root, space.kept.shown.root, divider.split);
  if (split == nullptr) return;
  const bool in_row = split->flow == Flow::Row;
  const auto shares =
      std::span(space.arranged.shares).subspan(divider.shares.first, divider.shares.count);
  const float length = shares[divider.before].length;
  DividerDrag& drag = space.kept.divider_drag;
  if (response.pressed) {
    drag = {response.id, static_cast<std::size_t>(&divider - space.arranged.dividers.data()),
            length};
    for (const DockNode& child : split->children) drag.sizes_before.push_back(child.length);
  }
  if (response.interrupted && drag.sizes_before.size() == split->children.size()) {
    for (std::size_t index = 0; index < split->children.size(); ++index) {
      split->children[index].length = drag.sizes_before[index];
    }
  }
  if (response.held) return;
  if (take_key(ui, in_row ? Key::Right : Key::Down)) {
    resize(*split, shares, divider.before, length + key_step);
  } else if (take_key(ui, in_row ? Key::Left : Key::Up)) {
    resize(*split, shares, divider.before, length - key_step);
  }
}

}  // namespace

bool follow_divider_drag(Ui& ui, DockLayout& layout, const SpaceState& kept) {
  const DividerDrag& drag = kept.divider_drag;
  const Arrangement& arranged = kept.arrangement;
  const PointerInput pointer = pointer_input_of(ui, drag.box);
  if (pointer.path.empty() || pointer.button != PointerButton::Left) return false;
  if (drag.index >= arranged.dividers.size()) return false;
  const Divider& divider = arranged.dividers[drag.index];
  DockNode* split = counterpart(layout.root, kept.shown.root, divider.split);
  if (split == nullptr) return false;
  const Vec2 travel = (pointer.position - pointer.press_position).as<float>();
  resize(*split, std::span(arranged.shares).subspan(divider.shares.first, divider.shares.count),
         divider.before, drag.length_before + (split->flow == Flow::Row ? travel.x : travel.y));
  return layout != kept.shown;
}

void show_divider(const Space& space, const Divider& divider) {
  Ui& ui = space.ui;
  const bool in_row = divider.split->flow == Flow::Row;
  box_at(ui, divider.rect, {}, [&] {
    const Response response = interact(ui, {.focusable = true,
                                            .keys_click = false,
                                            .cursor = in_row ? Cursor::ResizeX : Cursor::ResizeY});
    if (response.focused || response.held || response.released || response.interrupted) {
      operate(space, divider, response);
    }
    if (response.held || response.hovered) {
      const Color color = ui.theme().focus_ring.faded(response.held ? 1 : 0.5F);
      set_look(ui, {.background = color, .radius = 2});
    }
    const DockPanel& neighbour = space.arranged.front(space.arranged.groups[divider.group]);
    std::string& name = space.kept.scratch;
    name.assign(in_row ? "Divider right of " : "Divider below ").append(title_of(neighbour));
    const float length = space.arranged.shares[divider.shares.first + divider.before].length;
    const std::string value = std::to_string(std::lround(length));
    semantics(ui, {.role = Role::Splitter, .name = name, .value = value});
  });
}

}  // namespace zui::detail
