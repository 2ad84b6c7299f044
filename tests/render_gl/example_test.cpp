#include <algorithm>

#include "support/catch.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

/// The box round the pixels of one colour, below the panel.
PixelRect bounds_of(const Picture& picture, std::uint32_t color) {
  PixelVec low = picture.size;
  PixelVec high;
  for (int y = 120; y < picture.size.y; ++y) {
    for (int x = 0; x < picture.size.x; ++x) {
      if (picture.at({x, y}) != color) continue;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
    }
  }
  return high.x == 0 ? PixelRect{} : PixelRect{low.x, low.y, high.x - low.x, high.y - low.y};
}

TEST_CASE("the OpenGL host's cube follows a drag of the gizmo") {
  if (const std::optional<std::string> missing = Desktop::missing()) return skip(*missing);
  constexpr std::uint32_t cube_top = 0x969EAE;
  constexpr std::uint32_t x_handle = 0xFF6670;
  constexpr std::uint32_t panel = 0x1D1F24;
  const Desktop desktop;
  const auto program = desktop.start({ZUI_GL_GIZMO});
  const std::string window = desktop.wait_for_window(*program);
  const auto picture = [&] { return desktop.screenshot(desktop.area_of(window)); };
  REQUIRE(eventually([&] { return !bounds_of(picture(), x_handle).empty(); }));
  const Picture first = picture();
  CHECK(first.at({18, 40}) == panel);
  const PixelRect top = bounds_of(first, cube_top);
  // Without the host's depth test, which it enables once, the far faces would cover the top.
  CHECK(top.width > 150);

  const PixelRect handle = bounds_of(first, x_handle);
  const PixelVec tip{handle.right() - 10, handle.bottom() - 6};
  desktop.move_pointer(window, tip);
  desktop.xdotool({"mousedown", "1"});
  desktop.move_pointer(window, tip + PixelVec{60, 15});
  desktop.move_pointer(window, tip + PixelVec{120, 30});
  desktop.xdotool({"mouseup", "1"});
  CHECK(eventually([&] {
    const PixelRect moved = bounds_of(picture(), cube_top);
    return moved.x > top.x + 60 && moved.width > 150;
  }));

  desktop.close_window();
  CHECK(program->wait() == 0);
  CHECK(program->all_errors().empty());
}

}  // namespace
}  // namespace zui::test
