#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/describe.hpp"
#include "frame/widget_support.hpp"

namespace zui {
namespace {

constexpr float side = 16;

enum class Mark : std::uint8_t { None, Tick, Dash };

void draw_mark(Painter& painter, Look look, Mark mark) {
  const Rect square{painter.rect().x, painter.rect().center().y - side / 2, side, side};
  painter.fill(square, look.background, look.radius);
  if (mark == Mark::None) return painter.outline(square, {look.border}, look.radius);
  painter.icon(square.center(), mark == Mark::Tick ? Icon::Check : Icon::Remove,
               painter.theme().text_on_accent, side - 2);
}

}  // namespace

Response checkbox(Ui& ui, std::string_view name, bool& value, const CheckboxOptions& options,
                  CallSite site) {
  const Theme& theme = ui.theme();
  const auto body = [&] {
    Response response = detail::interact_as(ui, {name}, {.focusable = true, .focus_ring = false});
    if (response.clicked) {
      value = options.mixed || !value;
      response.began = response.changed = response.committed = true;
    }
    const bool mixed = options.mixed && !response.clicked;
    const Mark mark = mixed ? Mark::Dash : (value ? Mark::Tick : Mark::None);
    Look look = control_look(theme, response,
                             mark == Mark::None ? ButtonKind::Normal : ButtonKind::Primary);
    if (look.border == Color{}) look.border = theme.muted_text.faded(0.45F);
    paint(
        ui, [](Painter& painter, Look fill, Mark shown) { draw_mark(painter, fill, shown); }, look,
        mark);
    if (response.focused && focus_visible(ui)) {
      paint(ui, [](Painter& painter) {
        const Rect square{painter.rect().x, painter.rect().center().y - side / 2, side, side};
        painter.outline(square.inset(-3), {painter.theme().focus_ring, 2},
                        painter.theme().control_radius + 3);
      });
    }
    if (options.show_label) set_text(ui, name);
    detail::describe(ui, {.role = Role::Checkbox,
                          .name = name,
                          .value = mixed ? "mixed" : (value ? "true" : "false"),
                          .checked = mixed ? std::nullopt : std::optional(value)});
    return response;
  };
  return box(ui,
             {.key = options.key,
              .width = options.show_label ? fit() : side,
              .height = theme.row_height,
              .padding = {options.show_label ? side + ui.theme().gap : 0, 0, 0, 0},
              .disabled = options.disabled},
             body, site);
}

}  // namespace zui
