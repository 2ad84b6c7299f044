#include <zui/ui/widgets/viewport.hpp>

#include "fixture.hpp"

namespace zui::test {
namespace {

struct MenuOverViewport {
  std::string chosen;
  int viewport_events = 0;
  Harness h{[this](Ui& ui) {
    const auto item = [&](const char* name, bool disabled = false) {
      if (menu_item(ui, name, {.disabled = disabled})) chosen += name;
    };
    menu_bar(ui, [&] {
      menu(ui, "File", {}, [&] {
        item("Open");
        item("Broken", true);
        menu(ui, "Recent", {}, [&] {
          item("One");
          item("Two");
        });
        menu_separator(ui);
        item("Quit");
      });
      menu(ui, "Edit", {}, [&] { item("Copy"); });
    });
    viewport(ui, "View", {}, [&](const Viewport& view) {
      viewport_events += view.pointer.pressed || view.pointer.ended ? 1 : 0;
      context_menu(ui, view.response, [&] { item("Paste"); });
    });
    if (command(ui, {.shortcut = "w"})) chosen += "tool";
  }};

  bool any_open() const { return h.exists(Role::Menu); }
};

}  // namespace

TEST_CASE_METHOD(MenuOverViewport, "only the item gets a click that lies over a viewport") {
  h.click("File");
  h.click("Quit");
  CHECK(chosen == "Quit");
  CHECK(viewport_events == 0);
  CHECK_FALSE(any_open());
}

TEST_CASE_METHOD(MenuOverViewport,
                 "an open menu sleeps, holds back shortcuts, and closes without a side effect") {
  h.click("File");
  CHECK_FALSE(h.output().next_frame);
  h.key("w");
  SECTION("a press outside") { h.click(Vec2d{600, 400}); }
  SECTION("Escape") { h.key("escape"); }
  SECTION("its title") { h.click({Role::MenuItem, "File"}); }
  CHECK_FALSE(any_open());
  CHECK(chosen.empty());
  CHECK(viewport_events == 0);
}

TEST_CASE_METHOD(MenuOverViewport, "one gesture opens a menu and chooses from it") {
  h.hover("File");
  h.press();
  h.hover("Open");
  h.release();
  CHECK(chosen == "Open");
  CHECK_FALSE(any_open());
}

TEST_CASE_METHOD(MenuOverViewport, "the pointer moves between menus and into submenus") {
  h.click("Edit");
  h.hover("File");
  CHECK_FALSE(h.exists("Copy"));
  h.hover("Recent");
  h.hover("Open");
  CHECK_FALSE(h.exists("One"));
  h.hover("Recent");
  h.click("Two");
  CHECK(chosen == "Two");
  CHECK_FALSE(any_open());
}

TEST_CASE_METHOD(MenuOverViewport, "menus work by keyboard, and give the focus back") {
  h.key("tab");
  h.key("f10");
  CHECK(h.focused().name == "Open");
  h.key("right");
  CHECK(h.focused().name == "Copy");
  h.key("left");
  h.key("down");
  CHECK(h.focused().name == "Recent");
  h.key("right");
  CHECK(h.focused().name == "One");
  h.key("escape");
  CHECK(h.focused().name == "Recent");
  h.key("enter");
  h.key("up");
  h.key("enter");
  CHECK(chosen == "Two");
  CHECK(h.focused().name == "View");
}

TEST_CASE_METHOD(MenuOverViewport, "a context menu opens at the pointer, or by key") {
  h.click(Vec2d{300, 200}, PointerButton::Right);
  CHECK(h.rect(Role::Menu).origin() == Vec2{301, 201});
  h.click("Paste");
  h.key("menu");
  h.key("enter");
  CHECK(chosen == "PastePaste");
}

TEST_CASE("a modal is right in its first frame, traps the focus and gives it back") {
  bool open = false;
  int opened = 0;
  int behind = 0;
  Harness h([&](Ui& ui) {
    if (button(ui, "Ask")) open = ++opened > 0;
    behind += button(ui, "Behind").clicked ? 1 : 0;
    modal(ui, "Question", open, {}, [&] {
      label(ui,
            "A question that is long enough to need more than one line of the dialog, even at its "
            "widest, so it wraps.",
            {.overflow = Overflow::Wrap});
      button(ui, "Yes");
      if (button(ui, "No")) open = false;
    });
  });
  h.key("tab");
  h.driver().tap("enter");
  const DrawList first = h.frame().frame.ui;
  CHECK(h.frame().frame.ui == first);
  CHECK(opened == 1);
  CHECK(h.rect("Question").center().x == Approx(400));

  std::string visited = h.focused().name;
  for (int tab = 0; tab < 2; ++tab) visited += (h.key("tab"), h.focused().name);
  CHECK(visited == "YesNoYes");
  h.click(h.rect("Behind").center().as<double>());
  CHECK((open && behind == 0));
  h.key("escape");
  CHECK_FALSE(open);
  CHECK(h.focused().name == "Ask");
}

TEST_CASE("a popup closes on a press outside, which goes no further") {
  bool open = false;
  bool option = false;
  int behind = 0;
  Harness h([&](Ui& ui) {
    row(ui, {.gap = 300}, [&] {
      box(ui, {}, [&] {
        if (button(ui, "Options")) open = !open;
        popup(ui, "Panel", open, {}, [&] { checkbox(ui, "Option", option); });
      });
      behind += button(ui, "Behind").clicked ? 1 : 0;
    });
  });
  h.click("Options");
  h.click("Option");
  CHECK((open && option));
  h.click(h.rect("Behind").center().as<double>());
  CHECK((!open && behind == 0));
}

TEST_CASE("a tooltip waits, shows the shortcut, and goes on a press") {
  Harness h([](Ui& ui) { icon_button(ui, Icon::Undo, "Undo", {.shortcut = "ctrl+z"}); });
  h.hover("Undo");
  CHECK_FALSE(h.exists(Role::Tooltip));
  h.advance(Seconds(0.6));
  CHECK(h.value(Role::Tooltip) == "Ctrl+Z");
  CHECK(h.rect(Role::Tooltip).x >= 0);
  CHECK_FALSE(h.output().next_frame);
  h.click("Undo");
  h.advance(Seconds(1));
  CHECK_FALSE(h.exists(Role::Tooltip));
}

}  // namespace zui::test
