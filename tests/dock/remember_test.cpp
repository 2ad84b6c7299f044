#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <zui/app/remember.hpp>
#include <zui/app/settings.hpp>
#include <zui/ui/state.hpp>

#include "support.hpp"

namespace zui::test {
namespace {

struct Bookmark {
  std::string path;
  int line = 0;

  bool operator==(const Bookmark&) const = default;
};

void write_setting(SettingsWriter& writer, const Bookmark& mark) {
  write_setting(writer, mark.path);
  write_setting(writer, mark.line);
}

void read_setting(SettingsReader& reader, Bookmark& mark) {
  read_setting(reader, mark.path);
  read_setting(reader, mark.line);
}

struct ValuesFolder {
  ValuesFolder() = default;
  ValuesFolder(const ValuesFolder&) = delete;
  ValuesFolder& operator=(const ValuesFolder&) = delete;
  ~ValuesFolder() { std::filesystem::remove_all(folder); }

  /// One run of a program. Returns its messages.
  std::vector<std::string> run(const UiFunction& body,
                               const std::function<void(Harness&)>& act = {}) {
    Settings settings(folder);
    Harness h([&](Ui& ui) { settings.run(ui, [&] { body(ui); }); });
    if (act) act(h);
    h.settle();
    h.advance(Seconds(1));
    CHECK_FALSE(h.output().next_frame);
    return settings.take_messages();
  }
  template <class T>
  T after_restart(T wanted) {
    T value{};
    const auto body = [&](Ui& ui) { remember(ui, "a \"name\"\n", value); };
    std::filesystem::remove(path);
    run(body, [&](Harness&) { value = wanted; });
    value = {};
    CHECK(run(body).empty());
    return value;
  }
  std::string stored() const {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
  }
  void store(const std::string& text) const { std::ofstream(path, std::ios::binary) << text; }

  std::string folder = make_temporary_folder();
  std::string path = folder + "/values";
};

}  // namespace

TEST_CASE_METHOD(ValuesFolder, "remembered values of each type come back exactly") {
  const auto check = [&](const auto& value) { CHECK((after_restart(value) == value)); };
  check(true);
  check(INT64_MIN);
  check(UINT64_MAX);
  check(std::int8_t{-128});
  check(0.1F);
  check(std::numeric_limits<float>::max());
  check(1e9 + 1e-6);
  check(-HUGE_VAL);
  check(ThemeChoice::Light);
  check(Color{1, 2, 254, 0});
  check(Vec2{-1.5F, 3});
  check(std::string("C:\\ \"x\"\r\n\xE9 日本 ] ") + '\0');
  check(std::vector<bool>{true, false});
  check(std::vector<std::vector<std::string>>{{}, {"]", ""}});
  check(std::vector<Bookmark>{{"a b", 3}, {"", -1}});
  CHECK(std::isnan(after_restart(NAN)));
}

TEST_CASE_METHOD(ValuesFolder, "only changes are saved, and other runs' values are kept") {
  int size = 4;
  bool wrap = false;
  const auto body = [&](Ui& ui) {
    label(ui, std::to_string(size));
    remember(ui, "size", size);
    remember(ui, "wrap", wrap);
    checkbox(ui, "Wrap", wrap);
  };
  run(body);
  CHECK_FALSE(std::filesystem::exists(path));

  store("\xEF\xBB\xBFzui-values 1\r\n\r\n  \"size\"   9 \r\n\"other\" [ 1 \"x y\" ]");
  run(body, [](Harness& h) {
    CHECK(h.exists("9"));
    h.click("Wrap");
  });
  CHECK(stored() == "zui-values 1\n\"other\" [ 1 \"x y\" ]\n\"size\" 9\n\"wrap\" on\n");
}

TEST_CASE_METHOD(ValuesFolder, "a stored value that does not suit its variable is only reported") {
  const auto [words, cause] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"[ 1 256 ]", "expected a whole number from 0 to 255"},
       {"[ 1.5 ]", "expected a whole number from 0 to 255"},
       {"[ 1", "the text stops short"},
       {"[ 1 ] 2", "expected the end of the line"},
       {"on", "expected ["}}));
  const std::string text = "zui-values 1\n\"good\" 2\n\"levels\" " + words + '\n';
  store(text);
  std::vector<std::uint8_t> levels{7};
  int good = 0;
  const auto messages = run([&](Ui& ui) {
    remember(ui, "levels", levels);
    remember(ui, "good", good);
  });
  CHECK(messages ==
        std::vector{path + ": line 3: " + cause + "; using the default for \"levels\""});
  CHECK(levels == std::vector<std::uint8_t>{7});
  CHECK(good == 2);
  CHECK(stored() == text);
}

