#include "passes/ui_pass.hpp"

#include <algorithm>
#include <utility>

#include <zui/render_data/detail/ui_features.hpp>

#include "passes/quad_layers.hpp"

namespace zui::render {
namespace {

using detail::draws_boxes, detail::draws_glyphs, detail::draws_images, detail::draws_everything;
using detail::kinds_for, detail::linear_target, detail::linear_image, detail::passes_quads;

constexpr std::array<std::uint32_t, QuadLayers::count> layer_kinds{
    draws_boxes, draws_boxes | draws_glyphs, draws_everything};

// A bit for each layer whose pipeline can draw `quad`.
unsigned layers_for(const Quad& quad, const DrawList& ui) {
  if (quad.kind() == Quad::Kind::Box) return 0b111;
  if (quad.kind() == Quad::Kind::Glyph) return 0b110;
  return kinds_for(quad, ui) == draws_boxes ? 0b101 : 0b100;
}

class UiDrawer {
 public:
  UiDrawer(Backend& backend, VkCommandBuffer commands, const DrawList& ui,
           const HostRendering& rendering, PixelRect area)
      : backend_(backend),
        commands_(commands),
        ui_(ui),
        key_{.program = Program::Ui,
             .features = blends_linearly(rendering.color.format) ? linear_target : 0,
             .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
             .blend = Blend::Over,
             .color_format = rendering.color.format,
             .depth_format = rendering.depth_format,
             .stencil_format = rendering.stencil_format,
             .samples = rendering.color.samples,
             .render_pass = rendering.render_pass,
             .subpass = rendering.subpass},
        size_(rendering.color.size),
        area_(area) {}

  void draw() {
    Bindings bindings{.storage = stream_shapes()};
    bindings.images[0].view = backend_.textures.find(ui_.glyph_atlas).view;
    bindings.images[1].view = backend_.textures.find(ui_.color_glyph_atlas).view;
    // With no images, the number of draw calls has a limit.
    const bool layered = backend_.gpu.software() && ui_.batches.size() == 1 &&
                         ui_.batches[0].image == TextureId::None;
    if (!layered) bind_quads(ui_.quads);

    for (const Batch& batch : ui_.batches) {
      const std::uint32_t first = std::min(batch.first_quad, count_of(ui_.quads));
      const std::uint32_t count = std::min(batch.quad_count, count_of(ui_.quads) - first);
      if (count == 0) continue;
      const HostImage image = backend_.textures.find(batch.image);
      bindings.images[2].view = image.view;
      backend_.pipelines.bind(commands_, backend_.pipelines.make_set(bindings));
      const std::uint32_t encoding = image.linear ? linear_image : 0;
      if (layered) {
        draw_in_layers(std::span(ui_.quads).subspan(first, count));
      } else if (backend_.gpu.software()) {
        draw_by_kind(first, first + count, encoding);
      } else {
        draw_run(first, count, draws_everything | passes_quads | encoding);
      }
    }
  }

 private:
  void bind_quads(std::span<const Quad> quads) {
    const Slice slice = backend_.uploader.stream(std::as_bytes(quads));
    backend_.gpu.vk.vkCmdBindVertexBuffers(commands_, 0, 1, &slice.buffer, &slice.offset);
  }

  Slice stream_shapes() {
    if (ui_.shapes.empty()) return backend_.uploader.stream_value(Shape{});
    const std::size_t most = backend_.gpu.limits().maxStorageBufferRange / sizeof(Shape);
    if (ui_.shapes.size() > most) {
      backend_.gpu.warn("the UI has more shapes than the device's limit of " +
                        std::to_string(most));
    }
    return backend_.uploader.stream(
        std::as_bytes(std::span(ui_.shapes.data(), std::min(ui_.shapes.size(), most))));
  }

  // A CPU runs every branch of a shader for every pixel, and a draw call costs it little.
  void draw_by_kind(std::uint32_t first, std::uint32_t end, std::uint32_t encoding) {
    while (first < end) {
      const std::uint32_t kinds = kinds_for(ui_.quads[first], ui_);
      std::uint32_t next = first + 1;
      while (next < end && kinds_for(ui_.quads[next], ui_) == kinds) ++next;
      draw_run(first, next - first, kinds | ((kinds & draws_images) != 0 ? encoding : 0));
      first = next;
    }
  }

