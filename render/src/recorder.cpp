#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include <zui/render/recorder.hpp>

#include "passes/readback.hpp"
#include "passes/redraw.hpp"
#include "passes/ui_pass.hpp"
#include "passes/view.hpp"

namespace zui::render {

struct Recorder::State {
  using Clock = std::chrono::steady_clock;
  static constexpr float max_view_scale = 64;

  explicit State(const DeviceHandles& device) : backend(device) {}

  Backend backend;
  ImagePool pool{backend.gpu};
  PassTimer timer{backend.gpu};
  SceneMirrors mirrors{backend.gpu, backend.uploader};
  Readbacks readbacks{backend};
  std::map<TextureId, View> views;
  std::set<TextureId> host_images;
  std::map<PassStage, UserPasses> user_passes;
  std::optional<Error> error;

  // A frame that fails half way leaves the caches believing in commands that will never run.
  template <class T, class Body>
  Result<T> attempt(Body body) {
    if (error) return fail(*error);
    Result<T> result = guarded<T>(body);
    if (!result) error = result.error();
    return result;
  }

  bool drawable(PixelVec size, const char* what) {
    if (area_of(size) == 0) return false;
    if (backend.gpu.fits(size)) return true;
    backend.gpu.warn(std::string(what) + " of " + to_text(size) +
                     " pixels was not drawn: " + backend.gpu.size_limit());
    return false;
  }

  void apply_updates(const Frame& frame) {
    for (const TextureUpdate& update : frame.texture_updates) {
      if (update.kind != TextureUpdate::Kind::Patch) {
        views.erase(update.texture);
        host_images.erase(update.texture);
      }
      backend.textures.apply(update);
    }
  }

  std::vector<ImageId> add_views(Graph& graph, const Frame& frame,
                                 std::vector<TextureId>& redrawn) {
    std::vector<ImageId> pictures;
    std::vector<TextureId> seen;
    for (const SceneView& view : frame.views) {
      if (view.texture == TextureId::None || std::ranges::find(seen, view.texture) != seen.end()) {
        backend.gpu.warn("a scene view was not drawn: it needs a texture ID of its own");
        continue;
      }
      if (!(view.scale > 0 && view.scale <= max_view_scale)) {
        backend.gpu.warn("a scene view was not drawn: its scale must be above 0 and at most 64");
        continue;
      }
      if (!drawable(view.size, "a scene view")) continue;
      seen.push_back(view.texture);
      host_images.erase(view.texture);
      View& kept = views.try_emplace(view.texture, backend, mirrors).first->second;
      pictures.push_back(
          kept.update(graph, view, user_passes[PassStage::Scene], user_passes[PassStage::Overlay]));
      if (kept.drawn_in() == backend.gpu.frame()) redrawn.push_back(view.texture);
    }
    return pictures;
  }

  // Returns the image, if a screenshot may copy it.
  ImageId add_redraw(Graph& graph, const DrawList& ui, const Redraw& redraw,
                     std::span<const ImageId> pictures) {
    const TargetImage& target = redraw.target;
    const bool all = redraw.damage == Damage{whole(target.desc.size)};
    const ImageId image = graph.import_image(target.image, target.view, target.desc,
                                             all ? VK_IMAGE_LAYOUT_UNDEFINED : target.final_layout,
                                             target.final_layout);
    add_ui_pass(graph, backend, ui, image, redraw.damage, pictures);
    return redraw.serves_screenshots ? image : ImageId::None;
  }

  void add_screenshots(Graph& graph, const Frame& frame, ImageId image,
                       std::span<const ImageId> pictures) {
    if (frame.screenshots.empty()) return;
    if (image == ImageId::None && drawable(frame.ui.size, "a screenshot")) {
      image = graph.create_image({frame.ui.size, VK_FORMAT_R8G8B8A8_UNORM});
      add_ui_pass(graph, backend, frame.ui, image, {whole(frame.ui.size)}, pictures);
    }
    readbacks.add_screenshots(graph, frame.screenshots, image, frame.ui.size);
  }

