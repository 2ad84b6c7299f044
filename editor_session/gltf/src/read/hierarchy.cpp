#include <fmt/core.h>

#include "format/fields.hpp"
#include "nodes.hpp"

namespace zui::gltf::detail {
namespace {

std::vector<std::size_t> read_parents(std::span<const Json> nodes) {
  std::vector<std::size_t> parents(nodes.size(), no_node);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const Json& item : array_at(nodes[node], "children")) {
      const std::size_t child = to_index(item, "nodes", nodes.size());
      if (parents[child] == node) refuse(item, fmt::format("node {} is listed twice", child));
      if (parents[child] != no_node) {
        refuse(item,
               fmt::format("node {} has two parents, {} and {}", child, parents[child], node));
      }
      parents[child] = node;
    }
  }
  return parents;
}

/// Each node's topmost ancestor, or itself. Every node is climbed through once.
std::vector<std::size_t> find_tops(std::span<const Json> nodes,
                                   const std::vector<std::size_t>& parents) {
  constexpr std::size_t climbing = no_node - 1;
  std::vector<std::size_t> tops(nodes.size(), no_node);
  for (std::size_t start = 0; start < nodes.size(); ++start) {
    std::size_t node = start;
    for (; tops[node] == no_node && parents[node] != no_node; node = parents[node]) {
      tops[node] = climbing;
    }
    if (tops[node] == climbing) refuse(nodes[node], "is in a cycle: it is its own ancestor");
    if (tops[node] == no_node) tops[node] = node;
    for (std::size_t below = start; below != node; below = parents[below]) tops[below] = tops[node];
  }
  return tops;
}

/// A save rewrites some of these references, so it relies on their being sound.
void check_references(const Json& root, std::span<const Json> nodes) {
  const std::size_t accessors = objects_at(root, "accessors").size();
  const std::span<const Json> skins = objects_at(root, "skins");
  for (const Json& node : nodes) index_at(node, "skin", "skins", skins.size());
  for (const Json& skin : skins) {
    for (const Json& joint : array_at(skin, "joints")) to_index(joint, "nodes", nodes.size());
    index_at(skin, "skeleton", "nodes", nodes.size());
    index_at(skin, "inverseBindMatrices", "accessors", accessors);
  }
  for (const Json& animation : objects_at(root, "animations")) {
    const std::span<const Json> samplers = objects_at(animation, "samplers");
    for (const Json& sampler : samplers) {
      index_at(sampler, "input", "accessors", accessors);
      index_at(sampler, "output", "accessors", accessors);
    }
    for (const Json& channel : objects_at(animation, "channels")) {
      index_at(channel, "sampler", "samplers", samplers.size());
      index_at(object_at(channel, "target"), "node", "nodes", nodes.size());
    }
  }
}

void read_scenes(Source& source, std::optional<std::size_t> chosen) {
  const std::span<const Json> scenes = objects_at(source.json, "scenes");
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    for (const Json& root : array_at(scenes[i], "nodes")) {
      to_index(root, "nodes", source.parents.size());
    }
    const std::string_view name = text_at(scenes[i], "name");
    source.scene_names.push_back(name.empty() ? fmt::format("Scene {}", i + 1) : std::string(name));
  }
  if (chosen && *chosen >= scenes.size()) {
    refuse(fmt::format("there is no scene {}: the file has {}", *chosen, scenes.size()));
  }
  if (scenes.empty()) return;
  const auto preferred = index_at(source.json, "scene", "scenes", scenes.size());
  source.shown_scene = chosen.value_or(preferred.value_or(0));
}

}  // namespace

void read_hierarchy(Source& source, std::optional<std::size_t> scene, Job& job) {
  const std::span<const Json> nodes = objects_at(source.json, "nodes");
  source.parents = read_parents(nodes);
  const std::vector<std::size_t> tops = find_tops(nodes, source.parents);
  check_references(source.json, nodes);
  read_scenes(source, scene);

  source.shown.resize(nodes.size());
  const auto show = [&](std::size_t node) {
    if (!source.shown[tops[node]]) source.roots.push_back(tops[node]);
    source.shown[tops[node]] = true;
  };
  if (source.shown_scene) {
    for (const Json& item : source.json.items("scenes")[*source.shown_scene].items("nodes")) {
      const std::size_t node = to_size(item);
      show(node);
      if (tops[node] == node) continue;
      job.warn(
          fmt::format("scenes[{}] lists node {}, which is not a root; it is shown under node {}",
                      *source.shown_scene, node, source.parents[node]));
    }
  } else {
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (tops[node] == node) show(node);
    }
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    source.shown[node] = source.shown[tops[node]];
  }
  mark_shared_roots(source, tops);
}

}  // namespace zui::gltf::detail
