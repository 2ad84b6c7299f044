#include "collect.hpp"

#include <algorithm>
#include <map>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "packed_nodes.hpp"

namespace zui::gltf::detail {
namespace {

/// Where each item goes once those that are not `kept` are removed. For those it is no_node.
std::vector<std::size_t> places_of(const std::vector<bool>& kept) {
  std::vector<std::size_t> places;
  places.reserve(kept.size());
  std::size_t next = 0;
  for (const bool keep : kept) places.push_back(keep ? next++ : no_node);
  return places;
}

bool all_set(const std::vector<bool>& flags) {
  return std::find(flags.begin(), flags.end(), false) == flags.end();
}

template <class T>
std::vector<T> take_kept(std::span<T> items, const std::vector<bool>& kept) {
  std::vector<T> rest;
  rest.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (kept[i]) rest.push_back(std::move(items[i]));
  }
  return rest;
}

void keep_items(Json& holder, std::string_view key, const std::vector<bool>& kept) {
  if (!all_set(kept)) set_list(holder, key, take_kept(holder.items(key), kept));
}

std::vector<bool> samplers_in_use(const Json& animation) {
  std::vector<bool> used(animation.items("samplers").size());
  for (const Json& channel : animation.items("channels")) {
    const std::size_t sampler = index_in(channel.find("sampler"));
    if (sampler < used.size()) used[sampler] = true;
  }
  return used;
}

std::size_t morph_targets_of(const Json& root, std::size_t mesh) {
  const std::span<const Json> meshes = root.items("meshes");
  if (mesh >= meshes.size() || meshes[mesh].items("primitives").empty()) return 0;
  return meshes[mesh].items("primitives")[0].items("targets").size();
}

class Collector {
 public:
  Collector(Draft& draft, const Opening& opening, Collect scope, Reach::DeferredMesh deferred_mesh)
      : draft_(draft),
        source_(draft.source),
        opening_(opening),
        reach_(draft.json, deferred_mesh, draft.deleted_nodes) {
    reach_items(scope);
  }

  const std::vector<bool>& live_meshes() const { return reach_.marks()[Table::Meshes]; }

  void run(Collect scope) {
    prune_animations();
    reach_.add_animations();
    live_ = reach_.marks();
    trim_buffers(draft_, live_, scope);
    forget_lost_rigs();
    remove_items();
    write_placeholders(draft_, placeholders_, animation_placeholders_);
    prune_extension_lists();
  }

 private:
  void reach_items(Collect scope) {
    reach_.add_scenes();
    for (const Table table : all_tables) {
      const bool all_stay = scope == Collect::Nodes && table > Table::Skins;
      const std::vector<bool>& spared = opening_.spared[table];
      for (std::size_t i = 0; i < reach_.marks()[table].size(); ++i) {
        const bool is_entity = table == Table::Nodes && (i >= spared.size() || source_.shown[i]);
        if (all_stay || is_entity || (i < spared.size() && spared[i])) reach_.add(table, i);
      }
    }
    // A joint outside every scene is still placed by its ancestors.
    std::vector<bool> climbed(source_.parents.size());
    for (std::size_t start = 0; start < climbed.size(); ++start) {
      if (source_.shown[start] || !reach_.marks()[Table::Nodes][start]) continue;
      for (std::size_t node = start; node != no_node && !climbed[node];) {
        climbed[node] = true;
        reach_.add(Table::Nodes, node);
        node = source_.parents[node];
      }
    }
  }

  /// Whether it moves the morph weights of a node whose new mesh has other targets.
  bool lost_its_targets(const Json& channel) {
    const std::optional<ChannelTarget> target = target_of(channel);
    if (!target || !target->property.starts_with("/weights") || target->table != Table::Nodes)
      return false;
    if (target->index >= source_.parents.size()) return false;
    const Json& node = draft_.json.items("nodes")[target->index];
    if (node.as<Json::Deferred>()) return false;
    const auto [loaded, is_new] = loaded_meshes_.try_emplace(target->index);
    if (is_new) loaded->second = index_in(loaded_node(source_, target->index).find("mesh"));
    return morph_targets_of(draft_.json, index_in(node.find("mesh"))) !=
           morph_targets_of(source_.json, loaded->second);
  }

  /// False if nothing of it is left. `loaded` is what it was on opening.
  bool prune(Json& animation, const Json* loaded) {
    std::vector<bool> channels;
    for (const Json& channel : animation.items("channels")) {
      channels.push_back(reach_.has_target(channel) && !lost_its_targets(channel));
    }
    keep_items(animation, "channels", channels);
    const bool spares = loaded && !draft_.remove_unused;
    if (animation.items("channels").empty() && !(spares && loaded->items("channels").empty())) {
      return false;
    }
    std::vector<bool> samplers = samplers_in_use(animation);
    const std::vector<bool> were_used = spares ? samplers_in_use(*loaded) : std::vector<bool>();
    for (std::size_t i = 0; i < std::min(samplers.size(), were_used.size()); ++i) {
      if (were_used[i]) continue;
      samplers[i] = true;
      reach_.add_keys(animation.items("samplers")[i]);
    }
    const std::vector<std::size_t> places = places_of(samplers);
    for (Json& channel : animation.items("channels")) {
      const std::size_t sampler = index_in(channel.find("sampler"));
      if (sampler < places.size() && places[sampler] != sampler)
        channel["sampler"] = places[sampler];
    }
    keep_items(animation, "samplers", samplers);
    return true;
  }

