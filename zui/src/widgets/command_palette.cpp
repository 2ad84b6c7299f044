#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "widgets/search_list.hpp"

namespace zui {
namespace {

struct Palette {
  /// As of opening, so that rows hold still under the user's hand.
  std::vector<std::string> names;
  detail::SearchList list;
};

/// Each name once, with those that can run first.
std::vector<std::string> command_names(Ui& ui) {
  const std::vector<Command> commands = list_commands(ui);
  std::vector<std::string> names;
  for (const bool disabled : {false, true}) {
    for (const Command& listed : commands) {
      if (listed.disabled != disabled || std::ranges::count(names, listed.name) != 0) continue;
      names.emplace_back(listed.name);
    }
  }
  return names;
}

bool command_row(Ui& ui, std::string_view name, bool highlighted) {
  const Theme& theme = ui.theme();
  const Command found = find_command(ui, name).value_or(Command{.disabled = true});
  const std::string keys = to_string(found.shortcut);
  const Color quiet = highlighted ? theme.text : theme.muted_text;
  semantics(ui, {.role = Role::ListItem,
                 .name = name,
                 .value = keys,
                 .checked = found.checked,
                 .selected = highlighted});
  row(ui, {.width = grow(), .gap = 8, .padding = {6, 0, 16, 0}, .disabled = found.disabled}, [&] {
    icon(ui, found.checked.value_or(false) ? Icon::Check : found.icon, quiet);
    box(ui, {.width = grow()}, [&] { set_text(ui, name); });
    box(ui, {}, [&] { set_text(ui, keys, {.color = quiet}); });
  });
  return !found.disabled;
}

}  // namespace

void command_palette(Ui& ui, bool& open, CallSite site) {
  const auto body = [&] {
    auto& palette = state<Palette>(ui);
    if (palette.names.empty()) palette.names = command_names(ui);
    const auto outcome = palette.list.show(
        ui, "Matches", palette.names, {.field = "Search commands"},
        [&](std::size_t at, bool lit) { return command_row(ui, palette.names[at], lit); });
    if (outcome.chosen) run_command(ui, palette.names[*outcome.chosen], site);
    if (outcome.chosen || outcome.cancelled) open = false;
  };
  const Floating near_top{
      .layer = Layer::Popup, .anchor = {0.5F, 0.1F}, .pivot = {0.5F, 0}, .on_window = true};
  popup(ui, "Command palette", open, {.width = 480, .padding = 8, .placement = near_top}, body,
        site);
}

}  // namespace zui
