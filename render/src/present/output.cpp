#include "present/output.hpp"

#include <utility>

#include "present/swapchain.hpp"

namespace zui::render {
namespace {

// What a window shows.
class Screen {
 public:
  explicit Screen(const WindowSurface& window) : exposed_(window.exposed) {}

  /// Where it differs from the last of `pictures`. One that cannot tell may have lost everything.
  Damage lacks(const DamageTracker& pictures) {
    if (!exposed_ || exposed_()) picture = 0;
    return pictures.since(picture);
  }

  std::uint64_t picture = 0;

 private:
  std::function<bool()> exposed_;
};

// An image of the presenter's own, which rests ready to be copied.
class KeptImage {
 public:
  KeptImage(Gpu& gpu, VkFormat format) : gpu_(gpu), format_(format) {}

  Redraw update(const DamageTracker& pictures, std::uint64_t picture, PixelVec size) {
    if (!texture_ || texture_->desc.size != size) {
      texture_ = gpu_.create_texture(
          {size, format_},
          {.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    }
    return {{texture_->image, texture_->view, texture_->desc, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
            pictures.since(std::exchange(picture_, picture)),
            format_ == VK_FORMAT_R8G8B8A8_UNORM};
  }
  VkImage handle() const { return texture_->image; }

 private:
  Gpu& gpu_;
  VkFormat format_;
  Texture texture_;
  std::uint64_t picture_ = 0;
};

class OffscreenOutput final : public Output {
 public:
  explicit OffscreenOutput(Gpu& gpu) : image_(gpu, VK_FORMAT_R8G8B8A8_UNORM) {}

  std::optional<Redraw> begin(const DamageTracker& pictures, std::uint64_t picture, PixelVec size,
                              VkSemaphore /*spare*/) override {
    return image_.update(pictures, picture, size);
  }
  Semaphores end(VkCommandBuffer /*commands*/) override { return {}; }
  bool show(FunctionRef<void()> /*finish*/) override { return true; }

 private:
  KeptImage image_;
};

// Lavapipe's swapchain sends the X server a whole image for each present, which takes longer than
// drawing a small change does. This reads back what changed, and the window sends only that.
class PixelOutput final : public Output {
 public:
  PixelOutput(Gpu& gpu, const WindowSurface& window)
      : gpu_(gpu),
        image_(gpu, VK_FORMAT_B8G8R8A8_UNORM),
        screen_(window),
        put_pixels_(window.put_pixels) {}

  std::optional<Redraw> begin(const DamageTracker& pictures, std::uint64_t picture, PixelVec size,
                              VkSemaphore /*spare*/) override {
    to_show_ = screen_.lacks(pictures);
    if (to_show_.empty()) return std::nullopt;
    screen_.picture = picture;
    return image_.update(pictures, picture, size);
  }

  Semaphores end(VkCommandBuffer commands) override {
    std::vector<VkBufferImageCopy> regions;
    VkDeviceSize size = 0;
    for (const PixelRect& rect : to_show_) {
      regions.push_back({.bufferOffset = size,
                         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                         .imageOffset = {rect.x, rect.y, 0},
                         .imageExtent = to_extent_3d(rect.size())});
      size += bytes_in(rect);
    }
    // A CPU has one kind of memory, and blocks of this kind are there already.
    pixels_ = gpu_.create_buffer(size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryKind::Upload);
    gpu_.vk.vkCmdCopyImageToBuffer(commands, image_.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                   pixels_->buffer, count_of(regions), regions.data());
    gpu_.barrier(commands, VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                 VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    return {};
  }

  bool show(FunctionRef<void()> finish) override {
    finish();
    const Buffer pixels = std::move(pixels_);
    std::vector<WindowPixels> parts;
    const std::byte* next = pixels->mapped();
    for (const PixelRect& rect : to_show_) {
      parts.push_back({rect, {next, bytes_in(rect)}});
      next += bytes_in(rect);
    }
    if (const Result<> put = put_pixels_(parts); !put) throw Failure(put.error().message);
    return true;
  }

 private:
  static std::size_t bytes_in(PixelRect rect) { return area_of(rect.size()) * 4; }

  Gpu& gpu_;
  KeptImage image_;
  Screen screen_;
  decltype(WindowSurface::put_pixels) put_pixels_;
  Damage to_show_;
  Buffer pixels_;
};

class SwapchainOutput final : public Output {
 public:
  SwapchainOutput(Gpu& gpu, const Device& device, const WindowSurface& window, bool vsync)
      : swapchain_(gpu, device, window, vsync),
        screen_(window),
        finishes_first_(gpu.software() && window.with_scale_locked) {}

  std::optional<Redraw> begin(const DamageTracker& pictures, std::uint64_t picture, PixelVec size,
                              VkSemaphore spare) override {
    to_show_ = screen_.lacks(pictures);
    image_ = to_show_.empty() ? nullptr : swapchain_.acquire(size, spare);
    if (image_ == nullptr) return std::nullopt;
    acquired_ = spare;
    screen_.picture = picture;
    Damage damage = pictures.since(image_->holds);
    // While the window and its frames differ in size, the tracker does not cover the image.
    const bool tracked = image_->desc.size == size;
    if (!tracked || image_->holds == 0) to_show_ = damage = {whole(image_->desc.size)};
    if (!tracked) screen_.picture = 0;
    image_->holds = screen_.picture;
    return Redraw{{image_->image, image_->view, image_->desc}, std::move(damage)};
  }

  Semaphores end(VkCommandBuffer /*commands*/) override { return {acquired_, image_->drawn}; }

  bool show(FunctionRef<void()> finish) override {
    if (finishes_first_) finish();
    const bool shown = swapchain_.present(*image_, to_show_);
    if (!shown) screen_.picture = 0;
    return shown;
  }

  bool starved() const override { return !to_show_.empty() && swapchain_.starved(); }
  std::chrono::steady_clock::time_point ready_at() const override { return swapchain_.ready_at(); }

 private:
  Swapchain swapchain_;
  Screen screen_;
  /// A CPU's present waits for the drawing, and the window's thread must not wait with it.
  bool finishes_first_;
  Swapchain::Picture* image_ = nullptr;
  VkSemaphore acquired_ = VK_NULL_HANDLE;
  Damage to_show_;
};

}  // namespace

std::unique_ptr<Output> make_output(Gpu& gpu, const Device& device, const WindowSurface& window,
                                    bool vsync) {
  if (window.put_pixels && gpu.software()) return std::make_unique<PixelOutput>(gpu, window);
  if (!window.create) return std::make_unique<OffscreenOutput>(gpu);
  return std::make_unique<SwapchainOutput>(gpu, device, window, vsync);
}

}  // namespace zui::render
