// Buttons, links and labels. A widget is a function call, and a button is true when it is clicked.

#include <string>

#include <zui/ui/widgets/display.hpp>

#include "page.hpp"

namespace gallery {

void buttons_page(Ui& ui) {
  struct Data {
    int clicks = 0;
    bool visible = true;
    bool disabled = true;
  };
  auto& data = state<Data>(ui);
  const BoxOptions line{.width = grow(), .flow = Flow::Wrap, .gap = 8};

  example(ui, "Buttons", [&] {
    box(ui, line, [&] {
      if (button(ui, "Save", {.kind = ButtonKind::Primary})) ++data.clicks;
      if (button(ui, "Export", {.tooltip = "Writes a copy"})) ++data.clicks;
      if (button(ui, "Play", {.icon = Icon::Play})) ++data.clicks;
      if (button(ui, "Skip", {.kind = ButtonKind::Flat})) ++data.clicks;
    });
    note(ui, "Clicks: " + std::to_string(data.clicks));
  });
  example(ui, "Icon buttons and links", [&] {
    box(ui, line, [&] {
      if (icon_button(ui, Icon::Add, "Add one")) ++data.clicks;
      if (icon_button(ui, Icon::Remove, "Take one away")) --data.clicks;
      if (icon_button(ui, Icon::Visible, "Visible", {.checked = data.visible})) {
        data.visible = !data.visible;
      }
      separator(ui, Flow::Row);
      if (link(ui, "Start again", {.target = "Sets the count to zero"})) data.clicks = 0;
    });
  });
  example(ui, "A theme for a few widgets", [&] {
    Theme danger = ui.theme();
    danger.accent = rgb(0xC62F3B);
    danger.text_on_accent = rgb(0xFFFFFF);
    row(ui, {.gap = 8}, [&] {
      with_theme(ui, danger, [&] {
        if (button(ui, "Delete", {.kind = ButtonKind::Primary})) data.clicks = 0;
      });
      with_theme(ui, compact_theme(ui.theme()), [&] {
        if (button(ui, "Small")) ++data.clicks;
      });
    });
  });
  example(ui, "Any box can be disabled", [&] {
    checkbox(ui, "Disabled", data.disabled);
    row(ui, {.gap = 8, .disabled = data.disabled}, [&] {
      if (button(ui, "Apply", {.kind = ButtonKind::Primary})) ++data.clicks;
      if (button(ui, "Revert", {.icon = Icon::Undo})) --data.clicks;
      if (link(ui, "Clear")) data.clicks = 0;
    });
  });
  example(ui, "Labels", [&] {
    label(ui, "Plain text, with %s and {} left as they are");
    label(ui, "A warning", {.color = ui.theme().warning});
    label(ui, "0x7F3A  monospace", {.font = FontId::Mono});
    label(ui, "assets/courtyard/props/crates/weathered/crate_02.glb",
          {.width = 240, .overflow = Overflow::EllipsisMiddle});
  });
}

}  // namespace gallery
