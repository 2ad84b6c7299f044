#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/helper.hpp>

namespace zui {

bool is_helper(const Scene& scene, EntityId entity) {
  return scene.get<HelperComponent>(entity) && scene.mesh(entity) == MeshId::None &&
         !scene.get<LightComponent>(entity) && !scene.get<CameraComponent>(entity) &&
         !scene.get<AnimationComponent>(entity) && scene.component_texts(entity).empty();
}

EntityId helper_or_self(const Scene& scene, EntityId entity) {
  const EntityId parent = scene.parent(entity);
  return is_helper(scene, parent) ? parent : entity;
}

}  // namespace zui
