#include <zui/app/system_fonts.hpp>
#include <zui/fonts/typeface.hpp>

#include "app/probe.hpp"
#include "support/desktop.hpp"

using namespace zui;
using namespace zui::test;

namespace {

constexpr const char* no_vulkan = "VK_ICD_FILENAMES=no-such-driver.json";

Outcome play(std::string_view script, const Words& options = {}, const Words& environment = {}) {
  Words command{ZUI_PROBE, "--headless", "--size", "400x300", "--script", "-"};
  command.insert(command.end(), options.begin(), options.end());
  return run_program(command, script, environment);
}

std::ptrdiff_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

}  // namespace

TEST_CASE("wrong usage exits with 2 and names the cause") {
  const auto [options, cause] = GENERATE(table<Words, std::string>({
      {{"--bogus"}, "--bogus"},
      {{"one", "two"}, "two"},
      {{"--size"}, "--size"},
      {{"--size", "800"}, "1600x900"},
      {{"--size", "0x100"}, "0x100"},
      {{"--size", "-5x100"}, "--size"},
      {{"--size", "100x100x3"}, "100x100x3"},
      {{"--size", "20000x100"}, "16384"},
      {{"--size", "9000x100", "--scale", "2"}, "16384"},
      {{"--scale", "0"}, "0.25"},
      {{"--scale", "nan"}, "nan"},
      {{"--script", "--validate"}, "--script"},
      {{"--screenshot", ""}, "--screenshot"},
  }));
  Words command{ZUI_PROBE, "--headless"};
  command.insert(command.end(), options.begin(), options.end());
  const Outcome outcome = run_program(command);
  INFO(outcome.errors);
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.errors, cause));
  CHECK(outcome.output.empty());
}

TEST_CASE("help lists every option") {
  const Outcome outcome = run_program({ZUI_PROBE, "--help"});
  CHECK(outcome.status == 0);
  for (const char* option : {"FILE", "--headless", "--size", "--scale", "--script", "--record",
                             "--screenshot", "--gpu", "--validate", "--no-config"}) {
    CHECK(contains(outcome.output, option));
  }
}

TEST_CASE("the window is 1600 by 900 unless told otherwise") {
  const Words command{ZUI_PROBE, "--headless", "--no-config", "--script", "-"};
  CHECK(contains(run_program(command, "tree").output, "[0, 0, 1600, 900]"));
  CHECK(contains(play("tree", {"--scale=2"}).output, "[0, 0, 400, 300]"));
}

TEST_CASE("no display gives one message and status 1") {
  if (!on_linux("Windows always has a display")) return;
  const Outcome outcome = run_program({ZUI_PROBE});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.errors, "app-probe: cannot open a display"));
  CHECK(lines_in(outcome.errors) == 1);
}

TEST_CASE("Vulkan is needed only for a pick, a screenshot or validation") {
  if (!on_linux("it hides the drivers from Linux's Vulkan loader")) return;
  const ScratchFolder folder;
  CHECK(play("click Text\ntype abc\nexpect Text abc\ntree", {}, {no_vulkan}).status == 0);
  for (const Outcome& outcome : {play("click View", {}, {no_vulkan}),
                                 play("", {"--screenshot", folder.path("a.png")}, {no_vulkan}),
                                 play("", {"--validate"}, {no_vulkan})}) {
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.errors, "Vulkan"));
    CHECK(lines_in(outcome.errors) == 1);
  }
}

TEST_CASE("a failed command names the file, the line and the cause, and ends the script") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.zui", "# first\r\n\r\nexpect Txet\r\ntree\r\n");
  const Outcome outcome = run_program({ZUI_PROBE, "--headless", "--script", path});
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.starts_with("app-probe: " + path + ":3: expect: nothing matches \"Txet\""));
  CHECK(outcome.output.empty());
}

TEST_CASE("a file that cannot be read or written gives status 1") {
  const ScratchFolder folder;
  const std::string nowhere = folder.path("missing/file");
  const auto failure = [](const Words& options) {
    const Outcome outcome = play("move 1 1", options);
    CHECK(outcome.status == 1);
    return outcome.errors;
  };
  CHECK(contains(failure({"--script", nowhere}), "cannot read " + nowhere + ": No such file"));
  CHECK(contains(failure({"--script", folder.path()}), "Is a directory"));
  CHECK(contains(failure({"--record", nowhere}), "cannot write " + nowhere));
  CHECK(contains(failure({"--script", folder.write("long", std::string(17 << 20, 'a'))}),
                 "long:1: the line is longer than 16 MiB"));
  if (needs_vulkan())
    CHECK(contains(failure({"--screenshot", nowhere}), "cannot write " + nowhere));
}

TEST_CASE("lines may end in CR, CRLF or LF, and are counted alike") {
  const std::string end = GENERATE("\r", "\r\n", "\n");
  const Outcome outcome = play("# first" + end + "tree" + end + end + "expect Txet" + end);
  CHECK((outcome.status == 1 && lines_in(outcome.output) == 1));
  CHECK(contains(outcome.errors, "<stdin>:4: "));

  Process probe({ZUI_PROBE, "--headless", "--script", "-"});
  probe.send("tree\r");
  CHECK(contains(probe.next_line(), "[0, 0, 1600, 900]"));
}

