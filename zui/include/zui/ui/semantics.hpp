#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/ui/ui.hpp>

namespace zui {

// clang-format off
enum class Role : std::uint8_t {
  None, Window, Group, Panel, Toolbar, StatusBar, Dialog, Alert, Tooltip,
  Label, Heading, Image, Link, ProgressBar, Plot, Canvas, Viewport,
  Button, Checkbox, Toggle, Radio, Slider, NumberField, TextField, Combo, ColorField,
  MenuBar, Menu, MenuItem, TabList, Tab, Section, Splitter, ScrollArea, ScrollBar,
  List, ListItem, Tree, TreeItem, Table, ColumnHeader, Row, Cell,
};
// clang-format on

/// "button", "number-field" and so on.
std::string_view to_string(Role role);

/// What a box is to a test, a script or a screen reader.
struct Semantics {
  Role role = Role::Group;
  std::string_view name{};
  std::string_view value{};
  std::optional<bool> checked{};
  std::optional<bool> selected{};
  std::optional<bool> expanded{};
};

/// Puts the current box into the semantic tree. The text is copied.
void semantics(Ui& ui, const Semantics& described);

/// A number and its limits. A `step` of zero means any amount.
struct NumberRange {
  double value = 0;
  double min = 0;
  double max = 1;
  double step = 0;

  friend bool operator==(const NumberRange&, const NumberRange&) = default;
};

/// Byte offsets into a node's value. They are equal when nothing is selected.
struct TextSelection {
  std::size_t anchor = 0;
  std::size_t caret = 0;

  friend bool operator==(TextSelection, TextSelection) = default;
};

/// What only a few kinds of box have to add to their Semantics.
struct SemanticDetails {
  std::optional<NumberRange> range{};
  std::optional<TextSelection> selection{};
  bool multiline = false;
  bool read_only = false;
  /// It has the keyboard's cursor, as a row has while its list has the focus.
  bool current = false;
};

/// Replaces the current box's details. A widget that comes by the thousand can leave them out
/// unless Ui::assisted().
void semantic_details(Ui& ui, const SemanticDetails& details);

/// One node of the semantic tree, as last shown. Boxes without semantics are left out.
struct SemanticNode {
  Id id = Id::None;
  Role role = Role::None;
  std::string name{};
  std::string value{};
  Rect rect{};
  /// What clipping leaves of `rect`.
  Rect visible{};
  /// Which ActionEvents it takes: Click when `interactive`, and Focus when `focusable`.
  bool interactive = false;
  bool focusable = false;
  /// From Interaction::has_shortcut.
  bool has_shortcut = false;
  bool focused = false;
  bool disabled = false;
  std::optional<bool> checked{};
  std::optional<bool> selected{};
  std::optional<bool> expanded{};
  std::vector<SemanticNode> children{};
  SemanticDetails details{};
  /// It takes a password, and `value` is a bullet for each character.
  bool secret = false;
};

}  // namespace zui
