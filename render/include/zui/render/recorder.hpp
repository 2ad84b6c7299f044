#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/render/device.hpp>
#include <zui/render/pass.hpp>
#include <zui/render/stats.hpp>
#include <zui/render_data/frame.hpp>

namespace zui::render {

/// An image that Recorder::record clears to the UI's background and draws into.
struct TargetImage {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  ImageDesc desc{};
  /// The layout to leave it in. What it held before is discarded.
  VkImageLayout final_layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
};

/// The host's rendering that Recorder::draw records into. It has one colour attachment.
struct HostRendering {
  ImageDesc color{};
  /// With dynamic rendering: the formats of any other attachments. The UI leaves them alone.
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  VkFormat stencil_format = VK_FORMAT_UNDEFINED;
  /// Null means dynamic rendering. Pipelines are kept by this handle, so keep the pass alive.
  VkRenderPass render_pass = VK_NULL_HANDLE;
  std::uint32_t subpass = 0;
};

/// One of the host's images, with premultiplied alpha. Whenever a frame draws it, it must be ready
/// for fragment shaders, in the SHADER_READ_ONLY_OPTIMAL layout.
struct HostImage {
  VkImageView view = VK_NULL_HANDLE;
  /// Whether sampling gives linear values, as an SRGB or float view does.
  bool linear = false;
};

/// Turns Frames into commands on a borrowed device. It has no thread, and never submits or waits.
///
/// Use it from one thread at a time, and submit its frames in order to one graphics queue. Destroy
/// it before the device, once they have finished. After an error, every later call fails alike.
class Recorder {
 public:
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
  /// returns the answers to their requests.
  FrameResults finished(TimelineValue value);

  /// Makes `texture` stand for one of the host's images, until a TextureUpdate frees or replaces
  /// it.
  void set_host_image(TextureId texture, const HostImage& image);
  /// Adds a pass to every later frame, after those already at its stage.
  void add_pass(PassStage stage, std::shared_ptr<Pass> pass);

  /// What frames since the last call held that could not be drawn, such as an oversized image.
  std::vector<std::string> take_warnings();
  RenderStats stats() const;

 private:
  struct State;
  explicit Recorder(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace zui::render
