#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/describe.hpp"
#include "frame/widget_support.hpp"

namespace zui {
namespace {

struct Toggled {
  bool value = false;
};

}  // namespace

void section(Ui& ui, std::string_view title, const SectionOptions& options,
             FunctionRef<void()> body, CallSite site) {
  const Theme& theme = ui.theme();
  const auto content = [&] {
    // Most sections of a long list are never touched, and so need no state.
    const Toggled* kept = existing_state<Toggled>(ui);
    bool toggled = kept != nullptr && kept->value;
    const auto open = [&] { return options.starts_open != toggled; };
    detail::describe(ui, {.role = Role::Group, .name = title});
    row(ui, {.width = grow(), .height = theme.row_height, .gap = 4}, [&] {
      const Response response = detail::interact_as(ui, {title}, {.focusable = true});
      const bool by_key = response.focused && take_key(ui, open() ? Key::Left : Key::Right);
      if (response.clicked || by_key) toggled = !toggled;
      set_look(ui, control_look(theme, response, ButtonKind::Flat));
      icon(ui, open() ? Icon::ChevronDown : Icon::ChevronRight);
      box(ui, {}, [&] { set_text(ui, title, {.font = FontId::Semibold}); });
      detail::describe(ui, {.role = Role::Section, .name = title, .expanded = open()});
    });
    if (toggled || kept != nullptr) state<Toggled>(ui).value = toggled;
    constexpr BoxKey key = "body";
    if (!open() && !end_edits(ui, key)) return hidden_box(ui, key);
    column(ui, {.key = key, .width = grow(), .gap = theme.gutter, .padding = {4, 0}}, body);
  };
  column(ui, {.key = options.key, .width = grow(), .gap = theme.gutter}, content, site);
}

}  // namespace zui
