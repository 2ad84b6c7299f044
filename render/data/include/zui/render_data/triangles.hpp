#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <zui/render_data/frame.hpp>

namespace zui {

/// One corner of a triangle. It has the layout of Dear ImGui's ImDrawVert.
struct TriangleVertex {
  Vec2 position;  ///< In physical pixels from the window's top left corner. Y runs down.
  Vec2 uv;        ///< From 0, 0 at the texture's top left corner to 1, 1 at its bottom right.
  Color color;    ///< The bytes R, G, B, A: sRGB with straight alpha.
};
static_assert(sizeof(TriangleVertex) == 20);

/// One indexed draw call.
struct TriangleCommand {
  PixelRect scissor{};                  ///< In physical pixels from the window's top left corner.
  TextureId texture = TextureId::None;  ///< Created by a TextureNotice, or one of the host's.
  std::uint32_t first_index = 0;        ///< A position in TriangleList::indices.
  std::uint32_t index_count = 0;        ///< Three for each triangle.
};

/// Triangles that share a vertex buffer and an index buffer, as in Dear ImGui's ImDrawList.
struct TriangleList {
  /// At most 65,535, so no draw needs a base vertex and no index restarts a primitive.
  std::span<const TriangleVertex> vertices{};
  std::span<const std::uint16_t> indices{};     ///< Triangles of either winding: cull none.
  std::span<const TriangleCommand> commands{};  ///< From back to front.
};

/// Tells a renderer to create, update or destroy a texture of one level, in 8-bit UNORM RGBA.
struct TextureNotice {
  enum class Kind : std::uint8_t {
    Create,   ///< Make a texture of `region.size()` from `pixels`. No texture has this ID yet.
    Update,   ///< Write `pixels` into `region` of the texture.
    Destroy,  ///< Free the texture, once the frames in flight have finished with it.
  };

  Kind kind = Kind::Create;             ///< What to do.
  TextureId texture = TextureId::None;  ///< The ID by which commands name the texture.
  PixelRect region{};                   ///< In texels from the texture's top left corner.
  /// From the region's top left texel to its last: sRGB with straight alpha, top row first.
  std::span<const std::uint8_t> pixels{};
  std::size_t pitch = 0;  ///< The bytes from one row of `pixels` to the next. A multiple of four.
};

/// One picture as triangles. Draw each as `color * texture` with a bilinear filter, and blend it
/// with straight alpha, as Dear ImGui's back ends do.
struct TriangleFrame {
  PixelVec size{};     ///< The window's size, in physical pixels.
  Color background{};  ///< The window's clear colour. A host that draws under the UI ignores it.
  /// Apply these in order, before drawing. Each is sent once, so apply them even if you draw
  /// nothing.
  std::span<const TextureNotice> textures{};
  std::span<const TriangleList> lists{};  ///< From back to front.
};

/// Turns the frames of one Context into textured triangles, for a renderer of your own. It needs no
/// GPU, and a frame like the last allocates nothing. Use it from one thread at a time.
///
///     #include <zui/render_data/triangles.hpp>
///     Tessellator tessellator;
///     Context context;
///     const auto& out = context.run_frame({.size = {800, 600}}, [](Ui& ui) { label(ui, "Hi"); });
///     const TriangleFrame& triangles = tessellator.tessellate(out.frame);
class Tessellator {
 public:
  Tessellator();
  Tessellator(Tessellator&& other) noexcept;
  Tessellator& operator=(Tessellator&& other) noexcept;
  ~Tessellator();

  /// Applies the frame's texture updates and tessellates its UI. Pass every frame, or have the next
  /// one Frame::absorb() it. The result is valid until the next call, and does not refer to
  /// `frame`. A scene view shows as a chequerboard, and picks and screenshots are not answered.
  const TriangleFrame& tessellate(const Frame& frame);

  /// Makes `texture` stand for one of the host's, with straight alpha, until a TextureUpdate frees
  /// or replaces it. Commands name it, and no notice creates or destroys it.
  void set_host_texture(TextureId texture);
  /// Has later frames create every texture again, for a renderer that has lost its device.
  void forget_textures();

  /// What could not be drawn since the last call, such as a malformed image.
  std::vector<std::string> take_warnings();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace zui
