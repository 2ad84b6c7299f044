#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <vulkan/vulkan_core.h>

#include <zui/base/rect.hpp>

namespace zui {
struct SceneView;
}

namespace zui::render {

/// An image in one frame's graph.
enum class ImageId : std::uint32_t { None = 0xFFFFFFFF };

/// The shape of an image.
struct ImageDesc {
  /// The size in pixels. Required.
  PixelVec size{};
  /// The pixel format.
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  /// The samples in each pixel.
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

  friend bool operator==(const ImageDesc&, const ImageDesc&) = default;
};

/// Where a user's pass joins the frame.
enum class PassStage : std::uint8_t {
  /// For each view, after its meshes and before the tone map. The colour is multisampled, linear
  /// and premultiplied; the depth is a multisampled attachment, 1 at the near plane and 0 at the
  /// far.
  Scene,
  /// For each view, over its grid and under its gizmo. The colour is sRGB-encoded; the depth is an
  /// R32_SFLOAT image to sample, which holds the distance along the camera's forward axis.
  Overlay,
  /// Once a frame, after the views and before the UI.
  Frame,
};

/// The view that a pass is running for. At PassStage::Frame, the fields are null and None.
struct PassView {
  /// The view's snapshot: its scene, camera and size.
  const SceneView* view = nullptr;
  /// The view's colour image, as the PassStage describes it.
  ImageId color = ImageId::None;
  /// The view's depth image, as the PassStage describes it.
  ImageId depth = ImageId::None;
};

/// What a pass declares. The graph derives order, barriers, culling and image lifetimes from it.
class PassBuilder {
 public:
  /// The view that the pass is running for.
  virtual const PassView& view() const = 0;
  /// Returns a pooled image, whose contents last for this frame.
  virtual ImageId create_image(const ImageDesc& desc) = 0;
  /// The size, format and sample count of an image.
  virtual const ImageDesc& desc(ImageId image) const = 0;

  /// Adds a colour attachment for record_draw. Without `clear`, it keeps what earlier passes drew.
  virtual void color(ImageId image, std::optional<VkClearColorValue> clear) = 0;
  /// Sets the depth attachment. Without `clear`, it keeps what earlier passes drew.
  virtual void depth(ImageId image, std::optional<float> clear) = 0;
  /// Averages the samples of the last declared colour attachment into `image`.
  virtual void resolve(ImageId image) = 0;
  /// Limits drawing, clearing and resolving to a part of the attachments.
  virtual void area(PixelRect area) = 0;

  /// Declares that a shader reads the image, in the SHADER_READ_ONLY_OPTIMAL layout.
  virtual void sample(ImageId image) = 0;
  /// Declares that execute copies from the image, in the TRANSFER_SRC_OPTIMAL layout.
  virtual void copy_from(ImageId image) = 0;
  /// Declares that execute copies to the image, in the TRANSFER_DST_OPTIMAL layout.
  virtual void copy_to(ImageId image) = 0;
  /// Has the pass run though nothing reads its output, as for an effect outside the graph.
  virtual void keep() = 0;

 protected:
  ~PassBuilder() = default;
};

/// The compiled graph, as one pass sees it.
class PassContext {
 public:
  /// The view that the pass is running for.
  virtual const PassView& view() const = 0;
  /// The frame's command buffer.
  virtual VkCommandBuffer commands() const = 0;
  /// The size, format and sample count of an image.
  virtual const ImageDesc& desc(ImageId image) const = 0;
  /// The handle of an image that the pass declared.
  virtual VkImage image(ImageId image) const = 0;
  /// A view of an image that the pass declared.
  virtual VkImageView image_view(ImageId image) const = 0;

 protected:
  ~PassContext() = default;
};

/// One step of a frame. Its callbacks run on the thread that records, and may read snapshots only.
class Pass {
 public:
  virtual ~Pass() = default;

  /// The pass's name in errors and in RenderStats::pass_times.
  virtual std::string_view name() const = 0;
  /// Register: declares this frame's reads and writes. False leaves the pass out.
  virtual bool register_resources(PassBuilder& builder) = 0;
  /// Prepare: refreshes bindings, once the graph is compiled and before any pass records.
  virtual void prepare(const PassContext& /*context*/) {}
  /// Execute: records work outside rendering, after the pass's barriers.
  virtual void execute(const PassContext& /*context*/) {}
  /// RecordDraw: records inside dynamic rendering on the declared attachments, if there are any.
  /// The viewport covers the attachments, and the scissor the declared area.
  virtual void record_draw(const PassContext& /*context*/) {}
  /// A view keeps each stage between frames. Return a new number to have this pass's drawn again.
  virtual std::uint64_t revision() const { return 0; }
};

}  // namespace zui::render
