#pragma once

#include <optional>
#include <string>

#include <zui/editor_session/scene.hpp>

#include "collect.hpp"

// The steps of a save. place_resources() comes between them.

namespace zui::gltf::detail {

/// Whether "Remove unused data" has been applied to the scene.
bool drops_unused_data(const Scene& scene);
void drop_unused_data(Scene& scene);

/// Writes the scene's edits into a draft that has the json_to_patch() of its source.
void patch(Draft& draft, const Scene& scene, Collect scope);

/// Writes the document. `chunk` is the buffer of a .glb file. `advance` hears what part is done.
void encode(
    os::FileWriter& file, Draft& draft, const Scene& scene, bool binary,
    std::optional<std::string_view> chunk, FunctionRef<void(float)> advance = [](float) {});

}  // namespace zui::gltf::detail
