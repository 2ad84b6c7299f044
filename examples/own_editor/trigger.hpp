#pragma once

// A component of our own, with its inspector section and its look in the viewport.

#include <array>
#include <charconv>
#include <string>

#include <zui/editor_panels/gesture.hpp>
#include <zui/editor_panels/panels.hpp>
#include <zui/gizmo/debug_draw.hpp>
#include <zui/zui.hpp>

/// A sphere round an entity, in which a game would set something off.
struct Trigger {
  double radius = 1.5;
};

/// With these it is duplicated, restored by undo, and saved in the node's `extras`.
inline zui::ComponentHooks<Trigger> trigger_hooks() {
  return {.name = "example.trigger",
          .to_text =
              [](const Trigger& trigger) {
                std::array<char, 32> text{};
                return std::string(text.data(),
                                   std::to_chars(text.data(), &text.back(), trigger.radius).ptr);
              },
          .from_text =
              [](std::string_view text) {
                return zui::parse_number(text).map([](double radius) { return Trigger{radius}; });
              }};
}

inline void trigger_section(zui::Ui& ui, zui::EditorSession& session) {
  using namespace zui;
  const EntityId entity = session.selection().active();
  inspector_section(ui, "Trigger", [&] {
    const Trigger* found = session.scene().get<Trigger>(entity);
    if (found == nullptr) {
      if (button(ui, "Add trigger"))
        session.apply("Add trigger", set_component({entity}, Trigger{}));
      return;
    }
    Trigger edited = *found;
    // However long the drag or the typing, it is one undo step, and Escape takes it back.
    box(ui, {.width = grow()}, [&] {
      state<Gesture<OperationTransaction>>(ui).follow(
          session, number_field(ui, "Radius", edited.radius, {.min = 0, .unit = Unit::Metres}),
          [&] { return session.begin("Resize trigger"); },
          [&](OperationTransaction& edit) {
            return edit.preview(set_component({entity}, edited));
          });
    });
    if (button(ui, "Remove trigger")) {
      session.apply("Remove trigger", erase_component<Trigger>({entity}));
    }
  });
}

inline zui::gizmo::DebugDraw trigger_shapes(const zui::Scene& scene) {
  zui::gizmo::DebugDraw shapes;
  for (const zui::EntityId entity : scene.with<Trigger>()) {
    shapes.sphere(scene.world(entity)[3], scene.get<Trigger>(entity)->radius,
                  {.color = zui::rgb(0x3DE8D0), .width = 2});
  }
  return shapes;
}
