#include <algorithm>

#include <zui/gizmo/viewport_gizmo.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

namespace zui::gizmo {
namespace {

// The pill lies on the scene and beside the handles' colours, so it is dark in every theme.
constexpr Theme pill_theme{};
constexpr Look pill_look{.background = pill_theme.window.faded(0.92F), .radius = 5};
constexpr float pill_margin = 6;
constexpr Vec2d pill_offset{16, 20};
/// A press this near to the pivot, along an axis of the screen, is on neither side of it.
constexpr double pill_bias = 16;

void pill_text(Ui& ui, std::string_view text, const TextStyle& style) {
  box(ui, {}, [&] { set_text(ui, text, style); });
}

void readings_pill(Ui& ui, const Measurement& measurement) {
  const auto content = [&] {
    semantics(ui, {.role = Role::Label, .name = "Measurement", .value = measurement.text});
    for (const Reading& reading : measurement.readings) {
      row(ui, {.gap = 8}, [&] {
        pill_text(ui, reading.label, {.color = reading.color, .font = FontId::Semibold});
        pill_text(ui, reading.text, {.color = pill_theme.text});
      });
    }
    if (measurement.typed.empty()) return;
    const Look field{.background = pill_theme.active_row, .radius = 3};
    box(ui, {.width = fit().at_most(200), .padding = {6, 1}, .look = field}, [&] {
      semantics(ui, {.role = Role::Label, .name = "Typed", .value = measurement.typed});
      set_text(ui, measurement.typed,
               {.color = pill_theme.text, .overflow = Overflow::EllipsisMiddle});
    });
  };
  row(ui, {.height = ui.theme().row_height + 2, .gap = 14, .padding = {10, 0}, .look = pill_look},
      content);
}

void warning_pill(Ui& ui, std::string_view text) {
  row(ui, {.gap = 6, .padding = {8, 5, 10, 5}, .look = pill_look}, [&] {
    semantics(ui, {.role = Role::Alert, .name = "Warning", .value = text});
    icon(ui, Icon::Warning, pill_theme.warning);
    box(ui, {.width = fit().at_most(240)},
        [&] { set_text(ui, text, {.color = pill_theme.warning, .overflow = Overflow::Wrap}); });
  });
}

}  // namespace

void ViewportGizmo::show_measurement(Ui& ui, CallSite site) const {
  const std::optional<Measurement> measurement = gizmo_.measurement();
  if (!measurement && refusal_.empty()) return;
  const Rectd& bounds = view_.viewport;
  // It keeps to the far side of the pointer, clear of the handles and of what is dragged.
  const bool left = outward_.x < -pill_bias;
  const bool above = outward_.y < -pill_bias;
  const Vec2d at =
      input_.pointer - bounds.origin() +
      Vec2d{left ? -pill_offset.x : pill_offset.x, above ? -pill_offset.y : pill_offset.y};
  const Vec2d inside{std::clamp(at.x, 0.0, bounds.width), std::clamp(at.y, 0.0, bounds.height)};
  const auto content = [&] {
    set_floating(ui, {.pivot = {left ? 1.0F : 0.0F, above ? 1.0F : 0.0F},
                      .offset = inside.as<float>(),
                      .keep_inside = true,
                      .passthrough = true});
    if (!measurement) {
      warning_pill(ui, refusal_);
      return;
    }
    readings_pill(ui, *measurement);
    for (const std::string& warning : measurement->warnings) warning_pill(ui, warning);
  };
  column(ui, {.align_x = left ? Align::End : Align::Start, .gap = 4, .padding = pill_margin},
         content, site);
}

}  // namespace zui::gizmo
