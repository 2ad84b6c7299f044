#include <csignal>
#include <sstream>
#include <tuple>

#include "support/catch.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

bool has_desktop() {
  std::optional<std::string> missing = Desktop::missing();
  if (!installed("xclip") || !installed("setxkbmap"))
    missing = "xclip or setxkbmap is not installed";
  if (missing) skip(*missing);
  return !missing;
}

/// The probe, on a desktop of its own.
struct Session {
  Desktop desktop;
  std::unique_ptr<Process> probe = desktop.start({ZUI_PROBE, "--size", "400x300"});
  std::string window = desktop.wait_for_window(*probe);

  /// The next line that starts so. It passes over the others.
  std::string next(std::string_view start) const {
    for (;;) {
      std::string line = probe->next_line();
      if (line.starts_with(start)) return line;
    }
  }
  void click(PixelVec position, const char* button = "1") const {
    desktop.move_pointer(window, position);
    desktop.xdotool({"click", button});
  }
  void set_layout(Words layout) const {
    // The server gives xdotool's keyboard its own layout when it is first used.
    desktop.xdotool({"key", "shift"});
    layout.insert(layout.begin(), "setxkbmap");
    desktop.run(layout);
  }
  /// By key codes, of which the last is tapped while the others are down.
  void chord(const Words& codes) const {
    Words command;
    for (const std::string& code : codes) command.insert(command.end(), {"keydown", code});
    for (auto code = codes.rbegin(); code != codes.rend(); ++code) {
      command.insert(command.end(), {"keyup", *code});
    }
    desktop.xdotool(command);
  }
  bool holds(const std::string& selection, std::string_view text) const {
    return eventually([&] {
      const auto reader = desktop.start({"xclip", "-selection", selection, "-out"});
      return reader->wait() == 0 && reader->output() == text;
    });
  }
  std::unique_ptr<Process> offer(const std::string& selection, const std::string& text) const {
    auto owner = desktop.start({"xclip", "-selection", selection, "-quiet"});
    owner->send(text);
    owner->close_input();
    REQUIRE(holds(selection, text));
    return owner;
  }
  bool complains(std::string_view words) const {
    return eventually([&] { return contains(probe->errors(), words); });
  }
  /// Drags in steps, and waits for each to arrive.
  void drag_by(PixelVec step, int steps, PixelVec& total) const {
    for (int done = 0; done < steps; ++done) {
      desktop.xdotool({"mousemove_relative", "--", std::to_string(step.x), std::to_string(step.y)});
      const PixelVec before = total;
      while (total == before) {
        std::istringstream(next("dragged ").substr(8)) >> total.x >> total.y;
      }
    }
  }
};

TEST_CASE("a paste from a stopped owner gives up with a message, and works once it goes on") {
  if (!has_desktop()) return;
  const Session session;
  const auto owner = session.offer("clipboard", "late");
  kill(owner->id(), SIGSTOP);
  session.click({100, 20});
  // As many as a held key makes. To wait for each would outlast the test.
  session.desktop.xdotool({"key", "--repeat", "30", "--delay", "1", "ctrl+v"});
  session.desktop.xdotool({"key", "a"});
  CHECK(session.next("text") == "text a");
  CHECK(session.complains("Nothing was pasted: the program that holds the text does not answer"));
  kill(owner->id(), SIGCONT);
  CHECK(eventually([&] {
    session.desktop.xdotool({"key", "ctrl+v"});
    return contains(session.probe->output(), "text alate\n");
  }));
}

TEST_CASE("a paste whose owner is killed meanwhile gives up with a message") {
  if (!has_desktop()) return;
  const Session session;
  const auto owner = session.offer("clipboard", "never");
  kill(owner->id(), SIGSTOP);
  session.click({100, 20});
  session.desktop.xdotool({"key", "a"});
  CHECK(session.next("text") == "text a");
  session.desktop.xdotool({"key", "ctrl+v", "sleep", "1"});
  owner->kill();
  session.desktop.xdotool({"key", "b"});
  CHECK(session.next("text") == "text ab");
  CHECK(session.complains("Nothing was pasted: the program that h"));
}

