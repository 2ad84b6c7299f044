#include "passes/scene_passes.hpp"

#include <cmath>
#include <optional>

#include "passes/mesh_drawer.hpp"

namespace zui::render {
namespace {

// In logical pixels.
constexpr float point_size = 3;
constexpr VkFormat mask_format = VK_FORMAT_R8G8_UNORM;

int point_margin(const SceneView& view) {
  return static_cast<int>(std::ceil(point_size * view.scale / 2)) + 1;
}

struct MeshJob {
  std::string_view name{};
  Lens lens;
  PipelineKey target{};
  Lighting lighting{};
  float scale = 1;
  std::vector<InstanceRun> runs{};
  /// For the mask: the active instances, which go to the second channel.
  std::vector<InstanceRun> active_runs{};
  DrawnImages images{};
  ImageId resolved = ImageId::None;
};

class MeshPass final : public Pass {
 public:
  MeshPass(const Graph& graph, Backend& backend, const SceneMirror& mirror, MeshJob job)
      : graph_(graph), backend_(backend), mirror_(mirror), job_(std::move(job)) {}

  std::string_view name() const override { return job_.name; }

  bool register_resources(PassBuilder& builder) override {
    builder.color(job_.images.color, VkClearColorValue{});
    if (job_.resolved != ImageId::None) builder.resolve(job_.resolved);
    if (job_.images.depth != ImageId::None) builder.depth(job_.images.depth, 0.0F);
    builder.area(job_.images.area);
    return true;
  }

  void prepare(const PassContext& /*context*/) override {
    const auto make = [&](std::optional<MeshDrawer>& drawer, std::span<const InstanceRun> runs) {
      if (runs.empty()) return;
      drawer.emplace(backend_, mirror_, job_.lens, job_.target, job_.lighting,
                     point_size * job_.scale);
      drawer->add(runs);
    };
    make(drawers_[0], job_.runs);
    make(drawers_[1], job_.active_runs);
  }

  void record_draw(const PassContext& context) override {
    for (std::size_t channel = 0; channel < drawers_.size(); ++channel) {
      if (!drawers_[channel]) continue;
      backend_.pipelines.push(context.commands(), glm::vec4(channel == 0, channel == 1, 0, 0));
      drawers_[channel]->record(context.commands(),
                                [&] { graph_.finish_draws(context.commands()); });
    }
  }

 private:
  const Graph& graph_;
  Backend& backend_;
  const SceneMirror& mirror_;
  MeshJob job_;
  std::array<std::optional<MeshDrawer>, 2> drawers_;
};

DrawnImages add_mesh_pass(Graph& graph, Backend& backend, const SceneMirror& mirror, MeshJob job) {
  const PipelineKey& target = job.target;
  job.images.color = graph.create_image({job.lens.size(), target.color_format, target.samples});
  if (target.depth != DepthUse::None) {
    job.target.depth_format = backend.gpu.depth_format();
    job.images.depth = graph.create_image({job.lens.size(), target.depth_format, target.samples});
  }
  const DrawnImages images = job.images;
  graph.add(std::make_shared<MeshPass>(graph, backend, mirror, std::move(job)));
  return images;
}

PixelRect united(PixelRect a, PixelRect b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const PixelVec first{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {first.x, first.y, std::max(a.right(), b.right()) - first.x,
          std::max(a.bottom(), b.bottom()) - first.y};
}

}  // namespace

DrawnImages add_scene_pass(Graph& graph, Backend& backend, const SceneMirror& mirror,
                           const SceneView& view, bool whole_view) {
  MeshJob job{.name = "scene",
              .lens = Lens(view.camera, view.size, whole(view.size)),
              .target = {.program = Program::MeshShade,
                         .depth = DepthUse::Write,
                         .color_format = hdr_format,
                         .samples = scene_samples},
              .lighting = light_scene(view.scene, view.camera),
              .scale = view.scale};
  job.runs = mirror.visible(job.lens);
  job.images.area =
      whole_view ? whole(view.size) : mirror.screen_area(job.lens, job.runs, point_margin(view));
  if (job.images.area.empty()) return {};
  return add_mesh_pass(graph, backend, mirror, std::move(job));
}

DrawnImages add_mask_pass(Graph& graph, Backend& backend, const SceneMirror& mirror,
                          const SceneView& view, const Highlighted& highlighted, int margin) {
  MeshJob job{.name = "selection mask",
              .lens = Lens(view.camera, view.size, whole(view.size)),
              .target = {.program = Program::MeshMask,
                         .blend = Blend::Max,
                         .color_format = mask_format,
                         .samples = scene_samples},
              .scale = view.scale};
  const auto collect = [&](std::span<const std::uint32_t> slots) {
    std::vector<InstanceRun> runs = mirror.visible(job.lens, slots);
    job.images.area =
        united(job.images.area, mirror.screen_area(job.lens, runs, margin + point_margin(view)));
    return runs;
  };
  job.runs = collect(highlighted.selected());
  job.active_runs = collect(highlighted.active());
  if (job.images.area.empty()) return {};

  job.resolved = graph.create_image({view.size, mask_format});
  const DrawnImages mask{.color = job.resolved, .area = job.images.area};
  add_mesh_pass(graph, backend, mirror, std::move(job));
  return mask;
}

ImageId add_pick_pass(Graph& graph, Backend& backend, const SceneMirror& mirror,
                      const PickRequest& request, PixelRect region) {
  MeshJob job{.name = "pick",
              .lens = Lens(request.camera, request.view_size, region),
              .target = {.program = Program::MeshPick,
                         .depth = DepthUse::Write,
                         .color_format = VK_FORMAT_R32_UINT},
              .images = {.area = whole(region.size())}};
  job.runs = mirror.visible(
      job.lens, [&](std::uint32_t slot) { return request.scene.instances[slot].pickable; });
  return add_mesh_pass(graph, backend, mirror, std::move(job)).color;
}

}  // namespace zui::render
