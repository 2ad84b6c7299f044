#include <algorithm>
#include <map>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/detail/origin.hpp>

#include "assets.hpp"
#include "entities.hpp"
#include "format/fields.hpp"

namespace zui::gltf::detail {
namespace {

/// Where a new entity's JSON came from: a node of an import or, with none, of the document.
struct Model {
  const Import* import = nullptr;
  std::size_t node = no_node;
};

Model model_of(const Draft& draft, const Scene& scene, EntityId entity) {
  const auto* origin = scene.get<OriginComponent>(entity);
  if (const Import* import = import_of(origin)) {
    return {import, static_cast<std::size_t>(origin->node)};
  }
  const auto original = static_cast<std::size_t>(scene.copied_from(entity));
  return {.node = original < draft.source.parents.size() ? original : no_node};
}

/// `skin` with other joints. Its "skeleton" is kept only if it is one of them.
Json with_joints(Json skin, std::span<const NodeNumber> joints) {
  const std::size_t skeleton = size_at(skin, "skeleton", no_node);
  skin.erase("skeleton");
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const auto now = static_cast<std::size_t>(joints[i]);
    if (to_size(skin.items("joints")[i]) == skeleton) skin["skeleton"] = now;
    skin.items("joints")[i] = now;
  }
  return skin;
}

void write_skin(Draft& draft, AssetWriter& assets, Json& node, const Model& model,
                const DeformComponent* deform) {
  const std::size_t index = size_at(node, "skin", no_node);
  if (index == no_node) return;
  Json skin = model.import ? assets.carrier_of(*model.import).skin(index)
                           : draft.source.json.items("skins")[index];
  if (!deform || deform->joints.size() != skin.items("joints").size()) {
    if (model.import) node.erase("skin");
    return;
  }
  const auto same = [](const Json& was, NodeNumber now) {
    return to_size(was) == static_cast<std::size_t>(now);
  };
  if (!model.import && std::ranges::equal(skin.items("joints"), deform->joints, same)) return;
  node["skin"] = assets.catalogue().add("skins", with_joints(std::move(skin), deform->joints));
}

/// Gives new nodes the channels of the nodes that they are modelled on. An import's animation
/// becomes one animation of the draft, whose samplers all its placements share.
class ChannelWriter {
 public:
  ChannelWriter(Draft& draft, AssetWriter& assets, const Import* import)
      : draft_(draft),
        carrier_(import ? &assets.carrier_of(*import) : nullptr),
        animations_((import ? *import->source : draft.source).json.items("animations")) {
    for (std::size_t i = 0; i < animations_.size(); ++i) {
      for (const Json& channel : animations_[i].items("channels")) {
        const Json* node = optional_member(object_at(channel, "target"), "node");
        if (node && optional_member(channel, "sampler"))
          channels_[to_size(*node)].push_back({i, &channel});
      }
    }
  }

  void write(std::size_t model, std::size_t node, bool has_own_mesh) {
    for (const auto& [animation, original] : channels_[model]) {
      const bool weights = text_at(object_at(*original, "target"), "path") == "weights";
      if (weights && !has_own_mesh) continue;
      Json channel = carrier_ ? carrier_->plain(*original) : *original;
      channel["target"]["node"] = node;
      if (carrier_) channel["sampler"] = sampler_for(animation, size_at(*original, "sampler"));
      animation_for(animation)["channels"].append(std::move(channel));
    }
  }

 private:
  Json& animation_for(std::size_t index) {
    if (!carrier_) return draft_.json.items("animations")[index];
    const auto [entry, is_new] = carried_.try_emplace(index);
    if (is_new) {
      Json shell = animations_[index];
      shell.erase("channels");
      shell.erase("samplers");
      entry->second = draft_.json["animations"].append(carrier_->plain(shell));
    }
    return draft_.json.items("animations")[entry->second];
  }

  std::size_t sampler_for(std::size_t animation, std::size_t index) {
    const auto [entry, is_new] = samplers_.try_emplace({animation, index});
    if (!is_new) return entry->second;
    Json sampler = carrier_->sampler(animations_[animation].items("samplers")[index]);
    return entry->second = animation_for(animation)["samplers"].append(std::move(sampler));
  }

  Draft& draft_;
  Carrier* carrier_;
  std::span<const Json> animations_;
  std::map<std::size_t, std::vector<std::pair<std::size_t, const Json*>>> channels_;
  std::map<std::size_t, std::size_t> carried_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> samplers_;
};

}  // namespace

void write_rigging(Draft& draft, const Scene& scene, AssetWriter& assets) {
  std::map<const Import*, ChannelWriter> writers;
  for (std::size_t node = draft.source.parents.size(); node < scene.node_count(); ++node) {
    const EntityId entity = scene.find(static_cast<NodeNumber>(node));
    const Model model = model_of(draft, scene, entity);
    if (model.node == no_node) continue;
    write_skin(draft, assets, draft.json.items("nodes")[node], model,
               scene.get<DeformComponent>(entity));
    if (!scene.get<AnimationComponent>(entity)) continue;
    const MeshId mesh = model.import
                            ? model.import->in_scene(model.import->source->node_meshes[model.node])
                            : draft.source.node_meshes[model.node];
    writers.try_emplace(model.import, draft, assets, model.import)
        .first->second.write(model.node, node, scene.mesh(entity) == mesh);
  }
}

}  // namespace zui::gltf::detail
