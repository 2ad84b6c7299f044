#pragma once

// What a box is to its user, as far as its role and its flags tell.

#include <algorithm>
#include <span>

#include "tree/node.hpp"

namespace zui::detail {

/// One widget, whose children are its parts.
inline bool is_control(const Node& node) {
  switch (node.role) {
    case Role::Label:
    case Role::Heading:
    case Role::Image:
    case Role::Link:
    case Role::ProgressBar:
    case Role::Plot:
    case Role::Button:
    case Role::Checkbox:
    case Role::Toggle:
    case Role::Radio:
    case Role::Slider:
    case Role::NumberField:
    case Role::TextField:
    case Role::Combo:
    case Role::ColorField:
    case Role::MenuItem:
    case Role::Tab:
    case Role::Section:
    case Role::Splitter:
    case Role::ScrollBar:
    case Role::ColumnHeader: return true;
    default: return false;
  }
}

/// A box that takes input as a whole and may also hold widgets, such as a list's row or a card.
inline bool is_item(const Node& node) {
  switch (node.role) {
    case Role::None:
    case Role::Group:
    case Role::ListItem:
    case Role::TreeItem:
    case Role::Row:
    case Role::Cell: return node.has(Flag::Interactive);
    default: return false;
  }
}

/// Whether a closed box, or anything within it, takes input.
inline bool contains_input(const Node& node) {
  return std::ranges::any_of(std::span(&node, node.span),
                             [](const Node& part) { return part.has(Flag::Interactive); });
}

}  // namespace zui::detail
