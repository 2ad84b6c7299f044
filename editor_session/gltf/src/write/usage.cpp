#include "usage.hpp"

#include <algorithm>

#include "format/extensions.hpp"
#include "packed_nodes.hpp"

namespace zui::gltf::detail {
namespace {

/// Whether glTF allows this attribute only with KHR_mesh_quantization.
bool is_quantized(std::string_view name, const Json& accessor, bool in_target) {
  const std::size_t type = index_in(accessor.find("componentType"));
  if (type == 5126) return false;
  if (!name.starts_with("TEXCOORD_")) {
    return name == "POSITION" || name == "NORMAL" || name == "TANGENT";
  }
  const Json* normalized = accessor.find("normalized");
  return in_target || (type != 5121 && type != 5123) || !normalized || *normalized != Json(true);
}

bool has_quantized_mesh(const Json& root) {
  const std::span<const Json> accessors = root.items("accessors");
  const auto any_in = [&](const Json& attributes, bool in_target) {
    return std::ranges::any_of(attributes.members(), [&](const JsonMember& attribute) {
      const std::size_t index = index_in(&attribute.value);
      return index < accessors.size() && is_quantized(attribute.key, accessors[index], in_target);
    });
  };
  for (const Json& mesh : root.items("meshes")) {
    for (const Json& primitive : mesh.items("primitives")) {
      const Json* attributes = primitive.find("attributes");
      if (attributes && any_in(*attributes, false)) return true;
      for (const Json& target : primitive.items("targets")) {
        if (any_in(target, true)) return true;
      }
    }
  }
  return false;
}

// Recursion is bounded by the limit on JSON depth.
void gather_indices(const Json& json, std::set<std::size_t>& indices) {
  indices.insert(index_in(&json));
  for (const Json& item : json.items()) gather_indices(item, indices);
  for (const JsonMember& member : json.members()) gather_indices(member.value, indices);
}

void spare_only_what_extensions_may_name(const Json& root, Marks& spared) {
  std::set<std::size_t> named;
  for_each_extension(root, [&](const JsonMember& extension) {
    if (support_for(extension.key) == Support::Unknown) gather_indices(extension.value, named);
  });
  for (std::vector<bool>& flags : spared.values) {
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = flags[i] && named.contains(i);
  }
}

}  // namespace

Reach::Reach(Json& root, DeferredMesh deferred_mesh, std::vector<bool> deleted)
    : root_(root), deferred_mesh_(deferred_mesh), deleted_(std::move(deleted)) {
  for (const Table table : all_tables) {
    tables_[table] = items_of(root, table);
    marks_[table].resize(tables_[table].size());
  }
  deleted_.resize(tables_[Table::Nodes].size());
}

void Reach::note(Table table, std::size_t index) {
  if (index >= tables_[table].size() || marks_[table][index]) return;
  const auto is_deleted = [&](std::size_t node) {
    return node < deleted_.size() && deleted_[node];
  };
  if (table == Table::Nodes && is_deleted(index)) return;
  if (table == Table::Skins &&
      std::ranges::any_of(tables_[table][index].items("joints"),
                          [&](const Json& joint) { return is_deleted(index_in(&joint)); })) {
    return;
  }
  marks_[table][index] = true;
  waiting_.emplace_back(table, index);
}

void Reach::add(Table table, std::size_t index) {
  note(table, index);
  while (!waiting_.empty()) {
    const auto [owner, number] = waiting_.back();
    waiting_.pop_back();
    Json& item = tables_[owner][number];
    if (const auto* deferred = item.as<Json::Deferred>()) {
      note(Table::Meshes, static_cast<std::size_t>(deferred_mesh_(deferred->number)));
    } else {
      for_each_reference(owner, item, [&](const Reference& to) { note(to.table, to.index); });
    }
  }
}

void Reach::add_scenes() {
  for_each_root_reference(root_, [&](const Reference& to) { add(to.table, to.index); });
}

void Reach::add_extensions(Json& json) {
  for_each_extension_reference(json, [&](const Reference& to) { add(to.table, to.index); });
}

void Reach::add_keys(Json& sampler) {
  for (const char* key : {"input", "output"}) add(Table::Accessors, index_in(sampler.find(key)));
}

void Reach::add_animations() {
  for (Json& animation : root_.items("animations")) {
    const std::span<Json> samplers = animation.items("samplers");
    bool plays = false;
    for (const Json& channel : animation.items("channels")) {
      if (!has_target(channel)) continue;
      plays = true;
      const std::size_t sampler = index_in(channel.find("sampler"));
      if (sampler < samplers.size()) add_keys(samplers[sampler]);
    }
    if (plays) add_extensions(animation);
  }
}

bool Reach::has_target(const Json& channel) const {
  const std::optional<ChannelTarget> target = target_of(channel);
  return !target || target->index >= marks_[target->table].size() ||
         marks_[target->table][target->index];
}

std::set<std::string> extensions_in_use(const Json& root) {
  std::set<std::string> names;
  for_each_extension(root, [&](const JsonMember& extension) { names.insert(extension.key); });
  if (has_quantized_mesh(root)) names.emplace(quantization_extension);
  return names;
}

Opening opening_of(const Source& source, Json& json, bool remove_unused) {
  const auto loaded_mesh = [&](std::size_t node) { return source.node_meshes[node]; };
  Reach reach(json, loaded_mesh);
  reach.add_scenes();
  for (std::size_t node = 0; node < source.shown.size(); ++node) {
    if (source.shown[node]) reach.add(Table::Nodes, node);
  }
  reach.add_animations();

  Opening opening{.spared = reach.marks()};
  for (const Table table : all_tables) {
    std::vector<bool>& spared = opening.spared[table];
    spared.flip();
    if (!source.unused || table == Table::Nodes || table == Table::Skins) continue;
    spared.assign(spared.size(), false);
    const auto listed = source.unused->find(pointer_to(table));
    if (listed == source.unused->end()) continue;
    for (const std::size_t index : listed->second) {
      if (index < spared.size()) spared[index] = true;
    }
  }
  if (remove_unused) spare_only_what_extensions_may_name(json, opening.spared);
  if (json.find("extensionsUsed")) opening.extensions = extensions_in_use(json);
  return opening;
}

Unused unused_on_opening(const Source& source, bool remove_unused) {
  Json json = json_to_patch(source);
  const Marks spared = opening_of(source, json, remove_unused).spared;
  Unused unused;
  for (const Table table : all_tables) {
    if (table == Table::Nodes || table == Table::Skins) continue;
    for (std::size_t i = 0; i < spared[table].size(); ++i) {
      if (spared[table][i]) unused[pointer_to(table)].push_back(i);
    }
  }
  return unused;
}

}  // namespace zui::gltf::detail
