#include <atomic>
#include <chrono>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

#include "logview/viewer.hpp"
#include "usability/support.hpp"

namespace zui::test {
namespace {

using namespace std::string_literals;
using testing::Harness;

std::string numbered_lines(int first, int end) {
  std::string text;
  for (int line = first; line < end; ++line) text += "line " + std::to_string(line) + '\n';
  return text;
}

struct LogWindow : InScratchFolder {
  void open(std::string_view content) {
    REQUIRE(viewer.open(scratch.write("app.log", content)));
    look();
  }
  /// A frame at a later time, which looks at the disk.
  void look() { ui.advance(Seconds(0.1)); }
  void append(std::string_view more) {
    std::ofstream(path, std::ios::binary | std::ios::app) << more;
    look();
  }
  void filter(std::string_view text) {
    ui.key("ctrl+f");
    ui.key("ctrl+a");
    ui.type(text);
    ui.key("enter");
  }
  /// The rows in view, as "number:text".
  Words rows() const {
    Words shown;
    for (const SemanticNode& row : ui.find_all(Role::ListItem))
      shown.push_back(row.value + ':' + row.name);
    return shown;
  }
  std::string copy_all() {
    ui.key("ctrl+a");
    ui.key("ctrl+c");
    return ui.clipboard().text();
  }