TEST_CASE_METHOD(ValuesFolder, "a panel's state that comes back is remembered, not its default") {
  bool shown = true;
  const auto body = [&](Ui& ui) {
    checkbox(ui, "Shown", shown);
    if (!shown) return;
    box(ui, {}, [&] {
      bool& grid = state<bool>(ui);
      remember(ui, "grid", grid);
      checkbox(ui, "Grid", grid);
    });
  };
  run(body, [](Harness& h) {
    for (const char* name : {"Grid", "Shown", "Shown"}) h.click(name);
    h.expect("Grid", "true");
  });
  run(body, [](Harness& h) {
    h.expect("Grid", "true");
    for (const char* name : {"Grid", "Shown", "Shown"}) h.click(name);
    h.expect("Grid", "false");
  });
}

TEST_CASE_METHOD(ValuesFolder, "a variable that is remembered from another box can be reset") {
  int page = 0;
  const auto body = [&](Ui& ui) { box(ui, {.key = page}, [&] { remember(ui, "page", page); }); };
  run(body, [&](Harness& h) {
    page = 1;
    h.settle();
    page = 0;
  });
  CHECK(page == 0);
}

TEST_CASE_METHOD(ValuesFolder, "values too long to read back are not written") {
  const std::string before = "zui-values 1\n\"notes\" \"short\"\n";
  store(before);
  std::string notes;
  Settings settings(folder);
  Harness h([&](Ui& ui) { settings.run(ui, [&] { remember(ui, "notes", notes); }); });
  notes.assign(4 << 20, 'x');
  h.frame();
  settings.save();
  CHECK(settings.take_messages() ==
        std::vector{"cannot write " + path + ": it would be longer than 4096 KiB"});
  CHECK(stored() == before);
}

TEST_CASE("two variables under one name give a diagnostic") {
  Settings settings;
  int first = 1;
  int second = 2;
  const auto body = [&](Ui& ui) {
    for (int* each : {&first, &first, &second}) remember(ui, "size", *each);
  };
  Harness h([&](Ui& ui) { settings.run(ui, [&] { body(ui); }); }, {.collect_diagnostics = true});
  CHECK(h.take_diagnostics().at(0).message == "two variables are remembered as \"size\"");
  CHECK(first + second == 3);
}

TEST_CASE_METHOD(ValuesFolder, "a variable that is remembered for each document follows the name") {
  std::string document = "a";
  int zoom = 1;
  const auto body = [&](Ui& ui) { remember(ui, "zoom of " + document, zoom); };
  const auto open = [&](Harness& h, const char* name) {
    document = name;
    h.settle();
    return zoom;
  };
  run(body, [&](Harness& h) {
    open(h, "b");
    zoom = 2;
    h.settle();
    CHECK(open(h, "a") == 1);
    zoom = 3;
    h.settle();
    CHECK(open(h, "b") == 2);
    CHECK(open(h, "a") == 3);
  });
  CHECK(stored() == "zui-values 1\n\"zoom of a\" 3\n\"zoom of b\" 2\n");
}

}  // namespace zui::test
