#include <algorithm>
#include <map>
#include <unordered_map>

#include <glm/gtc/type_ptr.hpp>

#include <zui/editor_session/animation.hpp>

#include "assets.hpp"
#include "entities.hpp"
#include "format/fields.hpp"
#include "rigging.hpp"

namespace zui::gltf::detail {
namespace {

/// `skin` with other joints. Its "skeleton" is kept only if it is one of them.
Json with_joints(Json skin, const std::vector<std::size_t>& joints) {
  const std::size_t skeleton = size_at(skin, "skeleton", no_node);
  skin.erase("skeleton");
  for (std::size_t i = 0; i < joints.size(); ++i) {
    if (to_size(skin.items("joints")[i]) == skeleton) skin["skeleton"] = joints[i];
    skin.items("joints")[i] = joints[i];
  }
  return skin;
}

class SkinWriter {
 public:
  SkinWriter(Draft& draft, const Scene& scene, AssetWriter& assets, ExtraNodes& extra)
      : draft_(draft), scene_(scene), assets_(assets), extra_(extra) {}

  void write(EntityId entity) {
    const std::size_t node = number_of(scene_, entity);
    const std::size_t index = size_at(json_of(node), "skin", no_node);
    if (index == no_node) return;
    const Import* import = model_of(draft_.source, scene_, entity).import;
    const Json& loaded = (import ? *import->source : draft_.source).json.items("skins")[index];
    const auto* deform = scene_.get<DeformComponent>(entity);
    if (!deform || !deform->deformer || deform->joints.size() != loaded.items("joints").size()) {
      // It is shown at rest, and that is all that the file can do with no joints to name.
      const auto lost = [&](const Json& joint) {
        return is_lost(static_cast<NodeNumber>(to_size(joint)));
      };
      if (import || std::ranges::any_of(loaded.items("joints"), lost)) json_of(node).erase("skin");
      return;
    }
    const auto as_loaded = [&](const Json& was, NodeNumber now) {
      return to_size(was) == static_cast<std::size_t>(now) && !is_lost(now);
    };
    if (!import && std::ranges::equal(loaded.items("joints"), deform->joints, as_loaded)) return;

    Json skin = with_joints(import ? assets_.importer_of(*import).skin(index) : loaded,
                            joints_for(node, *deform));
    if (deform->deformer->rebound ||
        std::ranges::any_of(deform->joints, [&](NodeNumber joint) { return is_lost(joint); })) {
      skin["inverseBindMatrices"] = accessors_.add(inverse_binds_of(*deform), 16);
    }
    const std::size_t written = assets_.deduplicator().add("skins", std::move(skin));
    json_of(node)["skin"] = written;
  }

 private:
  Json& json_of(std::size_t node) { return draft_.json.items("nodes")[node]; }

  /// Whether it was taken out of the scene with no session to pass its vertices on.
  bool is_lost(NodeNumber joint) const {
    const auto node = static_cast<std::size_t>(joint);
    const std::vector<bool>& shown = draft_.source.shown;
    return !scene_.find(joint) && (node >= shown.size() || shown[node]);
  }

  /// Vertices name joints by their place in the list, and no node may be in it twice. So an empty
  /// child stands for a node that has taken a second place.
  std::vector<std::size_t> joints_for(std::size_t mesh, const DeformComponent& deform) {
    std::vector<std::size_t> joints;
    std::unordered_map<std::size_t, std::size_t> uses;
    if (deform.deformer->rebound) uses[mesh] = 1;
    for (const NodeNumber joint : deform.joints) {
      const std::size_t node = is_lost(joint) ? mesh : static_cast<std::size_t>(joint);
      const std::size_t use = uses[node]++;
      joints.push_back(use == 0 && !is_lost(joint) ? node : empty_child(node, use));
    }
    return joints;
  }

  std::size_t empty_child(std::size_t parent, std::size_t which) {
    const auto [entry, is_new] = children_.try_emplace({parent, which});
    if (is_new) {
      entry->second = draft_.json["nodes"].append(Json::Object());
      extra_.joints.push_back({entry->second, parent});
    }
    return entry->second;
  }

  std::vector<float> inverse_binds_of(const DeformComponent& deform) const {
    const std::vector<glm::dmat4>& binds = deform.deformer->inverse_binds;
    std::vector<float> numbers;
    for (std::size_t i = 0; i < deform.joints.size(); ++i) {
      glm::mat4 bind(i < binds.size() && !is_lost(deform.joints[i]) ? binds[i] : glm::dmat4(1));
      for (int column = 0; column < 4; ++column) bind[column].w = column == 3 ? 1 : 0;
      numbers.insert(numbers.end(), glm::value_ptr(bind), glm::value_ptr(bind) + 16);
    }
    return numbers;
  }

  Draft& draft_;
  const Scene& scene_;
  AssetWriter& assets_;
  ExtraNodes& extra_;
  FloatAccessors accessors_{draft_};
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> children_;
};

}  // namespace

void write_skins(Draft& draft, const Scene& scene, AssetWriter& assets, ExtraNodes& extra) {
  SkinWriter writer(draft, scene, assets, extra);
  for (std::size_t node = 0; node < scene.node_count(); ++node) {
    if (const EntityId entity = scene.find(static_cast<NodeNumber>(node))) writer.write(entity);
  }
}

}  // namespace zui::gltf::detail
