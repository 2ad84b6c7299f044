#include <algorithm>
#include <optional>
#include <span>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/core.hpp"
#include "tree/box_kinds.hpp"
#include "widgets/scrolling.hpp"

namespace zui {
namespace {

struct FirstFocus {
  bool given = false;
};

/// The widget that the user was on when a popup opened.
struct Opener {
  std::optional<Id> id{};
  /// Where the pointer was.
  Vec2 pointer{};
};

/// The widget that opened the current box, a popup, if it lies before that in the same parent.
detail::Node* find_opener(Ui& ui) {
  detail::Core& self = detail::core(ui);
  auto& opener = state<Opener>(ui);
  if (!opener.id) {
    opener = {focus_visible(ui) ? focused_id(ui) : self.router.hot().id,
              self.router.pointer_in(self.windows.current).as<float>()};
  }
  const std::span before(self.current().parent() + 1, &self.current());
  const auto found = std::ranges::find(before, *opener.id, &detail::Node::id);
  return found != before.end() && detail::is_control(*found) ? &*found : nullptr;
}

/// Places the current box, a popup. Returns the box that still gets the pointer.
Id place_popup(Ui& ui, Floating placement) {
  detail::Core& self = detail::core(ui);
  const detail::Node& owner = *self.current().parent();
  const bool below =
      !placement.on_window && placement.anchor == Vec2{0, 1} && placement.pivot == Vec2{};
  detail::Node* opener = below ? find_opener(ui) : nullptr;
  const detail::Node* shown = opener != nullptr ? self.shown.find(opener->id) : nullptr;
  Id also = placement.on_window ? Id::None : owner.id;
  if (shown != nullptr) {
    // If it moves, another pass follows.
    opener->set(detail::Flag::Measured);
    const Rect widget = shown->rect_at();
    const float reach = placement.offset.y + measured(ui).rect.height;
    const bool above = widget.bottom() + reach > ui.window_size().y && widget.y > reach;
    const Vec2 corner{widget.x + placement.offset.x,
                      above ? widget.y - placement.offset.y : widget.bottom() + placement.offset.y};
    placement = {.layer = placement.layer,
                 .pivot = {0, above ? 1.0F : 0.0F},
                 .offset = corner * (1 / owner.zoom),
                 .on_window = true};
    also = opener->id;
  } else if (below && (owner.parent() == nullptr || owner.parent()->has(detail::Flag::Window))) {
    placement = {.layer = placement.layer, .offset = state<Opener>(ui).pointer, .on_window = true};
    also = Id::None;
  }
  set_floating(ui, placement);
  return also;
}

}  // namespace

void popup(Ui& ui, std::string_view name, bool& open, const PopupOptions& options,
           FunctionRef<void()> body, CallSite site) {
  detail::check_dialog(ui, detail::DialogKind::Popup, open, site);
  if (!detail::popup_runs(ui, open, name, site)) return;
  const Theme& theme = ui.theme();
  const auto content = [&] {
    const Id also = place_popup(ui, options.placement);
    semantics(ui, {.role = Role::Dialog, .name = name});
    if (confine_input(ui, also)) open = false;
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
  box(ui, {.width = grow(), .height = grow(), .look = {.background = detail::modal_backdrop}},
      backdrop, site);
  if (!open) ui.request_pass(site);
}

}  // namespace zui
