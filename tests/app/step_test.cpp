#include <set>
#include <stdexcept>
#include <thread>

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "app/probe.hpp"
#include "support/desktop.hpp"
#include "window_source.hpp"

using namespace zui;
using namespace zui::test;

namespace {

struct FakeWindow final : detail::Window {
  FakeWindow() { current_state = {.pixels = {200, 100}, .size = {200, 100}, .on_screen = true}; }
  Result<detail::WindowEvents> take_events(float /*scale*/) override {
    return std::exchange(events, {});
  }
  void minimize() { current_state.minimized = true; }

  detail::WindowEvents events;
};

/// Never sleeps, and notes each time that it was asked to.
struct FakePlatform final : detail::Platform {
  void wait(std::optional<Seconds> timeout) override {
    if (timeout != Seconds(0)) sleeps.push_back(timeout);
  }
  void wake() override {}
  Result<std::unique_ptr<detail::Window>> create_window(const detail::WindowOptions&) override {
    return std::make_unique<FakeWindow>();
  }

  std::vector<std::optional<Seconds>> sleeps;
};

struct FakeBackend final : detail::Backend {
  Result<> finish() override { return fail("waited for the GPU"); }
  bool shares_connection() const override { return true; }
  Result<> submit(Frame /*requests*/, const Frame* picture) override {
    if (picture != nullptr) ++pictures;
    return {};
  }
  Result<FrameResults> take_results() override { return {}; }
  std::string name() const override { return "fake"; }

  int pictures = 0;
};

/// The loop of a live App, with neither GLFW nor Vulkan behind it.
struct Live {
  Live() {
    set_variable("NO_AT_BRIDGE", "1");
    runtime.renderer->graphics.backend = std::make_unique<FakeBackend>();
    runtime.body = &body;
    REQUIRE(runtime.open());
    source.emplace(runtime);
    REQUIRE(frames_in_step() == 1);
  }
  FakePlatform& platform() const { return static_cast<FakePlatform&>(*runtime.platform); }
  FakeWindow& window() const { return static_cast<FakeWindow&>(*runtime.window); }
  int pictures() const {
    return static_cast<FakeBackend&>(*runtime.renderer->graphics.backend).pictures;
  }
  std::size_t frames_in_step() {
    times.clear();
    REQUIRE(source->step().value());
    return times.size();
  }

  std::set<Seconds> times;
  std::string typed;
  std::optional<Seconds> wake_at;
  UiFunction body = [this](Ui& ui) {
    times.insert(ui.now());
    if (command(ui, {.shortcut = "a"})) typed += 'a';
    if (wake_at) ui.wake_at(*wake_at);
    label(ui, typed);
  };
  detail::Runtime runtime{{.no_config = true}, {}, std::make_unique<FakePlatform>()};
  std::optional<detail::WindowSource> source;
};

/// Makes a desktop the display of this process.
void enter(const Desktop& desktop) {
  std::string display = desktop.run({"printenv", "DISPLAY"});
  display.pop_back();
  set_variable("DISPLAY", display);
  set_variable("XMODIFIERS", "@im=none");
  set_variable("NO_AT_BRIDGE", "1");
  set_variable("WAYLAND_DISPLAY", "");
  set_variable("XDG_SESSION_TYPE", "");
}

}  // namespace

TEST_CASE("a step runs one frame when there is cause, and never sleeps") {
  Live live;
  CHECK(live.frames_in_step() == 0);
  live.runtime.waker->wake();
  CHECK(live.frames_in_step() == 1);
  CHECK(live.pictures() == 1);

  for (const bool down : {true, false, true, false}) {
    live.window().events.input.push_back({.what = KeyEvent{.key = Key::A, .down = down}});
  }
  CHECK(live.frames_in_step() == 1);
  CHECK(live.typed == "aa");
  CHECK(live.pictures() == 2);

  live.window().events.needs_redraw = true;
  CHECK(live.frames_in_step() == 1);
  CHECK(live.pictures() == 3);
  live.window().minimize();
  live.window().events.needs_redraw = true;
  CHECK(live.frames_in_step() == 1);
  CHECK(live.pictures() == 3);
  CHECK(live.platform().sleeps.empty());
}

TEST_CASE("waiting lasts until the next deadline, and not at all when a frame is wanted") {
  Live live;
  const auto& sleeps = live.platform().sleeps;
  const auto sleep_at_rest = [&] {
    // Sleeps are short for a tenth of a second after a picture.
    std::this_thread::sleep_for(Seconds(0.11));
    live.source->wait();
    return sleeps.back();
  };
  CHECK_FALSE(sleep_at_rest().has_value());

  live.wake_at = Seconds(1000);
  live.runtime.waker->wake();
  live.source->wait();
  CHECK(sleeps.size() == 1);
  CHECK(live.frames_in_step() == 1);
  const Seconds timeout = sleep_at_rest().value();
  CHECK((timeout > Seconds(900) && timeout < Seconds(1000)));
  CHECK(live.frames_in_step() == 0);
}

TEST_CASE("a request to close is answered after the input that came before it") {
  Live live;
  live.runtime.may_close = [&] { return live.typed == "a"; };
  live.window().events.close_requested = true;
  CHECK(live.frames_in_step() == 1);
  CHECK(live.frames_in_step() == 1);
  live.window().events = {.input = {{.what = KeyEvent{.key = Key::A}}}, .close_requested = true};
  CHECK_FALSE(live.source->step().value());
}

