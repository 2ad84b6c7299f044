// Which graphics API an App draws with, and what it says about that.

#include <algorithm>
#include <filesystem>

#include "app/probe.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

constexpr const char* no_vulkan_driver = "VK_ICD_FILENAMES=no-such-driver.json";
// Mesa's own switches. The first renames the software device, which then passes for a GPU.
constexpr const char* gl_on_a_gpu = "force_gl_renderer=Fake GPU";
constexpr const char* gl_in_software = "LIBGL_ALWAYS_SOFTWARE=1";
constexpr const char* no_desktop_gl = "MESA_GL_VERSION_OVERRIDE=2.1";
constexpr const char* no_gles = "MESA_GLES_VERSION_OVERRIDE=2.0";

/// The rules differ on a machine with a GPU, so the programs see only Mesa's software Vulkan.
std::string only_lavapipe() {
  std::string files;
  for (const auto& entry : std::filesystem::directory_iterator("/usr/share/vulkan/icd.d")) {
    if (contains(entry.path().string(), "lvp_icd")) files += entry.path().string() + ':';
  }
  return "VK_ICD_FILENAMES=" + files;
}

std::ptrdiff_t count(std::string_view text, std::string_view part) {
  std::ptrdiff_t found = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++found;
  return found;
}

Outcome run_to_end(Process& probe, std::string_view script) {
  probe.send(script);
  probe.close_input();
  return {probe.wait(), probe.output(), probe.all_errors()};
}

Words probe_with(Words options) {
  options.insert(options.begin(), {ZUI_PROBE, "--no-config", "--size", "400x300"});
  return options;
}

Words with_lavapipe(Words environment) {
  if (std::ranges::count(environment, std::string(no_vulkan_driver)) == 0)
    environment.push_back(only_lavapipe());
  return environment;
}

Outcome headless(Words options, std::string_view script, const Words& environment = {}) {
  options.insert(options.end(), {"--headless", "--script", "-"});
  Process probe(probe_with(options), with_lavapipe(environment));
  return run_to_end(probe, script);
}

struct OnDesktop {
  bool ready() {
    if (const std::optional<std::string> missing = Desktop::missing()) {
      skip(*missing);
    } else if (needs_vulkan()) {
      desktop.emplace();
    }
    return desktop.has_value();
  }
  Outcome play(Words options, std::string_view script, const Words& environment) const {
    options.insert(options.end(), {"--script", "-"});
    return run_to_end(*desktop->start(probe_with(options), with_lavapipe(environment)), script);
  }
  void open(const Words& options, const Words& environment) {
    probe = desktop->start(probe_with(options), with_lavapipe(environment));
    window = desktop->wait_for_window(*probe);
  }
  std::string next(std::string_view start) const {
    for (;;) {
      if (std::string line = probe->next_line(); line.starts_with(start)) return line;
    }
  }
  std::string ask_renderer() const {
    desktop->xdotool({"key", "F10"});
    return next("drawn by ");
  }
  Picture screen(PixelRect part) const {
    const PixelRect area = desktop->area_of(window);
    return desktop->screenshot({area.x + part.x, area.y + part.y, part.width, part.height});
  }
  bool shows(PixelVec at, std::uint32_t color) const {
    return eventually([&] { return screen({at.x, at.y, 1, 1}).at({}) == color; });
  }

  std::optional<Desktop> desktop;
  std::unique_ptr<Process> probe;
  std::string window;
};

TEST_CASE("--renderer takes vulkan or gl, and anything else is wrong usage") {
  for (const Words& options : {Words{"--renderer", "metal"}, Words{"--renderer"}}) {
    const Outcome outcome = run_program(probe_with(options));
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.errors, "--renderer"));
  }
  if (!needs_vulkan()) return;
  CHECK(headless({"--renderer", "vulkan", "--validate"}, "renderer")
            .output.starts_with("Vulkan on "));
  CHECK(headless({"--renderer=GL", "--validate"}, "renderer").output.starts_with("OpenGL on "));
}

