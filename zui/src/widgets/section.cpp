#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"
#include "widgets/fills.hpp"

namespace zui {
namespace {

namespace inlined = detail::inlined;

struct Toggled {
  bool value = false;
};

/// Returns whether the section is open after the header's input.
bool header(Ui& ui, std::string_view title, detail::Span stored_title, bool open) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox row(
      ui, {.width = grow(), .height = theme.row_height, .padding = {theme.icon_size + 4, 0, 0, 0}},
      CallSite::current());
  const Response response = inlined::interact_as(ui, {title}, {.focusable = true});
  const bool by_key = response.focused && take_key(ui, open ? Key::Left : Key::Right);
  if (response.clicked || by_key) open = !open;
  detail::Node& node = detail::core(ui).current();
  detail::fill_in_control_look(node.look, theme, response, ButtonKind::Flat);
  inlined::paint(
      ui,
      [](Painter& painter, Icon arrow) {
        detail::draw_icon_in_row(painter, painter.rect().x, arrow);
      },
      open ? Icon::ChevronDown : Icon::ChevronRight);
  inlined::set_inset_text(ui, stored_title, {.font = FontId::Semibold});
  inlined::describe(ui, Role::Section, stored_title);
  node.expanded = open;
  return open;
}

}  // namespace

void section(Ui& ui, std::string_view title, const SectionOptions& options,
             FunctionRef<void()> body, CallSite site) {
  const float gutter = ui.theme().gutter;
  const inlined::OpenBox whole(ui, {.key = options.key, .width = grow(), .gap = gutter}, site);
  // Most sections of a long list are never touched, and so need no state.
  const Toggled* kept = inlined::existing_state<Toggled>(ui);
  const detail::Span stored_title = inlined::store(ui, title);
  inlined::describe(ui, Role::Group, stored_title);
  const bool open =
      header(ui, title, stored_title, options.starts_open != (kept != nullptr && kept->value));
  const bool toggled = open != options.starts_open;
  if (toggled || kept != nullptr) state<Toggled>(ui).value = toggled;
  constexpr BoxKey key = "body";
  if (!open && !end_edits(ui, key)) return hidden_box(ui, key);
  const inlined::OpenBox content(
      ui, {.key = key, .width = grow(), .gap = gutter, .padding = {4, 0}}, CallSite::current());
  body();
}

}  // namespace zui
