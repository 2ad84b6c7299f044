#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

struct Tab {
  std::string_view title;
  /// Declares the page. It runs only while the tab is in front; its widgets' state is kept.
  FunctionRef<void()> body;
  Icon icon = Icon::None;
  bool disabled = false;
  /// For tabs that come, go or move. Without one, a page's state goes with its position.
  BoxKey key{};
};

struct TabsOptions {
  BoxKey key{};
  Size width = grow();
  Size height{};
  /// Of the page.
  float gap = 8;
  Insets padding = 12;
  bool disabled = false;
};

/// A strip of tabs over the page of the `active` one; an index past the end shows the last. The
/// arrow keys switch, and so do Ctrl+PageUp and Ctrl+PageDown from within a page.
Response tabs(Ui& ui, std::string_view name, std::size_t& active, const TabsOptions& options,
              std::span<const Tab> pages, CallSite site = CallSite::current());

inline Response tabs(Ui& ui, std::string_view name, std::size_t& active, const TabsOptions& options,
                     std::initializer_list<Tab> pages, CallSite site = CallSite::current()) {
  return tabs(ui, name, active, options, std::span(pages), site);
}

}  // namespace zui