TEST_CASE("headless OpenGL needs no Vulkan, and takes Vulkan's picture") {
  if (!needs_vulkan()) return;
  const ScratchFolder folder;
  const auto shoot = [&](Words options, const Words& environment, std::string_view api) {
    options.insert(options.end(), {"plain", "--scale", "1.25"});
    const Outcome run = headless(
        options, "click Text\ntype Hello\nscreenshot " + folder.path("a.png") + "\nrenderer",
        environment);
    CAPTURE(run.errors);
    REQUIRE(run.status == 0);
    CHECK(contains(run.output, api));
    return Picture::read_png(folder.path("a.png"));
  };
  const Picture vulkan = shoot({}, {gl_on_a_gpu}, "Vulkan on ");
  for (const Picture& picture :
       {shoot({"--renderer", "gl", "--validate"}, {no_vulkan_driver}, "OpenGL on "),
        shoot({"--renderer", "gl", "--validate"}, {no_desktop_gl}, "OpenGL ES on "),
        shoot({}, {no_vulkan_driver}, "OpenGL on ")}) {
    REQUIRE(picture.size == PixelVec{500, 375});
    int largest = 0;
    for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
      for (const unsigned shift : {0U, 8U, 16U}) {
        const auto channel = [&](const Picture& of) { return int((of.pixels[at] >> shift) & 255); };
        largest = std::max(largest, std::abs(channel(picture) - channel(vulkan)));
      }
    }
    CHECK(largest <= 4);
  }
}

TEST_CASE("with --renderer gl, a scene view shows why it is missing, and passes are named") {
  const std::string message =
      "3D views need Vulkan, but this program was started with --renderer gl";
  const Outcome run = headless({"--renderer", "gl", "count"}, "tree\nclick View\ndrawn\n");
  CHECK(run.status == 0);
  CHECK(contains(run.output, message));
  CHECK(contains(run.output, "picked 0\n0\n"));
  CHECK(count(run.errors, message) == 1);
  CHECK(count(run.errors, "render passes are left out: they need Vulkan") == 1);
}

TEST_CASE("a headless run with neither API, or with no such device, says so and fails") {
  const ScratchFolder folder;
  const std::string shoot = "screenshot " + folder.path("a.png");
  const Outcome neither = headless({"plain"}, shoot, {no_vulkan_driver, no_desktop_gl, no_gles});
  CHECK(neither.status == 1);
  CHECK(
      (contains(neither.errors, "no Vulkan device") && contains(neither.errors, "no EGL driver")));
  const Outcome unnamed = headless({"plain", "--renderer", "gl", "--gpu", "abacus"}, shoot);
  CHECK(unnamed.status == 1);
  CHECK(contains(unnamed.errors, "no OpenGL device named \"abacus\""));
  const Outcome late = headless({"plain"}, shoot + "\nkey f8\n" + shoot, {no_vulkan_driver});
  CHECK(late.status == 1);
  CHECK(contains(late.errors, "<stdin>:3: screenshot: cannot take"));
}

TEST_CASE("a headless run names a software device once, and only when it opens one") {
  if (!needs_vulkan()) return;
  CHECK(headless({}, "click Text\n").errors.empty());
  const Outcome run = headless({}, "click View\nclick View\n");
  CHECK(count(run.errors, "\n") == 1);
  CHECK(run.errors.starts_with("app-probe: drawing in software, with Vulkan on llvmpipe"));
  const ScratchFolder folder;
  CHECK(headless({"plain"}, "click Text\nscreenshot " + folder.path("a.png"))
            .errors.starts_with("app-probe: drawing in software, "));
  CHECK(contains(run.errors, "because no GPU was found for Vulkan 1.3\n"));
}

TEST_CASE_METHOD(OnDesktop,
                 "a window takes the best API that there is, and says if it is software") {
  if (!ready()) return;
  struct Case {
    Words options;
    Words environment;
    const char* renderer;
    const char* because;
  };
  const char* const no_gpu = "because no GPU was found for Vulkan 1.3 or OpenGL 3.3\n";
  for (const Case& test : std::initializer_list<Case>{
           {{"plain"}, {gl_on_a_gpu}, "OpenGL on Fake GPU", nullptr},
           {{"plain"}, {gl_on_a_gpu, no_vulkan_driver}, "OpenGL on Fake GPU", nullptr},
           {{"plain"}, {gl_in_software}, "Vulkan on llvmpipe", no_gpu},
           {{"plain"}, {no_desktop_gl, no_gles}, "Vulkan on llvmpipe", no_gpu},
           {{"plain"}, {no_vulkan_driver}, "OpenGL on llvmpipe", no_gpu},
           {{"plain"}, {no_vulkan_driver, no_desktop_gl}, "OpenGL ES on llvmpipe", no_gpu},
           {{}, {gl_on_a_gpu}, "Vulkan on llvmpipe", "because scene views and render passes need"},
           {{"count"}, {gl_on_a_gpu}, "Vulkan on llvmpipe", "because scene views and render"},
           {{"plain", "--renderer", "vulkan"}, {gl_on_a_gpu}, "Vulkan on", "for Vulkan 1.3\n"},
           {{"plain", "--gpu", "cpu"}, {gl_on_a_gpu}, "Vulkan on", "because --gpu names it\n"},
           {{"plain", "--renderer", "gl"}, {}, "OpenGL on llvmpipe", "for OpenGL 3.3\n"}}) {
    const Outcome run = play(test.options, "click Text\nrenderer\n", test.environment);
    CAPTURE(test.options, test.environment, run.output, run.errors);
    CHECK(run.status == 0);
    CHECK(run.output.starts_with(test.renderer));
    CHECK(count(run.errors, "app-probe: ") == (test.because != nullptr ? 1 : 0));
    if (test.because != nullptr) CHECK(contains(run.errors, test.because));
  }
}

