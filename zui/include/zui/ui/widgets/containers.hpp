#pragma once

#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// Options for scroll_area().
struct ScrollOptions {
  BoxKey key{};             ///< Identity among siblings. Default: from the call site.
  Size width = grow();      ///< Default: fills the available width.
  Size height = grow();     ///< Default: fills the available height.
  float gap = 0;            ///< Space between the children, in logical pixels.
  Insets padding{};         ///< Space around the content. Default: none.
  bool horizontal = false;  ///< Scrolls wide content sideways, instead of squeezing it.
};

/// A column that scrolls by the wheel and its scroll bars, and keeps the keyboard focus in view.
/// Page Up and Page Down scroll it while the focus is inside. If it overflows and contains no tab
/// stop, it becomes one, and also takes the arrows, Home and End.
///
///     scroll_area(ui, "Details", {.gap = 8}, [&] { text_field(ui, "Name", name); });
void scroll_area(Ui& ui, std::string_view name, const ScrollOptions& options,
                 FunctionRef<void()> body, CallSite site = CallSite::current());
inline void scroll_area(Ui& ui, std::string_view name, FunctionRef<void()> body,
                        CallSite site = CallSite::current()) {
  scroll_area(ui, name, {}, body, site);
}

/// Returns how far one notch of the wheel scrolls, in logical pixels.
float wheel_step(const Theme& theme);

/// A scroll bar over the current box's right edge, or its bottom edge with Flow::Row. `position`
/// runs from 0 to 1. `visible` is the fraction of the content in view; at 1 or more, no bar is
/// shown. Returns whether `position` changed.
///
///     double position = 0;  // Keep this between frames.
///     scroll_bar(ui, Flow::Column, position, 0.25);
bool scroll_bar(Ui& ui, Flow flow, double& position, double visible,
                CallSite site = CallSite::current());

/// Options for split().
struct SplitOptions {
  BoxKey key{};              ///< Identity among siblings. Default: from the call site.
  Flow flow = Flow::Row;     ///< Row puts the panes side by side; Column stacks them.
  bool size_second = false;  ///< `length` is the second pane's, instead of the first's.
  float min_first = 120;     ///< The first pane's minimum length, in logical pixels.
  float min_second = 120;    ///< The second pane's minimum length, in logical pixels.
};

/// Two panes that fill the parent, with a divider that the user drags or moves with the arrow keys.
/// One pane is `length` logical pixels long, and the other takes the rest. A small window squeezes
/// the panes without changing `length`.
///
///     split(ui, "Sidebar", width, {}, [&] { label(ui, "Files"); }, [&] { label(ui, "Preview"); });
Response split(Ui& ui, std::string_view name, float& length, const SplitOptions& options,
               FunctionRef<void()> first, FunctionRef<void()> second,
               CallSite site = CallSite::current());
inline Response split(Ui& ui, std::string_view name, float& length, FunctionRef<void()> first,
                      FunctionRef<void()> second, CallSite site = CallSite::current()) {
  return split(ui, name, length, {}, first, second, site);
}

/// Options for section().
struct SectionOptions {
  BoxKey key{};             ///< Identity among siblings. Default: from the call site.
  bool starts_open = true;  ///< Whether the section is open until the user closes it.
};

/// A collapsible heading over a column. `body` runs only while the section is open.
///
///     section(ui, "Physics", {}, [&] { slider(ui, "Speed", speed); });
void section(Ui& ui, std::string_view title, const SectionOptions& options,
             FunctionRef<void()> body, CallSite site = CallSite::current());
inline void section(Ui& ui, std::string_view title, FunctionRef<void()> body,
                    CallSite site = CallSite::current()) {
  section(ui, title, {}, body, site);
}

}  // namespace zui
