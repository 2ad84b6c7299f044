#include "rigging.hpp"

#include <algorithm>
#include <cmath>

#include <zui/editor_session/detail/origin.hpp>

#include "entities.hpp"
#include "format/fields.hpp"
#include "import.hpp"

namespace zui::gltf::detail {

Model model_of(const Source& source, const Scene& scene, EntityId entity) {
  const auto* origin = scene.get<OriginComponent>(entity);
  if (const Import* import = import_of(origin)) {
    return {import, static_cast<std::size_t>(origin->node)};
  }
  return {.node = original_of(source, scene, entity)};
}

std::size_t FloatAccessors::add(std::vector<float> numbers, std::size_t width, bool are_times) {
  if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
    refuse("an animated or skinned object is too large or too far away for glTF's numbers");
  }
  const auto [entry, is_new] = added_.try_emplace({width, are_times, std::move(numbers)});
  if (!is_new) return entry->second;
  const std::span<const float> kept = std::get<2>(entry->first);
  Json accessor;
  accessor["bufferView"] =
      draft_.add_view({reinterpret_cast<const char*>(kept.data()), kept.size_bytes()});
  constexpr int float_component = 5126;
  accessor["componentType"] = float_component;
  accessor["count"] = kept.size() / width;
  accessor["type"] = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
  if (are_times) {
    accessor["min"] = from_floats(kept.first(1));
    accessor["max"] = from_floats(kept.last(1));
  }
  return entry->second = draft_.json["accessors"].append(std::move(accessor));
}

ExtraNodes write_rigging(Draft& draft, const Scene& scene, AssetWriter& assets) {
  ExtraNodes extra;
  keep_other_scenes(draft, scene, assets, extra);
  write_skins(draft, scene, assets, extra);
  write_animations(draft, scene, assets, extra);
  return extra;
}

}  // namespace zui::gltf::detail
