#include "graph/graph.hpp"

#include <algorithm>

namespace zui::render {

std::vector<const Resource*> ImagePool::acquire(std::span<const Slot> slots) {
  constexpr std::uint64_t idle_frames = 600;
  const std::uint64_t frame = gpu_.frame();
  std::vector<const Resource*> images(slots.size());
  for (std::size_t index = 0; index < slots.size(); ++index) {
    const auto entry = std::ranges::find_if(entries_, [&](const Entry& candidate) {
      return candidate.last_frame != frame && candidate.slot == slots[index];
    });
    if (entry == entries_.end()) continue;
    entry->last_frame = frame;
    images[index] = entry->texture.get();
  }
  for (std::size_t index = 0; index < slots.size(); ++index) {
    if (images[index] != nullptr) continue;
    // A resize asks for a new size every frame, so a new image takes an idle one's place.
    const Slot& slot = slots[index];
    std::erase_if(entries_, [&](const Entry& entry) {
      return entry.last_frame != frame && entry.slot.desc.format == slot.desc.format &&
             entry.slot.usage == slot.usage;
    });
    entries_.push_back({slot, gpu_.create_texture(slot.desc, {.usage = slot.usage}), frame});
    images[index] = entries_.back().texture.get();
  }
  std::erase_if(entries_,
                [&](const Entry& entry) { return entry.last_frame + idle_frames < frame; });
  return images;
}

class Graph::Builder final : public PassBuilder {
 public:
  Builder(Graph& graph, PassNode& node, Entry& entry) : graph_(graph), node_(node), entry_(entry) {}
  virtual ~Builder() = default;

  const PassView& view() const override { return entry_.view; }
  ImageId create_image(const ImageDesc& desc) override {
    if (area_of(desc.size) == 0 || !graph_.gpu_.fits(desc.size)) {
      refuse("asks for an image that is empty or too large");
    }
    return graph_.create_image(desc);
  }
  const ImageDesc& desc(ImageId image) const override {
    if (index_of(image) >= graph_.images_.size()) refuse("uses an image that does not exist");
    return graph_.images_[index_of(image)].desc;
  }
  void color(ImageId image, std::optional<VkClearColorValue> clear) override {
    entry_.colors.push_back({image});
    if (clear) entry_.colors.back().clear = VkClearValue{.color = *clear};
    node_.accesses.push_back({image, Use::Color, clear.has_value()});
  }
  void depth(ImageId image, std::optional<float> clear) override {
    entry_.depth = {image};
    if (clear) entry_.depth->clear = VkClearValue{.depthStencil = {*clear, 0}};
    node_.accesses.push_back({image, Use::Depth, clear.has_value()});
  }
  void resolve(ImageId image) override {
    if (entry_.colors.empty()) refuse("resolves before it has a colour attachment");
    entry_.colors.back().resolve = image;
    node_.accesses.push_back({image, Use::Resolve, true});
  }
  void area(PixelRect area) override { entry_.area = area; }
  void sample(ImageId image) override { node_.accesses.push_back({image, Use::Sample}); }
  void copy_from(ImageId image) override { node_.accesses.push_back({image, Use::CopyFrom}); }
  void copy_to(ImageId image) override { node_.accesses.push_back({image, Use::CopyTo}); }
  void keep() override { node_.keep = true; }

 private:
  [[noreturn]] void refuse(const char* fault) const {
    throw Failure("the render pass \"" + std::string(node_.name) + "\" " + fault);
  }

  Graph& graph_;
  PassNode& node_;
  Entry& entry_;
};

class Graph::Context final : public PassContext {
 public:
  Context(const Graph& graph, const Entry& entry, VkCommandBuffer commands)
      : graph_(graph), entry_(entry), commands_(commands) {}
  virtual ~Context() = default;

  const PassView& view() const override { return entry_.view; }
  VkCommandBuffer commands() const override { return commands_; }
  const ImageDesc& desc(ImageId id) const override { return graph_.images_.at(index_of(id)).desc; }
  VkImage image(ImageId id) const override { return graph_.handles_.at(index_of(id)).image; }
  VkImageView image_view(ImageId id) const override {
    return graph_.handles_.at(index_of(id)).view;
  }

