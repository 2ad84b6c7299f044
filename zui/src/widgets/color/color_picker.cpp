#include <algorithm>
#include <array>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "widgets/color/hsv.hpp"
#include "widgets/field_parts.hpp"

namespace zui {
namespace {

using detail::Hsv;

constexpr float popup_width = 248;
constexpr float square_height = 144;
constexpr float bar_height = 12;
constexpr Color white = rgb(0xFFFFFF);
constexpr Color black = rgb(0x000000);

struct Picker {
  Hsv hsv;
  Hsv before_drag;
  std::string hex;
  bool typing_hex = false;
  std::string error;
};

struct Field {
  bool open = false;
  Picker picker;
};

Color opaque(Color color) { return {color.r, color.g, color.b, 255}; }

void merge(EditPhases& all, const EditPhases& part) {
  all = {all.began || part.began, all.changed || part.changed, all.committed || part.committed,
         all.cancelled || part.cancelled};
}

/// What shows through a translucent colour.
void draw_checks(Painter& painter, const Rect& rect, float radius) {
  painter.fill(rect, rgb(0xC8C8C8), radius);
  const int rows = std::max(2, static_cast<int>(rect.height / 6));
  const float height = rect.height / static_cast<float>(rows);
  const int columns = std::max(2, static_cast<int>(rect.width / height));
  const float width = rect.width / static_cast<float>(columns);
  for (int y = 0; y < rows; ++y) {
    for (int x = y % 2; x < columns; x += 2) {
      const Vec2 at = PixelVec{x, y}.as<float>();
      painter.clip({rect.x + width * at.x, rect.y + height * at.y, width, height},
                   [&] { painter.fill(rect, rgb(0x808080), radius); });
    }
  }
}

void draw_swatch(Painter& painter, Color color) {
  if (color.a != 255) draw_checks(painter, painter.rect(), 3);
  painter.fill(painter.rect(), color, 3);
  painter.outline(painter.rect(), {painter.theme().text.faded(0.15F)}, 3);
}

void draw_thumb(Painter& painter, Vec2 part, Color color, bool engaged, bool ring) {
  const Rect& rect = painter.rect();
  const Vec2 center{rect.x + rect.width * part.x, rect.y + rect.height * part.y};
  const float radius = engaged ? 8 : 7;
  if (ring) painter.circle(center, radius + 3, painter.theme().focus_ring);
  painter.circle(center, radius + 1, black.faded(0.45F));
  painter.circle(center, radius, white);
  painter.circle(center, radius - 2, color);
}

void draw_square(Painter& painter, Color hue) {
  const Rect& rect = painter.rect();
  const float radius = painter.theme().control_radius;
  painter.fill(rect, {rect.origin(), {rect.right(), rect.y}, white, hue}, radius);
  painter.fill(rect, {rect.origin(), {rect.x, rect.bottom()}, black.faded(0), black}, radius);
  painter.outline(rect, {painter.theme().field_border}, radius);
}

void draw_hues(Painter& painter) {
  const Rect& rect = painter.rect();
  const float step = rect.width / 6;
  for (int at = 0; at < 6; ++at) {
    const auto sixth = static_cast<float>(at);
    const float left = rect.x + step * sixth;
    const Gradient gradient{{left, 0},
                            {left + step, 0},
                            Hsv{sixth / 6, 1, 1, 1}.color(),
                            Hsv{(sixth + 1) / 6, 1, 1, 1}.color()};
    painter.clip({left, rect.y, step, rect.height},
                 [&] { painter.fill(rect, gradient, bar_height); });
  }
}

void draw_alphas(Painter& painter, Color color) {
  const Rect& rect = painter.rect();
  draw_checks(painter, rect, bar_height);
  painter.fill(rect, {rect.origin(), {rect.right(), rect.y}, color.faded(0), color}, bar_height);
}

/// How far a key asks to move, rightward and upward.
std::optional<Vec2> take_step(Ui& ui) {
  const auto chord = pending_key(ui);
  if (!chord || chord->modifiers.ctrl || chord->modifiers.alt) return std::nullopt;
  const float step = chord->modifiers.shift ? 0.1F : 1;
  Vec2 by;
  switch (chord->key) {
    case Key::Left: by.x = -step; break;
    case Key::Right: by.x = step; break;
    case Key::Down: by.y = -step; break;
    case Key::Up: by.y = step; break;
    case Key::PageDown: by.y = -10; break;
    case Key::PageUp: by.y = 10; break;
    case Key::Home: by.x = -100; break;
    case Key::End: by.x = 100; break;
    default: return std::nullopt;
  }
  take_key(ui, *chord);
  return by * 0.01F;
}

/// Makes the current box set `x` by the pointer and the keys, and `y` too if it is the square.
Response drag_area(Ui& ui, Picker& picker, float& x, float* y) {
  Response response = interact(ui, {.focusable = true, .keys_click = false, .focus_ring = false});
  const Rect rect = last_rect(ui, ui.id()).value_or(Rect{});
  const PointerInput pointer = pointer_input(ui);
  const auto unit = [](float part) { return std::clamp(part, 0.0F, 1.0F); };
  if (response.pressed) picker.before_drag = picker.hsv;
  const bool moved = (response.held || response.released) && !pointer.path.empty();
  if (response.interrupted) {
    picker.hsv = picker.before_drag;
  } else if ((response.pressed || moved) && !rect.empty()) {
    const Vec2 at = pointer.position.as<float>() - rect.origin();
    x = unit(at.x / rect.width);
    if (y != nullptr) *y = unit(1 - at.y / rect.height);
  }
  response.began = response.pressed;
  response.committed = response.released;
  response.cancelled = response.interrupted;
  if (const auto step = response.held ? std::nullopt : take_step(ui)) {
    x = unit(x + step->x + (y == nullptr ? step->y : 0));
    if (y != nullptr) *y = unit(*y + step->y);
    response.began = response.committed = true;
  }
  return response;
}

/// A drag area for one `part`, which assistive software reads and sets from 0 to `range`.
Response drag_bar(Ui& ui, Picker& picker, float& part, double range) {
  Response response = drag_area(ui, picker, part, nullptr);
  if (const ActionEvent* asked = pending_action(ui);
      asked != nullptr && asked->action == ActionEvent::Action::SetValue) {
    part = static_cast<float>(std::clamp(asked->value / range, 0.0, 1.0));
    response.began = response.committed = true;
  }
  semantic_details(ui, {.range = {{std::round(part * range), 0, range, 1}}});
  return response;
}

void thumb(Ui& ui, const Response& response, Vec2 part, Color color) {
  paint(
      ui, [](Painter& painter, auto... values) { draw_thumb(painter, values...); }, part, color,
      response.hovered || response.held, response.focused && focus_visible(ui));
}

std::string whole(float part, float range) { return std::to_string(std::lround(part * range)); }

void areas(Ui& ui, Picker& picker, bool with_alpha, EditPhases& phases) {
  Hsv& hsv = picker.hsv;
  const auto pure_hue = [&] { return Hsv{hsv.hue, 1, 1, 1}.color(); };
  box(ui, {.width = grow(), .height = square_height}, [&] {
    const Response response = drag_area(ui, picker, hsv.saturation, &hsv.value);
    merge(phases, response);
    paint(ui, [](Painter& painter, Color hue) { draw_square(painter, hue); }, pure_hue());
    thumb(ui, response, {hsv.saturation, 1 - hsv.value}, opaque(hsv.color()));
    const std::string text = whole(hsv.saturation, 100) + "%, " + whole(hsv.value, 100) + '%';
    semantics(ui, {.role = Role::Slider, .name = "Saturation and brightness", .value = text});
  });
  box(ui, {.width = grow(), .height = bar_height}, [&] {
    const Response response = drag_bar(ui, picker, hsv.hue, 360);
    merge(phases, response);
    paint(ui, [](Painter& painter) { draw_hues(painter); });
    thumb(ui, response, {hsv.hue, 0.5F}, pure_hue());
    semantics(ui, {.role = Role::Slider, .name = "Hue", .value = whole(hsv.hue, 360)});
  });
  if (!with_alpha) return;
  box(ui, {.width = grow(), .height = bar_height}, [&] {
    const Response response = drag_bar(ui, picker, hsv.alpha, 100);
    merge(phases, response);
    const Color solid = opaque(hsv.color());
    paint(ui, [](Painter& painter, Color color) { draw_alphas(painter, color); }, solid);
    thumb(ui, response, {hsv.alpha, 0.5F}, mix(white, solid, hsv.alpha));
    semantics(ui, {.role = Role::Slider, .name = "Alpha", .value = whole(hsv.alpha, 100) + '%'});
  });
}

/// A code without an alpha is opaque, as to_hex() writes it.
Result<Color> read_code(std::string_view text, Color now, bool with_alpha) {
  auto color = parse_color(text);
  if (color && !with_alpha) color->a = now.a;
  return color;
}

void hex_row(Ui& ui, Picker& picker, bool with_alpha, EditPhases& phases) {
  const Color now = picker.hsv.color();
  const Color shown = with_alpha ? now : opaque(now);
  box(ui, {.width = 2 * ui.theme().row_height, .height = ui.theme().row_height}, [&] {
    paint(ui, [](Painter& painter, Color color) { draw_swatch(painter, color); }, shown);
  });
  if (!picker.typing_hex) picker.hex = to_hex(shown);
  const Response response = text_field(ui, "Hex", picker.hex, {.label = LabelPlace::Hidden});
  picker.typing_hex =
      (picker.typing_hex || response.began) && !response.committed && !response.cancelled;
  if (response.began || phases.began) picker.error.clear();
  if (!response.committed) return;
  if (const auto color = read_code(picker.hex, now, with_alpha)) {
    picker.hsv.follow(*color);
    merge(phases, {.began = true, .committed = true});
  } else {
    picker.error = color.error().message;
  }
}

void channel_row(Ui& ui, Picker& picker, bool with_alpha, EditPhases& phases) {
  constexpr std::array<std::string_view, 4> names{"R", "G", "B", "A"};
  const Theme& theme = ui.theme();
  const std::array colors{theme.axis_x, theme.axis_y, theme.axis_z, theme.muted_text};
  Color color = picker.hsv.color();
  const std::array channels{&color.r, &color.g, &color.b, &color.a};
  for (std::size_t at = 0; at < (with_alpha ? 4U : 3U); ++at) {
    merge(phases, number_field(ui, names[at], *channels[at],
                               {.label = LabelPlace::Inside, .label_color = colors[at]}));
  }
  picker.hsv.follow(color);
}

/// Fills the current box, a column.
EditPhases picker_body(Ui& ui, Picker& picker, Color& value, bool with_alpha) {
  const Theme& theme = ui.theme();
  EditPhases phases;
  picker.hsv.follow(value);
  areas(ui, picker, with_alpha, phases);
  column(ui, {.width = grow(), .gap = theme.gutter}, [&] {
    const BoxOptions line{.width = grow(), .gap = theme.gutter};
    row(ui, line, [&] { hex_row(ui, picker, with_alpha, phases); });
    row(ui, line, [&] { channel_row(ui, picker, with_alpha, phases); });
    if (picker.error.empty()) return;
    box(ui, {.width = grow()}, [&] {
      set_text(ui, picker.error, {.color = theme.error, .overflow = Overflow::Wrap});
      semantics(ui, {.role = Role::Alert, .name = picker.error});
    });
  });
  phases.changed = phases.changed || picker.hsv.color() != value;
  value = picker.hsv.color();
  return phases;
}

void copy_and_paste(Ui& ui, Response& response, Color& value, bool with_alpha) {
  if (take_key(ui, "ctrl+c")) ui.set_clipboard(to_hex(with_alpha ? value : opaque(value)));
  if (!take_key(ui, "ctrl+v")) return;
  if (const auto pasted = read_code(ui.clipboard(), value, with_alpha)) {
    value = *pasted;
    response.began = response.changed = response.committed = true;
  } else {
    state<Field>(ui).open = true;
    state<Field>(ui).picker.error = pasted.error().message;
  }
}

Response field_body(Ui& ui, std::string_view name, Color& value, const ColorOptions& options) {
  const Theme& theme = ui.theme();
  Response response = interact(ui, {.focusable = true});
  if (response.focused) copy_and_paste(ui, response, value, options.alpha);
  if (std::exchange(response.clicked, false)) {
    auto& field = state<Field>(ui);
    field.open = !field.open;
    field.picker.error.clear();
  }
  auto* field = existing_state<Field>(ui);
  if (field != nullptr) {
    popup(ui, name, field->open,
          {.width = popup_width,
           .gap = ui.theme().panel_padding,
           .padding = ui.theme().panel_padding},
          [&] {
            merge(response, picker_body(ui, field->picker, value, options.alpha));
            // A drag that is under way must first hear that it was cancelled.
            if (is_disabled(ui) && !pointer_captured(ui)) field->open = false;
          });
  }

  const Color shown = options.alpha ? value : opaque(value);
  const std::string hex = options.mixed ? "mixed" : to_hex(shown);
  set_look(ui, control_look(theme, response));
  semantics(ui, {.role = Role::ColorField,
                 .name = name,
                 .value = hex,
                 .expanded = field != nullptr && field->open});
  box(ui, {.width = 28, .height = 14}, [&] {
    paint(
        ui, [](Painter& painter, Color color) { draw_swatch(painter, color); },
        options.mixed ? theme.field : shown);
  });
  if (options.label == LabelPlace::Inside) {
    box(ui, {}, [&] { set_text(ui, name, {.color = theme.muted_text}); });
  }
  box(ui, {.width = grow()}, [&] { set_text(ui, options.mixed ? "\u2014" : hex); });
  return response;
}

}  // namespace

Response color_field(Ui& ui, std::string_view name, Color& value, const ColorOptions& options,
                     CallSite site) {
  const auto field = [&](BoxKey key, const Size& width, CallSite where) {
    return row(
        ui,
        {.key = key,
         .width = width,
         .height = ui.theme().row_height,
         .gap = ui.theme().icon_gap,
         .padding = {ui.theme().field_padding, 0},
         .disabled = options.disabled},
        [&] { return field_body(ui, name, value, options); }, where);
  };
  return detail::with_label(ui, name, options, site, field);
}

Response color_picker(Ui& ui, std::string_view name, Color& value, const ColorOptions& options,
                      CallSite site) {
  const auto body = [&] {
    Response response;
    response.id = ui.id();
    merge(response, picker_body(ui, state<Picker>(ui), value, options.alpha));
    semantics(ui, {.role = Role::Group, .name = name, .value = to_hex(value)});
    return response;
  };
  return column(ui,
                {.key = options.key,
                 .width = options.width,
                 .gap = ui.theme().panel_padding,
                 .disabled = options.disabled},
                body, site);
}

}  // namespace zui
