#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui::detail {

struct TabLabel {
  std::string_view title{};
  Icon icon = Icon::None;
  BoxKey key{};
  bool closable = false;
  bool disabled = false;
  bool unsaved = false;
};

struct StripOptions {
  std::string_view name{};
  std::size_t active = 0;
  /// Moves the focus to the active tab.
  bool focus = false;
  /// The user is working in the strip's page, so its tab has the accent.
  bool accent = false;
  /// Otherwise the close button shows only under the pointer.
  bool always_show_close = false;
  /// Whether an outline will be drawn over the strip's top edge.
  bool outlined = false;
};

/// What the user asked of a strip in this pass.
struct StripRequest {
  std::optional<std::size_t> activate{};
  /// The tab to activate is only one that a drag has rested on.
  bool by_drag = false;
  std::optional<std::size_t> close{};
};

float strip_height(const Theme& theme);

/// The enabled tab that follows or precedes `from`, wrapping round; `from` if there is no other.
std::size_t neighbour_tab(std::span<const TabLabel> tabs, std::size_t from, bool forward);

/// A row of tabs, which scrolls and offers a list when they do not fit. `within_tab` runs with each
/// tab as the current box. The room after the tabs takes no input.
StripRequest tab_strip(Ui& ui, std::span<const TabLabel> tabs, const StripOptions& options,
                       FunctionRef<void(std::size_t, const Response&)> within_tab);

}  // namespace zui::detail