TEST_CASE_METHOD(OnDesktop, "a window with no Vulkan shows a message for a scene view") {
  if (!ready()) return;
  const Outcome run = play({}, "tree\n", {no_vulkan_driver});
  CHECK(run.status == 0);
  CHECK(contains(run.output, "3D views need Vulkan, which failed: no Vulkan device"));
  CHECK(count(run.errors, "3D views need Vulkan") == 1);
}

TEST_CASE_METHOD(OnDesktop, "a window changes to Vulkan for a scene or a pass, and loses nothing") {
  if (!ready()) return;
  const std::string key = GENERATE("F8", "F9");
  open({"plain"}, {gl_on_a_gpu});
  desktop->move_pointer(window, {100, 20});
  desktop->xdotool({"click", "1", "type", "Quartz"});
  next("text Quartz");
  desktop->move_pointer(window, {300, 60});
  desktop->xdotool({"click", "1"});
  CHECK(ask_renderer() == "drawn by OpenGL on Fake GPU");
  REQUIRE(shows({2, 90}, 0x0000FF));
  // The field's ring fades, so only its text is compared, once that is steady.
  const PixelRect text{12, 13, 100, 14};
  Picture before;
  REQUIRE(eventually([&] { return std::exchange(before, screen(text)).pixels == before.pixels; }));

  desktop->xdotool({"key", key});
  CHECK(eventually([&] { return ask_renderer().starts_with("drawn by Vulkan"); }));
  // A new size proves that what shows is Vulkan's.
  for (const int width : {500, 350}) {
    desktop->xdotool({"windowsize", window, std::to_string(width), std::to_string(800 - width)});
    CHECK(eventually([&] { return desktop->area_of(window).width == width; }));
    CHECK(shows({width - 1, 40}, swatch));
    CHECK(shows({width - 1, 79}, swatch));
    CHECK(shows({2, 90}, 0x0000FF));
    CHECK(shows({38, 90}, 0xFF8000));
    CHECK(eventually([&] { return screen(text).pixels == before.pixels; }));
  }
  if (key == "F8") {
    desktop->move_pointer(window, {175, 265});
    desktop->xdotool({"click", "1"});
    CHECK(next("picked") == "picked 42");
  }
  desktop->xdotool({"key", "F4"});
  CHECK(probe->wait() == 0);
  CHECK(count(probe->all_errors(), "app-probe: ") == 1);
}

TEST_CASE_METHOD(OnDesktop, "an OpenGL window follows its size, is redrawn, and sleeps when idle") {
  if (!ready()) return;
  open({"plain", "--renderer", "gl", "--validate"}, {});
  CHECK(shows({399, 40}, swatch));
  desktop->xdotool({"windowsize", window, "500", "400"});
  CHECK(shows({499, 79}, swatch));
  desktop->xdotool({"windowunmap", "--sync", window, "windowmap", "--sync", window});
  CHECK(shows({499, 40}, swatch));
  CHECK(shows({38, 90}, 0xFF8000));
  desktop->xdotool({"windowactivate", "--sync", window, "key", "F1"});
  const std::string frames = next("frames ");
  desktop->xdotool({"sleep", "0.5", "key", "F1"});
  // The first key's release, and the second's press.
  CHECK(std::stoi(next("frames ").substr(7)) <= std::stoi(frames.substr(7)) + 3);
  desktop->xdotool({"key", "F4"});
  CHECK(probe->wait() == 0);
}

}  // namespace
}  // namespace zui::test