  void prune_animations() {
    const std::span<const Json> loaded = source_.json.items("animations");
    std::vector<bool> kept;
    for (Json& animation : draft_.json.items("animations")) {
      const std::size_t index = kept.size();
      kept.push_back(prune(animation, index < loaded.size() ? &loaded[index] : nullptr));
      if (kept.back() || !draft_.keep_indices || index >= loaded.size()) continue;
      kept.back() = true;
      animation = Json::Object();
      animation_placeholders_.push_back(index);
    }
    keep_items(draft_.json, "animations", kept);
  }

  /// These two are the only references that an item can outlive.
  void forget_lost_rigs() {
    const auto forget = [&](Table owner, std::string_view key, Table table) {
      if (all_set(live_[table])) return;
      for (Json& item : items_of(draft_.json, owner)) {
        const std::size_t index = index_in(item.find(key));
        if (index < live_[table].size() && !live_[table][index]) item.erase(key);
      }
    };
    forget(Table::Nodes, "skin", Table::Skins);
    forget(Table::Skins, "skeleton", Table::Nodes);
  }

  void remove_items() {
    ByTable<std::vector<std::size_t>> places;
    bool any_removed = false;
    for (const Table table : all_tables) {
      std::vector<bool> kept = live_[table];
      const std::size_t fixed = draft_.keep_indices ? opening_.spared[table].size() : 0;
      for (std::size_t i = 0; i < fixed; ++i) {
        if (!kept[i]) placeholders_[table].push_back(i);
        kept[i] = true;
      }
      if (all_set(kept)) continue;
      any_removed = true;
      places[table] = places_of(kept);
      set_items(draft_.json, table, take_kept(items_of(draft_.json, table), kept));
      if (table == Table::Buffers) draft_.buffers = take_kept(std::span(draft_.buffers), kept);
      if (table == Table::Images) draft_.images = take_kept(std::span(draft_.images), kept);
    }
    if (any_removed) renumber(places);
    draft_.mesh_places = std::move(places[Table::Meshes]);
  }

  /// A table that has not changed has no `places`.
  void renumber(const ByTable<std::vector<std::size_t>>& places) {
    const auto place_of = [&](Table table, std::size_t index) {
      const bool moved = index < places[table].size() && places[table][index] != no_node;
      return moved ? places[table][index] : index;
    };
    const auto mend = [&](const Reference& to) {
      const std::size_t place = place_of(to.table, to.index);
      if (!to.guessed && place != to.index) *to.value = place;
    };
    for_each_root_reference(draft_.json, mend);
    for (const Table table : all_tables) {
      for (Json& item : items_of(draft_.json, table)) for_each_reference(table, item, mend);
    }
    for (Json& animation : draft_.json.items("animations")) {
      for_each_extension_reference(animation, mend);
      for (Json& sampler : animation.items("samplers")) {
        for (const char* key : {"input", "output"}) {
          mend({Table::Accessors, index_in(sampler.find(key)), sampler.find(key), false});
        }
      }
      for (Json& channel : animation.items("channels")) {
        const std::optional<ChannelTarget> target = target_of(channel);
        if (!target) continue;
        const std::size_t place = place_of(target->table, target->index);
        if (place != target->index) retarget(channel, place);
      }
    }
  }

  void prune_extension_lists() {
    if (!draft_.json.find("extensionsUsed")) return;
    const std::set<std::string> in_use = extensions_in_use(draft_.json);
    const std::span<const Json> declared = source_.json.items("extensionsUsed");
    const auto stays = [&](const Json& item) {
      const auto* name = item.as<std::string>();
      if (!name || in_use.contains(*name)) return true;
      if (opening_.extensions.contains(*name)) return false;
      // An unknown extension may take effect by its name alone.
      if (support_for(*name) == Support::Unknown) return true;
      return !draft_.remove_unused && std::ranges::count(declared, item) > 0;
    };
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
      std::vector<bool> kept;
      for (const Json& item : draft_.json.items(list)) kept.push_back(stays(item));
      keep_items(draft_.json, list, kept);
    }
  }

  Draft& draft_;
  const Source& source_;
  const Opening& opening_;
  Reach reach_;
  Marks live_;
  std::map<std::size_t, std::size_t> loaded_meshes_;
  ByTable<std::vector<std::size_t>> placeholders_;
  std::vector<std::size_t> animation_placeholders_;
};

}  // namespace

void collect(Draft& draft, const Opening& opening, Collect scope,
             Reach::DeferredMesh deferred_mesh) {
  draft.close_new_data();
  std::optional<Collector> collector(std::in_place, draft, opening, scope, deferred_mesh);
  if (scope == Collect::Everything && split_shared_vertices(draft, collector->live_meshes())) {
    collector.emplace(draft, opening, scope, deferred_mesh);
  }
  collector->run(scope);
}

}  // namespace zui::gltf::detail
