// Cameras, and where the handles are: for the pointer, and in the picture.

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "rig.hpp"

namespace zui::gizmo::test {
namespace {

std::string grabbable(Rig& rig) {
  std::string names;
  for (int i = 0; i <= static_cast<int>(Handle::ScaleUniform); ++i) {
    const auto handle = static_cast<Handle>(i);
    CHECK(parse_handle(to_string(handle)) == handle);
    if (rig.grab_point(handle)) names.append(to_string(handle)).append(" ");
  }
  return names;
}

std::vector<Instance> instances_of(Rig& rig) {
  rig.step();
  std::vector<Instance> instances;
  rig.gizmo.draw(instances);
  return instances;
}

bool shows(Rig& rig, Shape shape, Color color) {
  return std::ranges::any_of(instances_of(rig), [&](const Instance& instance) {
    return instance.shape == shape && instance.line_color == color;
  });
}

/// The colour of the last triangle over a pixel that is not all but transparent.
Color color_at(const Rig& rig, Vec2 pixel) {
  std::vector<ScreenVertex> vertices;
  rig.gizmo.draw(vertices);
  Color found;
  for (std::size_t i = 0; i < vertices.size(); i += 3) {
    int left = 0;
    int right = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec2 a = vertices[i + corner].position - pixel;
      const Vec2 b = vertices[i + (corner + 1) % 3].position - pixel;
      left += a.x * b.y > a.y * b.x ? 1 : 0;
      right += a.x * b.y < a.y * b.x ? 1 : 0;
    }
    if ((left == 3 || right == 3) && vertices[i].color.a > 0) found = vertices[i].color;
  }
  return found;
}

/// A 90° projection whose near plane, at 0.1, and far plane have the given clip depths.
glm::dmat4 projection(double near_end, double far_end, double far, double ahead, bool y_down) {
  const double offset = (near_end - far_end) / (1 / 0.1 - 1 / far);
  glm::dmat4 matrix{0};
  matrix[0].x = 1;
  matrix[1].y = y_down ? -1 : 1;
  matrix[2] = {0, 0, (far_end - offset / far) * ahead, ahead};
  matrix[3].z = offset;
  return matrix;
}

}  // namespace

TEST_CASE("A camera comes out of any perspective matrix") {
  const auto [range, near_end, far_end] =
      GENERATE(table<DepthRange, double, double>({{DepthRange::MinusOneToOne, -1, 1},
                                                  {DepthRange::ZeroToOne, 0, 1},
                                                  {DepthRange::OneToZero, 1, 0},
                                                  {DepthRange::OneToMinusOne, 1, -1}}));
  const double far = GENERATE(100.0, 1e6, HUGE_VAL);
  const bool y_down = GENERATE(false, true);
  const bool left_handed = GENERATE(false, true);
  const dvec3 eye{0, 0, 10};
  const glm::dmat4 view = left_handed ? glm::lookAtLH(eye, dvec3{0}, dvec3{0, 1, 0})
                                      : glm::lookAtRH(eye, dvec3{0}, dvec3{0, 1, 0});
  const glm::dmat4 lens = projection(near_end, far_end, far, left_handed ? 1 : -1, y_down);
  const Camera camera = camera_from_matrices(view, lens, {range, y_down}).value();

  const ScreenRay ray = screen_ray(camera, {0, 0, 800, 800}, {600, 320});
  const dvec3 hit = ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
  CHECK(near(hit, {left_handed ? -5 : 5, 2, 0}));
  CHECK(camera.near_depth == exactly(0.1));
  CHECK(1 / camera.far_depth == exactly(1 / far));
}

TEST_CASE("A camera comes out of an orthographic matrix, off-centre and with Z up") {
  const bool reversed = GENERATE(false, true);
  const glm::dmat4 view = glm::lookAtRH(dvec3{0, -10, 0}, dvec3{0}, dvec3{0, 0, 1});
  const glm::dmat4 lens =
      glm::orthoRH_ZO(-3.0, 5.0, -4.0, 4.0, reversed ? 50.0 : -2.0, reversed ? -2.0 : 50.0);
  const DepthRange range = reversed ? DepthRange::OneToZero : DepthRange::ZeroToOne;
  const Camera camera = camera_from_matrices(view, lens, {range}).value();
  const ScreenRay ray = screen_ray(camera, {0, 0, 800, 800}, {500, 200});
  CHECK(near(ray.origin, {2, -10, 2}));
  CHECK(near(ray.direction, {0, 1, 0}));
  CHECK(camera.near_depth == exactly(-2));
}

