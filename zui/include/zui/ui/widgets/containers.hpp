#pragma once

#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

struct ScrollOptions {
  BoxKey key{};
  Size width = grow();
  Size height = grow();
  float gap = 0;
  Insets padding{};
  /// Whether it scrolls sideways too, rather than squeezing its content.
  bool horizontal = false;
};

/// A column that scrolls by the wheel and its bars, and follows the keyboard focus.
///
/// Page Up and Page Down scroll it while the focus is within it. If it overflows and holds no tab
/// stop, it is one, and takes the arrows, Home and End too.
void scroll_area(Ui& ui, std::string_view name, const ScrollOptions& options,
                 FunctionRef<void()> body, CallSite site = CallSite::current());

/// How far one notch of the wheel scrolls.
float wheel_step(const Theme& theme);

/// A bar over the right edge of the current box, or with Flow::Row, its bottom edge. `position`
/// runs from 0 to 1, and `visible` is the part of the content in view; at 1 or more there is no
/// bar. Returns whether it changed `position`.
bool scroll_bar(Ui& ui, Flow flow, double& position, double visible,
                CallSite site = CallSite::current());

struct SplitOptions {
  BoxKey key{};
  /// Row puts the panes side by side, and Column one above the other.
  Flow flow = Flow::Row;
  /// Whether `length` is that of the second pane. The other one takes the rest.
  bool size_second = false;
  float min_first = 120;
  float min_second = 120;
};

/// Two panes that fill the parent, with a divider that is dragged or moved by the arrow keys. A
/// small window squeezes the panes without changing `length`.
Response split(Ui& ui, std::string_view name, float& length, const SplitOptions& options,
               FunctionRef<void()> first, FunctionRef<void()> second,
               CallSite site = CallSite::current());

struct SectionOptions {
  BoxKey key{};
  bool starts_open = true;
};

/// A heading that opens and closes the column under it.
void section(Ui& ui, std::string_view title, const SectionOptions& options,
             FunctionRef<void()> body, CallSite site = CallSite::current());

}  // namespace zui
