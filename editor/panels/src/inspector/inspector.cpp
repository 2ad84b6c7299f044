#include <optional>
#include <string>
#include <utility>

#include <zui/editor_panels/panels.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/shared_nodes.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "inspector/sections.hpp"
#include "panel_parts.hpp"

namespace zui {
namespace {

constexpr float least_wide_section = 272;

struct SectionWidth {
  float value = 0;
};

struct NameEdit {
  std::string text{};
  std::string scratch{};
  bool typing = false;
};

void name_field(Ui& ui, EditorSession& session) {
  const EntityId entity = session.selection().active();
  auto& edit = state<NameEdit>(ui);
  if (!edit.typing) edit.text = session.scene().name(entity);
  const std::string_view placeholder = detail::entity_label(session.scene(), entity, edit.scratch);
  const Response response =
      text_field(ui, "Name", edit.text, {.label = LabelPlace::Hidden, .placeholder = placeholder});
  edit.typing = (edit.typing || response.began) && !response.committed && !response.cancelled;
  if (response.committed) session.rename(entity, edit.text);
  // A focused text field would go on taking Delete and the tools' letters.
  if (response.clicked || response.cancelled) set_focus(ui, Id::None);
}

void title_row(Ui& ui, Icon shown, FunctionRef<void()> body) {
  const float height = ui.theme().row_height + 16;
  row(ui, {.width = grow(), .height = height, .gap = 8, .padding = {12, 0}}, [&] {
    icon(ui, shown);
    body();
  });
}

/// What the entity's place in the file means for an edit of it, if anything.
std::string remark_on(const Scene& scene, EntityId entity) {
  if (is_helper(scene, entity)) {
    return "Holds the shear that its child needs here, and goes when the child does.";
  }
  const std::span<const std::string> scenes = scenes_sharing(scene, entity);
  if (scenes.empty()) return {};
  if (scenes.size() > 1) {
    return "Shared with " + std::to_string(scenes.size()) + " other scenes. Changes show in all.";
  }
  return "Shared with the scene “" + scenes.front() + "”. Changes show in both.";
}

struct CachedNote {
  std::optional<Revision> structure{};
  std::string text{};
};

void remark_row(Ui& ui, const EditorSession& session) {
  auto& remark = state<CachedNote>(ui);
  const Revision structure = session.scene().revisions().structure;
  if (std::exchange(remark.structure, structure) != structure) {
    remark.text = remark_on(session.scene(), session.selection().active());
  }
  if (remark.text.empty()) return;
  box(ui, {.width = grow(), .padding = {12, 0, 12, 10}}, [&] {
    label(ui, remark.text, {.color = ui.theme().muted_text, .overflow = Overflow::Wrap});
  });
}

void entity_sections(Ui& ui, EditorSession& session) {
  const EntityId active = session.selection().active();
  const std::size_t count = session.selection().entities().size();
  title_row(ui, detail::entity_icon(session.scene(), active), [&] {
    if (count == 1) return name_field(ui, session);
    label(ui, std::to_string(count) + " objects", {.font = FontId::Semibold});
  });
  remark_row(ui, session);
  detail::transform_section(ui, session);
  detail::mesh_section(ui, session);
  detail::material_section(ui, session);
  detail::light_section(ui, session);
  detail::camera_section(ui, session);
  if (detail::mesh_of(session.scene(), active)) return;
  detail::panel_section(ui, "Display", {}, [&] { detail::visible_property(ui, session); });
}

}  // namespace

bool detail::narrow_section(Ui& ui) {
  const float width = enclosing_state<SectionWidth>(ui)->value;
  return width > 0 && width < least_wide_section;
}

bool detail::panel_section(Ui& ui, std::string_view title, std::string_view reset,
                           FunctionRef<void()> body) {
  return column(ui, {.key = title, .width = grow()}, [&] {
    state<SectionWidth>(ui).value = box(ui, {.width = grow()}, [&] {
      separator(ui);
      return measured(ui).rect.width;
    });
    box(ui, {.width = grow(), .padding = {8, 4, 8, 8}}, [&] { section(ui, title, {}, body); });
    if (reset.empty()) return false;
    return box(ui, {}, [&] {
      set_floating(ui, {.anchor = {1, 0}, .pivot = {1, 0}, .offset = {-8, 5}});
      return icon_button(ui, Icon::Reset, reset).clicked;
    });
  });
}

void inspector_section(Ui& ui, std::string_view title, FunctionRef<void()> body) {
  detail::panel_section(ui, title, {}, body);
}

void inspector_panel(Ui& ui, EditorSession& session, CallSite site) {
  inspector_panel(ui, session, [] {}, site);
}

void inspector_panel(Ui& ui, EditorSession& session, FunctionRef<void()> sections, CallSite site) {
  const SelectionModel& selection = session.selection();
  const auto all_sections = [&] {
    if (selection.target() == SceneTarget::Entities) {
      entity_sections(ui, session);
      return sections();
    }
    title_row(ui, Icon::Grid, [&] { label(ui, "Grid", {.font = FontId::Semibold}); });
    detail::grid_section(ui, session);
  };
  const auto content = [&] {
    if (selection.target() == SceneTarget::None) {
      return detail::empty_state(ui, Icon::Pointer, "Nothing is selected");
    }
    // Both revisions only grow, so their sum is new for each selection and each scene. New boxes
    // drop what was being typed and cancel what was being dragged.
    column(ui,
           {.key = selection.revision() + session.epoch(),
            .width = grow(),
            .disabled = session.mode() == EditorMode::Play},
           all_sections);
  };
  scroll_area(ui, "Properties", {}, content, site);
}

}  // namespace zui
