#include "support/desktop.hpp"

#include <array>
#include <sstream>
#include <string>

#include "platform/on_screen.hpp"
#include "zui/fixture.hpp"

using namespace zui;
using namespace zui::test;

namespace {

constexpr std::uint32_t green = 0x20C040;
constexpr std::uint32_t red = 0xC02020;
constexpr std::uint32_t blue = 0x2040C0;
constexpr PixelVec image_tab{235, 15};

bool has_desktop() {
  if (!on_linux("it drives an X server")) return false;
  const std::optional<std::string> missing = Desktop::missing();
  if (missing) skip(*missing);
  return !missing;
}

/// The probe, on a screen of 1280 by 800.
class Program {
 public:
  Program(const Desktop& desktop, Words options) : desktop_(&desktop) {
    options.insert(options.begin(), ZUI_PROBE);
    process = desktop.start(options);
    main = window("Main");
  }

  std::string window(const std::string& title) const {
    return desktop_->find_window('^' + title + '$');
  }
  bool shows(const std::string& id, PixelVec point, std::uint32_t color) const {
    return eventually(
        [&] { return desktop_->screenshot(desktop_->area_of(id)).at(point) == color; });
  }
  bool gets_focus(const std::string& id) const {
    return eventually([&] { return desktop_->xdotool({"getwindowfocus"}) == id + '\n'; });
  }
  bool gets_width(const std::string& id, int width) const {
    return eventually([&] { return desktop_->area_of(id).width == width; });
  }
  void move(const std::string& id, PixelVec to) const {
    desktop_->xdotool({"windowmove", "--sync", id, std::to_string(to.x), std::to_string(to.y)});
  }
  std::string click(const std::string& id, PixelVec point) const {
    desktop_->move_pointer(id, point);
    desktop_->xdotool({"click", "1"});
    return process->next_line();
  }
  void drag(const std::string& from, PixelVec start, const std::string& to, PixelVec end) const {
    desktop_->move_pointer(from, start);
    desktop_->xdotool({"mousedown", "1"});
    desktop_->move_pointer(to, end);
    desktop_->xdotool({"mouseup", "1"});
  }
  std::string tear_off() const {
    REQUIRE(shows(main, {350, 100}, green));
    move(main, {20, 40});
    drag(main, image_tab, main, {700, 100});
    std::string torn = window("Image");
    REQUIRE(shows(torn, {100, 100}, green));
    return torn;
  }
  /// How many frames have run, and how many frames and pixels the main window's renderer has had.
  std::array<int, 3> frames() const {
    desktop_->xdotool({"key", "F1"});
    std::array<int, 3> counts{};
    std::istringstream(process->next_line().substr(7)) >> counts[0] >> counts[1] >> counts[2];
    return counts;
  }
  void quit() const {
    desktop_->xdotool({"key", "F4"});
    CHECK(process->wait() == 0);
  }

  std::unique_ptr<Process> process;
  std::string main;

 private:
  const Desktop* desktop_;
};

Words renderer_options() {
#ifdef ZUI_WITH_VULKAN
  return {"--validate", "--renderer", GENERATE("vulkan", "gl")};
#else
  return {"--validate", "--renderer", "gl"};
#endif
}

}  // namespace

TEST_CASE("a window is moved only if part of it is on no screen") {
  const std::array<PixelRect, 2> screens{{{0, 30, 1920, 1050}, {-1280, 0, 1280, 1024}}};
  const auto placed = [&](PixelRect rect) { return detail::on_screen(rect, screens); };
  CHECK(placed({-200, 100, 400, 300}) == PixelRect{-200, 100, 400, 300});
  CHECK(placed({3000, 100, 400, 300}) == PixelRect{1520, 100, 400, 300});
  CHECK(placed({-5000, 2000, 400, 300}) == PixelRect{-1280, 724, 400, 300});
  CHECK(placed({100, 0, 3840, 2160}) == screens[0]);
  CHECK(detail::on_screen({1, 2, 3, 4}, {}) == PixelRect{1, 2, 3, 4});
}

