#include <algorithm>

#include "app/probe.hpp"
#include "support/desktop.hpp"

using namespace zui;
using namespace zui::test;

namespace {

bool needs_desktop() {
  const std::optional<std::string> missing = Desktop::missing();
  if (missing) skip(*missing);
  return !missing && needs_vulkan();
}

bool needs(std::string_view program) {
  if (!installed(program)) skip(std::string(program) + " is not installed");
  return installed(program);
}

/// The probe in a window of its own, with validation.
class Session {
 public:
  explicit Session(const Desktop& desktop, Words options = {"--size", "400x300"})
      : desktop_(&desktop) {
    options.insert(options.begin(), {ZUI_PROBE, "--validate"});
    probe = desktop.start(options);
    window = desktop.wait_for_window(*probe);
  }

  /// The next line that starts so. It passes over the others.
  std::string next(std::string_view start) const {
    for (;;) {
      std::string line = probe->next_line();
      if (line.starts_with(start)) return line;
    }
  }
  void move(PixelVec position) const { desktop_->move_pointer(window, position); }
  void click(PixelVec position) const {
    move(position);
    desktop_->xdotool({"click", "1"});
  }
  void focus_view() const {
    click({20, 200});
    next("picked");
  }
  Picture picture() const { return desktop_->screenshot(desktop_->area_of(window)); }
  bool shows_swatch_at(PixelVec point) const {
    return eventually([&] { return picture().at(point) == swatch; });
  }
  int frames() const {
    desktop_->xdotool({"key", "F1"});
    return std::stoi(next("frames ").substr(7));
  }
  void finish() const {
    desktop_->xdotool({"key", "F4"});
    CHECK(probe->wait() == 0);
    CHECK(probe->errors().empty());
  }

  std::unique_ptr<Process> probe;
  std::string window;

 private:
  const Desktop* desktop_;
};

/// How often the process's main thread has gone to sleep, and whether it sleeps now.
std::pair<std::string, bool> sleeps_of(const Process& process) {
  const std::string status = read_text("/proc/" + std::to_string(process.id()) + "/status");
  const std::size_t at = status.find("\nvoluntary_ctxt_switches:") + 1;
  return {status.substr(at, status.find('\n', at) - at), contains(status, "(sleeping)")};
}

}  // namespace

TEST_CASE("a window that was covered or hidden shows its picture again, though nothing changed") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const Session session(desktop);
  desktop.xdotool({"mousemove", "0", "0"});
  Picture before;
  REQUIRE(eventually([&] {
    before = session.picture();
    return std::ranges::find(before.pixels, swatch) != before.pixels.end();
  }));
  const auto restored = [&] { return session.picture().pixels == before.pixels; };
  {
    const Session cover(desktop, {"--size", "1100x700"});
    REQUIRE(eventually([&] { return !restored(); }));
    cover.finish();
  }
  CHECK(eventually(restored));
  desktop.xdotool({"windowminimize", "--sync", session.window});
  desktop.xdotool({"windowactivate", "--sync", session.window});
  CHECK(eventually(restored));
  session.finish();
}

TEST_CASE("a window draws, picks, resizes and comes back from being minimised") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const Session session(desktop);
  CHECK(session.next("size") == "size 400 300 at 1");
  CHECK(session.shows_swatch_at({399, 40}));
  session.click({200, 190});
  CHECK(session.next("picked") == "picked 42");

  desktop.xdotool({"windowsize", session.window, "640", "360"});
  CHECK(session.next("size") == "size 640 360 at 1");
  CHECK(session.shows_swatch_at({639, 79}));

  desktop.xdotool({"windowminimize", session.window});
  session.next("blur");
  CHECK(eventually([&] { return session.picture().at({639, 79}) != swatch; }));
  desktop.xdotool({"windowactivate", session.window});
  session.next("focus");
  CHECK(session.shows_swatch_at({639, 79}));

  desktop.xdotool({"key", "F2"});
  CHECK(eventually(
      [&] { return desktop.xdotool({"getwindowname", session.window}) == "Renamed é\n"; }));
  session.finish();
}

TEST_CASE("at 144 dpi everything is half as large again, and the pointer is logical") {
  if (!needs_desktop()) return;
  const Desktop desktop({.dpi = 144});
  const Session session(desktop);
  CHECK(session.next("size") == "size 400 300 at 1.5");
  CHECK(desktop.area_of(session.window).size() == PixelVec{600, 450});
  CHECK(session.shows_swatch_at({599, 60}));
  CHECK(session.picture().at({599, 59}) != swatch);
  session.click({300, 285});
  CHECK(session.next("press") == "press 0 at 200 190");
  CHECK(session.next("picked") == "picked 42");
  session.finish();
}

