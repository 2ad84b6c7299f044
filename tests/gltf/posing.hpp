#pragma once

#include <algorithm>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/editor_session.hpp>

#include "fixtures.hpp"

namespace zui::test {

/// Writes small animated and rigged files, with a buffer view for each accessor.
class ModelWriter {
 public:
  nlohmann::json json{{"asset", {{"version", "2.0"}}}};

  int node(const std::string& name, int parent = -1, const Trs& local = {}) {
    const glm::dquat& q = local.rotation;
    const int index = add(
        "nodes", {{"name", name},
                  {"translation", {local.translation.x, local.translation.y, local.translation.z}},
                  {"rotation", {q.x, q.y, q.z, q.w}},
                  {"scale", {local.scale.x, local.scale.y, local.scale.z}}});
    (parent < 0 ? json["scenes"][0]["nodes"] : at(parent)["children"]).push_back(index);
    return index;
  }
  nlohmann::json& at(int node) { return json["nodes"][static_cast<std::size_t>(node)]; }

  /// The triangle (0, 0, 0), (width, 0, 0), (0, 3, 0).
  int triangle(int node, float width = 2) {
    const int positions = floats({0, 0, 0, width, 0, 0, 0, 3, 0}, "VEC3", 3);
    json["accessors"].back().update({{"min", {0, 0, 0}}, {"max", {width, 3, 0}}});
    at(node)["mesh"] =
        add("meshes", {{"primitives", {{{"attributes", {{"POSITION", positions}}}}}}});
    return node;
  }

  /// For a node with a triangle. Its corners follow the first joint, the last, and both equally.
  void skin(int node, const std::vector<int>& joints, const std::vector<glm::mat4>& binds) {
    const auto last = static_cast<std::uint8_t>(joints.size() - 1);
    const int places = accessor(bytes_of<std::uint8_t>({0, 0, 0, 0, last, 0, 0, 0, 0, last, 0, 0}),
                                5121, "VEC4", 3);
    const int weights = floats({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}, "VEC4", 4);
    json["meshes"][at(node)["mesh"].get<std::size_t>()]["primitives"][0]["attributes"].update(
        {{"JOINTS_0", places}, {"WEIGHTS_0", weights}});
    const int matrices = accessor(bytes_of(binds), 5126, "MAT4", binds.size());
    at(node)["skin"] = add("skins", {{"joints", joints}, {"inverseBindMatrices", matrices}});
  }

  void channel(const std::string& clip, int node, const std::string& path,
               const std::vector<float>& times, const std::vector<float>& values,
               const std::string& interpolation = "LINEAR", bool by_pointer = false) {
    const int input = floats(times, "SCALAR", 1);
    json["accessors"].back().update({{"min", {times.front()}}, {"max", {times.back()}}});
    const int output = path == "rotation" ? floats(values, "VEC4", 4) : floats(values, "VEC3", 3);
    const auto place = clips_.try_emplace(clip, clips_.size()).first->second;
    nlohmann::json& animation = json["animations"][place];
    animation["name"] = clip;
    nlohmann::json target{{"node", node}, {"path", path}};
    if (by_pointer) {
      json["extensionsUsed"] = {"KHR_animation_pointer"};
      target = {{"path", "pointer"}};
      target["extensions"]["KHR_animation_pointer"]["pointer"] =
          "/nodes/" + std::to_string(node) + "/" + path;
    }
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", target}});
    animation["samplers"].push_back(
        {{"input", input}, {"output", output}, {"interpolation", interpolation}});
  }

  std::string write(const Folder& folder, const std::string& name = "model.glb") {
    if (!bytes_.empty()) json["buffers"] = {{{"byteLength", bytes_.size()}}};
    return folder.write(name, glb(json.dump(), bytes_));
  }