TEST_CASE("a script takes the picture of the window that it addresses") {
  const ScratchFolder folder;
  Words command = renderer_options();
  command.insert(command.begin(), {ZUI_PROBE, "--headless", "--no-config", "--script", "-"});
  const Outcome outcome =
      run_program(command, "move to Image\npress\nmove 900 50\nrelease\nwindows\nscreenshot " +
                               folder.path("main.png") +
                               "\nwindow Image\nresize 200 100\nscale 2\nscreenshot " +
                               folder.path("torn.png") + "\nwindow Blue\n");
  CHECK(contains(outcome.output, R"(["Main", "Image"])"));
  CHECK(contains(outcome.errors, R"(no window has the title "Blue")"));
  CHECK(!contains(outcome.errors, "validation"));
  CHECK(outcome.status == 1);
  CHECK(Picture::read_png(folder.path("main.png")).at({350, 150}) == red);
  const Picture torn = Picture::read_png(folder.path("torn.png"));
  CHECK(torn.size == PixelVec{400, 200});
  CHECK(torn.at({200, 150}) == green);
}

TEST_CASE("a real tab is torn off and dragged back, and a recording repeats that") {
  if (!has_desktop()) return;
  const Desktop desktop;
  const ScratchFolder folder;
  Words options = renderer_options();
  options.insert(options.end(), {"--no-config", "--record", folder.path("script")});
  const Program program(desktop, options);
  const std::string torn = program.tear_off();
  CHECK(program.shows(program.main, {350, 150}, red));
  CHECK(program.click(torn, {150, 150}) == "clicks 1");
  program.move(torn, {800, 300});
  program.drag(torn, {35, 19}, program.main, {495, 150});
  CHECK(program.shows(program.main, {400, 100}, green));
  CHECK(program.click(program.main, {400, 150}) == "clicks 2");
  program.quit();
  CHECK(program.process->errors().empty());

  const Outcome replay =
      run_program({ZUI_PROBE, "--headless", "--no-config", "--script", folder.path("script")});
  INFO(read_text(folder.path("script")) << replay.errors);
  CHECK(replay.status == 0);
  CHECK(replay.output == "clicks 1\nclicks 2\n");
}

TEST_CASE("an idle window draws nothing while another animates") {
  if (!has_desktop()) return;
  const Desktop desktop;
  Words options = renderer_options();
  options.emplace_back("--no-config");
  const Program program(desktop, options);
  program.click(program.tear_off(), {150, 150});
  desktop.xdotool({"key", "F2"});
  const int start = program.frames()[0];
  REQUIRE(eventually([&] { return program.frames()[0] > start + 5; }));
  const auto before = program.frames();
  REQUIRE(eventually([&] { return program.frames()[0] > before[0] + 20; }));
  const auto after = program.frames();
  CHECK(after[2] == before[2]);
  // Its renderer gets the new glyphs now and then, with no picture.
  CHECK(after[1] - before[1] <= 1 + (after[0] - before[0]) / 64);
  program.quit();
}

TEST_CASE("a torn-off window that is closed or destroyed docks its panel again") {
  if (!has_desktop()) return;
  const Desktop desktop;
  Words options = renderer_options();
  options.emplace_back("--no-config");
  const Program program(desktop, options);
  CHECK(program.click(program.tear_off(), {150, 150}) == "clicks 1");
  desktop.close_window();
  REQUIRE(program.shows(program.main, {350, 100}, green));
  program.drag(program.main, image_tab, program.main, {700, 100});
  const std::string torn = program.window("Image");
  CHECK(program.click(torn, {150, 150}) == "clicks 2");
  desktop.xdotool({"windowclose", torn});
  REQUIRE(program.shows(program.main, {350, 100}, green));
  CHECK(program.click(program.main, {350, 150}) == "clicks 3");
  program.quit();
}

