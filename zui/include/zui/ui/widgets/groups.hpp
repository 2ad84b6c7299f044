#pragma once

#include <string_view>

#include <zui/ui/box.hpp>

namespace zui {

/// Options for toolbar().
struct ToolbarOptions {
  BoxKey key{};           ///< Identity among siblings. Default: from the call site.
  Size width{};           ///< Default: fits the content.
  Size height{};          ///< Default: fits the content.
  Flow flow = Flow::Row;  ///< Row, Wrap or Column.
  Insets padding{};       ///< Space around the controls. Default: none.
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// Groups controls into one tab stop. The arrow keys, Home and End move among them, and Tab returns
/// to the one that it left. A text field keeps those keys, so put it last or outside the toolbar.
///
///     toolbar(ui, "Tools", {}, [&] { command_button(ui, "Undo"); command_button(ui, "Redo"); });
void toolbar(Ui& ui, std::string_view name, const ToolbarOptions& options, FunctionRef<void()> body,
             CallSite site = CallSite::current());
inline void toolbar(Ui& ui, std::string_view name, FunctionRef<void()> body,
                    CallSite site = CallSite::current()) {
  toolbar(ui, name, {}, body, site);
}

/// Options for property_grid().
struct PropertyGridOptions {
  BoxKey key{};           ///< Identity among siblings. Default: from the call site.
  Size width = grow();    ///< Default: fills the available width.
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// A column of fields and property() rows whose labels line up. The label column fits the longest
/// label, up to half the grid. The user can drag its edge, or double-click the edge to fit it
/// again. Put retained() around the grid: inside it, cached rows would keep an old label width.
///
///     property_grid(ui, "Object", {}, [&] { vector_field(ui, "Position", xyz); });
void property_grid(Ui& ui, std::string_view name, const PropertyGridOptions& options,
                   FunctionRef<void()> body, CallSite site = CallSite::current());
inline void property_grid(Ui& ui, std::string_view name, FunctionRef<void()> body,
                          CallSite site = CallSite::current()) {
  property_grid(ui, name, {}, body, site);
}

}  // namespace zui
