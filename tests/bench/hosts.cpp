#include "hosts.hpp"

#include <cstring>
#include <span>
#include <stdexcept>
#include <string>

#include <imgui.h>

namespace zui::bench {
namespace {

constexpr Seconds frame_time{1.0 / 60};

template <class T>
void copy_into(std::vector<std::byte>& upload, std::size_t& used, std::span<const T> items) {
  if (items.empty()) return;
  if (upload.size() < used + items.size_bytes()) upload.resize(2 * (used + items.size_bytes()));
  std::memcpy(upload.data() + used, items.data(), items.size_bytes());
  used += items.size_bytes();
}

}  // namespace

std::size_t ZuiHost::frame(Vec2d pointer, FunctionRef<void(Ui&)> body, double wheel) {
  now_ += frame_time;
  context_.push_event({now_, PointerMoveEvent{pointer}});
  if (wheel != 0) context_.push_event({now_, WheelEvent{{0, wheel}}});
  const FrameOutput& output = context_.run_frame({.size = screen, .now = now_}, body);
  if (!output.diagnostics.empty()) throw std::runtime_error(to_string(output.diagnostics.front()));
  std::size_t used = 0;
  copy_into<Quad>(upload_, used, output.frame.ui.quads);
  copy_into<Shape>(upload_, used, output.frame.ui.shapes);
  for (const TextureUpdate& update : output.frame.texture_updates) {
    copy_into<std::uint8_t>(upload_, used, update.image.pixels);
  }
  return used;
}

ImGuiHost::ImGuiHost(const char* font_file, float line_height)
    : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {screen.x, screen.y};
  io.DeltaTime = static_cast<float>(frame_time.count());
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  if (io.Fonts->AddFontFromFileTTF(font_file, line_height) == nullptr || !io.Fonts->Build()) {
    throw std::runtime_error(std::string("Dear ImGui cannot load ") + font_file);
  }

  const Theme theme;
  ImGuiStyle& style = ImGui::GetStyle();
  style.FrameRounding = theme.control_radius;
  style.FramePadding = {6, (theme.row_height - line_height) / 2};
  style.ItemSpacing = {theme.gutter, 0};
  style.WindowPadding = {0, 0};
  style.WindowBorderSize = 0;
}

std::size_t ImGuiHost::frame(Vec2d pointer, FunctionRef<void()> body, float wheel) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {static_cast<float>(pointer.x), static_cast<float>(pointer.y)};
  io.MouseWheel = wheel;
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("Benchmark", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground);
  body();
  ImGui::End();
  ImGui::Render();

  std::size_t used = 0;
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    copy_into<ImDrawVert>(upload_, used, {list.VtxBuffer.begin(), list.VtxBuffer.end()});
    copy_into<ImDrawIdx>(upload_, used, {list.IdxBuffer.begin(), list.IdxBuffer.end()});
  }
  return used;
}

}  // namespace zui::bench
