#include <zui/ui/commands.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

constexpr CallSite culprit{"tool.cpp", 7};
constexpr CallSite other{"tool.cpp", 3};

/// Whether there are diagnostics, all at `culprit`, and the first one has these words.
bool blames(Harness& h, std::string_view words) {
  const std::vector<Diagnostic> found = h.take_diagnostics();
  for (const Diagnostic& diagnostic : found) {
    UNSCOPED_INFO(to_string(diagnostic));
    if (diagnostic.site.line != culprit.line) return false;
  }
  return !found.empty() && found[0].message.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("a button or an item that names no command is diagnosed") {
  const bool in_menu = GENERATE(false, true);
  Harness h(
      [&](Ui& ui) {
        menu(ui, "File", [&] {
          if (in_menu) command_item(ui, "Svae", culprit);
        });
        if (!in_menu) command_button(ui, "Svae", culprit);
        command(ui, {.name = "Save"});
      },
      {.collect_diagnostics = true});
  h.click("File");
  CHECK(blames(h, "no command is named \"Svae\""));
}

TEST_CASE("a command may be declared after its button, and be absent for a while") {
  bool declared = true;
  Harness h([&](Ui& ui) {
    command_button(ui, "Save");
    if (declared) command(ui, {.name = "Save"});
  });
  CHECK_FALSE(h.find("Save").disabled);
  declared = false;
  h.settle();
  CHECK(h.find("Save").disabled);
}

TEST_CASE("two commands in one scope on one shortcut are diagnosed") {
  const Command second =
      GENERATE(Command{.name = "Sort", .shortcut = "ctrl+s"}, Command{.shortcut = "ctrl+s"},
               Command{.name = "Sort", .shortcut = "f2", .other_shortcut = "ctrl+s"});
  const CommandScope scope = GENERATE(CommandScope::Global, CommandScope::Focus);
  Harness h(
      [&](Ui& ui) {
        command(ui, {.name = "Save", .shortcut = "ctrl+s", .scope = scope}, other);
        Command scoped = second;
        scoped.scope = scope;
        if (scope == CommandScope::Global) return box(ui, [&] { command(ui, scoped, culprit); });
        command(ui, scoped, culprit);
      },
      {.collect_diagnostics = true});
  CHECK(blames(h, "the command \"Save\" at tool.cpp:3 has that shortcut"));
}

TEST_CASE("commands may share a shortcut where only one of them can run") {
  bool open = false;
  DockLayout layout;
  std::string ran;
  Harness h([&](Ui& ui) {
    dock_space(ui, layout, {{"Panel", [] {}}});
    command(ui, {.name = "Stop", .shortcut = "f6", .disabled = true});
    if (command(ui, {.name = "Play", .shortcut = "f6"})) ran += "play ";
    for (int pane = 0; pane < 2; ++pane) {
      box(ui, [&] { command(ui, {.shortcut = "f6", .scope = CommandScope::Focus}); });
    }
    modal(ui, "Dialog", open, [&] {
      if (command(ui, {.shortcut = "f6"})) ran += "dialog";
    });
  });
  h.key("f6");
  open = true;
  h.settle();
  h.key("f6");
  CHECK(ran == "play dialog");
}

TEST_CASE("a command or a dialog inside a menu or a tooltip is diagnosed") {
  const int kind = GENERATE(range(0, 4));
  const bool in_menu = GENERATE(true, false);
  bool open = false;
  Harness h(
      [&](Ui& ui) {
        const auto body = [&] {
          if (kind == 0) command(ui, {.name = "Save"}, culprit);
          if (kind == 1) command(ui, {.shortcut = "ctrl+s"}, culprit);
          if (kind == 2) modal(ui, "About", open, [] {}, culprit);
          if (kind == 3) file_dialog(ui, "Open", open, {}, culprit);
        };
        if (in_menu) return menu(ui, "File", body);
        button(ui, "File");
        tooltip(ui, body);
      },
      {.collect_diagnostics = true});
  in_menu ? h.click("File") : h.hover("File");
  h.advance(Seconds(1));
  CHECK(blames(h, in_menu ? "inside a menu" : "inside a tooltip"));
}

TEST_CASE("a dialog that is declared only in the pass of a click is diagnosed") {
  const int kind = GENERATE(range(0, 5));
  CAPTURE(kind);
  bool open = false;
  Harness h(
      [&](Ui& ui) {
        if (kind < 2 && button(ui, "Go")) {
          open = true;
          if (kind == 0) modal(ui, "Sure?", open, [] {}, culprit);
          if (kind == 1) popup(ui, "Sure?", open, [] {}, culprit);
        }
        if (command(ui, {.shortcut = "f1"})) modal(ui, "Help", open = true, [] {}, culprit);
        menu(ui, "File", [&] {
          if (menu_item(ui, "Go")) open = true;
          if (kind == 2) popup(ui, "Sure?", open, [] {}, culprit);
          if (kind == 3) command_palette(ui, open, culprit);
        });
      },
      {.collect_diagnostics = true});
  if (kind == 2 || kind == 3) h.click("File");
  kind == 4 ? h.key("f1") : h.click("Go");
  CHECK(blames(h, "gone before it could be shown"));
}

TEST_CASE("the progress dialog of a job that ends at once is no mistake") {
  bool busy = false;
  int shown = 0;
  Harness h([&](Ui& ui) {
    if (button(ui, "Load")) busy = true;
    label(ui, "Ready");
    if (bool open = std::exchange(busy, false)) modal(ui, "Loading", open, [&] { ++shown; });
  });
  h.click("Load");
  CHECK(shown == 1);
  CHECK_FALSE(h.exists("Loading"));
}

TEST_CASE("a combo works in a menu, and a modal may be guarded by its own flag") {
  bool open = false;
  int chosen = 0;
  Harness h([&](Ui& ui) {
    menu(ui, "View", [&] {
      combo(ui, "Size", chosen, {"Small", "Large"});
      if (menu_item(ui, "About")) open = true;
    });
    if (open) modal(ui, "Dialog", open, [&] { open = !button(ui, "Close"); });
  });
  h.click("View");
  h.click(Role::Combo);
  h.click("Large");
  CHECK(chosen == 1);
  h.click("About");
  h.click("Close");
  CHECK_FALSE(open);
}

}  // namespace zui::test