  void record(VkCommandBuffer commands, const Frame& frame, ChooseRedraw choose) {
    const auto start = Clock::now();
    backend.uploader.release();
    backend.gpu.begin_frame();
    backend.textures.begin_frame();
    apply_updates(frame);
    for (const SceneView& view : frame.views) mirrors.reserve(view.scene);
    for (const PickRequest& pick : frame.picks) mirrors.reserve(pick.scene);

    Graph graph(backend.gpu);
    // The host may draw into its images at any time.
    std::vector<TextureId> redrawn(host_images.begin(), host_images.end());
    const std::vector<ImageId> pictures = add_views(graph, frame, redrawn);
    for (const PickRequest& pick : frame.picks) readbacks.add_pick(graph, mirrors, pick);
    user_passes[PassStage::Frame].add_to(graph, {});
    // Choosing may wait for the display, which is no part of the recording's time.
    const auto paused = Clock::now();
    const std::optional<Redraw> redraw = choose(redrawn);
    const auto resumed = Clock::now();
    const ImageId image = redraw ? add_redraw(graph, frame.ui, *redraw, pictures) : ImageId::None;
    add_screenshots(graph, frame, image, pictures);
    graph.record(commands, pool, backend.uploader, timer);

    constexpr std::uint64_t patience = 120;
    mirrors.drop_idle(views.empty() ? 1 : patience);
    backend.assets.drop_unused();
    backend.gpu.stats.record_time += (paused - start) + (Clock::now() - resumed);
  }
};

Result<Recorder> Recorder::create(const DeviceHandles& device) {
  if (device.instance == VK_NULL_HANDLE || device.physical_device == VK_NULL_HANDLE ||
      device.device == VK_NULL_HANDLE) {
    return fail("a recorder needs a Vulkan instance, physical device and device");
  }
  return guarded<Recorder>([&] { return Recorder(std::make_unique<State>(device)); });
}

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

Result<TimelineValue> Recorder::record(VkCommandBuffer commands, const Frame& frame,
                                       const std::optional<TargetImage>& target) {
  return record_changes(commands, frame, [&](std::span<const TextureId> /*redrawn*/) {
    return target ? std::optional(Redraw{*target, {whole(target->desc.size)}}) : std::nullopt;
  });
}

Result<TimelineValue> Recorder::record_changes(VkCommandBuffer commands, const Frame& frame,
                                               ChooseRedraw choose) {
  return state_->attempt<TimelineValue>([&] {
    state_->record(commands, frame, choose);
    return TimelineValue{state_->backend.gpu.frame()};
  });
}

Result<> Recorder::draw(VkCommandBuffer commands, const DrawList& ui,
                        const HostRendering& rendering) {
  if (state_->backend.gpu.frame() == 0) return fail("Recorder::draw needs a call of record first");
  return state_->attempt<void>([&] {
    draw_ui(state_->backend, commands, ui, rendering, whole(rendering.color.size));
    return Result<>{};
  });
}

FrameResults Recorder::finished(TimelineValue value) {
  Backend& backend = state_->backend;
  // The frame that failed was never submitted, so it has no answers.
  const std::uint64_t last_whole = backend.gpu.frame() - (state_->error ? 1 : 0);
  const std::uint64_t frame = std::min(static_cast<std::uint64_t>(value), last_whole);
  FrameResults results = state_->readbacks.collect(frame);
  backend.uploader.release();
  state_->timer.finished(frame);
  backend.pipelines.finished(frame);
  backend.gpu.finished(frame);
  return results;
}

void Recorder::set_host_image(TextureId texture, const HostImage& image) {
  state_->views.erase(texture);
  state_->host_images.insert(texture);
  state_->backend.textures.borrow(texture, image);
}

void Recorder::add_pass(PassStage stage, std::shared_ptr<Pass> pass) {
  if (pass) state_->user_passes[stage].passes.push_back(std::move(pass));
}

std::vector<std::string> Recorder::take_warnings() { return state_->backend.gpu.take_warnings(); }

RenderStats Recorder::stats() const {
  const Gpu& gpu = state_->backend.gpu;
  RenderStats stats = gpu.stats;
  stats.memory_reserved = gpu.memory().reserved();
  stats.memory_used = gpu.memory().used();
  return stats;
}

}  // namespace zui::render
