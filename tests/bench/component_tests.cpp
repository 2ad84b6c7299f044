// What a suite of component tests costs: each test starts from nothing, acts and checks.

#include <stdexcept>

#include <zui/testing/harness.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "benchmark.hpp"

namespace zui::bench {
namespace {

constexpr int test_count = 1000;

struct Form {
  std::string name = "Cube";
  bool visible = false;
  int saves = 0;

  void show(Ui& ui) {
    text_field(ui, "Name", name);
    checkbox(ui, "Visible", visible);
    if (button(ui, "Save")) ++saves;
  }
  void verify() const {
    if (!visible || saves != 1) throw std::runtime_error("a component test has failed");
  }
};

void harness_test() {
  Form form;
  testing::Harness harness([&](Ui& ui) { form.show(ui); });
  harness.click("Visible");
  harness.click("Save");
  harness.expect("Visible", "true");
  form.verify();
}

// The least that such a test could do: no queries, no checks of the target, and no settling.
void bare_test() {
  Form form;
  Context context;
  const auto frame = [&] {
    context.run_frame({.size = {800, 600}}, [&](Ui& ui) { form.show(ui); });
  };
  frame();
  for (const double y : {36.0, 60.0}) {
    context.push_event({.what = PointerMoveEvent{{10, y}}});
    for (const bool down : {true, false}) context.push_event({.what = ButtonEvent{.down = down}});
    frame();
  }
  form.verify();
}

Step suite_of(void (*test)()) {
  return [test] {
    for (int count = 0; count < test_count; ++count) test();
    return std::size_t{0};
  };
}

}  // namespace

Benchmark component_tests_benchmark() {
  return {"tests", "the same clicks on a bare context",
          [] { return Contest{suite_of(harness_test), suite_of(bare_test), 1, 3}; }};
}

}  // namespace zui::bench
