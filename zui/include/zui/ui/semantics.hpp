#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/owned_text.hpp>
#include <zui/ui/keys.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

// clang-format off
/// The kind of control that a box is, as in ARIA.
enum class Role : std::uint8_t {
  None, Window, Group, Panel, Toolbar, StatusBar, Dialog, Alert, Tooltip,
  Label, Heading, Image, Link, ProgressBar, Plot, Canvas, Viewport,
  Button, Checkbox, Toggle, Radio, Slider, NumberField, TextField, Combo, ColorField,
  MenuBar, Menu, MenuItem, TabList, Tab, Section, Splitter, ScrollArea, ScrollBar,
  List, ListItem, Tree, TreeItem, Table, ColumnHeader, Row, Cell,
};
// clang-format on

/// Returns the role's name in scripts, such as "button" or "number-field".
std::string_view to_string(Role role);

/// Describes a box to screen readers, tests and scripts.
struct Semantics {
  Role role = Role::Group;         ///< The kind of control.
  OwnedText name{};                ///< The accessible name, by which tests find the box.
  OwnedText value{};               ///< The value as text, such as "70%".
  std::optional<bool> checked{};   ///< Default: the box cannot be checked.
  std::optional<bool> selected{};  ///< Default: the box cannot be selected.
  std::optional<bool> expanded{};  ///< Default: the box cannot be expanded.
};

/// Adds the current box to the semantic (accessibility) tree. The text is copied.
///
///     semantics(ui, {.role = Role::Slider, .name = "Gain", .value = "70%"});
void semantics(Ui& ui, const Semantics& described);

/// The value and limits of a control such as a slider.
struct NumberRange {
  double value = 0;  ///< The current value.
  double min = 0;    ///< The lowest value.
  double max = 1;    ///< The highest value.
  double step = 0;   ///< The size of one step. Default (0): continuous.

  friend bool operator==(const NumberRange&, const NumberRange&) = default;
};

/// A selection, as byte offsets into a node's value. They are equal when nothing is selected.
struct TextSelection {
  std::size_t anchor = 0;  ///< The end at which the selection began.
  std::size_t caret = 0;   ///< The end that moves.

  friend bool operator==(TextSelection, TextSelection) = default;
};

/// Further semantics, which only some controls have.
struct SemanticDetails {
  std::optional<NumberRange> range{};        ///< For controls that hold a number.
  std::optional<TextSelection> selection{};  ///< For controls that hold text.
  bool multiline = false;                    ///< The text may have several lines.
  bool read_only = false;                    ///< The user cannot change the value.
  bool current = false;    ///< The keyboard cursor is here, as on one row of a focused list.
  Key letter = Key::None;  ///< The key that chooses a menu's item, or with Alt opens a menu.
  Chord shortcut{};        ///< The shortcut that does what a click does.
  int level = 0;           ///< A tree item's depth, counted from 1. Default (0): not in a tree.
  /// A row's place among its siblings, counted from 1, for lists that declare only the rows in
  /// view.
  std::int64_t position = 0;
  std::int64_t siblings = 0;  ///< How many rows `position` counts through, with this one.
};

/// Sets the current box's details. To save time, a widget may skip this unless Ui::assisted().
void semantic_details(Ui& ui, const SemanticDetails& details);

/// One node of the semantic tree, as last shown. Boxes without semantics are left out.
struct SemanticNode {
  Id id = Id::None;                ///< The box's ID.
  Role role = Role::None;          ///< From Semantics::role.
  std::string name{};              ///< From Semantics::name.
  std::string value{};             ///< From Semantics::value.
  Rect rect{};                     ///< In logical window pixels.
  Rect visible{};                  ///< The part of `rect` that is not clipped away.
  bool interactive = false;        ///< The node takes input, including a Click ActionEvent.
  bool focusable = false;          ///< The node takes the focus, including by a Focus ActionEvent.
  bool has_shortcut = false;       ///< From Interaction::has_shortcut.
  bool focused = false;            ///< The node has the keyboard focus.
  bool disabled = false;           ///< The box or one of its ancestors is disabled.
  std::optional<bool> checked{};   ///< From Semantics::checked.
  std::optional<bool> selected{};  ///< From Semantics::selected.
  std::optional<bool> expanded{};  ///< From Semantics::expanded.
  std::vector<SemanticNode> children{};  ///< The nearest descendants that have semantics.
  SemanticDetails details{};             ///< From semantic_details().
  bool secret = false;  ///< The node takes a password, and `value` has a bullet for each character.
};

}  // namespace zui
