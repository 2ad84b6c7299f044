#pragma once

#include <array>
#include <compare>
#include <map>

#include "gpu/programs.hpp"
#include "gpu/uploader.hpp"

namespace zui::render {

enum class Blend : std::uint8_t { None, Over, Max };
enum class DepthUse : std::uint8_t { None, Test, Write };

struct PipelineKey {
  Program program = Program::Ui;
  /// The shaders' specialisation constant.
  std::uint32_t features = 0;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  Blend blend = Blend::None;
  DepthUse depth = DepthUse::None;
  VkFormat color_format = VK_FORMAT_R8G8B8A8_UNORM;
  VkFormat second_color_format = VK_FORMAT_UNDEFINED;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  VkFormat stencil_format = VK_FORMAT_UNDEFINED;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  VkRenderPass render_pass = VK_NULL_HANDLE;
  std::uint32_t subpass = 0;

  friend auto operator<=>(const PipelineKey&, const PipelineKey&) = default;
};

struct SamplerKey {
  VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  bool nearest = false;
  bool mipmaps = false;

  friend auto operator<=>(const SamplerKey&, const SamplerKey&) = default;
};

struct SampledImage {
  VkImageView view = VK_NULL_HANDLE;
  SamplerKey sampler{};
};

/// The one descriptor set that every shader uses. Apart from the first image, whatever a shader
/// does not mention may be left null.
struct Bindings {
  std::array<Slice, 2> uniforms{};
  Slice storage{};
  std::array<SampledImage, 5> images{};
};

/// Pipelines and samplers, each made when first asked for, and each frame's descriptor sets.
class Pipelines {
 public:
  explicit Pipelines(Gpu& gpu) : gpu_(gpu) {}
  Pipelines(const Pipelines&) = delete;
  Pipelines& operator=(const Pipelines&) = delete;
  ~Pipelines();

  VkPipeline get(const PipelineKey& key);
  /// A set that lasts for the current frame.
  VkDescriptorSet make_set(const Bindings& bindings);
  void finished(std::uint64_t frame);

  void bind(VkCommandBuffer commands, VkPipeline pipeline) const;
  void bind(VkCommandBuffer commands, VkDescriptorSet set) const;
  template <class T>
  void push(VkCommandBuffer commands, const T& constants) const {
    static_assert(sizeof(T) <= push_size);
    gpu_.vk.vkCmdPushConstants(commands, layout_, all_stages, 0, sizeof(T), &constants);
  }

 private:
  static constexpr std::uint32_t push_size = 128;
  static constexpr VkShaderStageFlags all_stages =
      VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

  struct Pool {
    VkDescriptorPool pool = VK_NULL_HANDLE;
    std::uint64_t frame = 0;
    std::uint32_t sets_used = 0;
  };

  void ensure_layouts();
  VkPipeline create(const PipelineKey& key);
  VkSampler sampler(const SamplerKey& key);
  VkDescriptorSet allocate_set();

  Gpu& gpu_;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  std::map<PipelineKey, VkPipeline> pipelines_;
  std::map<SamplerKey, VkSampler> samplers_;
  std::deque<Pool> busy_pools_;
  std::vector<Pool> free_pools_;
};

}  // namespace zui::render