TEST_CASE("typed text is committed before the program is asked whether it may close") {
  Live live;
  int number = 1;
  live.body = [&](Ui& ui) { number_field(ui, "Number", number); };
  live.runtime.may_close = [&] { return number == 42; };
  live.runtime.waker->wake();
  live.frames_in_step();
  live.window().events = {.input = {{.what = KeyEvent{.key = Key::Tab}},
                                    {.what = KeyEvent{.key = Key::Tab, .down = false}},
                                    {.what = TextEvent{"42"}}},
                          .close_requested = true};
  CHECK_FALSE(live.source->step().value());
}

TEST_CASE("at a script's end, typing is committed and a drag restored before on_end") {
  const auto [lines, expected] =
      GENERATE(std::pair<std::string, int>{"click Number\ntype 42\n", 42},
               std::pair<std::string, int>{"move 200 12\npress left\nmove 230 12\n", 1});
  const ScratchFolder folder;
  App app({.headless = true, .script = folder.write("script", lines), .no_config = true}, {});
  int number = 1;
  int began = 0;
  int at_end = 0;
  app.on_end([&] { at_end = number; });
  CHECK(app.run([&](Ui& ui) { began += number_field(ui, "Number", number).began ? 1 : 0; }) == 0);
  CHECK(began == 1);
  CHECK(at_end == expected);
}

TEST_CASE("a step plays one line of a script, and does not wait for the next") {
  Pipe pipe;
  App app({.headless = true, .script = pipe.path(), .no_config = true}, {});
  int clicks = 0;
  int endings = 0;
  app.on_end([&] { ++endings; });
  const UiFunction body = [&](Ui& ui) { clicks += button(ui, "Add") ? 1 : 0; };

  for (int step = 0; step < 3; ++step) REQUIRE(app.step(body));
  pipe.write("click Add\nclick Add\n");
  // There a thread does the reading.
  if (on_windows) app.wait();
  for (const int expected : {1, 2, 2}) {
    REQUIRE(app.step(body));
    CHECK(clicks == expected);
  }
  pipe.close();
  if (on_windows) app.wait();
  CHECK_FALSE(app.step(body));
  CHECK(endings == 0);
  CHECK(app.finish() == 0);

  CHECK_FALSE(app.step(body));
  app.wait();
  CHECK(app.finish() == 0);
  CHECK(endings == 1);
}

TEST_CASE("any exception from the body ends the program in order, with status 1") {
  const bool standard = GENERATE(true, false);
  const int good_passes = GENERATE(0, 1);
  App app({.headless = true, .no_config = true}, {});
  int endings = 0;
  int passes = 0;
  app.on_end([&] { ++endings; });
  const int status = app.run([&](Ui& ui) {
    ui.request_frame();
    row(ui, [&] {
      if (passes++ < good_passes) return;
      if (standard) throw std::runtime_error("thrown by the body");
      throw 42;
    });
  });
  CHECK(status == 1);
  CHECK(endings == 1);
  CHECK(passes == good_passes + 1);
}

TEST_CASE("an app that is finished early still takes its screenshot") {
  if (!needs_vulkan()) return;
  const ScratchFolder folder;
  App app({.headless = true,
           .size = Vec2d{40, 30},
           .script = folder.write("script", "wait 1\n"),
           .screenshot = folder.path("last.png"),
           .no_config = true},
          {});
  REQUIRE(app.step([](Ui& ui) {
    box(ui, {.width = grow(), .height = grow(), .look = {.background = rgb(swatch)}});
  }));
  CHECK(app.finish() == 0);
  CHECK(Picture::read_png(folder.path("last.png")).at({20, 15}) == swatch);
}

TEST_CASE("another thread ends a headless platform's wait") {
  const auto platform = detail::headless_platform();
  const detail::Window* window = platform->open_window({.size = {101, 50}, .scale = 1.5F}).value();
  CHECK(window->state().pixels == PixelVec{152, 75});
  const std::jthread waker([&] { platform->wake(); });
  platform->wait(std::nullopt);
}

TEST_CASE("GLFW outlasts a window that is closed") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Desktop desktop;
  enter(desktop);
  const auto platform = detail::system_platform();
  const detail::Window* first = platform->open_window({.size = {200, 100}}).value();
  detail::Window* second = platform->open_window({.size = {300, 200}}).value();
  platform->close_window(*first);
  second->show();
  second->resize({320, 240});
  CHECK(eventually([&] {
    platform->wait(Seconds(0));
    return second->take_events(1) && second->focused() &&
           second->state().pixels == PixelVec{320, 240};
  }));
}

TEST_CASE("a program with a loop of its own steps an app in a real window") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  if (!needs_vulkan()) return;
  const Desktop desktop;
  enter(desktop);
  const ScratchFolder folder;
  App app({.size = Vec2d{300, 200},
           .screenshot = folder.path("last.png"),
           .validate = true,
           .no_config = true},
          {.title = "Stepped"});
  const UiFunction body = [&](Ui& ui) {
    box(ui, {.width = grow(), .height = grow(), .look = {.background = rgb(swatch)}});
    if (command(ui, {.shortcut = "f4"})) app.quit();
  };
  REQUIRE(app.step(body));
  const std::string window = std::to_string(
      std::stol(desktop.xdotool({"search", "--sync", "--onlyvisible", "--name", "Stepped"})));
  CHECK(eventually([&] {
    return app.step(body) && desktop.screenshot(desktop.area_of(window)).at({20, 20}) == swatch;
  }));
  CHECK(eventually([&] {
    desktop.xdotool({"key", "F4"});
    return !app.step(body);
  }));
  CHECK(app.finish() == 0);
  const Picture last = Picture::read_png(folder.path("last.png"));
  CHECK(last.size == PixelVec{300, 200});
  CHECK(last.at({299, 199}) == swatch);
}