TEST_CASE("the default size shrinks to fit the screen") {
  if (!needs_desktop()) return;
  const Desktop desktop({.size = {800, 600}});
  const Session session(desktop, {});
  const PixelRect area = desktop.area_of(session.window);
  CHECK(area.intersect({0, 0, 800, 600}) == area);
  CHECK(area.width > 760);
  CHECK(area.height > 540);
  session.finish();
}

TEST_CASE("a drag goes on outside the window, and losing the focus cancels it") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const Session session(desktop);
  session.move({100, 150});
  desktop.xdotool({"mousedown", "3"});
  CHECK(session.next("press") == "press 1 at 100 150");
  session.move({-50, 320});
  desktop.xdotool({"mouseup", "3"});
  CHECK(session.probe->next_line() == "release at -50 320");

  session.move({100, 150});
  desktop.xdotool({"mousedown", "1"});
  session.next("press");
  {
    const Session rival(desktop, {"--size", "160x90"});
    CHECK(session.probe->next_line() == "blur");
    CHECK(session.probe->next_line() == "cancelled");
    desktop.xdotool({"mouseup", "1"});
    rival.finish();
  }
  CHECK(session.probe->next_line() == "focus");
  session.finish();
}

TEST_CASE("modifiers come in pairs, and count when held as the focus arrives") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const Session session(desktop);
  session.focus_view();
  // By key code: left Shift, right Shift, and then the right Alt of a US keyboard.
  desktop.xdotool(
      {"keydown", "50", "keydown", "62", "keyup", "50", "click", "4", "key", "38", "keyup", "62"});
  CHECK(session.next("wheel") == "wheel 0 1");
  CHECK(session.next("key") == "key Shift+A");
  CHECK(session.next("typed") == "typed A");
  desktop.xdotool({"keydown", "108", "key", "38", "keyup", "108", "key", "KP_Enter"});
  CHECK(session.next("key") == "key Alt+A");
  CHECK(session.next("key") == "key Enter");
  // The keypad's 1, without and with Num Lock.
  desktop.xdotool({"key", "87", "77", "87", "77"});
  CHECK(session.next("key") == "key End");
  CHECK(session.next("key") == "key 1");

  desktop.xdotool({"windowminimize", session.window});
  session.next("blur");
  desktop.xdotool({"keydown", "ctrl", "windowactivate", session.window});
  session.next("focus");
  desktop.xdotool({"click", "5", "keyup", "ctrl", "key", "38"});
  CHECK(session.next("wheel") == "wheel 0 -1");
  CHECK(session.probe->next_line() == "with ctrl");
  CHECK(session.next("key") == "key A");
  session.finish();
}

TEST_CASE("shortcuts follow the layout's labels, and AltGr only types") {
  if (!needs_desktop() || !needs("setxkbmap")) return;
  // Key codes: 24 is a US keyboard's Q, 54 its C, 16 its 7, 37 Ctrl, 108 right Alt, 66 Caps Lock.
  const auto [layout, held, key, seen] =
      GENERATE(table<Words, std::string, std::string, std::string>({
          {{"fr"}, "37", "24", "key Ctrl+A with Q's place held"},
          {{"ru"}, "37", "54", "key Ctrl+C"},
          {{"de"}, "108", "16", "typed {"},
          {{"de"}, "108", "24", "typed @"},
          {{"us", "-option", "ctrl:nocaps"}, "66", "54", "key Ctrl+C"},
      }));
  const Desktop desktop;
  // The server gives xdotool's keyboard its own layout when it is first used.
  desktop.xdotool({"key", "shift"});
  Words command = layout;
  command.insert(command.begin(), "setxkbmap");
  desktop.run(command);
  const Session session(desktop);
  session.focus_view();
  desktop.xdotool({"keydown", held, "key", key, "keyup", held});
  CHECK(session.probe->next_line() == seen);
  session.finish();
}

TEST_CASE("text goes to and from other programs through the clipboard") {
  if (!needs_desktop() || !needs("xclip")) return;
  const Desktop desktop;
  const Session session(desktop);
  const auto clipboard_is = [&](std::string_view text) {
    return eventually([&] {
      const auto reader = desktop.start({"xclip", "-selection", "clipboard", "-out"});
      return reader->wait() == 0 && reader->output() == text;
    });
  };
  const auto owner = desktop.start({"xclip", "-selection", "clipboard", "-quiet"});
  owner->send("Größe 世界");
  owner->close_input();
  REQUIRE(clipboard_is("Größe 世界"));

  session.click({100, 20});
  desktop.xdotool({"key", "ctrl+v"});
  CHECK(session.next("text") == "text Größe 世界");
  desktop.xdotool({"key", "x", "ctrl+a", "ctrl+c"});
  CHECK(clipboard_is("Größe 世界x"));
  session.finish();
}

