#include "passes/view_passes.hpp"

#include <algorithm>
#include <cmath>

#include "passes/grid.hpp"

namespace zui::render {
namespace {

// As in common.glsl and grid.frag.
constexpr float no_depth = 1e30F;
constexpr std::uint32_t has_grid = 1;
constexpr std::uint32_t has_scene = 2;

// In logical pixels.
constexpr float outline_width = 2;

// One fragment shader over parts of an image.
struct ScreenJob {
  struct Output {
    ImageId image = ImageId::None;
    std::optional<VkClearColorValue> clear{};
  };
  struct Part {
    PixelRect area{};
    std::uint32_t features = 0;
  };
  struct Constants {
    glm::ivec4 bounds{0};
    std::array<glm::vec4, 3> values{};
  };

  std::string_view name{};
  Program program{};
  Blend blend = Blend::None;
  std::vector<ImageId> inputs{};
  std::vector<Output> outputs{};
  std::vector<Part> parts{};
  Slice uniforms{};
  Constants constants{};
};

class ScreenPass final : public Pass {
 public:
  ScreenPass(Backend& backend, ScreenJob job) : backend_(backend), job_(std::move(job)) {}

  std::string_view name() const override { return job_.name; }

  bool register_resources(PassBuilder& builder) override {
    for (const ImageId input : job_.inputs) builder.sample(input);
    for (const ScreenJob::Output& output : job_.outputs) builder.color(output.image, output.clear);
    return true;
  }

  void prepare(const PassContext& context) override {
    if (job_.parts.empty()) return;
    Bindings bindings{.uniforms = {job_.uniforms}};
    for (std::size_t index = 0; index < job_.inputs.size(); ++index) {
      bindings.images[index] = {context.image_view(job_.inputs[index]), {.nearest = true}};
    }
    set_ = backend_.pipelines.make_set(bindings);
  }

  void record_draw(const PassContext& context) override {
    const ImageDesc& target = context.desc(job_.outputs[0].image);
    PipelineKey key{.program = job_.program, .blend = job_.blend, .color_format = target.format};
    if (job_.outputs.size() > 1)
      key.second_color_format = context.desc(job_.outputs[1].image).format;
    VkCommandBuffer commands = context.commands();
    for (const ScreenJob::Part& part : job_.parts) {
      if (part.area.empty()) continue;
      key.features = part.features;
      backend_.pipelines.bind(commands, backend_.pipelines.get(key));
      backend_.pipelines.bind(commands, set_);
      backend_.pipelines.push(commands, job_.constants);
      backend_.gpu.set_viewport(commands, target.size, part.area);
      backend_.draw(commands, 3);
    }
  }

 private:
  Backend& backend_;
  ScreenJob job_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

void add_screen_pass(Graph& graph, Backend& backend, ScreenJob job) {
  graph.add(std::make_shared<ScreenPass>(backend, std::move(job)));
}

class CopyPass final : public Pass {
 public:
  CopyPass(const Gpu& gpu, ImageId from, ImageId to) : gpu_(gpu), from_(from), to_(to) {}

  std::string_view name() const override { return "copy"; }

  bool register_resources(PassBuilder& builder) override {
    builder.copy_from(from_);
    builder.copy_to(to_);
    return true;
  }

  void execute(const PassContext& context) override {
    const VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageCopy region{color, {}, color, {}, to_extent_3d(context.desc(from_).size)};
    gpu_.vk.vkCmdCopyImage(context.commands(), context.image(from_),
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, context.image(to_),
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
  }

 private:
  const Gpu& gpu_;
  ImageId from_;
  ImageId to_;
};

class OverlayPass final : public Pass {
 public:
  OverlayPass(Backend& backend, const SceneView& view, const ViewImages& images)
      : backend_(backend), view_(view), images_(images) {}

  std::string_view name() const override { return "gizmo"; }

  bool register_resources(PassBuilder& builder) override {
    builder.sample(images_.distance);
    builder.color(images_.picture, std::nullopt);
    return !view_.overlays.empty();
  }

  void prepare(const PassContext& context) override {
    Bindings bindings;
    bindings.images[0] = {context.image_view(images_.distance), {.nearest = true}};
    set_ = backend_.pipelines.make_set(bindings);
    for (const OverlayInstance& overlay : view_.overlays) {
      buffers_.push_back(backend_.assets.overlay(overlay.mesh));
    }
  }

  void record_draw(const PassContext& context) override {
    VkCommandBuffer commands = context.commands();
    backend_.pipelines.bind(commands, set_);
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
      if (buffers_[index] == VK_NULL_HANDLE) continue;
      const OverlayInstance& overlay = view_.overlays[index];
      const float half_width = overlay.line_width / 2;
      if (overlay.outline_width > 0) {
        draw(commands, index, Program::OverlayLines, overlay.outline_color,
             half_width + overlay.outline_width);
      }
      draw(commands, index, Program::OverlayFaces, overlay.face_color, 0);
      draw(commands, index, Program::OverlayLines, overlay.line_color, half_width);
    }
  }

 private:
  // As in overlay.glsl.
  struct Constants {
    std::array<glm::vec4, 3> to_view;
    glm::vec4 color;
    glm::vec4 hidden_color;
    glm::vec2 clip_scale;
    glm::vec2 half_size;
    float perspective;
    float near_depth;
    float half_width;
  };

  // Dimming by colour and not by alpha keeps overlapping strokes from showing through each other.
  static Color when_hidden(Color color, Occluded occluded) {
    constexpr float dimming = 0.22F;
    if (occluded == Occluded::Hidden) return {};
    if (occluded == Occluded::Shown) return color;
    return mix(color, {0x20, 0x22, 0x28, color.a}, dimming);
  }

