#include "nodes.hpp"

#include <cmath>
#include <set>

#include <fmt/core.h>

#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/pieces.hpp>
#include <zui/editor_session/visibility.hpp>

#include "format/extensions.hpp"
#include "format/extras.hpp"
#include "format/fields.hpp"

namespace zui::gltf::detail {
namespace {

glm::dvec3 vector_at(const Json& object, std::string_view key, const glm::dvec3& fallback) {
  const auto v = numbers_at<3>(object, key, {fallback.x, fallback.y, fallback.z});
  return {v[0], v[1], v[2]};
}

/// A quaternion that was rounded to floats keeps its numbers, and a rougher one is normalised.
glm::dquat rotation_at(const Json& object) {
  const auto v = numbers_at<4>(object, "rotation", {0, 0, 0, 1});
  const glm::dquat rotation(v[3], v[0], v[1], v[2]);
  const double square = glm::dot(rotation, rotation);
  if (!std::isnormal(square)) return {1, 0, 0, 0};
  return std::abs(square - 1) > 1e-6 ? rotation / std::sqrt(square) : rotation;
}

LightComponent read_light(const Json& json) {
  LightComponent light{.color = vector_at(json, "color", glm::dvec3(1)),
                       .intensity = number_at(json, "intensity", 1),
                       .range = number_at(json, "range", 0)};
  const std::string_view type = text_at(json, "type");
  if (type == "directional") {
    light.kind = LightKind::Directional;
  } else if (type == "spot") {
    const Json& spot = object_at(json, "spot");
    light.kind = LightKind::Spot;
    light.inner_cone_radians = number_at(spot, "innerConeAngle", light.inner_cone_radians);
    light.outer_cone_radians = number_at(spot, "outerConeAngle", light.outer_cone_radians);
  } else if (type != "point") {
    refuse(required_member(json, "type"), "must be directional, point or spot");
  }
  return light;
}

CameraComponent read_camera(const Json& json) {
  const std::string_view type = text_at(json, "type");
  if (type != "perspective" && type != "orthographic") {
    refuse(required_member(json, "type"), "must be perspective or orthographic");
  }
  const Json& lens = object_at(json, type);
  CameraComponent camera;
  camera.projection = type == "perspective" ? Projection::Perspective : Projection::Orthographic;
  camera.fov_radians = number_at(lens, "yfov", camera.fov_radians);
  camera.aspect = number_at(lens, "aspectRatio", camera.aspect);
  camera.half_width = number_at(lens, "xmag", camera.half_width);
  camera.half_height = number_at(lens, "ymag", camera.half_height);
  camera.near_depth = number_at(lens, "znear", camera.near_depth);
  camera.far_depth = number_at(lens, "zfar", camera.far_depth);
  return camera;
}

SceneGridSettings read_grid(const Json& root, Job& job) {
  if (has_foreign_extras(root)) job.warn("extras.zui is of an unknown version, and is kept unread");
  const Json* json = find_extra(root, "grid");
  if (!json) return {};
  try {
    SceneGridSettings grid;
    grid.shown = flag_at(*json, "shown", grid.shown);
    grid.origin = vector_at(*json, "origin", grid.origin);
    grid.rotation = rotation_at(*json);
    grid.spacing = number_at(*json, "spacing", grid.spacing);
    grid.fade = number_at(*json, "fade", grid.fade);
    const std::size_t every =
        size_at(*json, "majorEvery", static_cast<std::size_t>(grid.major_every));
    if (grid.spacing <= 0 || grid.fade <= 0 || every < 1 || every > 1'000'000) {
      refuse(*json, "has a setting out of range");
    }
    grid.major_every = static_cast<int>(every);
    return grid;
  } catch (const Fault& fault) {
    job.warn(describe(fault, root) + "; the default grid is shown");
    return {};
  }
}

class SceneBuilder {
 public:
  SceneBuilder(const Source& source, Scene& scene, Job& job)
      : source_(source), nodes_(source.json.items("nodes")), scene_(scene), job_(job) {}

  void build() {
    struct Pending {
      std::size_t node;
      EntityId parent;
    };
    std::vector<Pending> stack;
    for (const std::size_t root : source_.roots) {
      stack.push_back({root, {}});
      while (!stack.empty()) {
        const Pending next = stack.back();
        stack.pop_back();
        const EntityId entity = create(next.node, next.parent);
        const std::span<const Json> children = nodes_[next.node].items("children");
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
          stack.push_back({to_size(*child), entity});
        }
      }
    }
  }