TEST_CASE("a program that asks for the clipboard and ends before the answer does no harm") {
  if (!needs_desktop() || !needs("python3") || !needs("xclip")) return;
  const Desktop desktop;
  const Session session(desktop);
  session.click({100, 30});
  desktop.xdotool({"type", "kept"});
  desktop.xdotool({"key", "ctrl+a", "ctrl+x"});
  while (session.next("text ") != "text ") continue;
  desktop.run({"python3", "-"}, R"(
from ctypes import CDLL, c_void_p
x = CDLL("libX11.so.6")
x.XOpenDisplay.restype = c_void_p
display = c_void_p(x.XOpenDisplay(None))
clipboard, text = (x.XInternAtom(display, name, 0) for name in (b"CLIPBOARD", b"UTF8_STRING"))
window = x.XCreateSimpleWindow(display, x.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
x.XConvertSelection(display, clipboard, text, text, window, 0)
x.XDestroyWindow(display, window)
x.XCloseDisplay(display)
)");
  CHECK(desktop.run({"xclip", "-o", "-selection", "clipboard"}) == "kept");
  session.finish();
}

TEST_CASE("a window or a display that is taken away gives one message and status 1") {
  if (!needs_desktop()) return;
  const std::string loss = GENERATE("windowclose", "windowkill");
  const Desktop desktop;
  const Session session(desktop, {"--size", "400x300", "--script", "-"});
  CHECK(session.shows_swatch_at({399, 40}));
  desktop.xdotool({loss, session.window});
  session.probe->send("resize 500 300\n");
  CHECK(session.probe->wait() == 1);
  const std::string errors = session.probe->errors();
  INFO(loss << ": " << errors);
  CHECK(errors.starts_with("app-probe: "));
  CHECK(std::ranges::count(errors, '\n') == 1);
}

TEST_CASE("an idle window sleeps, a thread can wake it, and a transition is paced") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const Session session(desktop);
  REQUIRE(session.shows_swatch_at({0, 40}));
  // Polls are milliseconds apart, so a program that still wakes cannot keep one count for so many.
  std::string sleeps;
  int quiet_polls = 0;
  CHECK(eventually([&] {
    const auto [count, asleep] = sleeps_of(*session.probe);
    quiet_polls = asleep && std::exchange(sleeps, count) == count ? quiet_polls + 1 : 0;
    return quiet_polls == 120;
  }));

  desktop.xdotool({"key", "F3"});
  session.next("loaded");

  // Half a second at 60 Hz, and a few frames for the key.
  desktop.xdotool({"key", "F7"});
  CHECK(std::stoi(session.next("faded in ").substr(9)) <= 35);
  session.finish();
}

TEST_CASE("a program may refuse to close") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const ScratchFolder folder;
  const Session session(desktop, {"--size", "300x200", "--screenshot", folder.path("last.png")});
  desktop.close_window();
  session.next("close requested");
  CHECK(session.frames() > 0);
  desktop.close_window();
  CHECK(session.probe->wait() == 0);
  CHECK(Picture::read_png(folder.path("last.png")).at({299, 40}) == swatch);
}

TEST_CASE("a script drives a window, which follows its size") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const Session session(desktop, {"--size", "400x300", "--script", "-"});
  CHECK(session.shows_swatch_at({399, 40}));
  session.probe->send("resize 500 300\nclick View\n");
  CHECK(session.next("picked") == "picked 42");
  CHECK(eventually([&] { return desktop.area_of(session.window).width == 500; }));
  CHECK(session.shows_swatch_at({499, 40}));
  session.probe->close_input();
  CHECK(session.probe->wait() == 0);
  CHECK(session.probe->errors().empty());
}

TEST_CASE("a window's recording replays headless") {
  if (!needs_desktop()) return;
  const Desktop desktop({.dpi = 144});
  const ScratchFolder folder;
  const std::string path = folder.path("recorded.zui");
  const Session session(desktop, {"--size", "400x300", "--record", path});
  session.click({100, 30});
  desktop.xdotool({"type", "Hi #1\""});
  desktop.xdotool({"key", "Left", "BackSpace"});
  session.click({301, 286});
  session.next("picked");
  session.finish();

  const Outcome replay = run_program({ZUI_PROBE, "--headless", "--script", path});
  CHECK(replay.errors.empty());
  const std::string live = session.probe->output();
  CHECK(contains(live, "text Hi #\"\npress 0 at 200.667 190.667\n"));
  CHECK(replay.output == live.substr(live.find("text ")));
}

TEST_CASE("a window with neither Vulkan nor OpenGL gives one message and status 1") {
  if (!needs_desktop()) return;
  const Desktop desktop;
  const auto probe = desktop.start(
      {ZUI_PROBE}, {"VK_ICD_FILENAMES=no-such-driver.json", "MESA_GL_VERSION_OVERRIDE=2.1",
                    "MESA_GLES_VERSION_OVERRIDE=2.0"});
  CHECK(probe->wait() == 1);
  CHECK(contains(probe->errors(), "no Vulkan device"));
  CHECK(contains(probe->errors(), "OpenGL failed too"));
  CHECK(std::ranges::count(probe->errors(), '\n') == 1);
}
