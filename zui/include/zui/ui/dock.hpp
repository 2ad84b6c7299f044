#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/dock_layout.hpp>
#include <zui/ui/keys.hpp>

namespace zui {

/// What a dock space shows for one name of its layout.
struct DockPanel {
  /// Identifies the panel, in saved layouts too.
  std::string_view name;
  /// Declares the content, in a column that fills the panel. It runs only while the panel is shown;
  /// the state of its widgets is kept while the panel is moved, covered or closed.
  FunctionRef<void()> body;
  /// What the tab says. Empty means the name.
  std::string_view title{};
  Icon icon = Icon::None;
  bool closable = true;
  /// For the command "Show <title>", which opens the panel and focuses its tab.
  Chord shortcut{};
};

/// Fills the parent with `panels`, arranged as `layout` says, and lets the user rearrange them.
/// A panel that the layout lacks is added to it; names that `panels` lacks are kept and take no
/// room. The window's size never changes the layout. Returns whether the layout changed.
///
///     dock_space(ui, layout, {{"Outliner", [&] { outliner(ui); }},
///                             {"Scene", [&] { scene(ui); }}});
bool dock_space(Ui& ui, DockLayout& layout, std::span<const DockPanel> panels,
                CallSite site = CallSite::current());

inline bool dock_space(Ui& ui, DockLayout& layout, std::initializer_list<DockPanel> panels,
                       CallSite site = CallSite::current()) {
  return dock_space(ui, layout, std::span(panels), site);
}

/// The name of the panel whose body is running, so that one body can serve many; or empty.
std::string_view current_panel(Ui& ui);

}  // namespace zui
