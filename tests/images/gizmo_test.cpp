#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>

#include "editor_session/scene_helpers.hpp"
#include "support.hpp"

namespace zui::test {
namespace {

using gizmo::Handle;
using gizmo::Tool;

/// Room for another rasteriser's edges, and none for the smallest part of a handle.
constexpr testing::Tolerance handle_tolerance{.channel = 12, .pixels = 10};

testing::References references() { return {ZUI_REFERENCES, ZUI_FAILURES}; }

/// A window that is one scene viewport, on a selected crate.
struct Studio {
  explicit Studio(const testing::Gpu& gpu)
      : ui(gpu, [this](Ui& u) { gizmo::scene_viewport(u, session, view, options); },
           {.size = {340, 320}}) {
    stage();
  }

  /// Sets the crate, the grid and the camera up around `origin`, in a world whose unit is `unit`.
  void stage(const glm::dvec3& origin = {}, double unit = 1) {
    Scene scene;
    scene.set_assets(std::make_shared<const SceneAssets>(
        SceneAssets{{make_mesh("Cube", make_geometry(BasicShape::Cube), MaterialId{0})},
                    {Material{.base_color = {0.2F, 0.21F, 0.24F, 1}}}}));
    const glm::dvec3 center = origin + glm::dvec3(0, 0.5, 0) * unit;
    scene.create({"Crate", {}, {.translation = center, .scale = glm::dvec3(unit)}, cube});
    scene.set_grid({.origin = origin});
    session.load(std::move(scene));
    select("Crate");
    REQUIRE(view.camera().set_perspective(center + glm::dvec3(4, 3, 5.5) * unit, center, 40));
    ui.settle();
  }
  void select(std::string_view name) { session.select(session.scene().find(name)); }
  void use(Tool tool) {
    settings.tool = tool;
    ui.settle();
  }
  void hover(Handle handle) {
    ui.move(view.handle_point(handle).value());
    REQUIRE(view.gizmo().hovered() == handle);
  }
  void check(std::string_view name) {
    ui.settle();
    CHECK_NOTHROW(ui.expect_picture(references(), name, handle_tolerance));
  }
  /// Checks the picture in the middle of a drag, and cancels that.
  void check_drag(std::string_view name, Handle handle, Vec2d by) {
    hover(handle);
    ui.press();
    for (int step = 0; step < 4; ++step) ui.move_by(by * 0.25);
    check(name);
    ui.key("escape");
    ui.release();
  }

  EditorSession session;
  gizmo::Settings& settings = gizmo::settings_of(session);
  gizmo::SceneViewport view;
  gizmo::SceneViewportOptions options{.axis_ball = false};
  testing::GpuHarness ui;
};

constexpr std::array tools{std::pair{Tool::Translate, "translate"},
                           std::pair{Tool::Rotate, "rotate"}, std::pair{Tool::Scale, "scale"},
                           std::pair{Tool::All, "all"}};

TEST_CASE("each tool looks as it should at rest, hovered and dragged") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  Studio studio(*gpu);
  for (const auto& [tool, name] : tools) {
    studio.use(tool);
    studio.check(name);
  }
  studio.use(Tool::Select);
  studio.check("select");

  studio.use(Tool::Translate);
  studio.hover(Handle::MoveX);
  studio.check("translate-hovered");
  studio.check_drag("translate-active", Handle::MoveZ, {-50, 30});
  studio.check_drag("translate-plane-active", Handle::MoveXY, {-60, -30});

  studio.use(Tool::Rotate);
  studio.hover(Handle::RotateY);
  studio.check("rotate-hovered");
  studio.check_drag("rotate-active", Handle::RotateY, {-70, 10});

