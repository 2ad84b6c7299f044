#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/display.hpp>

#include "frame/inlined.hpp"

namespace zui {
namespace {

namespace inlined = detail::inlined;

constexpr float bar_height = 6;
constexpr float least_bar_width = 48;
constexpr float turn = 2 * std::numbers::pi_v<float>;

/// How far an endless motion is through its cycle, from 0 to 1.
float cycle(Ui& ui, Seconds period) {
  if (ui.theme().reduced_motion) return 0.5F;
  // On a common beat, so that any number of them cost the same frames.
  constexpr Seconds beat{1.0 / 30};
  ui.wake_at(beat * (std::floor(ui.now() / beat + 1e-3) + 1));
  return static_cast<float>(std::fmod(ui.now() / period, 1.0));
}

/// Along the bottom of the box.
void draw_bar(Painter& painter, float from, float to) {
  const Theme& theme = painter.theme();
  const Rect& box = painter.rect();
  const Rect rect{box.x, box.bottom() - bar_height, std::max(box.width, least_bar_width),
                  bar_height};
  painter.fill(rect, theme.field_pressed, bar_height);
  const float left = rect.width * std::max(from, 0.0F);
  const float right = rect.width * std::min(to, 1.0F);
  if (right <= left) return;
  painter.fill({rect.x + left, rect.y, right - left, rect.height}, theme.accent, bar_height);
}

void draw_spinner(Painter& painter, float phase) {
  const Rect& rect = painter.rect();
  const float width = std::max(2.0F, rect.width / 10);
  const float radius = (rect.width - width) / 2 - 0.5F;
  painter.arc(rect.center(), radius, 0, turn, {painter.theme().field_pressed, width});
  painter.arc(rect.center(), radius, (phase + 0.25F) * turn, 0.3F * turn,
              {painter.theme().axis_z, width});
}

void draw_image(Painter& painter, TextureId texture, Vec2 size, const ImageOptions& options) {
  Rect rect = painter.rect();
  if (rect.empty()) return;
  Rect uv{0, 0, 1, 1};
  const Vec2 zoom{rect.width / size.x, rect.height / size.y};
  if (options.fit == ImageFit::Contain) {
    const Vec2 shown = size * std::min(zoom.x, zoom.y);
    rect = {rect.center().x - shown.x / 2, rect.center().y - shown.y / 2, shown.x, shown.y};
  } else if (options.fit == ImageFit::Cover) {
    const Vec2 part = zoom * (1 / std::max(zoom.x, zoom.y));
    uv = {(1 - part.x) / 2, (1 - part.y) / 2, part.x, part.y};
  }
  painter.image(rect, texture, options.radius, uv, options.tint);
}

}  // namespace

void progress_bar(Ui& ui, std::string_view name, std::optional<double> fraction,
                  const ProgressOptions& options, CallSite site) {
  const bool known = fraction && !std::isnan(*fraction);
  const double done = known ? std::clamp(*fraction, 0.0, 1.0) : 0;
  // Only a finished task shows 100%, and only one that has not begun 0%.
  const int percent = std::min(static_cast<int>(done * 100 + 1e-5), done < 1 - 1e-12 ? 99 : 100);
  std::array<char, 4> digits{};
  char* const last = std::to_chars(digits.data(), &digits.back(), percent).ptr;
  *last = '%';
  const std::string_view percentage =
      percent == 0 && done > 0 ? "<1%" : std::string_view(digits.data(), last + 1);
  const std::string_view text =
      known && options.text.empty() ? percentage : std::string_view(options.text);

  const bool flexible =
      options.width.rule == Size::Rule::Fit || options.width.rule == Size::Rule::Grow;
  const float under_text = bar_height + (options.show_label ? 4.0F : 0.0F);
  const inlined::OpenBox open(
      ui,
      {.key = options.key,
       .width = flexible ? options.width.at_least(std::max(options.width.min, least_bar_width))
                         : options.width,
       .flow = Flow::Row,
       .gap = 8,
       .padding = {0, 0, 0, under_text}},
      site);
  set_content_width(ui, least_bar_width);
  const detail::Span stored_name = inlined::store(ui, name);
  inlined::describe(ui, Role::ProgressBar, stored_name, inlined::store(ui, text));
  if (known) semantic_details(ui, {.range = {{.value = done}}, .read_only = true});
  constexpr float sweep = 0.3F;
  const float to = known ? static_cast<float>(done) : cycle(ui, Seconds(1.5)) * (1 + sweep);
  inlined::paint(
      ui, [](Painter& painter, auto... values) { draw_bar(painter, values...); },
      known ? 0 : to - sweep, to);
  if (!options.show_label) return;
  {
    const inlined::OpenBox left(ui, {.width = grow()}, CallSite::current());
    inlined::set_inset_text(ui, stored_name);
  }
  const inlined::OpenBox right(ui, {}, CallSite::current());
  inlined::set_text(ui, text, {.color = ui.theme().muted_text});
}

void spinner(Ui& ui, std::string_view name, const SpinnerOptions& options, CallSite site) {
  const float size = options.size > 0 ? options.size : ui.theme().icon_size;
  const auto body = [&] {
    semantics(ui, {.role = Role::ProgressBar, .name = name});
    paint(
        ui, [](Painter& painter, float phase) { draw_spinner(painter, phase); },
        cycle(ui, Seconds(1)));
  };
  box(ui, {.key = options.key, .width = size, .height = size}, body, site);
}

void image(Ui& ui, std::string_view name, TextureId texture, Vec2 size, const ImageOptions& options,
           CallSite site) {
  const bool has_area = size.x > 0 && size.y > 0;
  const auto body = [&] {
    semantics(ui, {.role = Role::Image, .name = name});
    if (!has_area) return;
    paint(
        ui, [](Painter& painter, auto... values) { draw_image(painter, values...); }, texture, size,
        options);
    // A side that fits takes its length from this box.
    Vec2 natural = size;
    const bool width_fits = options.width.rule == Size::Rule::Fit;
    const bool height_fits = options.height.rule == Size::Rule::Fit;
    if (!width_fits && !height_fits) return;
    if (!width_fits) natural = {0, size.y * measured(ui).rect.width / size.x};
    if (!height_fits) natural = {size.x * measured(ui).rect.height / size.y, 0};
    box(ui, {.width = natural.x, .height = natural.y});
  };
  box(ui, {.key = options.key, .width = options.width, .height = options.height}, body, site);
}

Response link(Ui& ui, std::string_view text, const LinkOptions& options, CallSite site) {
  const auto body = [&] {
    const Theme& theme = ui.theme();
    const Response response =
        interact(ui, {.focusable = true, .focus_ring = false, .cursor = Cursor::Hand});
    const Color color = response.held ? theme.text : theme.axis_z;
    set_text(ui, text, {.color = color});
    paint(
        ui,
        [](Painter& painter, Color line, bool ring) {
          const Rect& rect = painter.rect();
          painter.fill({rect.x, rect.bottom() - 1, rect.width, 1}, line);
          if (ring) painter.outline(rect.inset(-3), {painter.theme().focus_ring, 2}, 4);
        },
        color.faded(response.hovered ? 1 : 0.4F), response.focused && focus_visible(ui));
    semantics(ui, {.role = Role::Link, .name = text, .value = options.target});
    if (!options.target.empty()) tooltip(ui, options.target);
    return response;
  };
  return box(ui, {.key = options.key, .disabled = options.disabled}, body, site);
}

}  // namespace zui