TEST_CASE("Matrices in floats are accepted, and unusable ones refused with the cause") {
  const glm::dmat4 view(glm::lookAt(glm::vec3{3, 4, 5}, glm::vec3{0.3F}, glm::vec3{0, 1, 0}));
  const glm::dmat4 lens(glm::perspective(1.0F, 1.5F, 0.1F, 100.0F));
  CHECK(near(camera_from_matrices(view, lens).value().eye, {3, 4, 5}, 1e-5));

  const auto cause = [](const glm::dmat4& v, const glm::dmat4& p, ClipSpace clip = {}) {
    const Result<Camera> camera = camera_from_matrices(v, p, clip);
    return camera ? "" : camera.error().message;
  };
  CHECK(contains(cause(view, glm::frustum(-1.0, 2.0, -1.0, 1.0, 1.0, 9.0)), "off-centre"));
  CHECK(contains(cause(view, lens, {DepthRange::OneToZero}), "depth range"));
  CHECK(contains(cause(view, glm::dmat4{0}), "singular"));
  CHECK(contains(cause(view, lens * view), "multiplied"));
  CHECK(contains(cause(glm::transpose(view), lens), "transposed"));
  CHECK(contains(cause(glm::scale(view, {1, 2, 1}), lens), "stretches"));
  CHECK(contains(cause(view * std::nan(""), lens), "not finite"));
}

TEST_CASE("Each tool has its handles") {
  const auto [tool, names] = GENERATE(table<Tool, std::string>(
      {{Tool::Select, ""},
       {Tool::Translate, "move-x move-y move-z move-xy move-yz move-zx move-free "},
       {Tool::Rotate, "rotate-x rotate-y rotate-z rotate-view rotate-free "},
       {Tool::Scale, "scale-x scale-y scale-z scale-xy scale-yz scale-zx scale-uniform "},
       {Tool::All,
        "move-x move-y move-z move-xy move-yz move-zx rotate-x rotate-y rotate-z rotate-view "
        "scale-x scale-y scale-z "}}));
  Rig rig(tool, {object(0)}, from_eye(perspective(), {5, 4, 8}));
  CHECK(grabbable(rig) == names);
}

TEST_CASE("Handles have their stated sizes and priorities in both projections") {
  Rig rig(Tool::Translate, {object(0)}, GENERATE(orthographic(), perspective()));
  CHECK(rig.hover({491.9, 400}) == "move-x");
  CHECK(rig.hover({492.1, 400}).empty());
  CHECK(rig.hover({460, 411.9}) == "move-x");
  CHECK(rig.hover({409.9, 400}) == "move-free");
  CHECK(rig.hover({410.1, 400}) == "move-x");
  CHECK(rig.hover({389.9, 400}).empty());
  CHECK(rig.hover({434, 388}) == "move-x");
  CHECK(rig.hover({434, 387.9}) == "move-xy");
  CHECK(rig.hover({455.9, 360}) == "move-xy");
  CHECK(rig.hover({456.1, 360}).empty());

  rig.settings.tool = Tool::Rotate;
  CHECK(rig.hover({400, 400}) == "rotate-x");
  CHECK(rig.hover(around(45, 67)) == "rotate-free");
  CHECK(rig.hover(around(45, 69)) == "rotate-z");
  CHECK(rig.hover(around(45, 91)) == "rotate-view");
  CHECK(rig.hover(around(45, 113)).empty());

  rig.settings.tool = Tool::All;
  CHECK(rig.hover({539.9, 400}) == "move-x");
  CHECK(rig.hover({540.1, 400}).empty());
  CHECK(rig.hover({440, 400}) == "rotate-y");
  CHECK(rig.hover({456, 402}) == "scale-x");
  CHECK(rig.hover(around(225, 50)).empty());
  CHECK(grabbable(rig) ==
        "move-x move-y move-xy rotate-x rotate-y rotate-z rotate-view scale-x scale-y ");
}

TEST_CASE("The handle length can be set, within limits") {
  const auto [asked, given] =
      GENERATE(table<double, double>({{120, 120}, {1, 40}, {1e9, 240}, {std::nan(""), 80}}));
  Rig rig;
  rig.settings.handle_length = asked;
  CHECK(rig.hover({400 + given + 11.9, 400}) == "move-x");
  CHECK(rig.hover({400 + given + 12.1, 400}).empty());
}

TEST_CASE("Handles within 10° of the line of sight to the pivot cannot be grabbed") {
  const double degrees = GENERATE(9.9, 10.1);
  Rig rig(Tool::Translate, {object(0, {.translation = {10 * std::tan(degrees * degree), 0, 0}})},
          perspective());
  CHECK(rig.grab_point(Handle::MoveYZ).has_value() == (degrees > 10));
  CHECK(rig.grab_point(Handle::MoveZ).has_value() == (degrees > 10));
  CHECK_FALSE(rig.grab_point(Handle::MoveZX));
}

