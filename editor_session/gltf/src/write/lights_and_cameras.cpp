#include <algorithm>
#include <map>
#include <numbers>

#include "entities.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "references.hpp"
#include "rigging.hpp"

namespace zui::gltf::detail {
namespace {

/// The least value written where glTF wants one over zero.
constexpr double tiny = 1e-6;

void set_number(Json& object, std::string_view key, double value) {
  const Json* old = object.find(key);
  if (!old || old->number() != value) object[key] = value;
}

/// For a value whose absence means "no limit", which a component holds as zero.
void set_if_positive(Json& object, std::string_view key, double value) {
  if (value > 0) {
    set_number(object, key, value);
  } else {
    object.erase(key);
  }
}

struct Lights {
  using Value = LightComponent;
  static constexpr auto loaded = &Draft::lights;
  static constexpr Table items = Table::Lights;

  static Json& table(Draft& draft) {
    return use_extension(draft.used_extensions, draft.json, lights_extension)["lights"];
  }
  static const Json* reference(const Json& node) {
    const Json* extensions = node.find("extensions");
    const Json* extension = extensions ? extensions->find(lights_extension) : nullptr;
    return extension ? extension->find("light") : nullptr;
  }
  static void attach(Draft& draft, Json& node, std::size_t index) {
    use_extension(draft.used_extensions, node, lights_extension)["light"] = index;
  }
  static void detach(Json& node) { erase_within(node, "extensions", lights_extension); }
  static bool same_kind(const Value& a, const Value& b) { return a.kind == b.kind; }

  static void patch(Json& json, const Value& was, const Value& now) {
    constexpr std::array kinds{"directional", "point", "spot"};
    json["type"] = kinds[static_cast<std::size_t>(now.kind)];
    if (now.color != was.color) {
      const glm::dvec3 color = glm::clamp(now.color, 0.0, 1.0);
      json["color"] = Json::Array{color.r, color.g, color.b};
    }
    if (now.intensity != was.intensity) json["intensity"] = std::max(now.intensity, 0.0);
    set_if_positive(json, "range", now.kind == LightKind::Directional ? 0 : now.range);
    if (now.kind != LightKind::Spot) return json.erase("spot");
    if (was.kind == LightKind::Spot && now.inner_cone_radians == was.inner_cone_radians &&
        now.outer_cone_radians == was.outer_cone_radians) {
      return;
    }
    const double outer = std::clamp(now.outer_cone_radians, 2 * tiny, std::numbers::pi / 2);
    set_number(json["spot"], "innerConeAngle",
               std::clamp(now.inner_cone_radians, 0.0, outer - tiny));
    set_number(json["spot"], "outerConeAngle", outer);
  }
};

struct Cameras {
  using Value = CameraComponent;
  static constexpr auto loaded = &Draft::cameras;
  static constexpr Table items = Table::Cameras;

  static Json& table(Draft& draft) { return draft.json["cameras"]; }
  static const Json* reference(const Json& node) { return optional_member(node, "camera"); }
  static void attach(Draft& /*draft*/, Json& node, std::size_t index) { node["camera"] = index; }
  static void detach(Json& node) { node.erase("camera"); }
  static bool same_kind(const Value& a, const Value& b) { return a.projection == b.projection; }

  static void patch(Json& json, const Value& /*was*/, const Value& now) {
    const bool perspective = now.projection == Projection::Perspective;
    const char* type = perspective ? "perspective" : "orthographic";
    json["type"] = type;
    json.erase(perspective ? "orthographic" : "perspective");
    Json& lens = json[type];
    const double near = std::max(now.near_depth, perspective ? tiny : 0);
    if (perspective) {
      set_number(lens, "yfov", std::max(now.fov_radians, tiny));
      set_if_positive(lens, "aspectRatio", now.aspect);
    } else {
      set_number(lens, "xmag", now.half_width == 0 ? tiny : now.half_width);
      set_number(lens, "ymag", now.half_height == 0 ? tiny : now.half_height);
    }
    set_number(lens, "znear", near);
    // An orthographic camera must have a far plane.
    const double no_limit = perspective ? 0 : near + 1000;
    set_if_positive(lens, "zfar", now.far_depth > near ? now.far_depth : no_limit);
  }
};

/// Gives the copy of a light or a camera the animation pointers of its original.
class PointerCopier {
 public:
  PointerCopier(Json& root, Table table) {
    for (Json& animation : root.items("animations")) {
      for (const Json& channel : animation.items("channels")) {
        const std::optional<ChannelTarget> target = target_of(channel);
        if (!target || target->table != table) continue;
        channels_.emplace(target->index, std::pair(&animation, channel));
      }
    }
  }

  void copy(std::size_t original, std::size_t copy, bool same_kind) {
    for (auto [at, end] = channels_.equal_range(original); at != end; ++at) {
      auto [animation, channel] = at->second;
      const std::string_view property = target_of(channel)->property;
      if (!same_kind && property != "/color" && property != "/intensity") continue;
      retarget(channel, copy);
      (*animation)["channels"].append(std::move(channel));
    }
  }

 private:
  std::multimap<std::size_t, std::pair<Json*, Json>> channels_;
};

/// Each entity has its own value, whereas nodes may share one item of the file's table. An edited
/// item is patched in place when one node uses it, and copied otherwise.
template <class Kind>
void write_table(Draft& draft, const Scene& scene, const ExtraNodes& extra) {
  using Value = typename Kind::Value;
  const std::vector<Value>& loaded = draft.*Kind::loaded;
  const std::span<Json> nodes = draft.json.items("nodes");
  const auto item_of = [&](const Json& node) {
    const Json* reference = Kind::reference(node);
    return reference ? to_size(*reference) : loaded.size();
  };
  std::vector<std::size_t> users(loaded.size());
  for (const Json& node : nodes) {
    if (const std::size_t item = item_of(node); item < loaded.size()) ++users[item];
  }
  PointerCopier pointers(draft.json, Kind::items);

  const auto write = [&](Json& node, const Value* now) {
    const std::size_t item = item_of(node);
    const Value* was = item < loaded.size() ? &loaded[item] : nullptr;
    if (!now && was) Kind::detach(node);
    if (!now || (was && *was == *now)) return;
    Json& table = Kind::table(draft);
    std::size_t target = item;
    // An animation may point at a property that only the old kind has.
    if (!was || users[item] > 1 || !Kind::same_kind(*was, *now)) {
      target = table.append(was ? table.items()[item] : Json());
      if (was) pointers.copy(item, target, Kind::same_kind(*was, *now));
    }
    Kind::patch(table.items()[target], was ? *was : Value(), *now);
    Kind::attach(draft, node, target);
  };
  for (const EntityId entity : scene.entities()) {
    write(nodes[number_of(scene, entity)], scene.get<Value>(entity));
  }
  for (const auto& [node, kept] : extra.kept) {
    const Scene& values = *kept;
    const EntityId entity = values.find(static_cast<NodeNumber>(node));
    write(nodes[extra.originals.at(node)], values.get<Value>(entity));
  }
}

}  // namespace

void write_lights_and_cameras(Draft& draft, const Scene& scene, const ExtraNodes& extra) {
  write_table<Lights>(draft, scene, extra);
  write_table<Cameras>(draft, scene, extra);
}

}  // namespace zui::gltf::detail
