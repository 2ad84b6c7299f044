#include "gpu/pipelines.hpp"

#include <algorithm>

namespace zui::render {
namespace {

constexpr std::uint32_t sets_per_pool = 128;
constexpr std::uint32_t storage_binding = 2;
constexpr std::uint32_t first_image_binding = 3;
constexpr std::uint32_t binding_count = 8;

constexpr VkDescriptorType type_of(std::uint32_t binding) {
  if (binding < storage_binding) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  if (binding == storage_binding) return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

class ShaderModule {
 public:
  ShaderModule(const Gpu& gpu, std::span<const std::uint32_t> code) : gpu_(gpu) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = code.size_bytes(),
                                        .pCode = code.data()};
    make(module_, "load a shader", gpu.vk.vkCreateShaderModule, gpu.handles.device, &info);
  }
  ShaderModule(const ShaderModule&) = delete;
  ShaderModule& operator=(const ShaderModule&) = delete;
  ~ShaderModule() { gpu_.vk.vkDestroyShaderModule(gpu_.handles.device, module_, nullptr); }

  VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind,
                                        const VkSpecializationInfo& constants) const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kind,
            .module = module_,
            .pName = "main",
            .pSpecializationInfo = &constants};
  }

 private:
  const Gpu& gpu_;
  VkShaderModule module_ = VK_NULL_HANDLE;
};

// Colours are premultiplied throughout.
VkPipelineColorBlendAttachmentState blend_state(Blend blend) {
  const VkBlendOp op = blend == Blend::Max ? VK_BLEND_OP_MAX : VK_BLEND_OP_ADD;
  return {.blendEnable = blend == Blend::None ? VK_FALSE : VK_TRUE,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .colorBlendOp = op,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .alphaBlendOp = op,
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                            VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                    VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE,
                                    VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE};

// Everything about a pipeline but its shaders. It points into itself, so it stays where it is made.
struct FixedState {
  const PipelineKey& key;
  const ProgramSource& source;

  VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = count_of(source.streams),
      .pVertexBindingDescriptions = source.streams.data(),
      .vertexAttributeDescriptionCount = count_of(source.attributes),
      .pVertexAttributeDescriptions = source.attributes.data()};
  VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = key.topology};
  VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = key.samples};
  VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = key.depth != DepthUse::None ? VK_TRUE : VK_FALSE,
      .depthWriteEnable = key.depth == DepthUse::Write ? VK_TRUE : VK_FALSE,
      .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  std::array<VkFormat, 2> formats{key.color_format, key.second_color_format};
  std::array<VkPipelineColorBlendAttachmentState, 2> blends{blend_state(key.blend),
                                                            blend_state(key.blend)};
  VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = key.second_color_format == VK_FORMAT_UNDEFINED ? 1U : 2U,
      .pAttachments = blends.data()};
  VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = source.draws_meshes ? count_of(dynamic_states) : 2,
      .pDynamicStates = dynamic_states.data()};
  VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                          .colorAttachmentCount = blend.attachmentCount,
                                          .pColorAttachmentFormats = formats.data(),
                                          .depthAttachmentFormat = key.depth_format,
                                          .stencilAttachmentFormat = key.stencil_format};
};

}  // namespace

Pipelines::~Pipelines() {
  const VolkDeviceTable& vk = gpu_.vk;
  VkDevice device = gpu_.handles.device;
  for (const auto& [key, pipeline] : pipelines_) vk.vkDestroyPipeline(device, pipeline, nullptr);
  for (const Pool& pool : busy_pools_) vk.vkDestroyDescriptorPool(device, pool.pool, nullptr);
  for (const Pool& pool : free_pools_) vk.vkDestroyDescriptorPool(device, pool.pool, nullptr);
  for (const auto& [key, sampler] : samplers_) vk.vkDestroySampler(device, sampler, nullptr);
  vk.vkDestroyPipelineLayout(device, layout_, nullptr);
  vk.vkDestroyDescriptorSetLayout(device, set_layout_, nullptr);
}

void Pipelines::ensure_layouts() {
  if (layout_ != VK_NULL_HANDLE) return;
  std::array<VkDescriptorSetLayoutBinding, binding_count> bindings{};
  for (std::uint32_t binding = 0; binding < binding_count; ++binding) {
    const bool image = binding >= first_image_binding;
    bindings[binding] = {binding, type_of(binding), 1,
                         image ? VkShaderStageFlags{VK_SHADER_STAGE_FRAGMENT_BIT} : all_stages};
  }
  const VkDescriptorSetLayoutCreateInfo set{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = binding_count,
      .pBindings = bindings.data()};
  make(set_layout_, "create a descriptor set layout", gpu_.vk.vkCreateDescriptorSetLayout,
       gpu_.handles.device, &set);

  const VkPushConstantRange constants{all_stages, 0, push_size};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = &set_layout_,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
  make(layout_, "create a pipeline layout", gpu_.vk.vkCreatePipelineLayout, gpu_.handles.device,
       &layout);
}

VkPipeline Pipelines::get(const PipelineKey& key) {
  VkPipeline& pipeline = pipelines_[key];
  if (pipeline == VK_NULL_HANDLE) pipeline = create(key);
  return pipeline;
}

