#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/trs.hpp>
#include <zui/editor_session/entity.hpp>

/// @file
/// Keyframes, skins and morph targets, as built-in components that a loader fills in.

namespace zui {

class Scene;

/// One of a file's animations, such as a walk. Its tracks loop together.
struct Clip {
  std::string name{};     ///< The animation's name in its file.
  std::size_t index = 0;  ///< The animation's index in its file.
};

/// The keyframes of one animated property.
struct Track {
  enum class Property : std::uint8_t { Translation, Rotation, Scale, Weights };
  enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

  Property property = Property::Translation;            ///< What is animated.
  Interpolation interpolation = Interpolation::Linear;  ///< How values change between keys.
  std::vector<float> times{};  ///< The keys' times in seconds, never decreasing.
  /// The same number of floats for each key; a rotation is x, y, z, w. A cubic key has three such
  /// values: the in-tangent, the value and the out-tangent.
  std::vector<float> values{};
  double period = 0;  ///< With no clip, the loop's length in seconds. Default (0): plays once.
  std::shared_ptr<const Clip> clip{};  ///< The animation that the track is part of, if any.
};

/// An entity's animation in Play mode. Editing the entity's local transform moves the whole path.
struct AnimationComponent {
  std::vector<std::shared_ptr<const Track>> tracks{};  ///< The entity's tracks from all clips.
  /// The local transform that the keys were authored for. If empty, the next Scene::update() sets
  /// it to the entity's.
  std::optional<Trs> authored_transform{};
  std::optional<Trs> rest{};  ///< The local transform from before animate() first overwrote it.
};

/// Skinning and morph target data for a mesh.
struct Deformer {
  /// Four joints for each vertex, and their weights.
  struct Influences {
    std::vector<glm::vec<4, std::uint16_t>> joints{};  ///< Indices into DeformComponent::joints.
    std::vector<glm::vec4> weights{};
  };
  /// A morph target: the offsets at a weight of 1. Each list is empty or has one for each vertex.
  struct Target {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
  };
  struct Part {
    /// The primitive's geometry. An entity that now has a different mesh is not deformed.
    std::shared_ptr<const Geometry> geometry{};
    std::vector<Influences> influences{};
    std::vector<Target> targets{};
  };

  std::vector<Part> parts{};                ///< One for each primitive.
  std::vector<glm::dmat4> inverse_binds{};  ///< One inverse bind matrix for each joint.
  /// For each morph target, the weight already in the geometry.
  std::vector<double> rest_weights{};
  bool rebound = false;  ///< `inverse_binds` differ from those in the file.
};

/// Skins and morphs an entity's mesh for drawing, picking and bounds. A skinned mesh is placed by
/// its joints alone, and a missing joint leaves its vertices in the bind pose. A duplicate follows
/// the copies of its joints if they are all duplicated with it.
struct DeformComponent {
  std::shared_ptr<const Deformer> deformer{};  ///< Shared between duplicates.
  std::vector<NodeNumber> joints{};            ///< The joints' entities, by node number.
  std::vector<double> weights{};  ///< One for each morph target. Default: Deformer::rest_weights.
};

/// Whether animate() has anything to do.
bool has_animation(const Scene& scene);
/// Sets every animated property to its value at `seconds`. Call it in EditorSession::simulate(). If
/// several clips animate the same thing, only the first of them plays.
void animate(Scene& scene, double seconds);

namespace detail {
/// Returns a track's values, adjusted for how the entity has been moved since it was keyed. Returns
/// nothing if they need no adjustment.
std::optional<std::vector<float>> moved_keys(const Scene& scene, EntityId entity,
                                             const Track& track);
}  // namespace detail

}  // namespace zui