  Constants constants(const OverlayInstance& overlay, Color color, float half_width) const {
    const Camera& camera = view_.camera;
    const auto row = [&](const glm::dvec3& axis) {
      return glm::vec4(axis * glm::dmat3(overlay.basis),
                       glm::dot(axis, overlay.translation - camera.eye));
    };
    const glm::dvec2 half_size = glm::dvec2(view_.size.x, view_.size.y) / 2.0;
    return {{row(camera.right), row(-camera.up), row(camera.forward)},
            to_vec4(color),
            to_vec4(when_hidden(color, overlay.occluded)),
            half_size.y / (half_size * camera.half_height),
            half_size,
            camera.projection == Projection::Perspective ? 1.0F : 0.0F,
            // Nearer than the scene's, so that a handle that reaches towards the eye stays whole.
            static_cast<float>(camera.near_depth / 4),
            half_width * view_.scale};
  }

  void draw(VkCommandBuffer commands, std::size_t index, Program program, Color color,
            float half_width) {
    const OverlayInstance& overlay = view_.overlays[index];
    const bool lines = program == Program::OverlayLines;
    const std::uint32_t count =
        lines ? count_of(overlay.mesh->lines) / 2 : count_of(overlay.mesh->triangles) / 3;
    if (count == 0 || color.a == 0) return;
    backend_.pipelines.bind(
        commands, backend_.pipelines.get({.program = program,
                                          .features = lines ? 1U : 0U,
                                          .topology = lines ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP
                                                            : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                          .blend = Blend::Over,
                                          .color_format = picture_format}));
    backend_.pipelines.push(commands, constants(overlay, color, half_width));
    const VkDeviceSize offset = lines ? 0 : overlay.mesh->lines.size() / 2 * sizeof(GpuLine);
    backend_.gpu.vk.vkCmdBindVertexBuffers(commands, 0, 1, &buffers_[index], &offset);
    backend_.draw(commands, lines ? 4 : count * 3, lines ? count : 1);
  }

  Backend& backend_;
  const SceneView& view_;
  ViewImages images_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  std::vector<VkBuffer> buffers_;
};

}  // namespace

void add_tone_map_pass(Graph& graph, Backend& backend, const SceneView& view,
                       const DrawnImages& scene, const ViewImages& images) {
  ScreenJob job{.name = "tone map",
                .program = Program::ToneMap,
                .outputs = {{images.shaded, VkClearColorValue{}},
                            {images.distance, VkClearColorValue{{no_depth}}}}};
  if (!scene.area.empty()) {
    job.inputs = {scene.color, scene.depth};
    job.parts = {{scene.area}};
    job.constants.values[0] = Lens(view.camera, view.size, whole(view.size)).depth_to_distance();
  }
  add_screen_pass(graph, backend, std::move(job));
}

void add_grid_pass(Graph& graph, Backend& backend, const SceneView& view, PixelRect meshes,
                   const ViewImages& images) {
  const std::uint32_t grid = view.grid.shown ? has_grid : 0;
  const auto [width, height] = view.size;
  // The strips around the meshes take a shader that reads no image.
  add_screen_pass(
      graph, backend,
      {.name = "grid",
       .program = Program::Grid,
       .inputs = {images.shaded, images.distance},
       .outputs = {{images.backdrop}},
       .parts = {{meshes, grid | has_scene},
                 {{0, 0, width, meshes.y}, grid},
                 {{0, meshes.y, meshes.x, meshes.height}, grid},
                 {{meshes.right(), meshes.y, width - meshes.right(), meshes.height}, grid},
                 {{0, meshes.bottom(), width, height - meshes.bottom()}, grid}},
       .uniforms = backend.uploader.stream_value(describe_grid(view))});
}

void add_outline_passes(Graph& graph, Backend& backend, const SceneMirror& mirror,
                        const SceneView& view, const Highlighted& highlighted,
                        const ViewImages& images) {
  const float width = std::clamp(outline_width * view.scale, 1.0F, 12.0F);
  const auto reach = static_cast<std::uint32_t>(std::ceil(width));
  const DrawnImages mask =
      add_mask_pass(graph, backend, mirror, view, highlighted, static_cast<int>(reach));
  const PixelRect area = mask.area;
  if (area.empty()) return;

  const ScreenJob::Constants constants{
      {area.x, area.y, area.right() - 1, area.bottom() - 1},
      {to_vec4(view.colors.selected), to_vec4(view.colors.active), glm::vec4(width)}};
  const ImageId rows = graph.create_image({view.size, VK_FORMAT_R8G8B8A8_UNORM});
  add_screen_pass(graph, backend,
                  {.name = "outline rows",
                   .program = Program::OutlineSpread,
                   .inputs = {mask.color},
                   .outputs = {{rows}},
                   .parts = {{area, reach}},
                   .constants = constants});
  add_screen_pass(graph, backend,
                  {.name = "outline",
                   .program = Program::OutlineDraw,
                   .blend = Blend::Over,
                   .inputs = {rows},
                   .outputs = {{images.backdrop}},
                   .parts = {{area, reach}},
                   .constants = constants});
}

void add_copy_pass(Graph& graph, Backend& backend, ImageId from, ImageId to) {
  graph.add(std::make_shared<CopyPass>(backend.gpu, from, to));
}

void add_overlay_pass(Graph& graph, Backend& backend, const SceneView& view,
                      const ViewImages& images) {
  graph.add(std::make_shared<OverlayPass>(backend, view, images));
}

}  // namespace zui::render
