#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <vector>

#include <zui/render/presenter.hpp>

#include "support/catch.hpp"

namespace zui {
std::ostream& operator<<(std::ostream& out, Color color);
}

namespace zui::test {

/// Fails the test if the layer has said anything by the time this is destroyed.
class Validation {
 public:
  Validation() = default;
  Validation(const Validation&) = delete;
  Validation& operator=(const Validation&) = delete;
  ~Validation();

  const std::shared_ptr<render::ValidationLog> log = std::make_shared<render::ValidationLog>();
};

/// The renderer takes shortcuts on a CPU. Hardware hides the device's kind, to turn them off.
enum class Guise : std::uint8_t { Itself, Hardware };

/// A headless renderer under the validation layer. ZUI_TEST_GPU names its device.
class Gpu {
 public:
  explicit Gpu(Guise guise = Guise::Itself);

  /// Reports a skip when it is false.
  explicit operator bool() const;
  render::Device& device() { return *device_; }
  render::Presenter& presenter() { return *presenter_; }
  render::Recorder& recorder() { return presenter_->recorder(); }
  render::RenderStats stats() { return recorder().stats(); }

  FrameResults run(const Frame& frame);
  Image shoot(Frame frame);
  /// A frame that shows just the view.
  Image shoot(const SceneView& view);

 private:
  Validation validation_;
  std::optional<render::Device> device_;
  std::optional<render::Presenter> presenter_;
};

render::DeviceOptions device_options(const Validation& validation);

/// Has whatever is made on `device` from now on load its Vulkan functions through `loader`.
void intercept(render::Device& device, PFN_vkGetInstanceProcAddr loader);

Color pixel(const Image& image, int x, int y);
/// Within `tolerance` in each of red, green and blue.
bool near(Color actual, Color expected, int tolerance = 1);
#define CHECK_COLOR(actual, ...)                       \
  do {                                                 \
    const ::zui::Color color_seen = (actual);          \
    INFO(#actual << " is " << color_seen);             \
    CHECK(::zui::test::near(color_seen, __VA_ARGS__)); \
  } while (false)

Image solid(PixelVec size, Color color);
Image image_of(PixelVec size, const std::vector<Color>& colors);

constexpr Color black = rgb(0x000000);
constexpr Color white = rgb(0xFFFFFF);
constexpr TextureId texture_a = TextureId::FirstFree;
constexpr TextureId texture_b{100};

/// A black window, to which quads and shapes are added in one batch for each image.
struct Canvas {
  explicit Canvas(PixelVec size = {64, 64}) { frame.ui = {.size = size, .background = black}; }

  void quad(PixelRect rect, Color color, std::uint32_t data, TextureId image = TextureId::None);
  void shape(const Shape& shape, Color color = white);
  void image(PixelRect rect, TextureId texture);

  Frame frame;
};

Frame frame_of(const SceneView& view);

/// A square from -1 to 1 in x and y that faces +Z, with the top of its texture at +Y.
Geometry square();
/// Unlit, in linear units.
Material paint(glm::vec4 color);

/// A scene in an orthographic view of 64 pixels a side that looks along -Z at the origin, with 8
/// pixels to the unit, a black background and no grid.
struct Stage {
  Stage();

  MeshId add_mesh(Geometry geometry, const Material& material);
  /// Returns the instance's slot. Its owner is 1000 more than that.
  std::size_t place(MeshId mesh, glm::dvec3 at = {0, 0, 0}, glm::mat3 basis = glm::mat3(1));
  const SceneView& publish();

  SceneView view;
  SceneAssets assets;
  ChunkedArray<MeshInstance>::Writer instances;
  ChunkedArray<Highlight>::Writer highlights;
};

}  // namespace zui::test
