#include <algorithm>
#include <map>

#include <zui/editor_session/animation.hpp>

#include "assets.hpp"
#include "entities.hpp"
#include "format/channels.hpp"
#include "format/fields.hpp"
#include "read/rigging.hpp"
#include "references.hpp"
#include "rigging.hpp"

namespace zui::gltf::detail {
namespace {

std::size_t width_of(Track::Property property) {
  if (property == Track::Property::Weights) return 1;
  return property == Track::Property::Rotation ? 4 : 3;
}

Json plain_target(std::size_t node, std::string_view path) {
  Json target;
  target["node"] = node;
  target["path"] = std::string(path);
  return target;
}

/// Whether `item` has the object that holds the property at `path`, such as "/spot/outerConeAngle".
/// An import may have lost it, with an unknown extension or a missing texture.
bool has_holder(const Json& item, std::string_view path) {
  const Json* holder = &item;
  for (std::size_t end = path.find('/', 1); holder && end != std::string_view::npos;
       end = path.find('/', 1)) {
    // An array, or the weights that are the mesh's unless the node has its own.
    if (holder->as<Json::Array>() || path.starts_with("/weights/")) return true;
    holder = holder->find(path.substr(1, end - 1));
    path.remove_prefix(end);
  }
  return holder != nullptr;
}

/// Writes the channels of the nodes that are modelled on those of one file. An import's animation
/// becomes one animation of the draft, whose samplers all its placements share.
class ChannelWriter {
 public:
  ChannelWriter(Draft& draft, AssetWriter& assets, FloatAccessors& accessors, const Import* import)
      : draft_(draft),
        accessors_(accessors),
        importer_(import ? &assets.importer_of(*import) : nullptr),
        animations_((import ? *import->source : draft.source).json.items("animations")) {
    for (std::size_t i = 0; i < animations_.size(); ++i) {
      const std::span<const Json> channels = animations_[i].items("channels");
      for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        const std::optional<NodeTarget> target = node_target_of(channels[channel]);
        if (!target || !optional_member(channels[channel], "sampler")) continue;
        channels_[target->node].push_back({i, channel, target->path});
      }
    }
  }

  /// Gives `node` the channels of `model`, with the keys that `entity` plays if there is one.
  void write(std::size_t model, std::size_t node, const Scene& scene, EntityId entity,
             bool has_own_mesh) {
    std::map<std::pair<std::size_t, Track::Property>, const Track*> tracks;
    if (const auto* animation = scene.get<AnimationComponent>(entity)) {
      for (const auto& track : animation->tracks) {
        if (track->clip) tracks[{track->clip->index, track->property}] = track.get();
      }
    }
    for (const auto& [animation, index, path] : channels_[model]) {
      const std::optional<Track::Property> property = property_at(path);
      if (path.starts_with("weights") && !has_own_mesh) continue;
      const Json& original = animations_[animation].items("channels")[index];
      if (importer_ && !property) {
        if (!optional_member(object_at(original, "target"), "node")) {
          import_pointer(animation, original, node);
        }
        continue;
      }
      std::optional<std::size_t> output;
      if (const Track* track = property ? tracks[{animation, *property}] : nullptr) {
        if (auto keys = zui::detail::moved_keys(scene, entity, *track)) {
          output = accessors_.add(std::move(*keys), width_of(*property));
        }
      }
      const std::size_t sampler = sampler_for(animation, size_at(original, "sampler"), output);
      Json& channels = animation_for(animation)["channels"];
      if (!importer_ && node == model) {
        if (output) channels.items()[index]["sampler"] = sampler;
        continue;
      }
      Json channel = original;
      // More viewers play a plain target than a pointer.
      if (importer_ && !optional_member(channel["target"], "node")) {
        channel["target"] = plain_target(node, path);
      }
      retarget(channel, node);
      channel["sampler"] = sampler;
      channels.append(importer_ ? importer_->plain(channel) : std::move(channel));
    }
  }

  /// Adds an import's animations, with the channels of the items that are no nodes. Which of
  /// them play depends on their order, so that is kept.
  void finish() {
    for (std::size_t i = 0; importer_ && i < animations_.size(); ++i) {
      for (const Json& channel : animations_[i].items("channels")) {
        const std::optional<ChannelTarget> target = target_of(channel);
        if (!target) continue;
        const auto place = importer_->place_of_animated(target->table, target->index);
        if (place) import_pointer(i, channel, *place);
      }
    }
    for (auto& [index, animation] : imported_)
      draft_.json["animations"].append(std::move(animation));
  }

 private:
  struct Channel {
    std::size_t animation = 0;
    std::size_t index = 0;
    std::string_view path{};
  };

