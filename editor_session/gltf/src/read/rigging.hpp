#pragma once

#include <zui/editor_session/scene.hpp>

#include "accessors.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// Gives the scene's entities their animations, skins and animated morph targets. One that cannot
/// be read is left out, with a warning.
void read_rigging(const Source& source, Scene& scene, Accessors& accessors, Job& job);

}  // namespace zui::gltf::detail
