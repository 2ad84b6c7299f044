#include <cmath>

#include <zui/testing/harness.hpp>
#include <zui/ui/dock.hpp>

#include "fuzz.hpp"

void zui::test::fuzz(std::string_view input) {
  Result<DockLayout> layout = parse_dock_layout(input);
  if (!layout) return require(!layout.error().message.empty(), "a refusal has a cause");
  require(parse_dock_layout(to_string(*layout)) == *layout, "a layout reads back");

  // It throws on a diagnostic, and if the UI does not settle.
  const testing::Harness harness([&](Ui& ui) {
    const auto nothing = [] {};
    dock_space(ui, *layout, {{"Outliner", nothing}, {"Scene", nothing}, {"Inspector", nothing}});
  });
  for (const SemanticNode& node : harness.find_all({})) {
    require(std::isfinite(node.rect.right() + node.rect.bottom()), "every rectangle is finite");
  }
  require(parse_dock_layout(to_string(*layout)) == *layout, "a layout that was shown reads back");
}