 private:
  int add(const char* table, nlohmann::json item) {
    json[table].push_back(std::move(item));
    return static_cast<int>(json[table].size()) - 1;
  }
  int accessor(const std::string& bytes, int component, const char* type, std::size_t count) {
    const int view =
        add("bufferViews",
            {{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", bytes.size()}});
    bytes_ += bytes;
    return add(
        "accessors",
        {{"bufferView", view}, {"componentType", component}, {"count", count}, {"type", type}});
  }
  int floats(const std::vector<float>& numbers, const char* type, std::size_t width) {
    return accessor(bytes_of(numbers), 5126, type, numbers.size() / width);
  }

  std::string bytes_;
  std::map<std::string, std::size_t> clips_;
};

/// The scene's clips, by name and then in their files' order.
inline std::vector<const Clip*> clips_of(const Scene& scene) {
  std::vector<const Clip*> clips;
  for (const EntityId entity : scene.with<AnimationComponent>()) {
    for (const auto& track : scene.get<AnimationComponent>(entity)->tracks) {
      if (std::ranges::count(clips, track->clip.get()) == 0) clips.push_back(track->clip.get());
    }
  }
  std::ranges::sort(clips, {}, [](const Clip* clip) { return std::tie(clip->name, clip->index); });
  return clips;
}

/// The scene at that time of one clip, which does not loop. With no clip, it is at rest.
inline Scene posed(const Scene& scene, const Clip* clip, double seconds) {
  Scene copy = scene.clone();
  for (const EntityId entity : copy.with<AnimationComponent>()) {
    AnimationComponent animation = *copy.get<AnimationComponent>(entity);
    for (const auto& track : std::exchange(animation.tracks, {})) {
      if (track->clip.get() != clip) continue;
      auto once = std::make_shared<Track>(*track);
      once->clip.reset();
      animation.tracks.push_back(std::move(once));
    }
    copy.set(entity, std::move(animation));
  }
  animate(copy, seconds);
  copy.update();
  return copy;
}

/// The scene as Play shows it.
inline Scene playing(const Scene& scene, double seconds) {
  Scene copy = scene.clone();
  animate(copy, seconds);
  copy.update();
  return copy;
}

using Points = std::vector<glm::dvec3>;

/// The origin and the tips of the axes.
inline Points frame_of(const glm::dmat4& world) {
  return {world[3], world[3] + world[0], world[3] + world[1], world[3] + world[2]};
}

/// Some of the entity's vertices in the world, as the renderer is given them.
inline Points vertices_of(Scene& scene, EntityId entity) {
  if (scene.mesh(entity) == MeshId::None || !scene.visible(entity)) return {};
  const SceneSnapshot snapshot = scene.snapshot();
  const MeshInstance& instance = snapshot.instances[entity.index - 1];
  Points points;
  for (const Primitive& part :
       snapshot.assets->meshes.at(static_cast<std::size_t>(instance.mesh)).primitives) {
    const std::vector<glm::vec3>& all = part.geometry->positions;
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / 16) {
      points.push_back(instance.translation + glm::dmat3(instance.basis) * glm::dvec3(all[i]));
    }
  }
  return points;
}

inline Points moved(const glm::dmat4& change, Points points) {
  for (glm::dvec3& point : points) point = change * glm::dvec4(point, 1);
  return points;
}

/// The furthest that any point is from its counterpart, relative to how far out they lie.
inline double gap(const Points& a, const Points& b) {
  if (a.size() != b.size()) return INFINITY;
  double worst = 0;
  double reach = 1;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double distance = glm::distance(a[i], b[i]);
    if (std::isnan(distance)) return INFINITY;
    worst = std::max(worst, distance);
    reach = std::max(reach, glm::length(a[i]));
  }
  return worst / reach;
}

inline double gap(const glm::dmat4& a, const glm::dmat4& b) {
  return gap(frame_of(a), frame_of(b));
}

inline Result<> transform(EditorSession& session, EntityId entity, const Trs& local) {
  return session.begin_transform("Move", {&entity, 1}).and_then([&](TransformTransaction&& drag) {
    return drag.preview({&local, 1}).map([&] { drag.commit(); });
  });
}

inline glm::dquat turn(double degrees, const glm::dvec3& axis) {
  return glm::angleAxis(glm::radians(degrees), glm::normalize(axis));
}

}  // namespace zui::test
