#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// One page of tabs().
struct Tab {
  OwnedText title{};  ///< The tab's text.
  /// Declares the page. It runs only while the tab is in front. Hidden widgets keep their state.
  OwnedFunction<void()> body{};
  Icon icon = Icon::None;  ///< Shown before the text.
  bool disabled = false;   ///< The user cannot switch to this tab.
  /// Identifies a tab that can move. Default: a page's state belongs to its position.
  BoxKey key{};
  bool unsaved = false;  ///< Marks the tab with a dot, and gives it the value "unsaved changes".
};

/// Options for tabs().
struct TabsOptions {
  BoxKey key{};                 ///< Identity among siblings. Default: from the call site.
  Size width = grow();          ///< Default: fills the available width.
  Size height{};                ///< Default: fits the content.
  float gap = from_theme;       ///< Space between a page's children. Default: Theme::gap.
  Insets padding = from_theme;  ///< Space around a page's content. Default: Theme::panel_padding.
  bool disabled = false;        ///< Dims the widget and blocks its input.
};

/// A strip of tabs over the page with the index `active`. An index past the end shows the last
/// page. The arrow keys switch tabs, and so do Ctrl+PageUp and Ctrl+PageDown from inside a page.
///
///     tabs(ui, "Settings", choice, {}, {{"View", [&] { toggle(ui, "Grid", visible); }},
///                                       {"Motion", [&] { slider(ui, "Speed", speed); }}});
Response tabs(Ui& ui, std::string_view name, std::size_t& active, const TabsOptions& options,
              std::span<const Tab> pages, CallSite site = CallSite::current());

inline Response tabs(Ui& ui, std::string_view name, std::size_t& active, const TabsOptions& options,
                     std::initializer_list<Tab> pages, CallSite site = CallSite::current()) {
  return tabs(ui, name, active, options, std::span(pages), site);
}

inline Response tabs(Ui& ui, std::string_view name, std::size_t& active, std::span<const Tab> pages,
                     CallSite site = CallSite::current()) {
  return tabs(ui, name, active, {}, pages, site);
}
inline Response tabs(Ui& ui, std::string_view name, std::size_t& active,
                     std::initializer_list<Tab> pages, CallSite site = CallSite::current()) {
  return tabs(ui, name, active, {}, std::span(pages), site);
}

}  // namespace zui
