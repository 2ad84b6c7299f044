#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <zui/editor_panels/gesture.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/color.hpp>

#include "inspector/linear_color.hpp"
#include "inspector/sections.hpp"
#include "panel_parts.hpp"

namespace zui::detail {
namespace {

/// The materials of the selected meshes, the active one's first.
struct MaterialChoice {
  std::optional<std::array<Revision, 2>> stamp{};
  std::vector<MaterialId> ids{};
  std::vector<std::string> names{};
  std::size_t chosen = 0;
  /// Whether a selected mesh has a primitive with no material.
  bool any_bare = false;
};

struct MaterialEdit {
  Gesture<OperationTransaction> gesture{};
  Material before{};
};

/// Gives one new material to the primitives that have none, in the meshes of some entities.
class AddMaterial final : public Operation {
 public:
  explicit AddMaterial(std::span<const EntityId> entities)
      : entities_(entities.begin(), entities.end()) {}

  Result<> apply(Scene& scene) override {
    auto assets = std::make_shared<SceneAssets>(*scene.assets());
    const auto added = static_cast<MaterialId>(assets->materials.size());
    assets->materials.push_back({.name = "Material " + std::to_string(assets->materials.size())});
    for (const EntityId entity : entities_) {
      const auto mesh = static_cast<std::size_t>(scene.mesh(entity));
      if (mesh < assets->meshes.size()) replace(assets->meshes[mesh], MaterialId::Default, added);
    }
    scene.set_assets(std::move(assets));
    return {};
  }

  void revert(Scene& scene) override {
    auto assets = std::make_shared<SceneAssets>(*scene.assets());
    assets->materials.pop_back();
    const auto added = static_cast<MaterialId>(assets->materials.size());
    for (Mesh& mesh : assets->meshes) replace(mesh, added, MaterialId::Default);
    scene.set_assets(std::move(assets));
  }

  std::size_t bytes() const override { return sizeof(*this) + entities_.size() * sizeof(EntityId); }

 private:
  static void replace(Mesh& mesh, MaterialId from, MaterialId to) {
    for (Primitive& part : mesh.primitives) {
      if (part.material == from) part.material = to;
    }
  }

  std::vector<EntityId> entities_;
};

void list_materials(MaterialChoice& choice, const EditorSession& session) {
  const std::vector<Material>& materials = session.scene().assets()->materials;
  const std::span<const EntityId> selected = session.selection().entities();
  std::vector<bool> listed(materials.size());
  choice.ids.clear();
  choice.names.clear();
  choice.any_bare = false;
  for (auto entity = selected.rbegin(); entity != selected.rend(); ++entity) {
    const Mesh* mesh = mesh_of(session.scene(), *entity);
    if (!mesh) continue;
    for (const Primitive& part : mesh->primitives) {
      const auto index = static_cast<std::size_t>(part.material);
      if (part.material == MaterialId::Default) choice.any_bare = true;
      if (index >= materials.size() || listed[index]) continue;
      listed[index] = true;
      const std::string& name = materials[index].name;
      choice.ids.push_back(part.material);
      choice.names.push_back(name.empty() ? "Material " + std::to_string(index) : name);
    }
  }
  if (choice.chosen >= choice.ids.size()) choice.chosen = 0;
}

void material_fields(Ui& ui, EditorSession& session, MaterialId id, const std::string& name) {
  const auto current = [&]() -> const Material& {
    return session.scene().assets()->materials[static_cast<std::size_t>(id)];
  };
  const auto follow = [&](const Response& response, FunctionRef<void(Material&)> write) {
    auto& edit = state<MaterialEdit>(ui);
    const auto begin = [&] {
      auto transaction = session.begin("Edit material " + name);
      edit.before = current();
      return transaction;
    };
    edit.gesture.follow(session, response, begin, [&](OperationTransaction& transaction) {
      Material changed = edit.before;
      write(changed);
      return transaction.preview(set_material(id, std::move(changed)));
    });
  };
  box(ui, {.width = grow()}, [&] {
    Color color = from_linear(current().base_color, current().base_color.a);
    const bool alpha = current().alpha_mode != AlphaMode::Opaque;
    follow(color_field(ui, "Colour", color, {.alpha = alpha}), [&](Material& material) {
      glm::vec4& base = material.base_color;
      const bool fades = alpha && color.a != from_linear(base, base.a).a;
      base = {to_linear(color, base), fades ? static_cast<float>(color.a) / 255 : base.a};
    });
  });
  const auto factor = [&](std::string_view label, float Material::* member) {
    box(ui, {.key = label, .width = grow()}, [&] {
      float value = current().*member;
      follow(slider(ui, label, value, {.min = 0, .max = 1, .decimals = 2}),
             [&](Material& material) { material.*member = value; });
    });
  };
  factor("Roughness", &Material::roughness);
  factor("Metallic", &Material::metallic);
  // A colour cannot show an emission above 1, so that strength stays as it is.
  box(ui, {.width = grow()}, [&] {
    const auto strength = [](const glm::vec3& light) {
      return std::max({1.0F, light.r, light.g, light.b});
    };
    Color color = from_linear(current().emissive / strength(current().emissive));
    follow(color_field(ui, "Emission", color, {.alpha = false}), [&](Material& material) {
      const float times = strength(material.emissive);
      material.emissive = glm::vec3(to_linear(color, material.emissive / times)) * times;
    });
  });
}

}  // namespace

void material_section(Ui& ui, EditorSession& session) {
  const Scene& scene = session.scene();
  if (!mesh_of(scene, session.selection().active())) return;
  auto& choice = state<MaterialChoice>(ui);
  const std::array stamp{scene.revisions().components, scene.revisions().assets};
  if (std::exchange(choice.stamp, stamp) != stamp) list_materials(choice, session);
  if (choice.ids.empty() && !choice.any_bare) return;
  panel_section(ui, "Material", {}, [&] {
    if (choice.any_bare && button(ui, "Add a material", {.width = grow()})) {
      session.apply("Add material", std::make_unique<AddMaterial>(session.selection().entities()));
    }
    if (choice.ids.empty()) return;
    if (choice.ids.size() > 1) combo(ui, "Editing", choice.chosen, choice.names);
    const MaterialId id = choice.ids[choice.chosen];
    column(ui, {.key = static_cast<std::uint64_t>(id), .width = grow(), .gap = ui.theme().gutter},
           [&] { material_fields(ui, session, id, choice.names[choice.chosen]); });
  });
}

}  // namespace zui::detail
