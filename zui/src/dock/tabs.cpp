#include <algorithm>
#include <utility>
#include <vector>

#include <zui/ui/commands.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "dock/tab_strip.hpp"
#include "frame/edit_tracker.hpp"
#include "frame/widget_support.hpp"

namespace zui {
namespace {

struct TabsState {
  std::vector<detail::TabLabel> labels{};
  bool focus_active = false;
};

BoxKey key_of(std::span<const Tab> pages, std::size_t index) {
  return pages[index].key != BoxKey{} ? pages[index].key : BoxKey(index);
}

/// Returns the tab that the user chose.
std::optional<std::size_t> strip(Ui& ui, std::string_view name, std::size_t active,
                                 std::span<const Tab> pages) {
  auto& kept = state<TabsState>(ui);
  kept.labels.clear();
  for (std::size_t index = 0; index < pages.size(); ++index) {
    const Tab& page = pages[index];
    kept.labels.push_back(
        {page.title, page.icon, key_of(pages, index), false, page.disabled, page.unsaved});
  }
  const detail::StripOptions options{.name = name,
                                     .active = active,
                                     .focus = std::exchange(kept.focus_active, false),
                                     .accent = contains_focus(ui),
                                     .outlined = true};
  std::optional<std::size_t> chosen =
      detail::tab_strip(ui, kept.labels, options, [](std::size_t, const Response&) {}).activate;
  for (const Key key : {Key::PageUp, Key::PageDown}) {
    const Command step{.shortcut = {key, {.ctrl = true}},
                       .disabled = pages.empty(),
                       .scope = CommandScope::Focus,
                       .repeats = true,
                       .fallback = true};
    if (!command(ui, step) || pointer_captured(ui)) continue;
    chosen = detail::neighbour_tab(kept.labels, active, key == Key::PageDown);
    kept.focus_active = true;
  }
  return chosen;
}

/// A page is one box, shown or hidden, so that it can be followed by its title if it has no key.
constexpr CallSite page_site = CallSite::current();

void hidden_page(Ui& ui, const Tab& tab, BoxKey key) {
  const auto body = [&] {
    if (tab.key == BoxKey{}) detail::mark_keyed_by_index(ui);
    semantics(ui, {.name = tab.title});
    detail::hide_box(ui);
  };
  box(ui, {.key = key}, body, page_site);
}

/// A page that is `leaving` runs only to end an edit, and is never painted.
void page(Ui& ui, const Tab& tab, BoxKey key, const TabsOptions& options, bool leaving) {
  const bool fits = options.height.rule == Size::Rule::Fit;
  column(
      ui,
      {.key = key,
       .width = grow(),
       .height = fits ? fit() : grow(),
       .gap = options.gap == from_theme ? ui.theme().gap : options.gap,
       .padding = options.padding == from_theme ? ui.theme().panel_padding : options.padding,
       .clip = true,
       .disabled = tab.disabled},
      [&] {
        if (tab.key == BoxKey{}) detail::mark_keyed_by_index(ui);
        if (leaving) detail::set_aside(ui);
        semantics(ui, {.role = Role::Panel, .name = tab.title});
        tab.body();
      },
      page_site);
}

// A box of its own, so that it lies over the strip.
void border(Ui& ui) {
  const Theme& theme = ui.theme();
  box(ui, {.width = grow(), .height = grow(), .look = {{}, theme.line, theme.panel_radius}},
      [&] { set_floating(ui, {.passthrough = true}); });
}

}  // namespace

Response tabs(Ui& ui, std::string_view name, std::size_t& active, const TabsOptions& options,
              std::span<const Tab> pages, CallSite site) {
  const std::size_t shown = pages.empty() ? 0 : std::min(active, pages.size() - 1);
  const auto body = [&] {
    Response response;
    response.id = ui.id();
    const std::optional<std::size_t> chosen = strip(ui, name, shown, pages);
    for (std::size_t index = 0; index < pages.size(); ++index) {
      if (index == shown || end_edits(ui, key_of(pages, index))) {
        page(ui, pages[index], key_of(pages, index), options, index != shown);
      } else {
        hidden_page(ui, pages[index], key_of(pages, index));
      }
    }
    border(ui);
    if (chosen && *chosen != active) {
      active = *chosen;
      response.began = response.changed = response.committed = true;
    }
    return response;
  };
  return column(ui,
                {.key = options.key,
                 .width = options.width,
                 .height = options.height,
                 .look = {.background = ui.theme().panel, .radius = ui.theme().panel_radius},
                 .disabled = options.disabled},
                body, site);
}

}  // namespace zui
