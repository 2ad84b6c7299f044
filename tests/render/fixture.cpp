#include "fixture.hpp"

#include <cstdlib>
#include <cstring>

namespace zui {

std::ostream& operator<<(std::ostream& out, Color color) {
  return out << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

}  // namespace zui

namespace zui::test {
namespace {

VKAPI_ATTR void VKAPI_CALL hardware_properties(VkPhysicalDevice device,
                                               VkPhysicalDeviceProperties* properties) {
  vkGetPhysicalDeviceProperties(device, properties);
  properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL hardware_function(VkInstance instance, const char* name) {
  if (std::strcmp(name, "vkGetPhysicalDeviceProperties") != 0)
    return vkGetInstanceProcAddr(instance, name);
  return reinterpret_cast<PFN_vkVoidFunction>(hardware_properties);
}

// NVIDIA's driver can be loaded only a few dozen times in a process, and the loader unloads a
// driver with its last instance.
void keep_drivers_loaded() {
  [[maybe_unused]] static const VkResult kept = [] {
    static VkInstance instance = VK_NULL_HANDLE;
    const VkInstanceCreateInfo info{
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, nullptr, 0, nullptr, 0, nullptr};
    return vkCreateInstance(&info, nullptr, &instance);
  }();
}

}  // namespace

void intercept(render::Device& device, PFN_vkGetInstanceProcAddr loader) {
  const_cast<render::DeviceHandles&>(device.handles()).get_instance_proc_addr = loader;
}

Validation::~Validation() {
  for (const std::string& message : log->take()) FAIL_CHECK(message);
}

render::DeviceOptions device_options(const Validation& validation) {
  const char* name = std::getenv("ZUI_TEST_GPU");
  if (name != nullptr) keep_drivers_loaded();
  return {.gpu = name != nullptr ? name : "lavapipe", .validation = validation.log};
}

Gpu::Gpu(Guise guise) {
  Result<render::Device> device = render::Device::create(device_options(validation_));
  if (!device) {
    skip(device.error().message);
    return;
  }
  device_.emplace(std::move(*device));
  if (guise == Guise::Hardware) intercept(*device_, hardware_function);
  presenter_.emplace(render::Presenter::create(*device_).value());
}

Gpu::operator bool() const { return presenter_.has_value(); }

FrameResults Gpu::run(const Frame& frame) {
  const Result<> drawn = presenter_->draw(frame).and_then([&] { return presenter_->finish(); });
  if (!drawn) FAIL(drawn.error().message);
  return presenter_->take_results();
}

Image Gpu::shoot(Frame frame) {
  frame.screenshots = {RequestId{1}};
  FrameResults results = run(frame);
  REQUIRE(results.screenshots.size() == 1);
  return std::move(results.screenshots[0].image);
}

Image Gpu::shoot(const SceneView& view) { return shoot(frame_of(view)); }

Color pixel(const Image& image, int x, int y) {
  const std::size_t at = static_cast<std::size_t>(y * image.size.x + x) * 4;
  return {image.pixels.at(at), image.pixels[at + 1], image.pixels[at + 2], image.pixels[at + 3]};
}

bool near(Color actual, Color expected, int tolerance) {
  return std::abs(actual.r - expected.r) <= tolerance &&
         std::abs(actual.g - expected.g) <= tolerance &&
         std::abs(actual.b - expected.b) <= tolerance;
}

Image image_of(PixelVec size, const std::vector<Color>& colors) {
  Image image{.size = size};
  for (const Color c : colors) image.pixels.insert(image.pixels.end(), {c.r, c.g, c.b, c.a});
  return image;
}

Image solid(PixelVec size, Color color) {
  return image_of(
      size,
      std::vector(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), color));
}

void Canvas::quad(PixelRect rect, Color color, std::uint32_t data, TextureId image) {
  DrawList& ui = frame.ui;
  if (ui.batches.empty() || ui.batches.back().image != image) {
    ui.batches.push_back({static_cast<std::uint32_t>(ui.quads.size()), 0, image});
  }
  ++ui.batches.back().quad_count;
  const auto [x, y, width, height] = rect.as<std::uint16_t>();
  ui.quads.push_back({x, y, width, height, color, data});
}

void Canvas::shape(const Shape& shape, Color color) {
  quad({0, 0, frame.ui.size.x, frame.ui.size.y}, color,
       Quad::shape(static_cast<std::uint32_t>(frame.ui.shapes.size())));
  frame.ui.shapes.push_back(shape);
}

void Canvas::image(PixelRect rect, TextureId texture) {
  quad(rect, white, Quad::shape(static_cast<std::uint32_t>(frame.ui.shapes.size())), texture);
  const Rect box = rect.as<float>();
  frame.ui.shapes.push_back({.a = {box.x, box.y, box.right(), box.bottom()},
                             .b = {0, 0, 1, 1},
                             .kind = Shape::Kind::Image});
}

Frame frame_of(const SceneView& view) {
  Canvas canvas(view.size);
  canvas.image({0, 0, view.size.x, view.size.y}, view.texture);
  canvas.frame.views = {view};
  return canvas.frame;
}

Geometry square() {
  return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
          .normals = std::vector(4, glm::vec3(0, 0, 1)),
          .uv0 = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

Material paint(glm::vec4 color) { return {.base_color = color, .unlit = true}; }

Stage::Stage()
    : view{.texture = texture_a,
           .size = {64, 64},
           .camera = {.projection = Projection::Orthographic, .half_height = 4},
           .grid = {.shown = false},
           .colors = {.background_top = black, .background_bottom = black}} {}

MeshId Stage::add_mesh(Geometry geometry, const Material& material) {
  Mesh& mesh = assets.meshes.emplace_back();
  for (const glm::vec3& position : geometry.positions) mesh.bounds.add(position);
  mesh.primitives = {{std::make_shared<Geometry>(std::move(geometry)),
                      static_cast<MaterialId>(assets.materials.size())}};
  assets.materials.push_back(material);
  view.scene.assets = std::make_shared<SceneAssets>(assets);
  return static_cast<MeshId>(assets.meshes.size() - 1);
}

std::size_t Stage::place(MeshId mesh, glm::dvec3 at, glm::mat3 basis) {
  const std::size_t slot = instances.size();
  instances.push_back({at, basis, mesh, InstanceOwner{1000 + slot}});
  highlights.push_back(Highlight::None);
  return slot;
}

const SceneView& Stage::publish() {
  view.scene.instances = instances.publish();
  view.scene.highlights = highlights.publish();
  return view;
}

}  // namespace zui::test
