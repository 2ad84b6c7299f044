#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "device.hpp"

/// The engine's scene: a crate on a floor, and a camera that circles the origin.
struct World {
  glm::dvec3 position{0, 0.5, 0};
  glm::dquat rotation{1, 0, 0, 0};
  glm::dvec3 scale{1};
  bool floor = true;

  double yaw = 0.6;
  double pitch = 0.45;
  double distance = 6;

  glm::dmat4 view() const;
  /// For Vulkan's clip space: depth from 0 to 1, and Y down.
  static glm::dmat4 projection(double aspect);
};

/// Draws a World with its own shaders, into an image of its own.
class WorldRenderer {
 public:
  explicit WorldRenderer(const Device& device);

  /// Returns an SRGB view of the picture, ready for fragment shaders.
  VkImageView draw(VkCommandBuffer commands, const World& world, VkExtent2D size);

 private:
  void create_pipeline();
  void resize(VkExtent2D size);
  void begin_rendering(VkCommandBuffer commands) const;

  const Device& device_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkExtent2D size_{};
  Attachment samples_;
  Attachment depth_;
  Attachment picture_;
  Cleanup lasting_;
  Cleanup until_resize_;
};
