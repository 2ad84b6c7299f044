#include <algorithm>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"
#include "widgets/search_list.hpp"

namespace zui::detail {
namespace {

constexpr float least_list_width = 180;

struct ComboState {
  bool open = false;
};

std::optional<std::size_t> show_list(Ui& ui, std::string_view name, std::size_t index,
                                     const Choices& choices, bool searchable, bool& open) {
  const Theme& theme = ui.theme();
  const auto choice_row = [&](std::size_t choice, bool highlighted) {
    const std::string_view text = choices[choice];
    semantics(ui, {.role = Role::ListItem, .name = text, .selected = choice == index});
    row(ui, {.width = grow(), .gap = 4, .padding = {6, 0, 10, 0}}, [&] {
      icon(ui, choice == index ? Icon::Check : Icon::None,
           highlighted ? theme.text : theme.muted_text);
      box(ui, {.width = grow()}, [&] { set_text(ui, text); });
    });
    return true;
  };
  SearchList::Outcome outcome;
  popup(ui, name, open, {.width = std::max(least_list_width, measured(ui).rect.width)}, [&] {
    outcome = state<SearchList>(ui).show(
        ui, "Choices", choices,
        {.field = searchable ? "Search" : "", .start = index, .keeps_height = true}, choice_row);
    if (outcome.chosen || outcome.cancelled || is_covered(ui)) open = false;
  });
  return outcome.chosen;
}

void show_choice(Ui& ui, Span text) {
  Node& node = core(ui).current();
  const SizedFont font = inlined::assign_text(ui, text, {});
  node.line = &core(ui).text.shape(core(ui).tree.bytes.view(text), font);
  node.content = size_of(*node.line, ui.scale());
}

Response combo_body(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                    const ComboOptions& options) {
  const Theme& theme = ui.theme();
  Response response = inlined::interact_as(ui, {name}, {.focusable = true});
  const bool by_key =
      response.focused && (take_key(ui, "down") || take_key(ui, "up") || take_key(ui, "alt+down"));
  if (std::exchange(response.clicked, false) || by_key) {
    state<ComboState>(ui).open = !state<ComboState>(ui).open;
  }
  auto* used = inlined::existing_state<ComboState>(ui);
  if (used != nullptr && is_disabled(ui)) used->open = false;
  if (used != nullptr && used->open) {
    const bool searchable = choices.size() >= options.search_from;
    const auto chosen = show_list(ui, name, index, choices, searchable, used->open);
    if (chosen && *chosen != index) {
      index = *chosen;
      response.began = response.changed = response.committed = true;
    }
  }

  set_look(ui, control_look(theme, response));
  const Span text = inlined::store(ui, choices[index]);
  const bool open = used != nullptr && used->open;
  inlined::describe(ui, Role::Combo, inlined::store(ui, name), text);
  core(ui).current().expanded = open;
  if (options.label == LabelPlace::Inside) {
    box(ui, {}, [&] { set_text(ui, name, {.color = theme.muted_text}); });
  }
  if (const inlined::OpenBox shown(ui, {.width = grow()}, CallSite::current());
      index >= choices.size()) {
    set_text(ui, options.placeholder, {.color = theme.muted_text});
  } else {
    show_choice(ui, text);
  }
  icon(ui, Icon::ChevronDown);
  return response;
}

}  // namespace

Response choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                const ComboOptions& options, CallSite site) {
  return with_label(ui, name, options, site, [&](BoxKey key, const Size& width, CallSite where) {
    return row(
        ui,
        {.key = key,
         .width = width,
         .height = ui.theme().row_height,
         .gap = ui.theme().icon_gap,
         .padding = {ui.theme().field_padding, 0, ui.theme().icon_gap, 0},
         .disabled = options.disabled},
        [&] { return combo_body(ui, name, index, choices, options); }, where);
  });
}

}  // namespace zui::detail
