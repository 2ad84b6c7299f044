#include "rigging.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "format/channels.hpp"
#include "format/fields.hpp"
#include "geometry.hpp"

namespace zui::gltf::detail {
namespace {

using Property = Track::Property;

class RiggingReader {
 public:
  RiggingReader(const Source& source, Scene& scene, Accessors& accessors, Job& job)
      : source_(source), scene_(scene), accessors_(accessors), job_(job) {}

  void read() {
    const std::span<const Json> animations = source_.json.items("animations");
    for (std::size_t i = 0; i < animations.size(); ++i) {
      leniently("the animation is not played", [&] { read_animation(animations[i], i); });
    }
    for (auto& [node, animation] : animated_) scene_.set(entity_of(node), std::move(animation));
    if (!source_.json.find("skins") && animated_.empty()) return;
    const std::span<const Json> nodes = source_.json.items("nodes");
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      const bool morphs = morphing_.contains(node);
      if (source_.node_meshes[node] == MeshId::None) continue;
      if (!morphs && !optional_member(nodes[node], "skin")) continue;
      leniently("the mesh is shown at rest", [&] { read_deformation(node, morphs); });
    }
  }

 private:
  EntityId entity_of(std::size_t node) const { return scene_.find(static_cast<NodeNumber>(node)); }

  void leniently(std::string_view outcome, FunctionRef<void()> work) {
    try {
      work();
    } catch (const Fault& fault) {
      job_.check_cancel();
      job_.warn(fmt::format("{}; {}", describe(fault, source_.json), outcome));
    }
  }

  std::vector<float> read_floats(const Json& index) {
    const Elements& elements = accessors_.elements(index);
    if (elements.width > 4) refuse(index, "must not name an accessor of matrices");
    job_.admit_memory(index, elements.count,
                      sizeof(float) * static_cast<std::size_t>(elements.width));
    std::vector<float> values;
    for (std::size_t i = 0; i < elements.count; ++i) {
      const glm::vec4 value = elements.vector(i);
      if (!std::isfinite(value.x + value.y + value.z + value.w)) {
        refuse(index, "has a number that is not finite");
      }
      for (int part = 0; part < elements.width; ++part) values.push_back(value[part]);
    }
    return values;
  }

  Track read_track(const Json& sampler, Property property) {
    const std::string_view mode = text_at(sampler, "interpolation");
    const bool cubic = mode == "CUBICSPLINE";
    Track track{.property = property,
                .interpolation = cubic            ? Track::Interpolation::Cubic
                                 : mode == "STEP" ? Track::Interpolation::Step
                                                  : Track::Interpolation::Linear,
                .times = read_floats(required_member(sampler, "input")),
                .values = read_floats(required_member(sampler, "output"))};
    if (track.times.empty() || !std::ranges::is_sorted(track.times)) {
      refuse(sampler, "must have times that rise");
    }
    const std::size_t values = track.times.size() * (cubic ? 3 : 1);
    const std::size_t width = property == Property::Weights    ? track.values.size() / values
                              : property == Property::Rotation ? 4
                                                               : 3;
    if (track.values.size() != values * width) refuse(sampler, "must have a value for each time");
    return track;
  }

  void read_animation(const Json& animation, std::size_t index) {
    const auto clip =
        std::make_shared<const Clip>(Clip{std::string(text_at(animation, "name")), index});
    std::map<std::pair<std::size_t, Property>, std::size_t> samplers;
    for (const Json& channel : animation.items("channels")) {
      const std::optional<NodeTarget> target = node_target_of(channel);
      if (!target || target->node >= source_.shown.size() || !source_.shown[target->node]) continue;
      // A duplicate gets even the channels that are not played.
      animated_[target->node];
      if (const std::optional<Property> property = property_at(target->path)) {
        samplers[{target->node, *property}] = size_at(channel, "sampler");
      }
    }
    std::map<std::pair<std::size_t, Property>, std::shared_ptr<Track>> tracks;
    for (const auto& use : samplers) {
      job_.check_cancel();
      const std::size_t node = use.first.first;
      const Property property = use.first.second;
      const auto [entry, is_new] = tracks.try_emplace({use.second, property});
      std::shared_ptr<Track>& track = entry->second;
      if (is_new) {
        leniently("it is not played", [&] {
          track = std::make_shared<Track>(
              read_track(animation.items("samplers")[use.second], property));
          track->clip = clip;
        });
      }
      if (!track) continue;
      animated_[node].tracks.push_back(track);
      if (property == Property::Weights) morphing_.insert(node);
    }
  }

