#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "fuzz.hpp"

void zui::test::fuzz(std::string_view input) {
  std::string name = "Cube";
  double speed = 1;
  bool visible = true;
  const auto form = [&](Ui& ui) {
    scroll_area(ui, "Form", {}, [&] {
      text_field(ui, "Name", name);
      property(ui, "Motion", [&] { number_field(ui, "Speed", speed); });
      checkbox(ui, "Visible", visible);
      if (button(ui, "Reset")) speed = 1;
    });
  };
  testing::Harness harness(form, {.collect_diagnostics = true});
  try {
    harness.play(input);
  } catch (const testing::Failure& failure) {
    require(std::string_view(failure.what()).starts_with("script:"), "a failure names its line");
  }
  for (const Diagnostic& diagnostic : harness.take_diagnostics()) {
    throw std::logic_error(to_string(diagnostic));
  }
}
