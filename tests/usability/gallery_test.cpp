#include "gallery.hpp"

#include <zui/ui/widgets/containers.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

/// The paths are there to show an ellipsis, and freehand drawing needs a pointer.
testing::AuditOptions audit_options() {
  return {.except = {"assets/courtyard/props/crates/weathered/crate_02.glb",
                     "assets/courtyard/props/crates/large/crate_albedo.png",
                     {Role::Canvas, "Sketch pad"}}};
}

UiFunction page_alone(const gallery::Page& page) {
  return [&page](Ui& ui) {
    scroll_area(ui, "Page", {.gap = 16, .padding = 20}, [&] { page.show(ui); });
  };
}

TEST_CASE("every gallery page passes the audit in every theme") {
  for (const gallery::Page& page : gallery::pages()) {
    gallery::Gallery window;
    REQUIRE(window.open(page.title));
    // High enough for all of a page to be in view.
    testing::Harness harness([&](Ui& ui) { window.show(ui); }, {.size = {1600, 2400}});
    for (const char* theme : {"Theme/Dark", "Theme/Light", "Theme/High contrast"}) {
      CAPTURE(page.title, theme);
      harness.click(testing::Query(theme).nth(0));
      CHECK_THAT(audit(harness, audit_options()), testing::has_no_findings());
    }
  }
}

TEST_CASE_METHOD(InScratchFolder, "whatever a click opens on a gallery page passes the audit") {
  int opened = 0;
  for (const gallery::Page& page : gallery::pages()) {
    const testing::HarnessOptions options{.size = {800, 2400}};
    const SemanticNode root = testing::Harness(page_alone(page), options).tree();
    for (const SemanticNode* node : testing::Query().find_all(root)) {
      constexpr std::array openers{Role::Button, Role::Combo, Role::ColorField, Role::MenuItem};
      if (node->disabled || std::ranges::count(openers, node->role) == 0) continue;
      CAPTURE(page.title, node->name);
      testing::Harness harness(page_alone(page), options);
      harness.click(*node);
      opened += harness.exists(Role::Dialog) || harness.exists(Role::Menu) ? 1 : 0;
      CHECK_THAT(audit(harness, audit_options()), testing::has_no_findings());
    }
  }
  CHECK(opened > 10);
}

TEST_CASE_METHOD(InScratchFolder, "every gallery page survives the monkey") {
  for (const gallery::Page& page : gallery::pages()) {
    CAPTURE(page.title);
    // Alone, since in the gallery the monkey would soon wander to another page.
    const auto alone = [&page] { return testing::MonkeySubject{page_alone(page)}; };
    check_with_monkeys(alone, 1, {.gestures = 400});
  }
  CHECK(scratch.files().empty());
}

TEST_CASE_METHOD(InScratchFolder, "the whole gallery survives the monkey") {
  const auto whole = [] {
    return testing::MonkeySubject{
        .ui = [window = std::make_shared<gallery::Gallery>()](Ui& ui) { window->show(ui); },
        .harness = {.size = {1280, 800}}};
  };
  check_with_monkeys(whole, 2,
                     {.gestures = 500, .extra_gestures = {{"key ctrl+p"}, {"key ctrl+f"}}});
  CHECK(scratch.files().empty());
}

}  // namespace
}  // namespace zui::test
