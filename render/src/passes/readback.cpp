#include "passes/readback.hpp"

#include <cstring>

namespace zui::render {
namespace {

// Tokens and RGBA pixels alike.
constexpr std::size_t pixel_bytes = 4;

class ReadbackPass final : public Pass {
 public:
  ReadbackPass(const Gpu& gpu, ImageId image, VkBuffer buffer)
      : gpu_(gpu), image_(image), buffer_(buffer) {}

  std::string_view name() const override { return "readback"; }

  bool register_resources(PassBuilder& builder) override {
    builder.copy_from(image_);
    builder.keep();
    return true;
  }

  void execute(const PassContext& context) override {
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = to_extent_3d(context.desc(image_).size)};
    gpu_.vk.vkCmdCopyImageToBuffer(context.commands(), context.image(image_),
                                   VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer_, 1, &region);
    gpu_.barrier(context.commands(), VK_PIPELINE_STAGE_2_TRANSFER_BIT,
                 VK_ACCESS_2_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_2_HOST_BIT,
                 VK_ACCESS_2_HOST_READ_BIT);
  }

 private:
  const Gpu& gpu_;
  ImageId image_;
  VkBuffer buffer_;
};

std::vector<PickToken> tokens_of(PixelRect region, PixelRect drawn, const Buffer& buffer) {
  std::vector<PickToken> tokens(area_of(region.size()));
  if (!buffer) return tokens;
  const std::size_t row_bytes = area_of({drawn.width, 1}) * pixel_bytes;
  for (std::int32_t row = 0; row < drawn.height; ++row) {
    const std::size_t first = area_of({region.width, drawn.y - region.y + row}) +
                              static_cast<std::size_t>(drawn.x - region.x);
    std::memcpy(&tokens[first], buffer->mapped() + static_cast<std::size_t>(row) * row_bytes,
                row_bytes);
  }
  return tokens;
}

}  // namespace

Buffer Readbacks::read_back(Graph& graph, ImageId image, PixelVec size) {
  Buffer buffer = backend_.gpu.create_buffer(
      area_of(size) * pixel_bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryKind::Readback);
  graph.add(std::make_shared<ReadbackPass>(backend_.gpu, image, buffer->buffer));
  return buffer;
}

void Readbacks::add_pick(Graph& graph, SceneMirrors& mirrors, const PickRequest& request) {
  Gpu& gpu = backend_.gpu;
  Pick& pick = picks_.emplace_back();
  pick.result = {.id = request.id,
                 .table = PickFrameTable(request.scene.instances),
                 .drawn_at = TimelineValue{gpu.frame()}};
  if (!gpu.fits(request.region.size())) {
    gpu.warn("a pick of " + to_text(request.region.size()) +
             " pixels was refused: " + gpu.size_limit());
    return;
  }
  pick.region = request.region;
  pick.drawn = request.region.as<std::int64_t>()
                   .intersect(whole(request.view_size).as<std::int64_t>())
                   .as<std::int32_t>();
  if (pick.drawn.empty()) return;
  const ImageId tokens =
      add_pick_pass(graph, backend_, mirrors.acquire(request.scene), request, pick.drawn);
  pick.buffer = read_back(graph, tokens, pick.drawn.size());
}

void Readbacks::add_screenshots(Graph& graph, std::span<const RequestId> ids, ImageId image,
                                PixelVec size) {
  shots_.push_back({backend_.gpu.frame(),
                    {ids.begin(), ids.end()},
                    size,
                    image != ImageId::None ? read_back(graph, image, size) : nullptr});
}

FrameResults Readbacks::collect(std::uint64_t finished) {
  FrameResults results;
  const TimelineValue now{finished};
  for (; !picks_.empty() && picks_.front().result.drawn_at <= now; picks_.pop_front()) {
    Pick& pick = picks_.front();
    pick.result.tokens = tokens_of(pick.region, pick.drawn, pick.buffer);
    pick.result.read_at = now;
    results.picks.push_back(std::move(pick.result));
  }
  for (; !shots_.empty() && shots_.front().frame <= finished; shots_.pop_front()) {
    const Shots& shots = shots_.front();
    for (const RequestId id : shots.ids) {
      Screenshot& shot = results.screenshots.emplace_back(Screenshot{id});
      if (!shots.buffer) continue;
      const auto* pixels = reinterpret_cast<const std::uint8_t*>(shots.buffer->mapped());
      shot.image.size = shots.size;
      shot.image.pixels.assign(pixels, pixels + area_of(shots.size) * pixel_bytes);
    }
  }
  return results;
}

}  // namespace zui::render
