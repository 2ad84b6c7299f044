#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/core.hpp"
#include "widgets/scrolling.hpp"

namespace zui {
namespace {

struct FirstFocus {
  bool given = false;
};

}  // namespace

void popup(Ui& ui, std::string_view name, bool& open, const PopupOptions& options,
           FunctionRef<void()> body, CallSite site) {
  detail::check_dialog(ui, detail::DialogKind::Popup, open, site);
  if (!detail::popup_runs(ui, open, name, site)) return;
  const Theme& theme = ui.theme();
  const Id owner = ui.id();
  const auto content = [&] {
    set_floating(ui, options.placement);
    semantics(ui, {.role = Role::Dialog, .name = name});
    if (confine_input(ui, options.placement.on_window ? Id::None : owner)) open = false;
    detail::scroll_content(ui, false, body);
  };
  column(ui,
         {.width = options.width,
          .height = options.height,
          .gap = options.gap,
          .padding = options.padding,
          .look = {theme.popup, theme.line, theme.panel_radius}},
         content, site);
  if (!open) ui.request_pass(site);
}

void modal(Ui& ui, std::string_view title, bool& open, const ModalOptions& options,
           FunctionRef<void()> body, CallSite site) {
  detail::check_dialog(ui, detail::DialogKind::Modal, open, site);
  if (!detail::popup_runs(ui, open, title, site)) return;
  const Theme& theme = ui.theme();
  const auto dialog = [&] {
    set_floating(ui, {.layer = Layer::Popup, .anchor = {0.5F, 0.45F}, .pivot = {0.5F, 0.45F}});
    semantics(ui, {.role = Role::Dialog, .name = title});
    detail::core(ui).current().set(detail::Flag::Modal);
    // The dialog itself gets the focus only if nothing within it asked.
    if (contains_focus(ui) && !std::exchange(state<FirstFocus>(ui).given, true) &&
        focused_id(ui) == ui.id()) {
      move_focus(ui, FocusStep::First);
    }
    detail::scroll_content(ui, false, [&] {
      box(ui, {},
          [&] { set_text(ui, title, {.size = theme.font_size + 2, .font = FontId::Semibold}); });
      body();
    });
  };
  const auto backdrop = [&] {
    set_floating(ui, {.layer = Layer::Popup, .on_window = true});
    const Id whole_window = ui.id();
    column(ui,
           {.width = options.width,
            .height = options.height,
            .gap = theme.gap * 3 / 2,
            .padding = theme.panel_padding * 4 / 3,
            .look = {theme.panel, theme.line, theme.panel_radius}},
           [&] {
             // The backdrop takes presses outside the dialog, so only Escape dismisses it.
             if (confine_input(ui, whole_window)) open = false;
             dialog();
           });
    interact(ui);
  };
  box(ui, {.width = grow(), .height = grow(), .look = {.background = {0, 0, 0, 120}}}, backdrop,
      site);
  if (!open) ui.request_pass(site);
}

}  // namespace zui
