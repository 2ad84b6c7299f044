#include <zui/ui/widgets/basic.hpp>

#include "inspector/format.hpp"
#include "inspector/pages.hpp"

namespace zui::detail {
namespace {

constexpr float name_width = 84;
constexpr float small_text = 12;

void row_label(Ui& ui, std::string_view name) {
  box(ui, {.width = name_width}, [&] { set_text(ui, name, {.color = ui.theme().muted_text}); });
}

void draw_highlight(Painter& painter, const Rect& rect, const Insets& padding) {
  const Theme& theme = painter.theme();
  const Rect& window = painter.rect();
  const Color color = rect.empty() ? theme.warning : theme.focus_ring;
  const Stroke guide{color.faded(0.45F), 1, 3};
  for (const float x : {rect.x, rect.right()}) painter.line({x, 0}, {x, window.height}, guide);
  for (const float y : {rect.y, rect.bottom()}) painter.line({0, y}, {window.width, y}, guide);
  if (rect.empty()) return painter.fill(rect.inset(-1.5F), color, 1.5F);
  const Rect inner = rect.intersect({rect.x + padding.left, rect.y + padding.top,
                                     rect.width - padding.left - padding.right,
                                     rect.height - padding.top - padding.bottom});
  const Color padded = theme.axis_y.faded(0.2F);
  if (inner.empty()) {
    painter.fill(rect, padded);
  } else {
    painter.fill({rect.x, rect.y, rect.width, inner.y - rect.y}, padded);
    painter.fill({rect.x, inner.bottom(), rect.width, rect.bottom() - inner.bottom()}, padded);
    painter.fill({rect.x, inner.y, inner.x - rect.x, inner.height}, padded);
    painter.fill({inner.right(), inner.y, rect.right() - inner.right(), inner.height}, padded);
    painter.fill(inner, color.faded(0.16F));
  }
  painter.outline(rect, {color});
}

void tag(Ui& ui, const Tree& tree, const Node& node) {
  constexpr float height = 22;
  constexpr float distance = 4;
  const Theme& theme = ui.theme();
  const Rect rect = node.rect_at();
  const bool below = rect.bottom() + distance + height <= ui.window_size().y;
  const float y = below ? rect.bottom() + distance : rect.y - distance - height;
  row(ui,
      {.width = fit().at_most(320),
       .height = height,
       .gap = 8,
       .padding = {8, 0},
       .look = {theme.accent, {}, theme.control_radius}},
      [&] {
        set_floating(ui, {.offset = {rect.x, y}, .keep_inside = true});
        const TextStyle style{theme.text_on_accent, small_text};
        const std::string size = format_extent(node.rect.size());
        box(ui, {}, [&] {
          set_text(ui, title_of(tree, node), {style.color, style.size, FontId::Semibold});
        });
        box(ui, {.width = measure_text(ui, size, style).x}, [&] { set_text(ui, size, style); });
      });
}

}  // namespace

void info_row(Ui& ui, std::string_view name, std::string_view value, FontId font, CallSite site) {
  const auto body = [&] {
    semantics(ui, {.role = Role::Label, .name = name, .value = value});
    row_label(ui, name);
    box(ui, {.width = grow()}, [&] {
      set_text(ui, value,
               {.size = font == FontId::Mono ? small_text : 0,
                .font = font,
                .overflow = Overflow::Wrap});
    });
  };
  row(ui, {.width = grow(), .align_y = Align::Start, .gap = 4, .padding = {0, 2}}, body, site);
}

void box_link_row(Ui& ui, std::string_view name, const Tree& tree, const Node* node,
                  BoxLinks& links, CallSite site) {
  const Theme& theme = ui.theme();
  const auto body = [&] {
    row_label(ui, name);
    row(ui, {.width = grow(), .height = grow(), .gap = 8, .look = {.radius = 2}}, [&] {
      if (node == nullptr) {
        semantics(ui, {.role = Role::Label, .name = name, .value = "none"});
        return set_text(ui, "none", {.color = theme.muted_text});
      }
      const Response response = interact(ui, {.focusable = true, .cursor = Cursor::Hand});
      const std::string title = title_of(tree, *node);
      semantics(ui, {.role = Role::Link, .name = name, .value = title});
      if (response.hovered) links.hovered = node->id;
      if (response.clicked) links.clicked = node->id;
      box(ui, {}, [&] {
        set_text(ui, title, {.color = response.hovered ? theme.text : theme.focus_ring});
      });
      if (node->parent() == nullptr) return;
      box(ui, {.width = grow(), .align_x = Align::End}, [&] {
        set_text(ui, format_site(caller_of(*node).site), {theme.muted_text, small_text});
      });
    });
  };
  row(ui, {.width = grow(), .height = theme.row_height - 4, .gap = 4}, body, site);
}

void caption(Ui& ui, std::string_view text, CallSite site) {
  const auto body = [&] {
    set_text(ui, text, {.font = FontId::Semibold});
    semantics(ui, {.role = Role::Heading, .name = text});
  };
  box(ui, {.padding = {0, 10, 0, 2}}, body, site);
}

void card(Ui& ui, Color alarm, FunctionRef<void()> body, CallSite site) {
  const Theme& theme = ui.theme();
  const bool calm = alarm == Color{};
  const Look look{calm ? mix(theme.panel, theme.field, 0.6F) : mix(theme.panel, alarm, 0.08F),
                  calm ? theme.field_border : alarm.faded(0.55F), theme.control_radius};
  box(
      ui, {.width = grow(), .padding = {0, 2}},
      [&] { column(ui, {.width = grow(), .gap = 6, .padding = {10, 8}, .look = look}, body); },
      site);
}

void message_card(Ui& ui, std::string_view name, std::string_view heading, std::string_view text,
                  Color alarm, CallSite site) {
  const bool calm = alarm == Color{};
  const auto body = [&] {
    semantics(ui, {.role = Role::Label, .name = name, .value = text});
    if (!heading.empty()) {
      row(ui, {.gap = 6}, [&] {
        if (!calm) icon(ui, Icon::Warning, alarm);
        box(ui, {}, [&] { set_text(ui, heading, {.color = alarm, .font = FontId::Semibold}); });
      });
    }
    box(ui, {.width = grow()}, [&] {
      set_text(ui, text,
               {.color = calm && !heading.empty() ? ui.theme().muted_text : Color{},
                .overflow = Overflow::Wrap});
    });
  };
  column(ui, {.width = grow(), .gap = 2}, body, site);
}

void highlight(Ui& ui, const Tree& tree, const Node& node) {
  if (tree.window_of(node) != Id::None) return;
  box(ui, {.width = grow(), .height = grow()}, [&] {
    set_floating(ui, {.passthrough = true});
    const auto [left, top, right, bottom] = node.padding;
    const float zoom = node.zoom;
    paint(
        ui, [](Painter& painter, auto... values) { draw_highlight(painter, values...); },
        node.rect_at(), Insets(left * zoom, top * zoom, right * zoom, bottom * zoom));
    tag(ui, tree, node);
  });
}

}  // namespace zui::detail
