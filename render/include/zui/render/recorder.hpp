#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/render/device.hpp>
#include <zui/render/export.hpp>
#include <zui/render/pass.hpp>
#include <zui/render/stats.hpp>
#include <zui/render_data/frame.hpp>

namespace zui::render {

struct Redraw;

/// An image that Recorder::record clears to the UI's background and draws into.
struct TargetImage {
  /// The image, which must be usable as a colour attachment. Required.
  VkImage image = VK_NULL_HANDLE;
  /// A view of the whole image. Required.
  VkImageView view = VK_NULL_HANDLE;
  /// The image's size, format and sample count.
  ImageDesc desc{};
  /// The layout to leave the image in. What it held before is discarded.
  VkImageLayout final_layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
};

/// The host's rendering that Recorder::draw records into.
struct HostRendering {
  /// The size, format and sample count of its one colour attachment.
  ImageDesc color{};
  /// With dynamic rendering, the depth attachment's format. The UI leaves it alone. Default: none.
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  /// With dynamic rendering, the stencil attachment's format. Default: none.
  VkFormat stencil_format = VK_FORMAT_UNDEFINED;
  /// The render pass. Pipelines are kept by this handle, so keep it alive. Default: dynamic
  /// rendering.
  VkRenderPass render_pass = VK_NULL_HANDLE;
  /// The subpass of `render_pass`.
  std::uint32_t subpass = 0;
};

/// One of the host's images, with premultiplied alpha.
struct HostImage {
  /// The view to sample. Whenever a frame draws it, it must be ready for fragment shaders, in the
  /// SHADER_READ_ONLY_OPTIMAL layout. Required.
  VkImageView view = VK_NULL_HANDLE;
  /// Whether sampling gives linear values, as an SRGB or float view does.
  bool linear = false;
};

/// Turns Frames into commands on a borrowed device. It has no thread, and never submits or waits.
///
/// Use it from one thread at a time, and submit its frames in order to one graphics queue. Destroy
/// it before the device, once they have finished. After an error, every later call fails alike.
class ZUI_RENDER_API Recorder {
 public:
  /// Makes a recorder. It creates each pipeline when a frame first needs it.
  static Result<Recorder> create(const DeviceHandles& device);
  Recorder(Recorder&&) noexcept;
  Recorder& operator=(Recorder&&) noexcept;
  ~Recorder();

  /// Records a frame's uploads, views, picks and screenshots, outside any rendering, and with a
  /// `target` its UI too. Returns the frame's place on the timeline: 1, then 2, and so on.
  Result<TimelineValue> record(VkCommandBuffer commands, const Frame& frame,
                               const std::optional<TargetImage>& target = {});
  /// Draws `ui` inside the host's rendering, as part of the frame last recorded. It changes the
  /// bound pipeline, descriptor set, vertex buffer, viewport and scissor.
  Result<> draw(VkCommandBuffer commands, const DrawList& ui, const HostRendering& rendering);
  /// Reports that the device has finished every frame up to `value`. It frees what they used, and
  /// returns their picks and screenshots.
  FrameResults finished(TimelineValue value);

  /// Makes `texture` stand for one of the host's images, until a TextureUpdate frees or replaces
  /// it.
  void set_host_image(TextureId texture, const HostImage& image);
  /// Adds a pass to every later frame, after those already at its stage.
  void add_pass(PassStage stage, std::shared_ptr<Pass> pass);

  /// What could not be drawn since the last call, such as an oversized image.
  std::vector<std::string> take_warnings();
  /// The totals since the recorder was made.
  RenderStats stats() const;

 private:
  friend class Presenter;
  struct State;
  /// Chooses what to draw of the UI, given the views and host images whose pixels may be new.
  using ChooseRedraw = FunctionRef<std::optional<Redraw>(std::span<const TextureId>)>;

  explicit Recorder(std::unique_ptr<State> state);
  Result<TimelineValue> record_changes(VkCommandBuffer commands, const Frame& frame,
                                       ChooseRedraw choose);

  std::unique_ptr<State> state_;
};

}  // namespace zui::render
