#include <array>

#include <glm/gtc/type_ptr.hpp>

#include <zui/gizmo/tools.hpp>
#include <zui/testing/json_writer.hpp>

#include "script_commands.hpp"

namespace editor {

using namespace zui;
using testing::JsonWriter;

namespace {

constexpr std::array tool_names{"select", "translate", "rotate", "scale", "all"};

std::array<double, 3> numbers(const glm::dvec3& v) { return {v.x, v.y, v.z}; }
std::array<double, 4> numbers(const glm::dquat& q) { return {q.x, q.y, q.z, q.w}; }

std::optional<std::uint32_t> node_of(const Scene& scene, EntityId entity) {
  if (!entity) return std::nullopt;
  return static_cast<std::uint32_t>(scene.node(entity));
}

std::optional<std::string_view> handle_name(std::optional<gizmo::Handle> handle) {
  if (!handle) return std::nullopt;
  return gizmo::to_string(*handle);
}

void write_gizmo(JsonWriter& json, const gizmo::SceneViewport& viewport) {
  const gizmo::Gizmo& gizmo = viewport.gizmo();
  const auto pivot = gizmo.pivot();
  const auto measurement = gizmo.measurement();
  json.field("hovered", handle_name(gizmo.hovered()));
  json.field("active", handle_name(gizmo.active()));
  json.field("captured", viewport.captured());
  json.field("pivot", pivot ? std::optional(numbers(*pivot)) : std::nullopt);
  json.field("measurement", measurement ? std::optional(measurement->text) : std::nullopt);
  std::vector<std::string> warnings;
  if (measurement) warnings = measurement->warnings;
  if (!viewport.refusal().empty()) warnings.emplace_back(viewport.refusal());
  json.field("warnings", warnings);
}

void write_session(JsonWriter& json, const EditorSession& session) {
  const Scene& scene = session.scene();
  json.key("selection").array([&] {
    for (const EntityId entity : session.selection().entities()) {
      const std::string_view name = scene.name(entity);
      json.value(name.empty() ? '@' + std::to_string(*node_of(scene, entity)) : std::string(name));
    }
  });
  json.field("grid_selected", session.selection().target() == SceneTarget::Grid);
  json.field("mode", session.mode() == EditorMode::Play ? "play" : "edit");
  json.field("undo", session.history().undo_count());
  json.field("redo", session.history().redo_count());
  json.field("dirty", session.dirty());
  json.key("grid").object([&] {
    json.field("origin", numbers(scene.grid().origin));
    json.field("rotation", numbers(scene.grid().rotation));
  });
}

void write_entity(JsonWriter& json, const Scene& scene, EntityId entity) {
  const Trs& local = scene.local(entity);
  const glm::dmat4 world = scene.world(entity);
  json.field("node", node_of(scene, entity));
  json.field("name", scene.name(entity));
  json.field("parent", node_of(scene, scene.parent(entity)));
  json.field("translation", numbers(local.translation));
  json.field("rotation", numbers(local.rotation));
  json.field("scale", numbers(local.scale));
  json.field("world", std::span(glm::value_ptr(world), 16));
}

}  // namespace

std::string state_json(Shell& shell, const gizmo::SceneViewport& view, Vec2d pointer,
                       std::span<const EntityId> entities) {
  const Rectd bounds = view.bounds();
  JsonWriter json;
  json.object([&] {
    json.field("viewport", std::array{bounds.x, bounds.y, bounds.width, bounds.height});
    json.field("pointer", std::array{pointer.x, pointer.y});
    json.field("tool",
               tool_names.at(static_cast<std::size_t>(gizmo::settings_of(shell.session).tool)));
    write_gizmo(json, view);
    write_session(json, shell.session);
    json.key("entities").array([&] {
      for (const EntityId entity : entities) {
        json.object([&] { write_entity(json, shell.session.scene(), entity); });
      }
    });
  });
  return json.text();
}

}  // namespace editor