  std::string path = scratch.path("app.log");
  std::atomic<int> wakes = 0;
  logview::Viewer viewer{[this] { ++wakes; }};
  Harness ui{[this](Ui& frame) { viewer.show(frame); }, {.busy = [this] { return viewer.busy(); }}};
};

TEST_CASE_METHOD(LogWindow, "a log reads alike however it was saved") {
  const std::string saved = GENERATE(
      as<std::string>(), "caf\xC3\xA9\n\n\xE2\x82\xAC\t5\n", "caf\xC3\xA9\n\n\xE2\x82\xAC\t5",
      "\xEF\xBB\xBF"
      "caf\xC3\xA9\r\n\r\n\xE2\x82\xAC\t5\r\n",
      "caf\xC3\xA9\r\r\xE2\x82\xAC\t5\r", "caf\xC3\xA9\n\r\xE2\x82\xAC\t5\r\n",
      "caf\xC3\xA9\r\r\n\r\r\n\xE2\x82\xAC\t5\r\r\n",
      "c\x1B[1;31maf\x1B[38;5;200m\xC3\xA9\x1B[m\n\x1B[2K\n\xE2\x82\xAC\t5\x1B[3");
  open(saved);
  CHECK(rows() == Words{"1:café", "2:", "3:€\t5"});
  CHECK(copy_all() == "café\n\n€\t5");
  filter("CAFÉ");
  CHECK(rows() == Words{"1:café"});
  CHECK(ui.value("Status") == "1 of 3 lines");
}

TEST_CASE_METHOD(LogWindow, "the lines after a progress bar show, also when they come later") {
  std::string bar;
  for (int step = 0; step < 1000; ++step) bar += "Loading " + std::to_string(step) + '\r';
  const std::string later = "\nfirst\nsecond\r\nthird\n";
  const bool grows = GENERATE(false, true);
  open(grows ? bar : bar + later);
  if (grows) append(later);
  const Words shown = rows();
  CHECK(Words(shown.end() - 4, shown.end()) ==
        Words{"1000:Loading 999", "1001:first", "1002:second", "1003:third"});
}

TEST_CASE_METHOD(LogWindow, "a line end counts once wherever a block cuts it") {
  const std::string end = GENERATE(as<std::string>(), "\n", "\r", "\r\n", "\r\r\n");
  const std::size_t start = GENERATE(range(logview::block_bytes - 3, logview::block_bytes + 2));
  const std::string before = GENERATE(as<std::string>(), "", "a\n");
  open(before + std::string(start - before.size(), 'x') + end + end + "last" + end);
  CHECK(rows().back() == (before.empty() ? "3:last" : "4:last"));
}

TEST_CASE_METHOD(LogWindow, "a log that is not UTF-8 says so") {
  CHECK(viewer.open(scratch.write("app.log", "\xFF\xFEx\0"s)).error().message ==
        "cannot open " + path + ": it is in UTF-16; save it as UTF-8");
  open("caf\xE9 au lait\n");
  CHECK(rows() == Words{"1:caf\uFFFD au lait"});
  CHECK(ui.find_all("Bytes that are not UTF-8 show as \uFFFD").size() == 1);
  open("plain\n");
  CHECK(ui.find_all("Bytes that are not UTF-8 show as \uFFFD").empty());
}

TEST_CASE_METHOD(LogWindow, "control characters are shown, and do not cut a copy short") {
  open(
      "a\0b\bc\x1B"
      "d %s\n"s);
  CHECK(copy_all() == "a␀b␈c␛d %s");
}

TEST_CASE_METHOD(LogWindow, "colour codes colour the text, and matches are highlighted") {
  open("\x1B[31mred\x1B[0m a.c abc A.C\n");
  const auto count = [&](Quad::Kind kind, Color color) {
    return std::ranges::count_if(ui.draw_list("Lines").quads, [&](const Quad& quad) {
      return quad.kind() == kind && quad.color == color;
    });
  };
  CHECK(count(Quad::Kind::Glyph, Theme().error) == 3);
  filter("a.c");
  CHECK(count(Quad::Kind::Box, rgb(0xFFB020).faded(0.35F)) == 2);
}

TEST_CASE_METHOD(LogWindow, "the view follows the end only while it is there") {
  open(numbered_lines(1, 1001));
  CHECK(rows().back() == "1000:line 1000");
  append("half");
  CHECK(rows().back() == "1001:half");
  append(" and half\nnext\n");
  CHECK(rows().end()[-2] == "1001:half and half");
  CHECK(ui.find("Follow the end").checked == true);

  ui.key("pageup");
  const Words before = rows();
  append(numbered_lines(0, 100));
  CHECK(rows() == before);
  CHECK(ui.find("Follow the end").checked == false);
  ui.click("Follow the end");
  append("last\n");
  CHECK(rows().back() == "1103:last");
}

TEST_CASE_METHOD(LogWindow, "a quiet file asks for no frame, and a change wakes the program") {
  open("one\n");
  // Once for the index, and once for the watcher's first look.
  REQUIRE(eventually([&] { return wakes == 2; }));
  std::this_thread::sleep_for(std::chrono::milliseconds(450));
  CHECK(wakes == 2);
  CHECK(!ui.output().next_frame);
  std::ofstream(path, std::ios::binary | std::ios::app) << "two\n";
  CHECK(eventually([&] { return wakes > 2; }));
}

TEST_CASE_METHOD(LogWindow, "a file may be truncated, rewritten, rotated and deleted") {
  open(numbered_lines(1, 50'000));
  filter("line");
  scratch.write("app.log", "short line\n");
  // Time stands still, so the viewer meets the missing bytes before it has looked at the file.
  ui.push(KeyEvent{.key = Key::Home, .down = true});
  ui.frame(Seconds(0));
  CHECK(rows().front().starts_with("1:"));
  CHECK(ui.value("Status") == "49,999 of 49,999 lines");
  look();
  CHECK(rows() == Words{"1:short line"});

  scratch.write("app.log", "a longer line\nand more\n");
  look();
  CHECK(rows() == Words{"1:a longer line"});

  std::filesystem::rename(path, path + ".1");
  look();
  CHECK(ui.exists("The file was moved or deleted"));
  CHECK(rows() == Words{"1:a longer line"});
  append("");
  CHECK(ui.exists("The file is empty"));
  append("\xEF\xBB\xBFline");
  CHECK(rows() == Words{"1:line"});
}

TEST_CASE_METHOD(LogWindow, "a read that fails is not taken for the end of the file") {
  const std::string message =
      "Lines may be missing: " + std::generic_category().message(on_windows ? EIO : EBADF);
  scratch.write("app.log", "one\n");
  // The viewer's descriptor is the lowest free one. Reads fail once it is open for writing only.
  const int for_writing = ::open(path.c_str(), O_WRONLY);
  const int viewers = dup(for_writing);
  close(viewers);
  open("one\n");
  CHECK_FALSE(ui.exists(message));
  REQUIRE(dup2(for_writing, viewers) != -1);
  close(for_writing);
  append("two\n");
  CHECK(ui.exists(message));
  open("three\n");
  CHECK_FALSE(ui.exists(message));
}

TEST_CASE_METHOD(LogWindow, "an enormous line is shown in part and searched whole") {
  open("first\n" + std::string(16'381, 'x') + "needle" + std::string(2'000'000, 'y') + "\nlast");
  const std::string shown = "2:" + std::string(8192, 'x') + " … and 2,008,195 more bytes";
  CHECK(rows() == Words{"1:first", shown, "3:last"});
  filter("NEEDLE");
  CHECK(rows() == Words{shown});
}

TEST_CASE_METHOD(LogWindow, "clearing the filter keeps a match in place, and selected") {
  open(numbered_lines(1, 20'001));
  filter("77");
  ui.key("home");
  ui.key("shift+down");
  ui.key("escape");
  CHECK(rows()[0] == "77:line 77");
  CHECK(rows()[1] == "78:line 78");
  ui.key("ctrl+c");
  CHECK(ui.clipboard().text() == numbered_lines(77, 177));

  ui.key("ctrl+g");
  ui.type("12,345");
  ui.key("enter");
  CHECK(rows().back() == "12345:line 12345");
}

TEST_CASE_METHOD(InScratchFolder, "an index of a growing file agrees with a plain search") {
  std::mt19937 random(7);
  std::string content;
  const auto file = logview::File::open(scratch.write("log", "")).value();
  logview::Index index(file, {}, "aB", [] {});
  for (int round = 0; round < 40; ++round) {
    std::string more(random() % 30'000, ' ');
    const std::size_t spacing = std::size_t{4} << random() % 12;
    for (char& c : more) c = random() % spacing == 0 ? '\n' : "abAB@[`{zZ......"[random() % 16];
    std::ofstream(scratch.path("log"), std::ios::binary | std::ios::app) << more;
    content += more;
    REQUIRE(eventually([&] {
      index.update(content.size());
      return index.bytes_searched() == content.size();
    }));
    if (index.rows() > 0) index.line(index.rows() - 1);
  }
  std::istringstream lines(content);
  RowIndex row = 0;
  std::int64_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    REQUIRE(index.row_from(number) == row);
    if (!contains(line, "ab") && !contains(line, "aB") && !contains(line, "Ab") &&
        !contains(line, "AB"))
      continue;
    const logview::Line& found = index.line(row++);
    REQUIRE(found.number == number);
    REQUIRE(found.bytes == line.substr(0, logview::block_bytes));
    REQUIRE(found.bytes.size() + found.left_out == line.size());
  }
  CHECK(row > 500);
  CHECK(index.rows() == row);
}

std::string sample_log() {
  return numbered_lines(1, 2000) + "INFO up\nWARN " + std::string(300, 'w') +
         "\nERROR down\n\x1B[32mgreen \x1B[35mpurple \x1B[36mteal e\n";
}

TEST_CASE_METHOD(LogWindow, "the log viewer passes the audit") {
  const Theme theme = GENERATE(dark_theme(), light_theme(), high_contrast_theme());
  Harness themed([&](Ui& frame) { viewer.show(frame); },
                 {.context = {.theme = theme}, .busy = [&] { return viewer.busy(); }});
  CHECK_THAT(audit(themed), testing::has_no_findings());
  open(sample_log());
  for (const char* script :
       {"key ctrl+f\ntype e\nkey enter", "key alt+z", "click Lines\nkey ctrl+a", "key ctrl+g"}) {
    CAPTURE(script);
    themed.settle();
    themed.play(script);
    CHECK_THAT(audit(themed), testing::has_no_findings());
  }
}

TEST_CASE_METHOD(InScratchFolder, "the log viewer survives the monkey") {
  const std::string path = scratch.write("app.log", sample_log());
  const auto make = [&] {
    const auto viewer = std::make_shared<logview::Viewer>([] {});
    REQUIRE(viewer->open(path));
    return testing::MonkeySubject{.ui = [viewer](Ui& ui) { viewer->show(ui); },
                                  .harness = {.busy = [viewer] { return viewer->busy(); }}};
  };
  check_with_monkeys(
      make, 2,
      {.gestures = 300,
       .extra_gestures = {
           {"key ctrl+f", "type 1"}, {"key ctrl+g", "type 9", "key enter"}, {"key alt+z"}}});
}

TEST_CASE_METHOD(InScratchFolder, "a script waits for zui-logview, and sees lines as they come") {
  const std::string path = scratch.write("app.log", numbered_lines(1, 300'001));
  Process program({ZUI_LOGVIEW, path, "--headless", "--no-config", "--script", "-"});
  program.send("expect Status \"300,000 lines\"\nclick Filter\ntype \"E 29999\"\ntree\n");
  CHECK(contains(program.next_line(), "\"11 of 300,000 lines\""));
  std::ofstream(path, std::ios::binary | std::ios::app) << "one more 29999\n";
  program.send("wait 1\nexpect \"one more 29999\" 300001\n");
  program.close_input();
  CHECK(program.wait() == 0);
  CHECK(program.errors().empty());
}

TEST_CASE_METHOD(InScratchFolder, "zui-logview says why it cannot open a file") {
  const std::string pipe = make_special_file(".");
  for (const auto& [file, cause] :
       {std::pair{"missing", "No such file or directory"},
        {".", "it is a folder"},
        {pipe.c_str(), "it is a pipe or a device; send it to a file first"}}) {
    const Outcome outcome = run_program({ZUI_LOGVIEW, file, "--headless", "--no-config"});
    CHECK(outcome.status == 1);
    CHECK(outcome.errors == "zui-logview: cannot open "s + file + ": " + cause + '\n');
  }
}

TEST_CASE_METHOD(LogWindow, "with no file, the log viewer offers to open one") {
  scratch.write("app.log", "hello\n");
  ui.click({Role::Button, "Open…"});
  ui.type(path);
  ui.key("enter");
  CHECK(rows() == Words{"1:hello"});
}

}  // namespace
}  // namespace zui::test
