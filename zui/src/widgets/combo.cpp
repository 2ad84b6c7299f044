#include <algorithm>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"
#include "widgets/fills.hpp"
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

/// Draws the arrow in the room that the padding leaves after the text.
void draw_arrow(Painter& painter) {
  const Theme& theme = painter.theme();
  const Rect& rect = painter.rect();
  const float before = theme.field_padding + theme.icon_gap;
  draw_icon_in_row(painter,
                   rect.x + std::max(before, rect.width - theme.icon_gap - theme.icon_size),
                   Icon::ChevronDown);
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

  fill_in_control_look(core(ui).current().look, theme, response, ButtonKind::Normal);
  const Span text = inlined::store(ui, choices[index]);
  inlined::describe(ui, Role::Combo, inlined::store(ui, name), text);
  core(ui).current().expanded = used != nullptr && used->open;
  const bool chosen = index < choices.size();
  const Span shown = chosen ? text : inlined::store(ui, options.placeholder);
  const TextStyle style{.color = chosen ? theme.text : theme.muted_text};
  if (options.label == LabelPlace::Inside) {
    box(ui, {}, [&] { set_text(ui, name, {.color = theme.muted_text}); });
    box(ui, {.width = grow()}, [&] { inlined::set_inset_text(ui, shown, style); });
    icon(ui, Icon::ChevronDown);
  } else {
    inlined::set_inset_text(ui, shown, style);
    inlined::paint(ui, [](Painter& painter) { draw_arrow(painter); });
  }
  inlined::report(ui, response);
  return response;
}

}  // namespace

Response choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                const ComboOptions& options, CallSite site) {
  return with_label(ui, name, options, site, [&](BoxKey key, const Size& width, CallSite where) {
    const Theme& theme = ui.theme();
    const float arrow = options.label == LabelPlace::Inside ? 0 : theme.icon_gap + theme.icon_size;
    const inlined::OpenBox open(ui,
                                {.key = key,
                                 .width = width,
                                 .height = theme.row_height,
                                 .flow = Flow::Row,
                                 .gap = theme.icon_gap,
                                 .padding = {theme.field_padding, 0, arrow + theme.icon_gap, 0},
                                 .disabled = options.disabled},
                                where);
    return combo_body(ui, name, index, choices, options);
  });
}

}  // namespace zui::detail