 private:
  const Graph& graph_;
  const Entry& entry_;
  VkCommandBuffer commands_;
};

ImageId Graph::create_image(const ImageDesc& desc) {
  images_.push_back({desc});
  handles_.emplace_back();
  return static_cast<ImageId>(images_.size() - 1);
}

ImageId Graph::import_image(VkImage image, VkImageView view, const ImageDesc& desc,
                            VkImageLayout initial_layout, VkImageLayout final_layout) {
  images_.push_back({desc, true, initial_layout, final_layout});
  handles_.push_back({image, view});
  return static_cast<ImageId>(images_.size() - 1);
}

ImageId Graph::import_texture(const Resource& texture, bool fresh) {
  constexpr VkImageLayout at_rest = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  return import_image(texture.image, texture.view, texture.desc,
                      fresh ? VK_IMAGE_LAYOUT_UNDEFINED : at_rest, at_rest);
}

bool Graph::add(std::shared_ptr<Pass> pass, const PassView& view) {
  PassNode node{.name = pass->name()};
  Entry entry{std::move(pass), view};
  Builder builder(*this, node, entry);
  if (!entry.pass->register_resources(builder)) return false;
  if (entry.area) {
    for (Access& access : node.accesses) access.replaces = false;
  }
  nodes_.push_back(std::move(node));
  entries_.push_back(std::move(entry));
  return true;
}

void Graph::record(VkCommandBuffer commands, ImagePool& pool, Uploader& uploader,
                   PassTimer& timer) {
  const Result<Plan> plan = compile(nodes_, images_);
  if (!plan) throw Failure(plan.error().message);
  const std::vector<const Resource*> pooled = pool.acquire(plan->slots);
  for (std::size_t image = 0; image < images_.size(); ++image) {
    const std::size_t slot = plan->slot_of[image];
    if (slot != Plan::no_slot) handles_[image] = {pooled[slot]->image, pooled[slot]->view};
  }

  for (const Plan::Step& step : plan->steps) {
    entries_[step.pass].pass->prepare(Context(*this, entries_[step.pass], commands));
  }
  const bool timed = !plan->steps.empty() || uploader.pending();
  if (timed) timer.start(commands, plan->steps.size() + 1);
  if (uploader.pending()) {
    uploader.flush(commands);
    timer.lap(commands, "uploads");
  }
  for (const Plan::Step& step : plan->steps) {
    const Entry& entry = entries_[step.pass];
    const Context context(*this, entry, commands);
    record_barriers(commands, step.barriers);
    entry.pass->execute(context);
    if (!entry.colors.empty() || entry.depth) record_rendering(entry, step, context);
    timer.lap(commands, entry.pass->name());
  }
  record_barriers(commands, plan->closing_barriers);
  if (timed) timer.stop(commands);
  gpu_.stats.passes += plan->steps.size();
}

void Graph::record_barriers(VkCommandBuffer commands, std::span<const Barrier> barriers) const {
  if (barriers.empty()) return;
  std::vector<VkImageMemoryBarrier2> native;
  native.reserve(barriers.size());
  for (const Barrier& barrier : barriers) {
    const std::size_t image = index_of(barrier.image);
    native.push_back(
        image_barrier(handles_[image].image, images_[image].desc.format, barrier.from, barrier.to));
  }
  const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                              .imageMemoryBarrierCount = count_of(native),
                              .pImageMemoryBarriers = native.data()};
  gpu_.vk.vkCmdPipelineBarrier2(commands, &info);
}

void Graph::record_rendering(const Entry& entry, const Plan::Step& step, const Context& context) {
  const auto describe = [&](const Attachment& attachment, Use use) {
    const bool blank = std::ranges::any_of(step.barriers, [&](const Barrier& barrier) {
      return barrier.image == attachment.image && barrier.from.layout == VK_IMAGE_LAYOUT_UNDEFINED;
    });
    VkRenderingAttachmentInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = context.image_view(attachment.image),
        .imageLayout = state_for(use).layout,
        .loadOp = blank ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    if (attachment.clear) {
      info.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
      info.clearValue = *attachment.clear;
    }
    if (attachment.resolve != ImageId::None) {
      info.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
      info.resolveImageView = context.image_view(attachment.resolve);
      info.resolveImageLayout = state_for(Use::Resolve).layout;
    }
    return info;
  };
  std::vector<VkRenderingAttachmentInfo> colors;
  colors.reserve(entry.colors.size());
  for (const Attachment& color : entry.colors) colors.push_back(describe(color, Use::Color));
  auto depth = entry.depth ? describe(*entry.depth, Use::Depth) : VkRenderingAttachmentInfo{};

  const PixelVec size = context.desc((entry.depth ? *entry.depth : entry.colors[0]).image).size;
  const PixelRect area = entry.area.value_or(whole(size)).intersect(whole(size));
  if (area.empty()) return;
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = to_rect(area),
                             .layerCount = 1,
                             .colorAttachmentCount = count_of(colors),
                             .pColorAttachments = colors.data(),
                             .pDepthAttachment = entry.depth ? &depth : nullptr};
  gpu_.vk.vkCmdBeginRendering(context.commands(), &info);
  gpu_.set_viewport(context.commands(), size, area);
  for (VkRenderingAttachmentInfo& color : colors) color.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
  depth.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
  resumption_ = &info;
  entry.pass->record_draw(context);
  resumption_ = nullptr;
  gpu_.vk.vkCmdEndRendering(context.commands());
}

void Graph::finish_draws(VkCommandBuffer commands) const {
  constexpr VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT;
  constexpr VkAccessFlags2 writes =
      VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
  constexpr VkAccessFlags2 reads =
      VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
  gpu_.vk.vkCmdEndRendering(commands);
  gpu_.barrier(commands, stages, writes, stages, reads | writes);
  gpu_.vk.vkCmdBeginRendering(commands, resumption_);
}

}  // namespace zui::render
