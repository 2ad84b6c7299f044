#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <zui/editor_session/entity.hpp>

// Keyframes, skins and morph targets, as built-in components that a loader fills in.

namespace zui {

class Scene;

/// One animated property.
struct Track {
  enum class Property : std::uint8_t { Translation, Rotation, Scale, Weights };
  enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

  Property property = Property::Translation;
  Interpolation interpolation = Interpolation::Linear;
  /// In seconds, never falling.
  std::vector<float> times{};
  /// The same count of numbers for each key; a rotation is x, y, z, w. A cubic key has three such
  /// values: the tangent coming in, the value, and the tangent going out.
  std::vector<float> values{};
  /// It starts again after this many seconds. Zero plays it once.
  double period = 0;
};

/// What Play does to an entity. The top of a duplicate loses it, so that it stays where it is put.
struct AnimationComponent {
  std::vector<std::shared_ptr<const Track>> tracks{};
};

/// How the vertices of a mesh follow joints and morph targets.
struct Deformer {
  /// Four joints for each vertex, as places in DeformComponent::joints, and how much each counts.
  struct Influences {
    std::vector<glm::vec<4, std::uint16_t>> joints{};
    std::vector<glm::vec4> weights{};
  };
  /// What a weight of 1 adds. Each list is empty or has an entry for each vertex.
  struct Target {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
  };
  struct Part {
    /// The primitive's geometry. An entity that has been given another mesh is not deformed.
    std::shared_ptr<const Geometry> geometry{};
    std::vector<Influences> influences{};
    std::vector<Target> targets{};
  };

  /// By primitive.
  std::vector<Part> parts{};
  /// By joint: from the mesh to the joint, in the pose in which they were bound.
  std::vector<glm::dmat4> inverse_binds{};
  /// By target: how much of it the geometry already holds.
  std::vector<double> rest_weights{};
};

/// Bends an entity's mesh wherever it is drawn, picked or measured. With joints, they alone place
/// it; one that is not in the scene leaves its vertices as they were bound. A duplicate follows the
/// copies of its joints if they are all duplicated with it.
struct DeformComponent {
  std::shared_ptr<const Deformer> deformer{};
  std::vector<NodeNumber> joints{};
  /// By target. Empty means the rest weights.
  std::vector<double> weights{};
};

/// Whether animate() has anything to do.
bool has_animation(const Scene& scene);
/// Gives every animated property its value at that time. Call it in EditorSession::simulate().
void animate(Scene& scene, double seconds);

}  // namespace zui
