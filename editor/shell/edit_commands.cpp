#include "edit_commands.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <variant>

#include <zui/editor_session/operation.hpp>
#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/landing.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "kit_commands.hpp"

// The session logs whatever it refuses, so nothing here has to look at a result.

namespace editor {

using namespace zui;

namespace {

struct Addition {
  std::string_view command;
  std::string_view name;
  Icon icon;
  std::variant<BasicShape, std::monostate, LightKind, Projection> what;
};

constexpr auto additions = std::to_array<Addition>({
    {"Add cube", "Cube", Icon::Cube, BasicShape::Cube},
    {"Add sphere", "Sphere", Icon::None, BasicShape::Sphere},
    {"Add cylinder", "Cylinder", Icon::None, BasicShape::Cylinder},
    {"Add cone", "Cone", Icon::None, BasicShape::Cone},
    {"Add plane", "Plane", Icon::None, BasicShape::Plane},
    {"Add empty", "Empty", Icon::Folder, std::monostate()},
    {"Add sun", "Sun", Icon::Light, LightKind::Directional},
    {"Add point light", "Point light", Icon::None, LightKind::Point},
    {"Add spot light", "Spot light", Icon::None, LightKind::Spot},
    {"Add camera", "Camera", Icon::Camera, Projection::Perspective},
});

/// The scene's mesh of that shape, which is added with a material if it has none.
Result<MeshId> shape_mesh(EditorSession& session, std::string_view name, BasicShape shape) {
  Geometry geometry = make_geometry(shape);
  const auto assets = session.scene().assets();
  const auto found = std::ranges::find_if(assets->meshes, [&](const Mesh& mesh) {
    return mesh.name == name && mesh.primitives.size() == 1 &&
           mesh.primitives[0].geometry->positions == geometry.positions;
  });
  const auto id = static_cast<MeshId>(found - assets->meshes.begin());
  if (found != assets->meshes.end()) return id;
  const auto material = static_cast<MaterialId>(assets->materials.size());
  return session
      .apply("Add mesh",
             add_assets({{make_mesh(std::string(name), std::move(geometry), material)},
                         {{.name = std::string(name), .base_color = {0.6F, 0.6F, 0.6F, 1}}}}))
      .map([id] { return id; });
}

Result<> add(EditorSession& session, const Addition& addition, const gizmo::SceneViewport& view) {
  EntityOptions options{.name = std::string(addition.name)};
  Bounds bounds;
  const auto* light = std::get_if<LightKind>(&addition.what);
  if (light != nullptr) {
    options.local.rotation = glm::angleAxis(-std::numbers::pi / 2, glm::dvec3(1, 0, 0));
  }
  if (const auto* shape = std::get_if<BasicShape>(&addition.what)) {
    const Result<MeshId> mesh = shape_mesh(session, addition.name, *shape);
    if (!mesh) return fail(mesh.error());
    options.mesh = *mesh;
    bounds = session.scene().assets()->meshes[static_cast<std::size_t>(*mesh)].bounds;
  }
  // A light that lay on the floor would not light it, and a camera there would not see it.
  const bool floats = light != nullptr || std::holds_alternative<Projection>(addition.what);
  options.local.translation = gizmo::position_in_view(session, view, bounds, floats ? 2 : 0);
  const Result<EntityId> entity = session.create(std::move(options));
  if (!entity) return fail(entity.error());
  if (light != nullptr) {
    const double intensity = *light == LightKind::Directional ? 3 : 20;
    return session.apply(
        "Add light",
        set_component({*entity}, LightComponent{.kind = *light, .intensity = intensity}));
  }
  if (std::holds_alternative<Projection>(addition.what)) {
    return session.apply("Add camera", set_component({*entity}, CameraComponent{}));
  }
  return {};
}

void history_commands(Ui& ui, EditorSession& session) {
  // Either one cancels a drag, and in Play mode says why it does nothing.
  const bool always = session.transaction_live() || session.mode() == EditorMode::Play;
  if (command(ui, {.name = "Undo",
                   .shortcut = "ctrl+z",
                   .icon = Icon::Undo,
                   .disabled = !always && session.history().undo_count() == 0,
                   .repeats = true})) {
    session.undo();
  }
  if (command(ui, {.name = "Redo",
                   .shortcut = "ctrl+shift+z",
                   .other_shortcut = "ctrl+y",
                   .icon = Icon::Redo,
                   .disabled = !always && session.history().redo_count() == 0,
                   .repeats = true})) {
    session.redo();
  }
}

}  // namespace

void edit_commands(Ui& ui, EditorSession& session, const gizmo::SceneViewport& view) {
  history_commands(ui, session);
  const bool any = session.selection().target() == SceneTarget::Entities && !dragging_asset(ui);
  const auto selected = [&] {
    const auto entities = session.selection().entities();
    return std::vector(entities.begin(), entities.end());
  };
  if (command(ui,
              {.name = "Duplicate", .shortcut = "ctrl+d", .icon = Icon::Copy, .disabled = !any})) {
    session.duplicate(selected());
  }
  if (command(ui,
              {.name = "Delete", .shortcut = "delete", .icon = Icon::Delete, .disabled = !any})) {
    session.remove(selected());
  }
  if (command(ui, {.name = "Select all", .shortcut = "ctrl+a"})) session.select_all();
  if (command(ui, {.name = "Select none", .shortcut = "ctrl+shift+a"})) session.clear_selection();
  for (const Addition& addition : additions) {
    if (!command(ui, {.name = addition.command, .icon = addition.icon})) continue;
    session.group("Add " + std::string(addition.name),
                  [&] { return add(session, addition, view); });
  }
}

void edit_menu_items(Ui& ui) {
  command_item(ui, "Undo");
  command_item(ui, "Redo");
  menu_separator(ui);
  command_item(ui, "Duplicate");
  command_item(ui, "Delete");
  menu_separator(ui);
  command_item(ui, "Select all");
  command_item(ui, "Select none");
}

void add_menu_items(Ui& ui) {
  std::size_t kind = 0;
  for (const Addition& addition : additions) {
    if (std::exchange(kind, addition.what.index()) != addition.what.index()) menu_separator(ui);
    if (menu_item(ui, addition.name, {.icon = addition.icon})) run_command(ui, addition.command);
  }
}

}  // namespace editor
