#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include <zui/gltf/gltf.hpp>

#include "collect.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "read/accessors.hpp"

namespace zui::gltf::detail {
namespace {

using Primitives = std::vector<Json*>;

/// The values that name its vertices' accessors.
std::vector<Json*> vertex_references(Json& primitive) {
  std::vector<Json*> references;
  for (JsonMember& member : primitive["attributes"].members()) references.push_back(&member.value);
  for (Json& target : primitive.items("targets")) {
    for (JsonMember& member : target.members()) references.push_back(&member.value);
  }
  return references;
}

/// Other extensions may count on the order of the vertices.
bool can_renumber(const Json& primitive) {
  const Json* extensions = primitive.find("extensions");
  return index_in(primitive.find("indices")) != no_node &&
         (!extensions || std::ranges::all_of(extensions->members(), [](const JsonMember& member) {
           return member.key == variants_extension;
         }));
}

/// The primitives that stay and that share their positions with others that do not, by their
/// vertices' accessors.
std::map<std::vector<std::size_t>, Primitives> find_heirs(Draft& draft,
                                                          const std::vector<bool>& live) {
  const std::span<Json> meshes = draft.json.items("meshes");
  const auto shape_of = [](const Json& primitive) {
    return std::pair(positions_of(primitive), index_in(primitive.find("indices")));
  };
  std::set<std::pair<std::size_t, std::size_t>> lost;
  for (const bool stays : {false, true}) {
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
      if (live[mesh] != stays) continue;
      for (const Json& primitive : meshes[mesh].items("primitives")) {
        if (stays) {
          lost.erase(shape_of(primitive));
        } else {
          lost.insert(shape_of(primitive));
        }
      }
    }
  }
  std::set<std::size_t> shared = draft.shared_positions;
  for (const auto& shape : lost) shared.insert(shape.first);
  shared.erase(no_node);

  std::map<std::vector<std::size_t>, Primitives> heirs;
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    for (Json& primitive : live[mesh] ? meshes[mesh].items("primitives") : std::span<Json>()) {
      if (!shared.contains(positions_of(primitive)) || !can_renumber(primitive)) continue;
      std::vector<std::size_t> key;
      for (const Json* reference : vertex_references(primitive)) key.push_back(index_in(reference));
      heirs[key].push_back(&primitive);
    }
  }
  return heirs;
}

void patch_bounds(Json& accessor, Elements elements) {
  if (!accessor.find("min") && !accessor.find("max")) return;
  elements.normalized = false;
  glm::vec4 least = elements.vector(0);
  glm::vec4 most = least;
  for (std::size_t i = 1; i < elements.count; ++i) {
    least = glm::min(least, elements.vector(i));
    most = glm::max(most, elements.vector(i));
  }
  for (const auto& [key, corner] : {std::pair("min", least), std::pair("max", most)}) {
    Json::Array numbers;
    for (int i = 0; i < elements.width; ++i) {
      const float number = std::isfinite(corner[i]) ? corner[i] : 0;
      numbers.push_back(elements.component == Component::Float
                            ? from_float(number)
                            : Json(static_cast<std::int64_t>(number)));
    }
    accessor[key] = std::move(numbers);
  }
}

Source data_of(const Draft& draft) {
  Source data{.buffers = draft.buffers};
  for (const char* table : {"bufferViews", "accessors"}) {
    if (const Json* items = draft.json.find(table)) data.json[table] = *items;
  }
  for (const Json& buffer : draft.json.items("buffers")) {
    Json length;
    length["byteLength"] = size_at(buffer, "byteLength");
    data.json["buffers"].append(std::move(length));
  }
  return data;
}

class VertexSplitter {
 public:
  explicit VertexSplitter(Draft& draft) : draft_(draft), data_(data_of(draft)) {}

  void split(const Primitives& primitives) {
    const std::vector<Json*> references = vertex_references(*primitives[0]);
    const std::size_t count = accessors_.layout(Json(positions_of(*primitives[0]))).count;
    std::vector<bool> used(count);
    for (const Json* primitive : primitives) {
      const Elements& indices = accessors_.elements(*primitive->find("indices"));
      if (indices.count == 0 || !indices.holds_indices()) return;
      for (std::size_t i = 0; i < indices.count; ++i) {
        if (indices.index(i) >= count) return;
        used[indices.index(i)] = true;
      }
    }
    std::vector<std::uint32_t> kept;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      if (used[vertex]) kept.push_back(vertex);
    }
    const auto fits = [&](const Json* reference) {
      const Elements& elements = accessors_.elements(*reference);
      return elements.count == count && elements.width <= 4 && may_copy(*reference);
    };
    const auto has_indices = [&](Json* primitive) { return may_copy((*primitive)["indices"]); };
    if (kept.size() == count || !std::ranges::all_of(references, fits) ||
        !std::ranges::all_of(primitives, has_indices)) {
      return;
    }

