#pragma once

#include <span>

#include <zui/editor_session/animation.hpp>

namespace zui::detail {

/// Takes the keys that were made for an entity at one local transform to the same entity at
/// another. The path moves, turns, scales and mirrors with the entity, which stays rigid along it.
///
/// Each property's map is linear but for the offset of a translation, and that of rotations keeps
/// angles. So mapping a track's keys and tangents maps its whole curve, in every interpolation.
class KeyMap {
 public:
  KeyMap(const Trs& from, const Trs& to);
  /// For an entity that has `animation`, and is at `local`.
  KeyMap(const AnimationComponent& animation, const Trs& local)
      : KeyMap(animation.authored_transform.value_or(animation.rest.value_or(local)),
               animation.rest.value_or(local)) {}

  bool changes(Track::Property property) const;
  /// Maps one value of three numbers, or four for a rotation.
  void apply(Track::Property property, std::span<double> value, bool is_tangent = false) const;

 private:
  /// How the path turns and scales, in the parent's space.
  glm::dmat3 axes() const;

  Trs from_;
  Trs to_;
  /// An axis that had no length has none to scale by.
  glm::dvec3 ratio_{1};
};

struct SceneData;

/// Fills in AnimationComponent::authored_transform wherever it was left empty.
void anchor_keys(SceneData& scene);

/// Whether any clip moves, turns or scales the entity itself.
bool has_transform_keys(const Scene& scene, EntityId entity);

/// Whether the entity's keys, in every clip, can hold exactly what a parent does that stretches it
/// by `ratio` along its axes at rest. They cannot if it turns away from an uneven stretch.
bool keys_can_stretch(const Scene& scene, EntityId entity, const glm::dvec3& ratio);

}  // namespace zui::detail
