#include <atomic>
#include <cstdlib>
#include <new>

#include "fixture.hpp"

namespace {

std::atomic<std::size_t>& allocations() {
  static std::atomic<std::size_t> count = 0;
  return count;
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-owning-memory)
void* operator new(std::size_t size) {
  ++allocations();
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(cppcoreguidelines-owning-memory)

namespace zui::test {

TEST_CASE("a steady frame allocates nothing, while the pointer moves and numbers change") {
  Context context;
  std::array<double, 3> vector{1, 2, 3};
  std::string text = "A name that is too long for the small string buffer";
  bool flag = true;
  float side = 200;
  const auto panel = [&](Ui& ui) {
    text_field(ui, "Name", text);
    section(ui, "Transform", {}, [&] { vector_field(ui, "Position", vector); });
    slider(ui, "Amount", vector[0]);
    label(ui, text, {.overflow = Overflow::Wrap});
    label(ui, text, {.width = 60});
    for (int n = 0; n < 30; ++n) checkbox(ui, "Flag", flag, {.key = n});
  };
  const auto body = [&](Ui& ui) {
    command(ui, {.name = "Undo", .shortcut = "ctrl+z", .icon = Icon::Undo});
    menu_bar(ui, [&] { menu(ui, "File", {}, [] {}); });
    split(
        ui, "Divider", side, {}, [&] { retained(ui, {}, 0, [&] { button(ui, "Retained"); }); },
        [&] { scroll_area(ui, "Area", {}, [&] { panel(ui); }); });
  };
  const auto sweep = [&] {
    for (int step = 0; step < 400; ++step) {
      vector[0] = step * 0.001;
      context.push_event({{}, PointerMoved{{step * 37 % 800 * 1.0, step * 23 % 600 * 1.0}}});
      context.run_frame({.size = {800, 600}}, body);
    }
  };
  sweep();
  const std::size_t before = allocations();
  REQUIRE(before > 0);
  sweep();
  CHECK(allocations() - before == 0);
}

}  // namespace zui::test
