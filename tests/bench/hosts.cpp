#include "hosts.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <imgui.h>

#include <zui/ui/widgets/containers.hpp>

namespace zui::bench {
namespace {

constexpr Seconds frame_time{1.0 / 60};

void find_rows(const SemanticNode& node, std::vector<ShownRow>& rows) {
  if (node.role == Role::Label && !node.visible.empty() &&
      (rows.empty() || rows.back().top != node.rect.y)) {
    const int number = std::stoi(node.name.substr(node.name.find_first_of("0123456789")));
    rows.push_back({number, node.rect.y});
  }
  for (const SemanticNode& child : node.children) find_rows(child, rows);
}

ImGuiKey imgui_key(Key key) {
  switch (key) {
    case Key::A: return ImGuiKey_A;
    case Key::Enter: return ImGuiKey_Enter;
    case Key::Ctrl: return ImGuiMod_Ctrl;
    default: throw std::invalid_argument("this key is not passed on to Dear ImGui");
  }
}

ImGuiIO& io_of(const std::shared_ptr<ImGuiContext>& context) {
  ImGui::SetCurrentContext(context.get());
  return ImGui::GetIO();
}

}  // namespace

std::string imgui_name() { return std::string("Dear ImGui ") + ImGui::GetVersion(); }

Vec2d wandering_pointer(int frame, double width) {
  return {std::fmod(frame * 37.0, width), std::fmod(frame * 23.0, screen.y)};
}

Host::Host(std::string name) : name_(std::move(name)) {}

void Host::expect(bool holds, std::string_view claim) const {
  if (!holds) throw std::runtime_error(fmt::format("in {}, it is false that {}", name_, claim));
}

void Host::expect_rows(int first, int count, float height) {
  const std::vector<ShownRow> rows = shown_rows();
  expect(std::ssize(rows) == count, fmt::format("{} rows show; {} do", count, rows.size()));
  expect(rows.front().number == first && rows.back().number == first + count - 1,
         fmt::format("the rows start at {}; they run from {} to {}", first, rows.front().number,
                     rows.back().number));
  const float apart = rows[1].top - rows[0].top;
  expect(apart == height, fmt::format("rows are {} high; they are {}", height, apart));
}

void Host::upload(std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  const std::size_t pages = (used_ + bytes.size()) / sizeof(Page) + 1;
  if (buffer_.size() < pages) buffer_.resize(2 * pages);
  std::memcpy(std::as_writable_bytes(std::span(buffer_)).data() + used_, bytes.data(),
              bytes.size());
  used_ += bytes.size();
}

std::size_t Host::finish_upload() { return std::exchange(used_, 0); }

ZuiHost::ZuiHost(UiFunction body, bool triangles) : Host("ZUI"), body_(std::move(body)) {
  if (triangles) tessellator_.emplace();
}

void ZuiHost::move_pointer(Vec2d position) {
  context_.push_event({now_, PointerMoveEvent{position}});
}

void ZuiHost::button(bool down) { context_.push_event({now_, ButtonEvent{.down = down}}); }

void ZuiHost::scroll(float pixels) {
  context_.push_event({now_, WheelEvent{{0, -pixels / wheel_step(Theme())}}});
}

void ZuiHost::key(Key key, bool down) {
  context_.push_event({now_, KeyEvent{.key = key, .down = down}});
}

void ZuiHost::type(char character) { context_.push_event({now_, TextEvent{{character}}}); }

std::size_t ZuiHost::frame() {
  now_ += frame_time;
  const FrameOutput& output = context_.run_frame({.size = screen, .now = now_}, body_);
  if (!output.diagnostics.empty()) throw std::runtime_error(to_string(output.diagnostics.front()));
  expect(!output.input_waiting, "a frame takes all its input");
  if (tessellator_) return upload_triangles(tessellator_->tessellate(output.frame));
  upload(std::as_bytes(std::span(output.frame.ui.quads)));
  upload(std::as_bytes(std::span(output.frame.ui.shapes)));
  for (const TextureUpdate& update : output.frame.texture_updates) {
    upload(std::as_bytes(std::span(update.image.pixels)));
  }
  return finish_upload();
}

std::size_t ZuiHost::upload_triangles(const TriangleFrame& frame) {
  for (const TextureNotice& notice : frame.textures) {
    for (std::size_t row = 0; row < notice.pixels.size(); row += notice.pitch) {
      upload(std::as_bytes(
          notice.pixels.subspan(row, 4 * static_cast<std::size_t>(notice.region.width))));
    }
  }
  for (const TriangleList& list : frame.lists) {
    upload(std::as_bytes(list.vertices));
    upload(std::as_bytes(list.indices));
  }
  return finish_upload();
}

std::vector<ShownRow> ZuiHost::shown_rows() {
  std::vector<ShownRow> rows;
  find_rows(context_.semantic_tree(), rows);
  return rows;
}

// Dear ImGui sizes a font by its line, and ZUI by its em. These lines have an em of 13 pixels.
ImGuiHost::ImGuiHost(Body body, FontId font)
    : Host(imgui_name()),
      body_(std::move(body)),
      context_(ImGui::CreateContext(), ImGui::DestroyContext),
      font_size_(font == FontId::Mono ? 17 : 16) {
  expect(IMGUI_CHECKVERSION(), "the library matches its header");
  ImGuiIO& io = io_of(context_);
  io.IniFilename = nullptr;
  io.DisplaySize = {screen.x, screen.y};
  io.DeltaTime = static_cast<float>(frame_time.count());
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;
  const char* file = font == FontId::Mono ? ZUI_BENCH_MONO_FONT : ZUI_BENCH_FONT;
  expect(io.Fonts->AddFontFromFileTTF(file, font_size_) != nullptr, fmt::format("{} loads", file));
}

void ImGuiHost::move_pointer(Vec2d position) {
  io_of(context_).AddMousePosEvent(static_cast<float>(position.x), static_cast<float>(position.y));
}

void ImGuiHost::button(bool down) {
  io_of(context_).AddMouseButtonEvent(ImGuiMouseButton_Left, down);
}

// A notch is five lines.
void ImGuiHost::scroll(float pixels) {
  io_of(context_).AddMouseWheelEvent(0, -pixels / (5 * font_size_));
}

void ImGuiHost::key(Key key, bool down) { io_of(context_).AddKeyEvent(imgui_key(key), down); }

void ImGuiHost::type(char character) {
  io_of(context_).AddInputCharacter(static_cast<unsigned char>(character));
}

void ImGuiHost::declare() {
  const ImGuiIO& io = io_of(context_);
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("Benchmark", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  body_(*this);
  ImGui::End();
  ImGui::Render();
}

std::size_t ImGuiHost::frame() {
  declare();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (ImTextureData* texture : *data.Textures) serve(*texture);
  for (const ImDrawList* list : data.CmdLists) {
    upload(std::as_bytes(std::span(list->VtxBuffer.begin(), list->VtxBuffer.end())));
    upload(std::as_bytes(std::span(list->IdxBuffer.begin(), list->IdxBuffer.end())));
  }
  return finish_upload();
}

// Glyphs are rasterised as they are first used, and a renderer uploads the part that changed.
void ImGuiHost::serve(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_WantDestroy) {
    texture.SetTexID(ImTextureID_Invalid);
    texture.SetStatus(ImTextureStatus_Destroyed);
  } else if (texture.Status == ImTextureStatus_WantCreate ||
             texture.Status == ImTextureStatus_WantUpdates) {
    const ImTextureRect part =
        texture.Status == ImTextureStatus_WantCreate ? texture.UsedRect : texture.UpdateRect;
    for (int y = part.y; y < part.y + part.h; ++y) {
      upload({static_cast<const std::byte*>(texture.GetPixelsAt(part.x, y)),
              static_cast<std::size_t>(part.w * texture.BytesPerPixel)});
    }
    texture.SetTexID(1);
    texture.SetStatus(ImTextureStatus_OK);
  }
}

std::vector<ShownRow> ImGuiHost::shown_rows() {
  std::vector<ShownRow> rows;
  noted_ = &rows;
  frame();
  noted_ = nullptr;
  return rows;
}

void ImGuiHost::note_if_visible(int number) {
  if (ImGui::IsItemVisible()) noted_->push_back({number, ImGui::GetItemRectMin().y});
}

}  // namespace zui::bench
