#include "imgui_renderer.hpp"

#include <cstdint>
#include <cstring>

#include <GL/gl.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace {

template <class Theirs, class Ours>
void copy(ImVector<Theirs>& to, std::span<const Ours> from) {
  static_assert(sizeof(Theirs) == sizeof(Ours));
  to.resize(static_cast<int>(from.size()));
  std::memcpy(static_cast<void*>(to.Data), from.data(), from.size_bytes());
}

}  // namespace

ImGuiRenderer::~ImGuiRenderer() {
  for (const auto& [id, name] : textures) glDeleteTextures(1, &name);
}

void ImGuiRenderer::update_textures(const zui::TriangleFrame& frame) {
  for (const zui::TextureNotice& notice : frame.textures) {
    GLuint& name = textures[notice.texture];
    const auto [x, y, width, height] = notice.region;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(notice.pitch / 4));
    switch (notice.kind) {
      case zui::TextureNotice::Kind::Create:
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     notice.pixels.data());
        break;
      case zui::TextureNotice::Kind::Update:
        glBindTexture(GL_TEXTURE_2D, name);
        glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                        notice.pixels.data());
        break;
      case zui::TextureNotice::Kind::Destroy:
        glDeleteTextures(1, &name);
        textures.erase(notice.texture);
        break;
    }
  }
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void ImGuiRenderer::draw(const zui::TriangleFrame& frame) const {
  for (const zui::TriangleList& from : frame.lists) {
    ImDrawList list(nullptr);
    copy(list.VtxBuffer, from.vertices);
    copy(list.IdxBuffer, from.indices);
    for (const zui::TriangleCommand& command : from.commands) {
      const zui::Rect scissor = command.scissor.as<float>();
      ImDrawCmd call;
      call.ClipRect = {scissor.x, scissor.y, scissor.right(), scissor.bottom()};
      // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how the back end takes a texture's name
      const auto texture = (ImTextureID)std::uintptr_t{textures.at(command.texture)};
#if IMGUI_VERSION_NUM < 19200
      call.TextureId = texture;
#else
      call.TexRef = texture;
#endif
      call.IdxOffset = command.first_index;
      call.ElemCount = command.index_count;
      list.CmdBuffer.push_back(call);
    }

    ImDrawData data;
#if IMGUI_VERSION_NUM < 18973
    ImDrawList* only = &list;
    data.CmdLists = &only;
#else
    data.CmdLists.push_back(&list);
#endif
    data.CmdListsCount = 1;
    data.TotalVtxCount = list.VtxBuffer.Size;
    data.TotalIdxCount = list.IdxBuffer.Size;
    data.DisplaySize = {static_cast<float>(frame.size.x), static_cast<float>(frame.size.y)};
    data.FramebufferScale = {1, 1};
    data.Valid = true;
    ImGui_ImplOpenGL3_RenderDrawData(&data);
  }
}
