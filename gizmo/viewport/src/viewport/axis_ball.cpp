#include <algorithm>
#include <array>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "viewport/navigation.hpp"

namespace zui::gizmo::detail {
namespace {

constexpr float ball_orbit = 28;
constexpr float ball_size = 18;
constexpr float ball_margin = 10;

/// In ViewAxis order.
constexpr std::array<std::string_view, 6> ball_names{
    "View from +X", "View from -X", "View from +Y", "View from -Y", "View from +Z", "View from -Z"};

struct Ball {
  /// A ViewAxis.
  std::size_t side = 0;
  /// From the middle of the widget.
  Vec2 offset{};
  /// From -1, pointing at the viewer, to 1.
  double depth = 0;
  Color color{};
  Color ink{};
  bool hovered = false;

  bool positive() const { return side % 2 == 0; }
};

void paint_ball(Painter& painter, const Ball& ball) {
  const Vec2 center = painter.rect().center();
  const Color color = ball.hovered ? mix(ball.color, rgb(0xFFFFFF), 0.45F) : ball.color;
  if (!ball.positive()) {
    painter.circle(center, ball.hovered ? 7 : 6, ball.hovered ? color : mix(color, ball.ink, 0.5F));
    return;
  }
  painter.line(center - ball.offset, center, {.color = ball.color, .width = 2});
  painter.circle(center, ball_size / 2, color);
  painter.text(center, std::string_view("XYZ").substr(ball.side / 2, 1),
               {.color = ball.ink, .size = 11, .font = FontId::Semibold}, {0.5F, 0.5F});
}

std::array<Ball, 6> balls_back_to_front(const Camera& camera, const Palette& palette) {
  const std::array colors{palette.x, palette.y, palette.z};
  std::array<Ball, 6> balls;
  for (std::size_t side = 0; side < balls.size(); ++side) {
    const auto axis = static_cast<int>(side / 2);
    const double sign = side % 2 == 0 ? 1 : -1;
    const Vec2d offset = Vec2d{camera.right[axis], -camera.up[axis]} * (sign * ball_orbit);
    balls[side] = {side, offset.as<float>(), camera.forward[axis] * sign, colors[side / 2],
                   palette.outline};
  }
  std::ranges::sort(balls, std::ranges::greater(),
                    [](const Ball& ball) { return std::pair(ball.depth, ball.side); });
  return balls;
}

}  // namespace

// Only the balls take input, so a press between them still reaches the scene.
void axis_ball(Ui& ui, ViewCamera& camera, const Palette& palette, bool locked) {
  const auto one_ball = [&](Ball ball) {
    set_floating(ui, {.anchor = {0.5F, 0.5F}, .pivot = {0.5F, 0.5F}, .offset = ball.offset});
    const Response response = interact(ui, {.cursor = Cursor::Hand, .has_shortcut = true});
    semantics(ui, {.role = Role::Button, .name = ball_names[ball.side]});
    tooltip(ui, ball_names[ball.side]);
    ball.hovered = response.hovered;
    paint(ui, [](Painter& painter, const Ball& shown) { paint_ball(painter, shown); }, ball);
    if (!response.clicked || locked) return;
    // The ball that faces the viewer hides its opposite, so it stands in for it.
    const bool facing = ball.depth < -1 + 1e-9;
    camera.view_from(static_cast<ViewAxis>(facing ? ball.side ^ 1U : ball.side));
  };
  constexpr float side = 2 * ball_orbit + ball_size;
  box(ui, {.width = side, .height = side}, [&] {
    set_floating(ui, {.anchor = {1, 0}, .pivot = {1, 0}, .offset = {-ball_margin, ball_margin}});
    for (const Ball& ball : balls_back_to_front(camera.camera(), palette)) {
      box(ui, {.key = ball.side, .width = ball_size, .height = ball_size}, [&] { one_ball(ball); });
    }
  });
}

}  // namespace zui::gizmo::detail
