#pragma once

#include <map>
#include <tuple>
#include <vector>

#include <zui/editor_session/scene.hpp>

#include "draft.hpp"

namespace zui::gltf::detail {

class AssetWriter;
struct Import;

/// Nodes that the file needs and that are no entities.
struct ExtraNodes {
  struct Joint {
    std::size_t node = 0;
    std::size_t parent = 0;
  };
  /// Empty nodes that fill a skin's places for the joints that were deleted.
  std::vector<Joint> joints{};
  /// By loaded node: the node that keeps it as it was, for the other scenes.
  std::map<std::size_t, std::size_t> originals{};
  /// By loaded node, for those of them that a session parted: what kept_for_others() gives.
  std::map<std::size_t, const Scene*> kept{};
};

/// What an entity's JSON came from: a node of an import or, with none, of the document.
struct Model {
  const Import* import = nullptr;
  std::size_t node = no_node;
};

Model model_of(const Source& source, const Scene& scene, EntityId entity);

/// Adds accessors of floats to a draft, and equal ones once.
class FloatAccessors {
 public:
  explicit FloatAccessors(Draft& draft) : draft_(draft) {}

  /// `width` is 1, 3, 4 or 16. Times get the bounds that glTF wants of them.
  std::size_t add(std::vector<float> numbers, std::size_t width, bool are_times = false);

 private:
  Draft& draft_;
  std::map<std::tuple<std::size_t, bool, std::vector<float>>, std::size_t> added_;
};

/// Where the shown scene has changed the shape of a tree that other scenes share, gives them the
/// tree as it was before that, with its skins.
void keep_other_scenes(Draft& draft, const Scene& scene, AssetWriter& assets, ExtraNodes& extra);

/// Gives each skinned entity a skin with the joints that it follows.
void write_skins(Draft& draft, const Scene& scene, AssetWriter& assets, ExtraNodes& extra);

/// Gives new nodes their channels, and new keys to the channels of entities that were moved.
void write_animations(Draft& draft, const Scene& scene, AssetWriter& assets,
                      const ExtraNodes& extra);

/// Does those three, after write_entities().
ExtraNodes write_rigging(Draft& draft, const Scene& scene, AssetWriter& assets);

}  // namespace zui::gltf::detail