  std::vector<glm::dmat4> read_inverse_binds(const Json& skin) {
    std::vector<glm::dmat4> matrices(skin.items("joints").size(), glm::dmat4(1));
    const Json* index = optional_member(skin, "inverseBindMatrices");
    if (!index) return matrices;
    Elements columns = accessors_.elements(*index);
    if (columns.width != 16 || columns.count < matrices.size()) {
      refuse(*index, "must name a MAT4 accessor with a matrix for each joint");
    }
    columns.width = 4;
    for (int column = 0; column < 4; ++column) {
      for (std::size_t i = 0; i < matrices.size(); ++i) matrices[i][column] = columns.vector(i);
      if (columns.stride > 0) columns.data += 4 * size_of(columns.component);
    }
    return matrices;
  }

  Deformer read_deformer(std::size_t index, bool morphs) {
    const Json& node = source_.json.items("nodes")[index];
    const Json& mesh = source_.json.items("meshes")[size_at(node, "mesh")];
    Deformer deformer;
    const Json* skin = optional_member(node, "skin");
    if (skin)
      deformer.inverse_binds = read_inverse_binds(source_.json.items("skins")[to_size(*skin)]);
    for (const Json& weight : (node.items("weights").empty() ? mesh : node).items("weights")) {
      deformer.rest_weights.push_back(weight.number().value_or(0));
    }
    const Mesh& shown =
        source_.assets->meshes[static_cast<std::size_t>(source_.node_meshes[index])];
    for (const Json& primitive : mesh.items("primitives")) {
      std::optional<Deformer::Part> part = read_part(primitive, morphs, accessors_, job_);
      if (!part || deformer.parts.size() == shown.primitives.size()) continue;
      part->geometry = shown.primitives[deformer.parts.size()].geometry;
      deformer.parts.push_back(std::move(*part));
    }
    return deformer;
  }

  void read_deformation(std::size_t index, bool morphs) {
    const Json& node = source_.json.items("nodes")[index];
    const std::size_t skin = size_at(node, "skin", no_node);
    DeformComponent deform;
    std::size_t binds = no_node;
    if (skin != no_node) {
      const Json& json = source_.json.items("skins")[skin];
      job_.admit_memory(json, json.items("joints").size(), sizeof(glm::dmat4));
      for (const Json& joint : json.items("joints")) {
        deform.joints.push_back(static_cast<NodeNumber>(to_size(joint)));
      }
      binds = size_at(json, "inverseBindMatrices", no_node);
    }
    // The many skins of a crowd differ only in their joints.
    auto& shared = deformers_[{source_.node_meshes[index], binds, deform.joints.size(), morphs}];
    if (!shared) shared = std::make_shared<const Deformer>(read_deformer(index, morphs));
    for (const Deformer::Part& part : shared->parts)
      job_.admit_memory(node, bytes_in(*part.geometry));
    deform.deformer = shared;
    scene_.set(entity_of(index), std::move(deform));
  }

  const Source& source_;
  Scene& scene_;
  Accessors& accessors_;
  Job& job_;
  std::map<std::size_t, AnimationComponent> animated_;
  std::set<std::size_t> morphing_;
  std::map<std::tuple<MeshId, std::size_t, std::size_t, bool>, std::shared_ptr<const Deformer>>
      deformers_;
};

}  // namespace

std::optional<Track::Property> property_at(std::string_view path) {
  const auto found = std::ranges::find(track_paths, path);
  if (found == track_paths.end()) return std::nullopt;
  return static_cast<Property>(found - track_paths.begin());
}

void read_rigging(const Source& source, Scene& scene, Accessors& accessors, Job& job) {
  RiggingReader(source, scene, accessors, job).read();
  scene.update();
}

}  // namespace zui::gltf::detail