TEST_CASE("a failed script still has its screenshot taken") {
  if (!needs_vulkan()) return;
  const ScratchFolder folder;
  const std::string script = "click Text\ntype abc\nblur\n";
  REQUIRE(play(script, {"--screenshot", folder.path("good.png")}).status == 0);
  const Outcome outcome = play(script + "expect Txet", {"--screenshot", folder.path("bad.png")});
  CHECK((outcome.status == 1 && lines_in(outcome.errors) == 1));
  CHECK((Picture::read_png(folder.path("bad.png")).pixels ==
         Picture::read_png(folder.path("good.png")).pixels));
}

TEST_CASE("an output may not overwrite an input") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.zui", "tree\n");
  CHECK(play("", {"--script", path, "--record", folder.path("./a.zui")}).status == 2);
  CHECK(play("", {path, "--screenshot", path}).status == 2);
  CHECK(read_text(path) == "tree\n");
}

TEST_CASE("a driver can wait for each answer over a pipe") {
  Process probe({ZUI_PROBE, "--headless", "--script", "-"});
  probe.send("tree\n");
  CHECK(contains(probe.next_line(), "[0, 0, 1600, 900]"));
  probe.send("resize 300 200\ntr");
  probe.send("ee\n");
  CHECK(contains(probe.next_line(), "[0, 0, 300, 200]"));
  probe.close_input();
  CHECK(probe.wait() == 0);
}

TEST_CASE("a script waits for a load") { CHECK(play("load\ndrawn").output == "loaded\n0\n"); }

TEST_CASE("a script ends without asking, and a program may end it early") {
  CHECK(play("move 1 1").output.empty());
  const Outcome quit = play("key f4\ntree");
  CHECK(quit.status == 0);
  CHECK(quit.output.empty());
  const Outcome gave_up = play("\nkey f5\ntree");
  CHECK(gave_up.status == 1);
  CHECK(gave_up.errors == "app-probe: <stdin>:2: gave up\n");
}

TEST_CASE("a diagnostic is reported once") {
  const Outcome outcome = play("key f6\nmove 1 1\nmove 2 2");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.errors, "probe.cpp"));
  CHECK(contains(outcome.errors, "misused"));
  CHECK(lines_in(outcome.errors) == 1);
}

TEST_CASE("a pick is answered before the next command") {
  if (!needs_vulkan()) return;
  const Outcome outcome = play("click View\nmove 5 90\nclick", {"--validate", "--scale", "1.5"});
  CHECK(outcome.errors.empty());
  CHECK(outcome.output ==
        "press 0 at 200 190\nrelease at 200 190\npicked 42\n"
        "press 0 at 5 90\nrelease at 5 90\npicked 0\n");
}

TEST_CASE("only the frames that are asked for are drawn") {
  if (!needs_vulkan()) return;
  const ScratchFolder folder;
  const std::string shot = "screenshot " + folder.path("a.png");
  CHECK(play("move 9 9\ndrawn\n" + shot + "\nmove 5 5\nwait 900\ndrawn", {"count"}).output ==
        "0\n1\n");
}

TEST_CASE("a screenshot is in physical pixels, and has the glyphs of frames never drawn") {
  if (!needs_vulkan()) return;
  const ScratchFolder folder;
  const std::string script = "click Text\ntype abc\ntype XYZ\nkey enter\nscale 1.5\ntype 123\nblur";
  // With validation every command is drawn, and without it only the last picture.
  REQUIRE(play(script, {"--screenshot", folder.path("lazy.png")}).status == 0);
  REQUIRE(play(script, {"--screenshot", folder.path("eager.png"), "--validate"}).status == 0);
  const Picture lazy = Picture::read_png(folder.path("lazy.png"));
  CHECK(lazy.size == PixelVec{600, 450});
  CHECK(lazy.at({300, 59}) != swatch);
  CHECK(lazy.at({300, 60}) == swatch);
  CHECK(lazy.at({300, 119}) == swatch);
  CHECK(lazy.at({300, 120}) != swatch);
  CHECK((lazy.pixels == Picture::read_png(folder.path("eager.png")).pixels));
}

TEST_CASE("a validation message gives status 1, even one about the device's end") {
  if (!on_linux("Wine drops a message that names a device which is being destroyed")) return;
  if (!needs_vulkan()) return;
  const Outcome outcome = play("tree", {"leak", "--validate"});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.errors, "app-probe: validation: "));
  CHECK(contains(outcome.errors, "VkFence"));
  CHECK(lines_in(outcome.output) == 1);
}

TEST_CASE("an unknown GPU is named") {
  if (!needs_vulkan()) return;
  const Outcome outcome = play("click View", {"--gpu", "Voodoo"});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.errors, "Voodoo"));
}

TEST_CASE("a headless recording replays to the same end") {
  const ScratchFolder folder;
  const std::string path = folder.path("recorded.zui");
  const Outcome first = play(
      "click Text\nkey shift+a\nwait 700\ntype \"b # \\\"c\"\nkey left\n"
      "key backspace\nresize 500 320\ntree",
      {"--record", path});
  REQUIRE(contains(first.output, R"("value": "Ab # c")"));
  CHECK(contains(read_text(path), "wait 700\n"));
  CHECK(play(read_text(path) + "tree", {"--size", "100x100"}).output == first.output);
}

TEST_CASE("the system's fonts fill in for missing characters") {
  const auto fonts = system_fonts();
  constexpr char32_t unassigned = 0x8FFFD;
  CHECK_FALSE(fonts->find({.character = unassigned}));
  const std::optional<Typeface> arabic = fonts->find({.character = U'\u0645'});
  if (!arabic) return skip("no font with Arabic is installed");
  CHECK(arabic->covers(U'\u0645'));
}
