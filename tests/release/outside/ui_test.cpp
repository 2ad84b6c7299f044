// A component test with no window or GPU. The harness throws if a step fails.

#include <string>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>

int main() {
  int count = 0;
  zui::testing::Harness harness([&](zui::Ui& ui) {
    if (button(ui, "Add")) ++count;
    label(ui, "Count " + std::to_string(count));
  });
  harness.click("Add");
  harness.click("Add");
  harness.find("Count 2");
  return count == 2 ? 0 : 1;
}