 private:
  EntityId create(std::size_t index, EntityId parent) {
    if (++created_ % 1024 == 0) job_.advance(created_, nodes_.size());
    const Json& node = nodes_[index];
    const Decomposition transform = read_transform(node);
    if (transform.sheared) {
      job_.warn(fmt::format("nodes[{}].matrix has shear, and is shown without it", index));
    }
    const EntityId entity = scene_.create({.name = std::string(text_at(node, "name")),
                                           .parent = parent,
                                           .local = transform.trs,
                                           .mesh = source_.node_meshes[index],
                                           .node = static_cast<NodeNumber>(index)});
    if (const auto camera = index_at(node, "camera", "cameras", source_.cameras.size())) {
      scene_.set(entity, source_.cameras[*camera]);
    }
    if (const Json* extension = extension_of(node, lights_extension)) {
      const Json& light = required_member(*extension, "light");
      scene_.set(entity, source_.lights[to_index(light, "lights", source_.lights.size())]);
    }
    if (is_invisible(node)) scene_.set(entity, InvisibleComponent{});
    if (node.find("extras")) read_components(index, entity);
    return entity;
  }

  void read_components(std::size_t index, EntityId entity) {
    if (has_foreign_extras(nodes_[index])) {
      job_.warn(
          fmt::format("nodes[{}].extras.zui is of an unknown version, and is kept unread", index));
    }
    if (find_extra(nodes_[index], "piece")) scene_.set(entity, PieceComponent{});
    if (find_extra(nodes_[index], "helper")) scene_.set(entity, HelperComponent{});
    const Json* components = find_extra(nodes_[index], "components");
    if (!components) return;
    for (const auto& [name, value] : components->members()) {
      if (!source_.registry.find(name)) {
        if (unknown_components_.insert(name).second) {
          job_.warn(fmt::format("The component {} is unknown here, and is kept", in_quotes(name)));
        }
        continue;
      }
      const auto* text = value.as<std::string>();
      const Result<> read =
          text ? scene_.set_component_text(entity, {name, *text}) : fail("it must be a string");
      if (read) continue;
      job_.warn(fmt::format("nodes[{}]: the component {} is kept unread: {}", index,
                            in_quotes(name), read.error().message));
    }
  }

  const Source& source_;
  std::span<const Json> nodes_;
  Scene& scene_;
  Job& job_;
  std::size_t created_ = 0;
  std::set<std::string_view> unknown_components_;
};

}  // namespace

bool is_invisible(const Json& node) {
  const Json* extensions = node.find("extensions");
  const Json* extension = extensions ? extensions->find(visibility_extension) : nullptr;
  const Json* visible = extension ? extension->find("visible") : nullptr;
  return visible && *visible == Json(false);
}

Decomposition read_transform(const Json& node) {
  const Trs trs{vector_at(node, "translation", glm::dvec3(0)), rotation_at(node),
                vector_at(node, "scale", glm::dvec3(1))};
  const Json* json = optional_member(node, "matrix");
  if (!json) return {.trs = trs};
  std::array<double, 16> numbers{};
  read_numbers(*json, numbers);
  glm::dmat4 matrix;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    matrix[static_cast<int>(i / 4)][static_cast<int>(i % 4)] = numbers[i];
  }
  // Some exporters write an identity matrix beside the real transform.
  if (matrix == glm::dmat4(1)) return {.trs = trs};
  const Decomposition parts = decompose(matrix);
  if (!is_finite(parts.trs)) refuse(*json, "has numbers that are too large");
  return parts;
}

Scene build_scene(Source& source, Job& job) {
  if (const Json* extension = extension_of(source.json, lights_extension)) {
    for (const Json& light : objects_at(*extension, "lights")) {
      source.lights.push_back(read_light(light));
    }
  }
  for (const Json& camera : objects_at(source.json, "cameras")) {
    source.cameras.push_back(read_camera(camera));
  }
  Scene scene(source.registry);
  scene.set_assets(source.assets);
  scene.set_grid(read_grid(source.json, job));
  source.grid = scene.grid();
  scene.reserve(source.parents.size());
  scene.reserve_nodes(source.parents.size());
  SceneBuilder(source, scene, job).build();
  read_sharing(source, scene);
  scene.update();
  return scene;
}

}  // namespace zui::gltf::detail
