#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

namespace zui {
namespace {

constexpr Seconds delay{0.5};
constexpr float max_width = 360;

struct HoverDelay {
  std::optional<Seconds> since{};
  /// A press puts the tooltip away until the pointer comes back.
  bool pressed = false;
};

void show(Ui& ui, std::string_view text, Chord shortcut) {
  const Theme& theme = ui.theme();
  row(ui,
      {.width = fit().at_most(max_width),
       .gap = 12,
       .padding = {8, 5},
       .look = {theme.popup, theme.line, theme.control_radius}},
      [&] {
        set_floating(ui, {.layer = Layer::Tooltip,
                          .anchor = {0.5F, 1},
                          .pivot = {0.5F, 0},
                          .offset = {0, 6},
                          .passthrough = true});
        const std::string keys = to_string(shortcut);
        semantics(ui, {.role = Role::Tooltip, .name = text, .value = keys});
        box(ui, {}, [&] { set_text(ui, text, {.overflow = Overflow::Wrap}); });
        if (!keys.empty()) box(ui, {}, [&] { set_text(ui, keys, {.color = theme.muted_text}); });
      });
}

}  // namespace

void tooltip(Ui& ui, std::string_view text, Chord shortcut) {
  if (!contains_pointer(ui)) return;
  // This box, and so its state, exists only while the pointer is over the widget.
  box(ui, {.width = grow(), .height = grow()}, [&] {
    set_floating(ui, {.passthrough = true});
    auto& timer = state<HoverDelay>(ui);
    if (!timer.since) timer.since = ui.now();
    timer.pressed = timer.pressed || pointer_captured(ui);
    if (timer.pressed) return;
    if (ui.now() < *timer.since + delay) return ui.wake_at(*timer.since + delay);
    show(ui, text, shortcut);
  });
}

}  // namespace zui
