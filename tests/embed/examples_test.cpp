#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "support/catch.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

bool has_vulkan() {
  static const std::string errors =
      run_program({ZUI_OWN_EDITOR, "--headless", "--no-config", "--size", "16x16", "--validate"})
          .errors;
  if (contains(errors, "no Vulkan")) skip(errors);
  return !contains(errors, "no Vulkan");
}

/// The box round the pixels of `area` that pass.
PixelRect bounds_of(const Picture& picture, PixelRect area, bool (*test)(int r, int g, int b)) {
  PixelVec low = picture.size;
  PixelVec high;
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      const auto color = static_cast<int>(picture.at({x, y}));
      if (!test(color >> 16, color >> 8 & 0xFF, color & 0xFF)) continue;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
    }
  }
  return high.x == 0 ? PixelRect{} : PixelRect{low.x, low.y, high.x - low.x, high.y - low.y};
}

/// zui-embed in its window, known only by what the screen shows.
class Embedded {
 public:
  Embedded() : program(desktop.start({ZUI_EMBED, "--validate"})) {
    window = desktop.wait_for_window(*program);
    REQUIRE(eventually([&] { return !crate().empty(); }));
  }

  PixelRect in_view(bool (*test)(int r, int g, int b), int top_eighths = 0) const {
    const Picture picture = desktop.screenshot(desktop.area_of(window));
    const int top = picture.size.y * top_eighths / 8;
    return bounds_of(picture, {320, top, picture.size.x - 320, picture.size.y - top}, test);
  }
  /// The face that looks along +Z.
  PixelRect crate() const {
    return in_view([](int r, int g, int b) {
      return std::abs(r - 162) + std::abs(g - 123) + std::abs(b - 79) < 4;
    });
  }
  /// Its near part, which tells where the camera is. Neither the crate nor the cursor goes there.
  PixelRect floor() const {
    return in_view(
        [](int r, int g, int b) {
          return std::abs(r - 86) + std::abs(g - 93) + std::abs(b - 103) < 4;
        },
        5);
  }
  PixelRect x_handle() const {
    return in_view([](int r, int g, int b) { return r == 0xFF && g == 0x66 && b == 0x70; });
  }

  /// Waits until the program's main thread stays asleep.
  void settle() const {
    const auto state = [&] {
      const std::string status = read_text("/proc/" + std::to_string(program->id()) + "/status");
      const std::size_t at = status.find("\nvoluntary_ctxt_switches:");
      const bool in_driver =
          contains(read_text("/proc/" + std::to_string(program->id()) + "/wchan"), "futex");
      return contains(status, "(sleeping)") && !in_driver ? status.substr(at, 40) : std::string();
    };
    REQUIRE(eventually([&] {
      const std::string before = state();
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
      return !before.empty() && state() == before;
    }));
  }
  void move(PixelVec to) const {
    desktop.move_pointer(window, to);
    settle();
  }
  void act(const Words& words) const {
    desktop.xdotool(words);
    settle();
  }
  void drag(PixelVec from, PixelVec to) const {
    move(from);
    act({"mousedown", "1"});
    desktop.move_pointer(window, to);
    act({"mouseup", "1"});
  }

  Desktop desktop;
  std::unique_ptr<Process> program;
  std::string window;
};

TEST_CASE("the embedding example shares its window's input with ZUI, and sleeps in between") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const Embedded host;
  host.move({880, 20});
  const PixelRect floor = host.floor();
  const PixelRect crate = host.crate();
  REQUIRE(floor.width > 200);

  // Neither the wheel over the panel nor a drag from there is the camera's.
  host.move({150, 350});
  host.act({"click", "4"});
  host.drag({150, 350}, {500, 60});
  CHECK(host.floor() == floor);

  // The gizmo moves the crate, and not the camera.
  const PixelRect handle = host.x_handle();
  const PixelVec tip{handle.right() - 10, handle.bottom() - 7};
  host.drag(tip, tip + PixelVec{60, -50});
  host.move({880, 20});
  CHECK(eventually([&] { return host.crate().x > crate.x + 20; }));
  const PixelRect moved = host.crate();
  CHECK(host.floor() == floor);

  host.drag({860, 40}, {760, 40});
  CHECK(eventually([&] { return host.floor() != floor; }));
  host.act({"key", "Home"});
  CHECK(eventually([&] { return host.floor() == floor; }));
  CHECK(host.crate() == moved);
  host.act({"click", "5"});
  CHECK(eventually([&] { return host.floor().height < floor.height; }));
  const PixelRect far = host.floor();

  // In a field, Home is the UI's.
  host.move({135, 88});
  host.act({"click", "1"});
  host.act({"key", "Home", "ctrl+a", "minus", "1", "Return"});
  CHECK(eventually([&] { return host.crate().x < crate.x - 20; }));
  CHECK(host.floor() == far);

  host.desktop.xdotool({"windowsize", host.window, "1100", "400"});
  CHECK(eventually(
      [&] { return host.floor().height < far.height && host.floor().center().x > 690; }));
  host.desktop.close_window();
  CHECK(host.program->wait() == 0);
  const std::string written = host.program->output() + host.program->errors();
  CAPTURE(written);
  CHECK(written.empty());
}

TEST_CASE("an editor of one's own saves its component, undoes its operation and runs its pass") {
  if (!has_vulkan()) return;
  const ScratchFolder folder;
  const std::string file =
      folder.write("level.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                        "nodes": [{"name": "Door", "translation": [1.25, 0, 0]}]})");
  const auto play = [&](const std::string& script) {
    const Outcome outcome = run_program({ZUI_OWN_EDITOR, file, "--headless", "--no-config",
                                         "--validate", "--size", "900x600", "--script", "-"},
                                        "click Scene/Door\n" + script);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
  };
  play(R"(click "Add trigger"
          click Radius
          type 2.25
          key enter
          key ctrl+r
          expect Position/X 1.000
          key ctrl+z
          expect Position/X 1.250
          key ctrl+z
          expect Radius 1.500
          key ctrl+shift+z
          key ctrl+s
          )");
  CHECK(contains(read_text(file), "\"example.trigger\""));
  play("expect Radius 2.250\nscreenshot \"" + folder.path("with.png") +
       "\"\nclick \"Remove trigger\"\nclick Level\nclick Guides\nscreenshot \"" +
       folder.path("without.png") + "\"\n");

  const auto guides = [](int r, int g, int b) { return r == 204 && g == 204 && b == 153; };
  const auto sphere = [](int r, int g, int b) { return r == 0x3D && g == 0xE8 && b == 0xD0; };
  const Picture with = Picture::read_png(folder.path("with.png"));
  const Picture without = Picture::read_png(folder.path("without.png"));
  constexpr PixelRect all{0, 0, 900, 600};
  CHECK(bounds_of(with, all, guides).height > 400);
  CHECK(bounds_of(with, all, sphere).width > 50);
  CHECK(bounds_of(without, all, guides).empty());
  CHECK(bounds_of(without, all, sphere).empty());
}

TEST_CASE("a window's title reaches the system as valid UTF-8") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!has_vulkan()) return;
  const Desktop desktop;
  const ScratchFolder folder;
  const std::string file = folder.write("caf\xE9 é.gltf", R"({"asset": {"version": "2.0"}})");
  const auto program = desktop.start({ZUI_OWN_EDITOR, file, "--no-config", "--size", "400x300"});
  const std::string window = desktop.wait_for_window(*program);
  CHECK(eventually(
      [&] { return contains(desktop.xdotool({"getwindowname", window}), "/caf\uFFFD é.gltf"); }));
}

}  // namespace
}  // namespace zui::test