VkPipeline Pipelines::create(const PipelineKey& key) {
  ensure_layouts();
  const ProgramSource source = source_of(key.program);
  const VkSpecializationMapEntry entry{0, 0, sizeof(key.features)};
  const VkSpecializationInfo constants{1, &entry, sizeof(key.features), &key.features};
  const ShaderModule vertex(gpu_, source.vertex);
  const ShaderModule fragment(gpu_, source.fragment);
  const std::array stages{vertex.stage(VK_SHADER_STAGE_VERTEX_BIT, constants),
                          fragment.stage(VK_SHADER_STAGE_FRAGMENT_BIT, constants)};
  const FixedState state{key, source};
  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = key.render_pass == VK_NULL_HANDLE ? &state.rendering : nullptr,
      .stageCount = count_of(stages),
      .pStages = stages.data(),
      .pVertexInputState = &state.input,
      .pInputAssemblyState = &state.assembly,
      .pViewportState = &state.viewport,
      .pRasterizationState = &state.raster,
      .pMultisampleState = &state.multisample,
      .pDepthStencilState = &state.depth,
      .pColorBlendState = &state.blend,
      .pDynamicState = &state.dynamic,
      .layout = layout_,
      .renderPass = key.render_pass,
      .subpass = key.subpass};
  VkPipeline pipeline = VK_NULL_HANDLE;
  make(pipeline, "create a pipeline", gpu_.vk.vkCreateGraphicsPipelines, gpu_.handles.device,
       VkPipelineCache{}, 1U, &info);
  ++gpu_.stats.pipelines;
  return pipeline;
}

VkSampler Pipelines::sampler(const SamplerKey& key) {
  VkSampler& sampler = samplers_[key];
  if (sampler != VK_NULL_HANDLE) return sampler;
  const VkFilter filter = key.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
  // On a CPU, each finer kind of filtering multiplies the cost of a textured pixel.
  const bool fine = key.mipmaps && !key.nearest && !gpu_.software();
  const VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = filter,
      .minFilter = filter,
      .mipmapMode = fine ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
      .addressModeU = key.wrap_u,
      .addressModeV = key.wrap_v,
      .anisotropyEnable = fine && gpu_.handles.anisotropy ? VK_TRUE : VK_FALSE,
      .maxAnisotropy = std::min(8.0F, gpu_.limits().maxSamplerAnisotropy),
      .maxLod = key.mipmaps ? VK_LOD_CLAMP_NONE : 0};
  make(sampler, "create a sampler", gpu_.vk.vkCreateSampler, gpu_.handles.device, &info);
  return sampler;
}

VkDescriptorSet Pipelines::allocate_set() {
  ensure_layouts();
  if (busy_pools_.empty() || busy_pools_.back().frame != gpu_.frame() ||
      busy_pools_.back().sets_used == sets_per_pool) {
    if (free_pools_.empty()) {
      const std::array<VkDescriptorPoolSize, 3> sizes{
          {{type_of(0), storage_binding * sets_per_pool},
           {type_of(storage_binding), sets_per_pool},
           {type_of(first_image_binding), (binding_count - first_image_binding) * sets_per_pool}}};
      const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                            .maxSets = sets_per_pool,
                                            .poolSizeCount = count_of(sizes),
                                            .pPoolSizes = sizes.data()};
      make(free_pools_.emplace_back().pool, "create a descriptor pool",
           gpu_.vk.vkCreateDescriptorPool, gpu_.handles.device, &info);
    }
    busy_pools_.push_back({free_pools_.back().pool, gpu_.frame(), 0});
    free_pools_.pop_back();
  }
  ++busy_pools_.back().sets_used;
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                         busy_pools_.back().pool, 1, &set_layout_};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(gpu_.vk.vkAllocateDescriptorSets(gpu_.handles.device, &info, &set),
        "allocate a descriptor set");
  return set;
}

VkDescriptorSet Pipelines::make_set(const Bindings& bindings) {
  VkDescriptorSet set = allocate_set();
  std::array<VkDescriptorBufferInfo, first_image_binding> buffers{};
  std::array<VkDescriptorImageInfo, binding_count - first_image_binding> images{};
  std::array<VkWriteDescriptorSet, binding_count> writes{};
  std::uint32_t count = 0;
  for (std::uint32_t binding = 0; binding < binding_count; ++binding) {
    VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                               .dstSet = set,
                               .dstBinding = binding,
                               .descriptorCount = 1,
                               .descriptorType = type_of(binding)};
    if (binding < first_image_binding) {
      const Slice slice = binding < storage_binding ? bindings.uniforms[binding] : bindings.storage;
      if (slice.buffer == VK_NULL_HANDLE) continue;
      buffers[binding] = {slice.buffer, slice.offset, slice.size};
      write.pBufferInfo = &buffers[binding];
    } else {
      const std::uint32_t index = binding - first_image_binding;
      // Lavapipe 22.3 crashes on binding a set with an image left out, though nothing reads it.
      const bool given = bindings.images[index].view != VK_NULL_HANDLE;
      const SampledImage& image = bindings.images[given ? index : 0];
      images[index] = {sampler(image.sampler), image.view,
                       VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
      write.pImageInfo = &images[index];
    }
    writes[count++] = write;
  }
  gpu_.vk.vkUpdateDescriptorSets(gpu_.handles.device, count, writes.data(), 0, nullptr);
  return set;
}

void Pipelines::finished(std::uint64_t frame) {
  for (; !busy_pools_.empty() && busy_pools_.front().frame <= frame; busy_pools_.pop_front()) {
    gpu_.vk.vkResetDescriptorPool(gpu_.handles.device, busy_pools_.front().pool, 0);
    free_pools_.push_back(busy_pools_.front());
  }
}

void Pipelines::bind(VkCommandBuffer commands, VkPipeline pipeline) const {
  gpu_.vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
}

void Pipelines::bind(VkCommandBuffer commands, VkDescriptorSet set) const {
  gpu_.vk.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &set, 0,
                                  nullptr);
}

}  // namespace zui::render
