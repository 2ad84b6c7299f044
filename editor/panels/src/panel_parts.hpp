#pragma once

// What several panels show alike.

#include <string>
#include <string_view>

#include <zui/editor_session/scene.hpp>
#include <zui/ui/box.hpp>

namespace zui::detail {

/// The entity's name, or else its mesh's, or else "Node 7", which is then kept in `scratch`.
std::string_view entity_label(const Scene& scene, EntityId entity, std::string& scratch);

Icon entity_icon(const Scene& scene, EntityId entity);

/// Null for an entity that draws none.
const Mesh* mesh_of(const Scene& scene, EntityId entity);

/// Fills a panel that has nothing to show.
void empty_state(Ui& ui, Icon shown, std::string_view title, std::string_view hint = {});

}  // namespace zui::detail
