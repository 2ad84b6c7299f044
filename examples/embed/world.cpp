#include "world.hpp"

#include <array>
#include <cmath>
#include <span>

#include <glm/gtc/matrix_transform.hpp>

namespace {

constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkFormat depth_format = VK_FORMAT_D16_UNORM;
constexpr VkSampleCountFlagBits sample_count = VK_SAMPLE_COUNT_4_BIT;

constexpr std::uint32_t vertex_code[] = {
#include <spirv/world.vert.inc>
};
constexpr std::uint32_t fragment_code[] = {
#include <spirv/world.frag.inc>
};

/// As in world.vert.
struct Box {
  glm::mat4 clip_from_box;
  glm::vec4 color;
  glm::vec3 light_in_box;
};

VkPipelineShaderStageCreateInfo shader(VkDevice device, VkShaderStageFlagBits stage,
                                       std::span<const std::uint32_t> code, Cleanup& owner) {
  const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                      code.size_bytes(), code.data()};
  VkShaderModule made = VK_NULL_HANDLE;
  check(vkCreateShaderModule(device, &info, nullptr, &made), "load a shader");
  owner.add([device, made] { vkDestroyShaderModule(device, made, nullptr); });
  return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, made, "main"};
}

}  // namespace

glm::dmat4 World::view() const {
  const glm::dvec3 to_eye{std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                          std::cos(yaw) * std::cos(pitch)};
  return glm::lookAtRH(to_eye * distance, glm::dvec3(0), glm::dvec3(0, 1, 0));
}

glm::dmat4 World::projection(double aspect) {
  glm::dmat4 matrix = glm::perspectiveRH_ZO(glm::radians(45.0), aspect, 0.5, 100.0);
  matrix[1][1] *= -1;
  return matrix;
}

WorldRenderer::WorldRenderer(const Device& device) : device_(device) {
  const VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Box)};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &constants};
  check(vkCreatePipelineLayout(device.handle, &info, nullptr, &layout_), "create a layout");
  lasting_.add([this] { vkDestroyPipelineLayout(device_.handle, layout_, nullptr); });
  create_pipeline();
  lasting_.add([this] { vkDestroyPipeline(device_.handle, pipeline_, nullptr); });
}

void WorldRenderer::create_pipeline() {
  Cleanup modules;
  const std::array stages{
      shader(device_.handle, VK_SHADER_STAGE_VERTEX_BIT, vertex_code, modules),
      shader(device_.handle, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code, modules)};
  const VkPipelineVertexInputStateCreateInfo input{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0, sample_count};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = VK_COMPARE_OP_LESS};
  const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xF};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &opaque};
  const std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2, states.data()};
  const VkPipelineRenderingCreateInfo formats{
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1, &color_format, depth_format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = 2,
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout_};
  check(vkCreateGraphicsPipelines(device_.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_),
        "create a pipeline");
}

void WorldRenderer::resize(VkExtent2D size) {
  // Frames in flight still show the old picture.
  check(vkDeviceWaitIdle(device_.handle), "finish drawing");
  until_resize_.run();
  size_ = size;
  constexpr VkImageUsageFlags drawn = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  samples_ = device_.make_image(size, color_format, drawn, sample_count, until_resize_);
  depth_ = device_.make_image(size, depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                              sample_count, until_resize_);
  picture_ = device_.make_image(size, color_format, drawn | VK_IMAGE_USAGE_SAMPLED_BIT,
                                VK_SAMPLE_COUNT_1_BIT, until_resize_);
}

void WorldRenderer::begin_rendering(VkCommandBuffer commands) const {
  constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
  for (const Attachment& target : {samples_, depth_, picture_}) {
    transition(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, layout);
  }
  const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = samples_.view,
                                        .imageLayout = layout,
                                        .resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT,
                                        .resolveImageView = picture_.view,
                                        .resolveImageLayout = layout,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .clearValue = {{{0.03F, 0.05F, 0.09F, 1}}}};
  const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = depth_.view,
                                        .imageLayout = layout,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .clearValue = {.depthStencil = {1, 0}}};
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = {{0, 0}, size_},
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &color,
                                  .pDepthAttachment = &depth};
  vkCmdBeginRendering(commands, &rendering);
  const VkViewport viewport{0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height),
                            0, 1};
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &rendering.renderArea);
}

VkImageView WorldRenderer::draw(VkCommandBuffer commands, const World& world, VkExtent2D size) {
  if (size.width != size_.width || size.height != size_.height) resize(size);
  begin_rendering(commands);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  const glm::dmat4 clip_from_world =
      World::projection(static_cast<double>(size.width) / size.height) * world.view();
  const auto draw_box = [&](glm::dvec3 at, glm::dquat turn, glm::dvec3 sides, glm::vec3 color) {
    const glm::dmat4 placed = glm::translate(clip_from_world, at) * glm::mat4_cast(turn);
    const glm::dvec3 light = glm::inverse(turn) * glm::normalize(glm::dvec3(0.3, 0.8, 0.55));
    const Box box{glm::scale(placed, sides), glm::vec4(color, 1), light * glm::sign(sides)};
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(box), &box);
    vkCmdDraw(commands, 36, 1, 0, 0);
  };
  draw_box(world.position, world.rotation, world.scale, {0.55F, 0.3F, 0.12F});
  if (world.floor) draw_box({0, -0.05, 0}, {1, 0, 0, 0}, {3, 0.1, 3}, {0.11F, 0.13F, 0.16F});
  vkCmdEndRendering(commands);
  transition(commands, picture_, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  return picture_.view;
}
