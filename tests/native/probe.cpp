// A window for ibus_test.py and portal_test.py. It prints "name=value" whenever a value changes.

#include <cstdio>
#include <map>

#include <zui/app/app.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "frame/core.hpp"

namespace {

using namespace zui;

struct Probe {
  std::string start;
  std::string first{};
  std::string second{};
  std::string secret{};
  std::string note{};
  bool noting = false;
  int shortcuts = 0;
  bool open = false;
  bool multiple = false;
  FileDialogMode mode = FileDialogMode::Open;
  std::string chosen{};
  std::map<std::string, std::string> printed{};

  void print(const std::string& name, const std::string& value) {
    const auto [known, added] = printed.try_emplace(name, value);
    if (!added && std::exchange(known->second, value) == value) return;
    std::printf("%s=%s\n", name.c_str(), value.c_str());
    std::fflush(stdout);
  }

  /// Their middles are at y = 32, 72 and 112.
  void fields(Ui& ui) {
    column(ui, {.width = grow(), .gap = 16, .padding = 20}, [&] {
      text_field(ui, "First", first, {.label = LabelPlace::Hidden});
      text_field(ui, "Second", second, {.label = LabelPlace::Hidden});
      text_field(ui, "Secret", secret, {.label = LabelPlace::Hidden, .password = true});
    });
    if (command(ui, {.shortcut = "w"})) ++shortcuts;
    if (command(ui, {.shortcut = "f5"})) noting = true;
    os_window(ui, "Note", noting, {.size = {400, 100}, .padding = 20},
              [&] { text_field(ui, "Note", note, {.label = LabelPlace::Hidden}); });
  }

  void dialogs(Ui& ui) {
    const auto opens = [&](Chord chord, FileDialogMode wanted, bool several) {
      if (!command(ui, {.shortcut = chord})) return;
      open = true;
      mode = wanted;
      multiple = several;
    };
    opens("f1", FileDialogMode::Open, false);
    opens("f2", FileDialogMode::Open, true);
    opens("f3", FileDialogMode::Save, false);
    opens("f4", FileDialogMode::Folder, false);
    const FileDialogOptions options{mode, start, ".glb .gltf"};
    if (multiple) {
      for (const std::string& path : multi_file_dialog(ui, "Pick", open, options)) {
        chosen += path + ';';
      }
    } else if (const auto path = file_dialog(ui, "Pick", open, options)) {
      chosen += *path + ';';
    }
  }

  void run(Ui& ui) {
    fields(ui);
    dialogs(ui);
    print("first", first);
    print("second", second);
    print("secret", secret);
    print("note", note);
    print("composition", std::string(detail::core(ui).router.composition()));
    print("shortcuts", std::to_string(shortcuts));
    print("chosen", chosen);
    print("open", open ? "yes" : "no");
    const detail::Node* focused = detail::core(ui).shown.find(focused_id(ui));
    print("typing", focused != nullptr && focused->has(detail::Flag::TextInput) ? "yes" : "no");
    print("theme", ui.theme().panel == light_theme().panel ? "light" : "dark");
    print("width", std::to_string(static_cast<int>(ui.window_size().x)));
  }
};

}  // namespace

int main(int argc, char** argv) {
  auto app = App::create(
      argc, argv,
      {.title = "Native probe", .size = {700, 500}, .file_help = "Where dialogs start"});
  if (!app) return app.error();
  Probe probe{app->command_line().file};
  return app->run([&](Ui& ui) { probe.run(ui); });
}
