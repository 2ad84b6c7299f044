#include "panel_parts.hpp"

#include <zui/ui/widgets/basic.hpp>

namespace zui::detail {

const Mesh* mesh_of(const Scene& scene, EntityId entity) {
  const auto index = static_cast<std::size_t>(scene.mesh(entity));
  const std::vector<Mesh>& meshes = scene.assets()->meshes;
  return index < meshes.size() ? &meshes[index] : nullptr;
}

std::string_view entity_label(const Scene& scene, EntityId entity, std::string& scratch) {
  if (const std::string_view name = scene.name(entity); !name.empty()) return name;
  if (const Mesh* mesh = mesh_of(scene, entity); mesh && !mesh->name.empty()) return mesh->name;
  return scratch = scene.display_name(entity);
}

Icon entity_icon(const Scene& scene, EntityId entity) {
  if (scene.mesh(entity) != MeshId::None) return Icon::Cube;
  if (scene.get<LightComponent>(entity)) return Icon::Light;
  if (scene.get<CameraComponent>(entity)) return Icon::Camera;
  return scene.first_child(entity) ? Icon::Folder : Icon::Pivot;
}

void empty_state(Ui& ui, Icon shown, std::string_view title, std::string_view hint) {
  const Color muted = ui.theme().muted_text;
  const auto content = [&] {
    box(ui, {}, [&] { set_icon(ui, shown, muted.faded(0.7F), 28); });
    label(ui, title, {.color = muted});
    if (hint.empty()) return;
    label(ui, hint,
          {.align = Align::Center, .color = muted, .size = 12, .overflow = Overflow::Wrap});
  };
  column(ui,
         {.width = grow(),
          .height = grow().at_most(240),
          .align_x = Align::Center,
          .align_y = Align::Center,
          .gap = 6,
          .padding = {16, 8},
          .clip = true},
         content);
}

}  // namespace zui::detail
