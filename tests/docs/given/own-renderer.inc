#include <span>
#include <unordered_map>

#include <zui/render_data/triangles.hpp>
#include <zui/ui/context.hpp>

struct MyTexture {};

struct MyGpu {
  MyTexture create(zui::PixelVec size);
  void write(MyTexture& texture, zui::PixelRect region, std::span<const std::uint8_t> pixels,
             std::size_t pitch);
  void upload(std::span<const zui::TriangleVertex> vertices, std::span<const std::uint16_t> indices);
  void draw(zui::PixelRect scissor, MyTexture& texture, std::uint32_t first, std::uint32_t count);
};

struct Given {
  zui::Context context;
  zui::FrameInput input;
  zui::FunctionRef<void(zui::Ui&)> my_ui;
  zui::Tessellator tessellator;
  MyGpu gpu;
  std::unordered_map<zui::TextureId, MyTexture> textures;
};
