#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <zui/app/app.hpp>
#include <zui/app/settings_file.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;

/// A folder that stands in for the user's settings.
struct Home {
  Home() { set_variable(config_variable, root); }
  Home(const Home&) = delete;
  Home& operator=(const Home&) = delete;
  ~Home() { fs::remove_all(root); }

  std::string folder() const { return root + "/tool"; }
  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder() + '/' + name, std::ios::binary).rdbuf();
    return text.str();
  }
  void write(const std::string& name, const std::string& text) const {
    fs::create_directories(folder());
    std::ofstream(folder() + '/' + name, std::ios::binary) << text;
  }

  std::string root = make_temporary_folder();
};

/// One run of a program.
struct Session {
  Session(const Home& home, DockLayout defaults)
      : layout(std::move(defaults)), settings(home.folder()) {}

  void show(Ui& u) {
    const auto empty = [] {};
    remember_layout(u, layout);
    dock_space(u, layout,
               {{"Outliner", empty}, {"History", empty}, {"Messages", empty}, {"Scene", empty}});
    if (command(u, {.shortcut = "f2"})) run_command(u, "Light theme");
    theme = u.theme();
  }

  DockLayout layout;
  Settings settings;
  Theme theme;
  Harness ui{[this](Ui& u) { settings.run(u, [&] { show(u); }); }, {.size = {1200, 800}}};
};

}  // namespace

TEST_CASE_METHOD(Home, "a rearranged layout comes back, and a new panel takes its default place") {
  {
    Session first(*this, editor_layout());
    first.ui.advance(Seconds(1));
    CHECK_FALSE(fs::exists(folder()));
    first.ui.drag_by("Divider right of Outliner", {60, 0});
    first.ui.click(tab("Messages"));
    first.ui.advance(Seconds(0.6));
    CHECK(read("layout.dock") == to_string(first.layout));
    CHECK_FALSE(first.ui.output().next_frame);
    CHECK(std::distance(fs::directory_iterator(folder()), {}) == 1);
  }
  DockLayout defaults = editor_layout();
  defaults.root.children[1] = dock_column({dock_tabs({"Scene"}), dock_tabs({"Assets"}, 180)});
  Session second(*this, defaults);
  CHECK(second.ui.rect(panel("Messages")) == Rect{0, 630, 300, 170});
  CHECK(DockLayout{second.layout.root.children[1]} == DockLayout{defaults.root.children[1]});
  CHECK(second.settings.take_messages().empty());
}

TEST_CASE_METHOD(Home, "a layout file that cannot be understood is kept aside, with a message") {
  const auto [text, cause] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"zui-dock-layout 1\nrow grow", "line 2: the text stops short"},
       {"", "it is not a dock layout"},
       {"zui-dock-layout 7\n", "it is from a newer version of the program"},
       {std::string(1 << 20, 'x'), "it is longer than 256 KiB"}}));
  write("layout.dock.unreadable", "an earlier one");
  write("layout.dock", text);
  Session session(*this, editor_layout());
  CHECK(session.layout == editor_layout());
  CHECK(session.settings.take_messages() ==
        std::vector{folder() + "/layout.dock: " + cause +
                    "; using the default, and keeping the file as layout.dock.unreadable-2"});
  session.ui.click(tab("Messages"));
  session.settings.save();
  CHECK(read("layout.dock") == to_string(session.layout));
  CHECK((read("layout.dock.unreadable-2") == text));
  CHECK(read("layout.dock.unreadable") == "an earlier one");
}

TEST_CASE("the settings reader takes any quoted text, and names the line of a fault") {
  const std::string path = "C:\\22 \"x\"\n\xE9\\";
  std::ostringstream text;
  text << "kind 2\r\n" << std::quoted(path) << " \"\\22\" 18446744073709551615\r-1 more";
  const std::string stored = text.str();
  SettingsReader reader(stored);
  CHECK(reader.version("kind") == 2);
  CHECK(reader.text() == path);
  CHECK(reader.text() == "\"");
  CHECK(reader.integer() == UINT64_MAX);
  reader.integer();
  CHECK(reader.status().error().message == "line 4: expected a whole number");
  CHECK(reader.word().empty());
  CHECK(parse_dock_layout("\xFF\xFEz").error().message == "it is in UTF-16; save it as UTF-8");
}

TEST_CASE_METHOD(Home, "a folder that cannot be written is reported once, and tried again") {
  std::ofstream(folder()) << "a file in the folder's place";
  Session session(*this, editor_layout());
  for (const char* name : {"Messages", "History", "Messages"}) {
    session.ui.click(tab(name));
    session.ui.advance(Seconds(1));
  }
  CHECK(session.settings.take_messages() ==
        std::vector{"cannot write " + folder() + "/layout.dock: not a directory"});
  fs::remove(folder());
  session.settings.save();
  CHECK(read("layout.dock") == to_string(session.layout));
}

TEST_CASE_METHOD(Home, "preferences are edited by hand, changed by commands, and stay linked") {
  const std::string real = on_linux("the symbolic link") ? "elsewhere" : "preferences";
  write(real, GENERATE("\xEF\xBB\xBFzui-preferences 1\r\n scale  1,25 \r\n\r\nfuture yes\r\n",
                       "zui-preferences 1\r# mine\rscale 1.25\r"));
  if (!on_windows) fs::create_symlink("elsewhere", folder() + "/preferences");
  {
    Session session(*this, editor_layout());
    session.ui.key("ctrl+=");
    session.ui.key("f2");
    CHECK(session.theme == light_theme());
    session.settings.save();
  }
  CHECK(read(real) == "zui-preferences 1\nscale 1.5\ntheme light\nreduced-motion off\n");
  Session session(*this, editor_layout());
  CHECK(session.theme == light_theme());
  for (int n = 0; n < 12; ++n) session.ui.key("ctrl+-");
  CHECK(session.settings.preferences().ui_scale == 0.5F);
  session.ui.key("ctrl+0");
  CHECK(session.settings.preferences().ui_scale == 1);

  write("preferences", "zui-preferences 1\ntheme light\nscale 90\n");
  Settings damaged(folder());
  CHECK(damaged.preferences() == Preferences{});
  CHECK(contains(damaged.take_messages().at(0), "line 3: expected a scale from 0.5 to 4"));
}

TEST_CASE_METHOD(Home, "the user's choice of colours keeps the program's density") {
  Session session(*this, editor_layout());
  session.ui.context().set_theme(compact_theme());
  session.ui.key("f2");
  CHECK(session.theme == compact_theme(light_theme()));
}

TEST_CASE_METHOD(Home, "a program remembers its scale, except with --no-config") {
  std::ofstream(root + "/script") << "key ctrl+=\nkey ctrl+=\n";
  const auto run_tool = [&](bool no_config) {
    App app(
        {.program = "tool", .headless = true, .script = root + "/script", .no_config = no_config},
        {.size = {1500, 900}});
    float width = 0;
    REQUIRE(app.run([&](Ui& u) { width = u.window_size().x; }) == 0);
    return width;
  };
  CHECK(run_tool(true) == 1200);
  CHECK_FALSE(fs::exists(folder()));
  CHECK(run_tool(false) == 1200);
  CHECK(run_tool(false) == Approx(1500 / 1.75));
  CHECK(run_tool(true) == 1200);

  set_variable(config_variable, "relative");
  const char* home = on_windows ? nullptr : std::getenv("HOME");
  CHECK(config_folder("tool") == (home != nullptr ? std::string(home) + "/.config/tool" : ""));
}

}  // namespace zui::test