    std::map<std::size_t, std::size_t> copies;
    const auto replace = [&](Json& reference, auto copy) {
      const auto [entry, is_new] = copies.try_emplace(to_size(reference));
      if (is_new) entry->second = (this->*copy)(reference, kept);
      reference = entry->second;
    };
    for (Json* primitive : primitives) {
      for (Json* reference : vertex_references(*primitive)) {
        replace(*reference, &VertexSplitter::copy_vertices);
      }
      replace((*primitive)["indices"], &VertexSplitter::copy_indices);
    }
  }

  /// The new bytes go where the old ones were: in a file, the chunk or the document.
  bool finish() {
    if (draft_.new_buffer == no_node) return false;
    draft_.buffers[draft_.new_buffer].origin = origin_;
    draft_.close_new_data();
    return true;
  }

 private:
  bool may_copy(const Json& reference) {
    bool may = true;
    for_each_reference(Table::Accessors, data_.json.items("accessors")[to_size(reference)],
                       [&](const Reference& to) {
                         if (to.table != Table::Views || to.guessed) return;
                         const Json& view = data_.json.items("bufferViews")[to.index];
                         const Json* stream = meshopt_of(view);
                         const Resource& buffer =
                             data_.buffers[size_at(stream ? *stream : view, "buffer")];
                         may = draft_.may_copy(buffer) && may;
                         if (buffer.origin != Resource::Origin::None) origin_ = buffer.origin;
                       });
    return may;
  }

  std::size_t add(const Json& reference, std::string_view bytes, Elements elements, int target) {
    Json accessor = data_.json.items("accessors")[to_size(reference)];
    accessor.erase("byteOffset");
    accessor.erase("sparse");
    accessor["bufferView"] = draft_.add_view(bytes, target);
    accessor["count"] = elements.count;
    elements.data = bytes.data();
    patch_bounds(accessor, std::move(elements));
    return draft_.json["accessors"].append(std::move(accessor));
  }

  std::size_t copy_vertices(const Json& reference, const std::vector<std::uint32_t>& kept) {
    const Elements& from = accessors_.elements(reference);
    Elements to = accessors_.layout(reference);
    const std::size_t size = std::exchange(to.stride, (to.stride + 3) / 4 * 4);
    to.count = kept.size();
    std::string bytes(to.count * to.stride, '\0');
    for (std::size_t i = 0; i < to.count; ++i) {
      std::memcpy(&bytes[i * to.stride], from.data + kept[i] * from.stride, size);
    }
    const std::size_t accessor = add(reference, bytes, to, 34962);
    draft_.json.items("bufferViews").back()["byteStride"] = to.stride;
    return accessor;
  }

  std::size_t copy_indices(const Json& reference, const std::vector<std::uint32_t>& kept) {
    const Elements& from = accessors_.elements(reference);
    const Elements to = accessors_.layout(reference);
    std::string bytes(to.count * to.stride, '\0');
    for (std::size_t i = 0; i < to.count; ++i) {
      const auto place = std::ranges::lower_bound(kept, from.index(i)) - kept.begin();
      std::memcpy(&bytes[i * to.stride], &place, to.stride);
    }
    return add(reference, bytes, to, 34963);
  }

  Draft& draft_;
  Source data_;
  Limits limits_;
  Job job_{limits_, nullptr};
  Accessors accessors_{data_, job_};
  Resource::Origin origin_ = Resource::Origin::New;
};

}  // namespace

bool split_shared_vertices(Draft& draft, const std::vector<bool>& live_meshes) {
  const auto heirs = find_heirs(draft, live_meshes);
  if (heirs.empty()) return false;
  VertexSplitter splitter(draft);
  for (const auto& [key, primitives] : heirs) {
    try {
      splitter.split(primitives);
    } catch (const Fault&) {
      // It has an attribute that is not drawn and cannot be read, so it keeps its accessors.
      continue;
    }
  }
  return splitter.finish();
}

}  // namespace zui::gltf::detail
