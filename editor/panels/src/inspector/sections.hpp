#pragma once

// The inspector's parts. Each lies in a box that is keyed by the selection, so its state is about
// one selection only.

#include <array>
#include <string_view>

#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/box.hpp>

namespace zui::detail {

/// Each shows nothing unless the active entity has that component.
void transform_section(Ui& ui, EditorSession& session);
void mesh_section(Ui& ui, EditorSession& session);
void material_section(Ui& ui, EditorSession& session);
void light_section(Ui& ui, EditorSession& session);
void camera_section(Ui& ui, EditorSession& session);

/// The "Visible" row, for all the selected entities.
void visible_property(Ui& ui, EditorSession& session);

void grid_section(Ui& ui, EditorSession& session);

/// A section under a line, as wide as the panel. With a `reset` name it has a button for that at
/// the end of its heading, and returns whether it was clicked.
bool panel_section(Ui& ui, std::string_view title, std::string_view reset,
                   FunctionRef<void()> body);

/// Within a panel_section(): whether it is too narrow for three numbers side by side.
bool narrow_section(Ui& ui);

inline std::array<double, 3> to_array(const glm::dvec3& v) { return {v.x, v.y, v.z}; }

}  // namespace zui::detail