  void draw_in_layers(std::span<const Quad> quads) {
    const QuadLayers layers =
        sort_into_layers(quads, area_, [&](const Quad& quad) { return layers_for(quad, ui_); });
    bind_quads(layers.quads);
    std::uint32_t first = 0;
    for (std::size_t layer = 0; layer < layer_kinds.size(); ++layer) {
      if (layers.sizes[layer] > 0) draw_run(first, layers.sizes[layer], layer_kinds[layer]);
      first += layers.sizes[layer];
    }
  }

  void draw_run(std::uint32_t first, std::uint32_t count, std::uint32_t features) {
    PipelineKey key = key_;
    key.features |= features;
    VkPipeline pipeline = backend_.pipelines.get(key);
    if (pipeline != bound_) backend_.pipelines.bind(commands_, pipeline);
    if (bound_ == VK_NULL_HANDLE) {
      backend_.gpu.set_viewport(commands_, size_, area_);
      backend_.pipelines.push(commands_, 2.0F / glm::vec2(size_.x, size_.y));
    }
    bound_ = pipeline;
    backend_.draw(commands_, 4, count, first);
  }

  Backend& backend_;
  VkCommandBuffer commands_;
  const DrawList& ui_;
  PipelineKey key_;
  PixelVec size_;
  PixelRect area_;
  VkPipeline bound_ = VK_NULL_HANDLE;
};

class UiPass final : public Pass {
 public:
  UiPass(Backend& backend, const DrawList& ui, ImageId target, Damage damage,
         std::span<const ImageId> pictures)
      : backend_(backend),
        ui_(ui),
        target_(target),
        damage_(std::move(damage)),
        pictures_(pictures) {}

  std::string_view name() const override { return "ui"; }

  bool register_resources(PassBuilder& builder) override {
    if (damage_.empty()) return false;
    const ImageDesc& target = builder.desc(target_);
    builder.color(target_, all_of(target) ? std::optional(background(target)) : std::nullopt);
    for (const ImageId picture : pictures_) builder.sample(picture);
    return true;
  }

  void record_draw(const PassContext& context) override {
    VkCommandBuffer commands = context.commands();
    const ImageDesc& target = context.desc(target_);
    for (const PixelRect& rect : damage_) backend_.gpu.stats.pixels_drawn += area_of(rect.size());
    if (all_of(target)) return draw_ui(backend_, commands, ui_, {.color = target}, damage_[0]);

    const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = background(target)}};
    std::vector<VkClearRect> rects;
    rects.reserve(damage_.size());
    for (const PixelRect& rect : damage_) rects.push_back({to_rect(rect), 0, 1});
    backend_.gpu.vk.vkCmdClearAttachments(commands, 1, &clear, count_of(rects), rects.data());
    for (const PixelRect& rect : damage_) {
      draw_ui(backend_, commands, quads_touching(ui_, rect), {.color = target}, rect);
    }
  }

 private:
  bool all_of(const ImageDesc& target) const { return damage_[0] == whole(target.size); }

  VkClearColorValue background(const ImageDesc& target) const {
    const auto color = detail::clear_color(ui_.background, blends_linearly(target.format));
    return {{color[0], color[1], color[2], color[3]}};
  }

  Backend& backend_;
  const DrawList& ui_;
  ImageId target_;
  Damage damage_;
  std::span<const ImageId> pictures_;
};

}  // namespace

void draw_ui(Backend& backend, VkCommandBuffer commands, const DrawList& ui,
             const HostRendering& rendering, PixelRect area) {
  if (ui.quads.empty() || area.empty()) return;
  UiDrawer(backend, commands, ui, rendering, area).draw();
}

void add_ui_pass(Graph& graph, Backend& backend, const DrawList& ui, ImageId target, Damage damage,
                 std::span<const ImageId> pictures) {
  graph.add(std::make_shared<UiPass>(backend, ui, target, std::move(damage), pictures));
}

}  // namespace zui::render
