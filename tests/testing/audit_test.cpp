#include <zui/testing/audit.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/text.hpp>

#include "says.hpp"

namespace zui::test {
namespace {

using Kind = testing::Finding::Kind;

/// Audits a sound form, with `planted` in the middle of it.
std::vector<testing::Finding> audit_form(const UiFunction& planted,
                                         const testing::AuditOptions& options = {}) {
  std::string notes(200, 'x');
  testing::Harness harness([&](Ui& ui) {
    button(ui, "First");
    planted(ui);
    text_field(ui, "Notes", notes);
    button(ui, "Off", {.disabled = true});
    scroll_area(ui, "Long", {.height = 30}, [&] {
      for (const char* name : {"One", "Two", "Three"}) button(ui, name);
    });
    list_box(ui, "Rows", 100, {.height = 60}, [](RowIndex) { return ListItem{"Row"}; });
  });
  return audit(harness, options);
}

/// The message of the only finding, which must be of that kind.
std::string only_finding(Kind kind, const UiFunction& planted) {
  const std::vector<testing::Finding> findings = audit_form(planted);
  INFO(testing::to_string(findings));
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].kind == kind);
  return findings[0].message;
}

void bare_control(Ui& ui, const Interaction& interaction, std::optional<Semantics> described) {
  box(ui, {.width = 20, .height = 20}, [&] {
    interact(ui, interaction);
    if (described) semantics(ui, *described);
  });
}

void text_on(Ui& ui, Color fill, Color ink) {
  box(ui, {.padding = 4, .look = {fill}}, [&] { label(ui, "Faint", {.color = ink}); });
}

TEST_CASE("a sound form passes the audit, with its scrolled and its disabled parts") {
  CHECK(testing::to_string(audit_form([](Ui&) {})).empty());
}

TEST_CASE("the audit finds controls with no name") {
  CHECK_THAT(only_finding(Kind::NoName, [](Ui& ui) { icon_button(ui, Icon::Save, ""); }),
             says("button at 0 24 has no name"));
  CHECK_THAT(only_finding(Kind::NoName, [](Ui& ui) { bare_control(ui, {}, {}); }),
             says("audit_test.cpp:") && says("takes input but has no semantics"));
}

TEST_CASE("the audit finds controls that the keyboard cannot reach") {
  const Semantics lonely{Role::Button, "Lonely"};
  for (const Interaction way : {Interaction{}, Interaction{.focusable = true, .tab_stop = false}}) {
    CHECK_THAT(only_finding(Kind::Unreachable, [&](Ui& ui) { bare_control(ui, way, lonely); }),
               says("cannot reach button \"Lonely\""));
  }
}

TEST_CASE("a control with a shortcut needs no tab stop") {
  const auto with_shortcut = [](Ui& ui) {
    bare_control(ui, {.has_shortcut = true}, Semantics{Role::Button, "Close"});
  };
  CHECK(audit_form(with_shortcut).empty());
}

TEST_CASE("the audit finds what lies beyond a control that keeps Tab for itself") {
  const auto trap = [](Ui& ui) {
    box(ui, {.width = 20, .height = 20}, [&] {
      interact(ui, {.focusable = true});
      semantics(ui, {Role::Button, "Trap"});
      take_key(ui, "tab");
    });
  };
  CHECK_THAT(testing::to_string(audit_form(trap)),
             says("cannot reach text-field \"Notes\"") && !says("First"));
}

TEST_CASE("an open dialog is all that the keyboard has to reach") {
  bool open = true;
  CHECK(audit_form([&](Ui& ui) {
          modal(ui, "Sure?", open, {}, [&] { button(ui, "Yes"); });
        }).empty());
  const auto with_lonely = [&](Ui& ui) {
    modal(ui, "Sure?", open, {}, [&] { bare_control(ui, {}, Semantics{Role::Button, "Lonely"}); });
  };
  CHECK_THAT(only_finding(Kind::Unreachable, with_lonely), says("Lonely"));
}

TEST_CASE("the audit finds text that is shortened, cut or pushed out of sight") {
  constexpr std::string_view text = "Far too long";
  for (const Overflow overflow : {Overflow::Ellipsis, Overflow::EllipsisMiddle, Overflow::Clip}) {
    const auto narrow = [&](Ui& ui) { label(ui, text, {.width = 40, .overflow = overflow}); };
    CHECK_THAT(only_finding(Kind::ClippedText, narrow), says("label \"Far too long\""));
  }
  for (const float top : {0.0F, 50.0F}) {
    const auto low = [&](Ui& ui) {
      column(ui, {.height = 8, .padding = {0, top, 0, 0}, .clip = true}, [&] { label(ui, text); });
    };
    CHECK_THAT(only_finding(Kind::ClippedText, low), says("is cut off"));
  }
  only_finding(Kind::ClippedText, [&](Ui& ui) {
    row(ui, {.padding = {780, 0, 0, 0}}, [&] { label(ui, text, {.width = 100}); });
  });
  CHECK(audit_form([&](Ui& ui) { label(ui, text, {.width = 40}); }, {.except = {text}}).empty());
}

TEST_CASE("the audit takes spans for one text") {
  const auto spans = [](Ui& ui, float width) {
    styled_text(ui, {{"Saved "}, {.text = "scene.glb", .underline = true}},
                {.width = width, .overflow = Overflow::Ellipsis});
  };
  CHECK(audit_form([&](Ui& ui) { spans(ui, 200); }).empty());
  only_finding(Kind::ClippedText, [&](Ui& ui) { spans(ui, 70); });
}

TEST_CASE("the audit measures contrast against what lies under the text") {
  constexpr Color white = rgb(0xFFFFFF);
  CHECK(testing::contrast_ratio(rgb(0), white) == Approx(21));
  // The lightest grey that passes on white is #767676.
  CHECK(audit_form([&](Ui& ui) { text_on(ui, white, rgb(0x767676)); }).empty());
  CHECK_THAT(only_finding(Kind::LowContrast, [&](Ui& ui) { text_on(ui, white, rgb(0x777777)); }),
             says("contrast of 4.47 (#777777 on #FFFFFF)"));

  only_finding(Kind::LowContrast, [&](Ui& ui) { text_on(ui, {}, white.faded(0.3F)); });
  only_finding(Kind::LowContrast, [&](Ui& ui) { text_on(ui, white.faded(0.7F), white); });
  only_finding(Kind::LowContrast, [&](Ui& ui) { icon(ui, Icon::Save, rgb(0x404040)); });
  only_finding(Kind::LowContrast, [](Ui& ui) {
    box(ui, {.width = 200, .height = 20}, [&] {
      paint(ui, [](Painter& painter) {
        const Rect& area = painter.rect();
        painter.fill({area.x + 40, area.y, 100, area.height}, rgb(0xFFFFFF));
        painter.text({area.x, area.y}, "Half on white");
      });
    });
  });
}

}  // namespace
}  // namespace zui::test
