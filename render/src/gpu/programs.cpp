#include "gpu/programs.hpp"

namespace zui::render {
namespace {

constexpr std::uint32_t fullscreen_vert[] = {
#include <spirv/fullscreen.vert.inc>
};
constexpr std::uint32_t grid_frag[] = {
#include <spirv/grid.frag.inc>
};
constexpr std::uint32_t mesh_vert[] = {
#include <spirv/mesh.vert.inc>
};
constexpr std::uint32_t mesh_mask_frag[] = {
#include <spirv/mesh_mask.frag.inc>
};
constexpr std::uint32_t mesh_pick_frag[] = {
#include <spirv/mesh_pick.frag.inc>
};
constexpr std::uint32_t mesh_shade_frag[] = {
#include <spirv/mesh_shade.frag.inc>
};
constexpr std::uint32_t outline_draw_frag[] = {
#include <spirv/outline_draw.frag.inc>
};
constexpr std::uint32_t outline_spread_frag[] = {
#include <spirv/outline_spread.frag.inc>
};
constexpr std::uint32_t overlay_frag[] = {
#include <spirv/overlay.frag.inc>
};
constexpr std::uint32_t overlay_face_vert[] = {
#include <spirv/overlay_face.vert.inc>
};
constexpr std::uint32_t overlay_line_vert[] = {
#include <spirv/overlay_line.vert.inc>
};
constexpr std::uint32_t tone_map_frag[] = {
#include <spirv/tone_map.frag.inc>
};
constexpr std::uint32_t ui_frag[] = {
#include <spirv/ui.frag.inc>
};
constexpr std::uint32_t ui_vert[] = {
#include <spirv/ui.vert.inc>
};

constexpr VkVertexInputRate per_vertex = VK_VERTEX_INPUT_RATE_VERTEX;
constexpr VkVertexInputRate per_instance = VK_VERTEX_INPUT_RATE_INSTANCE;
constexpr VkFormat float2 = VK_FORMAT_R32G32_SFLOAT;
constexpr VkFormat float3 = VK_FORMAT_R32G32B32_SFLOAT;
constexpr VkFormat float4 = VK_FORMAT_R32G32B32A32_SFLOAT;

constexpr VkVertexInputBindingDescription quad_streams[] = {{0, 16, per_instance}};
constexpr VkVertexInputAttributeDescription quad_attributes[] = {
    {0, 0, VK_FORMAT_R16G16B16A16_UINT, 0},
    {1, 0, VK_FORMAT_R8G8B8A8_UNORM, 8},
    {2, 0, VK_FORMAT_R32_UINT, 12}};

constexpr VkVertexInputBindingDescription mesh_streams[] = {
    {0, 12, per_vertex}, {1, 12, per_vertex}, {2, 8, per_vertex},
    {3, 8, per_vertex},  {4, 16, per_vertex}, {5, 64, per_instance}};
constexpr VkVertexInputAttributeDescription mesh_attributes[] = {
    {0, 0, float3, 0},  {1, 1, float3, 0},
    {2, 2, float2, 0},  {3, 3, float2, 0},
    {4, 4, float4, 0},  {5, 5, float4, 0},
    {6, 5, float4, 16}, {7, 5, float4, 32},
    {8, 5, float3, 48}, {9, 5, VK_FORMAT_R32_UINT, 60}};

constexpr VkVertexInputBindingDescription line_streams[] = {{0, 36, per_instance}};
constexpr VkVertexInputAttributeDescription line_attributes[] = {
    {0, 0, float3, 0}, {1, 0, float3, 12}, {2, 0, float3, 24}};

constexpr VkVertexInputBindingDescription face_streams[] = {{0, 12, per_vertex}};
constexpr VkVertexInputAttributeDescription face_attributes[] = {{0, 0, float3, 0}};

ProgramSource mesh_program(std::span<const std::uint32_t> fragment) {
  return {mesh_vert, fragment, mesh_streams, mesh_attributes, true};
}

}  // namespace

ProgramSource source_of(Program program) {
  switch (program) {
    case Program::Ui: return {ui_vert, ui_frag, quad_streams, quad_attributes};
    case Program::MeshShade: return mesh_program(mesh_shade_frag);
    case Program::MeshMask: return mesh_program(mesh_mask_frag);
    case Program::MeshPick: return mesh_program(mesh_pick_frag);
    case Program::ToneMap: return {fullscreen_vert, tone_map_frag};
    case Program::Grid: return {fullscreen_vert, grid_frag};
    case Program::OutlineSpread: return {fullscreen_vert, outline_spread_frag};
    case Program::OutlineDraw: return {fullscreen_vert, outline_draw_frag};
    case Program::OverlayLines:
      return {overlay_line_vert, overlay_frag, line_streams, line_attributes};
    case Program::OverlayFaces:
      return {overlay_face_vert, overlay_frag, face_streams, face_attributes};
  }
  return {};
}

}  // namespace zui::render