TEST_CASE("A pivot behind the camera, or a view with no area, has no handles") {
  Rig rig(Tool::All, {object(0)}, perspective());
  SECTION("behind") { rig.local().translation = {1, 0, 15}; }
  SECTION("level with the eye") { rig.local().translation = {1, 0, 10}; }
  SECTION("at the eye") { rig.local().translation = {0, 0, 10}; }
  SECTION("no area") { rig.view.viewport.height = 0; }
  CHECK(grabbable(rig).empty());
  CHECK(instances_of(rig).empty());
  CHECK_FALSE(rig.press({400, 400}).phases.any());
}

TEST_CASE("A grab point is well clear of the other handles") {
  Rig rig(Tool::Rotate, {object(0)}, from_eye(perspective(), {5, 4, 8}));
  for (const Handle handle : {Handle::RotateX, Handle::RotateY, Handle::RotateZ}) {
    const Vec2d point = *rig.grab_point(handle);
    for (const Vec2d slip : {Vec2d{5, 0}, Vec2d{-5, 0}, Vec2d{0, 5}, Vec2d{0, -5}}) {
      CHECK(rig.hover(point + slip) == to_string(handle));
    }
  }
}

TEST_CASE("An offset viewport at scale 2 works in logical pixels, with a finer fringe") {
  Rig rig;
  rig.view.viewport = {200, 100, 800, 800};
  rig.press({600, 500});
  rig.move({700, 500});
  rig.release();
  CHECK(near(rig.position(), {1, 0, 0}));

  const std::vector<Instance> line{{.line_color = rgb(0xFFFFFF), .line_width = 2}};
  std::vector<ScreenVertex> vertices;
  for (const double scale : {1, 2}) {
    detail::triangulate(line, rig.view, vertices, scale);
    float solid = 0;
    float fringe = 0;
    for (const auto& [position, color] : vertices) {
      float& reach = color.a == 0 ? fringe : solid;
      reach = std::max(reach, position.y - 500);
    }
    CHECK(solid == Approx(1 - 0.5 / scale));
    CHECK(fringe == Approx(1 + 0.5 / scale));
  }
}

TEST_CASE("Handles are drawn where they are grabbed, in the palette's colours") {
  Rig rig;
  rig.settings.palette = GENERATE(Palette{}, color_blind_palette);
  const Palette& palette = rig.settings.palette;
  rig.step();
  CHECK(color_at(rig, {440.3F, 400.2F}) == palette.x);
  CHECK(color_at(rig, {400.2F, 328.3F}) == palette.y);
  CHECK(color_at(rig, {440.3F, 402.3F}).r == palette.outline.r);
  CHECK(color_at(rig, {430.3F, 362.2F}).b == palette.z.b);
  CHECK(color_at(rig, {360.3F, 400.2F}) == Color{});
  CHECK(shows(rig, Shape::LetterX, palette.x));
  CHECK_FALSE(shows(rig, Shape::LetterZ, palette.z));

  rig.hover({440, 405});
  CHECK(color_at(rig, {440.3F, 400.2F}) == palette.active);
  CHECK(color_at(rig, {400.2F, 328.3F}) == palette.y);

  rig.targets[0].kind = TargetKind::Grid;
  CHECK(shows(rig, Shape::LetterN, palette.y));
}

TEST_CASE("A move quietens the other handles and marks where it began") {
  Rig rig;
  rig.grab(Handle::MoveX);
  rig.move_by(200, 0);
  CHECK(color_at(rig, {400.3F, 401.2F}) == Palette{}.neutral);
  CHECK(color_at(rig, {640.3F, 400.2F}) == Palette{}.active);
  CHECK(color_at(rig, {100.3F, 400.2F}).r == Palette{}.x.r);
  CHECK(color_at(rig, {630.3F, 362.2F}) == Color{});
  const Color quiet = color_at(rig, {600.2F, 328.3F});
  CHECK((quiet.a > 0 && quiet.g < Palette{}.y.g));
}

TEST_CASE("The longest move still fits a draw list with 16-bit indices") {
  Rig rig(Tool::Translate, {object(0, {.translation = {-7, 0, 0}})});
  rig.view.viewport = {0, 0, 7680, 4320};
  rig.grab(Handle::MoveFree);
  rig.move_by(7400, 0);
  std::vector<ScreenVertex> vertices;
  rig.gizmo.draw(vertices);
  CHECK(vertices.size() > 10'000);
  CHECK(vertices.size() < 35'000);
}

TEST_CASE("A sector covers the angle turned, and no more") {
  Rig rig(Tool::Rotate);
  rig.press(around(20));
  rig.move(around(70));
  CHECK(color_at(rig, around(44, 50).as<float>()).r == Palette{}.active.r);
  CHECK(color_at(rig, around(12, 50).as<float>()) == Color{});
  CHECK(color_at(rig, around(78, 50).as<float>()) == Color{});
}

}  // namespace zui::gizmo::test
