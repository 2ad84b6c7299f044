// A widget of your own is a function over the same primitives as the built-in ones. This knob has
// the pointer, the keyboard, edit phases and semantics.

#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>

#include "page.hpp"

namespace gallery {
namespace {

void draw_knob(Painter& painter, float value) {
  const Vec2 center = painter.rect().center();
  const float start = 2.36F;
  const float sweep = 4.71F * value;
  const Vec2 hand{std::cos(start + sweep), std::sin(start + sweep)};
  painter.arc(center, 19, start, sweep, {painter.theme().axis_z, 3});
  painter.line(center + hand * 5, center + hand * 13, {painter.theme().text, 2});
}

Response knob(Ui& ui, std::string_view name, float& value, CallSite site = CallSite::current()) {
  const auto body = [&] {
    Response response = interact(ui, {.focusable = true, .cursor = Cursor::ResizeY});
    const PointerInput pointer = pointer_input(ui);
    const float old = value;
    float& at_press = state<float>(ui);
    const auto raised = static_cast<float>(pointer.press_position.y - pointer.position.y);
    const bool up = !response.held && take_key(ui, "up");
    const bool stepped = up || (!response.held && take_key(ui, "down"));

    if (response.pressed) at_press = value;
    if (response.held || response.released) value = std::clamp(at_press + raised / 200, 0.0F, 1.0F);
    if (response.interrupted) value = at_press;
    if (stepped) value = std::clamp(value + (up ? 0.05F : -0.05F), 0.0F, 1.0F);
    response.began = response.pressed || stepped;
    response.changed = value != old;
    response.committed = response.released || stepped;
    response.cancelled = response.interrupted;

    const Look look = control_look(ui.theme(), response);
    set_look(ui, {look.background, look.border, 24});
    paint(ui, [](Painter& painter, float shown) { draw_knob(painter, shown); }, value);
    semantics(ui, {Role::Slider, name, std::to_string(std::lround(value * 100)) + '%'});
    return response;
  };
  return box(ui, {.width = 48, .height = 48}, body, site);
}

}  // namespace

void knob_page(Ui& ui) {
  struct Band {
    std::string_view name;
    float gain = 0;
  };
  struct Data {
    std::array<Band, 3> bands{{{"Bass", 0.7F}, {"Middle", 0.5F}, {"Treble", 0.3F}}};
    int edits = 0;
    float x = 0;
    float x_at_press = 0;
  };
  auto& data = state<Data>(ui);

  example(ui, "Knobs", [&] {
    row(ui, {.gap = 24}, [&] {
      for (Band& band : data.bands) {
        column(ui, {.align_x = Align::Center, .gap = 6}, [&] {
          if (knob(ui, band.name, band.gain).committed) ++data.edits;
          label(ui, band.name);
        });
      }
    });
    note(ui, "Drag up and down, or use those keys. Escape cancels a drag.");
    note(ui, "Undo steps: " + std::to_string(data.edits));
  });
  example(ui, "A drag, a click and a held key", [&] {
    constexpr float travel = 216;
    constexpr float speed = 160;
    box(ui, {.width = travel + 24, .height = 24}, [&] {
      const Response response = interact(ui, {.focusable = true, .cursor = Cursor::ResizeX});
      const PointerInput pointer = pointer_input(ui);
      if (response.pressed) data.x_at_press = data.x;
      if (response.dragged && !pointer.path.empty()) {
        data.x =
            data.x_at_press + static_cast<float>(pointer.position.x - pointer.press_position.x);
      }
      if (response.interrupted) data.x = data.x_at_press;
      if (response.clicked) data.x = travel / 2;
      if (response.focused && key_held(ui, Key::D)) data.x += speed * ui.dt();
      if (response.focused && key_held(ui, Key::A)) data.x -= speed * ui.dt();
      data.x = std::clamp(data.x, 0.0F, travel);

      set_look(ui, {.background = ui.theme().field, .radius = 12});
      box(ui, {.width = 24, .height = 24, .look = {.background = ui.theme().accent, .radius = 12}},
          [&] { set_floating(ui, {.offset = {data.x, 0}}); });
      semantics(ui, {Role::Slider, "Puck", std::to_string(std::lround(data.x))});
    });
    note(ui, "Drag the puck, or click to centre it. Then hold A or D.");
  });
}

}  // namespace gallery