TEST_CASE("a paste takes long text that comes in parts, and the program's own") {
  if (!has_desktop()) return;
  const Session session;
  session.click({100, 20});
  session.desktop.xdotool({"key", "a", "ctrl+a", "ctrl+x", "ctrl+v", "ctrl+v"});
  session.next("text aa");
  // xclip sends more than 1 MiB in parts.
  const auto owner = session.offer("clipboard", std::string(1'200'000, 'x'));
  session.desktop.xdotool({"key", "ctrl+v"});
  CHECK(session.next("text") == "text of 1200002 bytes");
  CHECK(session.probe->errors().empty());
}

TEST_CASE("selecting offers the primary selection, and a middle click pastes it") {
  if (!has_desktop()) return;
  const Session session;
  const auto clipboard = session.offer("clipboard", "copied");
  const auto owner = session.offer("primary", "Größe 世界");
  session.click({100, 20}, "2");
  CHECK(session.next("text") == "text Größe 世界");
  session.desktop.xdotool({"key", "Home", "shift+Right", "shift+Right", "shift+Right"});
  CHECK(session.holds("primary", "Grö"));
  CHECK(session.desktop.run({"xclip", "-out", "-target", "STRING"}) == "Gr\xF6");
  session.click({380, 20}, "2");
  CHECK(session.next("text") == "text Größe 世界Grö");
  CHECK(session.holds("clipboard", "copied"));
  session.desktop.xdotool({"key", "F4"});
  CHECK(session.probe->wait() == 0);
}

TEST_CASE("a typed number is committed before the program is asked to close") {
  if (!has_desktop()) return;
  const Session session;
  session.click({300, 60});
  session.desktop.xdotool({"type", "42"});
  session.desktop.close_window();
  CHECK(session.next("number") == "number 42");
  CHECK(session.probe->next_line() == "asked to close with 42");
  CHECK(session.probe->wait() == 0);
}

// Key codes by their places on a US keyboard: 9 Escape, 15 to 17 the digits 6 to 8, 25 W, 26 E,
// 37 Ctrl, 39 S, 50 Shift, 59 the comma, 66 Caps Lock, 94 the key beside Z, and 108 right Alt.
TEST_CASE("a key does what its layout says, and the layout may change while the program runs") {
  if (!has_desktop()) return;
  const Session session;
  session.click({200, 200});
  session.next("released");
  using Case = std::tuple<Words, Words, std::string>;
  for (const auto& [layout, codes, seen] : {
           Case{{"us", "-option", "", "-option", "caps:backspace"}, {"66"}, "key Backspace"},
           Case{{"us", "-option", "", "-option", "caps:swapescape"}, {"66"}, "key Escape"},
           // Escape is now Caps Lock, which is no key to the program. To xdotool, "9" is a digit.
           Case{{"us"}, {"09", "09", "25"}, "key W"},
           Case{{"de", "neo", "-option", ""}, {"108", "26"}, "key Up"},
           Case{{"de", "neo"}, {"94", "25"}, "key Backspace"},
           Case{{"de", "neo"}, {"50", "108", "39"}, "key Shift+Left"},
           Case{{"de", "neo"}, {"26"}, "key L"},
           Case{{"de", "neo"}, {"51", "39"}, "key /"},
       }) {
    CAPTURE(layout, codes);
    session.set_layout(layout);
    session.chord(codes);
    CHECK(session.next("key") == seen);
  }
}

TEST_CASE("a symbol's shortcut works wherever the layout puts the symbol") {
  if (!has_desktop()) return;
  const Session session;
  using Case = std::tuple<const char*, Words, std::string>;
  for (const auto& [layout, codes, seen] : {
           Case{"de", {"37", "50", "16"}, "command Ctrl+/"},
           Case{"de", {"37", "108", "17"}, "command Ctrl+["},
           Case{"fr", {"37", "50", "59"}, "command Ctrl+."},
           Case{"fr", {"37", "50", "15"}, "command Ctrl+6"},
       }) {
    CAPTURE(layout, codes);
    session.set_layout({layout});
    session.chord(codes);
    CHECK(session.next("command") == seen);
  }
  // Ctrl+minus makes every program's interface smaller.
  session.chord({"37", "15"});
  CHECK(session.next("size").ends_with(" at 0.9"));
}

