#include "tools.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include <zui/app/system_fonts.hpp>
#include <zui/gizmo/manipulate.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>

using namespace zui;

namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace

Tools::Tools(Engine& engine)
    : engine_(engine),
      input_(engine.device.window,
             [](GLFWwindow* window) -> GlfwInput& { return Engine::of(window).tools->input_; }),
      context_({.clipboard = GlfwInput::clipboard(), .system_fonts = system_fonts()}),
      recorder_(or_throw(render::Recorder::create(
          {engine.device.instance, engine.device.physical, engine.device.handle}))) {
  engine.tools = this;
}

// The recorder frees everything at its end, so no frame may be in flight by then.
Tools::~Tools() { vkDeviceWaitIdle(engine_.device.handle); }

std::optional<Seconds> Tools::update() {
  const FrameOutput& output = run_ui();
  // The events that end a drag or an edit are still the UI's, so the frame before counts too.
  const bool pointer = std::exchange(wanted_pointer_, output.wants_pointer) || wanted_pointer_;
  const bool keyboard = std::exchange(wanted_keyboard_, output.wants_keyboard) || wanted_keyboard_;
  // The handles must be drawn with the camera that the world is.
  return engine_.steer_camera(!pointer, !keyboard) ? run_ui().next_frame : output.next_frame;
}

const FrameOutput& Tools::run_ui() {
  const FrameInput input = input_.frame_input();
  for (Event& event : input_.take_events(input.scale)) context_.push_event(std::move(event));
  const FrameOutput& output = context_.run_frame(input, [&](Ui& ui) {
    row(ui, {.width = grow(), .height = grow()}, [&] {
      side_panel(ui);
      world_view(ui);
    });
  });
  input_.set_cursor(output.cursor);
  input_.set_endless_drag(output.endless_drag);
  frame_.absorb(std::exchange(frame_, output.frame));
  return output;
}

void Tools::record(VkCommandBuffer commands) {
  Swapchain& swapchain = engine_.swapchain;
  // With one record() in each frame, the recorder numbers frames as the engine does.
  recorder_.finished(TimelineValue{swapchain.finished_frames()});

  const VkExtent2D wanted{static_cast<std::uint32_t>(std::max(picture_size_.x, 1)),
                          static_cast<std::uint32_t>(std::max(picture_size_.y, 1))};
  VkImageView picture = engine_.renderer.draw(commands, engine_.world, wanted);
  recorder_.set_host_image(picture_.id(), {.view = picture, .linear = true});

  // Uploads go outside the engine's rendering, and the UI inside it.
  const Frame frame = std::exchange(frame_, {});
  or_throw(recorder_.record(commands, frame));
  swapchain.begin_rendering();
  const PixelVec size{static_cast<int>(swapchain.size.width),
                      static_cast<int>(swapchain.size.height)};
  or_throw(recorder_.draw(commands, frame.ui, {.color = {size, swapchain.format}}));
}

void Tools::side_panel(Ui& ui) {
  World& world = engine_.world;
  const Look look{.background = ui.theme().panel};
  column(ui, {.width = 320, .height = grow(), .gap = 8, .padding = 12, .look = look}, [&] {
    heading(ui, "Crate");
    segmented(ui, "Tool", tool_, {"Move", "Rotate", "Scale"}, {.width = grow()});
    vector_field(ui, "Position", {&world.position.x, 3}, {.decimals = 2});
    vector_field(ui, "Scale", {&world.scale.x, 3}, {.decimals = 2});
    checkbox(ui, "Floor", world.floor);
    spacer(ui);
    label(ui, "Drag the view to orbit, scroll to zoom, and press Home to go back.",
          {.width = grow(), .color = ui.theme().muted_text, .overflow = Overflow::Wrap});
  });
}

void Tools::world_view(Ui& ui) {
  World& world = engine_.world;
  if (picture_.id() == TextureId::None) picture_ = Texture(ui);
  viewport(ui, "World", {}, [&](const Viewport& view) {
    picture_size_ = view.pixels.size();
    if (view.pixels.empty()) return;
    paint(
        ui, [](Painter& painter, TextureId id) { painter.image(painter.rect(), id); },
        picture_.id());

    const Camera camera = or_throw(gizmo::camera_from_matrices(
        world.view(), World::projection(view.bounds.width / view.bounds.height),
        {.depth = gizmo::DepthRange::ZeroToOne, .y_down = true}));
    constexpr std::array tools{gizmo::Tool::Translate, gizmo::Tool::Rotate, gizmo::Tool::Scale};
    Trs crate{world.position, world.rotation, world.scale};
    const auto handles =
        gizmo::manipulate(ui, view, camera, crate, {.settings = {.tool = tools.at(tool_)}});
    world.position = crate.translation;
    world.rotation = crate.rotation;
    world.scale = crate.scale;
    if (!handles.hovered && !handles.held) leave_input_to_host(ui);
  });
}
