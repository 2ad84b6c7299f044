#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/trs.hpp>
#include <zui/editor_session/entity.hpp>

// Keyframes, skins and morph targets, as built-in components that a loader fills in.

namespace zui {

class Scene;

/// One of a file's animations, such as a walk. Its tracks loop together.
struct Clip {
  std::string name{};
  /// Its place in its file.
  std::size_t index = 0;
};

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
  /// Without a clip, it starts again after this many seconds. Zero plays it once.
  double period = 0;
  std::shared_ptr<const Clip> clip{};
};

/// What Play does to an entity. Its path moves, turns and scales with its local transform.
struct AnimationComponent {
  /// Of every clip.
  std::vector<std::shared_ptr<const Track>> tracks{};
  /// The local transform that the keys were made for. If it is empty, the next Scene::update()
  /// fills in the entity's.
  std::optional<Trs> keyed_at{};
  /// The local transform that animate() first found, and has since written over.
  std::optional<Trs> rest{};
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
  /// Whether `inverse_binds` are no longer those of its file.
  bool rebound = false;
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
/// Clips that move the same thing are alternatives, and only the first of them plays.
void animate(Scene& scene, double seconds);

/// The values of one of the entity's tracks as they play, now that it is no longer where the keys
/// were made for. Nothing if they are the track's own.
std::optional<std::vector<float>> moved_keys(const Scene& scene, EntityId entity,
                                             const Track& track);

}  // namespace zui
