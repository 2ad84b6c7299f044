#pragma once

#include <string_view>

#include <zui/ui/box.hpp>

namespace zui {

struct ToolbarOptions {
  BoxKey key{};
  Size width{};
  Size height{};
  /// Row, Wrap or Column.
  Flow flow = Flow::Row;
  Insets padding{};
  bool disabled = false;
};

/// Controls that together are one tab stop. The arrow keys, Home and End move among them, and Tab
/// comes back to the one that it left. A text field keeps those keys, so put it last or outside.
void toolbar(Ui& ui, std::string_view name, const ToolbarOptions& options, FunctionRef<void()> body,
             CallSite site = CallSite::current());

struct PropertyGridOptions {
  BoxKey key{};
  Size width = grow();
  bool disabled = false;
};

/// A column of fields and property() rows that share one label column. That fits the longest label,
/// up to half the grid, until the user drags its edge; a double-click there fits it again.
///
/// Put retained() round the grid rather than inside it, where a replay would keep an old width.
void property_grid(Ui& ui, std::string_view name, const PropertyGridOptions& options,
                   FunctionRef<void()> body, CallSite site = CallSite::current());

}  // namespace zui