  studio.use(Tool::Scale);
  studio.hover(Handle::ScaleXY);
  studio.check("scale-hovered");
  studio.check_drag("scale-active", Handle::ScaleY, {0, -40});
}

TEST_CASE("the tolerance catches the loss of any one part of any tool") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  Studio studio(*gpu);
  const testing::References fixed{ZUI_REFERENCES, ZUI_FAILURES "/planted", false};
  for (const auto& [tool, name] : tools) {
    studio.use(tool);
    const Frame& whole = studio.ui.output().frame;
    REQUIRE(match_image(studio.ui.render(whole), fixed, name, handle_tolerance));
    // No tool has fewer handles than Rotate's four rings.
    REQUIRE(whole.views.at(0).overlays.size() >= 4);
    for (std::ptrdiff_t part = 0; part < std::ssize(whole.views[0].overlays); ++part) {
      Frame lacking = whole;
      lacking.views[0].overlays.erase(lacking.views[0].overlays.begin() + part);
      CAPTURE(name, part);
      CHECK_FALSE(match_image(studio.ui.render(lacking), fixed, name, handle_tolerance));
    }
  }
}

TEST_CASE("handles look as they should in each palette, projection and scale") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  Studio studio(*gpu);
  studio.use(Tool::All);
  studio.settings.palette = gizmo::color_blind_palette;
  studio.check("color-blind");
  studio.settings.palette = {};

  studio.ui.set_scale(2);
  studio.check("scale-2");
  studio.ui.set_scale(1);

  studio.view.camera().set_projection(Projection::Orthographic);
  studio.view.camera().view_from(ViewAxis::Front);
  studio.options.axis_ball = true;
  studio.check("orthographic-front");
}

TEST_CASE("handles keep their size and place at extreme zoom and far from the origin") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  Studio studio(*gpu);
  studio.use(Tool::All);
  studio.stage({}, 1e-4);
  studio.check("zoomed-in");
  studio.stage({}, 1e5);
  studio.check("zoomed-out");

  // The reference is the one made at the origin, so this can never replace it.
  studio.stage({1e6, 1e6, -1e6});
  CHECK_NOTHROW(studio.ui.expect_picture({ZUI_REFERENCES, ZUI_FAILURES "/far", false}, "all",
                                         handle_tolerance));
}

TEST_CASE("handles are dimmed behind geometry, and the grid and markers show") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  Studio studio(*gpu);
  EditorSession& session = studio.session;
  studio.use(Tool::All);
  const Trs wall{.translation = {1.9, 1.25, 2}, .scale = {1.2, 2.5, 0.1}};
  REQUIRE(session.create({"Wall", {}, wall, cube}));
  studio.select("Crate");
  studio.check("occluded");

  REQUIRE(session.undo());
  session.set_hidden(session.scene().find("Crate"), true);
  session.select_grid();
  studio.check("grid-selected");

  Scene scene;
  const auto place = [&](const char* name, const glm::dvec3& where, const glm::dvec3& degrees) {
    return scene.create({name, {}, {where, from_euler_degrees(degrees)}});
  };
  scene.set(place("Sun", {-1.4, 1.8, 0.9}, {-50, -60, 0}), LightComponent{LightKind::Directional});
  scene.set(place("Bulb", {0, 2, 0}, {}), LightComponent{LightKind::Point});
  scene.set(place("Spot", {1.3, 2, -0.9}, {-90, 0, 0}), LightComponent{LightKind::Spot});
  scene.set(place("Camera", {0, 0.3, 1.8}, {}), CameraComponent{});
  place("Empty", {1.8, 0, 0.4}, {});
  session.load(std::move(scene));
  studio.use(Tool::Select);
  studio.select("Camera");
  studio.check("markers");
}

TEST_CASE("a GpuHarness answers picks with what the renderer draws") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  Studio studio(*gpu);
  studio.use(Tool::Select);
  studio.ui.click(Vec2d{20, 20});
  CHECK(studio.session.selection().entities().empty());
  studio.ui.click(studio.view.screen_point({0.4, 0.9, 0.5}).value());
  CHECK(studio.session.selection().entities().size() == 1);
}

}  // namespace
}  // namespace zui::test
