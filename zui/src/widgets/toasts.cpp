#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/display.hpp>

#include "frame/core.hpp"

namespace zui {
namespace {

constexpr std::size_t most_kept = 100;
constexpr std::size_t most_shown = 5;
constexpr float width = 340;
constexpr float margin = 16;
/// In the main window they leave room for a status bar.
constexpr float main_bottom_margin = 36;
/// What is left of a toast's time, at least, when the pointer leaves it.
constexpr Seconds after_hover{2};

struct FadeIn {
  bool begun = false;
};

struct HoverPause {
  bool hovered = false;
};

void kind_icon(Ui& ui, ToastKind kind) {
  const Theme& theme = ui.theme();
  switch (kind) {
    case ToastKind::Info: return icon(ui, Icon::Info, theme.axis_z);
    case ToastKind::Success: return icon(ui, Icon::Check, theme.axis_y);
    case ToastKind::Warning: return icon(ui, Icon::Warning, theme.warning);
    case ToastKind::Error: return icon(ui, Icon::Error, theme.error);
  }
}

/// Fills the current box. Returns whether the user dismissed it.
bool card(Ui& ui, std::string_view text, ToastKind kind, std::uint64_t count) {
  const Theme& theme = ui.theme();
  const std::string times = count > 1 ? "\u00D7" + std::to_string(count) : "";
  semantics(ui, {.role = Role::Alert, .name = text, .value = times});
  interact(ui);
  paint(ui, [](Painter& painter) {
    const Theme& colors = painter.theme();
    const Rect& rect = painter.rect();
    painter.shadow({rect.x, rect.y + 2, rect.width, rect.height}, colors.shadow,
                   colors.panel_radius, 8);
    painter.fill(rect, colors.popup, colors.panel_radius);
    painter.outline(rect, {colors.line}, colors.panel_radius);
  });
  row(ui, {.height = theme.row_height}, [&] { kind_icon(ui, kind); });
  box(ui,
      {.width = grow(),
       .height = fit().at_least(theme.row_height).at_most(8 * theme.row_height),
       .padding = {0, 4},
       .clip = true},
      [&] { set_text(ui, text, {.overflow = Overflow::Wrap}); });
  if (count > 1) {
    box(ui, {.height = theme.row_height},
        [&] { set_text(ui, times, {.color = theme.muted_text}); });
  }
  // Not focusable, so that a click leaves the focus with the user's work.
  return box(ui, {.width = theme.row_height, .height = theme.row_height, .align_x = Align::Center},
             [&] {
               const Response response = interact(ui, {.has_shortcut = true});
               set_look(ui, control_look(theme, response, ButtonKind::Flat));
               set_icon(ui, Icon::Close, response.hovered ? theme.text : theme.muted_text);
               semantics(ui, {.role = Role::Button, .name = "Dismiss"});
               tooltip(ui, "Dismiss");
               return response.clicked;
             });
}

/// A card that slides in from the right.
bool toast(Ui& ui, std::uint64_t key, std::string_view text, ToastKind kind, std::uint64_t count) {
  return box(ui, {.key = key, .width = grow()}, [&] {
    const bool begun = std::exchange(state<FadeIn>(ui).begun, true);
    if (!begun) ui.request_pass();
    const float shift = transition(ui, begun ? 0 : 24, Seconds(0.16));
    return box(ui, {.width = grow(), .padding = {shift, 0, -shift, 0}}, [&] {
      return row(ui, {.width = grow(), .align_y = Align::Start, .gap = 8, .padding = {12, 6, 6, 6}},
                 [&] { return card(ui, text, kind, count); });
    });
  });
}

}  // namespace

void Toasts::add(std::string text, const ToastOptions& options) {
  const Seconds duration =
      options.duration.value_or(Seconds(options.kind >= ToastKind::Warning ? 10 : 4));
  for (Message& message : messages_) {
    if (message.text != text || message.kind != options.kind) continue;
    message = {message.key, std::move(text), options.kind, duration, message.count + 1};
    return;
  }
  if (messages_.size() == most_kept) messages_.erase(messages_.begin());
  messages_.push_back({++added_, std::move(text), options.kind, duration});
}

void toasts(Ui& ui, Toasts& messages, CallSite site) {
  auto& list = messages.messages_;
  if (command(ui, {.name = "Dismiss notifications", .disabled = list.empty()})) list.clear();
  if (list.empty()) return;
  detail::Core& self = detail::core(ui);
  // Those that another window declares are about that one.
  const Id window =
      self.windows.current != Id::None ? self.windows.current : self.router.keyboard_window();
  self.forbid_replay();
  const auto stack = [&] {
    set_floating(ui, {.layer = Layer::Tooltip,
                      .anchor = {1, 1},
                      .pivot = {1, 1},
                      .offset = {-margin, window == Id::None ? -main_bottom_margin : -margin},
                      .on_window = true});
    const bool hovered = contains_pointer(ui);
    const bool held = std::exchange(state<HoverPause>(ui).hovered, hovered) || hovered;
    for (std::size_t at = 0; at < std::min(list.size(), most_shown);) {
      Toasts::Message& message = list[at];
      if (!message.ends) message.ends = ui.now() + message.duration;
      if (held) message.ends = std::max(*message.ends, ui.now() + after_hover);
      if (*message.ends <= ui.now() ||
          toast(ui, message.key, message.text, message.kind, message.count)) {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(at));
        ui.request_pass(site);
        continue;
      }
      if (!hovered) ui.wake_at(*message.ends);
      ++at;
    }
  };
  const auto show = [&] {
    const float room = std::max(0.0F, ui.window_size().x - 2 * margin);
    column(ui, {.width = std::min(width, room), .gap = 8}, stack, site);
  };
  detail::over_window(ui, window, show, site);
}

}  // namespace zui
