#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/dock_layout.hpp>
#include <zui/ui/keys.hpp>

namespace zui {

/// One panel of a dock_space().
struct DockPanel {
  OwnedText name{};  ///< Identifies the panel, also in saved layouts.
  /// Declares the content, in a column that fills the panel. It runs only while the panel is shown.
  /// Its widgets keep their state while the panel is moved, covered or closed. Those that neither
  /// fill the panel nor have padding of their own get Theme::panel_padding.
  OwnedFunction<void()> body{};
  OwnedText title{};       ///< The tab's text. Default: the name.
  Icon icon = Icon::None;  ///< Shown on the tab.
  bool closable = true;    ///< Whether the user can close the panel.
  /// Runs the command `Show <title>`, which opens the panel and focuses its tab. Default: none.
  Chord shortcut{};
  bool unsaved = false;  ///< Marks the tab with a dot, and gives it the value "unsaved changes".
};

/// Fills the parent with `panels`, arranged as `layout` says, and lets the user rearrange them.
/// Panels that `layout` lacks are added to it. Names in `layout` that have no panel are kept and
/// take no space. Resizing the window never changes `layout`. Returns whether `layout` changed.
///
///     dock_space(ui, dock, {{"Outliner", [&] { label(ui, "Crate"); }},
///                           {"Notes", [&] { text_area(ui, "Notes", notes); }}});
bool dock_space(Ui& ui, DockLayout& layout, std::span<const DockPanel> panels,
                CallSite site = CallSite::current());

inline bool dock_space(Ui& ui, DockLayout& layout, std::initializer_list<DockPanel> panels,
                       CallSite site = CallSite::current()) {
  return dock_space(ui, layout, std::span(panels), site);
}

/// Returns the name of the panel whose body is running, or an empty string outside any panel.
std::string_view current_panel(Ui& ui);

}  // namespace zui
