#include <algorithm>
#include <string>
#include <vector>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "hiding.hpp"
#include "inspector/sections.hpp"
#include "panel_parts.hpp"

namespace zui::detail {
namespace {

constexpr std::size_t most_materials_named = 8;

/// About all the selected meshes. They are gathered again only when the scene's change.
struct MeshFacts {
  std::optional<std::array<Revision, 2>> stamp{};
  std::string name{};
  std::string triangles{};
  std::string materials{};
};

struct Visibility {
  std::optional<Revision> revision{};
  bool mixed = false;
};

std::string with_commas(std::size_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string name_or_number(const std::string& name, const char* kind, std::size_t index) {
  return name.empty() ? std::string(kind) + ' ' + std::to_string(index) : name;
}

/// `used` has an entry for each material, and a last one for the default.
std::string material_names(const SceneAssets& assets, const std::vector<bool>& used) {
  std::string names;
  std::size_t count = 0;
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (!used[index] || ++count > most_materials_named) continue;
    if (count > 1) names += ", ";
    names += index < assets.materials.size()
                 ? name_or_number(assets.materials[index].name, "Material", index)
                 : "Default";
  }
  if (count <= most_materials_named) return names;
  return names + " and " + with_commas(count - most_materials_named) + " more";
}

void gather(MeshFacts& facts, const EditorSession& session) {
  const SceneAssets& assets = *session.scene().assets();
  std::vector<std::size_t> uses(assets.meshes.size());
  for (const EntityId entity : session.selection().entities()) {
    const auto index = static_cast<std::size_t>(session.scene().mesh(entity));
    if (index < uses.size()) ++uses[index];
  }
  std::vector<bool> materials(assets.materials.size() + 1);
  std::size_t meshes = 0;
  std::size_t triangles = 0;
  for (std::size_t index = 0; index < uses.size(); ++index) {
    if (uses[index] == 0) continue;
    if (++meshes == 1) facts.name = name_or_number(assets.meshes[index].name, "Mesh", index);
    for (const Primitive& part : assets.meshes[index].primitives) {
      materials[std::min(static_cast<std::size_t>(part.material), assets.materials.size())] = true;
      if (!part.geometry || part.geometry->topology != Topology::Triangles) continue;
      triangles += uses[index] * (part.geometry->indices.size() / 3);
    }
  }
  if (meshes > 1) facts.name = with_commas(meshes) + " meshes";
  facts.triangles = with_commas(triangles);
  facts.materials = material_names(assets, materials);
}

// The text is the row's value rather than a label, which could share its name with an entity.
void fact(Ui& ui, std::string_view name, std::string_view text, Overflow overflow = {}) {
  const Theme& theme = ui.theme();
  row(ui, {.width = grow(), .align_y = Align::Start, .gap = theme.gutter}, [&] {
    semantics(ui, {.role = Role::Label, .name = name, .value = text});
    box(ui, {.width = theme.label_width, .height = theme.row_height},
        [&] { set_text(ui, name, {.color = theme.muted_text}); });
    box(ui, {.width = grow(), .height = fit().at_least(theme.row_height), .padding = {0, 4}},
        [&] { set_text(ui, text, {.overflow = overflow}); });
  });
}

}  // namespace

void visible_property(Ui& ui, EditorSession& session) {
  const Scene& scene = session.scene();
  const std::span<const EntityId> selected = session.selection().entities();
  bool visible = !hides_itself(scene, session.selection().active());
  property(ui, "Visible", [&] {
    auto& known = state<Visibility>(ui);
    if (known.revision != scene.revisions().flags) {
      const auto differs = [&](EntityId entity) { return hides_itself(scene, entity) == visible; };
      known = {scene.revisions().flags, std::ranges::any_of(selected, differs)};
    }
    if (!checkbox(ui, "Visible", visible, {.show_label = false, .mixed = known.mixed})) return;
    set_shown(session, selected, visible);
  });
}

void mesh_section(Ui& ui, EditorSession& session) {
  const Scene& scene = session.scene();
  if (!mesh_of(scene, session.selection().active())) return;
  panel_section(ui, "Mesh", {}, [&] {
    auto& facts = state<MeshFacts>(ui);
    const std::array stamp{scene.revisions().components, scene.revisions().assets};
    if (std::exchange(facts.stamp, stamp) != stamp) gather(facts, session);
    fact(ui, "Source", facts.name);
    fact(ui, "Triangles", facts.triangles);
    fact(ui, "Materials", facts.materials, Overflow::Wrap);
    visible_property(ui, session);
  });
}

}  // namespace zui::detail
