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

struct ImageDesc {
  PixelVec size{};
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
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

/// The view that a pass is running for. At PassStage::Frame there is none.
struct PassView {
  const SceneView* view = nullptr;
  ImageId color = ImageId::None;
  ImageId depth = ImageId::None;
};

/// What a pass declares. The graph derives order, barriers, culling and image lifetimes from it.
class PassBuilder {
 public:
  virtual const PassView& view() const = 0;
  /// A pooled image whose contents last for this frame.
  virtual ImageId create_image(const ImageDesc& desc) = 0;
  virtual const ImageDesc& desc(ImageId image) const = 0;

  /// Attachments for record_draw. Without `clear`, they keep what earlier passes drew.
  virtual void color(ImageId image, std::optional<VkClearColorValue> clear) = 0;
  virtual void depth(ImageId image, std::optional<float> clear) = 0;
  /// Averages the samples of the last declared colour attachment into `image`.
  virtual void resolve(ImageId image) = 0;
  /// Limits drawing, clearing and resolving to a part of the attachments.
  virtual void area(PixelRect area) = 0;

  /// Reads in a shader, in the SHADER_READ_ONLY_OPTIMAL layout.
  virtual void sample(ImageId image) = 0;
  /// The ends of a transfer in execute, in the TRANSFER_SRC and TRANSFER_DST layouts.
  virtual void copy_from(ImageId image) = 0;
  virtual void copy_to(ImageId image) = 0;
  /// Says that the pass has an effect outside the graph, so it runs though nothing reads from it.
  virtual void keep() = 0;

 protected:
  ~PassBuilder() = default;
};

/// The compiled graph, as one pass sees it.
class PassContext {
 public:
  virtual const PassView& view() const = 0;
  virtual VkCommandBuffer commands() const = 0;
  virtual const ImageDesc& desc(ImageId image) const = 0;
  /// Valid for the images that the pass declared.
  virtual VkImage image(ImageId image) const = 0;
  virtual VkImageView image_view(ImageId image) const = 0;

 protected:
  ~PassContext() = default;
};

/// One step of a frame. Its callbacks run on the thread that records, and may read snapshots only.
class Pass {
 public:
  virtual ~Pass() = default;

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
  /// A view's stages are kept between frames. Change this to have the pass's stage drawn again.
  virtual std::uint64_t revision() const { return 0; }
};

}  // namespace zui::render
