#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>

#include "widgets/support.hpp"

namespace zui::test {
namespace {

using Names = std::vector<std::string>;

Names rows(const Harness& h) {
  Names names;
  for (const SemanticNode& row : h.find_all(Role::ListItem)) names.push_back(row.name);
  return names;
}

struct PaletteRig {
  bool open = false;
  Names ran;
  Harness h{[this](Ui& ui) {
    if (command(ui, {.shortcut = "ctrl+p"})) open = true;
    for (const Command& declared :
         {Command{.name = "Redo", .disabled = true}, Command{.name = "Deselect all"},
          Command{.name = "Save as", .shortcut = "ctrl+shift+s"}, Command{.name = "Select all"},
          Command{.name = "Save"}, Command{.name = "Translate", .shortcut = "w"}}) {
      if (command(ui, declared)) ran.emplace_back(declared.name);
    }
    for (const char* panel : {"Left", "Right"}) {
      box(ui, {}, [&] {
        button(ui, panel);
        if (command(ui, {.name = "Clear", .scope = CommandScope::Focus})) ran.emplace_back(panel);
      });
    }
    command_palette(ui, open);
  }};
};

TEST_CASE_METHOD(PaletteRig, "the palette lists each command once, with the best match first") {
  h.key("ctrl+p");
  CHECK(rows(h) ==
        Names{"Deselect all", "Save as", "Select all", "Save", "Translate", "Clear", "Redo"});
  CHECK(h.value("Save as") == "Ctrl+Shift+S");
  h.type("sa");
  CHECK(rows(h) == Names{"Save as", "Save", "Select all", "Deselect all", "Translate"});
  h.type("ve");
  CHECK(rows(h) == Names{"Save", "Save as"});
  h.key("down");
  h.key("enter");
  CHECK(ran == Names{"Save as"});
  CHECK_FALSE(open);
}

TEST_CASE_METHOD(PaletteRig, "the palette runs nothing that is disabled, typed over or escaped") {
  h.key("ctrl+p");
  h.click("Redo");
  CHECK(open);
  h.key("w");
  h.key("enter");
  h.key("w");
  h.key("escape");
  CHECK_FALSE(open);
  CHECK(ran.empty());
}

TEST_CASE_METHOD(PaletteRig, "the palette runs the command of the panel that had the focus") {
  h.click("Right");
  h.key("ctrl+p");
  h.click("Clear");
  CHECK(ran == Names{"Right"});
  CHECK(h.focused().name == "Right");
}

}  // namespace
}  // namespace zui::test
