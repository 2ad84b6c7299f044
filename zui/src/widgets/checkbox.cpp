#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "frame/inlined.hpp"
#include "widgets/fills.hpp"

namespace zui {
namespace {

namespace inlined = detail::inlined;

constexpr float side = 16;

enum class Mark : std::uint32_t { None, Tick, Dash };

ButtonKind kind_for(Mark mark) {
  return mark == Mark::None ? ButtonKind::Normal : ButtonKind::Primary;
}

void draw_mark(Painter& painter, const Look& look, Mark mark) {
  const Rect square{painter.rect().x, painter.rect().center().y - side / 2, side, side};
  painter.fill(square, look.background, look.radius);
  if (mark == Mark::None) {
    const Color border =
        look.border != Color{} ? look.border : painter.theme().muted_text.faded(0.45F);
    return painter.outline(square, {border}, look.radius);
  }
  painter.icon(square.center(), mark == Mark::Tick ? Icon::Check : Icon::Remove,
               painter.theme().text_on_accent, side - 2);
}

}  // namespace

Response checkbox(Ui& ui, std::string_view name, bool& value, const CheckboxOptions& options,
                  CallSite site) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox open(ui,
                              {.key = options.key,
                               .width = options.show_label ? fit() : side,
                               .height = theme.row_height,
                               .padding = {options.show_label ? side + theme.gap : 0, 0, 0, 0},
                               .disabled = options.disabled},
                              site);
  Response response = inlined::interact_as(ui, {name}, {.focusable = true, .focus_ring = false});
  if (response.clicked) {
    value = options.mixed || !value;
    response.began = response.changed = response.committed = true;
  }
  const bool mixed = options.mixed && !response.clicked;
  const Mark mark = mixed ? Mark::Dash : (value ? Mark::Tick : Mark::None);
  // At rest, the look is left for the painter, which most boxes in a long list never reach.
  if (response.hovered) [[unlikely]] {
    paint(
        ui, [](Painter& painter, Look look, Mark shown) { draw_mark(painter, look, shown); },
        control_look(theme, response, kind_for(mark)), mark);
  } else {
    inlined::paint(
        ui,
        [](Painter& painter, Mark shown) {
          Look look;
          detail::fill_in_control_look(look, painter.theme(), {}, kind_for(shown));
          draw_mark(painter, look, shown);
        },
        mark);
  }
  if (response.focused && focus_visible(ui)) {
    paint(ui, [](Painter& painter) {
      const Rect square{painter.rect().x, painter.rect().center().y - side / 2, side, side};
      painter.outline(square.inset(-3), {painter.theme().focus_ring, 2},
                      painter.theme().control_radius + 3);
    });
  }
  using namespace std::string_view_literals;
  const detail::Span stored =
      options.show_label ? inlined::set_text(ui, name) : inlined::store(ui, name);
  inlined::describe(ui, Role::Checkbox, stored,
                    inlined::store(ui, mixed ? "mixed"sv : (value ? "true"sv : "false"sv)));
  if (!mixed) detail::core(ui).current().checked = value;
  inlined::report(ui, response);
  return response;
}

}  // namespace zui
