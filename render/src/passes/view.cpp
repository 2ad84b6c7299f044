#include "passes/view.hpp"

#include <algorithm>

namespace zui::render {
namespace {

bool same_lights(const SceneSnapshot& a, const SceneSnapshot& b) {
  return a.lights == b.lights || (a.lights && b.lights && *a.lights == *b.lights);
}

// Takes on `now`, and says whether it differed.
bool advance(std::vector<std::uint64_t>& revisions, const std::vector<std::uint64_t>& now) {
  return std::exchange(revisions, now) != now;
}

}  // namespace

std::vector<std::uint64_t> UserPasses::revisions() const {
  std::vector<std::uint64_t> result;
  result.reserve(passes.size());
  for (const auto& pass : passes) result.push_back(pass->revision());
  return result;
}

void UserPasses::add_to(Graph& graph, const PassView& view) const {
  for (const auto& pass : passes) graph.add(pass, view);
}

View::Stale View::compare(const SceneView& view) const {
  if (!drawn_) return Stale::Scene;
  const SceneView& old = *drawn_;
  if (old.size != view.size || old.scale != view.scale || old.camera != view.camera ||
      old.scene.assets != view.scene.assets || !old.scene.instances.same_as(view.scene.instances) ||
      !same_lights(old.scene, view.scene)) {
    return Stale::Scene;
  }
  if (old.grid != view.grid || old.colors != view.colors ||
      !old.scene.highlights.same_as(view.scene.highlights)) {
    return Stale::Backdrop;
  }
  return old.overlays != view.overlays ? Stale::Overlays : Stale::Nothing;
}

ViewImages View::import_images(Graph& graph, PixelVec size) {
  const bool fresh = !picture_ || picture_->desc.size != size;
  const auto import_one = [&](Texture& texture, VkFormat format, VkImageUsageFlags transfer) {
    constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    if (fresh) texture = backend_.gpu.create_texture({size, format}, {.usage = usage | transfer});
    return graph.import_texture(*texture, fresh);
  };
  // Users' passes are given the distance and the picture, and may copy either.
  constexpr VkImageUsageFlags source = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  return {import_one(shaded_, picture_format, 0), import_one(distance_, distance_format, source),
          import_one(backdrop_, picture_format, source),
          import_one(picture_, picture_format, source | VK_IMAGE_USAGE_TRANSFER_DST_BIT)};
}

ImageId View::update(Graph& graph, const SceneView& view, const UserPasses& scene_passes,
                     const UserPasses& overlay_passes) {
  Stale stale = compare(view);
  if (advance(scene_revisions_, scene_passes.revisions())) stale = Stale::Scene;
  if (advance(overlay_revisions_, overlay_passes.revisions())) {
    stale = std::min(stale, Stale::Overlays);
  }
  const ViewImages images = import_images(graph, view.size);
  backend_.textures.borrow(view.texture, {picture_->view});
  if (stale == Stale::Nothing) return images.picture;

  RenderStats& stats = backend_.gpu.stats;
  if (stale <= Stale::Scene) {
    const DrawnImages scene = add_scene_pass(graph, backend_, mirrors_.acquire(view.scene), view,
                                             !scene_passes.passes.empty());
    scene_passes.add_to(graph, {&view, scene.color, scene.depth});
    add_tone_map_pass(graph, backend_, view, scene, images);
    mesh_area_ = scene.area;
    ++stats.scene_renders;
  }
  if (stale <= Stale::Backdrop) {
    add_grid_pass(graph, backend_, view, mesh_area_, images);
    highlighted_.follow(view.scene.highlights);
    add_outline_passes(graph, backend_, mirrors_.acquire(view.scene), view, highlighted_, images);
    ++stats.grid_renders;
  }
  add_copy_pass(graph, backend_, images.backdrop, images.picture);
  overlay_passes.add_to(graph, {&view, images.picture, images.distance});
  add_overlay_pass(graph, backend_, view, images);
  ++stats.overlay_renders;
  drawn_ = view;
  drawn_in_ = backend_.gpu.frame();
  return images.picture;
}

}  // namespace zui::render
