#include "platform/linux/atk_peer.hpp"

namespace zui::detail {
namespace {

bool is_any(Role role, std::initializer_list<Role> roles) {
  return std::ranges::count(roles, role) != 0;
}

AtkRole plain_role(Role role) {
  switch (role) {
    case Role::None:
    case Role::Group:
    case Role::Panel: break;
    case Role::Window: return ATK_ROLE_FRAME;
    case Role::Toolbar: return ATK_ROLE_TOOL_BAR;
    case Role::StatusBar: return ATK_ROLE_STATUSBAR;
    case Role::Dialog: return ATK_ROLE_DIALOG;
    case Role::Alert: return ATK_ROLE_NOTIFICATION;
    case Role::Tooltip: return ATK_ROLE_TOOL_TIP;
    case Role::Label: return ATK_ROLE_LABEL;
    case Role::Heading: return ATK_ROLE_HEADING;
    case Role::Image: return ATK_ROLE_IMAGE;
    case Role::Link: return ATK_ROLE_LINK;
    case Role::ProgressBar: return ATK_ROLE_PROGRESS_BAR;
    case Role::Plot: return ATK_ROLE_CHART;
    case Role::Canvas: return ATK_ROLE_CANVAS;
    case Role::Viewport: return ATK_ROLE_DRAWING_AREA;
    case Role::Button:
    case Role::ColorField: return ATK_ROLE_PUSH_BUTTON;
    case Role::Checkbox: return ATK_ROLE_CHECK_BOX;
    case Role::Toggle:
    case Role::Section: return ATK_ROLE_TOGGLE_BUTTON;
    case Role::Radio: return ATK_ROLE_RADIO_BUTTON;
    case Role::Slider: return ATK_ROLE_SLIDER;
    case Role::NumberField: return ATK_ROLE_SPIN_BUTTON;
    case Role::TextField: return ATK_ROLE_ENTRY;
    case Role::Combo: return ATK_ROLE_COMBO_BOX;
    case Role::MenuBar: return ATK_ROLE_MENU_BAR;
    case Role::Menu: return ATK_ROLE_MENU;
    case Role::MenuItem: return ATK_ROLE_MENU_ITEM;
    case Role::TabList: return ATK_ROLE_PAGE_TAB_LIST;
    case Role::Tab: return ATK_ROLE_PAGE_TAB;
    case Role::Splitter: return ATK_ROLE_SPLIT_PANE;
    case Role::ScrollArea: return ATK_ROLE_SCROLL_PANE;
    case Role::ScrollBar: return ATK_ROLE_SCROLL_BAR;
    case Role::List: return ATK_ROLE_LIST_BOX;
    case Role::ListItem: return ATK_ROLE_LIST_ITEM;
    case Role::Tree: return ATK_ROLE_TREE;
    case Role::TreeItem: return ATK_ROLE_TREE_ITEM;
    case Role::Table: return ATK_ROLE_TABLE;
    case Role::ColumnHeader: return ATK_ROLE_COLUMN_HEADER;
    case Role::Row: return ATK_ROLE_TABLE_ROW;
    case Role::Cell: return ATK_ROLE_TABLE_CELL;
  }
  return ATK_ROLE_PANEL;
}

bool is_field(Role role) { return is_any(role, {Role::TextField, Role::NumberField}); }

bool is_prose(Role role) { return is_any(role, {Role::Label, Role::Heading, Role::Cell}); }

}  // namespace

AtkRole role_of(const SemanticNode& node, bool in_partial_list) {
  if (node.secret) return ATK_ROLE_PASSWORD_TEXT;
  if (node.checked && node.role == Role::Button) return ATK_ROLE_TOGGLE_BUTTON;
  if (node.checked && node.role == Role::MenuItem) return ATK_ROLE_CHECK_MENU_ITEM;
  if (node.details.multiline) return ATK_ROLE_TEXT;
  // Orca would give the number of a list's items in view as its size. It does not count rows.
  if (node.role == Role::ListItem && in_partial_list) return ATK_ROLE_TABLE_ROW;
  return plain_role(node.role);
}

StateBits states_of(const SemanticNode& node) {
  const SemanticDetails& details = node.details;
  const bool mixed = node.value == "mixed" && node.role != Role::TextField;
  StateBits states;
  states[ATK_STATE_ENABLED] = states[ATK_STATE_SENSITIVE] = !node.disabled;
  states[ATK_STATE_VISIBLE] = true;
  states[ATK_STATE_SHOWING] = !node.visible.empty();
  states[ATK_STATE_FOCUSABLE] = node.focusable || details.current;
  states[ATK_STATE_CHECKABLE] = node.checked.has_value();
  states[ATK_STATE_CHECKED] = node.checked.value_or(false) && !mixed;
  states[ATK_STATE_INDETERMINATE] = mixed || (node.role == Role::ProgressBar && !details.range);
  states[ATK_STATE_SELECTABLE] = node.selected.has_value();
  states[ATK_STATE_SELECTED] = node.selected.value_or(false);
  states[ATK_STATE_EXPANDABLE] = node.expanded.has_value();
  states[ATK_STATE_EXPANDED] = node.expanded.value_or(false);
  states[ATK_STATE_HAS_POPUP] = is_any(node.role, {Role::Combo, Role::ColorField});
  // Orca announces any other dialog as one that the user has left.
  states[ATK_STATE_ACTIVE] = states[ATK_STATE_MODAL] = node.role == Role::Dialog;
  states[ATK_STATE_READ_ONLY] = details.read_only;
  if (is_field(node.role)) {
    states[ATK_STATE_EDITABLE] = !details.read_only && !node.disabled;
    states[ATK_STATE_SELECTABLE_TEXT] = true;
    states[details.multiline ? ATK_STATE_MULTI_LINE : ATK_STATE_SINGLE_LINE] = true;
  }
  return states;
}

Interfaces interfaces_of(const SemanticNode& node) {
  const Role role = node.role;
  const bool ranged = node.details.range.has_value();
  const bool chooser = is_any(role, {Role::List, Role::Tree, Role::Table, Role::TabList});
  const bool surface = is_any(role, {Role::ScrollArea, Role::Canvas, Role::Viewport, Role::Plot,
                                     Role::Panel, Role::Dialog, Role::Menu, Role::Slider});
  return {.action = node.interactive && !ranged && !chooser && !surface && !is_field(role),
          .value = ranged,
          .text = is_field(role) || is_prose(role) || is_any(role, {Role::Slider, Role::Combo}),
          .editable = is_field(role) && !node.details.read_only,
          .selection = chooser};
}

std::string_view text_of(const SemanticNode& node) {
  if (!interfaces_of(node).text) return {};
  return is_prose(node.role) && node.value.empty() ? node.name : node.value;
}

}  // namespace zui::detail