  /// Brings an import's channel that is not played, for the draft's item at `place`.
  void import_pointer(std::size_t animation, const Json& original, std::size_t place) {
    const std::optional<ChannelTarget> target = target_of(original);
    const std::size_t sampler = index_in(original.find("sampler"));
    if (!target || sampler >= animations_[animation].items("samplers").size() ||
        !has_holder(items_of(draft_.json, target->table)[place], target->property)) {
      return;
    }
    Json channel = importer_->plain(original);
    retarget(channel, place);
    channel["sampler"] = sampler_for(animation, sampler, std::nullopt);
    animation_for(animation)["channels"].append(std::move(channel));
  }

  Json& animation_for(std::size_t index) {
    if (!importer_) return draft_.json.items("animations")[index];
    const auto [entry, is_new] = imported_.try_emplace(index);
    if (is_new) {
      Json shell = animations_[index];
      shell.erase("channels");
      shell.erase("samplers");
      entry->second = importer_->plain(shell);
    }
    return entry->second;
  }

  std::size_t sampler_for(std::size_t animation, std::size_t index,
                          std::optional<std::size_t> output) {
    if (!importer_ && !output) return index;
    const auto [entry, is_new] = samplers_.try_emplace({animation, index, output});
    if (!is_new) return entry->second;
    Json sampler = animations_[animation].items("samplers")[index];
    if (output && importer_) sampler.erase("output");
    if (importer_) sampler = importer_->sampler(sampler);
    if (output) sampler["output"] = *output;
    return entry->second = animation_for(animation)["samplers"].append(std::move(sampler));
  }

  Draft& draft_;
  FloatAccessors& accessors_;
  ImportWriter* importer_;
  std::span<const Json> animations_;
  std::map<std::size_t, std::vector<Channel>> channels_;
  std::map<std::size_t, Json> imported_;
  std::map<std::tuple<std::size_t, std::size_t, std::optional<std::size_t>>, std::size_t> samplers_;
};

/// Tracks that a program made loop by themselves, so those of each period are one animation.
void write_tracks_without_clips(Draft& draft, const Scene& scene, FloatAccessors& accessors) {
  constexpr std::array modes{"STEP", "LINEAR", "CUBICSPLINE"};
  std::map<double, Json> animations;
  for (const EntityId entity : scene.with<AnimationComponent>()) {
    for (const auto& track : scene.get<AnimationComponent>(entity)->tracks) {
      // Morph targets only ever come from a file, with its clips.
      if (track->clip || track->property == Track::Property::Weights) continue;
      const std::size_t parts = track->interpolation == Track::Interpolation::Cubic ? 3 : 1;
      const std::size_t width = width_of(track->property);
      if (track->times.empty() || track->values.size() != track->times.size() * parts * width) {
        continue;
      }
      Json sampler;
      sampler["input"] = accessors.add(track->times, 1, true);
      sampler["interpolation"] = modes.at(static_cast<std::size_t>(track->interpolation));
      sampler["output"] = accessors.add(
          zui::detail::moved_keys(scene, entity, *track).value_or(track->values), width);
      Json& animation = animations[track->period];
      Json channel;
      channel["sampler"] = animation["samplers"].append(std::move(sampler));
      channel["target"] = plain_target(number_of(scene, entity),
                                       track_paths.at(static_cast<std::size_t>(track->property)));
      animation["channels"].append(std::move(channel));
    }
  }
  for (auto& [period, animation] : animations)
    draft.json["animations"].append(std::move(animation));
}

}  // namespace

void write_animations(Draft& draft, const Scene& scene, AssetWriter& assets,
                      const ExtraNodes& extra) {
  const Source& source = draft.source;
  FloatAccessors accessors(draft);
  std::map<const Import*, ChannelWriter> writers;
  std::vector<ChannelWriter*> in_order;
  const auto writer_for = [&](const Import* import) -> ChannelWriter& {
    const auto [entry, is_new] = writers.try_emplace(import, draft, assets, accessors, import);
    if (is_new) in_order.push_back(&entry->second);
    return entry->second;
  };
  for (const EntityId entity : scene.with<AnimationComponent>()) {
    const auto [import, model] = model_of(source, scene, entity);
    if (model == no_node) continue;
    const MeshId mesh =
        import ? import->in_scene(import->source->node_meshes[model]) : source.node_meshes[model];
    writer_for(import).write(model, number_of(scene, entity), scene, entity,
                             scene.mesh(entity) == mesh);
  }
  for (const auto& [node, original] : extra.originals) {
    if (const auto found = extra.kept.find(node); found != extra.kept.end()) {
      const Scene& kept = *found->second;
      const EntityId entity = kept.find(static_cast<NodeNumber>(node));
      writer_for(nullptr).write(node, original, kept, entity,
                                kept.mesh(entity) == source.node_meshes[node]);
    } else {
      writer_for(nullptr).write(node, original, scene, {}, true);
    }
  }
  for (const Import* import : imports_in(scene)) writer_for(import);
  for (ChannelWriter* writer : in_order) writer->finish();
  write_tracks_without_clips(draft, scene, accessors);
}

}  // namespace zui::gltf::detail