TEST_CASE("every window comes back where it was, or else on the screen") {
  if (!has_desktop()) return;
  const Desktop desktop;
  std::array<PixelRect, 2> areas;
  {
    const Program program(desktop, {});
    const std::string torn = program.tear_off();
    program.move(torn, {850, 400});
    desktop.xdotool({"windowsize", "--sync", torn, "400", "280"});
    desktop.xdotool({"windowsize", "--sync", program.main, "520", "340"});
    program.click(torn, {150, 150});
    areas = {desktop.area_of(program.main), desktop.area_of(torn)};
    program.quit();
  }
  {
    const Program program(desktop, {});
    const std::string torn = program.window("Image");
    REQUIRE(program.shows(torn, {100, 100}, green));
    CHECK(desktop.area_of(program.main) == areas[0]);
    CHECK(desktop.area_of(torn) == areas[1]);
    program.click(torn, {150, 150});
    program.quit();
  }
  // As if it had been on a second monitor.
  desktop.run({ZUI_PROBE, "--headless", "--script", "-"}, "window Image\nposition 2500 1500\n");
  const Program program(desktop, {});
  const std::string torn = program.window("Image");
  REQUIRE(program.shows(torn, {100, 100}, green));
  // The window manager also makes room for its border.
  const PixelRect area = desktop.area_of(torn);
  CHECK(area.size() == PixelVec{400, 280});
  CHECK(area.intersect({860, 500, 420, 300}) == area);
}

TEST_CASE("a torn-off window stays in front of the main one, but never of a modal") {
  if (!has_desktop()) return;
  const Desktop desktop;
  constexpr PixelVec middle{250, 160};
  {
    const Program program(desktop, {});
    const std::string torn = program.tear_off();
    program.move(torn, {100, 60});
    desktop.move_pointer(program.main, {20, 200});
    desktop.xdotool({"click", "1"});
    REQUIRE(program.gets_focus(program.main));
    CHECK(program.shows(program.main, middle, green));
    // The pointer shows in screenshots.
    CHECK(program.click(program.main, middle + PixelVec{30, 30}) == "clicks 1");
    desktop.xdotool({"key", "F3"});
    CHECK(program.shows(program.main, middle, blue));
    CHECK(program.gets_focus(program.main));
    desktop.xdotool({"key", "Escape"});
    CHECK(program.shows(program.main, middle, green));
    program.quit();
  }
  for (const bool asks : {false, true}) {
    CAPTURE(asks);
    const Program program(desktop, asks ? Words{"ask"} : Words{});
    const std::string torn = program.window("Image");
    CHECK(program.shows(program.main, middle, asks ? blue : green));
    CHECK(program.gets_focus(program.main));
    if (asks) {
      desktop.xdotool({"windowactivate", torn, "sleep", "0.3"});
      CHECK(program.gets_focus(program.main));
      CHECK(program.shows(program.main, middle, blue));
      desktop.xdotool({"key", "Escape"});
      CHECK(program.shows(program.main, middle, green));
    }
    program.quit();
  }
}

TEST_CASE("a maximised window comes back so, and then returns to the place that it had") {
  if (!has_desktop()) return;
  const Desktop desktop;
  const std::string title = GENERATE("Main", "Image");
  PixelRect before;
  {
    const Program program(desktop, {});
    if (title == "Image") program.tear_off();
    const std::string window = program.window(title);
    program.move(window, {300, 200});
    before = desktop.area_of(window);
    // Until then, changes count as the window manager's.
    desktop.xdotool({"windowactivate", "--sync", window, "sleep", "0.6"});
    desktop.toggle_maximized();
    REQUIRE(program.gets_width(window, 1280));
    REQUIRE(program.shows(window, {1200, 700}, green));
    program.quit();
  }
  const Program program(desktop, {});
  const std::string window = program.window(title);
  REQUIRE(program.gets_width(window, 1280));
  REQUIRE(program.shows(window, {1200, 700}, green));
  desktop.xdotool({"windowactivate", "--sync", window});
  desktop.toggle_maximized();
  CHECK(eventually([&] { return desktop.area_of(window) == before; }));
  program.quit();
}

TEST_CASE("every window's least size follows the size of the interface") {
  if (!has_desktop()) return;
  const Desktop desktop;
  const Program program(desktop, {"--no-config"});
  const std::string torn = program.tear_off();
  REQUIRE(program.gets_focus(torn));
  desktop.xdotool({"windowsize", torn, "10", "10"});
  REQUIRE(program.gets_width(torn, 160));
  desktop.xdotool({"key", "ctrl+equal"});
  CHECK(program.gets_width(torn, 176));
  desktop.xdotool({"windowsize", program.main, "10", "10"});
  CHECK(program.gets_width(program.main, 176));
  desktop.xdotool({"key", "ctrl+0"});
  CHECK(eventually([&] {
    desktop.xdotool({"windowsize", torn, "10", "10"});
    return desktop.area_of(torn).width == 160;
  }));
  program.quit();
}