TEST_CASE("a drag goes on past every edge of the screen, and the pointer then comes back") {
  if (!has_desktop()) return;
  const PixelVec step =
      GENERATE(PixelVec{200, 0}, PixelVec{-150, 0}, PixelVec{0, 100}, PixelVec{0, -100});
  const Session session;
  session.desktop.move_pointer(session.window, {200, 200});
  const std::string place = session.desktop.xdotool({"getmouselocation"});
  session.desktop.xdotool({"mousedown", "3"});
  session.next("press");
  PixelVec total;
  session.drag_by(step, 20, total);
  // The screen is 1280 x 800. Each time, the part of a step that is beyond its edge is lost.
  CHECK(total.x * step.x + total.y * step.y >= 15 * (step.x * step.x + step.y * step.y));
  CHECK(total.x * step.y == total.y * step.x);
  session.desktop.xdotool({"mouseup", "3"});
  session.next("released");
  CHECK(eventually([&] { return session.desktop.xdotool({"getmouselocation"}) == place; }));
  session.desktop.xdotool({"click", "1"});
  CHECK(session.next("press") == "press at 200 200");
}

TEST_CASE("a number is dragged further than the screen is wide") {
  if (!has_desktop()) return;
  const Session session;
  session.desktop.move_pointer(session.window, {300, 60});
  session.desktop.xdotool({"mousedown", "1", "mousemove_relative", "10", "0"});
  const auto pointer_x = [&] {
    return std::stoi(session.desktop.xdotool({"getmouselocation"}).substr(2));
  };
  const int first_lap = 1279 - pointer_x();
  for (int lap = 0; lap < 3; ++lap) {
    session.desktop.xdotool(
        {"mousemove_relative", "--", "-1", "0", "mousemove_relative", "2000", "0"});
    REQUIRE(eventually([&] { return pointer_x() == 640; }));
  }
  session.desktop.xdotool({"mouseup", "1"});
  CHECK(session.next("number") == "number " + std::to_string(10 + first_lap + 2 * 639));
}

TEST_CASE("a change of Xft.dpi is followed, and the window keeps its logical size") {
  if (!has_desktop()) return;
  const Session session;
  for (const auto& [dpi, scale, width] :
       {std::tuple{"144", "1.5", 600}, {"nonsense", "1", 400}, {"192", "2", 800}}) {
    session.desktop.run({"xrdb", "-nocpp", "-merge"}, "Xft.dpi: " + std::string(dpi) + '\n');
    CHECK(session.next("size 400 300 at " + std::string(scale)).ends_with(scale));
    CHECK(eventually(
        [&, wanted = width] { return session.desktop.area_of(session.window).width == wanted; }));
  }
  session.click({500, 400});
  CHECK(session.next("press") == "press at 250 200");
}

TEST_CASE("a window that a larger scale made fit the screen gets its size back") {
  if (!has_desktop()) return;
  const Session session;
  const auto size = [&] { return session.desktop.area_of(session.window).size(); };
  const auto set_dpi = [&](const std::string& dpi) {
    session.desktop.run({"xrdb", "-nocpp", "-merge"}, "Xft.dpi: " + dpi + '\n');
  };
  session.desktop.xdotool({"windowsize", session.window, "900", "350"});
  session.next("size 900 350");
  set_dpi("192");
  REQUIRE(eventually([&] { return size().y == 700 && size().x <= 1280; }));
  set_dpi("96");
  CHECK(eventually([&] { return size() == PixelVec{900, 350}; }));
  session.next("size 900 350 at 1");

  // So does one that was maximised while the scale changed.
  session.desktop.toggle_maximized();
  session.next("size 1280 ");
  set_dpi("120");
  session.next("size 1024 ");
  session.desktop.toggle_maximized();
  CHECK(eventually([&] { return size() == PixelVec{1125, 438}; }));
}

TEST_CASE("Alt and the letters of a Russian or a Greek layout work a menu") {
  if (!has_desktop()) return;
  const Session session;
  // 64 is Alt. 38 is ф, 27 is к, 33 is π and 57 is ν.
  for (const auto& [layout, title, item, seen] :
       {std::tuple{"ru", "38", "27", "chose Копия"}, {"gr", "33", "57", "chose Νέο"}}) {
    session.set_layout({layout});
    session.chord({"64", title});
    session.chord({item});
    CHECK(session.next("chose") == seen);
  }
}

}  // namespace
}  // namespace zui::test
