#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/scene.hpp>

#include "accessors.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// What a channel calls each Track::Property.
constexpr std::array<std::string_view, 4> track_paths{"translation", "rotation", "scale",
                                                      "weights"};
std::optional<Track::Property> property_at(std::string_view path);

/// Gives the scene's entities their animations, skins and animated morph targets. One that cannot
/// be read is left out, with a warning.
void read_rigging(const Source& source, Scene& scene, Accessors& accessors, Job& job);

}  // namespace zui::gltf::detail
