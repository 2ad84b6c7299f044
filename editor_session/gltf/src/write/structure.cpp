#include <algorithm>
#include <unordered_set>

#include "entities.hpp"
#include "format/fields.hpp"
#include "rigging.hpp"

namespace zui::gltf::detail {
namespace {

using Nodes = std::vector<std::size_t>;

Nodes read_list(const Json& holder, std::string_view key) {
  Nodes nodes;
  nodes.reserve(holder.items(key).size());
  for (const Json& item : holder.items(key)) nodes.push_back(to_size(item));
  return nodes;
}

void patch_list(Json& holder, std::string_view key, const Nodes& nodes) {
  if (std::ranges::equal(holder.items(key), nodes, {}, to_size)) return;
  // The old list goes first, since it may be of a million roots.
  holder[key] = Json();
  set_list(holder, key, {nodes.begin(), nodes.end()});
}

/// The different nodes reached by climbing from each of `starts` to a root, or to `stop`.
Nodes tops_of(const Nodes& starts, const Nodes& parents, std::size_t stop = no_node) {
  Nodes tops;
  std::unordered_set<std::size_t> seen;
  for (std::size_t node : starts) {
    while (seen.insert(node).second) {
      if (node == stop || parents[node] == no_node) {
        tops.push_back(node);
      } else {
        node = parents[node];
      }
    }
  }
  return tops;
}

/// The file's hierarchy after the edits, by node number.
class Structure {
 public:
  Structure(Draft& draft, const Scene& scene, const ExtraNodes& extra)
      : draft_(draft), source_(draft.source), extra_(extra), parents_(source_.parents) {
    const std::size_t count = draft.json.items("nodes").size();
    parents_.resize(count, no_node);
    children_.resize(count);
    gone_.resize(count, true);
    for (std::size_t node = 0; node < source_.parents.size(); ++node) {
      gone_[node] = source_.shown[node];
      if (source_.shown[node]) {
        parents_[node] = no_node;
      } else {
        children_[node] = read_list(json_of(node), "children");
      }
    }
    for (const EntityId entity : scene.entities()) {
      const EntityId parent = scene.parent(entity);
      attach(number_of(scene, entity), parent ? number_of(scene, parent) : no_node);
    }
  }

  void write() {
    add_extra_nodes();
    mend_skins();
    const std::span<Json> nodes = draft_.json.items("nodes");
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      patch_list(nodes[node], "children", children_[node]);
    }
    write_scenes();
    draft_.deleted_nodes = std::move(gone_);
  }

 private:
  Json& json_of(std::size_t node) { return draft_.json.items("nodes")[node]; }

  void attach(std::size_t node, std::size_t parent) {
    gone_[node] = false;
    parents_[node] = parent;
    (parent == no_node ? roots_ : children_[parent]).push_back(node);
  }

  void add_extra_nodes() {
    for (const auto& [node, parent] : extra_.joints) attach(node, parent);
    for (const auto& [loaded, original] : extra_.originals) {
      gone_[original] = false;
      originals_.insert(original);
      for (const std::size_t child : read_list(json_of(original), "children")) {
        attach(child, original);
      }
    }
  }

  /// Those that only deleted nodes use are on their way out.
  void mend_skins() {
    const std::span<Json> skins = draft_.json.items("skins");
    std::vector<std::optional<bool>> in_use(skins.size());
    for (std::size_t node = 0; node < gone_.size() && !skins.empty(); ++node) {
      if (const Json* skin = optional_member(json_of(node), "skin")) {
        in_use[to_size(*skin)] = in_use[to_size(*skin)].value_or(false) || !gone_[node];
      }
    }
    for (std::size_t skin = 0; skin < skins.size(); ++skin) {
      if (in_use[skin].value_or(true)) mend_skin(skins[skin]);
    }
  }

  /// A skin's joints must share a root, and its "skeleton" must be above them all.
  void mend_skin(Json& skin) {
    const Nodes joints = read_list(skin, "joints");
    const auto is_elsewhere = [&](std::size_t n) { return gone_[n] || originals_.contains(n); };
    if (std::ranges::any_of(joints, is_elsewhere)) return;
    const bool is_new =
        std::ranges::any_of(joints, [&](std::size_t n) { return n >= source_.parents.size(); });
    if (const Json* skeleton = optional_member(skin, "skeleton")) {
      const Nodes top{to_size(*skeleton)};
      const bool was_sound = is_new || tops_of(joints, source_.parents, top[0]) == top;
      if (was_sound && tops_of(joints, parents_, top[0]) != top) skin.erase("skeleton");
    }
    const Nodes tops = tops_of(joints, parents_);
    if (tops.size() > 1 && (is_new || tops_of(joints, source_.parents).size() == 1))
      add_common_root(tops);
  }

  void add_common_root(const Nodes& tops) {
    Json json;
    json["name"] = "Skeleton";
    const std::size_t root = draft_.json["nodes"].append(std::move(json));
    parents_.push_back(no_node);
    children_.push_back(tops);
    gone_.push_back(false);
    for (const std::size_t top : tops) parents_[top] = root;
    if (std::erase_if(roots_, [&](std::size_t node) { return parents_[node] == root; }) == 0)
      return;
    roots_.push_back(root);
    draft_.warnings.emplace_back(
        "A skin's joints must share a root, so the file has them under a new node, \"Skeleton\"");
  }

  void write_scenes() {
    if (!source_.shown_scene) return add_scene_if_needed();
    const std::span<Json> scenes = draft_.json.items("scenes");
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      if (i == *source_.shown_scene && roots_ != source_.roots) {
        patch_list(scenes[i], "nodes", roots_);
        continue;
      }
      Nodes roots = read_list(scenes[i], "nodes");
      for (std::size_t& root : roots) {
        const auto original = extra_.originals.find(root);
        if (i != *source_.shown_scene && original != extra_.originals.end())
          root = original->second;
      }
      // Only a file whose scene lists a node that is no root can have any of these.
      std::erase_if(roots, [&](std::size_t node) { return gone_[node]; });
      patch_list(scenes[i], "nodes", roots);
    }
  }

  /// With no scene, every root shows, in the order of its index.
  void add_scene_if_needed() {
    const auto loaded_end = gone_.begin() + static_cast<std::ptrdiff_t>(source_.parents.size());
    const bool hides_nodes =
        draft_.keep_indices && std::find(gone_.begin(), loaded_end, true) != loaded_end;
    const bool starts_file = source_.parents.empty() && !roots_.empty();
    if (!hides_nodes && !starts_file && std::ranges::is_sorted(roots_)) return;
    Json scene{Json::Object()};
    patch_list(scene, "nodes", roots_);
    const std::size_t index = draft_.json["scenes"].append(std::move(scene));
    draft_.json["scene"] = index;
  }

  Draft& draft_;
  const Source& source_;
  const ExtraNodes& extra_;
  /// The nodes that keep trees for the other scenes.
  std::unordered_set<std::size_t> originals_;
  Nodes parents_;
  std::vector<Nodes> children_;
  Nodes roots_;
  /// Deleted, or a number that no entity has.
  std::vector<bool> gone_;
};

}  // namespace

void write_structure(Draft& draft, const Scene& scene, const ExtraNodes& extra) {
  Structure(draft, scene, extra).write();
}

}  // namespace zui::gltf::detail
